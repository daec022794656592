"""Pieces that lie together."""

from bisect import insort
from collections.abc import Callable, Collection, Iterable, Sequence
from enum import Enum, Flag
from functools import lru_cache
from operator import index
from typing import Any, SupportsIndex, TypeAlias, TypeVar

import attrs

from .._errors import ChartError, UsageError, brief

P = TypeVar("P")
P_co = TypeVar("P_co", covariant=True)

#: A place on a table: the name of a field, with a seat if the field has a pile for each.
Where: TypeAlias = str | tuple[str, int]

_PIECES = "Pieces are enums, numbers, text, tuples, or classes with @frozen from attrs."


class Pile(tuple[P_co, ...]):
    """Pieces in no order of their own, such as a deck or a hand. Equal pieces may repeat.

    It is a tuple that keeps itself sorted, and `+`, `-` and `*` give piles. In a view, `pieces` are
    those that the viewer sees, and `unseen` counts the others. `len` counts both. As data it is a
    list, with `null` for each that is unseen.
    """

    __slots__ = ()
    __match_args__ = ("pieces", "unseen")
    unseen: int = 0

    def __new__(cls, pieces: Iterable[P_co] = (), unseen: int = 0) -> "Pile[P_co]":
        held = list(pieces)
        try:
            kinds = {*map(type, held)}
            held.sort(key=_keys[kinds.pop()] if len(kinds) == 1 else order)
        except TypeError as error:
            raise ChartError(f"{_PIECES} These are not: {brief(held)}") from error
        if unseen:
            return _PartlySeen.of(held, unseen)
        pile: Pile[P_co] = _in_order(Pile if len({*held}) == len(held) else _WithCopies, held)
        return pile

    @property
    def pieces(self) -> tuple[P_co, ...]:
        """Those that are seen, as a plain tuple."""
        return self[:]

    def __add__(self: "Pile[P]", more: Iterable[P]) -> "Pile[P]":  # type: ignore[override]
        if type(more) is list and len(more) == 1:
            return plus_one(self, more[0])
        return _sorted_with(self, several(more))

    def __sub__(self, gone: Iterable[Any]) -> "Pile[P_co]":
        left = [*self]
        for piece in gone if type(gone) is list else several(gone):
            try:
                left.remove(piece)
            except ValueError:
                raise UsageError(f"The pile does not hold {brief(piece)}.") from None
        cls = type(self)
        return Pile(left, self.unseen) if cls is _PartlySeen else _in_order(cls, left)

    def __mul__(self, copies: SupportsIndex) -> "Pile[P_co]":
        return Pile(self.pieces * copies, self.unseen * index(copies))

    __rmul__ = __mul__

    def __reduce__(self) -> tuple[object, ...]:
        return Pile, (self.pieces, self.unseen)

    def __repr__(self) -> str:
        unseen = f", unseen={self.unseen}" if self.unseen else ""
        return f"Pile({list(self)}{unseen})"


class _WithCopies(Pile[P_co]):
    """It may hold equal pieces. A pile of the plain class does not, which saves looking."""

    __slots__ = ()


class _PartlySeen(_WithCopies[P_co]):
    """Only views and reports have these, so that a table's piles are as quick as any tuple."""

    @staticmethod
    def of(pieces: Sequence[P], unseen: int) -> Pile[P]:
        pile: Pile[P] = _in_order(_PartlySeen, pieces)
        vars(pile)["unseen"] = unseen
        return pile

    def __len__(self) -> int:
        return super().__len__() + self.unseen

    def __eq__(self, other: object) -> bool:
        return getattr(other, "unseen", 0) == self.unseen and super().__eq__(other) is True

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self.pieces, self.unseen))

    def __setattr__(self, name: str, value: object) -> None:
        raise attrs.exceptions.FrozenInstanceError


# To a reader of an error, and to `order`, they are all piles.
_WithCopies.__name__ = _PartlySeen.__name__ = Pile.__name__

