"""A game as a `transitions` machine for its user, with the chart's own names."""

from collections.abc import Callable, Sequence
from typing import Any, Generic

import attrs
from transitions import EventData, Machine

from ._rows import AnyRow, Auto
from ._runner import Runner
from ._values import CHANCE, Event, R, Seat, State, T

#: The conditions that the engine adds to a chart's own.
_MAY_ACT, _ONLY_RESORT = "may_act", "last_resort"


class GameMachine(Machine, Generic[R, T]):
    """It is its own model. `position` is the game's state, secrets included."""

    def __init__(self, runner: Runner[R, T], position: State[T], **options: Any) -> None:
        self.position = position
        self._runner = runner
        self._next: State[T] | None = None
        options = {"auto_transitions": False, **options}
        super().__init__(states=list(runner.phases), initial=position.phase, **options)
        for row in runner.rows:
            tests = [_MAY_ACT, _ONLY_RESORT] if row.resort else [_MAY_ACT]
            for branch in row.branches:
                waits = branch.target is row.phase and row.phase.sealed
                when = [row.condition(branch)] if branch.when else []
                self.add_transition(
                    row.event.type,
                    row.phase.name,
                    None if waits else branch.target.name,
                    conditions=[*tests, *(guard.name for guard in row.guards), *when],
                    before="_keep" if waits else "_work_out",
                    after="_go_on" if branch.target.automatic else None,
                )

    def set_state(self, state: Any, model: Any = None) -> None:
        """The table changes between the callbacks for the exit and those for the entry."""
        if self._next:
            self.position = self._next
            self._next = None
        super().set_state(state, model)

    def resolve_callable(self, func: Any, event_data: EventData) -> Callable[..., Any]:  # type: ignore[override]
        """The chart's names stand for its guards and conditions, in the row of the trigger."""
        phase = self.position.phase
        trigger = getattr(event_data.event, "name", None)
        rows = (r for r in self._runner.rows if (r.phase.name, r.event.type) == (phase, trigger))
        row = next(rows, None)
        rules = self._runner.rules
        if func == "_go_on":
            return lambda *_, **__: self.dispatch(Auto.type) if self._is_automatic() else None
        if not (row and isinstance(func, str)):
            return Machine.resolve_callable(func, event_data)
        if func in ("_keep", "_work_out"):
            return lambda *_, **__: self._work_out(row, event_data, now=func == "_keep")
        tests: dict[str, Callable[[Any, Event], object]] = {
            _MAY_ACT: lambda seat, event: seat in row.phase.who(rules, self.position.table),
            _ONLY_RESORT: lambda seat, event: event in self._runner.legal(self.position, seat),
        }
        if func in [guard.name for guard in row.guards]:
            tests[func] = lambda seat, event: all(
                guard.test(rules, self.position.table, seat, event)
                for guard in row.guards[: [each.name for each in row.guards].index(func) + 1]
            )
        for branch in row.branches:
            if branch.when and row.condition(branch) == func:
                tests[func] = lambda seat, event, when=branch.when: when(  # type: ignore[misc]
                    rules, self._runner.step(self.position, seat, event)[1]
                )
        if func not in tests:
            return Machine.resolve_callable(func, event_data)
        return lambda *_, **__: any(tests[func](*move) for move in self._meant(row, event_data))

    def _is_automatic(self) -> bool:
        return self._runner.phases[self.position.phase].automatic

    def _work_out(self, row: AnyRow[R, T], data: EventData, *, now: bool) -> None:
        (seat, event), *_ = self._meant(row, data, whole=True)
        row, table = self._runner.step(self.position, seat, event)
        after = State(row.branch(self._runner.rules, table).target.name, table)
        if now:
            self.position = after
        else:
            self._next = after

    def _meant(
        self, row: AnyRow[R, T], data: EventData, *, whole: bool = False
    ) -> Sequence[tuple[Seat, Event]]:
        """A trigger takes a seat, and an event or its fields. A `may_` check can leave them out."""
        if row.event is Auto:
            return [(CHANCE, Auto())]
        fields = dict(data.kwargs)
        given = [*data.args, *(fields.pop(key) for key in ("seat", "event") if key in fields)]
        events = [each for each in given if isinstance(each, Event)]
        seat, *values = [each for each in given if not isinstance(each, Event)] or [None]
        fields |= zip(row.event.__match_args__, values, strict=False)
        acting = row.phase.who(self._runner.rules, self.position.table) if seat is None else [seat]
        if not events and (whole or len(fields) >= len(attrs.fields(row.event))):
            events = [row.event(**fields)]
        if events:
            return [(seat, events[0]) for seat in acting[:1] if type(events[0]) is row.event]
        return [
            (seat, event)
            for seat in acting
            for event in self._runner.legal(self.position, seat)
            if type(event) is row.event and all(getattr(event, k) == v for k, v in fields.items())
        ]
