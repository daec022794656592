"""What a field's declared type says: which values it can have, and which of them are seats."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from enum import Enum, Flag
from functools import cached_property, lru_cache
from itertools import product
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    TypeAlias,
    TypeVar,
    Union,
    cast,
    get_args,
    get_origin,
    get_type_hints,
)

import attrs
from attrs import frozen

from .pile import Pile

X = TypeVar("X")
F = TypeVar("F", bound=Callable[..., object])


def cached(function: F) -> F:
    """A cache that keeps the function's type, since mypy takes no attrs class for hashable."""
    return cast(F, lru_cache(maxsize=65_536, typed=True)(function))


class Mark(Enum):
    SEAT = "a seat"
    BY_SEAT = "one for each seat"
    OWNER = "seen by its seat"
    FIXED = "no option"


#: A seat, as a field. It is shown and typed as its player's name.
SeatNumber: TypeAlias = Annotated[int, Mark.SEAT]
#: A tuple with one value for each seat, which is shown beside its player's name.
BySeat: TypeAlias = Annotated[tuple[X, ...], Mark.BY_SEAT]
#: A field of the rules that is no option. Only a variant can change it.
Fixed: TypeAlias = Annotated[X, Mark.FIXED]


@frozen(cache_hash=True)
class Kind:
    """A declared type, with what `Annotated` says of it."""

    type: Any
    marks: tuple[Any, ...] = ()

    @staticmethod
    def of(hint: Any) -> "Kind":
        if get_origin(hint) is Annotated:
            return Kind(hint.__origin__, hint.__metadata__)
        return Kind(hint)

    @cached_property
    def origin(self) -> Any:
        return get_origin(self.type) or self.type

    @property
    def parts(self) -> list["Kind"]:
        """A container's items, or a union's members."""
        return [Kind.of(part) for part in get_args(self.type) if part is not Ellipsis]

    @cached_property
    def is_union(self) -> bool:
        return self.origin in (Union, UnionType)

    @cached_property
    def is_run(self) -> bool:
        """Whether it holds any number of one kind."""
        is_open_tuple = self.origin is tuple and Ellipsis in get_args(self.type)
        return is_open_tuple or self.origin in (Pile, frozenset) or self.is_own_tuple

    @cached_property
    def is_own_tuple(self) -> bool:
        """Whether it is a generic class of tuple, as `Grid[Die]` is, whose items may be `None`."""
        origin = get_origin(self.type)
        return (
            isinstance(origin, type) and issubclass(origin, tuple) and origin not in (tuple, Pile)
        )

    @cached_property
    def item(self) -> "Kind":
        return self.parts[0] if self.parts else Kind(object)

    @property
    def bounds(self) -> range | None:
        """Of a number, or of a container's length."""
        return next((mark for mark in self.marks if isinstance(mark, range)), None)

    @property
    def piece(self) -> "Kind":
        """What it holds in the end, within any containers and beside `None`."""
        if self.origin is Pile:
            return self.item
        if self.is_run or (self.is_union and NoneType in get_args(self.type)):
            held = [part for part in self.parts if part.type is not NoneType]
            return held[0].piece if held else Kind(object)
        return Kind(self.type, tuple(mark for mark in self.marks if isinstance(mark, range)))

    def values(self, seats: int) -> Sequence[Any] | None:
        """Every value, if the type says."""
        if Mark.SEAT in self.marks:
            return range(seats)
        if self.type is int:
            return self.bounds
        if self.type in (bool, NoneType):
            return [False, True] if self.type is bool else [None]
        if self.origin is Literal:
            return get_args(self.type)
        if isinstance(self.type, type) and issubclass(self.type, Enum):
            return list(self.type)
        if self.is_run:
            return None
        if self.is_union or self.origin is tuple:
            return self._combined(self.parts, seats)
        return self._combined(list(kinds_of(self.type).values()), seats) if self.is_class else None

    @property
    def is_class(self) -> bool:
        return isinstance(self.type, type) and attrs.has(self.type)

    def _combined(self, parts: Sequence["Kind"], seats: int) -> list[Any] | None:
        each = [values for part in parts if (values := part.values(seats)) is not None]
        if len(each) < len(parts):
            return None
        if self.is_union:
            return [value for values in each for value in values]
        return list(product(*each) if self.origin is tuple else made(self.type, each))


def is_hashable(value: object) -> bool:
    """A view of a game's own may hold a list."""
    try:
        hash(value)
    except TypeError:
        return False
    return True


def is_a_seat(kind: Kind) -> bool:
    """Or `None`."""
    return Mark.SEAT in (kind.parts[0] if kind.is_union else kind).marks


def is_closed_enum(cls: object) -> bool:
    """Whether it has no values but its members, as a `Flag` has."""
    return isinstance(cls, type) and issubclass(cls, Enum) and not issubclass(cls, Flag)


def made(cls: Any, values: Sequence[Sequence[Any]]) -> Iterator[Any]:
    """An instance for each mix of its fields' values, but for those that it refuses."""
    names = [field.alias for field in attrs.fields(cls)]
    for mix in product(*values):
        with suppress(ValueError):
            yield cls(**dict(zip(names, mix, strict=True)))


@cached
def kinds_of(cls: Any) -> dict[str, Kind]:
    """The kind of each field of an attrs class. One whose name cannot be looked up is unknown."""
    try:
        hints = get_type_hints(cls, include_extras=True)
    except NameError:
        hints = {}
    return {each.name: Kind.of(hints.get(each.name, each.type)) for each in attrs.fields(cls)}


def returned_class(function: Callable[..., object]) -> type | None:
    """The attrs class that a function says that it returns, if any."""
    with suppress(NameError):
        kind = Kind.of(get_type_hints(function).get("return", object)).piece
        return kind.type if kind.is_class else None
    return None


_NESTED = tuple, frozenset


def pieces_in(value: object) -> Iterator[object]:
    """What lies within any piles, tuples and sets, or else the value itself."""
    if isinstance(value, _NESTED):
        for item in value:
            if isinstance(item, _NESTED):
                yield from pieces_in(item)
            elif item is not None:
                yield item
    elif value is not None:
        yield value


def leaves(value: object) -> Iterator[object]:
    """Its pieces, each followed by all that its fields hold, at any depth."""
    for piece in pieces_in(value):
        yield piece
        for each in getattr(type(piece), "__attrs_attrs__", ()):
            yield from leaves(getattr(piece, each.name))
