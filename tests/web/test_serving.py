"""A server under strain: bots that go wrong, a second process, a full disk, and being killed."""

import json
import os
import signal
import sqlite3
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path
from random import Random

import pytest
from chat import files_limited_to
from serving import Clients, Serve, Site, eventually, is_waiting
from support import ROOT, worked_out
from tic_tac_toe import Mark, TicTacToe
from websockets.exceptions import ConnectionClosed

from tabletop_rules import Match, bots, create, to_data
from tabletop_rules.core import Words
from tabletop_rules.hosting import Operator, Rooms
from tabletop_rules.machines.black_cat import BlackCat

on_linux = pytest.mark.skipif(not Path("/proc/self").exists(), reason="it reads Linux's /proc")


@pytest.fixture
def thinkers(tmp_path):
    files = [ROOT / "examples" / "tic_tac_toe.py", ROOT / "tests" / "thinkers.py"]
    with (
        Serve(tmp_path, *(f"--load={file}" for file in files)) as server,
        Clients(server.url) as here,
    ):
        yield server, here


def against(here, level):
    """Ann has moved, and her bot is due."""
    ann = here.open("thinkers")
    for request, fields in [
        ("add_bot", {"level": level}),
        ("set_deadline", {"seconds": 5}),
        ("start", {}),
    ]:
        assert not ann.ask(request, **fields)
    assert not ann.play()
    return ann


def answered(client):
    cells = client.until(lambda page: "O" in page["view"]["table"]["cells"])["view"]["table"][
        "cells"
    ]
    return ["".join(mark or "." for mark in cells[at : at + 3]) for at in (0, 3, 6)]


def worker_of(server, level):
    (path,) = eventually(lambda: list(server.folder.glob(f"{level}-*.pid")))
    return int(path.stem.partition("-")[2])


def has_ended(pid):
    with suppress(FileNotFoundError):
        return "zombie" in Path(f"/proc/{pid}/status").read_text()
    return True


@on_linux
@pytest.mark.slow
def test_a_bot_that_hangs_holds_up_no_other_and_is_killed_after_one_deadline(thinkers):
    server, here = thinkers
    stuck = against(here, "hanging")
    worker = worker_of(server, "hanging")
    answered(against(here, "quick"))
    assert server.process.pid not in (worker, worker_of(server, "quick"))
    answered(stuck)
    eventually(lambda: has_ended(worker))
    assert server.log.read_text().count("\n") == 1


@pytest.mark.slow
@pytest.mark.parametrize(("level", "logged"), [("dying", "has died"), ("raising", "No idea.")])
def test_a_bot_that_crashes_is_logged_and_its_table_goes_on(thinkers, level, logged):
    server, here = thinkers
    answered(against(here, level))
    assert logged in server.log.read_text()
    assert "waited a deadline" not in server.log.read_text()


@on_linux
@pytest.mark.slow
def test_a_bot_whose_worker_is_killed_still_makes_its_own_move(thinkers):
    server, here = thinkers
    ann = against(here, "waiting")
    os.kill(worker_of(server, "waiting"), signal.SIGKILL)
    (server.folder / "go").touch()
    assert (answered(ann)[2], server.log.read_text()) == ("..O", "")


@on_linux
@pytest.mark.slow
def test_no_worker_outlives_a_server_that_is_killed(thinkers):
    server, here = thinkers
    against(here, "hanging")
    worker = worker_of(server, "hanging")
    server.process.kill()
    assert eventually(lambda: has_ended(worker))


def test_a_browser_is_offered_every_level_and_an_async_bot_of_the_apps_plays(site):
    async def last(view, feed, legal, rng):
        return legal[-1]

    here = site(games=[BlackCat, TicTacToe], own_bots={"mine": last})
    offered = [level["name"] for level in here.open("black-cat").table["lobby"]["levels"]]
    assert offered == ["random", "easy", "sensible", "search", "hard", "mine"]
    assert set(offered) == {*bots.names(BlackCat), "mine"}
    ann = here.open("tic-tac-toe")
    ann.ask("add_bot", level="mine"), ann.ask("start"), ann.play()
    assert here.until([ann], is_waiting)["view"]["table"]["cells"] == ["X", *[None] * 7, "O"]


def test_an_async_bot_that_calls_exit_ends_only_its_own_move(tmp_path, caplog):
    async def leaving(view, feed, legal, rng):
        sys.exit()

    with Site(
        f"sqlite:///{tmp_path}/web.db", games=[TicTacToe], own_bots={"mine": leaving}
    ) as here:
        ann = here.open("tic-tac-toe")
        ann.ask("add_bot", level="mine"), ann.ask("start"), ann.play()
        assert "O" in here.until([ann], is_waiting)["view"]["table"]["cells"]
    assert "plays at random" in caplog.text


