"""A chart and its rules, ready to run: who may act, what is legal, and one step.

This is the hot path. Seats and events are untyped here, because they are not yet trusted.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import Any, Generic

from .._chart.chart import Chart
from .._chart.guards import AnyGuard, Guard, boolean
from .._chart.rows import AnyRow, Auto, Branch, Who
from .._errors import ChartError, IllegalEvent, as_int
from .._frozen.source import Source
from .._frozen.values import CHANCE, Event, R, Rules, State, T, Table
from .._phrases import N_
from .covered import same_at_any_table
from .legal import add_legal
from .sealing import add_sealing, choices, yet_to_choose
from .taking import Part, Take, add_branches, add_effects, add_guards, effect_of

AUTO = Auto()
#: More steps in a row with no event than this are taken for a loop.
_MOST_STEPS = range(10_000)


class Runner(Generic[R, T]):
    def __init__(self, chart: Chart[R, T], rules: R, table: type) -> None:
        self.chart = chart
        self.rules = rules
        self.phases = {name: PhaseRunner(chart, rules, table, name) for name in chart.phases}
        # By phase, for `Game` to call with no more ado.
        self.who = {name: phase.who for name, phase in self.phases.items()}
        self.takes = {name: phase.takes for name, phase in self.phases.items()}
        #: The one row of each phase of the engine's.
        self.automatic = {
            name: phase.takes[Auto] for name, phase in self.phases.items() if phase.phase.automatic
        }
        self.sealed = {name for name, phase in chart.phases.items() if phase.sealed}
        #: The phases in which several seats share one decision.
        self.joint = self.sealed | {name for name, phase in chart.phases.items() if phase.race}
        #: Whether a step can have more effects than one, or none.
        self.has_parts = bool(self.automatic or self.sealed)

    def take(self, state: State[T], seat: Any, event: Any, parts: list[Part] | None) -> State[T]:
        """The state after one event, which may be in a phase of the engine's."""
        phase = self.phases[state.phase]
        return (phase.takes.get(type(event)) or phase.refuse)(state, seat, event, parts)

    def apply(self, state: State[T], seat: Any, event: Any, parts: list[Part] | None) -> State[T]:
        """The state after an event, and after all the steps that then need none."""
        phase = self.phases[state.phase]
        after = (phase.takes.get(type(event)) or phase.refuse)(state, seat, event, parts)
        return (
            self.onwards(after, parts, self.automatic) if after.phase in self.automatic else after
        )

    def onwards(
        self, state: State[T], parts: list[Part] | None, takes: Mapping[str, Take]
    ) -> State[T]:
        """The state after the steps that need no event, each by its phase's function."""
        for _ in _MOST_STEPS:
            take = takes.get(state.phase)
            if not take:
                return state
            state = take(state, CHANCE, AUTO, parts)
        raise ChartError(f"The steps that need no event go on for ever, through '{state.phase}'.")

    def row(self, phase: str, event: object) -> AnyRow[R, T] | None:
        return self.phases[phase].rows.get(type(event))


