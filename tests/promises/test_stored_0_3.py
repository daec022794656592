"""What users stored with 0.3.0 opens whole. The files in `0.3.0/` never change."""

import json
import pickle
from pathlib import Path
from random import Random

import pytest
from chat import Chat
from goofspiel import Goofspiel
from serving import Site
from stored import check_match, check_state, odds_of, restore

from tabletop_rules import Match
from tabletop_rules.live import Referee, Stage
from tabletop_rules.machines.black_cat import Run

FROZEN = Path(__file__).parent / "0.3.0"
#: The clock when the databases were frozen.
THEN = 1100
#: What 0.3.0 said of each pickle.
EXPECTED = json.loads((FROZEN / "expected.json").read_text("utf-8"))
GAMES = ["black-cat", "blame-the-cat", "hearts", "connect-four"]


def loaded(name):
    return pickle.loads((FROZEN / f"{name}.pickle").read_bytes())


@pytest.mark.parametrize("game", GAMES)
def test_a_pickled_match_keeps_its_record_and_plays_on(game):
    check_match(loaded(f"match-{game}"), EXPECTED[f"match-{game}"])


@pytest.mark.parametrize("game", GAMES)
def test_a_pickled_openspiel_state_looks_the_same_and_plays_on(game):
    check_state(loaded(f"state-{game}"), EXPECTED[f"state-{game}"])


def test_a_pickled_policy_keeps_its_odds():
    assert odds_of(loaded("policy")) == EXPECTED["policy"]


@pytest.mark.parametrize(
    ("file", "load"), [("referee.json", Referee.loads), ("referee.pickle", pickle.loads)]
)
def test_a_referee_of_format_2_keeps_its_speed_and_a_move_that_it_holds(file, load):
    referee = load((FROZEN / file).read_bytes())
    assert (referee.stage, referee.speed, referee.time_left(0)) == (Stage.PAUSED, 0.5, 59)
    referee.resume(5000)
    assert not referee.submit(1, Run(0), 5000, key="k")
    assert referee.submit(2, Run(0), 5000, took=0.6)
    referee.advance(5030)
    assert [run.seat for run in referee.snapshot().view.runs] == [2, 1, 3]


def test_a_frozen_database_keeps_its_chat_rooms_and_their_waiting_messages(url):
    chat = Chat(restore(FROZEN, url), games=["black-cat", "blame-the-cat", Goofspiel])
    chat.now, chat.keys = THEN, iter(range(10**6, 10**7))
    (record,) = chat.host.records("finished")
    assert Match.loads(record).outcome.reason == "turn-limit"
    assert not chat.say("Hal", "start", "lobby")
    assert chat.match("lobby").game.options == {"cards": 4}
    assert chat.host.handle("r", "Bo", "Bo", "1", "pressed") == []
    assert not chat.say("Cy", "2")
    assert [place.seat for place in chat.match().view().runs] == [1, 2]
    chat.until(lambda: "Remember the row" in chat.text(room="waiting"))
    assert "Wir warten auf Hal" in chat.text(room="lobby")
    chat.host.close()


def test_a_frozen_table_keeps_its_host_speed_and_request_and_plays_to_its_end(url):
    with Site(restore(FROZEN, url)) as site:
        site.now = THEN
        zoe = site.client("abcdefghjkmn", ["A" * 43])
        (request,) = zoe.table["requests"]
        assert (zoe.table["is_host"], zoe.table["speed"], request["name"]) == (True, 2, "Bo")
        assert (zoe.table["seats"][0]["name"], bool(zoe.snapshot["view"]["hand"])) == ("Zoë", True)
        assert not zoe.ask("answer", request=request["id"], agree=False)
        site.finish([zoe], Random(0))
        assert zoe.snapshot["outcome"]