def test_a_slip_in_one_screens_words_costs_no_move_and_no_other_screen(
    tmp_path, monkeypatch, caplog
):
    class Slipping(Words):
        def report(self, report, scene):
            return f"{scene.viewer + 1}"  # A spectator has no number.

    monkeypatch.setattr(TicTacToe, "words", Slipping())
    with Site(f"sqlite:///{tmp_path}/web.db", games=[TicTacToe]) as here:
        ann, bo = here.table("tic-tac-toe", "Bo")
        here.client(ann.name)
        assert (ann.play(), bo.play()) == (None, None)
    assert "TypeError" in caplog.text


def test_a_client_that_misses_a_whole_rematch_starts_afresh(site):
    here = site(games=[TicTacToe])
    ann, _ = here.table("tic-tac-toe", "Bo")
    ann.play()
    with here.rooms.lock(ann.name) as room:
        user = room.players[0].user
        room.stop(user), room.rematch(user), room.swap(user, 0), room.start(user)
    assert ann.until(lambda page: page["moves"])["since"] == 0
    assert len(ann.table["matches"]) == 1


def test_with_two_processes_every_notice_reaches_every_screen_once(url):
    with Site(url) as one, Site(url) as two:
        ann, bo = one.table("black-cat", "Bo", bots=1)
        screens = [ann, bo, two.client(ann.name), two.client(ann.name, bo.tokens)]
        for _ in range(2):
            one.now = two.now = one.now + 60
            time.sleep(0.2)
        for screen in screens:
            screen.until(lambda page: page["notices"])
        cy = one.client(ann.name)
        cy.ask("join", name="Cy")
        for player in (ann, bo):
            player.ask("answer", request=cy.table["requests"][0]["id"], agree=True)
        for screen in screens:
            while not any('"type":"notice"' in text for text in screen.received):
                screen.receive()
            screen.catch_up()
            messages = [json.loads(text) for text in screen.received]
            told = [line for m in messages for line in m.get("notices", [m.get("text")]) if line]
            assert told == ["Ann is late, so a bot plays.", "Cy has been given the seat."]


def after_a_long_match(here):
    ann = here.table("blame-the-cat", "Bo", "Cy", "Di")[0]
    rng = Random(0)
    with here.rooms.lock(ann.name) as room:
        while len(room.match.entries) < 600:
            (seat,) = room.match.to_act
            endless = [e for e in room.match.legal(seat) if e.type in ("take", "give", "pass")]
            room.play(room.players[seat].user, rng.choice(endless or room.match.legal(seat)[:1]))
    assert not ann.ask("stop")
    return ann


def test_a_process_that_lacks_a_long_match_loads_it_once_and_with_no_lock(tmp_path, monkeypatch):
    path, loads, locked = tmp_path / "web.db", Match.loads, []
    with Site(f"sqlite:///{path}") as first:
        ann = after_a_long_match(first)

    def watched(*arguments, **options):
        with closing(sqlite3.connect(path, timeout=2)) as other:
            locked.append(not other.execute("BEGIN IMMEDIATE"))
        return loads(*arguments, **options)

    monkeypatch.setattr(Match, "loads", watched)
    with Site(f"sqlite:///{path}") as second:
        assert second.client(ann.name, ann.tokens).snapshot["view"]["hand"]
        with worked_out(create("blame-the-cat")) as events:
            assert len(second.client(ann.name).snapshot["feed"]) == 200
    assert (locked, events) == ([False], [])


def test_a_visit_to_a_finished_table_replays_nothing_however_busy_the_server(site):
    here = site()
    ann = after_a_long_match(here)
    for _ in range(250):
        here.http.post("tables", json={"game": "black-cat", "name": "Ed"})
    with worked_out(create("blame-the-cat")) as events:
        assert here.client(ann.name, ann.tokens, "de").snapshot["view"]["hand"]
        assert len(here.client(ann.name).snapshot["feed"]) == 200
    assert events == []


