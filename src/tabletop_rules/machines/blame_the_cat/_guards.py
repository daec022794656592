"""The guards, each with its rule, and the conditions that choose a branch."""

from ...core import guard
from ...core._internal import N_
from ._cards import ACES, Suit
from ._events import Accuse, BlindPick, Cast, Deal, Draw, Give, Hide, SetAside, Take, TopCard, Trade
from ._state import SEATS, Rules, Table


def _from_pile(
    rules: Rules, table: Table, seat: int, event: SetAside | Hide | Deal | TopCard
) -> bool:
    return event.card in table.pile


def _from_hand(rules: Rules, table: Table, seat: int, event: Trade | Give) -> bool:
    return event.card in table.hands[seat]


def _at_a_human(rules: Rules, table: Table, seat: int, event: Trade | Take | Give) -> bool:
    return event.target in table.other_humans(seat)


def _at_a_hand(rules: Rules, table: Table, seat: int, event: Trade | Take) -> bool:
    return bool(table.hands[event.target])


_GONE = N_("That card is not in the pile.")
_NOT_HELD = N_("You do not hold that card.")

aside_from_pile = guard("BTC-2", _GONE, name="aside_from_pile")(_from_pile)
hidden_from_pile = guard("BTC-3", _GONE, name="hidden_from_pile")(_from_pile)
dealt_from_pile = guard("BTC-5", _GONE, name="dealt_from_pile")(_from_pile)
drawn_from_pile = guard("BTC-7", _GONE, name="drawn_from_pile")(_from_pile)
trades_with_human = guard("BTC-8", "Trade with another human.", name="trades_with_human")(
    _at_a_human
)
trades_own_card = guard("BTC-8", _NOT_HELD, name="trades_own_card")(_from_hand)
partner_has_card = guard("BTC-8", "That player has no card to trade.", name="partner_has_card")(
    _at_a_hand
)
takes_from_human = guard("BTC-9", "Take from a human.", name="takes_from_human")(_at_a_human)
target_has_card = guard("BTC-9", "That player has no card to take.", name="target_has_card")(
    _at_a_hand
)
gives_to_human = guard("BTC-10", "Give to a human.", name="gives_to_human")(_at_a_human)
gives_own_card = guard("BTC-10", _NOT_HELD, name="gives_own_card")(_from_hand)


@guard("BTC-2", "Hearts are never set aside.")
def not_a_heart(rules: Rules, table: Table, seat: int, event: SetAside) -> bool:
    return event.card.suit is not Suit.HEARTS


@guard("BTC-4", "Each seat gets an ace that no other has.")
def is_free_ace(rules: Rules, table: Table, seat: int, event: Cast) -> bool:
    return event.card in ACES and event.card.suit not in table.roles


@guard("BTC-7", "The pile is empty.")
def pile_has_card(rules: Rules, table: Table, seat: int, event: Draw) -> bool:
    return bool(table.pile)


@guard(
    "BTC-11",
    "An accusation takes {rules.human_evidence} cards of one suit, "
    "or {rules.cat_evidence} from the Cat.",
)
def is_evidence(rules: Rules, table: Table, seat: int, event: Accuse) -> bool:
    cards = event.cards
    suits = {card.suit for card in event.cards}
    return len(cards) == len(set(cards)) == rules.evidence(table, seat) and len(suits) == 1


@guard("BTC-11", "You do not hold those cards.")
def holds_evidence(rules: Rules, table: Table, seat: int, event: Accuse) -> bool:
    return set(event.cards).issubset(table.hands[seat])


@guard("BTC-13", "That card is not in the hand that is picked from.")
def in_targets_hand(rules: Rules, table: Table, seat: int, event: BlindPick) -> bool:
    return table.pick is not None and event.card in table.hands[table.pick.target]


def all_set_aside(rules: Rules, table: Table) -> bool:
    return len(table.aside) == rules.set_aside


def all_cast(rules: Rules, table: Table) -> bool:
    return len(table.roles) == SEATS


def more_to_deal(rules: Rules, table: Table) -> bool:
    return rules.to_be_dealt(table) is not None


def cat_is_next(rules: Rules, table: Table) -> bool:
    return table.is_cat(table.turn)


def someone_guilty(rules: Rules, table: Table) -> bool:
    """BTC-14."""
    return rules.guilty_at in table.blame
