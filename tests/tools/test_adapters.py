import copy
import json
import pickle
from random import Random

import numpy as np
import pyspiel
import pytest
import tic_tac_toe
from connect_four import ConnectFour
from goofspiel import Goofspiel
from gymnasium.utils.env_checker import check_env
from hearts import Hearts
from house_rule import SecondThoughts
from kuhn_poker import KuhnPoker
from leduc_poker import LeducPoker
from liars_dice import LiarsDice
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import (
    cfr,
    expected_game_score,
    exploitability,
    generate_playthrough,
    ismcts,
    mcts,
    minimax,
)
from open_spiel.python.policy import TabularPolicy
from own_views.noughts import TicTacToe
from pettingzoo.test import api_test, parallel_api_test, seed_test
from support import ROOT, python

from tabletop_rules import IllegalEvent, Unsupported, to_data
from tabletop_rules.adapters import gymnasium
from tabletop_rules.adapters.openspiel import wrap
from tabletop_rules.adapters.pettingzoo import env, parallel_env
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
    tic_tac_toe.TicTacToe(),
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


@pytest.mark.slow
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


def test_an_installed_game_loads_by_name_with_parameters():
    game = pyspiel.load_game("tabletop_black_cat(players=6,variants=fewer-hats:3+play-off)")
    ours = BlackCat(6, [FewerHats(3), PlayOff()])
    assert (game.num_players(), game.new_initial_state().position.game) == (6, ours)
    assert str(game) == str(wrap(ours))
    assert pyspiel.load_game("tabletop_blame_the_cat", {"max_moves": 5}).max_game_length() == 5
    with pytest.raises(ValueError, match="takes 3 to 9 seats"):
        pyspiel.load_game("tabletop_black_cat(players=2)")


def test_the_name_that_the_first_release_gave_a_game_loads_after_wrap():
    wrap(BlackCat(5))
    assert pyspiel.load_game("tabletop_black_cat_3901d7a9").num_players() == 5


def played(game, moves, seed=0):
    state, rng = game.new_initial_state(), Random(seed)
    for _ in range(moves):
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def test_states_and_policies_load_in_a_new_process(tmp_path):
    game = wrap(BlameTheCat(variants=[TurnLimit(2000)]))
    state, kuhn = played(game, 30), played(wrap(KuhnPoker()), 3)
    things = (
        state,
        kuhn,
        TabularPolicy(wrap(KuhnPoker())),
        pyspiel.serialize_game_and_state(game, state),
    )
    (tmp_path / "saved").write_bytes(pickle.dumps(things))
    script = """if True:
        import pickle, sys, pyspiel, tabletop_rules.adapters.openspiel
        state, kuhn, policy, text = pickle.load(open(sys.argv[1], "rb"))
        assert str(pyspiel.deserialize_game_and_state(text)[1]) == str(state)
        odds = policy.action_probabilities(kuhn)
        print(state.history(), state.information_state_string(0), odds[0])
    """
    done = python("-c", script, tmp_path / "saved", cwd=ROOT / "examples")
    assert done.stdout == f"{state.history()} {state.information_state_string(0)} 0.5\n"
    assert (done.returncode, done.stderr) == (0, "")


def test_a_resampled_state_looks_the_same_to_its_seat_and_varies_the_rest():
    state = played(wrap(BlameTheCat()), 40)
    sampler = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    others = [state.resample_from_infostate(0, sampler) for _ in range(5)]
    for other in others:
        assert other.information_state_string(0) == state.information_state_string(0)
        assert other.observation_string(0) == state.observation_string(0)
        assert other.observation_tensor(0) == state.observation_tensor(0)
        assert other.information_state_string(1) != state.information_state_string(1)
    assert len(set(map(str, others))) == 5


@pytest.mark.parametrize(
    "game", [BlackCat(3), BlameTheCat(variants=[TurnLimit(6)]), LeducPoker(), Hearts()], ids=repr
)
def test_openspiels_python_ismcts_plays(game):
    game, rng = wrap(game), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2, 5, random_state=rng)
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[0] if state.is_chance_node() else bot.step(state))
    assert len(state.returns()) == game.num_players()


def test_a_playthrough_has_public_and_private_observations():
    lines = generate_playthrough.playthrough("tabletop_blame_the_cat(max_moves=3)", None, seed=1)
    public = [line for line in lines.splitlines() if line.startswith("PublicObservationString")]
    assert all('\\"hand\\":null' in line or '"hand":null' in line for line in public)
    assert (len(public) > 2, "PrivateObservationString(3)" in lines) == (True, True)


