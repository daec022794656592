"""Before a match: choosing a game, variants and seats."""

import secrets
from collections.abc import Sequence
from itertools import count
from typing import Any

from attrs import evolve

from .. import UsageError, catalog, text, to_data
from ..core import listed
from . import _play
from ._messages import Reply, cut, joined
from ._outbox import Letter
from ._room import Player, Room
from ._settings import Settings
from ._visit import Visit

_MAX_NAME = 32
#: A lobby in which nothing happens closes after this many deadlines.
_LINGER = 10


def read_offer(settings: Settings, words: Sequence[str]) -> Room | Reply:
    """The game and variants that the words after `new` name."""
    if not words or words[0] not in settings.games:
        return Reply(f"Say {settings.say('new')}.")
    offer = Room(game=words[0])
    return _add_variants(settings, offer, words[1:]) or offer


def open_new(visit: Visit, offer: Room, players: list[Player]) -> None:
    room = visit.room
    room.stage, room.token = "lobby", secrets.token_hex(8)
    room.game, room.variants, room.players = offer.game, offer.variants, players
    visit.store.prune(visit.row.number, visit.now)
    _show(visit)


def rematch(visit: Visit) -> None:
    """The same table, with everyone a seat further on. A bot takes the place of one who left."""
    *rest, last = old = visit.room.players
    players = [Player(each.name, each.user) for each in [last, *rest] if not each.left]
    while len(players) < len(old):
        players.append(_bot(players))
    open_new(visit, visit.room, players)


def person(name: str, user: str, others: Sequence[Player]) -> Player:
    """A player whose name is short, printable and unlike the others'."""
    name = cut(text.printable(" ".join(name[:1000].split())), _MAX_NAME).strip() or "Player"
    taken = {other.name.casefold() for other in others}
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return Player(next(name for name in names if name.casefold() not in taken), user)


def join(visit: Visit, user: str, name: str) -> Reply | None:
    players = visit.room.players
    newcomer = person(name, user, players)
    bots = [seat for seat, player in enumerate(players) if player.user is None]
    if len(players) < visit.game().seat_range[-1]:
        players.append(newcomer)
    elif bots:
        players[bots[-1]] = newcomer
    else:
        return Reply("Every seat is taken.")
    _show(visit)
    return None


def leave(visit: Visit, seat: int) -> None:
    room = visit.room
    del room.players[seat]
    if room.members():
        _show(visit)
    else:
        room.end("Everyone has left, so the table is closed.")


def command(visit: Visit, seat: int, words: Sequence[str]) -> Reply | None:
    """A seated person's command."""
    room, players, seats = visit.room, visit.room.players, visit.game().seat_range
    match words:
        case ["start"] if len(players) in seats:
            _play.begin(visit, visit.game(len(players)))
            return None
        case ["start"]:
            return Reply(f"It takes {seats[0]} players. Others can say 'join'; 'bot' adds a bot.")
        case ["bot"] if len(players) < seats[-1]:
            players.append(_bot(players))
        case ["bot"]:
            return Reply("Every seat is taken.")
        case ["no", "bot"] if bots := [player for player in players if player.user is None]:
            players.remove(bots[-1])
        case ["seat", number] if number in map(str, range(len(players))):
            players[seat], players[int(number)] = players[int(number)], players[seat]
        case ["seat", *_]:
            return Reply(f"Say 'seat 0' to 'seat {len(players) - 1}' to swap places.")
        case ["variant", *typed] if typed:
            if refusal := _add_variants(visit.settings, room, typed):
                return refusal
        case ["no", name] if name in [variant["name"] for variant in room.variants]:
            room.variants = [variant for variant in room.variants if variant["name"] != name]
        case _:
            return Reply(hint(visit))
    _show(visit)
    return None


def hint(visit: Visit) -> str:
    variants = catalog.variants(type(visit.game()), extra=visit.settings.extra)
    return joined(
        "Say 'join', 'bot', 'no bot', 'seat N', 'start' or 'leave'.",
        f"'variant NAME' or 'variant NAME=N' adds one of {', '.join(variants)}; 'no NAME' drops it."
        * bool(variants),
    )


def describe(visit: Visit) -> Reply:
    room, game = visit.room, visit.game()
    variants = ["=".join(map(str, variant.values())) for variant in room.variants]
    places = [f" ({name})" for name in game.default_players] + [""] * len(room.players)
    lines = [f"Seat {seat}{places[seat]}: {each.name}" for seat, each in enumerate(room.players)]
    title = f"A table is open for {game.title}{f' with {listed(variants)}' * bool(variants)}"
    words = {"Join": "join", "Add a bot": "bot", "Start": "start"}
    buttons = tuple(visit.button(label, word) for label, word in words.items())
    return Reply(joined(title, *lines, "Say 'help' for seats and variants."), buttons)


def _show(visit: Visit) -> None:
    room, lobby = visit.room, describe(visit)
    room.outbox.set_footer(Letter(lobby.text, buttons=lobby.buttons))
    room.due = visit.now + _LINGER * visit.settings.deadline


def _bot(others: Sequence[Player]) -> Player:
    return evolve(person("Bot", "", others), user=None)


def _add_variants(settings: Settings, room: Room, typed: Sequence[str]) -> Reply | None:
    named: dict[str, Any] = {variant["name"]: variant for variant in room.variants}
    try:
        for word in typed:
            (variant,) = catalog.create(room.game, variants=[word], extra=settings.extra).variants
            fields: Any = to_data(variant)
            named[variant.name] = {"name": variant.name, **fields}
        catalog.create(room.game, variants=named.values(), extra=settings.extra)
    except UsageError as error:
        return Reply(text.printable(str(error)))
    room.variants = list(named.values())
    return None
