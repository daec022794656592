"""Each invariant accepts the states that play reaches, and catches a state that breaks it."""

import pytest
from support import CASES, ROW, case, dealt, racing, steps

from tabletop_rules.core import State, evolve
from tabletop_rules.machines.black_cat import Item, Place
from tabletop_rules.machines.blame_the_cat import Card

ITEMS = tuple(map(Item, ROW))


def broken(game, state):
    return [holds.__name__ for holds in game.invariants if not holds(game.rules, state)]


@pytest.mark.parametrize(
    "name", sorted({path.stem for path in CASES.glob("*.json")} - {"expected"})
)
def test_no_state_of_a_recorded_match_breaks_an_invariant(name):
    match = case(name)
    assert broken(match.game, match.game.initial()) == []
    for _, _, state in steps(match):
        assert broken(match.game, state) == []


@pytest.mark.parametrize(
    ("changes", "invariant"),
    [
        ({"cheese": (35, 3, 3)}, "cheese_is_conserved"),
        ({"cheese": (-1, 38, 3)}, "cheese_is_conserved"),
        ({"row": ITEMS[1:]}, "row_is_whole"),
        ({"row": (ITEMS[1], *ITEMS[1:])}, "row_is_whole"),
        ({"waiting": (2,), "runs": (Place(1, 0, False),)}, "one_mouse_on_a_hat"),
        ({"waiting": (), "runs": (Place(1, 0, True), Place(2, 0, True))}, "one_mouse_on_a_hat"),
        ({"waiting": (), "runs": (Place(1, 0, True), Place(1, 1, True))}, "one_mouse_on_a_hat"),
        ({"waiting": (1, 2), "runs": (Place(1, 0, True),)}, "one_mouse_on_a_hat"),
        ({"cheese": (37, 0, 3)}, "eaten_mice_rest"),
        ({"rounds_played": 4, "cheese": (33, 4, 3)}, "rounds_are_bounded"),
        ({"rounds_played": 5}, "rounds_are_bounded"),
    ],
)
def test_a_wrong_race_breaks_the_invariant_that_forbids_it(changes, invariant):
    match = racing()
    state = State("searching", evolve(match.state.table, **changes))
    assert broken(match.game, state) == [invariant]


def from_the_pile(table, place, written, **changes):
    cards = tuple(map(Card, written.split()))
    pile = tuple(card for card in table.pile if card not in cards)
    return evolve(table, pile=pile, **{place: getattr(table, place) + cards}, **changes)


@pytest.mark.parametrize(
    ("phase", "change", "invariant"),
    [
        ("human_turn", lambda t: evolve(t, pile=t.pile[1:]), "each_card_in_one_place"),
        ("human_turn", lambda t: evolve(t, hidden=t.pile[0]), "each_card_in_one_place"),
        ("human_turn", lambda t: from_the_pile(t, "aside", "9H"), "no_heart_is_set_aside"),
        ("human_turn", lambda t: from_the_pile(t, "played", "8H 9H"), "played_cards_brought_blame"),
        (
            "human_turn",
            lambda t: from_the_pile(t, "played", "7H 8H 9H 10H", blame=(0, 0, 0, 1)),
            "played_cards_brought_blame",
        ),
        ("human_turn", lambda t: evolve(t, blame=(3, 0, 0, 0)), "only_the_guilty_has_three"),
        ("over", lambda t: evolve(t, blame=(3, 0, 3, 0)), "only_the_guilty_has_three"),
        ("over", lambda t: evolve(t, blame=(4, 0, 0, 0)), "only_the_guilty_has_three"),
    ],
)
def test_a_wrong_card_table_breaks_the_invariant_that_forbids_it(phase, change, invariant):
    match = dealt("2C 3C", "2D 2S", "2H 3H", "4H 5H 6H 4C")
    assert broken(match.game, State(phase, change(match.state.table))) == [invariant]


def test_one_token_accounts_for_the_cats_three_cards():
    match = dealt("2C 3C", "2D 2S", "2H 3H", "4H 5H 6H 4C")
    table = from_the_pile(match.state.table, "played", "7H 8H 9H", blame=(0, 0, 0, 1))
    assert broken(match.game, State("human_turn", table)) == []
