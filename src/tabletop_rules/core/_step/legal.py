"""The lines that list a row's legal events, which is most of the time that a play-out takes.

What does not depend on the table is worked out here, once. For the rest, the lines are like these:

    for target in other_humans(rules, table, seat):
        for card in table.hands[seat]:
            event = Give(target, card)
            if is_wanted.test(rules, table, seat, event):
                events.append(event)
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from typing import Any

from .._chart.choices import sources_of
from .._chart.guards import AnyGuard, Values, boolean
from .._chart.rows import ON_OFFER, AnyRow
from .._frozen.kinds import is_closed_enum, kinds_of
from .._frozen.pile import distinct
from .._frozen.source import Source
from .._frozen.values import Event, R, T
from .covered import same_for_all
from .events import Handfuls, can_refuse, events_of, look_up
from .moves import held
from .taking import of_guard, passes


def add_legal(source: Source, rows: Sequence[AnyRow[R, T]], rules: R, table: type) -> None:
    """The lines return those rows' legal events, if there are any, for a `seat` that may act."""
    plans = [_Plan(source, row, rules, table) for row in rows]
    if len(plans) == 1 and (whole := plans[0].whole()):
        source.add(f"if events := {whole}:\n    return events")
    elif plans:
        source.add("events = []")
        for plan in plans:
            plan.add_events()
        source.add("if events:\n    return tuple(events)")


def fixed_values(row: AnyRow[R, T], rules: R, values: Values[R, T]) -> list[object] | None:
    """The values of a field, if they are the same at every table and for every seat."""
    return same_for_all(row.phase, rules, lambda table, seat: list(values(rules, table, seat)))


class _Plan:
    """Where a row's events come from, and the guards that are left to run on them."""

    def __init__(self, source: Source, row: AnyRow[R, T], rules: R, table: type) -> None:
        self._source = source
        self._row = row
        self._rules = rules
        self._table = table
        #: The events, if they are the same at every table; or else the values of each field.
        self._events: Sequence[Event] | None = None
        self._fields: Mapping[str, Values[R, T]] = {}
        #: The events that are not refused at every table, by the value of their one field.
        self._passed: Mapping[object, Event] | None = None
        if row.candidates:
            met = getattr(row.candidates, "meets", ())
            self._guards = [g for g in row.guards if g not in met and g.name != ON_OFFER]
            return
        sources = sources_of(row)
        self._fields = sources.fields
        self._guards = [guard for guard in row.guards if guard not in sources.met]
        fixed = [fixed_values(row, rules, values) for values in sources.fields.values()]
        known = [values for values in fixed if values is not None]
        if len(known) == len(fixed):
            events = events_of(row.event, list(sources.fields), known)
            self._events, self._guards = _judged(row, rules, events, self._guards)
        elif len(self._fields) == 1 and self._guards:
            self._judge_each_value()

    def _judge_each_value(self) -> None:
        """If the one field is an enum, guards that look at it alone are asked for each member."""
        (name,) = self._fields
        members = kinds_of(self._row.event)[name].type
        if is_closed_enum(members):
            every = events_of(self._row.event, [name], [members])
            passed, left = _judged(self._row, self._rules, every, self._guards)
            if len(left) < len(self._guards):
                self._guards = left
                self._passed = {getattr(event, name): event for event in passed}

    def whole(self) -> str | None:
        """An expression for the tuple of the legal events, if no guard is left."""
        source = self._source
        move = self._row.move
        if self._guards:
            return None
        if self._events is not None:
            return source.name(tuple(self._events))
        if self._row.candidates:
            return f"tuple({source.name(self._row.candidates)}(rules, table, seat))"
        if len(self._fields) > 1 or can_refuse(self._row.event) or self._passed is not None:
            return None
        (values,) = self._fields.values()
        event = source.name(look_up(self._row.event, self._fields))
        if move and move.sizes and values == move.values:
            pile = held(source, self._row, self._table)
            return f"{source.name(Handfuls.of)}({pile}, {source.name(move.sizes)}, {event})"
        return f"(*map({event}, {self._values(values)}),)"

    def add_events(self) -> None:
        """The lines add to the list `events`."""
        source = self._source
        if whole := self.whole():
            source.add(f"events += {whole}")
        elif self._events is not None and len(self._events) == 1:
            source.add(f"event = {source.name(self._events[0])}")
            self._add_if_legal()
        elif self._events is not None:
            with source.block(f"for event in {source.name(self._events)}:"):
                self._add_if_legal()
        elif candidates := self._row.candidates:
            with source.block(f"for event in {source.name(candidates)}(rules, table, seat):"):
                self._add_if_legal()
        else:
            self._add_loops()

    def _add_loops(self) -> None:
        """One for each field, within that for the field before."""
        source = self._source
        for at, values in enumerate(self._fields.values()):
            name = f"values_{at}"
            source.add(f"{name} = {self._values(values)}")
            if at:  # An inner one is gone through again and again, so it cannot be an iterator.
                source.add(f"if not isinstance({name}, tuple):\n    {name} = [*{name}]")
        find = look_up(self._row.event, self._fields) if self._passed is None else self._passed.get
        source.add(f"found_0 = {source.name(find)}")
        with ExitStack() as blocks:
            for at in range(len(self._fields)):
                blocks.enter_context(source.block(f"for value in values_{at}:"))
                found = "event" if at == len(self._fields) - 1 else f"found_{at + 1}"
                source.add(f"{found} = found_{at}(value)")
            if can_refuse(self._row.event) or self._passed is not None:
                blocks.enter_context(source.block("if event is not None:"))
            self._add_if_legal()

    def _add_if_legal(self) -> None:
        source = self._source
        tests = [passes(source, g, self._row, self._rules, self._table) for g in self._guards]
        source.add(f"if {' and '.join(tests) or True}:\n    events.append(event)")

    def _values(self, values: Values[Any, Any]) -> str:
        source = self._source
        move = self._row.move
        if move and values == move.values and not move.several:
            return f"{source.name(distinct)}({held(source, self._row, self._table)})"
        if move and values == move.values and callable(move.source):
            return f"{source.name(move.values_in)}({held(source, self._row, self._table)})"
        return f"{source.name(values)}(rules, table, seat)"


def _judged(
    row: AnyRow[R, T], rules: R, events: list[Event], guards: Sequence[AnyGuard]
) -> tuple[list[Event], list[AnyGuard]]:
    """The events that pass the guards which never look at the table, and the other guards."""
    left = []
    for guard in guards:
        passed = same_for_all(row.phase, rules, _judge(guard, row, rules, events))
        if passed is None:
            left.append(guard)
        else:
            events = passed
    return events, left


def _judge(
    guard: AnyGuard, row: AnyRow[R, T], rules: R, events: Sequence[Event]
) -> Callable[[Any, Any], list[Event]]:
    whose = of_guard(guard, row)
    return lambda table, seat: [
        e for e in events if boolean(guard.test(rules, table, seat, e), whose)
    ]
