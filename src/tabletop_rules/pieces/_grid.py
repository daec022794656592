"""A board of squares."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Self, TypeAlias, TypeVar

from ..core import UsageError

P = TypeVar("P")

#: A cell of the table's `Grid`, as a field. It counts from 0, row by row from the top left. People
#: touch it, or read and type it as its row's letter and its column's number: `B3`.
Cell: TypeAlias = Annotated[int, "a cell"]
#: A column of the table's `Grid`, as a field. It counts from 0, and people count it from 1.
Column: TypeAlias = Annotated[int, "a column"]

_MOST_ROWS = 26


class Grid(tuple[P | None, ...]):
    """A board: a tuple of what lies in each `Cell`, or `None`. As data it is such a list.

    >>> board = Grid.blank(rows=3, columns=3).put(4, "X")
    >>> board.rows[1], len(board.empty)
    ((None, 'X', None), 8)
    """

    __slots__ = ()
    #: The number of its columns.
    width: ClassVar[int] = 0

    def __new__(cls, cells: Iterable[P | None], width: int | None = None) -> Self:
        held = tuple(cells)
        width = cls.width if width is None else width
        if width < 1 or len(held) % width or not 0 < len(held) // width <= _MOST_ROWS:
            raise UsageError(
                f"A grid has 1 to {_MOST_ROWS} whole rows, but {len(held)} cells in rows of "
                f"{width} are not that. Grid.blank(rows, columns) gives an empty one."
            )
        made: Self = tuple.__new__(_of_width(width), held)
        return made

    @classmethod
    def blank(cls, rows: int, columns: int) -> Self:
        """An empty grid of that size."""
        return cls([None] * (rows * columns), columns)

    @property
    def rows(self) -> tuple[tuple[P | None, ...], ...]:
        """What lies in each row, from the top."""
        return tuple(self[at : at + self.width] for at in range(0, len(self), self.width))

    @property
    def empty(self) -> list[int]:
        """The cells that hold nothing."""
        return [cell for cell, piece in enumerate(self) if piece is None]

    def put(self, cell: int, piece: P | None) -> Self:
        """A copy of the grid with that piece in the cell. `None` empties the cell."""
        cells = [*self]
        cells[cell] = piece
        return tuple.__new__(type(self), cells)

    def column(self, column: int) -> range:
        """A column's cells, from the top."""
        return range(column, len(self), self.width)

    def step(self, cell: int, down: int, right: int) -> int | None:
        """The cell that is so many rows and columns away, or `None` off the board."""
        row, column = divmod(cell, self.width)
        is_on = 0 <= row + down < len(self) // self.width and 0 <= column + right < self.width
        return cell + down * self.width + right if is_on else None

    def line(self, length: int) -> Sequence[int]:
        """The cells of a line of `length` equal pieces, or nothing if the grid has none.

        A line runs along a row, a column or a diagonal.
        """
        for first, lines in _lines(len(self), self.width, length):
            piece = self[first]
            if piece is not None:
                for second, cells in lines:
                    if self[second] == piece and all(self[cell] == piece for cell in cells):
                        return cells
        return ()

    def __reduce__(self) -> tuple[object, ...]:
        return Grid, (self[:], self.width)

    def __repr__(self) -> str:
        return f"Grid({list(self)}, width={self.width})"


@cache
def _of_width(width: int) -> Any:
    """The class holds the width, so that a grid is as small and as quick as any tuple."""
    return type(Grid.__name__, (Grid,), {"__slots__": (), "width": width})


@cache
def _lines(size: int, width: int, length: int) -> list[tuple[int, list[tuple[int, range]]]]:
    """Each cell in which lines begin, with the second cell and all the cells of each."""
    board = Grid[object]([None] * size, width)
    found = []
    for first in range(size):
        lines = []
        for down, right in (0, 1), (1, 0), (1, 1), (1, -1):
            last = board.step(first, down * (length - 1), right * (length - 1))
            if last is not None:
                cells = range(first, last + 1, down * width + right or 1)
                lines.append((cells[min(1, length - 1)], cells))
        found += [(first, lines)] if lines else []
    return found
