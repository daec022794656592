"""What is in sight only in passing, as a full trick is. A live table stops to show it."""

from collections.abc import Iterable, Iterator, Sequence

from .._frozen.pile import Where
from .._frozen.values import Report
from .reports import Moved, Shown


def is_cleared(earlier: Iterable[Report], later: Iterable[Report]) -> bool:
    """Whether pieces leave a place in which they have just come into sight."""
    sources = {report.source for report in later if isinstance(report, Moved)}
    return bool(sources) and not sources.isdisjoint(_in_sight(earlier))


def stops(passages: Sequence[Sequence[Report]]) -> Iterator[int]:
    """The numbers of a spectator's passages before which there is something to be seen."""
    since: list[Report] = []
    for number, reports in enumerate(passages):
        if since and is_cleared(since, reports):
            yield number
            since = []
        since += reports


def _in_sight(reports: Iterable[Report]) -> set[Where]:
    places: set[Where] = set()
    for report in reports:
        if isinstance(report, Shown):
            places.add(report.place)
        elif isinstance(report, Moved):
            places -= {report.source}
            if report.target and report.pieces.pieces:
                places.add(report.target)
    return places
