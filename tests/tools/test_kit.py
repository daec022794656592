import warnings

import broken
import pytest
from hypothesis import find, given
from kuhn_poker import KuhnPoker
from tic_tac_toe import TicTacToe

from tabletop_rules import Match
from tabletop_rules.core import Variant
from tabletop_rules.machines.black_cat import BlackCat
from tabletop_rules.verify.testing import check_game, events, matches, states


@pytest.mark.parametrize("game", [TicTacToe(), KuhnPoker()], ids=repr)
def test_the_examples_have_all_the_generic_properties(game):
    check_game(game, examples=20)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "problem", "most"),
    [
        (BlackCat(3, [broken.Cheese()]), "cheese_is_conserved", 8),
        (BlackCat(3, [broken.Crowded()]), "one_mouse_on_a_hat", 7),
        (BlackCat(3, [broken.DeadEnd()]), "stuck", 11),
        (BlackCat(3, [broken.Refusing()]), "The legal event .* is refused", 4),
        (BlackCat(3, [broken.Unlisted()]), "accepted, but not listed", 6),
        (BlackCat(3, [broken.Raising()]), "raises ZeroDivisionError", 4),
        (broken.OpenRow(), "A secret leaks", 2),
        (broken.OpenCard(), "A secret leaks", 7),
        (broken.FalseSymmetry(), "another future", 8),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_game_is_caught_with_a_short_record(game, problem, most):
    with pytest.raises(AssertionError, match=problem) as caught:
        check_game(game)
    record = str(caught.value).partition("\n")[2]
    extra = [type(game), *map(type, game.variants)]
    assert len(Match.loads(record, extra=extra, auto_chance=False).entries) <= most


@pytest.mark.slow
def test_the_strategies_reach_the_start_the_middle_and_the_end():
    for phase in ("laying_out", "searching", "over"):
        assert find(states(BlackCat()), lambda state, phase=phase: state.phase == phase)


@given(matches(KuhnPoker(), finished=True), events(KuhnPoker()))
def test_a_finished_match_refuses_every_event(match, event):
    assert match.game.check(match.state, 0, event).rule == "K-3"


def tic_tac_toe_with(*methods):
    members = {name: lambda self, *given: given[-1] for name in methods}
    rule = type("HouseRule", (Variant,), {"name": "house-rule", "game": TicTacToe, **members})
    return TicTacToe(variants=[rule()])


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("make_report", "make_reports"),
        ("make_veiw", "make_view"),
        ("ammend", "amend"),
        ("amend_rules", "amend"),
        ("outcome", "make_outcome"),
    ],
)
def test_it_fails_a_variants_misspelt_hook(written, meant):
    with pytest.raises(
        AssertionError, match=f"HouseRule.{written} is no hook. Should it be {meant}"
    ):
        check_game(tic_tac_toe_with(written), examples=1)


def test_it_warns_of_a_games_misspelt_hook():
    class Staked(TicTacToe):
        def make_payoff(self, table, outcome):
            return (2, -2)

    with pytest.warns(UserWarning, match="Staked.make_payoff is no hook.* make_payoffs"):
        check_game(Staked(), examples=1)


@pytest.mark.parametrize(
    "methods", [["make_report", "make_reports"], ["_make_view"], ["make_deck"]], ids=str
)
def test_a_helper_is_not_taken_for_a_misspelt_hook(methods):
    with warnings.catch_warnings(action="error"):
        check_game(tic_tac_toe_with(*methods), examples=1)
