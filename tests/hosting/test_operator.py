"""The `rooms` commands, and the calls behind them."""

import json
import re
import sqlite3
import time
from contextlib import closing

import pytest
from chat import PEOPLE, Chat, files_limited_to, sql
from click.testing import CliRunner
from databases import POSTGRESQL

from tabletop_rules import Match
from tabletop_rules.cli import main
from tabletop_rules.hosting import Host, Operator, Removed

DAY = 24 * 3600
TABLES = ["rooms", "members", "names", "matches", "entries", "messages", "deliveries"]
USER, NAME = "user-xyzzy", "Zoë Quux"
only_sqlite = pytest.mark.parametrize("url", ["sqlite"], indirect=True)


@pytest.fixture
def operator(chat):
    chat.now = time.time()
    with closing(Operator(chat.url, clock=lambda: chat.now)) as operator:
        yield operator


def rooms(url, *arguments, status=0):
    line = ["rooms", *map(str, arguments), "--database", url]
    result = CliRunner().invoke(main, line, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout or result.stderr


def everything(url):
    """As tuples, since a row's own `repr` cuts long text short."""
    tables = [map(tuple, sql(url, f"SELECT * FROM tabletop_{table}")) for table in TABLES]
    return repr([sorted(rows, key=repr) for rows in tables])


def zoe(chat, line, room):
    return chat.take(chat.host.handle(room, USER, NAME, line))


def test_rooms_are_listed_with_no_secret_even_if_one_is_damaged(chat, operator):
    chat.start("blame-the-cat", 2, 2)
    for room in ("[bold]猫", "bad"):
        chat.say("Ann", "new black-cat", room)
    sql(chat.url, "UPDATE tabletop_rooms SET state = 'junk' WHERE name = 'bad'")
    first, *others = json.loads(rooms(chat.url, "list", "--json"))
    assert first == {
        "room": "r",
        "game": "blame-the-cat",
        "stage": "playing",
        "front_end": "chat",
        "people": 2,
        "matches": 1,
        "changed": chat.now,
    }
    assert [room["stage"] for room in others] == ["lobby", None]
    assert re.search(r"\n\[bold\]猫  black-cat +lobby .*\nbad +- +damaged", rooms(chat.url, "list"))


def test_export_writes_each_record_and_replaces_no_file(chat, operator, tmp_path):
    chat.start("black-cat", 3, room="../r")
    for line in ("lay out", "stop", "rematch", "start"):
        chat.say("Ann", line, "../r")
    (tmp_path / "room-_r-match-2.json").write_text("Dear diary")
    for _ in range(2):
        first, second = rooms(chat.url, "export", "../r", "--to", tmp_path).splitlines()
    assert first == str(tmp_path / "room-_r-match-1.json")
    assert [(tmp_path / path).read_text() for path in (first, second)] == operator.export("../r")
    assert (tmp_path / "room-_r-match-2.json").read_text() == "Dear diary"
    assert "no room 'x'" in rooms(chat.url, "export", "x", status=2)


def test_stop_ends_a_game_under_a_running_host_and_the_room_is_told(chat, operator):
    chat.start("black-cat", 3)
    chat.say("Ann", "lay out")
    chat.until(lambda: "Remember" in chat.text())
    assert (operator.stop("r"), operator.stop("r")) == (True, False)
    chat.wait(9)
    assert chat.text().count("has been stopped") == 1
    assert "Remember" not in chat.text()
    assert len(chat.host.records("r")) == 1
    assert "game is over" in chat.answer("Ann", "look")


def test_stop_clears_a_damaged_room_even_with_a_negative_id(chat, operator):
    chat.start("black-cat", 3, room="-1001:12")
    sql(chat.url, "UPDATE tabletop_rooms SET state = 'junk'")
    assert rooms(chat.url, "stop", "-1001:12") == "Stopped.\n"
    assert not chat.say("Di", "new black-cat", "-1001:12")


def test_finished_matches_have_their_users_times_and_outcomes(chat, operator):
    began = chat.now
    chat.start("blame-the-cat turn-limit=2", 3, 1)
    chat.play_out()
    outcome = chat.match().outcome
    for line in ("rematch", "start", "stop", "rematch", "start"):
        chat.say("Ann", line)
    played, stopped = operator.finished()
    assert [player.user for player in played.players] == [*PEOPLE[:3], None]
    assert (played.room, played.game, played.started) == ("r", "blame-the-cat", began)
    assert (played.outcome.winners, stopped.outcome) == (outcome.winners, None)
    assert began < played.ended < stopped.ended == chat.now
    assert operator.finished("r", since=chat.now) == [stopped]


def test_a_forgotten_user_is_nowhere_and_their_games_replay_and_go_on(chat, operator):
    for room in ("past", "playing", "lobby", "taken", "kicked"):
        chat.say("Ann", "new blame-the-cat turn-limit=6", room)
        zoe(chat, "join", room)
        for user in ("Bo", "Cy") if room != "lobby" else ():
            chat.say(user, "join", room)
        chat.say("Ann", "start", room)
    zoe(chat, "new black-cat", "alone")
    for line in ("stop", "rematch", "start", "stop", "new black-cat"):
        chat.say("Ann", line, "past")
    zoe(chat, "leave", "taken")
    chat.say("Di", "join", "taken")
    chat.say("Mod", f"kick {NAME}", "kicked", admin=True)
    chat.host.handle("playing", USER, NAME, "pause")  # What it says is never sent.
    chat.host.handle("playing", USER, NAME, "resume")

    before = everything(chat.url)
    assert rooms(chat.url, "forget", USER, "--dry-run").startswith("Would remove the user from 4 m")
    assert everything(chat.url) == before
    assert "4 matches and 6 rooms:\n  past\n" in rooms(chat.url, "forget", USER)
    chat.log.clear()
    chat.play_out("playing")
    assert not re.search("xyzzy|Quux", everything(chat.url) + repr(chat.log))
    assert Match.loads(chat.host.records("past")[0]).players == ("Ann", "Former player", "Bo", "Cy")
    assert "is late" not in chat.text(room="playing")
    assert "Quux" not in chat.text(room="lobby")
    assert "table is closed" in chat.text(room="alone")
    assert operator.forget(USER) == Removed((), 0)


@pytest.mark.parametrize("escaped", [False, True])
def test_a_user_whose_only_trace_is_a_bar_is_found_however_it_is_spelled(chat, operator, escaped):
    chat.start("black-cat", ["Ann", "Bo", "Zoë"])
    chat.say("Mod", "kick Zoë", admin=True)
    chat.say("Cy", "join")
    chat.wait(30)
    sql(chat.url, "DELETE FROM tabletop_names")
    if escaped:
        sql(chat.url, r"UPDATE tabletop_rooms SET state = replace(state, 'ë', '\u00eb')")
    assert operator.forget("Zoë").rooms == ("r",)
    assert "Zo" not in sql(chat.url, "SELECT state FROM tabletop_rooms")[0][0]


def test_forgetting_one_user_leaves_another_of_the_same_name(chat, operator):
    chat.start("black-cat", 1, 2)
    chat.say("Ann", "stop")
    for line in ("new black-cat", "bot", "bot", "start", "stop"):
        chat.take(chat.host.handle("r", "another", "Ann", line))
    operator.forget("Ann")
    names = [Match.loads(record).players[0] for record in chat.host.records("r")]
    assert names == ["Former player", "Ann"]


def test_a_name_goes_from_a_fleeting_message_that_is_on_its_way(chat, operator):
    chat.start("black-cat", ["Quux", "Bo", "Cy"])
    sent = chat.host.handle("r", "Quux", "Quux", "lay out")
    while not any(message.fleeting for message in sent):
        chat.take(sent)
        chat.now += 10
        sent = chat.host.tick()
    assert "Waiting for Quux" in sent[-1].text
    operator.forget("Quux")
    assert "Quux" not in everything(chat.url)


@only_sqlite
def test_nothing_forgotten_is_left_in_the_files_or_in_a_backup(chat, operator, tmp_path):
    for line in ("new black-cat", "bot", "bot", "start", "stop"):
        zoe(chat, line, "r")
    operator.forget(USER)
    operator.backup(tmp_path / "copy.db")
    for path in tmp_path.iterdir():
        assert not re.search(b"user-xyzzy|Quux", path.read_bytes())


def test_prune_removes_idle_rooms_and_old_matches_and_keeps_the_rest(chat, operator):
    chat.now -= 40 * DAY
    for room in ("idle", "r"):
        chat.start("black-cat", 3, room=room)
        chat.say("Ann", "stop", room)
    chat.wait(30, 3)
    chat.now += 40 * DAY
    for line in ("rematch", "start", "stop", "rematch", "start"):
        chat.say("Ann", line)
    before = everything(chat.url)
    told = "2 matches and 1 room:\n  idle\n"
    assert rooms(chat.url, "prune", "--days", 30, "--dry-run") == f"Would remove {told}"
    assert everything(chat.url) == before
    assert rooms(chat.url, "prune", "--days", 30) == f"Removed {told}"
    assert ([room.room for room in operator.rooms()], len(chat.host.records("r"))) == (["r"], 1)
    chat.play_one()
    operator.prune(0)
    assert everything(chat.url) == repr([[]] * len(TABLES))
    assert "no game here" in chat.answer("Ann", "look")


@only_sqlite
def test_a_backup_of_a_live_database_is_whole_private_and_replaces_nothing(chat, tmp_path):
    chat.start("blame-the-cat", 4)
    copy = tmp_path / "it's a copy.db"
    rooms(chat.url, "backup", copy)
    assert everything(f"sqlite:///{copy}") == everything(chat.url)
    assert copy.stat().st_mode & 0o077 == 0
    for taken in (copy, tmp_path / "games.db"):
        assert "replaces no file" in rooms(chat.url, "backup", taken, status=2)
    assert "cannot be written" in rooms(chat.url, "backup", tmp_path / "no" / "x.db", status=1)
    restored = Chat(f"sqlite:///{copy}")
    restored.keys = chat.keys
    restored.play_one()
    restored.host.close()


@pytest.mark.parametrize("url", [POSTGRESQL], indirect=True)
def test_backup_names_pg_dump(chat, tmp_path):
    assert "pg_dump" in rooms(chat.url, "backup", tmp_path / "copy", status=2)


def test_a_mistyped_database_is_not_made(tmp_path):
    assert "no database at" in rooms(f"sqlite:///{tmp_path}/typo.db", "list", status=1)
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "empty.db").touch()
    assert "no rooms in it" in rooms(f"sqlite:///{tmp_path}/empty.db", "list", status=1)


