"""What a seat sees: its view and its reports. A card that it does not see is `None`."""

from collections.abc import Sequence

from attrs import frozen

from ... import core
from ...core import Report, State, Step
from ...pieces import Card, Suit
from ._rules import (
    Accuse,
    BlindPick,
    Cast,
    Deal,
    Give,
    Outcome,
    Pass,
    Pick,
    Rules,
    Table,
    TopCard,
    sees_hidden,
    sees_offer,
    who_sees_the_cards,
)


@frozen
class View(core.View):
    """What a seat sees. A spectator's `hand` is `None`, and so is `hidden` until the end."""

    roles: tuple[Suit, ...]
    hand: tuple[Card, ...] | None
    hand_sizes: tuple[int, ...]
    blame: tuple[int, ...]
    pile: int
    played: tuple[Card, ...]
    hidden: Card | None
    turn: int
    pick: Pick | None


def view_of(state: State[Table], seat: int | None) -> View:
    table = state.table
    pick = table.pick
    if pick and not sees_offer(state, seat):
        pick = Pick(pick.target, pick.trade)
    return View(
        roles=table.roles,
        hand=None if seat is None else table.hands[seat].pieces,
        hand_sizes=tuple(map(len, table.hands)),
        blame=table.blame,
        pile=len(table.pile),
        played=table.played.pieces,
        hidden=table.hidden[0] if table.hidden and sees_hidden(state, seat) else None,
        turn=table.turn,
        pick=pick,
    )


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
_WITH_ONE_CARD = Dealt, Drew, Gave, Took


def reports_of(rules: Rules, step: Step[Table], viewer: int | None) -> Sequence[Report]:
    """A draw, a take and a trade are told with chance's event, which follows."""
    table = step.before.table
    seat = table.turn
    sees = viewer in who_sees_the_cards(rules, table, step.event)
    match step.event:
        case BlindPick(card) if pick := table.pick:
            took = card if sees else None
            if pick.trade:
                return [Traded(seat, pick.target, pick.card if sees else None, took)]
            return [Took(seat, pick.target, took)]
        case Give(target, card):
            return [Gave(seat, target, card if sees else None)]
        case TopCard(card):
            return [Drew(seat, card if sees else None)]
        case Deal(card) if (receiver := rules.to_be_dealt(table)) is not None:
            return [Dealt(receiver, card if sees else None)]
        case Accuse(cards):
            return [Accused(seat, table.roles.index(cards[0].suit), cards)]
        case Cast(card):
            return [RoleCast(len(table.roles), card.suit)]
        case Pass():
            return [Passed(seat)]
    return ()


def cards_in(*reports: Report) -> list[Card]:
    """The cards that reports show in somebody's hand."""
    cards: list[Card | None] = []
    for report in reports:
        if isinstance(report, _WITH_ONE_CARD):
            cards.append(report.card)
        elif isinstance(report, Traded):
            cards += report.gave, report.took
        elif isinstance(report, Accused):
            cards += report.cards
    return list(filter(None, cards))
