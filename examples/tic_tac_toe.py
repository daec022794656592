"""Tic-tac-toe: a whole game from a grid, a chart and an invariant.

tabletop-rules play tic-tac-toe --load examples/tic_tac_toe.py
"""

from typing import Annotated, Literal

from attrs import frozen

from tabletop_rules import core
from tabletop_rules.core import Chart, Outcome, Phase, Public, Rules, State, nobody, on, one_of
from tabletop_rules.pieces import Cell, Grid

RULEBOOK = {
    "T-1": "Two seats take turns. Seat 0 is X, and starts.",
    "T-2": "A turn marks an empty cell.",
    "T-3": "Three marks in a line win. A full board with no line is a draw.",
}
Side = Literal["X", "O"]
SIDES: tuple[Side, Side] = "X", "O"


@frozen
class Mark(core.Event):
    secret = secret_choice = False
    cell: Annotated[Cell, range(9)]


@frozen
class Board(core.Table):
    cells: Public[Grid[Side]] = Grid.blank(rows=3, columns=3)


def in_turn(rules: Rules, board: Board) -> tuple[int]:
    return (1 - board.cells.count(None) % 2,)


@one_of("T-2", "Mark an empty cell.", "cell")
def cell_is_empty(rules: Rules, board: Board, seat: int) -> list[int]:
    return board.cells.empty


def put_mark(rules: Rules, board: Board, seat: int, mark: Mark) -> Board:
    return Board(board.cells.put(mark.cell, SIDES[seat]))


def decided(rules: Rules, board: Board) -> bool:
    return None not in board.cells or bool(board.cells.line(3))


def marks_alternate(rules: Rules, state: State[Board]) -> bool:
    return state.table.cells.count("X") - state.table.cells.count("O") in (0, 1)


PLAYING = Phase("playing", in_turn, "T-1")
OVER = Phase[Rules, Board]("over", nobody, "T-3")


class TicTacToe(core.SimpleGame[Board]):
    """Three in a row."""

    name = "tic-tac-toe"
    title = "Tic-tac-toe"
    seat_range = range(2, 3)
    payoff_sum = 0
    max_moves = 9
    invariants = (marks_alternate,)
    chart = Chart(
        on(PLAYING, Mark).given(cell_is_empty).do(put_mark).to(OVER, when=decided).to(PLAYING),
        rulebook=RULEBOOK,
    )

    def make_outcome(self, table: Board) -> Outcome:
        if line := table.cells.line(3):
            return Outcome((SIDES.index(table.cells[line[0]]),), "line")
        return Outcome((), "draw")
