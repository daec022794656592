"""What the seats and chance can do."""

from attrs import frozen

from ... import core
from ._cards import Card, in_order


@frozen
class Event(core.Event):
    """Any event of Blame the Cat! A variant's events derive from it too."""


@frozen
class SetAside(Event):
    """Chance sets a card aside, unseen."""

    card: Card


@frozen
class Hide(Event):
    """Chance hides the card that names the culprit."""

    card: Card


@frozen
class Cast(Event):
    """Chance gives the next seat an ace."""

    card: Card


@frozen
class Deal(Event):
    """Chance deals a card to the first hand that is not full."""

    card: Card


@frozen
class Draw(Event):
    """A human draws. `TopCard` follows."""


@frozen
class Trade(Event):
    """A human offers another a card, for one picked blind. `BlindPick` follows."""

    target: int
    card: Card


@frozen
class Take(Event):
    """The Cat takes a card from a human. `BlindPick` follows."""

    target: int


@frozen
class Give(Event):
    """The Cat gives a human a card."""

    target: int
    card: Card


@frozen
class Accuse(Event):
    """A seat plays cards of one suit against its owner. They are kept in card order."""

    cards: tuple[Card, ...]

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        object.__setattr__(self, "cards", in_order(self.cards))


@frozen
class Pass(Event):
    """A seat has nothing else to play."""


@frozen
class TopCard(Event):
    """Chance says which card was drawn."""

    card: Card


@frozen
class BlindPick(Event):
    """Chance says which card came out of the target's hand."""

    card: Card
