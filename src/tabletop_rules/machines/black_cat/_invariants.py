"""What holds in every state."""

from ...core import State
from ._reports import round_of
from ._rules import LAYING_OUT, Item, Rules, Table


def cheese_is_conserved(rules: Rules, state: State[Table]) -> bool:
    """Cheese sums to the total, and no holding is negative."""
    return sum(state.table.cheese) == rules.total_cheese and min(state.table.cheese) >= 0


def row_is_whole(rules: Rules, state: State[Table]) -> bool:
    """Once laid out, the row has a different item under each hat, the black cat among them."""
    row = state.table.row
    if state.phase == LAYING_OUT.name:
        return not row
    return len(row) == len(set(row)) == rules.hats and Item.BLACK_CAT in row


def one_mouse_on_a_hat(rules: Rules, state: State[Table]) -> bool:
    """The first mouse at a hat sits on it, and no other does. A mouse is at one hat at most."""
    hats = set()
    seats = set(state.table.waiting)
    for place in state.table.runs:
        if place.on_top == (place.hat in hats) or place.seat in seats:
            return False
        hats.add(place.hat)
        seats.add(place.seat)
    return True


def eaten_mice_rest(rules: Rules, state: State[Table]) -> bool:
    """A mouse with no cheese never runs."""
    table = state.table
    running = [*table.waiting, *[place.seat for place in table.runs]]
    return all(table.cheese[seat] for seat in running)


def rounds_are_bounded(rules: Rules, state: State[Table]) -> bool:
    """After the last round there is at most one more, among mice that are level in the lead."""
    beyond = round_of(state) - rules.rounds
    return beyond <= 0 or (beyond == 1 and len(state.table.leaders()) > 1)


INVARIANTS = (
    cheese_is_conserved,
    row_is_whole,
    one_mouse_on_a_hat,
    eaten_mice_rest,
    rounds_are_bounded,
)
