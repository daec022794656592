"""What users stored with a release opens whole. The files in `0.1.0/` never change."""

import hashlib
import hmac
import json
import multiprocessing
import os
import re
import signal
from itertools import count
from pathlib import Path

import pytest
import sqlalchemy
from chat import PEOPLE, Chat, sql

from tabletop_rules import Match, bots, catalog, create, to_data
from tabletop_rules.hosting import Host, Operator

FROZEN = Path(__file__).parent / "0.1.0"
RECORDS = sorted(FROZEN.glob("records/*.json"))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_frozen_record_opens_whole(path):
    match = Match.loads(path.read_bytes())
    assert match.dumps().encode() == path.read_bytes()
    assert match.meta["outcome"].items() <= to_data(match.outcome).items()
    assert match.meta["view"].items() <= to_data(match.view(0)).items()
    again = Match(match.game, seed=json.loads(path.read_bytes())["seed"])
    for entry in match.entries:
        if isinstance(entry.by, int):
            again.play(entry.by, entry.event)
    assert again.state == match.state


def test_there_is_a_frozen_record_of_each_game_and_variant():
    games = [type(create(name)) for name in ("black-cat", "blame-the-cat")]
    names = {name for game in games for name in [game.name, *catalog.variants(game)]}
    assert {path.stem for path in RECORDS} == names


def test_seed_7_gives_its_deal():
    match = Match(create("blame-the-cat"), seed=7)
    deal = "6C 3C JD 4D JS QS KS AH AC AD AS 8C 7S 8H QH 2S 9H QD 5C 6S 8S"
    assert " ".join(entry.event.card for entry in match.entries) == deal
    assert match.prompt == hmac.digest(b"7", b"prompt:21", hashlib.sha256)[:8].hex()


def test_seed_1_gives_its_simulations():
    def wins(game, named):
        return [seat.wins for seat in bots.simulate(game, named, 200, seed=1, workers=1).seats]

    mixed = ["easy", "hard", "random", "sensible", "sensible"]
    assert wins(create("black-cat", 5), mixed) == [0, 193, 0, 5, 5]
    assert wins(create("blame-the-cat"), ["sensible"]) == [159, 156, 151, 171]


@pytest.fixture
def stored(url):
    dump = (FROZEN / f"rooms-{url.partition(':')[0].partition('+')[0]}.sql").read_text("utf-8")
    for statement in dump.split(";\n")[:-1]:
        sql(url, statement)
    return url


@pytest.fixture
def frozen(stored):
    chat = Chat(stored)
    chat.now = 2000
    chat.keys = iter(range(10**6, 10**7))
    yield chat
    chat.host.close()


def test_a_frozen_database_keeps_its_finished_match_and_its_lobby(frozen):
    (record,) = frozen.host.records("finished")
    assert Match.loads(record).outcome.reason == "turn-limit"
    assert not frozen.say("Hal", "start", "lobby")
    match = frozen.match("lobby")
    assert (match.players, match.game.rules.moves) == (("Hal", "Io", "Bot"), 3)


def test_a_frozen_race_keeps_its_keys_buttons_messages_and_deadline(frozen):
    assert [place.seat for place in frozen.match("race").view().runs] == [1]
    assert frozen.host.handle("race", "Bo", "Bo", "2", "pressed") == []
    frozen.now += 31
    (unsent,) = [message for message in frozen.host.tick() if message.room == "race"]
    assert "Bo sits on hat 1" in unsent.text
    assert not frozen.say("Cy", unsent.buttons[0].command, "race")
    frozen.until(lambda: "Di is late" in frozen.text(room="race"), 10)
    assert [place.seat for place in frozen.match("race").view().runs] == [1, 2, 3]


def test_a_frozen_row_is_still_overwritten(frozen):
    frozen.now += 10
    (frame,) = [m for m in frozen.host.tick() if m.room == "row"]
    assert (frame.text, frozen.host.ref(frame.replaces)[:4]) == ("Ed covers the row.", "ref-")


def test_a_frozen_card_game_plays_to_its_end(frozen):
    assert "Your hand" in frozen.answer("Flo", "look", None)
    while not frozen.match("cards").outcome:
        frozen.play_one(lambda legal: legal[0], "cards")
    assert frozen.match("cards").outcome.reason == "turn-limit"


