"""Showing a match's reports at a pace that people can follow."""

from collections import deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from .. import Match
from ..core import AnyGame, Moved, Report, Shown, State
from ..core._derived.passing import is_cleared
from ..match._history import Told
from ..pictures._steps import in_runs
from ._sheet import Progress

#: However long a report asks for, it stays for no more paces than this.
_LONGEST = 8
#: Pieces that are in sight only in passing stay for so many paces, or twice that if they are many.
_IN_PASSING, _MANY = 1.5, 6


class _Beat(NamedTuple):
    """What is shown at one instant: a part of one step's reports, by viewer as in `Told`."""

    reports: Mapping[int | None, Sequence[Report]]
    #: What views are made from until then. A step's result shows with its last beat.
    before: State[Any]
    last: bool
    #: The paces that it waits and stays, if it is fleeting, or else 0.
    paces: float


class Showing:
    """The beats that have been played but not yet shown. Unless `paced`, there are never any."""

    def __init__(
        self, progress: Progress, unshown: Sequence[Told], *, paced: bool, draws: bool
    ) -> None:
        self._draws = draws
        self._progress = progress
        self._paced = paced
        self._beats: deque[_Beat] = deque()
        self.take(unshown)
        for _ in range(progress.beats):
            if not self._beats or self._beats.popleft().last:
                raise ValueError("more has been shown than was played")

    @property
    def done(self) -> bool:
        return not self._beats

    @property
    def state(self) -> State[Any] | None:
        """The position on show, if the match is ahead of it."""
        return self._beats[0].before if self._beats else None

    def unshown(self, viewer: int | None) -> int:
        """The number of reports at the end of a viewer's feed that are yet to come."""
        return sum([len(beat.reports.get(viewer, beat.reports[None])) for beat in self._beats])

    def take(self, played: Sequence[Told]) -> None:
        if self._paced:
            self._beats += [beat for told in played for beat in _beats(told)]
        else:
            self._progress.steps += len(played)

    def due(self, now: float, pace: float, speed: float) -> float | None:
        """When the next beat may be shown. A fleeting one leaves a pace for the one before it."""
        progress = self._progress
        if not self._beats:
            return None
        if progress.at is None:
            return now
        return progress.at + max(progress.hold, self._paces(self._beats[0]) * pace) / speed

    def show(self, now: float, pace: float, speed: float) -> None:
        """Show all that is due."""
        progress = self._progress
        while (due := self.due(now, pace, speed)) is not None and due <= now:
            beat = self._beats.popleft()
            progress.beats += 1
            if beat.last:
                progress.steps += 1
                progress.beats = 0
            if any(beat.reports.values()):
                progress.at = now
                # Only public reports count, so that the time gives no secret away.
                progress.hold = stay(beat.reports[None], pace, paces=self._paces(beat))
                if self._beats and is_cleared(beat.reports[None], self._beats[0].reports[None]):
                    progress.hold = max(progress.hold, _paces_for(beat.reports[None]) * pace)

    def _paces(self, beat: _Beat) -> float:
        """Only in a picture does a brief report stay in sight once the next has come."""
        return beat.paces if self._draws or not beat.paces else max(1, beat.paces)

    def hurry(self, now: float, pace: float) -> None:
        """Let what is on show stay for one more pace at most."""
        if self._progress.at is not None:
            self._progress.hold = min(self._progress.hold, now + pace - self._progress.at)


def _paces_for(reports: Iterable[Report]) -> float:
    count = sum(len(each.pieces.pieces) for each in reports if isinstance(each, Moved | Shown))
    return _IN_PASSING * (2 if count > _MANY else 1)


def stay(reports: Iterable[Report], pace: float, *, paces: float = 1) -> float:
    """The seconds for which reports that are shown together stay: at least so many `paces`."""
    asked = max((report.seconds_on_show for report in reports), default=0)
    seconds = min(asked, _LONGEST * pace)
    return float(max(seconds, paces * pace))


def last_seen(match: Match[AnyGame], people: Collection[int]) -> int:
    """The number of entries that all those people must have seen: up to each one's last move."""
    moved = {entry.by: at for at, entry in enumerate(match.entries)}
    return min((moved.get(seat, 0) for seat in people), default=0)


def _beats(told: Told) -> list[_Beat]:
    beats = []
    before = told.step.before
    shown = dict.fromkeys(told.reports, 0)
    for stop in told.stops:
        own = {each: told.reports[each][shown[each] : stop.counts[each]] for each in shown}
        beats += _beats_of(own, before, ends=False)
        before = stop.state
        shown = dict(stop.counts)
    rest = {each: told.reports[each][shown[each] :] for each in shown} if beats else told.reports
    return beats + _beats_of(rest, before, ends=True)


def _beats_of(
    reports: Mapping[int | None, Sequence[Report]], before: State[Any], *, ends: bool
) -> list[_Beat]:
    parts = list(zip_longest(*map(in_runs, reports.values()), fillvalue=()))
    return [
        _Beat(
            dict(zip(reports, each, strict=True)),
            before,
            last=ends and number == len(parts),
            paces=max((own[0].paces for own in each if own and own[0].fleeting), default=0),
        )
        for number, each in enumerate(parts, start=1)
    ]
