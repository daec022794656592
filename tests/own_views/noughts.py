"""Tic-tac-toe with a view of its own, and nothing declared."""

from attrs import frozen

from tabletop_rules import core
from tabletop_rules.core import Chart, Outcome, Phase, Rules, State, nobody, on, one_of

RULEBOOK = {
    "T-1": "Two seats take turns. Seat 0 is X, and starts.",
    "T-2": "A turn marks an empty cell. The cells are 0 to 8, row by row.",
    "T-3": "Three marks in a line win. A full board with no line is a draw.",
}
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@frozen
class Mark(core.Event):
    secret = secret_choice = False
    cell: int


@frozen
class Board(core.Table):
    cells: str = "." * 9


@frozen
class View(core.View):
    rows: tuple[str, ...]


def in_turn(rules: Rules, board: Board) -> tuple[int]:
    return (1 - board.cells.count(".") % 2,)


@one_of("T-2", "Mark an empty cell, from 0 to 8.", "cell")
def cell_is_empty(rules: Rules, board: Board, seat: int) -> list[int]:
    return [cell for cell, mark in enumerate(board.cells) if mark == "."]


def put_mark(rules: Rules, board: Board, seat: int, mark: Mark) -> Board:
    return Board(board.cells[: mark.cell] + "XO"[seat] + board.cells[mark.cell + 1 :])


def winners(cells: str) -> tuple[int, ...]:
    for a, b, c in LINES:
        if "." != cells[a] == cells[b] == cells[c]:
            return ("XO".index(cells[a]),)
    return ()


def decided(rules: Rules, board: Board) -> bool:
    return "." not in board.cells or bool(winners(board.cells))


def marks_alternate(rules: Rules, state: State[Board]) -> bool:
    return state.table.cells.count("X") - state.table.cells.count("O") in (0, 1)


PLAYING = Phase("playing", in_turn, "T-1")
OVER = Phase[Rules, Board]("over", nobody, "T-3")


class TicTacToe(core.Game[Rules, Board, Mark, View, Outcome]):
    """Three in a row."""

    name = "tic-tac-toe"
    seat_range = range(2, 3)
    invariants = (marks_alternate,)
    chart = Chart(
        on(PLAYING, Mark).given(cell_is_empty).do(put_mark).to(OVER, when=decided).to(PLAYING),
        rulebook=RULEBOOK,
    )

    def make_view(self, state: State[Board], seat: int | None) -> View:
        return View(rows=tuple(state.table.cells[at : at + 3] for at in (0, 3, 6)))

    def make_outcome(self, table: Board) -> Outcome:
        return Outcome(winners(table.cells), "line" if winners(table.cells) else "draw")
