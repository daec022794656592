"""A chart as a `transitions.Machine`, which runs live play."""

from collections.abc import Callable
from typing import Any, Generic

from attrs import define
from transitions import EventData, Machine

from ._quiet import QuietMachine
from ._rows import Auto, Condition
from ._runner import Runner
from ._values import CHANCE, Event, R, Seat, State, T


@define
class _Move(Generic[R, T]):
    """The machine's model for one event. It is thrown away, so a failure changes nothing."""

    runner: Runner[R, T]
    before: State[T]
    seat: Seat
    event: Event
    table: T
    _phase: str


def _prepare(data: EventData) -> None:
    # `transitions` tests conditions before its `before` callbacks, and ours need the result.
    move: Any = data.model
    _, move.table = move.runner.step(move.before, move.seat, move.event)


def _forget_error(data: EventData) -> None:
    # A kept error leads through its traceback back to `data`: a cycle that would hold the match.
    data.error = None


def _condition(when: Condition[R, T]) -> Callable[[Any], bool]:
    return lambda data: bool(when(data.model.runner.rules, data.model.table))


def build_machine(runner: Runner[R, T]) -> Machine:
    """One machine with no model of its own, to serve every match of a game."""
    machine = QuietMachine(
        model=None,
        states=list(runner.phases),
        initial=runner.chart.initial.name,
        auto_transitions=False,
        send_event=True,
        model_attribute="_phase",  # No event type can clash with this name.
        prepare_event=_prepare,
        finalize_event=_forget_error,
    )
    for row in runner.rows:
        for branch in row.branches:
            conditions = _condition(branch.when) if branch.when else None
            machine.add_transition(row.event.type, row.phase.name, branch.target.name, conditions)
    return machine


def trigger(
    machine: Machine, runner: Runner[R, T], state: State[T], seat: Seat, event: Event
) -> State[T]:
    """Take one event through the machine, and then any steps that need none."""
    after = _fired(machine, runner, state, seat, event)
    return runner.onwards(after, lambda state: _fired(machine, runner, state, CHANCE, Auto()))


def _fired(
    machine: Machine, runner: Runner[R, T], state: State[T], seat: Seat, event: Event
) -> State[T]:
    row = runner.row(state.phase, event)
    if row is None or row.bar:
        runner.step(state, seat, event)  # The machine has no transition; this raises the refusal.
    move = _Move(runner, state, seat, event, state.table, state.phase)
    machine.events[event.type].trigger(move)
    return State(move._phase, move.table)
