"""A chart as a `transitions.Machine`, which runs live play and draws the diagram."""

from collections.abc import Callable, Iterable
from typing import Any, Generic

from attrs import define
from transitions import EventData, Machine

from ._chart import Chart
from ._quiet import QuietMachine
from ._rows import Condition
from ._runner import Runner
from ._values import Event, R, Seat, State, T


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


def build_machine(chart: Chart[R, T]) -> Machine:
    """One machine with no model of its own, to serve every match of a game."""
    machine = QuietMachine(
        model=None,
        states=list(chart.phases),
        initial=chart.initial.name,
        auto_transitions=False,
        send_event=True,
        model_attribute="_phase",  # No event type can clash with this name.
        prepare_event=_prepare,
        finalize_event=_forget_error,
    )
    for row in chart.rows:
        for branch in row.branches:
            conditions = _condition(branch.when) if branch.when else None
            machine.add_transition(row.event.type, row.phase.name, branch.target.name, conditions)
    return machine


def trigger(
    machine: Machine, runner: Runner[R, T], state: State[T], seat: Seat, event: Event
) -> State[T]:
    """Take one event through the machine."""
    row = runner.row(state.phase, event)
    if row is None or row.bar:
        runner.step(state, seat, event)  # The machine has no transition; this raises the refusal.
    move = _Move(runner, state, seat, event, state.table, state.phase)
    machine.events[event.type].trigger(move)
    return State(move._phase, move.table)


def diagram(chart: Chart[R, T]) -> str:
    """The chart as a Mermaid state diagram."""
    arrows = [
        (row.phase.name, branch.target.name, row.label(branch))
        for row in chart.rows
        for branch in row.branches
    ]
    endings = [name for name, phase in chart.phases.items() if phase.final]
    return mermaid(list(chart.phases), chart.initial.name, arrows, endings)


def mermaid(
    states: list[str], initial: str, arrows: Iterable[tuple[str, str, str]], endings: Iterable[str]
) -> str:
    """A state diagram. Each arrow is a source, a target and a label."""
    from transitions.extensions import GraphMachine  # Slow to import, and seldom needed.

    machine = GraphMachine(
        states=list(states),
        initial=initial,
        auto_transitions=False,
        model_attribute="_phase",
        graph_engine="mermaid",
    )
    for source, target, label in arrows:
        machine.add_transition("go", source, target, label=label)
    # Keep the arrows, and leave the colours to the page that shows them.
    drawn: str = machine.get_combined_graph().draw(None)  # type: ignore[assignment]
    *edges, start = [line.strip() for line in drawn.splitlines() if "-->" in line]
    # `transitions` joins the branches between two phases into one arrow. Draw each.
    joined = [edge.split(": ", 1) for edge in edges]
    each = [f"{ends}: {label}" for ends, labels in joined for label in labels.split(" | ")]
    return "\n  ".join(["stateDiagram-v2", start, *each, *(f"{name} --> [*]" for name in endings)])
