"""The deck."""

from bisect import insort
from collections.abc import Iterable
from enum import StrEnum
from operator import attrgetter

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Suit(StrEnum):
    """A suit, and so a role: whoever owns hearts is the Cat (BTC-4)."""

    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"


class Card(StrEnum):
    """A card, made from its rank and suit: `Card("10H")`. `order` is its place in card order."""

    _ignore_ = "written"
    for written in [rank + letter for letter in "CDHS" for rank in RANKS]:
        vars()[written] = written

    def __init__(self, written: str) -> None:
        place = "CDHS".index(written[-1])
        self.suit: Suit = list(Suit)[place]
        self.order: int = place * len(RANKS) + RANKS.index(written[:-1])

    def __repr__(self) -> str:
        return f"Card('{self}')"


Cards = tuple[Card, ...]

# BTC-1
ACES = tuple(card for card in Card if card.startswith("A"))
DECK = tuple(card for card in Card if card not in ACES)

_ORDER = attrgetter("order")


def in_order(cards: Iterable[Card]) -> Cards:
    """Those cards in card order: by suit, then by rank from 2 up."""
    return tuple(sorted(cards, key=_ORDER))


def plus(cards: Cards, card: Card) -> Cards:
    more = [*cards]
    insort(more, card, key=_ORDER)
    return tuple(more)


def minus(cards: Cards, card: Card) -> Cards:
    fewer = [*cards]
    fewer.remove(card)
    return tuple(fewer)
