"""Black Cat's canonical form: wrong foods, right food, black cat, with the mice along the row."""

import pytest
from support import ROW, laid_out, racing

from tabletop_rules.machines.black_cat import BlackCat, Place, Run
from tabletop_rules.variants.black_cat import ExtraCheese, FewerHats, MovedHats, PlayOff


def test_the_canonical_row_ends_with_the_right_food_and_the_black_cat():
    match = racing(4, row=ROW[::-1])
    match.play(3, Run(match.view(0).row.index("bacon")))
    table = match.game.canonical(match.state).table
    assert table.row[3:] == (table.asked, "black_cat")
    assert (table.runs, table.waiting) == ((Place(1, 3, True),), (2, 3))


def test_all_rows_are_one_before_the_question():
    one, two = laid_out(), laid_out(row=ROW[::-1])
    assert one.game.canonical(one.state) == two.game.canonical(two.state)
    assert one.game.canonical(one.state).table.asked is None


@pytest.mark.parametrize(
    ("variant", "symmetric"),
    [(MovedHats(3), True), (FewerHats(3), True), (ExtraCheese(), True), (PlayOff(), False)],
)
def test_only_the_play_off_which_keeps_seat_numbers_gives_up_symmetry(variant, symmetric):
    assert BlackCat(variants=[variant]).symmetric is symmetric
