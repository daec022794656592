import pytest
from support import ROW, ask_for_bacon, case, laid_out, racing, refused, rounds

from tabletop_rules import CHANCE, Match, to_data
from tabletop_rules.core import Outcome
from tabletop_rules.machines.black_cat import (
    Ask,
    BlackCat,
    Cover,
    Eaten,
    LayOut,
    Lift,
    Lifted,
    Move,
    Paid,
    Place,
    RoundOpened,
    Run,
)
from tabletop_rules.variants.black_cat import ExtraCheese, FewerHats, MovedHats, PlayOff


def covered(*variants, row=ROW):
    match = laid_out(3, *variants, row=row)
    match.play(0, Cover())
    return match


def test_bc_1_the_cat_and_the_mice_keep_to_their_own_steps_in_order():
    match = Match(BlackCat())
    assert refused(match, 1, LayOut(ROW)) == refused(match, 0, Cover()) == "BC-1"
    match = racing()
    assert match.to_act == (1, 2)
    for seat, event in [(0, Run(0)), (0, Lift()), (1, Lift()), (3, Run(0)), (CHANCE, Run(0))]:
        assert refused(match, seat, event) == "BC-1"


@pytest.mark.parametrize("seats", [2, 10])
def test_bc_1_there_are_three_to_nine_seats(seats):
    with pytest.raises(ValueError, match="3 to 9"):
        BlackCat(seats)


def test_bc_2_each_mouse_starts_with_three_of_forty_bits():
    assert Match(BlackCat(3)).view().cheese == (34, 3, 3)
    assert Match(BlackCat(9)).view().cheese == (16, *[3] * 8)


def test_bc_3_the_row_has_all_five_items_once_in_any_order():
    match = Match(BlackCat())
    assert len(match.legal(0)) == 120
    for row in [(), ROW[1:], (*ROW[1:], "bacon"), (*ROW, "bacon")]:
        assert refused(match, 0, LayOut(row)) == "BC-3"


def test_bc_4_only_the_cat_sees_a_covered_row():
    assert Match(BlackCat()).view(1).row == ()
    assert laid_out().view(1).row == laid_out().view().row == ROW
    assert [covered().view(seat).row for seat in (0, 1, None)] == [ROW, None, None]


def test_bc_5_a_move_is_not_a_swap():
    match = covered()
    for move in [Move(1, 1), Move(-1, 0), Move(0, -1), Move(5, 0), Move(0, 5)]:
        assert refused(match, 0, move) == "BC-5"
    assert match.view().moves_left == 2
    match.play(0, Move(0, 3))
    a, b, c, d, e = ROW
    assert (match.view(0).row, match.view().moves_left) == ((b, c, d, a, e), 1)
    match.play(0, Move(4, 0))
    assert (match.view(0).row, match.view().phase) == ((e, b, c, d, a), "asking")


def test_bc_6_no_hat_moves_twice_but_two_moves_may_cancel():
    match = covered()
    match.play(0, Move(0, 1))
    assert refused(match, 0, Move(1, 0)) == "BC-6"
    match.play(0, Move(0, 1))
    assert match.view(0).row == ROW


def test_bc_6_a_moved_hat_is_followed_when_another_pushes_it_along():
    match = covered(MovedHats(3))
    match.play(0, Move(0, 2))
    match.play(0, Move(4, 0))
    assert {move.hat for move in match.legal(0)} == {1, 2, 4}


def test_bc_7_the_cat_asks_for_a_food_in_the_row():
    match = covered(FewerHats(3), MovedHats(1), row=ROW[2:])
    match.play(0, Move(0, 1))
    assert refused(match, 0, Ask("black_cat")) == refused(match, 0, Ask("large_cheese")) == "BC-7"
    assert match.legal(0) == (Ask("chocolate"), Ask("bacon"))


def test_bc_8_each_mouse_runs_once_to_a_hat_that_exists():
    match = racing()
    assert refused(match, 1, Run(5)) == refused(match, 1, Run(-1)) == "BC-8"
    match.play(2, Run(4))
    assert refused(match, 2, Run(0)) == "BC-8"
    assert refused(match, 2, Lift()) == refused(match, 0, Lift()) == "BC-1"
    match.play(1, Run(0))
    assert (match.to_act, refused(match, 2, Run(0))) == ((0,), "BC-1")


def test_bc_9_the_first_mouse_sits_on_the_hat():
    match = racing(4)
    for seat, hat in [(3, 2), (1, 2), (2, 0)]:
        match.play(seat, Run(hat))
    assert match.view().runs == (Place(3, 2, True), Place(1, 2, False), Place(2, 0, True))


def test_bc_10_wrong_foods_are_lifted_first_then_the_cat_then_the_right_hat():
    match = racing(5)
    assert match.view(0).row == ROW
    for seat, hat in [(1, 3), (2, 4), (3, 2), (4, 1)]:
        match.play(seat, Run(hat))
    match.play(0, Lift())
    assert [report.hat for report in match.feed() if isinstance(report, Lifted)] == [1, 2, 4, 3, 0]


def test_bc_11_a_wrong_food_costs_one_and_the_cat_two_or_what_is_left():
    match = rounds(laid_out(4), "1W 2W 3C")
    assert match.view().cheese == (35, 2, 2, 1)
    assert rounds(match, "1R 2R 3C").view().cheese == (33, 4, 3, 0)
    assert Paid(3, 0, 1) in match.feed()


def test_bc_12_the_first_right_mouse_gets_the_rounds_number():
    match = laid_out()
    cheese = [rounds(match, "2R 1R").view().cheese[1:] for _ in range(4)]
    assert cheese == [(4, 4), (5, 6), (6, 9), (7, 13)]


