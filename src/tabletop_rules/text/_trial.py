"""What a few moves of a new game show of its board, where the types do not say."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from random import Random
from typing import Any, NamedTuple

from attrs import evolve

from ..core import CHANCE, AnyGame, Event
from ..core._derived.looks import subject
from ._boards import Board, holds_seats, numbers_in

#: For each seat.
_MOVES = 12
#: With chance's, which may be many more.
_MOST_STEPS = 300
_LEAST_MOVES = 3


class _Move(NamedTuple):
    seat: int
    event: Event
    #: The board's field, before and after it.
    before: Any
    after: Any


def tried(board: Board, game: AnyGame) -> Board:
    """With each seat's piece, and with how events count its cells."""
    moves = []
    with suppress(Exception):  # A fault in the rules is for the kit to report.
        for move in _play(board, game):
            moves.append(move)
    moves = [move for move in moves if board.cells(move.before) and board.cells(move.after)]
    board = _counted(board, moves)
    if holds_seats(board):
        return evolve(board, sides=tuple(range(game.seats)))
    if CHANCE in game.to_act(game.initial()):
        return board  # It may give out the sides.
    put: list[set[object]] = [set() for _ in range(game.seats)]
    for move in moves:
        put[move.seat] |= {piece for _, piece in _filled(board, move)}
    sides = [piece for own in put if len(own) == 1 for piece in own]
    return evolve(board, sides=tuple(sides)) if len(set(sides)) == game.seats > 1 else board


def _play(board: Board, game: AnyGame) -> Iterator[_Move]:
    rng = Random(0)
    state = game.initial()
    left = _MOVES * game.seats
    for _ in range(_MOST_STEPS):
        if not (left and (acting := game.to_act(state))):
            return
        seat = acting[0]
        event = rng.choice(game.legal(state, seat))
        states = state, (state := game.apply(state, seat, event))
        if isinstance(seat, int):
            left -= 1
            yield _Move(
                seat, event, *[getattr(subject(game.view(s)), board.field.name) for s in states]
            )


def _filled(board: Board, move: _Move) -> list[tuple[int, object]]:
    pairs = zip(board.cells(move.before) or (), board.cells(move.after) or (), strict=True)
    return [(at, now) for at, (was, now) in enumerate(pairs) if board.is_empty(was) and now != was]


def _counted(board: Board, moves: Sequence[_Move]) -> Board:
    """The way of counting that every move bears out, if there is one."""
    moves = [move for move in moves if numbers_in(move.event) and _filled(board, move)]
    kinds = frozenset(type(move.event) for move in moves)
    for base, turned in product((0, 1), _ways_round(board)):
        guess = evolve(turned, base=base, counted_by=kinds)
        if len(moves) >= _LEAST_MOVES and all(_bears_out(guess, move) for move in moves):
            return guess
    return board


def _ways_round(board: Board) -> list[Board]:
    """A board that pieces fall into may be kept by column, or from the bottom."""
    if board.is_grid:
        return [board]
    by_column = evolve(board, rows=board.columns, columns=board.rows, is_by_column=True)
    return [evolve(each, is_upside_down=up) for each in (board, by_column) for up in (False, True)]


def _bears_out(board: Board, move: _Move) -> bool:
    cells = board.cells(move.before) or ()
    meant = board.cell_of(move.event, cells)
    is_turned = board.is_by_column or board.is_upside_down
    if is_turned and board.column_of(move.event) is None:
        return False
    return [at for at, _ in _filled(board, move)] == [meant]
