"""Finding what does not depend on the table. Such a function is asked once, as it is pure."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeVar

from .._chart.rows import Phase, chance
from .._frozen.values import CHANCE, R, Seat, T

X = TypeVar("X")


class _Looked(BaseException):
    """A function has looked at the table. No `except Exception` of its own can catch this."""


class _Covered:
    """Stands for any table."""

    def _look(self, *_: object) -> NoReturn:
        raise _Looked

    __getattribute__ = __eq__ = __hash__ = __bool__ = __repr__ = _look


def same_at_any_table(ask: Callable[[Any], X]) -> X | None:
    """What `ask(table)` gives, or `None` if that depends on the table."""
    try:
        return ask(_Covered())
    except (_Looked, Exception):  # It may count on an earlier guard. If not, play raises it again.
        return None


def same_for_all(phase: Phase[R, T], rules: R, ask: Callable[[Any, Any], X]) -> X | None:
    """What `ask(table, seat)` gives, or `None` if that depends on either."""
    seats: Sequence[Seat] = [CHANCE] if phase.who is chance else [*range(rules.seats), CHANCE]
    answers = same_at_any_table(lambda table: [ask(table, seat) for seat in seats])
    return answers[0] if answers and all(each == answers[0] for each in answers) else None
