"""Events, made once and then looked up by the values of their fields."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

import attrs

from .._errors import ChartError, RecordError
from .._frozen.handfuls import Tally, handfuls, nth, tally
from .._frozen.pile import Pile
from .._frozen.values import Event

#: When so many events of one type have been made, they are forgotten.
_MOST_EVENTS = 30_000


class _Events(dict[object, Any]):
    """By a field's value: the event if that is its last, or else the look-up for the next field.

    An event that its class refuses is `None`.
    """

    def __init__(self, event: type[Event], fields: Sequence[str]) -> None:
        self._event = event
        self._fields = fields
        #: The values of the fields before, the look-up of the first, and how much that holds.
        self._given: dict[str, object] = {}
        self._root = self
        self._made = 0

    def __missing__(self, value: object) -> Any:
        name, *later = self._fields
        given = {**self._given, attrs.fields_dict(self._event)[name].alias or name: value}
        found: object
        if later:
            inner = _Events(self._event, later)
            inner._given = given
            inner._root = self._root
            found = inner.__getitem__
        else:
            found = _made(self._event, given)
        self._root._made += 1
        if self._root._made > _MOST_EVENTS:
            self._root._made = 0
            self._root.clear()
        self[value] = found
        return found


_shared_events = lru_cache(maxsize=256)(_Events)


def look_up(event: Any, fields: Iterable[str]) -> Callable[[Any], Any]:
    return _shared_events(event, tuple(fields)).__getitem__


def _made(event: type[Event], given: Mapping[str, object]) -> Event | None:
    try:
        made = event(**given)
    except ValueError as error:
        if isinstance(error, RecordError) or not can_refuse(event):
            raise ChartError(f"A listed value fits no {event.__name__}: {error}") from None
        return None
    if not can_refuse(event) and any(getattr(made, name, v) != v for name, v in given.items()):
        raise ChartError(f"List {made} by the values that it has, and not as {dict(given)}.")
    return made


def can_refuse(event: type[Event]) -> bool:
    """Whether a class has checks of its own on its fields' values."""
    checks = any(field.validator or field.converter for field in attrs.fields(event))
    has_init = "__attrs_init__" in vars(event) or hasattr(event, "__attrs_pre_init__")
    return checks or has_init or event.__attrs_post_init__ is not Event.__attrs_post_init__


def events_of(event: Any, fields: Sequence[str], values: Sequence[Iterable[object]]) -> list[Event]:
    """An event for each mix of those fields' values."""
    found: list[Any] = [look_up(event, fields)] if fields else [_made(event, {})]
    for each in map(tuple, values):
        found = [made for next_field in found for made in map(next_field, each)]
    return [each for each in found if each is not None]


class Handfuls(tuple[Event, ...]):
    """The tuple of an event for each handful of a pile, which are made only as they are read.

    A hand can have hundreds, of which a play-out wants one.
    """

    _pile: Pile[Any]
    _sizes: range
    _event: Callable[[Any], Event]
    _tally: Tally
    _count: int

    def __new__(cls, events: Iterable[Event] = ()) -> Any:
        """What copies a tuple by its class, as `attrs.asdict` does, gets a plain one."""
        return tuple(events)

    @staticmethod
    def of(pile: Pile[Any], sizes: range, event: Callable[[Any], Event]) -> "Handfuls":
        events = tuple.__new__(Handfuls)
        events._pile = pile
        events._sizes = sizes
        events._event = event
        events._tally = tally(pile, sizes)
        events._count = sum(events._tally.ways[sizes.start : sizes.stop : sizes.step])
        return events

    @cached_property
    def _all(self) -> tuple[Event, ...]:
        return tuple(map(self._event, handfuls(self._pile, self._sizes)))

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, at: Any) -> Any:
        if type(at) is int and 0 <= at < self._count:
            return self._event(nth(self._pile, self._tally, self._sizes, at))
        return self._all[at]

    def __iter__(self) -> Iterator[Event]:
        return iter(self._all)

    def __radd__(self, other: Any) -> Any:
        return other + self._all if type(other) is tuple else NotImplemented

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (self._all,)


def _as_a_plain_tuple(name: str) -> Callable[..., object]:
    def method(events: Handfuls, *others: object) -> object:
        plain = [other._all if isinstance(other, Handfuls) else other for other in others]
        return getattr(events._all, name)(*plain)

    return method


for _name in "add contains eq ge gt hash le lt mul ne repr rmul".split():  # noqa: SIM905
    setattr(Handfuls, f"__{_name}__", _as_a_plain_tuple(f"__{_name}__"))
for _name in ("count", "index"):
    setattr(Handfuls, _name, _as_a_plain_tuple(_name))
