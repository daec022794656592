"""The canonical form. Ranks decide nothing. After the deal, nor do human suits or seat numbers."""

from ...core import Pile, State, evolve
from ...pieces import Card, Suit
from ._rules import CASTING, DEALING, DECK, HIDING, SEATS, SETTING_ASIDE, Table

_BEFORE_PLAY = {phase.name for phase in (SETTING_ASIDE, HIDING, CASTING, DEALING)}
_ROLES = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)
_BY_SUIT = {suit: [card for card in DECK if card.suit is suit] for suit in Suit}


def canonical(state: State[Table]) -> State[Table]:
    """The Cat sits last, and each suit's ranks rise from one place to the next."""
    table = state.table
    seats = list(range(SEATS))
    suits = {suit: suit for suit in Suit}
    if state.phase not in _BEFORE_PLAY:
        first = table.roles.index(Suit.HEARTS) + 1
        seats = seats[first:] + seats[:first]
        suits = {table.roles[seat]: role for seat, role in zip(seats, _ROLES, strict=True)}
    fresh = {old: iter(_BY_SUIT[new]) for old, new in suits.items()}

    def renamed(cards: Pile[Card]) -> Pile[Card]:
        return Pile([next(fresh[card.suit]) for card in cards])

    hands = tuple([renamed(table.hands[seat]) for seat in seats])
    pick = table.pick
    turn = seats.index(table.turn)
    if pick:
        offered = None
        if pick.card:
            offered = next(card for card in hands[turn] if card.suit is suits[pick.card.suit])
        pick = evolve(pick, target=seats.index(pick.target), card=offered)
    table = evolve(
        table,
        hands=hands,
        hidden=renamed(table.hidden),
        aside=renamed(table.aside),
        played=renamed(table.played),
        pile=renamed(table.pile),
        roles=table.roles if state.phase in _BEFORE_PLAY else _ROLES,
        blame=tuple([table.blame[seat] for seat in seats]),
        turn=turn,
        pick=pick,
    )
    return State(state.phase, table)