def test_a_full_disk_is_one_line_in_the_log_and_no_move_is_sent_that_was_not_stored(
    tmp_path, caplog
):
    with Site(f"sqlite:///{tmp_path}/web.db", games=[TicTacToe]) as here:
        tables = [here.table("tic-tac-toe", "Bo") for _ in range(3)]
        with files_limited_to(0):
            here.now += 100
            for ann, _ in tables * 3:
                assert ann.play() == "storage"
                time.sleep(0.15)
            assert (
                here.http.post("tables", json={"game": "tic-tac-toe", "name": "Cy"}).status_code
                == 503
            )
        assert [(each.levelname, each.exc_info) for each in caplog.records] == [("ERROR", None)]
        ann, bo = tables[0]
        bo.catch_up()
        assert (bo.snapshot["feed"], ann.play()) == ([], None)
        assert len(here.match(ann).entries) == 1


def test_requests_that_share_a_commit_are_each_undone_alone(url):
    rooms = Rooms(url, games=[TicTacToe])
    with rooms.lock("r") as room:
        room.open("u1", "Ann", "tic-tac-toe"), room.join("u2", "Bo"), room.start("u1")

    def play(lock, user, then=None):
        with lock("r") as room:
            room.play(user, room.snapshot(user).legal[0])
            if then:
                raise then

    with rooms._together() as lock:
        play(lock, "u1")
        with pytest.raises(KeyError):
            play(lock, "u2", then=KeyError)
        play(lock, "u2")
    with pytest.raises(KeyError), rooms._together() as lock:  # noqa: PT012
        play(lock, "u1")
        raise KeyError
    with rooms.lock("r") as room:
        assert [entry.event.cell for entry in room.match.entries] == [0, 1]

    # A move that is never committed, however it is passed from block to block, is not kept.
    with pytest.raises(LookupError), rooms._together() as lock:  # noqa: PT012
        play(lock, "u1")
        with suppress(KeyError):
            play(lock, "u2", then=KeyError)
        with suppress(KeyError), lock("r"):
            raise KeyError
        raise LookupError
    with closing(Rooms(url, games=[TicTacToe])) as other, other.lock("r") as room:
        room.play("u1", Mark(8))
    with rooms.lock("r") as room:
        assert [entry.event.cell for entry in room.match.entries] == [0, 1, 8]
    rooms.close()


@pytest.mark.slow
def test_a_busy_server_killed_at_random_moments_loses_and_doubles_no_acknowledged_move(
    tmp_path, url
):
    """Each table sends its last move again after a restart, under the same key."""
    rng, acknowledged, failures, unanswered = Random(0), [], [], {}
    checked = set()

    def play(name, tokens, seed):
        own = Random(seed)
        try:
            with Clients(server.url, checked) as here:
                clients = [here.client(name, each) for each in tokens]
                while True:
                    if name not in unanswered:
                        for client in clients:
                            client.catch_up()
                        page = next(c.snapshot for c in clients if c.snapshot["moves"])
                        endless = [m for m in page["moves"] if m["event"]["type"] != "accuse"]
                        move = own.choice(endless or page["moves"])
                        key = f"{own.getrandbits(64)}"
                        unanswered[name] = {
                            "seat": move["seat"],
                            "event": move["event"],
                            "prompt": page["prompt"],
                            "key": key,
                        }
                    move = unanswered[name]
                    assert not clients[move["seat"]].ask("play", **move)
                    acknowledged.append((name, unanswered.pop(name)))
        except (ConnectionClosed, OSError):
            pass
        except Exception as error:
            failures.append(error)

    unlimited = "Limits.__init__.__kwdefaults__['messages_per_second'] = 10**6"
    with Serve(
        tmp_path, "--database", url, first=f"from tabletop_rules.web import Limits; {unlimited}"
    ) as server:
        with Clients(server.url) as here:
            tables = [here.table("blame-the-cat", "Bo", "Cy", "Di") for _ in range(12)]
        for life in range(12):
            threads = [
                threading.Thread(
                    target=play, args=(table[0].name, [c.tokens for c in table], f"{life} {at}")
                )
                for at, table in enumerate(tables)
            ]
            count = len(acknowledged)
            for thread in threads:
                thread.start()
            eventually(lambda count=count: failures or len(acknowledged) > count + 30)
            time.sleep(rng.uniform(0, 0.2))
            server.kill()
            for thread in threads:
                thread.join()
            server.start()
    assert failures == []
    operator = Operator(url)
    for name in (table[0].name for table in tables):
        (record,) = operator.export(name)
        stored = [(e.by, to_data(e.event), e.key) for e in Match.loads(record).entries if e.key]
        sent = [move for table, move in acknowledged if table == name]
        expected = [(move["seat"], move["event"], move["key"]) for move in sent]
        assert stored[: len(expected)] == expected
        assert [key for *_, key in stored[len(expected) :]] in (
            [],
            [unanswered.get(name, {}).get("key")],
        )
    operator.close()
