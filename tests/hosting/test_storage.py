import multiprocessing
import os
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import count
from random import Random

import pytest
import sqlalchemy
from chat import PEOPLE, Chat, sql
from databases import POSTGRESQL
from support import worked_out
from tic_tac_toe import TicTacToe

from tabletop_rules import Match, UsageError, create, text
from tabletop_rules.hosting import Host, Operator, Room, Rooms, StorageError, _database, _store
from tabletop_rules.machines.black_cat import BlackCat

forking = pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
only_postgresql = pytest.mark.parametrize("url", [POSTGRESQL], indirect=True)
pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork")


def dump(url):
    tables = ["rooms", "members", "matches", "entries", "messages", "deliveries"]
    return [sorted(sql(url, f"SELECT * FROM tabletop_{table}"), key=repr) for table in tables]


def test_a_move_its_messages_and_its_deadline_commit_together(chat, monkeypatch):
    chat.start("black-cat", 3)
    chat.wait(9)
    before, chat.may_log = dump(chat.url), True
    with monkeypatch.context() as patch:
        patch.setattr(_store.Transaction, "save_room", lambda store, *_, **__: store.run("junk"))
        with pytest.raises(StorageError):
            chat.say("Ann", "lay out", key="k")
    assert dump(chat.url) == before
    assert not chat.say("Ann", "lay out", key="k")
    assert len(chat.match().entries) == 1


def test_a_newer_schema_is_refused_by_name(chat):
    sql(chat.url, "UPDATE tabletop_schema SET version = 99")
    with pytest.raises(StorageError, match="schema version 99"):
        Host(chat.url)


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (tmp_path / "notes").write_text("Dear diary, " * 99)
    with pytest.raises(StorageError, match="not a database"):
        Host(f"sqlite:///{tmp_path}/notes")
    assert (tmp_path / "notes").read_text() == "Dear diary, " * 99


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tabletop_rooms SET state = '{\"stage\": 7' WHERE name = 'r'",
        "UPDATE tabletop_matches SET head = 'junk' WHERE number = 1",
        "UPDATE tabletop_entries SET entry = '{}'",
        "DELETE FROM tabletop_entries",
        "UPDATE tabletop_rooms SET state = replace(state, 'places', 'chairs') WHERE name = 'r'",
    ],
)
def test_a_damaged_room_does_not_stop_the_others_and_can_start_afresh(chat, damage):
    chat.may_log = True
    for room in ("r", "other"):
        chat.start("black-cat", 3, room=room)
    chat.say("Ann", "lay out")
    sql(chat.url, damage)
    chat.restart()
    chat.wait(200, 10)
    assert chat.match("other").entries
    assert "cannot be read" in chat.answer("Ann", "cover")
    assert not chat.say("Di", "new blame-the-cat")
    assert len(chat.host.records("r")) == 1


@pytest.mark.parametrize("clear", ["stop", "new black-cat"])
@pytest.mark.parametrize("started", [True, False])
def test_a_room_whose_game_is_gone_says_so_once_and_can_be_cleared(chat, caplog, started, clear):
    chat.may_log = True
    chat.restart(games=[TicTacToe])
    chat.start("tic-tac-toe", 2) if started else chat.say("Ann", "new tic-tac-toe")
    chat.restart()
    chat.wait(24 * 3600, 300)
    assert chat.text().count("no longer installed") == 1
    assert [record.exc_info for record in caplog.records] == [None]
    assert "Anyone can say 'stop'" in chat.answer("Ann", "look")
    assert not chat.say("Di", clear)
    chat.wait(9, 3)
    assert "put aside" in chat.text()
    assert not chat.say("Di", "new blame-the-cat")
    records = chat.host.records("r")
    assert [Match.loads(each, extra=[TicTacToe]).players for each in records] == [
        ("Ann", "Bo")
    ] * started


