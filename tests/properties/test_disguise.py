"""A disguise changes all that a seat may not see, and nothing else."""

from random import Random

import pytest
from support import ROW, case, dealt, laid_out, racing

from tabletop_rules.core import State
from tabletop_rules.machines.blame_the_cat import Trade


def disguises(match, seat):
    game, rng = match.game, Random(0)
    states = [
        State(match.state.phase, game.make_disguise(match.state, seat, rng)) for _ in range(40)
    ]
    for state in states:
        assert game.view(state, seat) == match.view(seat)

    return [state.table for state in states]


def test_the_row_is_shuffled_only_for_those_who_cannot_see_it():
    assert {table.row for table in disguises(racing(), 0) + disguises(laid_out(), 1)} == {ROW}
    assert {table.row.index("bacon") for table in disguises(racing(), 1)} == set(range(5))


@pytest.mark.parametrize("seat", [0, 1, None])
def test_unseen_cards_are_shuffled_and_an_offered_card_stays_in_its_hand(seat):
    match = dealt("2C 3C", "2D 2S", "2H 3H", "4H 5H 6H 4C")
    match.play(0, Trade(1, "3C"))
    tables = disguises(match, seat)
    for place in ("pile", "aside", "hidden"):
        assert len({getattr(table, place) for table in tables}) > 1
    for other in range(4):
        assert (len({table.hands[other] for table in tables}) > 1) == (other != seat)
    assert all(table.pick.card in table.hands[0] for table in tables)


def test_the_hidden_card_stays_once_it_is_shown():
    assert {table.hidden[0] for table in disguises(case("solved"), None)} == {"JH"}
