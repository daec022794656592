"""The boards on a table: a `Grid`, or rows of equal length."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from functools import lru_cache
from string import ascii_uppercase
from typing import Any, get_args

import attrs
from attrs import frozen

from ..core import Event, Pile
from ..core._derived.looks import Field
from ..core._frozen.kinds import Kind, Mark, is_hashable, kinds_of
from ..pieces import Cell, Column, Grid

CELL = get_args(Cell)[1]
COLUMN = get_args(Column)[1]
#: The names that an event's field has if it counts along a board.
COLUMNS = ("column", "col")
ROWS = ("row",)
#: No more rows or columns than this can be drawn.
_LARGEST = 40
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
    #: The first number of its rows and columns, where events name them by plain numbers.
    base: int = 0
    #: Whether its cells are called as a `Cell` is.
    has_letters: bool = False
    #: The types of event that are known to name its cells by plain numbers.
    counted_by: frozenset[type] = frozenset()
    #: How the field holds what people see.
    is_by_column: bool = False
    is_upside_down: bool = False

    def cells(self, value: Any) -> Sequence[Any] | None:
        """What is in each cell, or `None` if the field has another shape by now."""
        if self.is_grid:
            fits = isinstance(value, Grid) and len(value) == self.rows * self.columns
            return value if fits else None
        if not _shape(value):
            return None
        rows = [*zip(*value, strict=True)] if self.is_by_column else value
        if (len(rows), len(rows[0])) != (self.rows, self.columns):
            return None
        return tuple([piece for row in rows[:: -1 if self.is_upside_down else 1] for piece in row])

    def column_of(self, event: Event) -> int | None:
        """The column that an event names by a plain number, if it names nothing more."""
        numbers = numbers_in(event)
        is_one = len(numbers) == 1 and next(iter(numbers)) in COLUMNS
        return next(iter(numbers.values())) - self.base if is_one else None

    def cell_of(self, event: Event, cells: Sequence[Any]) -> int | None:
        """The cell that an event's plain numbers mean. In a column, it is the lowest empty one."""
        if type(event) not in self.counted_by:
            return None
        if (column := self.column_of(event)) is not None:
            free = [
                at for at in range(column, len(cells), self.columns) if self.is_empty(cells[at])
            ]
            return free[-1] if free and column in range(self.columns) else None
        numbers = {name: number - self.base for name, number in numbers_in(event).items()}
        if len(numbers) == 1:
            (cell,) = numbers.values()
            return cell if cell in range(len(cells)) else None
        row, column = [
            next((numbers[n] for n in names if n in numbers), -1)
            for names in ((*ROWS, "y"), (*COLUMNS, "x"))
        ]
        is_on = row in range(self.rows) and column in range(self.columns)
        return row * self.columns + column if is_on else None

    def is_empty(self, piece: object) -> bool:
        return piece is None or piece == self.empty

    def row_name(self, row: int) -> str:
        return ascii_uppercase[row] if self.has_letters else str(row + self.base)

    def column_name(self, column: int) -> str:
        return str(column + (1 if self.has_letters else self.base))

    def cell_name(self, cell: int) -> str:
        row, column = divmod(cell, self.columns)
        return f"{self.row_name(row)}{'' if self.has_letters else ','}{self.column_name(column)}"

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
        width = max([len(word) for line in lines for word in line])
        return "\n".join([" ".join([word.rjust(width) for word in line]) for line in lines])


# Each of a table's screens has the same board.
_symbols = lru_cache(maxsize=1024)(Board._shortest)
_written = lru_cache(maxsize=256)(Board._in_rows)


def board_of(field: Field, first: Any, events: Iterable[type[Event]]) -> Board | None:
    """The board that a field is, going by its `first` value and by the game's events."""
    kinds = [(name, kind) for event in events for name, kind in kinds_of(event).items()]
    along = [kind.bounds for name, kind in kinds if name in COLUMNS + ROWS and kind.bounds]
    base = 1 if any(bounds[0] == 1 for bounds in along) else 0
    if isinstance(first, Grid) and first.width <= _LARGEST:
        is_marked = any({CELL, COLUMN} & {*_members(kind), *kind.item.marks} for _, kind in kinds)
        is_plain = any(name in (*COLUMNS, *ROWS, "x", "y", "cell") for name, _ in kinds)
        shape = len(first) // first.width, first.width
        return Board(field, *shape, True, None, base=base, has_letters=is_marked or not is_plain)
    plain = None if field.is_by_seat else _shape(first)
    if not plain or (isinstance(first[0], str) and field.name not in _OF_TEXT):
        return None
    commonest = Counter(piece for row in first for piece in row).most_common(1)[0][0]
    is_seat = Mark.SEAT in _members(field.kind.item.item)
    is_blank = _is_blank(commonest) and not (is_seat and commonest == 0)
    return Board(field, *plain, False, commonest if is_blank else None, base=base)


def numbers_in(value: Any) -> dict[str, int]:
    """The fields that are plain numbers, by name, with those of a class within it."""
    numbers = {}
    for name, kind in kinds_of(type(value)).items():
        own = getattr(value, name)
        if type(own) is int and not {Mark.SEAT, CELL, COLUMN} & {*_members(kind)}:
            numbers[name] = own
        elif attrs.has(type(own)):
            numbers |= numbers_in(own)
    return numbers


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
    if type(value) is not tuple or not 2 <= len(value) <= _LARGEST or not is_hashable(value):
        return None
    if any(isinstance(row, Pile) or not isinstance(row, tuple | str) for row in value):
        return None
    lengths = {len(row) for row in value}
    return (
        (len(value), min(lengths)) if len(lengths) == 1 and 1 < min(lengths) <= _LARGEST else None
    )
