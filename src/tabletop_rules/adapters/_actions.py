"""Events as the numbers that frameworks call actions."""

import operator
from collections.abc import Sequence
from typing import Any

from ..core import ChartError, Event
from ..core._errors import UsageError, brief


class Actions:
    """An encoding's list of events, to look up either way."""

    def __init__(self, events: Sequence[Event]) -> None:
        self.events = events
        self._numbers = {event: number for number, event in enumerate(events)}
        # Most games build each event once, and its `id` is quicker to look up than its hash.
        self._by_id: dict[int, int] = {}
        self._kept: list[Event] = []

    def __setstate__(self, state: dict[str, Any]) -> None:
        """In a copy or a pickle, the ids are those of objects that may be gone."""
        vars(self).update(state, _by_id={}, _kept=[])

    def numbers(self, events: Sequence[Event]) -> list[int]:
        try:
            return list(map(self._by_id.__getitem__, map(id, events)))
        except KeyError:
            return [self._number(event) for event in events]

    def _number(self, event: Event) -> int:
        if (number := self._numbers.get(event)) is None:
            raise ChartError(
                f"The encoding lacks {event}. A variant adds its events with make_actions."
            )
        if id(event) not in self._by_id and len(self._kept) < 2 * len(self.events):
            self._kept.append(event)
            self._by_id[id(event)] = number
        return number

    def event(self, number: Any) -> Event:
        if hasattr(number, "__index__") and 0 <= operator.index(number) < len(self.events):
            return self.events[operator.index(number)]
        raise UsageError(f"An action is from 0 to {len(self.events) - 1}, not {brief(number)}.")
