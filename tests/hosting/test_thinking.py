"""Bots think outside every lock, and none can hold up more than its own table."""

import asyncio
import threading
import time
from contextlib import closing

import pytest
from chat import Chat
from chat import eventually as soon
from serving import eventually
from tic_tac_toe import Mark, TicTacToe

from tabletop_rules import UsageError
from tabletop_rules.hosting import Courier, Host, Rooms, _rooms
from tabletop_rules.live import Late


class Slow:
    """A bot that thinks until it is let go."""

    def __init__(self):
        self.go, self.asked = threading.Event(), 0

    def __call__(self, view, feed, legal, rng):
        self.asked += 1
        self.go.wait(60)
        return legal[-1]


class Tables:
    """In the room "r" a slow bot is to move first, with a deadline of 30 seconds."""

    def __init__(self, url):
        self.url, self.now, self.bot, self.servers = url, 1000, Slow(), []
        self.rooms = self.server()
        with self.rooms.lock("r") as room:
            room.open("u1", "Ann", "tic-tac-toe")
            room.add_bot("u1", "slow")
            room.swap("u1", 1)
            room.start("u1")
        self.wait(3)
        eventually(lambda: self.bot.asked)

    def server(self, **options):
        options = {"own_bots": {"slow": self.bot}, "games": [TicTacToe], **options}
        self.servers.append(Rooms(self.url, deadline=30, clock=lambda: self.now, **options))
        return self.servers[-1]

    def wait(self, seconds):
        for _ in range(seconds):
            self.now += 1
            for server in self.servers:
                server.tick()

    def played(self, name="r"):
        with self.servers[-1].lock(name) as room:
            return [entry.event for entry in room.match.entries]

    def until_played(self):
        return eventually(lambda: self.wait(1) or self.played())


@pytest.fixture
def tables(url, monkeypatch):
    monkeypatch.setattr(_rooms, "_LONG_MOMENT", 0.05)
    tables = Tables(url)
    yield tables
    tables.bot.go.set()
    for server in tables.servers:
        server.close()


def test_while_a_bot_thinks_its_own_room_and_the_others_are_free(tables):
    with tables.rooms.lock("other") as room:
        room.open("u2", "Bo", "tic-tac-toe"), room.join("u3", "Cy"), room.start("u2")
        room.play("u2", Mark(4))
    assert (tables.played("other"), tables.played()) == ([Mark(4)], [])
    tables.bot.go.set()
    assert tables.until_played() == [Mark(8)]


def test_thinking_changes_no_version_and_two_processes_ask_once(tables):
    tables.server()
    before = tables.rooms.versions(["r"])
    tables.wait(20)
    assert (tables.rooms.versions(["r"]), tables.bot.asked) == (before, 1)


def test_the_move_for_a_seat_that_a_person_has_taken_meanwhile_is_dropped(tables):
    with tables.rooms.lock("r") as room:
        assert room.join("u2", "Bo") == 0
    tables.bot.go.set()
    time.sleep(0.05)
    tables.wait(5)
    assert tables.played() == []


def test_a_bot_that_hangs_costs_one_deadline_in_all(tables, caplog):
    tables.wait(29)
    assert tables.played() == []
    tables.wait(1)
    assert len(tables.played()) == 1
    with tables.rooms.lock("r") as room:
        room.play("u1", room.snapshot("u1").legal[0])
    tables.wait(3)
    eventually(lambda: tables.rooms.tick() is None or len(tables.played()) == 3)
    assert (tables.bot.asked, len(caplog.records)) == (1, 1)
    assert "plays at random" in caplog.text


def test_a_pause_is_not_held_against_a_bot(tables):
    with tables.rooms.lock("r") as room:
        room.pause("u1")
    tables.wait(60)
    with tables.rooms.lock("r") as room:
        room.resume("u1")
    tables.bot.go.set()
    assert tables.until_played() == [Mark(8)]


def test_another_process_takes_over_from_one_that_has_died_within_seconds(tables):
    tables.servers.pop().close()
    tables.server()
    tables.wait(5)
    eventually(lambda: tables.bot.asked == 2)


def test_the_usual_bot_plays_for_one_that_the_app_no_longer_has(tables):
    tables.servers.pop().close()
    tables.server(own_bots=None)
    assert len(tables.until_played()) == 1


