"""Which cells of a board an event means, when its fields' types do not say."""

from collections.abc import Sequence
from typing import Any

import attrs

from ..core import AnyGame, Event, Seen, State, View
from ..text._boards import Board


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
        named = [board.cell_of(event, cells) for event in events]
        found = [[] if cell is None else [cell] for cell in named]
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
