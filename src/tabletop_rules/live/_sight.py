"""A match as far as it has been shown."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .. import Match, Seat, Snapshot
from ..core import Event, Report, State
from ..match._match import checked_since
from ._showing import Showing
from ._stages import Stage


class Sight(NamedTuple):
    """It is the same for every viewer, and holds every secret. Each call keeps a viewer's own."""

    match: Match[Any]
    state: State[Any]
    stage: Stage
    prompt: str
    outcome: Any
    #: The seats that may act now.
    to_act: tuple[Seat, ...] = ()
    #: What has yet to be shown, if the match is ahead.
    ahead: Showing | None = None

    @property
    def is_a_race(self) -> bool:
        return bool(self.match._game.chart.phases[self.state.phase].race)

    @property
    def seats(self) -> tuple[int, ...]:
        """Those of `to_act` that the position on show waits for, without chance."""
        shown = self.match._game.to_act(self.state) if self.ahead else self.to_act
        return tuple([seat for seat in shown if isinstance(seat, int) and seat in self.to_act])

    def view(self, viewer: int | None) -> Any:
        return self.match._view_at(self.state, viewer)

    def feed(self, viewer: int | None) -> Sequence[Report]:
        feed = self.match._history.told(viewer)
        return feed[: len(feed) - self.ahead.unshown(viewer)] if self.ahead else feed

    def legal(self, seat: int | None) -> tuple[Event, ...]:
        return self.match._legal_at(self.state, seat) if seat in self.to_act else ()

    def snapshot(self, viewer: int | None, since: int | None) -> Snapshot[Any, Any, Any]:
        feed = self.feed(viewer)
        if since is None:
            shown: Sequence[Report] = [report for report in feed if not report.fleeting]
        else:
            shown = feed[checked_since(since) :]
        view = self.view(viewer)
        legal = self.legal(viewer)
        return Snapshot(view, legal, tuple(shown), self.prompt, self.outcome, len(feed))


def of_an_ended(match: Match[Any]) -> Sight:
    return Sight(match, match.state, Stage.OVER, match.prompt, match.outcome)
