"""The states that a search has found, and the steps between them, in little memory."""

from array import array
from collections.abc import Callable, Hashable
from operator import attrgetter
from typing import Any

import attrs

from ..core import State


class Graph:
    """States are numbered as they are found, and their steps are added in that order."""

    def __init__(self, first: State[Any]) -> None:
        # A flat tuple is smaller than the state, and is hashed and compared without Python code.
        fields = [f"table.{field.name}" for field in attrs.fields(type(first.table)) if field.eq]
        self.key: Callable[[State[Any]], Hashable] = attrgetter("phase", *fields)
        self.numbers: dict[Hashable, int] = {self.key(first): 0}
        self.parents = array("i", [0])
        self.targets = array("i")
        self._starts = array("q", [0])
        self._endings = array("i")

    def close(self, final: bool) -> None:
        """Mark that all the steps out of the next state are in `targets`."""
        if final:
            self._endings.append(len(self._starts) - 1)
        self._starts.append(len(self.targets))

    def path(self, number: int) -> list[int]:
        """The states on a shortest way to that one, without the first state."""
        path = []
        while number:
            path.append(number)
            number = self.parents[number]
        return path[::-1]

    def first_trapped(self) -> int | None:
        """The nearest state from which no ending can be reached.

        A state whose steps are not all known gets the benefit of the doubt.
        """
        starts = self._starts
        targets = self.targets
        closed = len(self._starts) - 1
        free = bytearray(closed) + b"\x01" * (len(self.parents) - closed)
        for number in self._endings:
            free[number] = True
        # Most steps lead to a later state, so one sweep from the last settles nearly all. Each of
        # the others waits for one of the states that it leads to.
        waiting: dict[int, list[int]] = {}
        for number in reversed(range(closed)):
            leads_to = targets[starts[number] : starts[number + 1]]
            if not (free[number] or any(map(free.__getitem__, leads_to))):
                for target in set(leads_to):
                    waiting.setdefault(target, []).append(number)
                continue
            freed = [number]
            while freed:
                last = freed.pop()
                free[last] = True
                freed += waiting.pop(last, ())
        return free.index(0) if 0 in free else None
