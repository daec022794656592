"""What the cards are called, and which of them typed words name."""

import re
from functools import lru_cache, partial

from ..core import N_, T_, Language
from ._cards import Card, Suit

__all__ = [
    "full_name", "in_a_row", "rank_name", "read_cards", "read_suit", "short", "spoken", "suit_name",
]  # fmt: skip

_SUITS = {
    Suit.CLUBS: N_("clubs"),
    Suit.DIAMONDS: N_("diamonds"),
    Suit.HEARTS: N_("hearts"),
    Suit.SPADES: N_("spades"),
}
_COURTS = {
    "J": N_("the jack of {suit}"),
    "Q": N_("the queen of {suit}"),
    "K": N_("the king of {suit}"),
    "A": N_("the ace of {suit}"),
}
_TYPED_SUITS = {
    Suit.CLUBS: T_("clubs|club|♣|♧"),
    Suit.DIAMONDS: T_("diamonds|diamond|♦|♢"),
    Suit.HEARTS: T_("hearts|heart|♥|♡|❤"),
    Suit.SPADES: T_("spades|spade|♠|♤"),
}
_TYPED_COURTS = {"J": T_("jack|j"), "Q": T_("queen|q"), "K": T_("king|k"), "A": T_("ace|a")}
#: As in a record. Every language takes it.
_CODE = re.compile(r"(10|[2-9jqka]) ?([cdhs])")


def suit_name(suit: Suit, language: Language) -> str:
    """A suit's name in the plural, such as "hearts"."""
    return language.gettext(_SUITS[suit])


@lru_cache(maxsize=1024)
def short(card: str, language: Language) -> str:
    """A card's name as it is listed and typed, such as "QS".

    English has the card's code, and other languages may use its suit's name. A reader who types
    nothing gets its `full_name`.
    """
    if not language.is_typed:
        return full_name(Card(card), language)
    rank = card[:-1]
    values = {"letter": card[-1], "suit": suit_name(Card(card).suit, language)}
    match rank:
        case "J":
            return language.pgettext("a card", "J{letter}", **values)
        case "Q":
            return language.pgettext("a card", "Q{letter}", **values)
        case "K":
            return language.pgettext("a card", "K{letter}", **values)
        case "A":
            return language.pgettext("a card", "A{letter}", **values)
    return language.pgettext("a card", "{number}{letter}", number=rank, **values)


@lru_cache(maxsize=4096)
def in_a_row(cards: tuple[Card, ...], language: Language) -> str:
    """The `short` names of those cards on one line, as a hand is listed."""
    if cards and not language.is_typed:
        return language.listed([short(card, language) for card in cards])
    row = short(cards[0], language) if cards else language.gettext("none")
    for card in cards[1:]:
        row = language.gettext("{cards} {card}", cards=row, card=short(card, language))
    return row


@lru_cache(maxsize=1024)
def spoken(card: str, language: Language) -> str:
    """A card's name as the object of a sentence, such as "the queen of spades"."""
    rank = card[:-1]
    suit = suit_name(Card(card).suit, language)
    if rank in _COURTS:
        return language.gettext(_COURTS[rank], suit=suit)
    return language.gettext("the {number} of {suit}", number=rank, suit=suit)


def rank_name(card: Card, language: Language) -> str:
    """A card's rank as it is printed in its corner, such as "Q"."""
    match card[:-1]:
        case "J":
            return language.pgettext("on a card", "J")
        case "Q":
            return language.pgettext("on a card", "Q")
        case "K":
            return language.pgettext("on a card", "K")
        case "A":
            return language.pgettext("on a card", "A")
    return card[:-1]


def full_name(card: Card, language: Language) -> str:
    """A card's name on its own, as a screen reader says it: "queen of spades"."""
    rank = card[:-1]
    suit = suit_name(card.suit, language)
    match rank:
        case "J":
            return language.gettext("jack of {suit}", suit=suit)
        case "Q":
            return language.gettext("queen of {suit}", suit=suit)
        case "K":
            return language.gettext("king of {suit}", suit=suit)
        case "A":
            return language.gettext("ace of {suit}", suit=suit)
    return language.gettext("{number} of {suit}", number=rank, suit=suit)


def read_suit(typed: str, language: Language) -> Suit | None:
    """The suit that words such as "hearts" or "a heart" name, or `None`."""
    for found in language.readings(typed, "[a|an|the|my] {suit} [card]"):
        if suit := _suit(found["suit"], language):
            return suit
    return None


def read_cards(typed: str, language: Language) -> list[Card]:
    """The cards that words name, or none if there are other words too."""
    if not _CODE.sub("", typed).strip(" ,"):
        return [Card((rank + letter).upper()) for rank, letter in _CODE.findall(typed)]
    return language.read_list(typed, partial(_card, language=language))


@lru_cache(maxsize=1024)  # A long line is read in many ways, which share their words.
def _card(typed: str, language: Language) -> Card | None:
    for found in language.readings(typed, "[the|my] {card}"):
        if code := _CODE.fullmatch(found["card"]):
            return Card((code[1] + code[2]).upper())
        for parts in language.readings(found["card"], "{rank} [of] {suit}"):
            rank = _rank(parts["rank"], language)
            suit = _suit(parts["suit"], language)
            if rank and suit:
                return Card(rank + suit[0].upper())
    return None


def _rank(typed: str, language: Language) -> str | None:
    if any(typed == card.rank for card in Card):
        return typed
    return next((rank for rank, each in _TYPED_COURTS.items() if language.means(typed, each)), None)


@lru_cache(maxsize=1024)
def _suit(typed: str, language: Language) -> Suit | None:
    suits = _TYPED_SUITS.items()
    return next(
        (suit for suit, each in suits if typed == suit[0] or language.means(typed, each)), None
    )