class PhaseRunner(Generic[R, T]):
    """One phase, with each of its rows built for the rules."""

    def __init__(self, chart: Chart[R, T], rules: R, table: type, name: str) -> None:
        self.phase = chart.phases[name]
        self.rules = rules
        self.rows = {row.event: row for row in chart.rows if row.phase.name == name}
        self._table = table
        self._open = [row for row in self.rows.values() if not row.bar]
        self.has_a_resort = any(row.resort for row in self._open)
        self._is_weighted = any(row.weight for row in self._open)
        #: The seats that may act, if they are always the same.
        self._acting = same_at_any_table(lambda table: tuple(self.phase.who(rules, table)))
        source = Source("who", "rules, table")
        source.add(f"return {self._who(source)}")
        is_plain = self._acting is None and not self.phase.sealed
        #: The seats that may act. In a sealed phase, that is those who have yet to choose.
        self.who: Who[R, T] = self.phase.who if is_plain else source.compiled(name)
        if self.phase.sealed:
            self._effects = {row.event: (row, effect_of(row, table)) for row in self._open}
        self.takes: dict[type, Take] = {row.event: self._built(row) for row in self._open}
        #: The legal events, from a table and a seat.
        self.legal: Callable[[T, Any], tuple[Any, ...]] = self._first_legal

    def chances(self, table: T) -> tuple[Sequence[Any], Sequence[int] | None]:
        """Chance's events, and whole numbers in proportion to their odds unless those are even."""
        events = self.legal(table, CHANCE)
        if not events:
            return events, None
        if self._is_weighted:
            return events, self._weights(table, events)
        if len(self._open) == 1:
            move = self._open[0].move
            return events, move.ways(self.rules, table, events) if move else None
        ways: list[int] = []
        for event in events:
            move = self.rows[type(event)].move
            uneven = move.ways(self.rules, table, [event]) if move else None
            ways += uneven or [1]
        return events, ways

    def allows(self, table: T, seat: int, event: Event) -> bool:
        """Whether its row's rules allow an event. Whose turn it is does not count."""
        row = self.rows[type(event)]
        if row.resort and self._has_usual_event(table, seat):
            return False
        return all(guard.test(self.rules, table, seat, event) for guard in row.guards)

    def refuse(self, state: State[T], seat: Any, event: Any, parts: object) -> State[T]:
        """Stands for the row of an event that has none, or whose row is a refusal."""
        if _as_seat(seat) not in self.who(self.rules, state.table):
            raise self._refusal_of_seat(state.table, seat, event)
        row = self.rows.get(type(event))
        if row and row.bar:
            raise row.bar.refusal(self.rules)
        rule = self.phase.rule_for_events
        if not isinstance(event, Event):
            text = N_("That is no event. Call its class, or use event_from_data.")
            raise IllegalEvent(rule, text)
        due = [row.event.type.replace("_", " ") for row in self._open]
        raise IllegalEvent(rule, N_("Not now: the next step is {steps}.", steps=due))

    def _built(self, row: AnyRow[R, T]) -> Take:
        source = Source("take", "state, seat, event, parts", rules=self.rules, CHANCE=CHANCE)
        source.add("table = state.table")
        source.add(f"row = {source.name(row)}")
        self._add_seat_check(
            source, f"raise {source.name(self._refusal_of_seat)}(table, seat, event)"
        )
        if row.resort:
            source.add(f"""
                if {source.name(self._has_usual_event)}(table, seat):
                    raise {source.name(row.resort)}.refusal(rules)
            """)
        add_guards(source, row, self.rules, self._table)
        if self.phase.sealed:
            add_sealing(source, self._effects)
        else:
            add_effects(source, row, self._table)
        add_branches(source, row)
        return source.compiled(row)

    def _first_legal(self, table: T, seat: Any) -> tuple[Any, ...]:
        """It builds `legal`. Making the events can take a moment, which a replay has no need of."""
        source = Source("legal", "table, seat", rules=self.rules, CHANCE=CHANCE)
        self._add_seat_check(source, "return ()")
        add_legal(source, [row for row in self._open if not row.resort], self.rules, self._table)
        add_legal(source, [row for row in self._open if row.resort], self.rules, self._table)
        source.add("return ()")
        legal: Callable[[T, Any], tuple[Any, ...]] = source.compiled(self.phase.name)
        self.legal = legal
        return legal(table, seat)

    def _who(self, source: Source) -> str:
        """An expression for the seats that may act."""
        acting = f"{source.name(self.phase.who)}(rules, table)"
        if self._acting is not None:
            acting = source.name(self._acting)
        elif self.phase.sealed:
            acting = f"tuple({acting})"
        return yet_to_choose(source, acting) if self.phase.sealed else acting

    def _add_seat_check(self, source: Source, otherwise: str) -> None:
        if self._acting == (CHANCE,):
            source.add(f"if seat is not CHANCE:\n    {otherwise}")
            return
        source.add(f"""
            if type(seat) is not int and seat is not CHANCE:
                seat = {source.name(_as_seat)}(seat)
            acting = {self._who(source)}
            if seat not in acting:
                {otherwise}
        """)

    def _has_usual_event(self, table: T, seat: Any) -> bool:
        return any(not self.rows[type(event)].resort for event in self.legal(table, seat)[:1])

    def _weights(self, table: T, events: Sequence[Event]) -> list[int]:
        even = Fraction(1, len(events))
        odds = []
        for event in events:
            weight = self.rows[type(event)].weight
            odds.append(Fraction(weight(self.rules, table, event)) if weight else even)
        if sum(odds) != 1 or min(odds) <= 0:
            raise ChartError(f"The odds in '{self.phase.name}' must be positive and sum to 1.")
        parts = lcm(*[each.denominator for each in odds])
        return [int(each * parts) for each in odds]

    def _refusal_of_seat(self, table: T, seat: Any, event: Any) -> IllegalEvent:
        seat = _as_seat(seat)
        phase = self.phase
        seated = type(seat) is int and 0 <= seat < self.rules.seats
        if seated or phase.final:
            once: AnyGuard = Guard(phase.rule, N_("You have already chosen."), _has_not_chosen)
            for guard in (once, *phase.why_not):
                whose = f"The guard '{guard.name}' of the phase '{phase.name}'"
                if not boolean(guard.test(self.rules, table, seat, event), whose):
                    return guard.refusal(self.rules)
        if phase.final:
            return IllegalEvent(phase.rule, N_("The game is over."))
        if seated or seat is CHANCE:
            return IllegalEvent(phase.rule, N_("It is not your turn."))
        return IllegalEvent(phase.rule, N_("The seats are 0 to {last}.", last=self.rules.seats - 1))


def _as_seat(seat: object) -> Any:
    """`True` and `1.0` equal 1, but are no seats. What is none becomes `None`."""
    seat = as_int(seat)
    return seat if type(seat) is int or seat is CHANCE else None


def _has_not_chosen(rules: Rules, table: Table, seat: int, event: Event) -> bool:
    return seat not in choices(table)


def branches_taken(parts: Sequence[Part]) -> list[tuple[AnyRow[Any, Any], Branch[Any, Any]]]:
    """Each row of a step with its branch. Sealed choices all have that of the last."""
    branches = [branch for *_, branch in parts if branch]
    return [(row, branch or branches[0]) for *_, row, branch in parts]
