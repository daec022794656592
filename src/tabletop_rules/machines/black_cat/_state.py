"""The table, the rules' numbers, and the rule functions that a variant may wrap."""

from collections.abc import Callable
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING, Annotated

from attrs import frozen

from ... import core
from ...core import Public, SeenBy, State
from ...core._internal import copier
from ._events import Item

CAT = 0


@frozen(cache_hash=True)
class Place:
    """Where a mouse sits: on top of a hat, or in front of it."""

    seat: int
    hat: int
    on_top: bool


class Find(IntEnum):
    """What a hat hides, in the order that the cat lifts them (BC-10)."""

    WRONG_FOOD = 0
    BLACK_CAT = 1
    RIGHT = 2


# An enum's members are slow to look up.
_RIGHT = Find.RIGHT
_BLACK_CAT = Find.BLACK_CAT


@cache
def _find(item: Item, asked: Item | None) -> Find:
    if item is asked:
        return Find.RIGHT
    return Find.BLACK_CAT if item is Item.BLACK_CAT else Find.WRONG_FOOD


def sees_row(state: "State[Table]", seat: int | None) -> bool:
    """BC-4."""
    return seat == CAT or state.phase in ("laying_out", "memorising", "over")


@frozen(weakref_slot=False)
class Table(core.Table):
    """Everything on the table. What a round is done with is cleared, so equal positions match."""

    cheese: Public[tuple[int, ...]]
    row: Annotated[tuple[Item, ...], SeenBy(sees_row)] = ()
    rounds_played: Public[int] = 0
    moves_left: Public[int] = 0
    #: The places of the hats that have been moved, while there are moves left.
    moved: Public[frozenset[int]] = frozenset()
    asked: Public[Item | None] = None
    #: The mice that have yet to run.
    waiting: Public[tuple[int, ...]] = ()
    runs: Public[tuple[Place, ...]] = ()

    def find(self, hat: int) -> Find:
        """What a mouse at that hat finds."""
        return _find(self.row[hat], self.asked)

    def mice(self) -> tuple[int, ...]:
        """The mice that have not been eaten (BC-14)."""
        return tuple([seat for seat, bits in enumerate(self.cheese) if bits and seat != CAT])

    def leaders(self) -> tuple[int, ...]:
        """The mice with the most cheese (BC-16)."""
        most = max(self.cheese[1:])
        return tuple([seat for seat in self.mice() if self.cheese[seat] == most])


if TYPE_CHECKING:
    import attrs

    evolve_table = attrs.evolve
else:
    evolve_table = copier(Table)


def every_mouse(rules: "Rules", table: Table) -> tuple[int, ...]:
    """BC-8: each mouse still in the game runs."""
    return table.mice()


def _pay(cheese: list[int], payer: int, payee: int, due: int) -> None:
    """Nobody pays more than they have."""
    bits = due if due < cheese[payer] else cheese[payer]
    cheese[payer] -= bits
    cheese[payee] += bits


def standard_payout(rules: "Rules", table: Table) -> tuple[int, ...]:
    """BC-11 to BC-13: the cat collects, and then pays as far as its supply goes."""
    cheese = list(table.cheese)
    right = []
    for place in table.runs:
        find = table.find(place.hat)
        if find is _RIGHT:
            right.append(place.seat)
        else:
            _pay(cheese, place.seat, CAT, rules.cat_fine if find is _BLACK_CAT else rules.food_fine)
    for seat in right:
        _pay(cheese, CAT, seat, 1)
    if right:  # The first mouse's prize is the round's number, of which it has had one bit.
        _pay(cheese, CAT, right[0], table.rounds_played)
    return tuple(cheese)


@frozen
class Rules(core.Rules):
    """The numbers of Black Cat. `runners` says who runs, and `payout` the cheese after a lift."""

    total_cheese: int = 40
    starting_cheese: int = 3
    hats: int = 5
    moves: int = 2
    rounds: int = 4
    food_fine: int = 1
    cat_fine: int = 2
    runners: Callable[["Rules", Table], tuple[int, ...]] = every_mouse
    payout: Callable[["Rules", Table], tuple[int, ...]] = standard_payout
