"""The frozen values that every game is made of, and their plain data."""

import builtins
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from operator import attrgetter
from types import NoneType
from typing import TYPE_CHECKING, Any, ClassVar, Final, Generic, Self, TypeAlias, TypeVar

import attrs
from attrs import field, frozen

from .._errors import IllegalEvent, UsageError
from .data import settle
from .evolve import evolve
from .pile import Pile
from .slips import check_flags_early, refuse_arguments


class Chance(Enum):
    """The type of `CHANCE`. It equals no number and no string, so no client can claim it."""

    CHANCE = "chance"

    def __repr__(self) -> str:
        return "CHANCE"


#: The seat that plays what is left to luck, such as a deal or a roll.
CHANCE: Final = Chance.CHANCE
#: A player's seat, counted from 0, or `CHANCE`.
Seat: TypeAlias = int | Chance
#: Plain data, as JSON can hold it.
Data: TypeAlias = "bool | int | float | str | Sequence[Data] | Mapping[str, Data] | None"


class _Typed:
    """Has a `type`: the name of its class in snake case, unless the class sets another."""

    __slots__ = ()
    type: ClassVar[str]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        check_flags_early(cls)
        if "type" not in vars(cls):
            cls.type = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower()


@frozen
class Event(_Typed):
    """Something that a seat or chance does. Its fields are checked against their types.

    A subclass can set two flags, which are both true by default.

    - `secret`: the default report tells other seats only that something was played.
    - `secret_choice`: the event is offered to its own seat alone, since the fact that it is legal
      may give a hand away.
    """

    secret: ClassVar[bool] = True
    secret_choice: ClassVar[bool] = True

    if not TYPE_CHECKING:

        def __init__(self, *values, **named):
            refuse_arguments(type(self), values, named)

    def __attrs_post_init__(self) -> None:
        settle(self)


@frozen
class Report(_Typed):
    """A fact that a viewer sees happen. A front end shows a `fleeting` one, then takes it away."""

    fleeting: ClassVar[bool] = False
    #: How long a fleeting report waits and stays, in paces of a live table. Less than 1 suits a run
    #: of reports that add up to one picture, such as cards that are turned one by one, and counts
    #: only where the table is drawn.
    paces: ClassVar[float] = 1

    @property
    def seconds_on_show(self) -> float:
        """How long a live table leaves it in sight before the next, up to eight paces."""
        return 0

    if not TYPE_CHECKING:

        def __init__(self, *values, **named):
            refuse_arguments(type(self), values, named)


@frozen
class Outcome:
    """How a game ended: the winning seats, ascending, and why."""

    winners: tuple[int, ...]
    reason: str


@frozen
class Ended(Report):
    """The last report of a game."""

    outcome: Outcome


@frozen
class Played(Report):
    """The default report: a seat played an event. Other seats see `None` for a secret event."""

    seat: Seat
    event: Event | None


@frozen
class Rules:
    """A game's numbers and rule functions. A game adds its own as fields with defaults."""

    seats: int


X = TypeVar("X")


@frozen
class _Extensible:
    """Carries one frozen value for each variant that has any, found by its class."""

    extras: tuple[object, ...] = field(default=(), kw_only=True)

    def extra(self, kind: builtins.type[X]) -> X:
        """The value of that class that a variant keeps here."""
        for value in self.extras:
            if isinstance(value, kind):
                return value
        raise UsageError(f"No variant of this game keeps a {kind.__name__} here.")

    def with_extra(self, value: object) -> Self:
        """A copy in which `value` replaces the variant's value of the same class."""
        old = self.extra(type(value))
        return evolve(self, extras=tuple(value if x is old else x for x in self.extras))


@frozen
class Table(_Extensible):
    """All that is on the table, seen or not. A game adds its own fields."""


@frozen
class View(_Extensible):
    """What one seat sees now. A game adds its own fields, and the engine fills in these."""

    phase: str = field(default="", kw_only=True)
    seat: int | None = field(default=None, kw_only=True)
    to_act: tuple[Seat, ...] = field(default=(), kw_only=True)


R = TypeVar("R", bound=Rules)
T = TypeVar("T", bound=Table)
E = TypeVar("E", bound=Event)
V = TypeVar("V", bound=View)
O = TypeVar("O", bound=Outcome)  # noqa: E741


@frozen(weakref_slot=False)
class State(Generic[T]):
    """A position: the name of the phase, and the table. It holds every secret."""

    phase: str
    table: T


@frozen
class Step(Generic[T]):
    """One event, with the states on either side of it."""

    before: State[T]
    seat: Seat
    event: Event
    after: State[T]


PLAIN = frozenset([int, str, NoneType, bool, float])


def to_data(value: object) -> Data:
    """An event, view, report, outcome, snapshot or refusal, or a sequence of them, as JSON data."""
    kind: type = type(value)
    return value if kind in PLAIN else _writer(kind)(value)  # type: ignore[return-value]


@lru_cache(maxsize=1024)
def _writer(kind: type) -> Callable[[Any], Data]:
    if issubclass(kind, Enum):
        is_plain = all(type(member._value_) in PLAIN for member in kind)
        return attrgetter("_value_") if is_plain else lambda member: to_data(member._value_)
    if issubclass(kind, tuple(PLAIN)):
        return lambda value: value
    if issubclass(kind, IllegalEvent):
        return lambda refusal: {"rule": refusal.rule, "text": refusal.text}
    if issubclass(kind, Pile):
        return lambda pile: _items_to_data(pile) + [None] * pile.unseen
    if issubclass(kind, Sequence):
        return _items_to_data
    if issubclass(kind, frozenset):
        return lambda items: sorted(map(to_data, items), key=repr)
    if issubclass(kind, Mapping):
        return lambda mapping: {key: to_data(item) for key, item in mapping.items()}
    if attrs.has(kind):
        return _fields_writer(kind)
    raise UsageError(f"A {kind.__name__} has no form as data.")


def _items_to_data(items: Iterable[Any]) -> list[Data]:
    data = []
    for item in items:
        kind: type = type(item)
        data.append(item if kind in PLAIN else _writer(kind)(item))
    return data


def fields_to_data(value: Any) -> dict[str, Data]:
    """The object for an attrs instance. What variants add sits beside its own fields."""
    kind: type = type(value)
    return _fields_writer(kind)(value)


@lru_cache(maxsize=1024)
def _fields_writer(cls: type) -> Callable[[Any], dict[str, Data]]:
    is_typed = issubclass(cls, _Typed)
    is_report = issubclass(cls, Report)
    has_extras = issubclass(cls, _Extensible)
    names = [each.name for each in attrs.fields(cls) if not (has_extras and each.name == "extras")]

    def write(value: Any) -> dict[str, Data]:
        data: dict[str, Data] = {"type": value.type} if is_typed else {}
        for name in names:
            field = getattr(value, name)
            kind: type = type(field)
            data[name] = field if kind in PLAIN else _writer(kind)(field)
        for extra in value.extras if has_extras else ():
            data.update(fields_to_data(extra))
        if is_report and value.fleeting:
            data["fleeting"] = True
        return data

    return write
