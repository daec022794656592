"""What a viewer's feed tells of the cards' ways from hand to hand.

A card that enters a hand becomes a token, which stands for any card of its *batch*: the one card
if it was seen, or else the pile that it came from. Each time a card shows, that hand gives up a
token of its batch.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ...core import Pile, Report
from ...pieces import Card
from ._reports import Accused, Dealt, Drew, Gave, Passed, Reshuffled, Took, Traded
from ._rules import DECK, SEATS


class Link(NamedTuple):
    """One thing that happened to a hand. `sizes` are those of the hands before it."""

    kind: Literal["enter", "show", "move", "swap", "pass"]
    seat: int
    #: The batch for `enter` and `show`, and the second seat for `move` and `swap`.
    other: int
    card: Card | None
    sizes: tuple[int, ...]

    def moves(self) -> list[tuple[int, int]]:
        """The giver and taker of each card that changes hands unseen."""
        if self.kind == "move":
            return [(self.seat, self.other)]
        if self.kind == "swap":
            return [(self.seat, self.other), (self.other, self.seat)]
        return []


class Trail:
    """A feed as links. A token is the place of its `enter` link.

    A seen card's batch is its token plus one. The deck is batch 0, and refilled piles are below 0.
    """

    def __init__(self, feed: Sequence[Report]) -> None:
        self.links: list[Link] = []
        #: The batch of each card that is not face up.
        self.batches = dict.fromkeys(DECK, 0)
        #: The batch that the pile is of.
        self.pile = 0
        self.sizes = [0] * SEATS
        for report in feed:
            self._read(report)

    def last_seen_with(self, seat: int | None) -> Pile[Card]:
        """The cards that were last seen going to that seat's hand."""
        seen = [(card, batch) for card, batch in self.batches.items() if batch > 0]
        return Pile(card for card, batch in seen if self.links[batch - 1].seat == seat)

    def _read(self, report: Report) -> None:
        match report:
            case Dealt(seat, card) | Drew(seat, card):
                self._enter(seat, card)
            case Gave(giver, taker, card) | Took(taker, giver, card):
                self._hand_over(giver, taker, card)
            case Traded(seat, target, None, None):
                self.links.append(Link("swap", seat, target, None, tuple(self.sizes)))
            case Traded(seat, target, gave, took):
                self._hand_over(target, seat, took)
                self._hand_over(seat, target, gave)
            case Accused(seat, _, cards):
                for card in cards:
                    self._show(seat, card)
            case Passed(seat):
                self.links.append(Link("pass", seat, 0, None, tuple(self.sizes)))
            case Reshuffled():
                self.pile = -len(self.links)
                self.batches = dict.fromkeys(DECK, self.pile) | self.batches

    def _enter(self, seat: int, card: Card | None) -> None:
        batch = len(self.links) + 1 if card else self.pile
        if card:
            self.batches[card] = batch
        self.links.append(Link("enter", seat, batch, None, tuple(self.sizes)))
        self.sizes[seat] += 1

    def _show(self, seat: int, card: Card) -> None:
        self.links.append(Link("show", seat, self.batches.pop(card, 0), card, tuple(self.sizes)))
        self.sizes[seat] -= 1

    def _hand_over(self, giver: int, taker: int, card: Card | None) -> None:
        if card:
            self._show(giver, card)
            self._enter(taker, card)
        else:
            self.links.append(Link("move", giver, taker, None, tuple(self.sizes)))
            self.sizes[giver] -= 1
            self.sizes[taker] += 1