def test_health_tells_of_a_host_that_does_not_tick_and_of_rooms_at_fault(chat, operator):
    chat.now -= 1000
    chat.start("black-cat", 3)
    assert operator.health().ok
    assert "to tick: r" in rooms(chat.url, "health", status=1)
    chat.host.handle("mute", "Ed", "Ed", "new black-cat")
    chat.say("Di", "new black-cat", "bad")
    sql(chat.url, "UPDATE tabletop_rooms SET state = 'junk' WHERE name = 'bad'")
    chat.now += 1000
    chat.host.tick()
    health = json.loads(rooms(chat.url, "health", "--json"))
    assert health == {
        "ok": True,
        "live": 2,
        "overdue": [],
        "undelivered": ["mute"],
        "stuck": ["bad"],
    }


def test_an_unknown_user_is_a_failure_and_ids_are_found_by_name_or_room(chat, operator):
    zoe(chat, "new black-cat", "r")
    chat.say("Ann", "join")
    chat.say("Ann", "new black-cat", "other")
    assert "rooms users --name" in rooms(chat.url, "forget", NAME, status=1)
    assert rooms(chat.url, "users", "--name", "zoë").split()[3:] == [USER, *NAME.split(), "r"]
    assert json.loads(rooms(chat.url, "users", "--room", "other", "--json")) == [
        {"room": "other", "name": "Ann", "user": "Ann"}
    ]
    operator.forget(USER)
    assert [each.user for each in operator.users()] == ["Ann", "Ann"]


