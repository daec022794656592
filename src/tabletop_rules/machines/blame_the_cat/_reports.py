"""What each viewer sees happen. A card is `None` for those who do not see it (BTC-13)."""

from collections.abc import Sequence
from functools import cache, lru_cache

from attrs import frozen

from ... import core
from ...core import Report, Step
from ._cards import Card, Suit
from ._events import (
    Accuse,
    BlindPick,
    Cast,
    Deal,
    Draw,
    Give,
    Hide,
    Pass,
    SetAside,
    Take,
    TopCard,
    Trade,
)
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


#: Chance's event, which follows these, has their reports.
_SILENT = frozenset({Draw, Take, Trade, SetAside, Hide})
_OF_ONE_CARD = (Dealt, Drew, Gave, Took)
_dealt, _drew, _gave, _took = cache(Dealt), cache(Drew), cache(Gave), cache(Took)
_traded = lru_cache(maxsize=8192)(Traded)


def reports_of(rules: Rules, step: Step[Table], viewer: int | None) -> Sequence[Report]:
    event = step.event
    table = step.before.table
    if type(event) in _SILENT:
        return ()
    seat = table.turn
    pick = table.pick
    if isinstance(event, BlindPick) and pick:
        target = pick.target
        gave, took = (pick.card, event.card) if viewer in (seat, target) else (None, None)
        return [_traded(seat, target, gave, took) if pick.trade else _took(seat, target, took)]
    if isinstance(event, Give):
        return [_gave(seat, event.target, event.card if viewer in (seat, event.target) else None)]
    if isinstance(event, TopCard):
        return [_drew(seat, event.card if viewer == seat else None)]
    if isinstance(event, Deal) and (receiver := rules.to_be_dealt(table)) is not None:
        return [_dealt(receiver, event.card if viewer == receiver else None)]
    if isinstance(event, Accuse):
        return [Accused(seat, table.roles.index(event.cards[0].suit), event.cards)]
    if isinstance(event, Cast):
        return [RoleCast(len(table.roles), event.card.suit)]
    return [Passed(seat)] if isinstance(event, Pass) else ()


def cards_in(report: Report) -> tuple[Card, ...]:
    """The cards that a report shows in somebody's hand."""
    if isinstance(report, Traded):
        return (report.gave, report.took) if report.gave and report.took else ()
    if isinstance(report, _OF_ONE_CARD):
        return (report.card,) if report.card else ()
    return report.cards if isinstance(report, Accused) else ()
