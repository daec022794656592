"""What each event does to the table."""

from functools import cache
from typing import TypeVar

from ._cards import Card, Cards, in_order, minus, plus
from ._events import Accuse, BlindPick, Cast, Deal, Give, Hide, Pass, SetAside, Take, TopCard, Trade
from ._state import Pick, Rules, Table, evolve_table

X = TypeVar("X")

_pick = cache(Pick)


def _with(by_seat: tuple[X, ...], seat: int, value: X) -> tuple[X, ...]:
    values = list(by_seat)
    values[seat] = value
    return tuple(values)


def _handed(hands: tuple[Cards, ...], card: Card, giver: int, taker: int) -> tuple[Cards, ...]:
    after = list(hands)
    after[giver] = minus(hands[giver], card)
    after[taker] = plus(hands[taker], card)
    return tuple(after)


def _to_hand(table: Table, seat: int, card: Card) -> Table:
    hands = _with(table.hands, seat, plus(table.hands[seat], card))
    return evolve_table(table, pile=minus(table.pile, card), hands=hands)


def set_aside(rules: Rules, table: Table, seat: int, event: SetAside) -> Table:
    return evolve_table(
        table, pile=minus(table.pile, event.card), aside=plus(table.aside, event.card)
    )


def hide(rules: Rules, table: Table, seat: int, event: Hide) -> Table:
    return evolve_table(table, pile=minus(table.pile, event.card), hidden=event.card)


def cast(rules: Rules, table: Table, seat: int, event: Cast) -> Table:
    return evolve_table(table, roles=(*table.roles, event.card.suit))


def deal(rules: Rules, table: Table, seat: int, event: Deal) -> Table:
    receiver = rules.to_be_dealt(table)
    assert receiver is not None
    return _to_hand(table, receiver, event.card)


def draw_card(rules: Rules, table: Table, seat: int, event: TopCard) -> Table:
    return rules.end_turn(rules, _to_hand(table, table.turn, event.card))


def offer(rules: Rules, table: Table, seat: int, event: Trade) -> Table:
    return evolve_table(table, pick=_pick(event.target, True, event.card))


def reach(rules: Rules, table: Table, seat: int, event: Take) -> Table:
    return evolve_table(table, pick=_pick(event.target))


def pick_card(rules: Rules, table: Table, seat: int, event: BlindPick) -> Table:
    """Both cards of a trade move now, so the one offered cannot be picked back (BTC-8)."""
    assert table.pick is not None
    hands = _handed(table.hands, event.card, table.pick.target, table.turn)
    if table.pick.card:
        hands = _handed(hands, table.pick.card, table.turn, table.pick.target)
    return rules.end_turn(rules, evolve_table(table, hands=hands, pick=None))


def give(rules: Rules, table: Table, seat: int, event: Give) -> Table:
    hands = _handed(table.hands, event.card, seat, event.target)
    return rules.end_turn(rules, evolve_table(table, hands=hands))


def accuse(rules: Rules, table: Table, seat: int, event: Accuse) -> Table:
    accused = table.roles.index(event.cards[0].suit)
    kept = tuple([card for card in table.hands[seat] if card not in event.cards])
    table = evolve_table(
        table,
        hands=_with(table.hands, seat, kept),
        played=in_order(table.played + event.cards),
        blame=_with(table.blame, accused, table.blame[accused] + 1),
    )
    return rules.end_turn(rules, table)


def pass_turn(rules: Rules, table: Table, seat: int, event: Pass) -> Table:
    return rules.end_turn(rules, table)
