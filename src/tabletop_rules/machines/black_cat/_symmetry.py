"""The canonical form: foods, mice and the wrong hats are interchangeable."""

from functools import cache

from ...core import State, evolve
from ._effects import arrive
from ._events import FOODS, Item
from ._state import CAT, Find, Place, Table


def canonical(state: State[Table]) -> State[Table]:
    """Rename the foods and renumber the mice, and after the question reorder the hats."""
    table, cheese = state.table, state.table.cheese
    crowds: list[list[int]] = [[] for _ in table.row]
    for place in table.runs:
        crowds[place.hat].append(place.seat)
    hats = list(range(len(table.row)))
    if table.asked:
        hats.sort(key=lambda hat: (table.find(hat), [cheese[seat] for seat in crowds[hat]]))

    # The order of arrival counts only among mice at one hat.
    seats: list[int] = [CAT]
    runs: tuple[Place, ...] = ()
    for new_hat, hat in enumerate(hats):
        for seat in crowds[hat]:
            runs = arrive(runs, len(seats), new_hat)
            seats.append(seat)
    first_waiting = len(seats)
    seats += sorted(table.waiting, key=cheese.__getitem__)
    seats += sorted(set(range(len(cheese))).difference(seats), key=cheese.__getitem__)

    row = _row(tuple([table.find(hat) for hat in hats]))
    table = evolve(
        table,
        cheese=tuple([cheese[seat] for seat in seats]),
        row=row,
        asked=table.asked and row[-1],
        waiting=tuple(range(first_waiting, first_waiting + len(table.waiting))),
        runs=runs,
    )
    return State(state.phase, table)


@cache
def _row(finds: tuple[Find, ...]) -> tuple[Item, ...]:
    foods = iter(FOODS)
    return tuple(Item.BLACK_CAT if find is Find.BLACK_CAT else next(foods) for find in finds)
