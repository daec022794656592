"""A room's matches: what it reports of each, and their results."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Protocol

from attrs import evolve, frozen

from .. import Match
from ..core import Outcome, SomeGame
from ._room_state import Player, RoomState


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


@frozen
class Standing:
    """How many of a room's matches a person or a bot has played to the end, and won."""

    name: str
    user: str | None
    played: int
    wins: int


class Archive(Protocol):
    """Where a room's matches are kept, each by the id of its lobby."""

    def past(self) -> Sequence[PastMatch]:
        """Those that have ended, oldest first."""

    def replay(self, id: str) -> Match[SomeGame]:
        """A new copy of one."""

    def changed_stage(self, state: RoomState) -> None: ...

    def seated(self, id: str, player: Player) -> None:
        """A person has sat down, in the lobby or later."""

    def passed_on(self, user: str, successor: str) -> None:
        """A user's past here is now another's."""

    def begun(self, id: str, match: Match[SomeGame], now: float) -> None: ...

    def renamed(self, id: str, name: str, to: str) -> None: ...

    def decided(self, id: str, players: Sequence[Player], outcome: Outcome) -> None:
        """Fix the result, and whose it is, unless that has been done."""

    def ended(self, id: str, players: Sequence[Player], now: float) -> bool:
        """Says whether it had been decided."""


class InMemory:
    """The archive of a room that has no database."""

    def __init__(self) -> None:
        self._matches: dict[str, Match[SomeGame]] = {}
        self._results: dict[str, PastMatch] = {}

    def past(self) -> Sequence[PastMatch]:
        return [each for each in self._results.values() if each.ended is not None]

    def replay(self, id: str) -> Match[SomeGame]:
        return copy(self._matches[id])

    def changed_stage(self, state: RoomState) -> None:
        """Only a database needs this, for its log."""

    def seated(self, id: str, player: Player) -> None:
        """Only a database needs this, so that it can forget a person."""

    def passed_on(self, user: str, successor: str) -> None:
        for id, past in self._results.items():
            self._results[id] = evolve(past, players=as_successor(past.players, user, successor))

    def begun(self, id: str, match: Match[SomeGame], now: float) -> None:
        self._matches[id] = match
        self._results[id] = PastMatch(id, "", match.game.name, (), None, now, None)

    def renamed(self, id: str, name: str, to: str) -> None:
        """The match that is kept is the one in play, which has the name already."""

    def decided(self, id: str, players: Sequence[Player], outcome: Outcome) -> None:
        if not self._results[id].outcome:
            self._results[id] = evolve(self._results[id], players=tuple(players), outcome=outcome)

    def ended(self, id: str, players: Sequence[Player], now: float) -> bool:
        past = self._results[id]
        self._results[id] = evolve(past, players=past.players or tuple(players), ended=now)
        return past.outcome is not None


def as_successor(players: Iterable[Player], user: str, successor: str) -> tuple[Player, ...]:
    return tuple(evolve(each, user=successor) if each.user == user else each for each in players)


def score(past: Iterable[PastMatch], games: Mapping[str, type[SomeGame]]) -> list[Standing]:
    """Most wins first. What a bot wins in a leaver's seat is no win of theirs."""
    tallies: dict[tuple[str | None, str], tuple[str, int, int]] = {}
    for match in past:
        if not match.outcome:
            continue
        unscored = games[match.game].unscored_seats if match.game in games else ()
        for seat, player in enumerate(match.players):
            if seat in unscored:
                continue
            who = (player.user, "" if player.user else player.name)
            _, played, wins = tallies.get(who, ("", 0, 0))
            has_won = seat in match.outcome.winners and not player.left
            tallies[who] = player.name, played + 1, wins + has_won
    standings = [Standing(name, user, *rest) for (user, _), (name, *rest) in tallies.items()]
    return sorted(standings, key=lambda standing: -standing.wins)
