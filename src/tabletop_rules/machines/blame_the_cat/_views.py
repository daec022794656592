"""What a seat sees, and what it does not."""

from random import Random

from attrs import frozen

from ... import core
from ...core import State, evolve
from ._cards import DECK, Card, Cards, Suit, in_order
from ._phases import OVER
from ._state import Pick, Table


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
    table, pick = state.table, state.table.pick
    return View(
        roles=table.roles,
        hand=None if seat is None else table.hands[seat],
        hand_sizes=tuple(map(len, table.hands)),
        blame=table.blame,
        pile=len(table.pile),
        played=table.played,
        hidden=table.hidden if state.phase == OVER.name else None,
        turn=table.turn,
        pick=pick and Pick(pick.target, pick.trade, pick.card if seat == table.turn else None),
    )


def disguise(state: State[Table], seat: int | None, rng: Random) -> Table:
    """Shuffle all but the seat's hand, the played cards, and the hidden card once it is shown."""
    table, pick = state.table, state.table.pick
    seen = [*table.played, *(() if seat is None else table.hands[seat])]
    seen += [table.hidden] if table.hidden and state.phase == OVER.name else []
    unseen = [card for card in DECK if card not in seen]
    swap = dict(zip(unseen + seen, rng.sample(unseen, len(unseen)) + seen, strict=True))

    def swapped(cards: Cards) -> Cards:
        return in_order(swap[card] for card in cards)

    return evolve(
        table,
        pile=swapped(table.pile),
        aside=swapped(table.aside),
        hidden=table.hidden and swap[table.hidden],
        hands=tuple(map(swapped, table.hands)),
        pick=pick and evolve(pick, card=pick.card and swap[pick.card]),
    )