def files_hold(folder, pattern):
    return any(re.search(pattern, path.read_bytes()) for path in folder.glob("games.db*"))


@pytest.mark.slow
@only_sqlite
@pytest.mark.parametrize("command", [["forget", USER], ["prune", "--days", 0]], ids=str)
def test_with_a_read_open_a_removal_says_what_remains_and_a_scrub_ends_it(
    chat, operator, tmp_path, command
):
    zoe(chat, "new black-cat", "r")
    with closing(sqlite3.connect(tmp_path / "games.db")) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM tabletop_rooms").fetchall()
        told = rooms(chat.url, *command, status=1)
    assert re.fullmatch(r"Removed .* 1 room:\n  r\nNot removed: .* a read .* rooms scrub\n", told)
    rooms(chat.url, "scrub")
    assert not files_hold(tmp_path, b"user-xyzzy|Quux")


@only_sqlite
def test_on_a_nearly_full_disk_a_removal_says_what_it_did(chat, operator, tmp_path):
    zoe(chat, "new black-cat", "r")
    sql(chat.url, "CREATE TABLE ballast AS SELECT randomblob(1000000)")
    operator.scrub()
    with files_limited_to(200_000):
        told = rooms(chat.url, "forget", USER, status=1)
    assert re.match(r"Removed the user .* 1 room:\n  r\nNot removed: Copies", told)
    assert operator.users() == []


@only_sqlite
def test_health_fails_while_nothing_can_be_written(chat, operator):
    chat.start("black-cat", 3)
    with files_limited_to(0):
        assert "failed" in rooms(chat.url, "health", status=1)
    assert rooms(chat.url, "health").startswith("OK")


@only_sqlite
def test_a_new_database_and_its_exports_are_their_owners_alone(chat, tmp_path):
    chat.start("blame-the-cat", 4)
    rooms(chat.url, "export", "r", "--to", tmp_path)
    Host(f"sqlite:///file:{tmp_path}/by%20uri.db?uri=true").close()
    modes = {path.name: path.stat().st_mode & 0o777 for path in tmp_path.iterdir()}
    assert (len(modes), set(modes.values())) == (5, {0o600})
