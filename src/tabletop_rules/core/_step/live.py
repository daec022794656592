"""The `transitions.Machine` that runs live play: one for every match of a game.

Its transitions are of our own class, since the library's log each step on a logger that users' own
machines share. A trigger costs several direct steps, so `Game.apply` does not come this way.
"""

from collections.abc import Callable, Iterable
from typing import Any, Generic

from attrs import Factory, define
from transitions import EventData, Machine, Transition

from .._chart.rows import Branch
from .._frozen.values import Event, R, Seat, State, T
from .runner import Runner
from .taking import Part, Take


@define
class _Move:
    """The machine's model for one event. It is thrown away, so a failure changes nothing."""

    before: State[Any]
    seat: Seat
    event: Event
    phase: str
    after: State[Any] | None = None
    parts: list[Part] = Factory(list)


class _Branch(Transition):
    """The first of a trigger's transitions runs its row, and the one for the branch taken holds.

    With no `branch`, it is the internal transition of a sealed choice that is not the last.
    """

    def __init__(self, *arguments: Any, take: Take, branch: Branch[Any, Any] | None) -> None:
        super().__init__(*arguments)
        self._take = take
        self._branch = branch

    def execute(self, event_data: EventData) -> bool:
        move: Any = event_data.model
        if not move.after:
            move.after = self._take(move.before, move.seat, move.event, move.parts)
        if (move.parts[-1][-1] if move.parts else None) is not self._branch:
            return False
        move.phase = self.dest or self.source
        return True


class LiveMachine(Machine, Generic[R, T]):
    """With no model of its own, it keeps nothing."""

    transition_cls = _Branch

    def __init__(self, runner: Runner[R, T]) -> None:
        super().__init__(
            model=None,
            states=list(runner.phases),
            initial=runner.chart.initial.name,
            auto_transitions=False,
            model_attribute="phase",
            finalize_event=_forget_error,
        )
        self._runner = runner
        self._automatic = dict.fromkeys(runner.automatic, self._take)
        for row in runner.chart.rows:
            for branch in [None, *row.branches] if row.phase.sealed else row.branches:
                target = branch.target.name if branch else None
                trigger = row.event.type
                self.add_transition(
                    trigger, row.phase.name, target, take=runner.take, branch=branch
                )

    def apply(self, state: State[T], seat: Any, event: Any, parts: list[Part] | None) -> State[T]:
        """As `Runner.apply`."""
        return self._runner.onwards(self._take(state, seat, event, parts), parts, self._automatic)

    def callbacks(self, funcs: Iterable[Callable[..., Any] | str], event_data: EventData) -> None:
        """`transitions` would log each at INFO, on the one logger that a user's machines share."""
        for function in funcs:
            assert callable(function)
            function(event_data)

    def _take(self, state: State[T], seat: Any, event: Any, parts: list[Part] | None) -> State[T]:
        phase = self._runner.phases[state.phase]
        if type(event) not in phase.takes:
            return phase.refuse(state, seat, event, parts)
        move = _Move(state, seat, event, state.phase)
        is_taken = self.events[event.type].trigger(move)
        assert is_taken
        assert move.after
        if parts is not None:
            parts += move.parts
        return State(move.phase, move.after.table)


def _forget_error(data: EventData) -> None:
    """A kept error leads through its traceback back to `data`: a cycle that holds the match."""
    data.error = None
