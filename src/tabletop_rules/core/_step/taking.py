"""The one step: the function that takes a row's event, built once for a game's rules.

For `on(PLAYING, Play).given(is_higher).do(end_turn).to(OVER, when=decided).to(PLAYING)` it reads
much like this:

    def take(state, seat, event, parts):
        table = state.table
        if seat not in who(rules, table):
            raise refusal_of_seat(table, seat, event)
        if not is_higher.test(rules, table, seat, event):
            raise is_higher.refusal(rules)
        table = end_turn(rules, table, seat, event)
        if decided(rules, table):
            return State("over", table)
        return State("playing", table)
"""

from collections.abc import Callable, Container
from functools import partial
from typing import Any, TypeAlias

from .._chart.guards import AnyGuard, Values, boolean, listing
from .._chart.rows import AnyRow, Branch, Effect, unchanged
from .._errors import ChartError
from .._frozen.evolve import thawed
from .._frozen.kinds import kinds_of
from .._frozen.pile import holds
from .._frozen.source import Source
from .._frozen.values import Event, Rules, Seat, State
from .covered import same_for_all
from .moves import add_move, held

#: One effect of a step: the states on either side with the seat and event between, then the row,
#: and the branch if one is taken after it.
Part: TypeAlias = tuple[
    State[Any], Seat, Event, State[Any], AnyRow[Any, Any], Branch[Any, Any] | None
]
#: A row as it is run. It takes one event, and notes its effects in the list if it is given one.
Take: TypeAlias = Callable[[State[Any], Any, Any, list[Part] | None], State[Any]]

_DraftState = thawed(State)


def add_state(source: Source, phase: str) -> None:
    """The lines make `after`, as `State(phase, table)` would in twice the time."""
    source.add(f"""
        after = {source.name(_DraftState)}()
        after.phase = {phase}
        after.table = table
        after.__class__ = {source.name(State)}
    """)


def add_guards(source: Source, row: AnyRow[Any, Any], rules: Rules, table: type) -> None:
    for guard in row.guards:
        source.add(f"""
            if not ({passes(source, guard, row, rules, table)}):
                raise {source.name(guard)}.refusal(rules)
        """)


def add_effects(source: Source, row: AnyRow[Any, Any], table: type) -> None:
    """They leave `table` as the row does."""
    _add_effect(source, row, row.first)
    if row.move:
        add_move(source, row, table)
    _add_effect(source, row, row.effect)


def add_branches(source: Source, row: AnyRow[Any, Any]) -> None:
    """They return the next state. All rows of a sealed phase have the same branches."""
    *first, last = row.branches
    for branch in first:
        asked = f"{source.name(branch.when)}(rules, table)"
        with source.block(f"if {_checked(source, asked, row._of_condition(branch))}:"):
            _add_branch(source, branch)
    _add_branch(source, last)


def _add_branch(source: Source, branch: Branch[Any, Any]) -> None:
    add_state(source, source.name(branch.target.name))
    source.add(f"""
        if parts is not None:
            parts.append((state, seat, event, after, row, {source.name(branch)}))
        return after
    """)


def effect_of(row: AnyRow[Any, Any], table: type) -> Effect[Any, Any, Any]:
    """All that a row does to the table, by itself."""
    source = Source("effect", "rules, table, seat, event")
    add_effects(source, row, table)
    source.add("return table")
    return source.compiled(row)


def passes(
    source: Source, guard: AnyGuard, row: AnyRow[Any, Any], rules: Rules, table: type
) -> str:
    """An expression for whether the `event` passes a guard. Our own tests are written out."""
    move = row.move
    if move and guard.test == move.is_there and move.several:
        return f"{source.name(holds)}({held(source, row, table)}, event.{move.piece})"
    if move and guard.test == move.is_the_right_number:
        return f"len(event.{move.piece}) in {source.name(move.sizes)}"
    if move and guard.test == move.is_there:
        return f"event.{move.piece} in {held(source, row, table)}"
    if listed := listing(guard):
        fixed = same_for_all(row.phase, rules, partial(_to_look_in, listed.values, rules))
        values = (
            source.name(fixed) if fixed else f"{source.name(listed.values)}(rules, table, seat)"
        )
        if not fixed and any(kinds_of(row.event)[field].type is str for field in listed.fields):
            values = f"tuple({values})"  # A string of letters holds no longer ones.
        return " and ".join(f"event.{field} in {values}" for field in listed.fields)
    asked = f"{source.name(guard.test)}(rules, table, seat, event)"
    return _checked(source, asked, of_guard(guard, row))


def of_guard(guard: AnyGuard, row: AnyRow[Any, Any]) -> str:
    return f"The guard '{guard.name}' of the row '{row}'"


def _checked(source: Source, asked: str, whose: str) -> str:
    """An expression for an author's answer, which calls nothing more if that is a `bool`."""
    other = f"{source.name(boolean)}(answer, {source.name(whose)})"
    return f"((answer := {asked}) is True or (answer is not False and {other}))"


def _to_look_in(
    values: Values[Any, Any], rules: Rules, table: object, seat: int
) -> Container[object]:
    listed = values(rules, table, seat)
    return listed if isinstance(listed, range) else frozenset(listed)


def _add_effect(source: Source, row: AnyRow[Any, Any], effect: Effect[Any, Any, Any]) -> None:
    if effect is not unchanged:
        problem = f"The effect of '{row.event.type}' in '{row.phase.name}' returns no table."
        source.add(f"""
            table = {source.name(effect)}(rules, table, seat, event)
            if table is None:
                raise {source.name(ChartError)}({source.name(problem)})
        """)