def test_bc_13_the_cat_collects_then_pays_single_bits_then_the_prize():
    match = case("supply-runs-short")
    assert match.view().cheese == (0, *[5] * 8)
    rounds(match, "5R 4R 3R 2R 6R 7R 1C 8W")
    assert match.view().cheese == (0, 3, 5, 6, 6, 6, 5, 5, 4)
    rounds(match, "2R 1R 3C 4C 5W 6W 7C 8W")
    assert match.view().cheese == (4, 4, 9, 4, 4, 5, 4, 3, 3)


def test_bc_14_a_mouse_with_no_cheese_is_eaten():
    match = rounds(laid_out(), "1C 2R", "1W 2R")
    assert match.feed()[-2:] == (Eaten(1), RoundOpened(3, (2,), ROW))
    ask_for_bacon(match)
    assert (match.to_act, refused(match, 1, Run(0))) == ((2,), "BC-14")
    assert refused(match, 1, Lift()) == "BC-1"


def test_bc_14_a_cat_with_no_cheese_is_not_eaten():
    match = case("supply-runs-short")
    ask_for_bacon(match)
    assert refused(match, 0, Run(0)) == "BC-1"


def test_bc_15_the_moved_row_opens_the_next_round():
    match = rounds(laid_out(3, MovedHats(1)), "1R 2R")
    assert match.view(1).row == (ROW[1], ROW[0], *ROW[2:])
    assert (match.view().round, match.view().phase) == (2, "memorising")


def test_bc_16_the_most_cheese_wins_after_round_four():
    tie = rounds(laid_out(4), "1R 2R 3R", "1R 2R 3R", "1R 2R 3R", "2R 1R 3W")
    assert (tie.view().cheese, tie.view().round) == ((15, 10, 10, 5), 4)
    assert tie.outcome == Outcome((1, 2), "most-cheese")
    assert tie.game.payoffs(tie.state) == (0, 1, 1, 0)
    assert refused(tie, 0, Cover()) == refused(tie, 1, Run(0)) == "BC-16"


def test_bc_16_a_last_mouse_plays_on_and_with_none_the_match_ends():
    match = rounds(laid_out(), "1C 2W", "1C 2W")
    assert match.outcome is None
    assert rounds(match, "2W").outcome == Outcome((), "all-eaten")
    assert match.view().round == 3


@pytest.mark.parametrize("count", [1, 2, 3])
def test_bc_v1_the_cat_moves_that_many_hats(count):
    assert [entry.event.type for entry in racing(3, MovedHats(count)).entries].count(
        "move"
    ) == count


def test_bc_v2_a_short_row_has_the_black_cat():
    match = Match(BlackCat(variants=[FewerHats(4)]))
    assert len(match.legal(0)) == 96
    for row in [ROW, ROW[:4], ROW[2:]]:
        assert refused(match, 0, LayOut(row)) == "BC-V2"
    assert refused(racing(3, FewerHats(3), row=ROW[2:]), 1, Run(3)) == "BC-8"


def level():
    return rounds(laid_out(4, PlayOff()), "1R 2R 3R", "1R 2R 3R", "1R 2R 3R", "2R 1R 3W")


@pytest.mark.parametrize(
    ("plan", "winners"),
    [("2R 1R", (2,)), ("1W 2R", (2,)), ("2C 1W", (1,)), ("2W 1W", (1, 2)), ("2C 1C", (1, 2))],
)
def test_bc_v3_the_best_placed_leaders_win_and_no_cheese_moves(plan, winners):
    match = level()
    assert match.feed()[-1] == RoundOpened(5, (1, 2), ROW)
    assert rounds(match, plan).outcome == Outcome(winners, "play-off")
    assert (match.view().round, match.view().cheese) == (5, (15, 10, 10, 5))


def test_bc_v3_only_the_leaders_run():
    match = level()
    ask_for_bacon(match)
    match.play(1, Run(0))
    rules = [refused(match, seat, Run(0)) for seat in (0, 1, 3)]
    assert [*rules, refused(match, 3, Lift())] == ["BC-1", "BC-8", "BC-V3", "BC-1"]


def test_bc_v3_a_sole_leader_needs_no_play_off():
    assert rounds(laid_out(3, PlayOff()), *["1R 2R"] * 4).outcome == Outcome((1,), "most-cheese")
    assert "memorising: lift [tied_for_play_off]\n" in BlackCat(3, [PlayOff()]).diagram()
    assert "play_off" not in BlackCat().diagram()


def test_bc_v4_sixty_two_bits_are_just_enough():
    match = rounds(laid_out(9, ExtraCheese()), *["1R 2R 3R 4R 5R 6R 7R 8R"] * 4)
    assert match.view().cheese == (0, 13, *[7] * 7)


def test_a_view_in_mid_race_has_the_rulebooks_keys():
    match = racing()
    match.play(2, Run(0))
    assert to_data(match.view(1)) == {
        "phase": "searching", "seat": 1, "to_act": [1], "round": 1, "row": None, "hats": 5,
        "moves_left": 0, "asked": "bacon", "runs": [{"seat": 2, "hat": 0, "on_top": True}],
        "cheese": [34, 3, 3],
    }  # fmt: skip


def test_no_moves_are_left_outside_the_moving_phase():
    matches = [Match(BlackCat()), laid_out(), racing(), rounds(laid_out(), "1R 2R")]
    assert [match.view().moves_left for match in matches] == [0] * 4


def test_only_the_choice_of_a_hat_to_run_to_may_be_offered_in_public():
    kinds = BlackCat().event_types.values()
    assert [kind for kind in kinds if not kind.secret_choice] == [Run]


def test_the_usual_table_seats_a_person_as_the_first_of_three_mice():
    assert BlackCat.usual_table == (4, 1)
