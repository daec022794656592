"""What each viewer sees happen. A card is `None` for those who do not see it (BTC-13)."""

from collections.abc import Iterator

from attrs import frozen

from ... import core
from ...core import Report, Step
from ._cards import Card, Suit
from ._events import Accuse, BlindPick, Cast, Deal, Give, Pass, TopCard
from ._outcome import Outcome
from ._state import Rules, Table


@frozen
class RoleCast(Report):
    """A seat got its ace."""

    seat: int
    suit: Suit


@frozen
class Dealt(Report):
    """A seat was dealt a card."""

    seat: int
    card: Card | None


@frozen
class Drew(Report):
    """A seat drew a card."""

    seat: int
    card: Card | None


@frozen
class Gave(Report):
    """A seat gave its target a card."""

    seat: int
    target: int
    card: Card | None


@frozen
class Took(Report):
    """A seat took a card from its target."""

    seat: int
    target: int
    card: Card | None


@frozen
class Traded(Report):
    """A seat gave its target one card, and took another."""

    seat: int
    target: int
    gave: Card | None
    took: Card | None


@frozen
class Accused(Report):
    """A seat played cards, and its target got a blame token."""

    seat: int
    target: int
    cards: tuple[Card, ...]


@frozen
class Passed(Report):
    """A seat had nothing else to play."""

    seat: int


@frozen
class Reshuffled(Report):
    """The played cards became the pile."""


@frozen
class Ended(core.Ended):
    """The game is over, and the hidden card is shown."""

    outcome: Outcome
    hidden: Card


REPORT_TYPES = (RoleCast, Dealt, Drew, Gave, Took, Traded, Accused, Passed, Ended)


def reports_of(rules: Rules, step: Step[Table], viewer: int | None) -> Iterator[Report]:
    table = step.before.table
    seat, pick = table.turn, table.pick
    match step.event:
        case Cast(card):
            yield RoleCast(len(table.roles), card.suit)
        case Deal(card) if (receiver := rules.to_be_dealt(table)) is not None:
            yield Dealt(receiver, card if viewer == receiver else None)
        case TopCard(card):
            yield Drew(seat, card if viewer == seat else None)
        case Give(target, card):
            yield Gave(seat, target, card if viewer in (seat, target) else None)
        case BlindPick(card) if pick:
            gave, took = (pick.card, card) if viewer in (seat, pick.target) else (None, None)
            target = pick.target
            yield Traded(seat, target, gave, took) if pick.trade else Took(seat, target, took)
        case Accuse(cards):
            yield Accused(seat, table.roles.index(cards[0].suit), cards)
        case Pass():
            yield Passed(seat)


def cards_in(report: Report) -> tuple[Card, ...]:
    """The cards that a report shows in somebody's hand."""
    match report:
        case Dealt(card=card) | Drew(card=card) | Gave(card=card) | Took(card=card) if card:
            return (card,)
        case Traded(gave=gave, took=took) if gave and took:
            return (gave, took)
        case Accused(cards=cards):
            return cards
    return ()
