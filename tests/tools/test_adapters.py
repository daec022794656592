import pickle
from random import Random

import numpy as np
import pyspiel
import pytest
from house_rule import SecondThoughts
from kuhn_poker import KuhnPoker
from open_spiel.python.algorithms import cfr, expected_game_score, exploitability
from pettingzoo.test import api_test, seed_test
from tic_tac_toe import TicTacToe

from tabletop_rules import IllegalEvent, Unsupported
from tabletop_rules.adapters.openspiel import wrap
from tabletop_rules.adapters.pettingzoo import env
from tabletop_rules.machines.black_cat import BlackCat, Run
from tabletop_rules.machines.blame_the_cat import BlameTheCat
from tabletop_rules.variants.black_cat import FewerHats, MovedHats, PlayOff
from tabletop_rules.variants.blame_the_cat import OneWayTrade, Reshuffle, SixEach, TurnLimit

GAMES = [
    BlackCat(4),
    BlackCat(9, [FewerHats(3), MovedHats(3), PlayOff(), SecondThoughts()]),
    BlameTheCat(),
    BlameTheCat(variants=[SixEach(), Reshuffle(), OneWayTrade(), TurnLimit(40)]),
    KuhnPoker(),
]


@pytest.mark.filterwarnings("ignore:Observation")  # It prefers bare arrays to action masks.
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_pettingzoos_own_tests_pass(game):
    api_test(env(game), num_cycles=300)
    seed_test(lambda: env(game), num_cycles=100)


def solve(numbers):
    """Follow the hats from the observation alone."""
    row = list(numbers[:25].reshape(5, 5).argmax(axis=1))
    for hat, to in numbers[25:45].reshape(2, 2, 5).argmax(axis=2):
        row.insert(to, row.pop(hat))
    return row.index(numbers[45:50].argmax())


def test_an_observation_is_enough_to_solve_the_memory_game_and_races_are_fair():
    game, rng, firsts = BlackCat(), Random(0), []
    table, actions = env(game), game.encoding().events
    for seed in range(20):
        table.reset(seed=seed)
        for agent in table.agent_iter():
            seen, reward, over, _, _ = table.last()
            if over:
                assert reward == (int(agent[-1]) in table.unwrapped.match.outcome.winners)
                table.step(None)
            elif agent == "seat_0":
                table.step(rng.choice(np.flatnonzero(seen["action_mask"])))
            else:
                table.step(actions.index(Run(solve(seen["observation"]))))
        assert table.unwrapped.match.view().cheese[0] == 34 - 10 - 4
        firsts.append(table.unwrapped.match.entries[5].by)
    assert set(firsts) == {1, 2}


def test_an_endless_game_is_truncated_and_a_wrong_action_is_refused():
    table = env(BlameTheCat(), max_moves=2, render_mode="ansi")
    table.reset(seed=1)
    with pytest.raises(IllegalEvent):
        table.step(1)
    with pytest.raises(ValueError, match="An action is from 0"):
        table.step(-1)
    for _ in range(2):
        table.step(table.last()[0]["action_mask"].argmax())
    assert table.last()[1:4] == (0, False, True)
    assert "Pile" in table.render()


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_openspiels_own_test_passes(game):
    pyspiel.random_sim_test(wrap(game), num_sims=2, serialize=True, verbose=False)


def test_cfr_finds_the_value_of_kuhn_poker():
    game = wrap(KuhnPoker())
    solver = cfr.CFRSolver(game)
    for _ in range(300):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    value = expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)[0]
    assert len(policy.state_lookup) == 12
    assert value == pytest.approx(-1 / 18, abs=0.001)
    assert exploitability.exploitability(game, policy) < 0.01


def test_an_information_state_recalls_all_that_went_before_and_no_secret():
    game = wrap(BlameTheCat(), max_moves=6)
    one, two = game.new_initial_state(), game.new_initial_state()
    one.apply_action(one.legal_actions()[0])
    two.apply_action(two.legal_actions()[-1])
    assert one.information_state_string(0) == two.information_state_string(0)
    rng = Random(0)
    while not one.is_terminal():
        before = one.information_state_string(0)
        one = pickle.loads(pickle.dumps(one.child(rng.choice(one.legal_actions()))))
        assert one.information_state_string(0).startswith(before + "\n")
    assert one.returns() == [0, 0, 0, 0]


@pytest.mark.parametrize("adapt", [env, wrap])
def test_a_game_with_no_encoding_is_told_so(adapt):
    with pytest.raises(Unsupported, match="make_encoding"):
        adapt(TicTacToe())
