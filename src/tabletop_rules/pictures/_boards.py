"""A board's pieces."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import Any

from ..core import Piece, lettering
from ..pieces.art import CREAM
from ..text._boards import Board
from ..text._defaults import Defaults
from ._tokens import TEXT, counter

#: For the names of the rows and columns.
_MARGIN = 34
_LARGEST = 150
_TALLEST = 600


def cell_id(board: Board, cell: int) -> str:
    return f"{board.field.name}-{cell}"


def square(board: Board, width: float) -> int:
    """The size of one."""
    return int(min(_LARGEST, (width - _MARGIN) / board.columns, _TALLEST / board.rows))


def middle_of(board: Board, cell: int, across: float) -> tuple[float, float]:
    row, column = divmod(cell, board.columns)
    x = (column - (board.columns - 1) / 2) * across
    return x + _MARGIN / 2, (row - (board.rows - 1) / 2) * across + _MARGIN / 2


@lru_cache(maxsize=256)
def drawn(
    board: Board, cells: Sequence[Any], width: float, x: float, y: float, words: Defaults
) -> Sequence[Piece]:
    """Around that point. A cell that holds a piece is touched by that piece."""
    across = square(board, width)
    signs = words.said(lambda namer: board.symbols(cells, namer.short))
    pieces = [_squares(board, across, x, y)]
    on_top = []
    for cell, held in enumerate(cells):
        own, *piece = _cell(board, cell, held, signs.get(held), across, x, y, words)
        pieces.append(own)
        on_top += piece
    return pieces + on_top


def height_of(board: Board, width: float) -> float:
    return square(board, width) * board.rows + _MARGIN


@lru_cache(maxsize=1024)
def emblem(board: Board, seat: int, words: Defaults) -> str:
    """A seat's own piece."""
    side = board.sides[seat]
    return words.said(
        lambda namer: counter(side, board.symbols((), namer.short)[side], seat, 52, namer)
    )


@lru_cache(maxsize=16384, typed=True)
def _cell(
    board: Board,
    cell: int,
    held: object,
    sign: str | None,
    across: int,
    x: float,
    y: float,
    words: Defaults,
) -> Sequence[Piece]:
    right, down = middle_of(board, cell, across)
    spot = round(x + right), round(y + down)
    id = cell_id(board, cell)
    name = board.cell_name(cell)
    size = across - 6, across - 6
    if sign is None:
        return [Piece(id, "", *spot, label=name, size=size)]
    side = board.sides.index(held) if held in board.sides else None
    art = words.said(lambda namer: counter(held, sign, side, across, namer))
    if side is not None and board.has_sign(held):
        what = words.players[side]
    else:
        what = words.said(lambda namer: namer.full(held))
    return [
        Piece(id, "", *spot),
        Piece(f"{id}-{sign}", art, *spot, label=f"{name}: {what}", size=size, loose=True),
    ]


@lru_cache(maxsize=256)
def _squares(board: Board, across: int, x: float, y: float) -> Piece:
    left, top = [each - across / 2 for each in middle_of(board, 0, across)]
    wide = across * board.columns
    tall = across * board.rows
    fill = escape(board.field.look.colour or "#f1dfb8")
    art = f'<rect x="{left:g}" y="{top:g}" width="{wide}" height="{tall}" rx="8" fill="{fill}"/>'
    path = ""
    every = max(1, round(TEXT * 1.5 / across + 0.49))
    for column in range(board.columns):
        path += f"M{left + across * column:g} {top:g}v{tall}" if column else ""
        if column % every == 0:
            spot = left + across * (column + 0.5), top - _MARGIN / 2
            art += lettering(board.column_name(column), *spot, size=TEXT, colour=CREAM)
    for row in range(board.rows):
        path += f"M{left:g} {top + across * row:g}h{wide}" if row else ""
        spot = left - _MARGIN / 2, top + across * (row + 0.5)
        art += lettering(board.row_name(row), *spot, size=min(TEXT, across), colour=CREAM)
    art += f'<path d="{path}" stroke="#000" stroke-opacity=".35" stroke-width="3"/>'
    return Piece(f"{board.field.name}-squares", art, round(x), round(y))
