"""How a room's matches came out."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from ..core import Outcome
from ._state import Player, Standing, dump, load
from ._store import Transaction


def decide(store: Transaction, token: str, players: Sequence[Player], outcome: Outcome) -> None:
    """Fix the result, and whose it is. Nothing that happens while the end is shown changes it."""
    plain = dump(Outcome(outcome.winners, outcome.reason))
    store.save_undecided_match(token, players=dump(list(players)), outcome=plain)


def end(store: Transaction, token: str, players: Sequence[Player], now: float) -> bool:
    """Note that a match has ended, and say whether it had been decided."""
    store.save_match(token, at=now, ended=now)
    return not store.save_undecided_match(token, players=dump(list(players)))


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
