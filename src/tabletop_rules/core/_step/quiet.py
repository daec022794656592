"""A `transitions` machine that logs nothing at INFO.

`transitions` has one logger for all machines, so its level would silence a user's own too.
"""

from collections.abc import Iterable
from typing import Any

from transitions import EventData, Machine, State


class _QuietState(State):
    def enter(self, event_data: EventData) -> None:
        event_data.machine.callbacks(self.on_enter, event_data)

    def exit(self, event_data: EventData) -> None:
        event_data.machine.callbacks(self.on_exit, event_data)


class QuietMachine(Machine):
    state_cls = _QuietState

    def callbacks(self, funcs: Iterable[Any], event_data: EventData) -> None:
        for function in funcs:
            self.callback(function, event_data)
