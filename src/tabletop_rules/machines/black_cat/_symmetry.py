"""The canonical form. Foods, mice and places in the row are interchangeable."""

from functools import cache

from ...core import State, evolve
from ._rules import CAT, FOODS, Item, Place, Table, arrive


def canonical(state: State[Table]) -> State[Table]:
    """The row is always wrong foods, right food, black cat. Mice are numbered along it."""
    table = state.table
    cheese = table.cheese
    if not table.row:
        return state
    by_item: dict[Item, list[int]] = {item: [] for item in table.row}
    for place in table.runs:
        by_item[table.row[place.hat]].append(cheese[place.seat])
    # The order of arrival decides nothing, except at the right hat.
    at_cat = sorted(by_item.pop(Item.BLACK_CAT))
    at_right = [by_item.pop(table.asked)] if table.asked else []
    crowds = [*sorted(map(sorted, by_item.values())), *at_right, at_cat]

    placed = [bits for crowd in crowds for bits in crowd]
    waiting = sorted([cheese[seat] for seat in table.waiting])
    others = sorted(cheese[CAT + 1 :])
    for bits in placed + waiting:
        others.remove(bits)

    foods = FOODS[: len(table.row) - 1]
    table = evolve(
        table,
        cheese=(cheese[CAT], *placed, *waiting, *others),
        row=(*foods, Item.BLACK_CAT),
        moved=_first(len(table.moved)),
        asked=foods[-1] if table.asked else None,
        waiting=tuple(range(len(placed) + 1, len(placed) + len(waiting) + 1)),
        runs=_runs(tuple(map(len, crowds))),
    )
    return State(state.phase, table)


@cache
def _first(hats: int) -> frozenset[int]:
    return frozenset(range(hats))


@cache
def _runs(crowds: tuple[int, ...]) -> tuple[Place, ...]:
    runs: tuple[Place, ...] = ()
    for hat, size in enumerate(crowds):
        for _ in range(size):
            runs = arrive(runs, len(runs) + 1, hat)
    return runs
