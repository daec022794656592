"""The boards on a table: a `Grid`, or rows of equal length."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from functools import lru_cache
from string import ascii_uppercase
from typing import Any, get_args

from attrs import frozen

from ..core import Pile
from ..core._derived.looks import Field
from ..core._frozen.kinds import Kind, Mark
from ..pieces import Cell, Column, Grid

CELL, COLUMN = get_args(Cell)[1], get_args(Column)[1]
#: What stands for each seat's pieces, if they are only numbers.
SIGNS = "XO#@+%&$*"
_BLANKS = (None, "", " ", ".", "-", "_", "·", 0, -1)
#: A field with such a name may have its rows as text.
_OF_TEXT = ("board", "grid", "rows")


@frozen(eq=False)
class Board:
    """The shape of a field that is a board. Its cells count row by row."""

    field: Field
    rows: int
    columns: int
    is_grid: bool
    #: What an empty cell holds.
    empty: object
    #: What each seat puts on it, if each has a piece of its own.
    sides: tuple[object, ...] = ()
    #: The first number of a plain board's rows and columns.
    base: int = 0

    def cells(self, value: Any) -> Sequence[Any] | None:
        """What is in each cell, or `None` if the field has another shape by now."""
        if self.is_grid:
            fits = isinstance(value, Grid) and len(value) == self.rows * self.columns
            return value if fits else None
        if _shape(value) != (self.rows, self.columns):
            return None
        return tuple([piece for row in value for piece in row])

    def is_empty(self, piece: object) -> bool:
        return piece is None or piece == self.empty

    def row_name(self, row: int) -> str:
        return ascii_uppercase[row] if self.is_grid else str(row + self.base)

    def column_name(self, column: int) -> str:
        return str(column + (1 if self.is_grid else self.base))

    def cell_name(self, cell: int) -> str:
        row, column = divmod(cell, self.columns)
        return f"{self.row_name(row)}{'' if self.is_grid else ','}{self.column_name(column)}"

    def has_sign(self, piece: object) -> bool:
        """Whether it is a side's, with no name of its own."""
        return type(piece) in (int, bool) and piece in self.sides[: len(SIGNS)]

    def symbols(self, cells: Sequence[Any], name: Callable[[Any], str]) -> dict[object, str]:
        """For each piece, as few letters of its name as tell it from the others."""
        return _symbols(self, frozenset([*cells, *self.sides]), name)

    def written(self, cells: Sequence[Any], name: Callable[[Any], str]) -> str:
        return _written(self, tuple(cells), name)

    def _shortest(self, held: Iterable[Any], name: Callable[[Any], str]) -> dict[object, str]:
        pieces = [piece for piece in held if not self.is_empty(piece)]
        names = {p: SIGNS[self.sides.index(p)] if self.has_sign(p) else name(p) for p in pieces}
        for length in 1, 2, 3:
            cut = {
                p: n[:length].upper() if n.isalpha() and len(n) > 2 else n for p, n in names.items()
            }
            if len(set(cut.values())) == len(cut):
                return cut
        return names

    def _in_rows(self, cells: Sequence[Any], name: Callable[[Any], str]) -> str:
        symbols = self.symbols(cells, name)
        lines = [["", *map(self.column_name, range(self.columns))]]
        for row in range(self.rows):
            held = cells[row * self.columns : (row + 1) * self.columns]
            lines.append([self.row_name(row), *[symbols.get(piece, ".") for piece in held]])
        width = max(len(word) for line in lines for word in line)
        return "\n".join(" ".join(word.rjust(width) for word in line) for line in lines)


# Each of a table's screens has the same board.
_symbols = lru_cache(maxsize=1024)(Board._shortest)
_written = lru_cache(maxsize=256)(Board._in_rows)


def board_of(field: Field, first: Any, base: int) -> Board | None:
    """The board that a field is, going by its `first` value."""
    if isinstance(first, Grid):
        return Board(field, len(first) // first.width, first.width, True, None)
    shape = None if field.is_by_seat else _shape(first)
    if not shape or (isinstance(first[0], str) and field.name not in _OF_TEXT):
        return None
    commonest = Counter(piece for row in first for piece in row).most_common(1)[0][0]
    is_seat = Mark.SEAT in _members(field.kind.item.item)
    is_blank = _is_blank(commonest) and not (is_seat and commonest == 0)
    return Board(field, *shape, False, commonest if is_blank else None, base=base)


def holds_seats(board: Board) -> bool:
    kind = board.field.kind.item
    return Mark.SEAT in _members(kind if board.is_grid else kind.item)


def _members(kind: Kind) -> list[object]:
    """Its marks, and those of a union's members."""
    return [mark for each in (kind.parts if kind.is_union else [kind]) for mark in each.marks]


def _is_blank(piece: object) -> bool:
    if isinstance(piece, Enum):
        return piece.name in ("EMPTY", "NONE", "BLANK", "FREE") or piece.value in _BLANKS[:-2]
    return piece in _BLANKS


def _shape(value: object) -> tuple[int, int] | None:
    if type(value) is not tuple or len(value) < 2:
        return None
    if any(isinstance(row, Pile) or not isinstance(row, tuple | str) for row in value):
        return None
    lengths = {len(row) for row in value}
    return (len(value), min(lengths)) if len(lengths) == 1 and min(lengths) > 1 else None
