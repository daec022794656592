"""Pieces that lie together."""

from collections.abc import Iterable, Iterator
from enum import Enum
from functools import lru_cache
from typing import Any, Generic, TypeAlias, TypeVar

import attrs
from attrs import frozen

from ._errors import ChartError, UsageError, brief

P = TypeVar("P")
P_co = TypeVar("P_co", covariant=True)

#: A place on a table: the name of a field, with a seat if the field has a pile for each.
Where: TypeAlias = str | tuple[str, int]

_PIECES = "Pieces are enums, numbers, text, tuples, or classes with @frozen from attrs."


@frozen(init=False, repr=False)
class Pile(Generic[P_co]):
    """Pieces in no order of their own, such as a deck or a hand. Equal pieces may repeat.

    In a view, `pieces` are those that the viewer sees, and `unseen` counts the others. `len`
    counts both. As data it is a list, with `null` for each that is unseen.
    """

    pieces: tuple[P_co, ...]
    unseen: int

    def __init__(self, pieces: Iterable[P_co] = (), unseen: int = 0) -> None:
        held = list(pieces)
        try:
            held.sort(key=order)
        except TypeError as error:
            raise ChartError(f"{_PIECES} These are not: {brief(held)}") from error
        object.__setattr__(self, "pieces", tuple(held))
        object.__setattr__(self, "unseen", unseen)

    def __len__(self) -> int:
        return len(self.pieces) + self.unseen

    def __iter__(self) -> Iterator[P_co]:
        return iter(self.pieces)

    def __contains__(self, piece: object) -> bool:
        return piece in self.pieces

    def __getitem__(self, at: int) -> P_co:
        return self.pieces[at]

    def __add__(self: "Pile[P]", more: Iterable[P]) -> "Pile[P]":
        return Pile([*self.pieces, *_several(more)], self.unseen + getattr(more, "unseen", 0))

    def __sub__(self, gone: Iterable[object]) -> "Pile[P_co]":
        left = list(self.pieces)
        for piece in _several(gone):
            if piece not in left:
                raise UsageError(f"The pile does not hold {brief(piece)}.")
            left.remove(piece)
        return Pile(left, self.unseen)

    def __repr__(self) -> str:
        unseen = f", unseen={self.unseen}" if self.unseen else ""
        return f"Pile({list(self.pieces)}{unseen})"


def _several(pieces: Iterable[P]) -> Iterable[P]:
    if isinstance(pieces, str) or not isinstance(pieces, Iterable):
        raise UsageError(f"Pieces are given as a list, such as [{brief(pieces)}].")
    return pieces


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
