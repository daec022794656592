"""Sealed phases. Choices wait among the table's extras, until the last of them is made."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen

from .._chart.rows import AnyRow, Effect
from .._frozen.evolve import evolve
from .._frozen.source import Source
from .._frozen.values import Event, R, Report, Seat, State, T, Table
from .moves import drafting
from .taking import add_state


@frozen
class Chose(Report):
    """A seat has made its choice in a sealed phase."""

    seat: int


@frozen
class Choice:
    """A seat's own sealed event, which `view.extra(Choice)` has until the others have chosen."""

    chosen: Event


@frozen
class Choices:
    """The sealed events so far, each with its seat, and who has yet to choose. No view has them."""

    sealed: tuple[tuple[int, Event], ...]
    waiting: tuple[Seat, ...]


def choices(table: Table) -> dict[int, Event]:
    last = table.extras[-1] if table.extras else None
    return dict(last.sealed) if type(last) is Choices else {}


def with_choices(table: T, chosen: Mapping[int, Event], acting: Sequence[Seat]) -> T:
    """For a table that has none, at which those seats act."""
    if not chosen:
        return table
    waiting = tuple(seat for seat in acting if seat not in chosen)
    return evolve(table, extras=(*table.extras, Choices(tuple(sorted(chosen.items())), waiting)))


def without_choices(state: State[T]) -> State[T]:
    if not choices(state.table):
        return state
    return State(state.phase, evolve(state.table, extras=state.table.extras[:-1]))


def yet_to_choose(source: Source, acting: str) -> str:
    """An expression for those of the `acting` seats that have not chosen."""
    has_some = f"table.extras and type(table.extras[-1]) is {source.name(Choices)}"
    return f"(table.extras[-1].waiting if {has_some} else {acting})"


def add_sealing(
    source: Source, effects: Mapping[type, tuple[AnyRow[R, T], Effect[R, T, Any]]]
) -> None:
    """The lines return a state that keeps the choice, unless it is the last of those `acting`.

    Then they apply all the choices in seat order, and leave the last as the `row` and `event`.
    """
    source.add(f"""
        extras = table.extras
        chosen = ((seat, event),)
        if extras and type(extras[-1]) is {source.name(Choices)}:
            chosen = tuple(sorted(extras[-1].sealed + chosen))
            extras = extras[:-1]
        if len(acting) > 1:
            at = acting.index(seat)
            extras += ({source.name(Choices)}(chosen, (*acting[:at], *acting[at + 1 :])),)
    """)
    with drafting(source):
        source.add("draft.extras = extras")
    with source.block("if len(acting) > 1:"):
        add_state(source, "state.phase")
        source.add("return after")
    with source.block("for seat, event in chosen:"):
        state = source.name(State)
        source.add(f"""
            if parts is not None:
                state = {state}(state.phase, table)
            row, effect = {source.name(effects)}[type(event)]
            table = effect(rules, table, seat, event)
            if parts is not None and seat != chosen[-1][0]:
                parts.append((state, seat, event, {state}(state.phase, table), row, None))
        """)
