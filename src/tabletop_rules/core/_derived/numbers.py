"""Values as a fixed count of numbers from 0 to 1, going by their declared types."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from types import NoneType
from typing import Any

from attrs import frozen

from .._errors import Unsupported
from .._frozen.kinds import Kind, Mark, kinds_of
from .._frozen.pile import Pile

#: A type with more values than this is a number, not a choice among them.
_MOST_CHOICES = 64
#: Of a tuple whose length is not known, so many of the last items count.
_LATEST = 16


@frozen
class Coder:
    size: int
    write: Callable[[Any], Sequence[float]]


@frozen
class Coders:
    """`pieces` are all those of each kind, for piles."""

    seats: int
    pieces: Mapping[Kind, Pile[Any]]
    #: Whether a field that has no numbers is left out, rather than refused.
    lenient: bool = False

    def of_class(self, cls: type, first: object = None) -> Coder:
        parts = {}
        for name, kind in kinds_of(cls).items():
            if name != "extras":
                parts[name] = self.of(kind, getattr(first, name, None), f"{cls.__name__}.{name}")
        return Coder(
            sum(part.size for part in parts.values()),
            lambda value: [x for name, p in parts.items() for x in p.write(getattr(value, name))],
        )

    def of(self, kind: Kind, first: object, name: str) -> Coder:
        """`first` is the value at the start, if there is one."""
        values = None if kind.is_class else kind.values(self.seats)
        if values is not None and (len(values) <= _MOST_CHOICES or kind.type is not int):
            return _choice(values)
        if kind.type in (int, float):
            return Coder(1, lambda number: [_squashed(number)])
        if kind.is_class:
            return self.of_class(kind.type, first)
        if kind.origin is Pile and (held := self.pieces.get(kind.item)):
            return _counts(Counter(held))
        if kind.origin in (Pile, frozenset) and (values := kind.item.values(self.seats)):
            return _counts(dict.fromkeys(values, _LATEST if kind.origin is Pile else 1))
        if kind.is_union and len(kind.parts) == 2 and Kind(NoneType) in kind.parts:
            (inner,) = [part for part in kind.parts if part.type is not NoneType]
            return optional(self.of(inner, first, name))
        if kind.is_own_tuple or (kind.origin is tuple and kind.is_run):
            item = first[0] if isinstance(first, tuple) and first else None
            return _row([optional(self.of(kind.item, item, name))] * self._length(kind, first))
        if kind.origin is tuple:
            return _row([self.of(part, None, name) for part in kind.parts])
        if self.lenient:
            return Coder(0, lambda value: ())
        raise Unsupported(
            f"No numbers can be derived from {name}. Give it or its pieces a type that lists its "
            "values, such as an enum or Annotated[int, range(1, 7)], or write make_encoding."
        )

    def _length(self, kind: Kind, first: Any) -> int:
        if Mark.BY_SEAT in kind.marks:
            return self.seats
        return kind.bounds[-1] if kind.bounds else len(first or ()) or _LATEST


def _squashed(number: float) -> float:
    """It keeps order, and tells small numbers well apart."""
    return 0.5 + 0.5 * number / (abs(number) + 16)


def _choice(values: Sequence[object]) -> Coder:
    rows = {value: [float(value == other) for other in values] for value in values}
    nothing = [0.0] * len(values)
    return Coder(len(values), lambda value: rows.get(value, nothing))


def _counts(copies: Mapping[object, int]) -> Coder:
    """The share of each piece's copies that are seen there, and the share of all that are not."""
    places = {piece: at for at, piece in enumerate(copies)}
    total = sum(copies.values())

    def write(pile: Any) -> list[float]:
        numbers = [0.0] * len(places)
        for piece in pile:
            if piece in places:
                numbers[places[piece]] = min(1, numbers[places[piece]] + 1 / copies[piece])
        return [*numbers, min(1, getattr(pile, "unseen", 0) / total)]

    return Coder(len(places) + 1, write)


def optional(inner: Coder) -> Coder:
    nothing = [0.0] * (inner.size + 1)
    return Coder(len(nothing), lambda value: nothing if value is None else [1, *inner.write(value)])


def _row(items: Sequence[Coder]) -> Coder:
    def write(values: Sequence[object]) -> list[float]:
        latest = [*values[-len(items) :], *[None] * (len(items) - len(values))]
        return [x for item, value in zip(items, latest, strict=True) for x in item.write(value)]

    return Coder(sum(item.size for item in items), write)
