"""Where `legal` looks for each row's events. The lists are few, so each is built once."""

from functools import cache
from itertools import permutations

from ...core import meets
from ._events import FOODS, Ask, Item, LayOut, Move, Run
from ._guards import (
    asks_for_food,
    changes_place,
    each_item_once,
    hat_exists,
    item_in_row,
    not_yet_moved,
    row_is_full,
    stays_in_row,
)
from ._state import Rules, Table


@meets(each_item_once, row_is_full)
def rows(rules: Rules, table: Table, seat: int) -> tuple[LayOut, ...]:
    return all_rows(rules.hats)


@meets(stays_in_row, changes_place, not_yet_moved)
def moves(rules: Rules, table: Table, seat: int) -> tuple[Move, ...]:
    return all_moves(rules.hats, table.moved)


@meets(asks_for_food, item_in_row)
def questions(rules: Rules, table: Table, seat: int) -> tuple[Ask, ...]:
    return all_questions(table.row)


@meets(hat_exists)
def hats(rules: Rules, table: Table, seat: int) -> tuple[Run, ...]:
    return all_runs(rules.hats)


@cache
def all_rows(hats: int) -> tuple[LayOut, ...]:
    return tuple(LayOut(row) for row in permutations(Item, hats))


@cache
def all_moves(hats: int, moved: frozenset[int] = frozenset()) -> tuple[Move, ...]:
    return tuple(Move(hat, to) for hat, to in permutations(range(hats), 2) if hat not in moved)


@cache
def all_questions(row: tuple[Item, ...]) -> tuple[Ask, ...]:
    return tuple(Ask(food) for food in FOODS if food in row)


@cache
def all_runs(hats: int) -> tuple[Run, ...]:
    return tuple(Run(hat) for hat in range(hats))
