"""What holds in every state."""

from collections.abc import Callable, Sequence
from itertools import chain

from ...core import Pile, State
from ...pieces import Suit
from ._rules import DECK, OVER, Rules, Table


def each_card_in_one_place(rules: Rules, state: State[Table]) -> bool:
    """Each of the 48 cards is in exactly one place: set aside, hidden, pile, a hand or played."""
    table = state.table
    return Pile(chain(table.aside, table.hidden, table.pile, *table.hands, table.played)) == DECK


def no_heart_is_set_aside(rules: Rules, state: State[Table]) -> bool:
    """The Cat can always be the culprit."""
    return all(card.suit is not Suit.HEARTS for card in state.table.aside)


def played_cards_brought_blame(rules: Rules, state: State[Table]) -> bool:
    """A seat has a token for each accusation that lies face up against it."""
    table = state.table
    most = max(rules.human_evidence, rules.cat_evidence)
    suits = [card.suit for card in table.played]
    return all(suits.count(suit) <= most * table.blame[at] for at, suit in enumerate(table.roles))


def only_the_guilty_has_three(rules: Rules, state: State[Table]) -> bool:
    """One seat at most has three tokens, and then the game is over."""
    *_, second, most = sorted(state.table.blame)
    if state.phase == OVER.name:
        return second < rules.guilty_at and most <= rules.guilty_at
    return most < rules.guilty_at


INVARIANTS: Sequence[Callable[[Rules, State[Table]], bool]] = (
    each_card_in_one_place,
    no_heart_is_set_aside,
    played_cards_brought_blame,
    only_the_guilty_has_three,
)