def test_a_game_that_is_installed_again_goes_on(chat):
    chat.may_log = True
    chat.restart(games=[TicTacToe])
    chat.start("tic-tac-toe", 2)
    chat.say("Ann", "pause")
    chat.restart()
    assert "no longer installed" in chat.answer("Ann", "look")
    chat.restart(games=[TicTacToe])
    chat.wait(7200, 600)
    chat.say("Ann", "resume")
    chat.play_one()
    assert len(chat.match().entries) == 1


def test_a_room_that_raises_in_a_tick_costs_the_others_nothing(chat, monkeypatch, caplog):
    chat.may_log, advance = True, Room.advance
    for room in "abc":
        chat.start("black-cat", 3, room=room)
    chat.wait(6, 3)
    with monkeypatch.context() as patch:
        patch.setattr(
            Room, "advance", lambda room, **how: 1 / 0 if room.name == "b" else advance(room, **how)
        )
        chat.wait(130, 10)
    assert [chat.text(room=room).count("is late") for room in "abc"] == [1, 0, 1]
    assert len(caplog.records) == 1
    chat.until(lambda: "is late" in chat.text(room="b"), 10)


def test_damaged_messages_do_not_cost_the_game(chat):
    chat.may_log = True
    chat.start_race()
    sql(chat.url, "UPDATE tabletop_rooms SET chat = 'junk'")
    assert not chat.say("Bo", "1")


def test_look_in_a_stopped_room_replays_nothing(chat):
    chat.start("blame-the-cat", 4)
    chat.say("Ann", "stop")
    hand = " ".join(chat.match().view(1).hand)
    chat.restart()
    with worked_out(create("blame-the-cat")) as events:
        assert hand in chat.answer("Bo", "look", None)
        assert hand not in chat.answer("Stranger", "look")
    assert events == []


def test_a_private_message_reads_one_room_however_many_are_old(chat, monkeypatch):
    for room in range(40):
        chat.now += 1
        chat.start("black-cat", 1, 2, room=str(room))
        chat.say("Ann", "stop", str(room))
    read, make = set(), _store.RoomRow
    monkeypatch.setattr(_store, "RoomRow", lambda *row: read.add(row[1]) or make(*row))
    assert "game is over" in chat.answer("Ann", "look", None)
    assert read == {"39"}
    assert not chat.say("Ann", "in 7: rematch", None)


@pytest.mark.parametrize(
    ("url", "error", "why"),
    [
        ("sqlite://games.db", UsageError, "three slashes"),
        ("postgresql+pg8000://user:secret@/games", UsageError, "driver .* is missing"),
        ("postgresql+nonsense://user:secret@/games", UsageError, "driver .* is missing"),
        ("sqlite+aiosqlite:///games.db", UsageError, "asynchronous"),
        ("mysql://user:secret@/games", UsageError, "sqlite:///games.db"),
        ("sqlite:///{folder}/no/games.db", StorageError, "unable to open"),
        ("postgresql+psycopg://user:secret@/games?host={folder}", StorageError, "connection"),
    ],
)
def test_a_database_that_cannot_be_opened_has_its_cause_named(tmp_path, url, error, why):
    with pytest.raises(error, match=why) as caught:
        Host(url.format(folder=tmp_path))
    assert "secret" not in str(caught.value)


def test_a_damaged_file_is_named(tmp_path):
    path = tmp_path / "games.db"
    chat = Chat(f"sqlite:///{path}")
    chat.start("black-cat", 3)
    chat.host.close()
    path.write_bytes(path.read_bytes()[:8192].ljust(path.stat().st_size, b"x"))
    with pytest.raises(StorageError, match=r"games\.db .*malformed"):
        Chat(chat.url).say("Ann", "look")


@only_postgresql
def test_a_database_that_is_not_utf_8_is_refused(url):
    engine = sqlalchemy.create_engine(url, isolation_level="AUTOCOMMIT")
    name = f"latin_{os.getpid()}"
    with engine.connect() as server:
        server.exec_driver_sql(
            f"CREATE DATABASE {name} ENCODING LATIN1 LOCALE 'C' TEMPLATE template0"
        )
        try:
            with pytest.raises(StorageError, match=r"LATIN1.*UTF-8"):
                Host(engine.url.set(database=name).render_as_string(hide_password=False))
        finally:
            server.exec_driver_sql(f"DROP DATABASE {name}")
    engine.dispose()


