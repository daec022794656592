"""The table, the rules' numbers, and the rule function that a variant may wrap."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Annotated

from attrs import frozen

from ... import core
from ...core import Hidden, Private, Public, SeenBy, State
from ...core._internal import copier
from ._cards import DECK, Card, Cards, Suit

SEATS = 4  # BTC-1
_CAT = Suit.HEARTS  # BTC-4


def sees_offer(state: "State[Table]", seat: int | None) -> bool:
    """BTC-13."""
    return seat == state.table.turn


def sees_hidden(state: "State[Table]", seat: int | None) -> bool:
    """BTC-14."""
    return state.phase == "over"


@frozen
class Pick:
    """A take or trade that awaits its blind pick. `card` is what a trade offers, if it is seen."""

    target: int
    trade: bool = False
    card: Annotated[Card | None, SeenBy(sees_offer)] = None


@frozen(weakref_slot=False)
class Table(core.Table):
    """Where every card is. Each place is kept in card order, so the pile holds no future."""

    pile: Hidden[Cards] = DECK
    aside: Hidden[Cards] = ()
    hidden: Annotated[Card | None, SeenBy(sees_hidden)] = None
    roles: Public[tuple[Suit, ...]] = ()
    hands: Private[Cards] = ((),) * SEATS
    played: Public[Cards] = ()
    blame: Public[tuple[int, ...]] = (0,) * SEATS
    turn: Public[int] = 0
    pick: Public[Pick | None] = None

    def is_cat(self, seat: int) -> bool:
        """Whether that seat owns hearts."""
        return self.roles[seat] is _CAT

    def other_humans(self, seat: int) -> tuple[int, ...]:
        """The humans' seats, but for that one."""
        return _others(seat, self.roles.index(_CAT))


if TYPE_CHECKING:
    import attrs

    evolve_table = attrs.evolve
else:
    evolve_table = copier(Table)


@cache
def _others(seat: int, cat: int) -> tuple[int, ...]:
    return tuple(other for other in range(SEATS) if other not in (seat, cat))


def next_seat(rules: "Rules", table: Table) -> Table:
    """BTC-6."""
    return evolve_table(table, turn=(table.turn + 1) % SEATS)


@frozen
class Rules(core.Rules):
    """The numbers of Blame the Cat! `end_turn` gives the table once a turn is complete."""

    set_aside: int = 6
    human_hand: int = 2
    cat_hand: int = 4
    human_evidence: int = 2
    cat_evidence: int = 3
    guilty_at: int = 3
    end_turn: Callable[["Rules", Table], Table] = next_seat

    def evidence(self, table: Table, seat: int) -> int:
        """The cards that this seat needs for an accusation (BTC-11)."""
        return self.cat_evidence if table.is_cat(seat) else self.human_evidence

    def to_be_dealt(self, table: Table) -> int | None:
        """The first seat whose opening hand is not full (BTC-5)."""
        for seat, hand in enumerate(table.hands):
            if len(hand) < (self.cat_hand if table.is_cat(seat) else self.human_hand):
                return seat
        return None
