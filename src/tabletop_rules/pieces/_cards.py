"""The standard deck."""

from enum import StrEnum

_RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Suit(StrEnum):
    """A suit of the standard deck."""

    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"


class Card(StrEnum):
    """One of the 52 cards, written as its rank and suit: `Card("10H")`. `Pile(Card)` is the deck.

    It has a `suit`, a `rank` from `"2"` to `"A"`, and its place in the `order` of the deck: by
    suit, and then by rank with the ace high.
    """

    __slots__ = ("order", "rank", "suit")
    _ignore_ = "written"
    for written in [rank + letter for letter in "CDHS" for rank in _RANKS]:
        vars()[written] = written

    def __init__(self, written: str) -> None:
        place = "CDHS".index(written[-1])
        self.suit: Suit = list(Suit)[place]
        self.rank: str = written[:-1]
        self.order: int = place * len(_RANKS) + _RANKS.index(self.rank)

    def __repr__(self) -> str:
        return f"Card('{self}')"
