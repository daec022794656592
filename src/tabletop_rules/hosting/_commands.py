"""What a line or a button means in a room. Each command returns a reply, or changes the room."""

from collections.abc import Sequence

from attrs import frozen

from .. import catalog
from . import _buttons, _lobby, _narration, _play
from ._buttons import Press
from ._messages import Reply, joined
from ._room import Room
from ._settings import Settings
from ._visit import Visit

_MAX_TEXT = 500
_NO_SEAT = Reply("You have no seat in this game.")


@frozen
class Request:
    user: str
    name: str
    line: str
    #: The line's words, or a button's one word, in lower case.
    words: Sequence[str]
    press: Press | None

    @classmethod
    def read(cls, user: str, name: str, text: str) -> "Request":
        """A text that is too long says nothing."""
        line = text.strip() if len(text) <= _MAX_TEXT else ""
        press = _buttons.read(line)
        return cls(user, name, line, (press.action if press else line).casefold().split(), press)


def without_a_room(settings: Settings, words: Sequence[str], game: str = "") -> Reply:
    """The answers that need no game in progress. `game` is the room's, if it has one."""
    games = settings.say("new")
    match words:
        case ["rules", name, *rest] if name in settings.games:
            return _rules(settings, name, rest)
        case ["rules", *rest] if game in settings.games:
            return _rules(settings, game, rest)
        case ["rules", *_]:
            return Reply(f"Say {settings.say('rules')}.")
        case ["help" | "games"]:
            return Reply(
                f"Say {games} in a room to open a table. There you can 'join', add a 'bot' and "
                "'start', and then 'look', 'leave', 'stop', or ask for 'rules' and a 'rematch'."
            )
    return Reply(f"There is no game here. Say {games} in a room.")


def run(visit: Visit, request: Request) -> Reply | None:
    room, words, press = visit.room, request.words, request.press
    seat = room.seat_of(request.user)
    if press and press.action.isalpha() and press.prompt != room.token:
        return _play.STALE
    if press and not press.action.isalpha():
        if room.stage != "playing":
            return _play.STALE
        return _playing(visit, request, seat)
    match words:
        case ["new", *rest]:
            return _new(visit, request, rest)
        case ["rules", *_] | ["games"]:
            return without_a_room(visit.settings, words, room.game)
    if room.stage == "lobby":
        return _in_lobby(visit, request, seat)
    if room.stage == "playing":
        return _playing(visit, request, seat)
    if room.stage == "finished" and words == ["rematch"]:
        if seat is None:
            return _NO_SEAT
        room.players[seat].left = False
        _lobby.rematch(visit)
        return None
    if room.stage == "finished" and words == ["look"]:
        return _narration.look(visit, seat)
    return without_a_room(visit.settings, words)


def tick(visit: Visit) -> None:
    """Do what the passing of time has made due."""
    room = visit.room
    if room.due is None or visit.now < room.due:
        return
    if room.stage == "lobby":
        room.end("Nobody started the game, so the table is closed.")
    else:
        _play.advance(visit)


def _new(visit: Visit, request: Request, words: Sequence[str]) -> Reply | None:
    room = visit.room
    if room.stage == "playing":
        return Reply(f"{visit.match.game.title} is being played here. A player can say 'stop'.")
    if room.stage == "lobby" and room.members() != {request.user}:
        return Reply("A table is open here. Say 'join', or a player can say 'stop'.")
    offer = _lobby.read_offer(visit.settings, words)
    if not isinstance(offer, Room):
        return offer
    _lobby.open_new(visit, offer, [_lobby.person(request.name, request.user, ())])
    return None


def _in_lobby(visit: Visit, request: Request, seat: int | None) -> Reply | None:
    match request.words:
        case ["look"]:
            return _lobby.describe(visit)
        case ["help"]:
            return Reply(_lobby.hint(visit))
        case ["join"] if seat is None:
            return _lobby.join(visit, request.user, request.name)
        case ["join"]:
            return Reply(f"You have seat {seat}.")
    if seat is None:
        return Reply("Say 'join' first.")
    match request.words:
        case ["leave"]:
            _lobby.leave(visit, seat)
        case ["stop"]:
            visit.room.end(f"{visit.room.players[seat].name} has closed the table.")
        case _:
            return _lobby.command(visit, seat, request.words)
    return None


def _playing(visit: Visit, request: Request, seat: int | None) -> Reply | None:
    room = visit.room
    match request.words:
        case ["look" | "hand"]:
            return _narration.look(visit, seat)
        case ["help"]:
            return Reply(
                "Press a button or type your move; 'look' shows your hand and what you can type. "
                "You can also 'leave', 'join' again, 'stop', or ask for 'rules'."
            )
    if seat is None:
        return _NO_SEAT
    player = room.players[seat]
    match request.words:
        case ["join"] if seat in visit.referee.people:
            return Reply("You are playing already.")
        case ["join"]:
            player.left = False
            visit.referee.join(seat, visit.now)
            room.tell(f"{player.name} is back.")
        case _ if player.left:
            return Reply("You have left this game. Say 'join' to take your seat back.")
        case ["stop"]:
            room.end(f"{player.name} has stopped the game.")
            return None
        case ["leave"]:
            player.left = True
            visit.referee.leave(seat, visit.now)
            room.tell(f"{player.name} has left. A bot has the seat until they say 'join'.")
        case _ if request.press:
            return _play.pressed(visit, seat, request.press)
        case _:
            return _play.typed(visit, seat, request.line)
    _play.review(visit)
    return None


def _rules(settings: Settings, game: str, wanted: Sequence[str]) -> Reply:
    rulebook = catalog.rulebook(settings.games[game], extra=settings.extra)
    shown = [f"{id}: {rule}" for id, rule in rulebook.items() if wanted in ([], [id.casefold()])]
    return Reply(joined(*shown) or f"The rules are {', '.join(rulebook)}.")
