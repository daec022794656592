"""Calling listeners in order, outside the match's lock."""

import inspect
import logging
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from threading import Lock
from typing import Any

from attrs import frozen

from ..core import Report, Step
from ..core._errors import UsageError, brief

_log = logging.getLogger("tabletop_rules")

_NOT_AWAITED = (
    "A listener is called, never awaited or iterated, so an async def or a generator would not "
    "run. Pass a plain function that hands the work on, such as queue.put_nowait, or one that "
    "calls asyncio.create_task."
)


@frozen(eq=False)
class _Listener:
    """Listens for a phase if it names one, and otherwise for a viewer's reports."""

    function: Callable[[Any], object]
    phase: str | None
    viewer: int | None


_Call = tuple[_Listener, object]


class Listeners:
    """A match's listeners, and the calls that are owed to them."""

    def __init__(self) -> None:
        self._listeners: dict[_Listener, None] = {}
        self._owed: deque[_Call] = deque()
        self._calling = Lock()

    def add(
        self, function: Callable[[Any], object], phase: str | None = None, viewer: int | None = None
    ) -> Callable[[], None]:
        """Add a listener, and return the function that removes it."""
        _check_runs(function)
        listener = _Listener(function, phase, viewer)
        self._listeners[listener] = None
        return lambda: self._listeners.pop(listener, None)

    def owe(
        self, match: object, step: Step[Any], seen: Mapping[int | None, Sequence[Report]]
    ) -> None:
        """Queue the calls that a step causes, given what each viewer saw of it."""
        for listener in list(self._listeners):
            if listener.phase is None:
                self._owed += [(listener, report) for report in seen[listener.viewer]]
            elif step.before.phase != step.after.phase == listener.phase:
                self._owed.append((listener, match))

    def call(self) -> None:
        """Make the calls owed. If a listener or another thread is at it, that one makes them."""
        while self._owed and self._calling.acquire(blocking=False):
            try:
                while self._owed:
                    listener, argument = self._owed.popleft()
                    try:
                        if listener in self._listeners:
                            _call(listener.function, argument)
                    except Exception:
                        _log.exception("A listener raised an error.")
            finally:
                self._calling.release()


def _check_runs(function: object) -> None:
    """Refuse what is not a function, or is one whose body a call does not run."""
    if not callable(function):
        raise UsageError(f"A listener is a function, not {brief(function)}.")
    deferring = (
        inspect.iscoroutinefunction,
        inspect.isasyncgenfunction,
        inspect.isgeneratorfunction,
    )
    if any(defers(each) for defers in deferring for each in (function, type(function).__call__)):
        raise UsageError(_NOT_AWAITED)


def _call(function: Callable[[Any], object], argument: object) -> None:
    result = function(argument)
    if inspect.iscoroutine(result):  # A lambda around an async def shows only now.
        result.close()
        raise UsageError(_NOT_AWAITED)
