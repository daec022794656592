"""Two bots: one saves itself, and one looks for the truth."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from ...core import Event, Report, reads
from ...pieces import Suit
from ._reports import Accused, Drew, Gave, Passed, Took, Traded, View, cards_in
from ._rules import DECK, Accuse, Draw, Give, Take, Trade

E = TypeVar("E", bound=Event)

#: The turns for which a detective gathers evidence, and after which it gives up on the truth.
_PATIENCE = 120
_DESPAIR = 300
_HANDING_OVER = (Trade, Give)
_GATHERING = (Draw, Take)


@reads(feed=False)
def sensible(view: View, feed: Sequence[Report], legal: Sequence[E], rng: Random) -> E:
    """Accuses whoever else is nearest to guilt, and keeps the evidence against itself."""
    own = view.roles[view.turn]

    def worth(event: Event) -> float:
        if isinstance(event, _HANDING_OVER):
            return -1 if event.card.suit is own else 1
        if isinstance(event, Accuse):
            suit = event.cards[0].suit
            return -2 if suit is own else 3 + view.blame[view.roles.index(suit)]
        return 2 if isinstance(event, _GATHERING) else 0

    ranks = [(worth(event), rng.random()) for event in legal]
    return legal[ranks.index(max(ranks))]


def detective(view: View, feed: Sequence[Report], legal: Sequence[E], rng: Random) -> E:
    """Sees as many cards as it can, and then accuses the likeliest culprit, itself included."""
    turns = sum(isinstance(r, Drew | Gave | Took | Traded | Accused | Passed) for r in feed)
    if turns > _DESPAIR:
        return sensible(view, feed, legal, rng)
    odds = _suspicions(view, feed)
    suspect = max(odds, key=odds.__getitem__)
    ready = turns > _PATIENCE or odds[suspect] > 0.6 * sum(odds.values())

    def worth(event: Event) -> float:
        match event:
            case Accuse(cards):
                return 4 if ready and cards[0].suit is suspect else -1
            case Draw():
                return 3
            case Trade(card=card) | Give(card=card) if ready and card.suit is suspect:
                return 0
        return 1

    kinds = {kind: rng.random() for kind in dict.fromkeys(map(type, legal))}
    return max(legal, key=lambda event: (worth(event), kinds[type(event)], rng.random()))


def _suspicions(view: View, feed: Sequence[Report]) -> dict[Suit, float]:
    """In proportion to the chance that each suit is hidden, from the cards not yet seen."""
    seen = set(cards_in(*feed))
    unseen = [card.suit for card in DECK if card not in seen]
    aside = len(DECK) - 1 - view.pile - sum(view.hand_sizes) - len(view.played)
    # An unseen heart cannot have been set aside, so it is likelier than another to be hidden.
    in_play = 1 - aside / (len(unseen) - unseen.count(Suit.HEARTS))
    return {suit: unseen.count(suit) * (1 if suit is Suit.HEARTS else in_play) for suit in Suit}


BOTS = {"sensible": sensible, "detective": detective}
