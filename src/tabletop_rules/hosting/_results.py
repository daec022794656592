"""How a room's matches came out."""

import json
from collections.abc import Sequence
from typing import Any

from attrs import evolve, frozen

from ..core import Outcome
from ._errors import Damaged
from ._matches import players_in
from ._state import Player, Standing, dump, load
from ._store import Transaction


@frozen
class PastMatch:
    """A match that has ended, with whoever had each seat then. A stopped one has no `outcome`.

    `id` never changes. What release 0.1.0 did not store is `None`: times, and most users.
    """

    id: str
    room: str
    game: str
    players: tuple[Player, ...]
    outcome: Outcome | None
    started: float | None
    ended: float | None


def past_match(match: Any, room: str) -> PastMatch:
    """From its row alone."""
    try:
        game = str(json.loads(match.head)["game"])
    except (ValueError, TypeError, LookupError) as error:
        raise Damaged("The match cannot be read.") from error
    players = tuple(players_of(match) or map(Player, players_in(match.head)))
    outcome = outcome_of(match)
    return PastMatch(match.token, room, game, players, outcome, match.started, match.ended)


def decide(store: Transaction, token: str, players: Sequence[Player], outcome: Outcome) -> None:
    """Fix the result, and whose it is. Nothing that happens while the end is shown changes it."""
    plain = dump(Outcome(outcome.winners, outcome.reason))
    store.save_undecided_match(token, players=dump(list(players)), outcome=plain)


def end(store: Transaction, token: str, players: Sequence[Player], now: float) -> bool:
    """Note that a match has ended, and say whether it had been decided."""
    store.save_match(token, at=now, ended=now)
    return not store.save_undecided_match(token, players=dump(list(players)))


def change_user(store: Transaction, room: int, user: str, successor: str) -> None:
    for match in store.matches_of(room):
        before = players_of(match)
        after = [evolve(each, user=successor) if each.user == user else each for each in before]
        if after != before:
            store.save_match(match.token, players=dump(after))


def players_of(match: Any) -> list[Player]:
    """Who had the seats at the end of a stored match, if that is known."""
    return load(match.players, list[Player]) if match.players else []


def outcome_of(match: Any) -> Outcome | None:
    return load(match.outcome, Outcome) if match.outcome else None


def score(store: Transaction, room: int, in_play: str | None) -> list[Standing]:
    """Most wins first. What a bot wins in a leaver's seat is no win of theirs."""
    standings: dict[tuple[str | None, str], Standing] = {}
    for match in store.matches_of(room):
        if match.token == in_play or not (outcome := outcome_of(match)):
            continue
        for seat, player in enumerate(players_of(match)):
            who = (player.user, "" if player.user else player.name)
            old = standings.get(who, Standing(player.name, player.user, played=0, wins=0))
            standings[who] = evolve(old, name=player.name, played=old.played + 1)
            if seat in outcome.winners and not player.left:
                standings[who] = evolve(standings[who], wins=old.wins + 1)
    return sorted(standings.values(), key=lambda standing: -standing.wins)
