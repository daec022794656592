"""A chart as a `transitions.Machine`, which runs live play and which users can have their own of.

A trigger runs its row once. Each of the transition's conditions, which bear the chart's names,
then reads what came of that.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple

import attrs
from attrs import define
from transitions import EventData, Machine

from .._chart.guards import AnyGuard
from .._chart.rows import AnyRow, Auto, Branch
from .._errors import IllegalEvent
from .._frozen.values import CHANCE, Event, R, Seat, State, T
from .quiet import QuietMachine
from .runner import AUTO, Runner
from .taking import Part


class _Tried(NamedTuple):
    """What came of an event: the state and the effects, or the rule and text that refused it."""

    after: State[Any] | None
    parts: Sequence[Part] = ()
    refusal: tuple[str, str] | None = None


class _Named(str):
    """The name of a condition or a callback, with what it does."""

    run: Callable[[EventData], object]


_Test = tuple[str, Callable[[_Tried], bool]]


class GameMachine(Machine, Generic[R, T]):
    """It is its own model. `position` is the game's state, secrets included."""

    def __init__(self, runner: Runner[R, T], position: State[T], **options: Any) -> None:
        self.position = position
        self._runner = runner
        self._next: State[T] | None = None
        options = {"auto_transitions": False, **options}
        super().__init__(states=list(runner.phases), initial=position.phase, **options)
        for row in runner.chart.rows:
            if row.phase.sealed and not row.bar:
                self._add(row, None)
            for branch in row.branches:
                self._add(row, branch)

    def set_state(self, state: Any, model: Any = None) -> None:
        """The table changes between the callbacks for the exit and those for the entry."""
        if self._next:
            self.position = self._next
            self._next = None
        super().set_state(state, model)

    def resolve_callable(self, func: Any, event_data: EventData) -> Callable[..., Any]:  # type: ignore[override]
        if isinstance(func, _Named):
            return lambda *_, **__: func.run(event_data)
        return Machine.resolve_callable(func, event_data)

    def _add(self, row: AnyRow[R, T], branch: Branch[R, T] | None) -> None:
        """With no branch, it is the internal transition of a sealed choice that is not the last."""
        guards = [("last_resort", row.resort)] if row.resort else []
        guards += [(guard.name, guard) for guard in row.guards]
        refusals = [None, *[_refusal_by(guard) for _, guard in guards]]
        tests: list[_Test]
        tests = [("may_act", lambda tried: tried.refusal in refusals)]
        tests += [(name, _not_refused_by(guard)) for name, guard in guards]
        if not branch:
            tests.append(("more_to_choose", lambda tried: not tried.parts))
        elif branch.when:
            tests.append((row.condition(branch), lambda tried: tried.parts[-1][-1] == branch))
        self.add_transition(
            row.event.type,
            row.phase.name,
            branch.target.name if branch else None,
            conditions=self._conditions(row, tests),
            before=_named("work_out", lambda data: self._keep(data, self._tried(row, data)[0])),
            after=_named("go_on", self._go_on) if branch and branch.target.automatic else None,
        )

    def _conditions(self, row: AnyRow[R, T], tests: Sequence[_Test]) -> list[Any]:
        return [self._condition(row, name, test) for name, test in tests]

    def _condition(self, row: AnyRow[R, T], name: str, test: Callable[[_Tried], bool]) -> _Named:
        return _named(name, lambda data: any(map(test, self._tried(row, data))))

    def _tried(self, row: AnyRow[R, T], data: Any) -> Sequence[_Tried]:
        if not hasattr(data, "tried"):
            data.tried = [self._try(data.model.position, *move) for move in self._meant(row, data)]
        tried: Sequence[_Tried] = data.tried
        return tried

    def _try(self, state: State[T], seat: Seat, event: Event) -> _Tried:
        parts: list[Part] = []
        try:
            return _Tried(self._runner.take(state, seat, event, parts), parts)
        except IllegalEvent as refusal:
            return _Tried(None, refusal=(refusal.rule, refusal.message_id))

    def _meant(self, row: AnyRow[R, T], data: EventData) -> Sequence[tuple[Seat, Event]]:
        """A trigger takes a seat, and an event or its fields. A `may_` check can leave them out."""
        if row.event is Auto:
            return [(CHANCE, AUTO)]
        phase = self._runner.phases[self.position.phase]
        table = self.position.table
        fields = dict(data.kwargs)
        given = [*data.args, *(fields.pop(key) for key in ("seat", "event") if key in fields)]
        events = [each for each in given if isinstance(each, Event)]
        seat, *values = [each for each in given if not isinstance(each, Event)] or [None]
        fields |= zip(row.event.__match_args__, values, strict=False)
        acting = phase.who(self._runner.rules, table) if seat is None else [seat]
        is_a_trigger = data.event is self.events.get(row.event.type)
        if not events and (is_a_trigger or len(fields) >= len(attrs.fields(row.event))):
            events = [row.event(**fields)]
        if events:
            return [(seat, events[0]) for seat in acting[:1] if type(events[0]) is row.event]
        return [
            (seat, event)
            for seat in acting
            for event in phase.legal(table, seat)
            if type(event) is row.event and all(getattr(event, k) == v for k, v in fields.items())
        ]

    def _keep(self, data: EventData, tried: _Tried) -> None:
        assert tried.after
        if tried.parts:
            self._next = tried.after
        else:
            self.position = tried.after

    def _go_on(self, data: EventData) -> None:
        if self.position.phase in self._runner.automatic:
            self.dispatch(Auto.type)


