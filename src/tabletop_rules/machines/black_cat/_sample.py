"""The tables that could lie behind what a seat has seen."""

from collections.abc import Sequence
from random import Random

from ...core import Report
from ._reports import View, shell_game
from ._rules import (
    FOODS,
    OVER,
    SEARCHING,
    Item,
    Rules,
    Table,
    moved_after,
    shifted,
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
