"""Every viewer's reports, worked out together from each step."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from ..core import AnyGame, Report, Step
from ..core._internal import same_for_all


@lru_cache(maxsize=16384)
def _shared(report: Report) -> Report:
    """One object for equal reports, which most viewers of most matches have in common."""
    return report


class Feeds:
    """What the spectator and each seat see of some steps."""

    __slots__ = ("_reports",)

    def __init__(self, game: AnyGame, steps: Iterable[Step[Any]] = ()) -> None:
        self._reports: dict[int | None, list[Report]] = {
            viewer: [] for viewer in (None, *range(game.seats))
        }
        is_public = same_for_all(game)
        for step in steps:
            public = list(map(_shared, game.reports_of(step))) if is_public else None
            for viewer, reports in self._reports.items():
                reports += map(_shared, game.reports_of(step, viewer)) if public is None else public

    def __getitem__(self, viewer: int | None) -> list[Report]:
        return self._reports[viewer]

    def extend(self, later: "Feeds") -> None:
        for viewer, reports in self._reports.items():
            reports += later[viewer]
