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


def round_of(state: State[Table]) -> int:
    """The round that is being played, from 1, or the last one once the game is over."""
    played = state.table.rounds_played
    return played if state.phase == OVER.name else played + 1


def view_of(rules: Rules, state: State[Table], seat: int | None) -> View:
    table = state.table
    return View(
        round=round_of(state),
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
        row = shifted(row, hat, to)
        moved = moved_after(moved, view.hats, hat, to)
    if not row:
        foods = sorted(rng.sample(FOODS, len(FOODS)), key=lambda food: food is not view.asked)
        row = tuple(rng.sample([Item.BLACK_CAT, *foods[: view.hats - 1]], view.hats))
        moved = frozenset(rng.sample(range(view.hats), rules.moves - view.moves_left))
    waiting = view.to_act if view.phase == SEARCHING.name else ()
    return Table(
        cheese=view.cheese,
        row=row if view.row is None else view.row,
        rounds_played=view.round if view.phase == OVER.name else view.round - 1,
        moves_left=view.moves_left,
        moved=moved if view.moves_left else frozenset(),
        asked=view.asked,
        waiting=tuple(seat for seat in waiting if isinstance(seat, int)),
        runs=view.runs,
    )
