"""Events as the numbers that frameworks call actions."""

import operator
from collections.abc import Iterable, Sequence
from typing import SupportsIndex

from ..core import ChartError, Event
from ..core._errors import UsageError, brief


class Actions:
    """An encoding's list of events, to look up either way."""

    def __init__(self, events: Sequence[Event]) -> None:
        self.events = events
        self._numbers = {event: number for number, event in enumerate(events)}

    def numbers(self, events: Iterable[Event]) -> list[int]:
        try:
            return [self._numbers[event] for event in events]
        except KeyError as error:
            raise ChartError(
                f"The encoding lacks {error}. A variant adds its events with make_actions."
            ) from None

    def event(self, number: object) -> Event:
        if isinstance(number, SupportsIndex) and 0 <= operator.index(number) < len(self.events):
            return self.events[operator.index(number)]
        raise UsageError(f"An action is from 0 to {len(self.events) - 1}, not {brief(number)}.")
