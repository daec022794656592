"""What a seat sees."""

from attrs import frozen

from ... import core
from ...core import State
from ._cards import Card, Suit
from ._state import Pick, Table, sees_hidden, sees_offer


@frozen
class View(core.View):
    """What a seat sees. A spectator's `hand` is `None`, and so is `hidden` until the end."""

    roles: tuple[Suit, ...]
    hand: tuple[Card, ...] | None
    hand_sizes: tuple[int, ...]
    blame: tuple[int, ...]
    pile: int
    played: tuple[Card, ...]
    hidden: Card | None
    turn: int
    pick: Pick | None


def view_of(state: State[Table], seat: int | None) -> View:
    table = state.table
    pick = state.table.pick
    if pick and not sees_offer(state, seat):
        pick = Pick(pick.target, pick.trade)
    return View(
        roles=table.roles,
        hand=None if seat is None else table.hands[seat],
        hand_sizes=tuple(map(len, table.hands)),
        blame=table.blame,
        pile=len(table.pile),
        played=table.played,
        hidden=table.hidden if sees_hidden(state, seat) else None,
        turn=table.turn,
        pick=pick,
    )
