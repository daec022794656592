"""Blame the Cat! as numbers."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, zip_longest

from ...core import Encoding, Report, one_hot
from ...pieces import Card, Suit
from ._reports import View, cards_in
from ._rules import (
    ACES,
    CHART,
    DECK,
    SEATS,
    Accuse,
    BlindPick,
    Cast,
    Deal,
    Draw,
    Give,
    Hide,
    Pass,
    Rules,
    SetAside,
    Take,
    TopCard,
    Trade,
)

_PLACES = {card: place for place, card in enumerate(DECK)}
_NO_CARDS = (0.0,) * len(DECK)
_ROLES = {role: one_hot(role, Suit) for role in (*Suit, None)}


def encoding(rules: Rules) -> Encoding[View]:
    seats = range(SEATS)
    return Encoding(
        events=(
            Draw(),
            Pass(),
            *[Take(seat) for seat in seats],
            *[Trade(seat, card) for seat in seats for card in DECK],
            *[Give(seat, card) for seat in seats for card in DECK],
            *_accusations(rules.human_evidence),
            *_accusations(rules.cat_evidence),
        ),
        chance_events=(
            *map(Cast, ACES),
            *[kind(card) for kind in (SetAside, Hide, Deal, TopCard, BlindPick) for card in DECK],
        ),
        observe=_Observer(rules),
        max_moves=1000,
    )


def _accusations(count: int) -> list[Accuse]:
    suits = [[card for card in DECK if card.suit is suit] for suit in Suit]
    return [Accuse(cards) for suit in suits for cards in combinations(suit, count)]


class _Observer:
    """The cards in the hand, those played and those ever seen, and then the seats."""

    def __init__(self, rules: Rules) -> None:
        self._guilty_at = rules.guilty_at
        #: By seat: the last feed, and the cards that it showed. The next may go on from it.
        self._seen: dict[int | None, tuple[Sequence[Report], Sequence[float]]] = {}

    def __call__(self, view: View, feed: Sequence[Report]) -> list[float]:
        numbers = _marked(_NO_CARDS, view.hand or ())
        numbers += _marked(_NO_CARDS, view.played)
        numbers += self._ever_seen(view.seat, tuple(feed))
        numbers += _stage(view.phase, view.seat, view.turn)
        for role, size, blame in zip_longest(view.roles, view.hand_sizes, view.blame):
            numbers += _ROLES[role]
            numbers += size / len(DECK), blame / self._guilty_at
        numbers.append(view.pile / len(DECK))
        return numbers

    def _ever_seen(self, seat: int | None, feed: tuple[Report, ...]) -> Sequence[float]:
        known, seen = self._seen.get(seat, ((), _NO_CARDS))
        if feed[: len(known)] != known:
            known = ()
            seen = _NO_CARDS
        seen = _marked(seen, cards_in(*feed[len(known) :]))
        self._seen[seat] = feed, seen
        return seen


def _marked(numbers: Sequence[float], cards: Iterable[Card]) -> list[float]:
    marked = list(numbers)
    for card in cards:
        marked[_PLACES[card]] = 1.0
    return marked


@cache
def _stage(phase: str, seat: int | None, turn: int) -> Sequence[float]:
    return one_hot(phase, CHART.phases) + one_hot(seat, range(SEATS)) + one_hot(turn, range(SEATS))