@only_postgresql
def test_an_exhausted_pool_is_named(url, monkeypatch):
    monkeypatch.setattr(_database, "CONNECT_TIMEOUT", 1)
    rooms = Rooms(url)
    with ExitStack() as stack, pytest.raises(StorageError, match="pool is exhausted"):  # noqa: PT012
        for number in range(100):
            stack.enter_context(rooms.lock(str(number)))
    rooms.close()


@only_postgresql
def test_a_locked_room_times_out_and_holds_up_no_other(url, monkeypatch):
    monkeypatch.setattr(_database, "ROOM_TIMEOUT", 0.2)
    chat, engine = Chat(url), sqlalchemy.create_engine(url)
    for room in ("r", "other"):
        chat.start("black-cat", 3, room=room)
    with engine.begin() as connection:
        connection.exec_driver_sql("SELECT * FROM tabletop_rooms WHERE name = 'r' FOR UPDATE")
        chat.wait(150, 5)
        assert [len(chat.match(room).entries) for room in ("r", "other")] == [0, 1]
        with pytest.raises(StorageError, match="lock timeout"):
            chat.say("Ann", "lay out")
    assert not chat.say("Ann", "lay out")
    chat.host.close()
    engine.dispose()


@only_postgresql
def test_a_serializable_default_fails_no_command(url):
    address = sqlalchemy.make_url(url)
    options = f"{address.query['options']} -cdefault_transaction_isolation=serializable"
    chat = Chat(address.update_query_dict({"options": options}).render_as_string(False))
    chat.say("Ann", "new black-cat")
    with ThreadPoolExecutor(6) as pool:
        lines = ["join", "leave"] * 5
        for user in pool.map(
            lambda u: [chat.host.handle("r", u, u, x) for x in lines], PEOPLE[1:7]
        ):
            assert not any(message.reply for messages in user for message in messages)
    chat.host.close()


def open_lobbies(host, barrier, name):
    for number in range(5):
        barrier.wait(60)
        assert host.handle(f"{name}-{number}", name, name, "new black-cat")[0].id


@forking
def test_a_host_made_and_used_before_a_fork_loses_nothing(url):
    host, context = Host(url), multiprocessing.get_context("fork")
    host.handle("before", "Ann", "Ann", "new black-cat")
    barrier = context.Barrier(4)
    workers = [context.Process(target=open_lobbies, args=(host, barrier, n)) for n in "abc"]
    for worker in workers:
        worker.start()
    for number in range(5):
        barrier.wait(60)
        host.handle(f"parent-{number}", "Ann", "Ann", "new black-cat")
        host.close()  # SQLite deletes its log if it thinks that it is the last.
    for worker in workers:
        worker.join(60)
    assert [worker.exitcode for worker in workers] == [0] * 3
    assert sql(url, "SELECT count(*) FROM tabletop_rooms") == [(21,)]


def test_a_bot_that_raises_plays_at_random(chat, monkeypatch, caplog):
    chat.may_log = True
    monkeypatch.setattr(BlackCat, "bots", {"faulty": lambda *_: 1 / 0})
    chat.start("black-cat", 1, 2)
    for line in ("lay out", "cover", "move 1 2", "move 3 4", "ask bacon"):
        chat.say("Ann", line)
    chat.wait(60, 3)
    assert chat.match().view().phase == "lifting"
    assert "ZeroDivisionError" in caplog.text


def test_two_hosts_take_turns_in_one_room(chat):
    chat.start("blame-the-cat turn-limit=20", 4)
    hosts = [chat.host, Host(chat.url)]
    for turn in count():
        if chat.match().outcome:
            break
        chat.host = hosts[turn % 2]
        chat.play_one(lambda legal: legal[0])
    assert (turn, chat.match().outcome.reason) == (20, "turn-limit")
    hosts[0].close()
    hosts[1].close()