def test_who_had_left_or_missed_deadlines_stays_so(stored):
    for user, field in [("Cy", '"left":true'), ("Di", '"misses":2')]:
        old = f'"user":"{user}"'
        sql(stored, f"UPDATE tabletop_rooms SET state = replace(state, '{old}', '{old},{field}')")
    chat = Chat(stored)
    chat.now = 2000
    chat.wait(50, 10)  # Its unsent message goes first.
    assert [place.seat for place in chat.match("race").view().runs] == [1, 2]
    chat.until(lambda: "Di is away" in chat.text(room="race"), 10)
    chat.host.close()


def test_a_frozen_lobby_closes_when_it_would_have(frozen):
    frozen.until(lambda: "table is closed" in frozen.text(room="lobby"), 50)
    assert frozen.now == 1900 + 1200


def contents(url):
    engine = sqlalchemy.create_engine(url)
    tables = sqlalchemy.inspect(engine).get_table_names()
    engine.dispose()
    return {table: sorted(sql(url, f"SELECT * FROM {table}"), key=repr) for table in tables}


def layout(url):
    engine = sqlalchemy.create_engine(url)
    inspector, found = sqlalchemy.inspect(engine), {}
    for table in inspector.get_table_names():
        columns = [
            (c["name"], c["type"].python_type, c["nullable"]) for c in inspector.get_columns(table)
        ]
        found[table] = (
            columns,
            {(i["name"], *i["column_names"]) for i in inspector.get_indexes(table)},
        )
    engine.dispose()
    return found


def test_an_upgraded_database_has_the_tables_of_a_new_one(stored):
    Host(stored).close()
    upgraded = layout(stored)
    for table in upgraded:
        sql(stored, f"DROP TABLE {table}")
    Host(stored).close()
    assert layout(stored) == upgraded


def upgrade_until(url, last):
    statements = count()

    @sqlalchemy.event.listens_for(sqlalchemy.Engine, "after_cursor_execute")
    def die(*_):
        if next(statements) == last:
            os.kill(os.getpid(), signal.SIGKILL)

    Host(url)


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:.*use of fork")
def test_an_upgrade_that_is_killed_at_any_point_loses_nothing(stored):
    before = contents(stored)
    for last in count(0, 3):
        worker = multiprocessing.get_context("fork").Process(
            target=upgrade_until, args=(stored, last)
        )
        worker.start()
        worker.join(60)
        if worker.exitcode == 0:
            break
        assert contents(stored) == before
    after = contents(stored)
    assert last > 40
    for table in ("entries", "messages", "deliveries"):
        assert after[f"tabletop_{table}"] == before[f"tabletop_{table}"]


def test_an_operator_reads_a_frozen_database_and_leaves_it_as_it_was(stored):
    before, operator = contents(stored), Operator(stored, clock=lambda: 2010)
    assert [room.stage for room in operator.rooms()] == [
        "finished",
        "playing",
        "lobby",
        *["playing"] * 2,
    ]
    assert operator.health().ok
    (match,) = operator.finished()
    assert ([each.user for each in match.players], match.outcome.reason) == (
        PEOPLE[:4],
        "turn-limit",
    )
    assert operator.forget("Bo", dry_run=True).rooms == ("finished", "race")
    assert contents(stored) == before
    operator.forget("Bo")
    operator.close()
    assert "Bo" not in re.findall(r"\w+", repr(contents(stored)))


def test_a_namesake_in_a_match_with_no_users_is_left_until_the_operator_says(stored):
    """Release 0.1.0 kept the users of a room's last match alone."""
    copy = "SELECT -1, 'older', room, head FROM tabletop_matches WHERE number = 1"
    sql(stored, f"INSERT INTO tabletop_matches (number, token, room, head) {copy}")
    operator = Operator(stored)

    def names():
        return [json.loads(record)["players"][1] for record in operator.export("finished")]

    (doubt,) = operator.forget("Bo").remaining
    assert doubt.endswith("run: tabletop-rules rooms forget-name finished Bo")
    assert names() == ["Bo", "Former player"]
    assert operator.forget_name("finished", "Bo").matches == 1
    assert names() == ["Former player"] * 2
    operator.close()
