"""Where `legal` looks for each row's events. Each event is built once."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations, groupby

from ...core import meets
from . import _guards as g
from ._cards import ACES, Cards
from ._events import Accuse, BlindPick, Cast, Deal, Give, Hide, SetAside, Take, TopCard, Trade
from ._state import Rules, Table

_set_aside, _hide, _cast, _deal = cache(SetAside), cache(Hide), cache(Cast), cache(Deal)
_top_card, _blind_pick, _accuse = cache(TopCard), cache(BlindPick), cache(Accuse)
_trade, _take, _give = cache(Trade), cache(Take), cache(Give)


@meets(g.aside_from_pile)
def spares(rules: Rules, table: Table, seat: int) -> Sequence[SetAside]:
    return tuple(map(_set_aside, table.pile))


@meets(g.hidden_from_pile)
def clues(rules: Rules, table: Table, seat: int) -> Sequence[Hide]:
    return tuple(map(_hide, table.pile))


def aces(rules: Rules, table: Table, seat: int) -> Sequence[Cast]:
    return tuple(map(_cast, ACES))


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
    hands = table.hands
    return [
        _trade(to, card) for to in table.other_humans(seat) if hands[to] for card in hands[seat]
    ]


@meets(g.takes_from_human)
def takes(rules: Rules, table: Table, seat: int) -> Sequence[Take]:
    """A take from each other human."""
    return tuple(map(_take, table.other_humans(seat)))


@meets(g.gives_to_human, g.gives_own_card)
def gifts(rules: Rules, table: Table, seat: int) -> Sequence[Give]:
    return [_give(to, card) for to in table.other_humans(seat) for card in table.hands[seat]]


@meets(g.is_evidence, g.holds_evidence)
def accusations(rules: Rules, table: Table, seat: int) -> Sequence[Accuse]:
    return all_accusations(table.hands[seat], rules.evidence(table, seat))


@lru_cache(maxsize=4096)
def all_accusations(hand: Cards, size: int) -> tuple[Accuse, ...]:
    suits = groupby(hand, lambda card: card.suit)
    return tuple([_accuse(cards) for _, suit in suits for cards in combinations(suit, size)])