#: It makes a pile of that class from pieces that need no sorting.
_in_order: Callable[[type, Iterable[Any]], Pile[Any]] = tuple.__new__
EMPTY: Pile[Any] = _in_order(Pile, ())


def distinct(pile: Pile[P]) -> Collection[P]:
    return pile if type(pile) is Pile else dict.fromkeys(pile)


def holds(pile: Pile[P], pieces: Iterable[Any]) -> bool:
    """Whether it has them all, with as many copies."""
    left = [*pile]
    try:
        for piece in pieces:
            left.remove(piece)
    except ValueError:
        return False
    return True


def plus_one(pile: Pile[P], piece: P) -> Pile[P]:
    """As `plus`, for the usual case of one piece among others of its class."""
    cls = type(pile)
    if cls is Pile or cls is _WithCopies:
        held = [*pile]
        if not held:
            return _in_order(Pile, (piece,))
        kind = type(piece)
        if type(held[0]) is kind is type(held[-1]):
            if piece in held:
                cls = _WithCopies
            insort(held, piece, key=_keys[kind])
            return _in_order(cls, held)
    return plus(pile, (piece,))


def minus_one(pile: Pile[P], piece: P) -> Pile[P]:
    cls = type(pile)
    if cls is Pile or cls is _WithCopies:
        left = [*pile]
        try:
            left.remove(piece)
            return _in_order(cls, left)
        except ValueError:
            pass
    return minus(pile, (piece,))


def plus(pile: Pile[P], more: Sequence[P]) -> Pile[P]:
    """As `+`, but it sorts nothing again."""
    cls = type(pile)
    if cls is not Pile and cls is not _WithCopies:
        return _sorted_with(_checked(pile), more)
    if not pile and (len(more) == 1 or type(more) is Pile):
        return _in_order(Pile, more)
    held = [*pile]
    kind = type((held or more)[0]) if more else int
    if held and type(held[-1]) is not kind:
        return _sorted_with(pile, more)
    key = _keys[kind]
    for piece in more:
        if type(piece) is not kind:
            return _sorted_with(pile, more)
        if cls is Pile and piece in held:
            cls = _WithCopies
        insort(held, piece, key=key)
    return _in_order(cls, held)


def minus(pile: Pile[P], gone: Iterable[Any]) -> Pile[P]:
    return _checked(pile) - gone


def _sorted_with(pile: Pile[P], more: Iterable[P]) -> Pile[P]:
    return Pile([*pile, *more], pile.unseen + getattr(more, "unseen", 0))


def _checked(pile: Pile[P]) -> Pile[P]:
    if not isinstance(pile, Pile):
        raise ChartError(f"A place on the table holds {brief(pile)}. Make it a Pile.")
    return pile


def several(pieces: Iterable[P]) -> Iterable[P]:
    if isinstance(pieces, str) or not hasattr(pieces, "__iter__"):
        raise UsageError(f"Pieces are given as a list, such as [{brief(pieces)}].")
    return pieces


class _Keys(dict[type, Any]):
    """For each class, the quickest key that sorts its pieces as `order` does."""

    def __missing__(self, kind: type) -> Callable[[Any], Any]:
        if not issubclass(kind, Enum) or issubclass(kind, Flag):
            return order
        if len(self) > 1024:
            self.clear()
        key = self[kind] = {member: at for at, member in enumerate(kind)}.__getitem__
        return key


_keys: dict[type, Any] = _Keys({int: None, str: None})


@lru_cache(maxsize=8192, typed=True)
def order(piece: Any) -> tuple[str, Any]:
    """What pieces are sorted by. An enum's are in the order in which they were declared."""
    kind = type(piece)
    if isinstance(piece, Enum):
        return kind.__name__, list(type(piece)).index(piece)
    if attrs.has(kind):
        return kind.__name__, order(attrs.astuple(piece, recurse=False))
    if isinstance(piece, tuple):
        return kind.__name__, tuple(map(order, piece))
    return kind.__name__, 0 if piece is None else piece
