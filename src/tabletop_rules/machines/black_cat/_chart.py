"""The chart of Black Cat."""

# ruff: noqa: I001  (Laid out to be read beside the rulebook.)
# fmt: off

from ... import core
from ...core import Chart, Where, nobody, on
from ._candidates import hats, moves, questions, rows
from ._effects import ask, cover, lay_out, move_hat, run, settle
from ._events import Ask, Cover, Item, LayOut, Lift, Move, Run
from ._guards import (
    all_placed, asks_for_food, changes_place, each_item_once, hat_exists, item_in_row,
    match_decided, moves_done, not_eaten, not_placed, not_yet_moved, row_is_full, stays_in_row,
)
from ._rulebook import RULEBOOK
from ._state import CAT, Rules, Table

Phase = core.Phase[Rules, Table]


def the_cat(rules: Rules, table: Table) -> tuple[int, ...]:
    return (CAT,)


def waiting_mice(rules: Rules, table: Table) -> tuple[int, ...]:
    return table.waiting


def the_row(
    rules: Rules, table: Table, seat: int, lift: Lift, viewer: int | None
) -> dict[Where, tuple[Item, ...]]:
    return {"row": table.row}


LAYING_OUT = Phase("laying_out", the_cat, "BC-1")
MEMORISING = Phase("memorising", the_cat, "BC-1")
MOVING = Phase("moving", the_cat, "BC-1")
ASKING = Phase("asking", the_cat, "BC-1")
SEARCHING = Phase("searching", waiting_mice, "BC-1", race=True, why_not=(not_eaten, not_placed))
LIFTING = Phase("lifting", the_cat, "BC-1")
OVER = Phase("over", nobody, "BC-16")

CHART = Chart(
    on(LAYING_OUT, LayOut).given(each_item_once, row_is_full).among(rows)
        .do(lay_out).to(MEMORISING),
    on(MEMORISING, Cover)
        .do(cover).to(MOVING),
    on(MOVING, Move).given(stays_in_row, changes_place, not_yet_moved).among(moves)
        .do(move_hat).to(ASKING, when=moves_done).to(MOVING),
    on(ASKING, Ask).given(asks_for_food, item_in_row).among(questions)
        .do(ask).to(SEARCHING),
    on(SEARCHING, Run).given(hat_exists).among(hats)
        .do(run).to(LIFTING, when=all_placed).to(SEARCHING),
    on(LIFTING, Lift).shows(the_row)
        .do(settle).to(OVER, when=match_decided).to(MEMORISING),
    rulebook=RULEBOOK,
)
