import broken
import pytest
from kuhn_poker import KuhnPoker
from support import case
from tic_tac_toe import TicTacToe

from tabletop_rules import Match
from tabletop_rules.machines.black_cat import BlackCat
from tabletop_rules.machines.blame_the_cat import BlameTheCat
from tabletop_rules.variants.black_cat import FewerHats, MovedHats, PlayOff
from tabletop_rules.variants.blame_the_cat import TurnLimit
from tabletop_rules.verify import explore

SMALL = [FewerHats(3), MovedHats(1)]


def endings(game, state):
    seats = game.to_act(state)
    if not seats:
        yield state
    for seat in seats:
        for event in game.legal(state, seat):
            yield from endings(game, game.apply(state, seat, event))


@pytest.mark.slow
def test_tic_tac_toe_has_5478_states_and_255168_plays():
    game = TicTacToe()
    found = explore(game)
    assert (found.states, found.complete, found.violations, found.untaken) == (5478, True, (), ())
    winners = [game.outcome(state).winners for state in endings(game, game.initial())]
    assert [len(winners), winners.count((0,)), winners.count(())] == [255_168, 131_184, 46_080]


def test_kuhn_poker_has_30_plays_and_stakes_for_payoffs():
    game = KuhnPoker()
    plays = {state.table: game.payoffs(state) for state in endings(game, game.initial())}
    assert len(plays) == 30
    assert [payoffs[0] for table, payoffs in plays.items() if table.hand == (("Q",), ("K",))] == [
        -1,
        -1,
        -2,
        1,
        -2,
    ]
    assert explore(game).complete


@pytest.mark.slow
def test_the_smallest_black_cat_is_sound_in_every_state():
    told = []
    found = explore(BlackCat(3, SMALL), progress=lambda *counts: told.append(counts))
    assert (found.states, found.complete, found.violations) == (220_537, True, ())
    assert found.untaken == ("moving, move -> moving",)
    assert len(told) > 10


def test_symmetry_finishes_the_standard_game_and_a_variant_can_opt_out():
    found = explore(BlackCat(4), symmetry=True)
    assert (found.complete, found.symmetry, found.violations, found.untaken) == (True, True, (), ())
    with pytest.warns(UserWarning, match="not symmetric: play-off"):
        assert not explore(BlackCat(3, [PlayOff()]), symmetry=True, limit=10).symmetry


def test_the_limit_is_exact_and_an_unfinished_search_says_so():
    assert explore(TicTacToe(), limit=5478).complete
    for game in (TicTacToe(), BlameTheCat()):
        found = explore(game, limit=5477)
        assert (found.states, found.complete, found.violations) == (5477, False, ())
    with pytest.raises(ValueError, match="from 1"):
        explore(TicTacToe(), limit=0)


def test_blame_the_cat_is_explored_from_late_positions():
    found = explore(case("forced-pass", 110), limit=20_000)
    assert (found.complete, found.violations) == (False, ())
    assert "human_turn, accuse [someone_guilty] -> over" in found.taken
    found = explore(Match(BlameTheCat(variants=[TurnLimit(2)]), seed=1))
    assert (found.complete, found.violations) == (True, ())


@pytest.mark.parametrize(
    ("variant", "problem", "events"),
    [
        (broken.Cheese, "'cheese_is_conserved' does not hold", 7),
        (broken.Crowded, "'one_mouse_on_a_hat' does not hold", 6),
        (broken.DeadEnd, "stuck in 'asking'", 9),
        (broken.Refusing, "A legal 'ask' is refused by BC-7", 3),
        (broken.Raising, "raises ZeroDivisionError", 3),
        (broken.Endless, "No ending can be reached", 0),
    ],
)
@pytest.mark.parametrize("symmetry", [False, True])
def test_a_violation_comes_with_a_shortest_record(monkeypatch, variant, problem, events, symmetry):
    monkeypatch.setattr(variant, "symmetric", True)
    found = explore(BlackCat(3, [*SMALL, variant()]), symmetry=symmetry, limit=20_000)
    (violation,) = found.violations
    assert problem in violation.problem
    assert len(Match.loads(violation.record, extra=[variant]).entries) == events
    assert found.complete == (variant is broken.Endless)
