"""One viewer's reports, worked out only when somebody asks."""

from collections.abc import Sequence
from functools import lru_cache

from ..core import AnyGame, Event, Report, Step
from ..records import Entry


@lru_cache(maxsize=16384)
def _shared(report: Report) -> Report:
    """One object for equal reports, which most viewers of most matches have in common."""
    return report


class Feed:
    """The reports that a viewer has seen, up to some position in the record."""

    __slots__ = ("_position", "_reports", "_state", "_viewer")

    def __init__(self, game: AnyGame, viewer: int | None) -> None:
        self._viewer = viewer
        self._state = game.initial()
        self._position = 0
        self._reports: list[Report] = []

    def read(self, game: AnyGame, entries: Sequence[Entry[Event]]) -> list[Report]:
        """Catch up with the record, and give every report so far."""
        for entry in entries[self._position :]:
            after = game.apply(self._state, entry.by, entry.event)
            reports = game._reports_of(
                Step(self._state, entry.by, entry.event, after), self._viewer
            )
            self._reports += map(_shared, reports)
            self._state = after
            self._position += 1
        return self._reports
