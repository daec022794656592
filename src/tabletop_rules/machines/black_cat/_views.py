"""What a seat sees, and the tables that could lie behind it."""

from collections.abc import Sequence
from random import Random

from attrs import frozen

from ... import core
from ...core import Report, State
from ._chart import OVER, SEARCHING
from ._effects import moved_after, shifted
from ._events import FOODS, Item
from ._reports import shell_game
from ._state import Place, Rules, Table, sees_row


@frozen
class View(core.View):
    """What a seat sees. `row` is `None` while it is covered, for all but the cat (BC-4)."""

    round: int
    row: tuple[Item, ...] | None
    hats: int
    moves_left: int
    asked: Item | None
    runs: tuple[Place, ...]
    cheese: tuple[int, ...]


def view_of(rules: Rules, state: State[Table], seat: int | None) -> View:
    table = state.table
    return View(
        round=table.rounds_played + (state.phase != OVER.name),
        row=table.row if sees_row(state, seat) else None,
        hats=rules.hats,
        moves_left=table.moves_left,
        asked=table.asked,
        runs=table.runs,
        cheese=table.cheese,
    )


def sample(rules: Rules, view: View, feed: Sequence[Report], rng: Random) -> Table:
    """The whole feed gives the row away. Without its fleeting reports, the row is a guess."""
    row, moves = shell_game(feed)
    moved: frozenset[int] = frozenset()
    for hat, to in moves:
        row, moved = shifted(row, hat, to), moved_after(moved, view.hats, hat, to)
    if not row:
        foods = sorted(rng.sample(FOODS, len(FOODS)), key=lambda food: food is not view.asked)
        row = tuple(rng.sample([Item.BLACK_CAT, *foods[: view.hats - 1]], view.hats))
        moved = frozenset(rng.sample(range(view.hats), rules.moves - view.moves_left))
    return Table(
        cheese=view.cheese,
        row=row if view.row is None else view.row,
        rounds_played=view.round - (view.phase != OVER.name),
        moves_left=view.moves_left,
        moved=moved if view.moves_left else frozenset(),
        asked=view.asked,
        waiting=tuple(s for s in view.to_act if view.phase == SEARCHING.name and type(s) is int),
        runs=view.runs,
    )