def test_a_mouses_observation_string_shows_the_hats_moves():
    seen = json.loads(played(wrap(BlackCat()), 6).observation_string(1))
    told = ["round_opened", "covered", "hat_moved", "hat_moved", "asked"]
    assert ([report["type"] for report in seen["reports"]], seen["row"]) == (told, None)


def test_pettingzoo_has_a_state_an_outcome_and_a_render_of_the_row_and_moves():
    table = env(BlackCat(), render_mode="ansi")
    table.reset(seed=1)
    for _ in range(5):
        table.step(table.last()[0]["action_mask"].argmax())
    assert table.render() == table.render()
    assert ("large cheese" in table.render(), table.render().count("moves to place")) == (True, 2)
    assert table.state_space.contains(table.state())
    for _ in table.agent_iter():
        seen, _, over, _, info = table.last()
        assert info == ({"outcome": to_data(table.unwrapped.match.outcome)} if over else {})
        table.step(None if over else seen["action_mask"].argmax())


def test_asking_for_the_match_changes_no_episode():
    def episode(peeks_at):
        table, seen = env(BlameTheCat(), max_moves=30), []
        table.reset(seed=1)
        for step, _ in enumerate(table.agent_iter(30)):
            assert step != peeks_at or table.unwrapped.match is table.unwrapped.match
            seen.append(table.last()[0]["observation"].tolist())
            table.step(table.last()[0]["action_mask"].argmax())
        return seen, table.unwrapped.match.dumps()

    assert episode(None) == episode(0) == episode(9)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("game", [Goofspiel(3, cards=4), Hearts()], ids=repr)
def test_a_game_with_a_sealed_phase_has_a_parallel_environment(game):
    parallel_api_test(parallel_env(game), num_cycles=60)


def test_a_parallel_step_is_all_or_nothing():
    table = parallel_env(Goofspiel(2, cards=2))
    table.reset(seed=1)
    table.step({"seat_0": 1, "seat_1": 0})
    with pytest.raises(IllegalEvent):
        table.step({"seat_0": 0, "seat_1": 0})
    _, rewards, over, _, infos = table.step({"seat_0": 0, "seat_1": 1})
    assert (sorted(rewards.values()), all(over.values()), table.agents) == ([-1, 1], True, [])
    assert infos["seat_0"]["outcome"]["reason"] == "points"
    with pytest.raises(ValueError, match="no sealed phase"):
        parallel_env(BlackCat())


def test_a_variants_view_follows_the_games_own_numbers():
    def observed(*variants):
        game = BlameTheCat(variants=variants)
        return list(game.encoding().observe(game.view(game.initial(), 0), ()))

    plain, short, long = observed(), observed(TurnLimit(5)), observed(TurnLimit(500))
    assert short[: len(plain)] == long[: len(plain)] == plain == observed(Reshuffle())
    assert short != long


class Afresh(BlackCat):
    """Each list of its legal events is made anew, so that their ids are soon used again."""

    def legal(self, state, seat):
        return tuple(map(copy.copy, super().legal(state, seat)))


def test_a_copy_of_an_environment_has_true_masks_when_the_original_has_gone():
    game, rng = Afresh(), Random(0)
    actions, table = game.encoding().events, env(game)
    table.reset(seed=1)
    for _ in range(20):
        table = copy.deepcopy(table)
        allowed = np.flatnonzero(table.last()[0]["action_mask"])
        match = table.unwrapped.match
        seat = table.possible_agents.index(table.agent_selection)
        assert {actions[number] for number in allowed} == set(match.legal(seat))
        table.step(rng.choice(allowed))


def test_an_open_game_has_perfect_information_so_alpha_beta_search_runs():
    noughts = wrap(tic_tac_toe.TicTacToe())
    state = noughts.new_initial_state().child(4).child(1)  # An edge loses to the middle.
    assert minimax.alpha_beta_search(noughts, state)[0] == 1
    assert minimax.alpha_beta_search(noughts, state.get_game().new_initial_state().child(4))[0] == 0
    four = wrap(ConnectFour())
    state = four.new_initial_state()
    for column in 2, 2, 3, 3:
        state.apply_action(column)
    assert minimax.alpha_beta_search(four, state, lambda state: 0, 3) in [(1, 1), (1, 4)]
    for game in Goofspiel(), KuhnPoker(), BlackCat():
        assert wrap(game).get_type().information.name == "IMPERFECT_INFORMATION"


