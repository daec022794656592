"""Which cells of a board an event means, when its fields' types do not say."""

from collections.abc import Sequence
from typing import Any

import attrs

from ..core import AnyGame, Event, Seen, State, View
from ..text._boards import Board
from ..text._outline import COLUMNS, ROWS


def is_a_position(value: object) -> bool:
    """Whether it is a plain number, or is made of such."""
    if attrs.has(type(value)):
        value = attrs.astuple(value, recurse=False)  # type: ignore[arg-type]
    return all(map(is_a_position, value)) if isinstance(value, tuple) else type(value) is int


def touched(
    game: AnyGame, view: View, board: Board, cells: Sequence[Any], events: Sequence[Event]
) -> list[list[int]] | None:
    """For each event, any cell that a piece leaves and the one that it goes to, if all have one."""
    if _is_all_in_sight(game, view):
        assert isinstance(view, Seen)
        found = [_by_trying(game, view, board, cells, event) for event in events]
    else:
        found = [_by_name(board, cells, event) for event in events]
    return found if all(found) else None


def _is_all_in_sight(game: AnyGame, view: View) -> bool:
    """Then the view is the state, and trying a move on it gives nothing away."""
    has_secrets = game._secrets.secret or game.variants or view.phase in game._runner.joint
    return game._assembly.view_is_derived and not has_secrets


def _by_trying(
    game: AnyGame, view: Seen[Any], board: Board, cells: Sequence[Any], event: Event
) -> list[int]:
    after = game._runner.take(State(view.phase, view.table), view.to_act[0], event, None)
    new = board.cells(getattr(after.table, board.field.name)) or cells
    changed = [cell for cell, piece in enumerate(cells) if piece != new[cell]]
    left = [cell for cell in changed if board.is_empty(new[cell])]
    filled = [cell for cell in changed if board.is_empty(cells[cell])]
    ends = filled or [cell for cell in changed if cell not in left] or left
    if len(ends) != 1:
        return []
    others = [cell for cell in left if cell not in ends]
    starts = [cell for cell in others if cells[cell] == new[ends[0]]] or others
    return starts + ends if len(starts) == 1 else ends


def _by_name(board: Board, cells: Sequence[Any], event: Event) -> list[int]:
    """It is taken to be right only if it is an empty cell."""
    values = attrs.asdict(event, recurse=False)
    row, column = [
        next((values[n] for n in names if n in values), None) for names in (ROWS, COLUMNS)
    ]
    cell = values.get("cell")
    if type(row) is int and type(column) is int and 0 <= column - board.base < board.columns:
        cell = (row - board.base) * board.columns + column - board.base
    is_on = type(cell) is int and 0 <= cell < len(cells)
    return [cell] if is_on and cell is not None and board.is_empty(cells[cell]) else []
