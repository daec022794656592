"""Connect Four: a grid, whose columns events name.

tabletop-rules play connect-four --load examples/connect_four.py --bots search
"""

from enum import StrEnum
from typing import Annotated

from attrs import frozen

from tabletop_rules import core
from tabletop_rules.core import Chart, Look, Outcome, Public, Rules, guard, on
from tabletop_rules.pieces import Column, Grid

RULEBOOK = {
    "F-1": "Get four of your discs in a line: across, upright or slanting.",
    "F-2": "Two seats take turns. Seat 0 is red, and starts.",
    "F-3": "A turn drops a disc into a column that has room. It falls as far as it can.",
    "F-4": "A full board with no line is a draw.",
}


class Disc(StrEnum):
    RED, YELLOW = "red", "yellow"


DISCS = tuple(Disc)


@frozen
class Drop(core.Event):
    secret = secret_choice = False
    column: Annotated[Column, range(7)]


@frozen
class Table(core.Table):
    board: Annotated[Public[Grid[Disc]], Look(colour="#3766c4")] = Grid.blank(rows=6, columns=7)


def in_turn(rules: Rules, table: Table) -> tuple[int]:
    return (table.board.count(None) % 2,)


@guard("F-3", "That column is full.")
def has_room(rules: Rules, table: Table, seat: int, drop: Drop) -> bool:
    return table.board[drop.column] is None


def fall(rules: Rules, table: Table, seat: int, drop: Drop) -> Table:
    lowest = max(cell for cell in table.board.column(drop.column) if table.board[cell] is None)
    return Table(table.board.put(lowest, DISCS[seat]))


def decided(rules: Rules, table: Table) -> bool:
    return None not in table.board or bool(table.board.line(4))


Phase = core.Phase[Rules, Table]
DROPPING = Phase("dropping", in_turn, "F-2", event_rule="F-3")
OVER = Phase("over", core.nobody, "F-1")


class ConnectFour(core.SimpleGame[Table]):
    """Four in a line, on a board that stands upright."""

    name = "connect-four"
    title = "Connect Four"
    seat_range = range(2, 3)
    payoff_sum = 0
    max_moves = 42
    chart = Chart(
        on(DROPPING, Drop).given(has_room).do(fall).to(OVER, when=decided).to(DROPPING)
            .says("{who} drops a disc into column {column}."),
        rulebook=RULEBOOK,
    )  # fmt: skip

    def make_outcome(self, table: Table) -> Outcome:
        if line := table.board.line(4):
            return Outcome((DISCS.index(table.board[line[0]]),), "line")
        return Outcome((), "draw")
