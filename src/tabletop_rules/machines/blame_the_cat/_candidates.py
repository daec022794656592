"""Where `legal` looks for each row's events. Each event is built once."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import combinations
from typing import TypeVar

from ...core import meets
from . import _guards as g
from ._cards import ACES, DECK, Card, Cards, Suit
from ._events import Accuse, BlindPick, Cast, Deal, Give, Hide, SetAside, Take, TopCard, Trade
from ._state import SEATS, Rules, Table

X = TypeVar("X")


def _by_card(event: Callable[[Card], X]) -> Callable[[Card], X]:
    return {card: event(card) for card in DECK}.__getitem__


_set_aside, _hide, _deal = _by_card(SetAside), _by_card(Hide), _by_card(Deal)
_top_card, _blind_pick = _by_card(TopCard), _by_card(BlindPick)
_trade_with = [_by_card(partial(Trade, seat)) for seat in range(SEATS)]
_give_to = [_by_card(partial(Give, seat)) for seat in range(SEATS)]
_take, _accuse = cache(Take), cache(Accuse)
_CASTS = tuple(map(Cast, ACES))
_SPARE = frozenset(card for card in DECK if card.suit is not Suit.HEARTS)


@meets(g.aside_from_pile, g.not_a_heart)
def spares(rules: Rules, table: Table, seat: int) -> Sequence[SetAside]:
    return tuple(map(_set_aside, filter(_SPARE.__contains__, table.pile)))


@meets(g.hidden_from_pile)
def clues(rules: Rules, table: Table, seat: int) -> Sequence[Hide]:
    return tuple(map(_hide, table.pile))


def aces(rules: Rules, table: Table, seat: int) -> Sequence[Cast]:
    return _CASTS


@meets(g.dealt_from_pile)
def deals(rules: Rules, table: Table, seat: int) -> Sequence[Deal]:
    return tuple(map(_deal, table.pile))


@meets(g.drawn_from_pile)
def top_cards(rules: Rules, table: Table, seat: int) -> Sequence[TopCard]:
    return tuple(map(_top_card, table.pile))


@meets(g.in_targets_hand)
def picks(rules: Rules, table: Table, seat: int) -> Sequence[BlindPick]:
    assert table.pick is not None
    return tuple(map(_blind_pick, table.hands[table.pick.target]))


@meets(g.trades_with_human, g.trades_own_card, g.partner_has_card)
def trades(rules: Rules, table: Table, seat: int) -> Sequence[Trade]:
    events: list[Trade] = []
    for target in table.other_humans(seat):
        if table.hands[target]:
            events += map(_trade_with[target], table.hands[seat])
    return events


@meets(g.takes_from_human, g.target_has_card)
def takes(rules: Rules, table: Table, seat: int) -> Sequence[Take]:
    return [_take(target) for target in table.other_humans(seat) if table.hands[target]]


@meets(g.gives_to_human, g.gives_own_card)
def gifts(rules: Rules, table: Table, seat: int) -> Sequence[Give]:
    events: list[Give] = []
    for target in table.other_humans(seat):
        events += map(_give_to[target], table.hands[seat])
    return events


@meets(g.is_evidence, g.holds_evidence)
def accusations(rules: Rules, table: Table, seat: int) -> Sequence[Accuse]:
    return all_accusations(table.hands[seat], rules.evidence(table, seat))


def all_accusations(hand: Cards, size: int) -> tuple[Accuse, ...]:
    """A hand is in card order, so each suit's cards lie together."""
    events: tuple[Accuse, ...] = ()
    start = 0
    for end, card in enumerate(hand, start=1):
        if end == len(hand) or hand[end].suit is not card.suit:
            if end - start >= size:
                events += _within_suit(hand[start:end], size)
            start = end
    return events


@lru_cache(maxsize=4096)
def _within_suit(cards: Cards, size: int) -> tuple[Accuse, ...]:
    return tuple(map(_accuse, combinations(cards, size)))
