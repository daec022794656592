"""Sealed phases. Choices wait among the table's extras, until the last of them is made."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import attrs
from attrs import frozen

from ._errors import N_
from ._evolve import evolve
from ._rows import AnyRow, Branch, Guard, Phase
from ._values import Event, R, Report, Rules, Seat, State, T, Table


@frozen
class Chose(Report):
    """A seat has made its choice in a sealed phase."""

    seat: int


@frozen
class Choice:
    """A seat's own sealed event, which `view.extra(Choice)` has until the others have chosen."""

    chosen: Event


@frozen
class _Waiting:
    sealed: tuple[tuple[int, Event], ...]


def choices(table: Table) -> dict[int, Event]:
    last = table.extras[-1] if table.extras else None
    return dict(last.sealed) if isinstance(last, _Waiting) else {}


def with_choices(table: T, chosen: Mapping[int, Event]) -> T:
    extras = [extra for extra in table.extras if not isinstance(extra, _Waiting)]
    if chosen:
        extras.append(_Waiting(tuple(sorted(chosen.items()))))
    return evolve(table, extras=tuple(extras))


def without_choices(state: State[T]) -> State[T]:
    return State(state.phase, with_choices(state.table, {})) if choices(state.table) else state


def more_to_choose(rules: Rules, table: Table) -> bool:
    return bool(choices(table))


def _has_not_chosen(rules: Rules, table: Table, seat: int, event: Event) -> bool:
    return seat not in choices(table)


def applied(
    rows: Iterable[AnyRow[R, T]], rules: R, table: T, chosen: Mapping[int, Event]
) -> Iterator[tuple[int, Event, T]]:
    """Each choice in seat order, with the table after its effect."""
    effects = {row.event: row.effect for row in rows}
    table = with_choices(table, {})
    for seat, event in sorted(chosen.items()):
        table = effects[type(event)](rules, table, seat, event)
        yield seat, event, table


def as_run(phase: Phase[R, T], rows: Sequence[AnyRow[R, T]]) -> list[AnyRow[R, T]]:
    """A sealed phase's rows as plain ones, which keep a choice, or apply all if it is the last."""

    def who(rules: R, table: T) -> tuple[Seat, ...]:
        chosen = choices(table)
        return tuple([seat for seat in phase.who(rules, table) if seat not in chosen])

    def seal(rules: R, table: T, seat: int, event: Any) -> T:
        chosen = {**choices(table), seat: event}
        if len(chosen) < len(phase.who(rules, table)):
            return with_choices(table, chosen)
        *_, (_, _, table) = applied(rows, rules, table, chosen)
        return table

    once = Guard(phase.rule, N_("You have already chosen."), _has_not_chosen)
    waiting = attrs.evolve(phase, who=who, why_not=(once, *phase.why_not))
    wait = Branch(waiting, more_to_choose)
    return [
        attrs.evolve(row, phase=waiting, effect=seal, branches=(wait, *row.branches))
        if not row.bar
        else attrs.evolve(row, phase=waiting)
        for row in rows
    ]
