"""A chart as a `transitions.Machine`, for users to have their own of.

A trigger runs its row once. Each of the transition's conditions, which bear the chart's names,
then reads what came of that.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple

import attrs
from transitions import EventData, Machine

from .._chart.guards import AnyGuard
from .._chart.rows import AnyRow, Auto, Branch
from .._errors import IllegalEvent
from .._frozen.values import CHANCE, Event, R, Seat, State, T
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
            conditions=[self._condition(row, name, test) for name, test in tests],
            before=_named("work_out", lambda data: self._keep(self._tried(row, data)[0])),
            after=_named("go_on", self._go_on) if branch and branch.target.automatic else None,
        )

    def _condition(self, row: AnyRow[R, T], name: str, test: Callable[[_Tried], bool]) -> _Named:
        return _named(name, lambda data: any(map(test, self._tried(row, data))))

    def _tried(self, row: AnyRow[R, T], data: Any) -> Sequence[_Tried]:
        if not hasattr(data, "tried"):
            data.tried = [self._try(self.position, *move) for move in self._meant(row, data)]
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

    def _keep(self, tried: _Tried) -> None:
        assert tried.after
        if tried.parts:
            self._next = tried.after
        else:
            self.position = tried.after

    def _go_on(self, data: EventData) -> None:
        if self.position.phase in self._runner.automatic:
            self.dispatch(Auto.type)


def _named(name: str, run: Callable[[EventData], object]) -> _Named:
    named = _Named(name)
    named.run = run
    return named


def _refusal_by(guard: AnyGuard) -> tuple[str, str]:
    return guard.rule, guard.text


def _not_refused_by(guard: AnyGuard) -> Callable[[_Tried], bool]:
    refusal = _refusal_by(guard)
    return lambda tried: tried.refusal != refusal