def test_a_late_person_is_played_for_outside_the_lock_too(monkeypatch):
    bot, now = Slow(), [0]
    monkeypatch.setattr(_rooms, "_LONG_MOMENT", 0.05)
    monkeypatch.setattr(TicTacToe, "bots", {"slow": bot})
    rooms = Rooms("sqlite://", games=[TicTacToe], deadline=30, clock=lambda: now[0])
    with rooms.lock("r") as room:
        room.open("u1", "Ann", "tic-tac-toe"), room.join("u2", "Bo"), room.start("u1")
    now[0] = 30
    assert rooms.tick() == {"r": ()}
    bot.go.set()
    assert eventually(lambda: rooms.tick().get("r")) == (Late(0),)


async def last(view, feed, legal, rng):
    await asyncio.sleep(0)
    return legal[-1]


def test_chat_offers_and_seats_an_apps_bots_and_each_game_has_its_own(url):
    own = {"clever": last, "black-cat": {"mousy": last}}
    chat = Chat(url, games=[TicTacToe, "black-cat"], own_bots=own)
    chat.say("Ann", "new tic-tac-toe")
    assert (
        chat.answer("Ann", "bot mousy")
        == "The bots are sensible, easy, hard, random, search, clever."
    )
    chat.say("Ann", "bot clever"), chat.say("Ann", "start")
    assert not chat.say("Ann", "b2")
    chat.until(lambda: len(chat.match().entries) == 2)
    assert chat.match().entries[1].event == Mark(8)
    chat.say("Bo", "new black-cat", "other")
    assert not chat.say("Bo", "bot mousy", "other")
    chat.host.close()


def test_an_async_bot_runs_on_the_couriers_loop_and_is_cancelled_if_it_hangs(monkeypatch):
    monkeypatch.setattr(_rooms, "_LONG_MOMENT", 0.5)
    loops, cancelled, now = [], [], [0]

    async def hanging(view, feed, legal, rng):
        loops.append(asyncio.get_running_loop())
        try:
            await asyncio.Event().wait()
        finally:
            cancelled.append(True)

    async def send(message, ref):
        return ref or message.id

    async def main():
        own = {"mine": hanging}
        with closing(
            Host("sqlite://", games=[TicTacToe], own_bots=own, pace=0, clock=lambda: now[0])
        ) as host:
            courier = Courier(host, send)
            ticking = asyncio.create_task(courier.run(0.01))
            for line in ("new tic-tac-toe", "bot mine", "seat 1", "start"):
                await courier.handle("r", "u1", "Ann", line)
            await soon(lambda: loops)
            now[0] = 121
            await soon(lambda: cancelled and host.match("r").entries)
            assert loops == [asyncio.get_running_loop()]
            await courier.close()
            await ticking

    asyncio.run(main())


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"own_bots": {"chess": {"mine": last}}}, "no game on offer"),
        ({"own_bots": {"mine": "easy"}}, "own_bots"),
        ({"bot_processes": "yes"}, "True or False"),
        ({"deadline": None}, "above 0"),
    ],
)
def test_a_wrong_option_is_named(options, why):
    with pytest.raises(UsageError, match=why):
        Rooms("sqlite://", **options)


def test_a_room_that_fails_on_its_bots_move_is_logged_once_and_asks_once(
    tables, monkeypatch, caplog
):
    with monkeypatch.context() as patch:
        patch.setattr(TicTacToe, "make_reports", lambda *_: 1 / 0)
        tables.bot.go.set()
        eventually(lambda: tables.wait(1) or caplog.records)
        tables.wait(20)
    assert (len(caplog.records), tables.until_played(), tables.bot.asked) == (1, [Mark(8)], 1)


def test_bots_that_are_due_together_are_told_of_in_one_message(chat):
    chat.start("black-cat", 1, 3)
    for line in ("lay out", "cover", "move 1 2", "move 3 4", "ask bacon"):
        chat.say("Ann", line)
    chat.until(lambda: "Where is" in chat.text())
    chat.wait(30, 30)
    assert [count for _, each in chat.log if (count := each.text.count(" sits "))] == [3]


def test_two_processes_with_other_options_do_not_take_each_others_reads_for_changes(tables):
    other = tables.server(pace=1)
    before = other.versions(["r"])
    for server in tables.servers * 3:
        with server.lock("r") as room:
            room.snapshot("u1")
    assert other.versions(["r"]) == before