def test_a_copy_of_the_match_does_not_touch_the_room(chat):
    chat.start("black-cat", 3)
    copy = chat.match()
    copy.play(0, copy.legal(0)[0])
    assert (chat.match().entries, chat.match("nowhere"), chat.host.records("r")) == ((), None, [])


def test_threads_share_a_host(chat):
    chat.start_race(9)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda user: chat.host.handle("r", user, user, "1", "k"), PEOPLE[1:] * 2))
    assert sorted(place.seat for place in chat.match().view().runs) == [*range(1, 9)]


def at_once(url, barrier, user, line):
    barrier.wait(60)
    host = Host(url, clock=lambda: 1030)
    barrier.wait(60)
    for who in (user, "Bo", user):  # Every process is also handed Bo's delivery.
        assert not any(message.reply for message in host.handle("r", who, who, line, "press"))
        host.tick()


def in_eight_processes(url, line):
    context = multiprocessing.get_context("fork")
    barrier = context.Barrier(8)
    workers = [context.Process(target=at_once, args=(url, barrier, u, line)) for u in PEOPLE[1:]]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join(120)
    return [worker.exitcode for worker in workers]


@forking
def test_eight_processes_that_press_at_once_all_count_each_once(url):
    chat = Chat(url)
    chat.start_race(9)
    chat.host.close()
    assert in_eight_processes(url, chat.button("hat 1")) == [0] * 8
    chat.restart()
    runs = chat.match().view().runs
    assert sorted(place.seat for place in runs) == [*range(1, 9)]
    assert [place.on_top for place in runs] == [True] + [False] * 7
    chat.host.close()


@forking
def test_processes_that_start_together_make_the_tables_once(url):
    context = multiprocessing.get_context("fork")
    with context.Pool(8) as pool:
        pool.map(open_and_close, [url] * 8, chunksize=1)
    assert sql(url, "SELECT version FROM tabletop_schema") == [(3,)]


def open_and_close(url):
    Host(url).close()


ROOMS = {"a": "black-cat", "b": "blame-the-cat turn-limit=30", "c": "black-cat"}


def host_until_killed(url, pipe, seed):
    """Play in every room, and acknowledge each move once `handle` has returned."""
    chat, rng = Chat(url, pace=0, deadline=10**6), Random(seed)
    chat.keys, chat.now = count(seed * 10**6), seed * 1000
    pipe.send("ready")
    while True:
        room = rng.choice(list(ROOMS))
        match = chat.match(room)
        if match is None or match.outcome:
            for user, line in [("Ann", f"new {ROOMS[room]}"), *[(u, "join") for u in PEOPLE[1:4]]]:
                chat.say(user, line, room)
            chat.say("Ann", "start", room)
            continue
        seat, number = match.to_act[0], len(chat.host.records(room))
        event = rng.choice(match.legal(seat))
        line, user = " ".join(text.commands(match, [event])[0]), match.players[seat]
        messages = chat.host.handle(room, user, user, line, str(next(chat.keys)))
        if any("has not begun" in message.text for message in messages if message.reply):
            chat.wait(30, 30)  # The last host died before it had sent the question.
            continue
        pipe.send((room, number, len(match.entries), seat, event))
        chat.take(messages + chat.host.tick())


