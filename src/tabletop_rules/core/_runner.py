"""A chart and its rules, ready to run: who may act, what is legal, and one step."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Generic

from attrs import frozen

from ._chart import Chart
from ._errors import N_, ChartError, IllegalEvent
from ._rows import AnyRow, Candidates, Phase
from ._values import CHANCE, Chance, Event, R, State, T

# `True` and `1.0` equal 1, but are no seats.
_SEAT_TYPES: frozenset[object] = frozenset({int, Chance})


@frozen
class _Lookup(Generic[R, T]):
    """One phase's rows by event type, and its legal events: the usual ones, and last resorts."""

    phase: Phase[R, T]
    rows: dict[type, AnyRow[R, T]]
    usual: Candidates[R, T, Any]
    resorts: Candidates[R, T, Any]


def _legal_in(row: AnyRow[R, T]) -> Candidates[R, T, Any]:
    """The function that lists a row's legal events."""
    only = () if row.candidates else (row.event(),)
    candidates = row.candidates or (lambda rules, table, seat: only)
    met = getattr(candidates, "meets", ())
    tests = [guard.test for guard in row.guards if guard not in met]
    if not tests:
        return candidates
    if only and len(tests) == 1:
        test, event = tests[0], only[0]
        return lambda rules, table, seat: only if test(rules, table, seat, event) else ()

    def legal(rules: R, table: T, seat: int) -> Sequence[Any]:
        events = candidates(rules, table, seat)
        for test in tests:
            events = [event for event in events if test(rules, table, seat, event)]
        return events

    return legal


def _legal_in_all(rows: Sequence[AnyRow[R, T]]) -> Candidates[R, T, Any]:
    parts = [_legal_in(row) for row in rows]

    def legal(rules: R, table: T, seat: int) -> Sequence[Any]:
        events: list[Any] = []
        for part in parts:
            events += part(rules, table, seat)
        return events

    return parts[0] if len(parts) == 1 else legal


class Runner(Generic[R, T]):
    """The hot path. Seats and events are untyped here, because they are not yet trusted."""

    def __init__(self, chart: Chart[R, T], rules: R) -> None:
        self.chart = chart
        self.rules = rules
        self._lookups = {}
        for name, phase in chart.phases.items():
            rows = [row for row in chart.rows if row.phase.name == name]
            self._lookups[name] = _Lookup(
                phase,
                {row.event: row for row in rows},
                _legal_in_all([row for row in rows if not row.bar and not row.resort]),
                _legal_in_all([row for row in rows if row.resort]),
            )

    def legal(self, state: State[T], seat: Any) -> tuple[Any, ...]:
        lookup, rules, table = self._lookups[state.phase], self.rules, state.table
        if type(seat) not in _SEAT_TYPES or seat not in lookup.phase.who(rules, table):
            return ()
        return tuple(lookup.usual(rules, table, seat) or lookup.resorts(rules, table, seat))

    def step(self, state: State[T], seat: Any, event: object) -> tuple[AnyRow[R, T], T]:
        """An event's row, and the table after its guards and effect. Raises `IllegalEvent`."""
        lookup, rules, table = self._lookups[state.phase], self.rules, state.table
        if type(seat) not in _SEAT_TYPES or seat not in lookup.phase.who(rules, table):
            raise self._refuse_seat(lookup.phase, table, seat, event)
        row = lookup.rows.get(type(event))
        if row is None:
            raise self._refuse_event(lookup, event)
        if row.bar:
            raise row.bar.refusal(rules)
        if row.resort and lookup.usual(rules, table, seat):
            raise row.resort.refusal(rules)
        for guard in row.guards:
            if not guard.test(rules, table, seat, event):
                raise guard.refusal(rules)
        return row, row.effect(rules, table, seat, event)

    def row(self, phase: str, event: object) -> AnyRow[R, T] | None:
        return self._lookups[phase].rows.get(type(event))

    def odds(self, state: State[T]) -> tuple[tuple[Any, Fraction], ...]:
        events = self.legal(state, CHANCE)
        if not events:
            return ()
        rows, even = self._lookups[state.phase].rows, Fraction(1, len(events))
        if not any(row.weight for row in rows.values()):
            return tuple([(event, even) for event in events])
        odds = []
        for event in events:
            weight = rows[type(event)].weight
            odds.append(Fraction(weight(self.rules, state.table, event)) if weight else even)
        if sum(odds) != 1 or min(odds) <= 0:
            raise ChartError(f"The odds in '{state.phase}' must be positive and sum to 1.")
        return tuple(zip(events, odds, strict=True))

    def _refuse_seat(self, phase: Phase[R, T], table: T, seat: Any, event: Any) -> IllegalEvent:
        seated = type(seat) is int and 0 <= seat < self.rules.seats
        if seated or phase.final:
            for guard in phase.why_not:
                if not guard.test(self.rules, table, seat, event):
                    return guard.refusal(self.rules)
        if phase.final:
            return IllegalEvent(phase.rule, N_("The game is over."))
        if seated or seat is CHANCE:
            return IllegalEvent(phase.rule, N_("It is not your turn."))
        return IllegalEvent(phase.rule, N_("The seats are 0 to {last}.", last=self.rules.seats - 1))

    def _refuse_event(self, lookup: _Lookup[R, T], event: object) -> IllegalEvent:
        due = [row.event.type.replace("_", " ") for row in lookup.rows.values() if not row.bar]
        rule = lookup.phase.event_rule or lookup.phase.rule
        if not isinstance(event, Event):
            return IllegalEvent(
                rule, N_("That is no event. Call its class, or use event_from_data.")
            )
        return IllegalEvent(rule, N_("Not now: the next step is {steps}.", steps=due))
