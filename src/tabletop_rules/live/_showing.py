"""Showing a match's reports at a pace that people can follow."""

from collections import deque
from collections.abc import Collection, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from attrs import evolve, frozen

from .. import Match, Seat, Snapshot, text
from ..core import AnyGame, Report, State, Step
from ._sheet import Progress

#: However long a game's pictures of a report take, it stays for no more paces than this.
_LONGEST = 8


@frozen
class _Beat:
    """What is shown at one instant: a part of one step's reports, for each viewer."""

    reports: Mapping[int | None, Sequence[Report]]
    #: What views are made from until then. A step's result shows with its last beat.
    before: State[Any]
    last: bool

    @property
    def fleeting(self) -> bool:
        return any(report.fleeting for reports in self.reports.values() for report in reports)


class Showing:
    """The beats that have been played but not yet shown. Unless `paced`, there are never any."""

    def __init__(self, match: Match[AnyGame], progress: Progress, *, paced: bool) -> None:
        self._match = match
        self._progress = progress
        self._paced = paced
        self._taken = progress.steps
        self._state: object = None
        self._beats: deque[_Beat] = deque()
        self.take()
        for _ in range(progress.beats):
            if not self._beats or self._beats.popleft().last:
                raise ValueError("more has been shown than was played")

    @property
    def done(self) -> bool:
        return not self._beats

    def take(self) -> None:
        """Queue what the match has played since the last call."""
        if self._state is self._match.state:
            return
        self._state = self._match.state
        steps = self._match.steps(self._taken)
        self._taken += len(steps)
        if self._paced:
            self._beats += [beat for step in steps for beat in _beats(self._match.game, step)]
        else:
            self._progress.steps = self._taken

    def due(self, now: float, pace: float) -> float | None:
        """When the next beat may be shown. A fleeting one leaves a pace for the one before it."""
        progress = self._progress
        if not self._beats:
            return None
        if progress.at is None:
            return now
        if self._beats[0].fleeting:
            return progress.at + max(progress.hold, pace)
        return progress.at + progress.hold

    def show(self, now: float, pace: float) -> None:
        """Show all that is due."""
        progress = self._progress
        while (due := self.due(now, pace)) is not None and due <= now:
            beat = self._beats.popleft()
            progress.beats += 1
            if beat.last:
                progress.steps += 1
                progress.beats = 0
            if any(beat.reports.values()):
                progress.at = now
                progress.hold = self._hold(beat, pace)

    def hurry(self, now: float, pace: float) -> None:
        """Let what is on show stay for one more pace at most."""
        if self._progress.at is not None:
            self._progress.hold = min(self._progress.hold, now + pace - self._progress.at)

    def snapshot(self, seat: Seat | None, since: int | None) -> Snapshot[Any, Any, Any]:
        """The match's snapshot, less all that has yet to be shown."""
        match = self._match
        game = self._match.game
        page = match.snapshot(seat, since)
        if not self._beats:
            return page
        state = self._beats[0].before
        cursor = page.cursor - self._unshown(page.view.seat)
        if since is None:
            feed = tuple(report for report in match.feed(seat)[:cursor] if not report.fleeting)
        else:
            feed = page.feed[: max(0, cursor - since)]
        return evolve(
            page,
            view=game.view(state, seat),
            legal=game.legal(state, seat) if page.legal else (),
            feed=feed,
            prompt=self._progress.prompt,
            outcome=None,
            cursor=cursor,
        )

    def _unshown(self, viewer: int | None) -> int:
        return sum(len(beat.reports[viewer]) for beat in self._beats)

    def _hold(self, beat: _Beat, pace: float) -> float:
        """As long as the pictures of a beat take. Only public ones count, so no secret shows."""
        acted = 0.0
        if beat.reports[None] and pace:
            feed = self._match.feed()
            frames = text.frames(self._match, feed[: len(feed) - self._unshown(None)])
            acted = min(sum(frame.seconds for frame in frames), _LONGEST * pace)
        return max(acted, pace) if beat.fleeting else acted


def last_seen(match: Match[AnyGame], people: Collection[int]) -> int:
    """The number of entries that all those people must have seen: up to each one's last move."""
    moved = {entry.by: at for at, entry in enumerate(match.entries)}
    return min((moved.get(seat, 0) for seat in people), default=0)


def _beats(game: AnyGame, step: Step[Any]) -> list[_Beat]:
    viewers = [None, *range(game.seats)]
    parts = list(zip_longest(*[_parts(game.reports_of(step, v)) for v in viewers], fillvalue=()))
    return [
        _Beat(dict(zip(viewers, reports, strict=True)), step.before, last=number == len(parts))
        for number, reports in enumerate(parts, start=1)
    ]


def _parts(reports: Sequence[Report]) -> list[Sequence[Report]]:
    """Each fleeting report alone, and the others in runs. There is always one part."""
    parts: list[Sequence[Report]] = []
    for report in reports:
        if parts and not report.fleeting and not parts[-1][0].fleeting:
            parts[-1] = (*parts[-1], report)
        else:
            parts.append((report,))
    return parts or [()]