@pytest.mark.parametrize(
    ("game", "is_turn_based"), [(Hearts(), True), (Goofspiel(cards=3), False)], ids=repr
)
def test_a_game_with_a_sealed_phase_plays_in_rl_environment(game, is_turn_based):
    table, rng = rl_environment.Environment(wrap(game), seed=0), Random(0)
    table.seed(1)
    step = table.reset()
    assert table.is_turn_based == is_turn_based
    while not step.last():
        legal, player = step.observations["legal_actions"], step.observations["current_player"]
        step = table.step(
            [rng.choice(each) for each in ([legal[player]] if player >= 0 else legal)]
        )
    assert sum(step.rewards) in (0, 26, 78)


def test_a_sealed_choice_that_is_made_in_turn_stays_unseen():
    state = wrap(Hearts()).new_initial_state().child(1)
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    one, two = (state.child(state.legal_actions()[at]) for at in (0, -1))
    assert (state.current_player(), one.current_player()) == (0, 1)
    assert one.information_state_string(1) == two.information_state_string(1)
    assert one.information_state_tensor(1) == two.information_state_tensor(1)
    assert one.information_state_tensor(0) != two.information_state_tensor(0)


@pytest.mark.parametrize(
    "game", [wrap(KuhnPoker()), wrap(LeducPoker()), wrap(LiarsDice(dice=1), max_moves=2)], ids=str
)
def test_information_states_have_the_same_tensor_just_if_they_have_the_same_string(game):
    pairs, rng = set(), Random(0)
    for _ in range(150):
        state = game.new_initial_state()
        while not state.is_terminal():
            if not state.is_chance_node():
                pairs.add((state.information_state_string(), *state.information_state_tensor()))
            state.apply_action(rng.choice(state.legal_actions()))
    assert len(pairs) == len({pair[0] for pair in pairs}) == len({pair[1:] for pair in pairs}) > 10


def test_only_a_bounded_game_has_the_tensor_and_a_resampled_state_keeps_it():
    assert not wrap(BlameTheCat()).get_type().provides_information_state_tensor
    state = played(wrap(BlameTheCat(), max_moves=30), 40)
    other = state.resample_from_infostate(0, pyspiel.UniformProbabilitySampler(1, 0.0, 1.0))
    for each in other, pickle.loads(pickle.dumps(other)), pickle.loads(pickle.dumps(state)):
        assert each.information_state_tensor(0) == state.information_state_tensor(0)


@pytest.mark.filterwarnings("ignore:.*alternative render modes")  # It has not been registered.
@pytest.mark.parametrize(
    ("game", "seat", "opponents"),
    [
        (BlackCat(4), 1, None),
        (BlameTheCat(), 3, ["sensible", "random", "detective"]),
        (Hearts(), 2, "random"),
        (Goofspiel(cards=3), 1, None),
        (ConnectFour(), 0, None),
        (KuhnPoker(), 1, lambda prompt: "[bet]"),
    ],
    ids=lambda each: getattr(each, "name", ""),
)
def test_gymnasiums_checker_passes_and_a_learner_gets_its_payoff(game, seat, opponents):
    table = gymnasium.env(game, seat, opponents)
    check_env(table)
    seen, info = table.reset(seed=1)
    table.action_space.seed(1)
    over = False
    while not over:
        assert list(info["action_mask"]) == list(seen["action_mask"]) == list(table.action_masks())
        seen, reward, over, cut, info = table.step(table.action_space.sample(seen["action_mask"]))
        assert not cut
    match = table.unwrapped.match
    assert (reward, info["outcome"]) == (game.payoffs(match.state)[seat], to_data(match.outcome))
    with pytest.raises(ValueError, match="Call reset"):
        table.step(0)


def test_an_action_that_the_mask_rules_out_loses_and_a_long_episode_is_cut_off():
    table = gymnasium.env(tic_tac_toe.TicTacToe(), opponents="random", max_moves=4)
    table.reset(seed=1)
    table.step(4)
    _, reward, over, cut, info = table.step(4)
    assert (reward, over, cut, info["refusal"]["rule"]) == (-1, True, False, "T-2")
    table.reset(seed=1)
    seen, *_ = table.step(4)
    assert table.step(seen["action_mask"].argmax())[1:4] == (0, False, True)
    with pytest.raises(ValueError, match="one for each of 3 seats"):
        gymnasium.env(Hearts(), opponents=["easy", "hard"])
