"""What users stored with 0.2.0 opens whole. The files in `0.2.0/` never change."""

from pathlib import Path
from random import Random

import pytest
from chat import Chat, sql
from goofspiel import Bid, Goofspiel
from serving import Site
from stored import restore

from tabletop_rules import Match
from tabletop_rules.core import Choice
from tabletop_rules.live import Referee, Stage
from tabletop_rules.machines.black_cat import Run

FROZEN = Path(__file__).parent / "0.2.0"
#: The clock when the databases were frozen.
THEN = 1100


def test_a_record_of_format_2_keeps_its_options_and_a_sealed_choice():
    saved = (FROZEN / "goofspiel.json").read_text("utf-8")
    match = Match.loads(saved, game=Goofspiel)
    assert (match.dumps(), match.game.options, match.to_act) == (saved, {"cards": 4}, (0, 2))
    assert match.view(1).extra(Choice).chosen == Bid(3)


def test_a_saved_referee_keeps_its_pause_clock_keys_and_bots():
    referee = Referee.loads((FROZEN / "referee.json").read_bytes())
    assert (referee.stage, referee.time_left(0)) == (Stage.PAUSED, pytest.approx(58))
    referee.resume(5000)
    assert not referee.submit(1, Run(0), 5000, key="k")
    referee.advance(5010)
    assert ([run.seat for run in referee.snapshot().view.runs], referee.awaited) == ([1, 3], (2,))


@pytest.fixture
def stored(url):
    return restore(FROZEN, url)


def test_a_frozen_database_keeps_its_chat_rooms(stored):
    chat = Chat(stored)
    chat.now, chat.keys = THEN, iter(range(10**6, 10**7))
    (record,) = chat.host.records("finished")
    assert Match.loads(record).outcome.reason == "turn-limit"
    assert not chat.say("Hal", "start", "lobby")
    chat.until(lambda: "Katze" in chat.text(room="lobby") + chat.text("Hal", "lobby"))
    assert chat.host.handle("r", "Bo", "Bo", "1", "pressed") == []
    assert not chat.say("Cy", "2")
    assert [place.seat for place in chat.match().view().runs] == [1, 2]
    chat.host.close()


def test_a_frozen_table_gives_a_token_its_seat_and_plays_to_its_end(stored):
    with Site(stored) as site:
        site.now = THEN
        ann = site.client("abcdefghjkmn", ["A" * 43])
        assert ann.snapshot["view"]["hand"]
        site.finish([ann], Random(0))
        assert ann.snapshot["outcome"]


def test_a_room_that_was_put_off_for_an_hour_goes_on_at_once(stored):
    put_off = f'replace(state, \'"stage"\', \'"retry": {THEN + 3600}, "renewed": 3, "stage"\')'
    sql(
        stored, f"UPDATE tabletop_rooms SET state = {put_off}, due = {THEN + 3600} WHERE name = 'r'"
    )
    chat = Chat(stored)
    chat.now = THEN
    chat.wait(130)
    assert "is late" in chat.text()
    chat.host.close()
