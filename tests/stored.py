"""Opening what a release stored, for the tests of the promises."""

import json
from random import Random

from chat import sql

from tabletop_rules import bots, to_data


def restore(folder, url):
    dump = folder / f"rooms-{url.partition(':')[0].partition('+')[0]}.sql"
    for statement in dump.read_text("utf-8").split(";\n")[:-1]:
        sql(url, statement)
    return url


def check_match(match, expected):
    now = {"record": json.loads(match.dumps()), "view": to_data(match.view(0))}
    assert {**now, "prompt": match.prompt} == expected
    bots.play_out(match, [bots.random] * match.game.seats, Random(0), 5000)
    assert match.outcome


def check_state(state, expected, size=None):
    """An OpenSpiel state looks the same, in the first `size` of its numbers, and plays on."""
    tensor = enumerate(state.observation_tensor(0)[:size])
    assert {
        "history": state.history(),
        "legal": state.legal_actions(0) if state.is_simultaneous_node() else state.legal_actions(),
        "information": state.information_state_string(0),
        "observation": state.observation_string(1),
        "tensor": [[at, round(number, 4)] for at, number in tensor if number],
    } == expected
    rng = Random(0)
    while not state.is_terminal():
        if state.is_simultaneous_node():
            seats = range(state.num_players())
            state.apply_actions([rng.choice(state.legal_actions(seat)) for seat in seats])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
    assert len(state.returns()) == state.num_players()


def odds_of(policy):
    return {
        state.information_state_string(): list(policy.action_probabilities(state).values())
        for state in policy.states
    }