@define
class _Move:
    """The live machine's model for one event. It is thrown away, so a failure changes nothing."""

    position: State[Any]
    seat: Seat
    event: Event
    parts: list[Part] | None
    _phase: str
    tried: Sequence[_Tried] = ()


class LiveMachine(QuietMachine, GameMachine[R, T]):
    """One machine for every match of a game. With no model of its own, it keeps nothing."""

    def __init__(self, runner: Runner[R, T]) -> None:
        nowhere: Any = State(runner.chart.initial.name, None)
        # No event type can clash with the attribute's name.
        super().__init__(
            runner,
            nowhere,
            model=None,
            model_attribute="_phase",
            send_event=True,
            finalize_event=_FORGET_ERROR,
        )
        self._automatic = dict.fromkeys(runner.automatic, self._take)

    def resolve_callable(self, func: Any, event_data: EventData) -> Any:  # type: ignore[override]
        return func.run

    def set_state(self, state: Any, model: Any = None) -> None:
        model._phase = state

    def apply(self, state: State[T], seat: Any, event: Any, parts: list[Part] | None) -> State[T]:
        """As `Runner.apply`."""
        after = self._take(state, seat, event, parts)
        return self._runner.onwards(after, parts, self._automatic)

    def _take(self, state: State[T], seat: Any, event: Any, parts: list[Part] | None) -> State[T]:
        move = _Move(state, seat, event, parts, state.phase)
        has_row = type(event) in self._runner.phases[state.phase].takes
        if not (has_row and self.events[event.type].trigger(move)):
            return self._runner.take(state, seat, event, parts)  # This raises the refusal.
        return State(move._phase, move.position.table)

    def _conditions(self, row: AnyRow[R, T], tests: Sequence[_Test]) -> list[Any]:
        """Nobody reads their names here, so one call does for all."""

        def holds(data: EventData) -> bool:
            (tried,) = self._tried(row, data)
            for _, test in tests:  # noqa: SIM110
                if not test(tried):
                    return False
            return True

        return [_named("holds", holds)]

    def _tried(self, row: AnyRow[R, T], data: Any) -> Sequence[_Tried]:
        move: _Move = data.model
        move.tried = move.tried or [self._try(move.position, move.seat, move.event)]
        return move.tried

    def _keep(self, data: Any, tried: _Tried) -> None:
        data.model.position = tried.after
        if data.model.parts is not None:
            data.model.parts += tried.parts

    def _go_on(self, data: EventData) -> None:
        """`apply` does, in a loop, which can find that there is no end."""


def _named(name: str, run: Callable[[EventData], object]) -> _Named:
    named = _Named(name)
    named.run = run
    return named


def _refusal_by(guard: AnyGuard) -> tuple[str, str]:
    return guard.rule, guard.text


def _not_refused_by(guard: AnyGuard) -> Callable[[_Tried], bool]:
    refusal = _refusal_by(guard)
    return lambda tried: tried.refusal != refusal


# A kept error leads through its traceback back to its `EventData`: a cycle that holds the match.
_FORGET_ERROR = _named("forget_error", lambda data: setattr(data, "error", None))