@pytest.mark.slow
@forking
def test_a_host_killed_100_times_loses_no_acknowledged_move_and_leaves_no_room_stuck(url):
    context, rng, acknowledged = multiprocessing.get_context("fork"), Random(1), []
    for seed in range(100):
        ours, theirs = context.Pipe(duplex=False)
        worker = context.Process(target=host_until_killed, args=(url, theirs, seed))
        worker.start()
        theirs.close()
        assert ours.recv() == "ready"
        has_moved = seed % 2 or ours.poll(60)  # However slow the machine, half get to play.
        time.sleep(rng.uniform(0, 0.15))
        worker.kill()
        assert has_moved
        worker.join()
        assert worker.exitcode == -9
        with pytest.raises(EOFError):  # noqa: PT012
            while True:
                acknowledged.append(ours.recv())

    chat = Chat(url, deadline=1)
    chat.now += 10**8
    chat.until(lambda: sql(url, "SELECT * FROM tabletop_rooms WHERE due IS NOT NULL") == [], 100)
    assert not any(chat.say("Ed", "new black-cat", room) for room in ROOMS)
    played = {room: [Match.loads(record) for record in chat.host.records(room)] for room in ROOMS}
    assert len(acknowledged) >= 50
    for room, number, position, seat, event in acknowledged:
        entry = played[room][number].entries[position]
        assert (entry.by, entry.event) == (seat, event)
    chat.host.close()


def test_no_checkpoint_runs_while_another_could_write_and_the_log_stays_short(tmp_path):
    """That is all it takes to avoid the race in which SQLite up to 3.51.2 can lose commits."""
    path, automatic, others_could_write = tmp_path / "games.db", [], []

    def watch(statement):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(path, timeout=0)) as other:
                try:
                    others_could_write.append(bool(other.execute("BEGIN IMMEDIATE")))
                except sqlite3.OperationalError:
                    others_could_write.append(False)

    def spy(connection):
        driver = connection.connection.driver_connection
        automatic.extend(driver.execute("PRAGMA wal_autocheckpoint").fetchone())
        driver.set_trace_callback(watch)

    sqlalchemy.event.listen(sqlalchemy.Engine, "engine_connect", spy)
    try:
        chat = Chat(f"sqlite:///{path}")
        for room in range(400):
            chat.say("Ann", "new black-cat", str(room))
            assert (tmp_path / "games.db-wal").stat().st_size < 5 * 2**20
        with closing(Operator(chat.url)) as operator:
            assert not operator.forget("Ann").remaining
        chat.host.close()
    finally:
        sqlalchemy.event.remove(sqlalchemy.Engine, "engine_connect", spy)
    assert (set(automatic), set(others_could_write)) == ({0}, {False})
    assert len(others_could_write) > 3


def test_a_database_that_cannot_be_written_is_refused_at_the_start(chat):
    address = sqlalchemy.make_url(chat.url)
    if address.get_backend_name() == "sqlite":
        read_only = f"sqlite:///file:{address.database}?mode=ro&uri=true"
    else:
        options = f"{address.query['options']} -cdefault_transaction_read_only=on"
        read_only = address.update_query_dict({"options": options}).render_as_string(False)
    with pytest.raises(StorageError, match=r"read-?only"):
        Rooms(read_only)


def test_an_error_of_the_apps_own_database_is_left_as_it_is():
    with pytest.raises(sqlite3.OperationalError), Rooms("sqlite://").lock("r"):
        sqlite3.connect(":memory:").execute("junk")


def test_a_nested_block_on_sqlite_is_refused_and_costs_the_outer_one_nothing():
    rooms = Rooms("sqlite://")
    with rooms.lock("r") as room:
        room.open("u1", "Ann", "black-cat")
        with pytest.raises(UsageError, match="locked already"):
            rooms.in_use()
    assert rooms.in_use() == 1


@only_postgresql
def test_a_lost_connection_is_a_storage_error_with_no_log_and_the_next_call_works(url, caplog):
    name = f"lost_{os.getpid()}"
    own = sqlalchemy.make_url(url).update_query_dict({"application_name": name})
    rooms = Rooms(own.render_as_string(False))
    with pytest.raises(StorageError), rooms.lock("r") as room:  # noqa: PT012
        sql(
            url,
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            f"WHERE application_name = '{name}'",
        )
        room.open("u1", "Ann", "black-cat")
    assert (rooms.in_use(), caplog.records) == (0, [])
    rooms.close()
