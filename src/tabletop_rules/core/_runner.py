"""A chart and its rules, ready to run: who may act, what is legal, and one step."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, Generic, NamedTuple

from attrs import frozen

from . import _sealing
from ._chart import Chart
from ._errors import N_, ChartError, IllegalEvent, as_int
from ._evolve import thawed
from ._rows import AnyRow, Auto, Branch, Candidates, Phase
from ._values import CHANCE, Chance, Event, R, State, Step, T

# `True` and `1.0` equal 1, but are no seats.
_SEAT_TYPES: frozenset[object] = frozenset({int, Chance})
#: More steps in a row with no event than this are taken for a loop.
_MOST_STEPS = 10_000
_ThawedState = thawed(State)


class Part(NamedTuple):
    """One effect of a step, with its row as declared, and the branch if one is taken after it."""

    step: Step[Any]
    row: AnyRow[Any, Any]
    branch: Branch[Any, Any] | None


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
        test = tests[0]
        event = only[0]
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


def _legal_events(lookup: _Lookup[R, T], rules: R) -> Callable[[T, Any], tuple[Any, ...]]:
    who = lookup.phase.who
    usual = lookup.usual
    resorts = lookup.resorts

    def legal(table: T, seat: Any) -> tuple[Any, ...]:
        if type(seat) not in _SEAT_TYPES:
            seat = as_int(seat)
            if type(seat) is not int:
                return ()
        if seat not in who(rules, table):
            return ()
        return tuple(usual(rules, table, seat) or resorts(rules, table, seat))

    return legal


class Runner(Generic[R, T]):
    """The hot path. Seats and events are untyped here, because they are not yet trusted."""

    def __init__(self, chart: Chart[R, T], rules: R) -> None:
        self.chart = chart
        self.rules = rules
        #: The phases and rows as they are run, which for a sealed phase is not as declared.
        self.phases: dict[str, Phase[R, T]] = {}
        self.rows: list[AnyRow[R, T]] = []
        self.automatic = {name for name, phase in chart.phases.items() if phase.automatic}
        self.sealed = {name for name, phase in chart.phases.items() if phase.sealed}
        self._declared = {(row.phase.name, row.event): row for row in chart.rows}
        self._last_parts: tuple[object, Sequence[Part]] = None, ()
        self._lookups = {}
        for name, phase in chart.phases.items():
            rows = [row for row in chart.rows if row.phase.name == name]
            if phase.sealed:
                rows = _sealing.as_run(phase, rows)
                phase = rows[0].phase
            self.phases[name] = phase
            self.rows += rows
            self._lookups[name] = _Lookup(
                phase,
                {row.event: row for row in rows},
                _legal_in_all([row for row in rows if not row.bar and not row.resort]),
                _legal_in_all([row for row in rows if row.resort]),
            )
        lookups = self._lookups.items()
        # By phase, each with all that it needs at hand.
        self.who = {name: lookup.phase.who for name, lookup in lookups}
        self.legals = {name: _legal_events(lookup, rules) for name, lookup in lookups}
        self.steps: dict[str, dict[type, Callable[..., State[T]]]] = {
            name: {event: self._quick(row, lookup) for event, row in lookup.rows.items()}
            for name, lookup in lookups
        }
        #: The phases in which each of chance's events is as likely as another.
        self.even = set(self.phases) - {r.phase.name for r in self.rows if r.weight or r.move}

    def legal(self, state: State[T], seat: Any) -> tuple[Any, ...]:
        return self.legals[state.phase](state.table, seat)

    def _quick(self, row: AnyRow[R, T], lookup: _Lookup[R, T]) -> Callable[..., State[T]]:
        """`apply` for one row. It leaves a refusal, and all that is unusual, to `apply` itself."""
        rules = self.rules
        who = lookup.phase.who
        effect = row.effect
        apply = self.apply
        if row.bar or row.resort or any(b.target.automatic for b in row.branches):
            return apply
        tests = [guard.test for guard in row.guards]
        *branches, (_, last) = [(branch.when, branch.target.name) for branch in row.branches]

        def step(state: State[T], seat: Any, event: object) -> State[T]:
            table = state.table
            if type(seat) not in _SEAT_TYPES or seat not in who(rules, table):
                return apply(state, seat, event)
            for test in tests:
                if not test(rules, table, seat, event):
                    return apply(state, seat, event)
            table = effect(rules, table, seat, event)
            if table is None:
                return apply(state, seat, event)
            after = _ThawedState()
            after.table = table
            after.phase = last
            for when, phase in branches:
                if when(rules, table):  # type: ignore[misc]
                    after.phase = phase
                    break
            after.__class__ = State
            return after  # type: ignore[no-any-return]

        return step

    def step(self, state: State[T], seat: Any, event: object) -> tuple[AnyRow[R, T], T]:
        """An event's row, and the table after its guards and effect. Raises `IllegalEvent`."""
        lookup = self._lookups[state.phase]
        rules = self.rules
        table = state.table
        if type(seat) not in _SEAT_TYPES:
            seat = as_int(seat)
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
        after = row.effect(rules, table, seat, event)
        if after is None:
            raise ChartError(
                f"The effect of '{row.event.type}' in '{state.phase}' returns no table."
            )
        return row, after

    def apply(self, state: State[T], seat: Any, event: object) -> State[T]:
        row, table = self.step(state, seat, event)
        after = State(row.branch(self.rules, table).target.name, table)
        return self.onwards(after) if after.phase in self.automatic else after

    def onwards(
        self, state: State[T], take: Callable[[State[T]], State[T]] | None = None
    ) -> State[T]:
        """The state after all the steps that need no event."""
        for _ in range(_MOST_STEPS):
            if state.phase not in self.automatic:
                return state
            state = (take or self._auto)(state)
        raise ChartError(f"The steps that need no event go on for ever, through '{state.phase}'.")

    def parts(self, step: Step[T]) -> Sequence[Part]:
        """A step, effect by effect. A sealed choice has none until the last, which has them all."""
        known, parts = self._last_parts  # Each viewer asks in turn.
        if known is not step:
            parts = list(self._parts(step))
            self._last_parts = step, parts
        return parts

    def _parts(self, step: Step[T]) -> Iterator[Part]:
        rules = self.rules
        state = step.before
        seat: Any = step.seat
        if _sealing.choices(step.after.table):
            return
        if state.phase in self.sealed:
            chosen = {**_sealing.choices(state.table), seat: step.event}
            rows = [row for row in self.chart.rows if row.phase.name == state.phase]
            effects = list(_sealing.applied(rows, rules, state.table, chosen))
            state = _sealing.without_choices(state)
        elif self.automatic:
            effects = [(seat, step.event, self.step(state, seat, step.event)[1])]
        else:
            effects = [(seat, step.event, step.after.table)]
        while effects:
            seat, event, table = effects.pop(0)
            row = self._declared[state.phase, type(event)]
            branch = None if effects else row.branch(rules, table)
            after = State(branch.target.name if branch else state.phase, table)
            yield Part(Step(state, seat, event, after), row, branch)
            state = after
            if state.phase in self.automatic:
                seat = CHANCE
                effects.append((seat, Auto(), self.step(state, seat, Auto())[1]))

    def _auto(self, state: State[T]) -> State[T]:
        row, table = self.step(state, CHANCE, Auto())
        return State(row.branch(self.rules, table).target.name, table)

    def row(self, phase: str, event: object) -> AnyRow[R, T] | None:
        return self._lookups[phase].rows.get(type(event))

    def odds(self, state: State[T]) -> tuple[tuple[Any, Fraction], ...]:
        events = self.legal(state, CHANCE)
        if not events:
            return ()
        rows = self._lookups[state.phase].rows
        even = Fraction(1, len(events))
        if not any(row.weight for row in rows.values()):
            if any(row.move for row in rows.values()):
                return self._odds_of_picks(state, events)
            return tuple([(event, even) for event in events])
        odds = []
        for event in events:
            weight = rows[type(event)].weight
            odds.append(Fraction(weight(self.rules, state.table, event)) if weight else even)
        if sum(odds) != 1 or min(odds) <= 0:
            raise ChartError(f"The odds in '{state.phase}' must be positive and sum to 1.")
        return tuple(zip(events, odds, strict=True))

    def _odds_of_picks(
        self, state: State[T], events: Sequence[Event]
    ) -> tuple[tuple[Any, Fraction], ...]:
        """A piece with two copies is twice as likely as one with a single copy."""
        moves = [self._lookups[state.phase].rows[type(event)].move for event in events]
        ways = [
            move.ways(self.rules, state.table, event) if move else 1
            for move, event in zip(moves, events, strict=True)
        ]
        total = sum(ways)
        odds = {count: Fraction(count, total) for count in set(ways)}
        return tuple([(event, odds[count]) for event, count in zip(events, ways, strict=True)])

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
