"""Within one decision: whom it waits for, and when others are played for."""

from .. import Match
from ..core import AnyGame
from ._notices import Away, Late, Notice, Warned
from ._sheet import Decision, Sheet
from ._stand_ins import StandIns

#: The part of a deadline that has gone when the warning comes.
_WARNING = 0.75


class Deciding:
    def __init__(self, match: Match[AnyGame], sheet: Sheet) -> None:
        self._match = match
        self._sheet = sheet
        self.stand_ins = StandIns(match, sheet)
        #: The people who may act, and have a choice.
        self.awaited: tuple[int, ...] = ()
        self._planned: object = None

    @property
    def racing(self) -> bool:
        match = self._match
        return bool(match.game.chart.phases[match.state.phase].race)

    def follow(self) -> None:
        """Plan again if the match has moved on."""
        if self._planned is not self._match.state:
            self.plan()

    def plan(self) -> None:
        """Sort the seats to act into people to wait for, and others to play for after a delay."""
        match = self._match
        sheet = self._sheet
        decision = self._sheet.decision
        acting = [seat for seat in match.to_act if isinstance(seat, int)]
        people = [seat for seat in acting if sheet.places[seat].present]
        self.awaited = tuple(seat for seat in people if not match.game.forced(match.state, seat))
        self._planned = match.state
        if not decision:
            return
        others = [seat for seat in acting if seat not in self.awaited]
        delays = {seat: delay for seat, delay in decision.delays.items() if seat in others}
        new = [seat for seat in others if seat not in delays]
        delays |= {seat: sheet.pace for seat in new if seat in people}
        delays |= self._bots_delays([seat for seat in new if seat not in people])
        decision.delays = dict(sorted(delays.items(), key=lambda pair: pair[1]))

    def due(self, decision: Decision) -> float | None:
        times = [self._stand_in_at(decision), self._warning_at(decision), self.late_at(decision)]
        return min((time for time in times if time is not None), default=None)

    def act(self, decision: Decision) -> Notice | None:
        """Do the one thing that the decision has due first."""
        match = self._match
        sheet = self._sheet
        due = self.due(decision)
        late_at = self.late_at(decision)
        if due == self._stand_in_at(decision):
            seat = next(iter(decision.delays))
            if sheet.places[seat].present:
                match.play(seat, match.game.forced(match.state, seat))
            else:
                match.play(seat, self.stand_ins.choose(seat))
            return None
        if late_at is not None and not decision.warned:
            decision.warned = True
            return Warned(self.awaited, late_at - sheet.now) if late_at > sheet.now else None
        seat = next(iter(self.stand_ins.arrivals(self.awaited)))
        default = match.game.chart.phases[match.state.phase].default
        by_default = default in match.legal(seat)
        match.play(seat, default if by_default else self.stand_ins.choose(seat))
        sheet.places[seat].misses += 1
        return Late(seat, by_default=by_default) if sheet.places[seat].present else Away(seat)

    def _bots_delays(self, seats: list[int]) -> dict[int, float]:
        # They are drawn outside a race too, since which game a seed gives depends on it.
        arrivals = self.stand_ins.arrivals(seats)
        pace = self._sheet.pace
        if not self.racing:
            return dict.fromkeys(arrivals, pace)
        if self._sheet.self_paced:  # Where delivery is slow, so are people's moves.
            return {seat: pace + delay for seat, delay in arrivals.items()}
        return arrivals

    def _stand_in_at(self, decision: Decision) -> float | None:
        return decision.opened + min(decision.delays.values()) if decision.delays else None

    def _warning_at(self, decision: Decision) -> float | None:
        if decision.deadline is None or not self.awaited or decision.warned:
            return None
        return decision.opened + _WARNING * decision.deadline

    def late_at(self, decision: Decision) -> float | None:
        if decision.deadline is None or not self.awaited:
            return None
        return decision.opened + decision.deadline
