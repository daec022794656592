"""What each event does to the table."""

from functools import cache
from typing import TypeVar

from ._events import Ask, Cover, Item, LayOut, Lift, Move, Run
from ._state import Place, Rules, Table, evolve_table

X = TypeVar("X")


def shifted(row: tuple[X, ...], hat: int, to: int) -> tuple[X, ...]:
    """BC-5: take one out of the row, and put it back at another place."""
    rest = row[:hat] + row[hat + 1 :]
    return (*rest[:to], row[hat], *rest[to:])


# These are cached so that millions of tables can share a few rows, sets, seats and places.


@cache
def _row_after(row: tuple[Item, ...], hat: int, to: int) -> tuple[Item, ...]:
    return shifted(row, hat, to)


@cache
def moved_after(moved: frozenset[int], hats: int, hat: int, to: int) -> frozenset[int]:
    """The places of the moved hats, after one more move."""
    order = shifted(tuple(range(hats)), hat, to)
    return frozenset(order.index(place) for place in (*moved, hat))


@cache
def _without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(other for other in seats if other != seat)


_place = cache(Place)
_NONE: frozenset[int] = frozenset()


def lay_out(rules: Rules, table: Table, seat: int, event: LayOut) -> Table:
    return evolve_table(table, row=event.row)


def cover(rules: Rules, table: Table, seat: int, event: Cover) -> Table:
    return evolve_table(table, moves_left=rules.moves)


def move_hat(rules: Rules, table: Table, seat: int, move: Move) -> Table:
    left = table.moves_left - 1
    moved = moved_after(table.moved, rules.hats, move.hat, move.to) if left else _NONE
    return evolve_table(
        table, row=_row_after(table.row, move.hat, move.to), moves_left=left, moved=moved
    )


def ask(rules: Rules, table: Table, seat: int, event: Ask) -> Table:
    return evolve_table(table, asked=event.item, waiting=rules.runners(rules, table))


def run(rules: Rules, table: Table, seat: int, event: Run) -> Table:
    return evolve_table(
        table, waiting=_without(table.waiting, seat), runs=arrive(table.runs, seat, event.hat)
    )


def arrive(runs: tuple[Place, ...], seat: int, hat: int) -> tuple[Place, ...]:
    """The places after one more mouse arrives. The first at a hat sits on it (BC-9)."""
    for place in runs:
        if place.hat == hat:
            return (*runs, _place(seat, hat, False))
    return (*runs, _place(seat, hat, True))


def settle(rules: Rules, table: Table, seat: int, event: Lift) -> Table:
    """The row stays as it is, to open the next round (BC-15)."""
    cheese = rules.payout(rules, table)
    return evolve_table(
        table, cheese=cheese, rounds_played=table.rounds_played + 1, asked=None, runs=()
    )
