"""The guards, each with its rule, and the conditions that choose a branch."""

from ...core import Event, guard
from ._events import Ask, Item, LayOut, Move, Run
from ._state import CAT, Rules, Table


@guard("BC-3", "Each item is laid out only once.")
def each_item_once(rules: Rules, table: Table, seat: int, lay_out: LayOut) -> bool:
    return len(set(lay_out.row)) == len(lay_out.row)


@guard("BC-3", "Lay out all {rules.hats} items.")
def row_is_full(rules: Rules, table: Table, seat: int, lay_out: LayOut) -> bool:
    return len(lay_out.row) == rules.hats


@guard("BC-5", "Move one of the {rules.hats} hats to one of the {rules.hats} places.")
def stays_in_row(rules: Rules, table: Table, seat: int, move: Move) -> bool:
    return 0 <= move.hat < rules.hats and 0 <= move.to < rules.hats


@guard("BC-5", "A hat must move to another place.")
def changes_place(rules: Rules, table: Table, seat: int, move: Move) -> bool:
    return move.hat != move.to


@guard("BC-6", "That hat has been moved this round. Move another.")
def not_yet_moved(rules: Rules, table: Table, seat: int, move: Move) -> bool:
    return move.hat not in table.moved


@guard("BC-7", "The cat never asks about itself. Ask for a food.")
def asks_for_food(rules: Rules, table: Table, seat: int, ask: Ask) -> bool:
    return ask.item is not Item.BLACK_CAT


@guard("BC-7", "That item is not in the row. Ask for one that is.")
def item_in_row(rules: Rules, table: Table, seat: int, ask: Ask) -> bool:
    return ask.item in table.row


@guard("BC-8", "Run to one of the {rules.hats} hats.")
def hat_exists(rules: Rules, table: Table, seat: int, run: Run) -> bool:
    return 0 <= run.hat < rules.hats


@guard("BC-14", "You have been eaten, and run no more.")
def not_eaten(rules: Rules, table: Table, seat: int, event: Event) -> bool:
    return not isinstance(event, Run) or seat == CAT or seat in table.mice()


@guard("BC-8", "You have already run this round.")
def not_placed(rules: Rules, table: Table, seat: int, event: Event) -> bool:
    return not isinstance(event, Run) or all(place.seat != seat for place in table.runs)


def moves_done(rules: Rules, table: Table) -> bool:
    return not table.moves_left


def all_placed(rules: Rules, table: Table) -> bool:
    return not table.waiting


def match_decided(rules: Rules, table: Table) -> bool:
    """BC-16."""
    return table.rounds_played >= rules.rounds or not table.mice()
