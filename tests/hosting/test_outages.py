"""No outage counts as a player's time, and a table goes on as soon as its cause has gone."""

import signal
import time
from contextlib import closing, suppress

import pytest
from chat import Chat, files_limited_to
from serving import Clients, Serve, is_waiting
from tic_tac_toe import TicTacToe

from tabletop_rules.hosting import Operator, Rooms, RoomStage, StorageError
from tabletop_rules.machines.black_cat import BlackCat

only_sqlite = pytest.mark.parametrize("url", ["sqlite"], indirect=True)


class Table:
    """Ann is to move at tic-tac-toe, with 30 seconds. Each of the `servers` ticks every second."""

    def __init__(self, url):
        self.url, self.now, self.servers, self.late = url, 1000, [], []
        self.start()
        with self.servers[0].lock("r") as room:
            room.open("u1", "Ann", "tic-tac-toe")
            room.join("u2", "Bo")
            room.start("u1")

    def start(self, game=TicTacToe):
        self.servers.insert(0, Rooms(self.url, games=[game], deadline=30, clock=lambda: self.now))

    def stop(self):
        while self.servers:
            self.servers.pop().close()

    def wait(self, seconds):
        for _ in range(seconds):
            self.now += 1
            for server in self.servers:
                with suppress(StorageError):
                    notices = server.tick().get("r", ())
                    self.late += [self.now for notice in notices if notice.type == "late"]

    @property
    def time_left(self):
        with self.servers[-1].lock("r") as room:
            return room.time_left


@pytest.fixture
def table(url):
    table = Table(url)
    yield table
    table.stop()


@pytest.mark.parametrize("down", [2, 26, 100])
def test_each_restart_leaves_a_player_the_time_that_she_had(table, down):
    for left in (25, 20, 15, 10, 5):
        table.wait(5)
        table.stop()
        table.wait(down)
        table.start()
        assert table.time_left == left
    table.wait(5)
    assert table.late == [table.now]


def test_two_outages_add_up_for_a_room_that_nobody_looked_at_between_them(table):
    for _ in range(2):
        table.wait(5)
        table.stop()
        table.wait(4)
        table.start()
    assert table.time_left == 20


def test_a_second_server_that_starts_or_stops_gives_no_time(table):
    for _ in range(3):
        table.wait(10)
        table.start()
        table.servers.pop().close()
    assert table.late == [1030]


def test_a_host_that_is_made_anew_for_each_tick_still_has_deadlines(table):
    table.wait(1)
    for _ in range(29):
        table.stop()
        table.now += 1
        table.start()
        table.late += table.servers[0].tick().get("r", ())
    assert [notice.type for notice in table.late] == ["warned", "late"]


def test_a_lobby_and_a_pause_outlast_an_outage(table):
    with table.servers[0].lock("r") as room:
        room.pause("u1")
    with table.servers[0].lock("lobby") as room:
        room.open("u3", "Cy", "tic-tac-toe")
    table.stop()
    table.now += 3 * 24 * 3600
    table.start()
    table.wait(5)
    for name, stage in [("r", RoomStage.PLAYING), ("lobby", RoomStage.LOBBY)]:
        with table.servers[0].lock(name) as room:
            assert room.stage is stage


@pytest.mark.parametrize("without", [10, 60])
def test_a_restart_without_the_game_costs_nothing_once_it_is_back(table, without):
    table.wait(5)
    table.stop()
    table.start(BlackCat)
    table.wait(without)
    table.stop()
    table.start()
    table.wait(25)
    assert table.late == [table.now]
    with closing(Operator(table.url, clock=lambda: table.now)) as operator:
        assert operator.health().stuck == ()


def test_a_second_server_that_lacks_the_game_leaves_its_tables_alone(table, caplog):
    table.wait(1)
    table.start(BlackCat)
    table.wait(59)
    assert (table.late, caplog.records) == ([1030, 1060], [])
    with pytest.raises(StorageError, match="not installed"), table.servers[0].lock("r"):
        pass


def test_a_chat_host_that_lacks_the_game_lets_no_stranger_clear_what_another_is_playing(url):
    chat, lacking = Chat(url, games=[TicTacToe]), Chat(url)
    chat.start("tic-tac-toe", 2)
    for _ in range(130):
        lacking.wait(1)
        chat.wait(1)
    assert "Anyone can" not in lacking.answer("Stranger", "stop")
    assert (lacking.log, "is late" in chat.text(), chat.host.records("r")) == ([], True, [])
    chat.host.close()
    lacking.host.close()


@only_sqlite
@pytest.mark.parametrize("after", [5, 28])
def test_a_full_disk_costs_a_table_no_time_and_no_longer_than_it_lasts(table, after):
    table.wait(after)
    with files_limited_to(0):
        table.wait(3)
    table.wait(30 - after + 1)
    assert table.late == [table.now]


@pytest.mark.slow
@pytest.mark.parametrize("how", ["killed", "stopped"])
def test_the_time_that_serve_is_away_is_given_back(tmp_path, how):
    with Serve(tmp_path) as server, Clients(server.url) as here:
        ann = here.open("black-cat")
        ann.ask("set_deadline", seconds=5), ann.ask("add_bot"), ann.ask("add_bot"), ann.ask("start")
        ann.until(is_waiting)
        server.kill() if how == "killed" else server.process.send_signal(signal.SIGSTOP)
        time.sleep(6)
        server.start() if how == "killed" else server.process.send_signal(signal.SIGCONT)
        again = here.client(ann.name, ann.tokens)
        assert (again.snapshot["feed"], again.snapshot["seconds_left"] > 2) == ([], True)


def test_a_request_whose_asker_does_not_come_back_after_an_outage_seats_nobody(table):
    with table.servers[0].lock("r") as room:
        room.leave("u2")
        room.ask_for_seat("u3", "Cy")
    table.wait(1)
    table.stop()
    table.wait(5)
    table.start()
    with table.servers[0].lock("r") as room:
        room.answer("u1", room.seat_requests[0].id, agree=True)
    table.wait(10)
    with table.servers[0].lock("r") as room:
        assert (room.seat_requests, room.seat_of("u3")) == ((), None)


def test_a_request_that_comes_to_need_nobody_is_granted_though_the_room_was_read(table):
    with table.servers[0].lock("r") as room:
        room.pause("u1")
        room.ask_for_seat("u3", "Ann", 0)
    table.now += 11
    assert table.time_left == 30
    table.wait(1)
    with table.servers[0].lock("r") as room:
        assert room.seat_of("u3") == 0


@pytest.mark.parametrize(
    ("gaps", "given_back"),
    [([0.2, 1.5] * 10, 3), ([0, 0, 2] * 10, 4), ([5] * 5, 10), ([0.5] * 20 + [4, 0.5], 4)],
    ids=["uneven", "in bursts", "slow", "stopped"],
)
def test_on_the_real_clock_a_stop_is_an_outage_and_a_rhythm_is_none(monkeypatch, gaps, given_back):
    now = [1000.0]
    monkeypatch.setattr(time, "time", lambda: now[0])
    rooms = Rooms("sqlite://", games=[TicTacToe], deadline=60, clock=time.time)
    with rooms.lock("r") as room:
        room.open("u1", "Ann", "tic-tac-toe"), room.join("u2", "Bo"), room.start("u1")
    for gap in [0, *gaps]:
        now[0] += gap
        rooms.tick()
    with rooms.lock("r") as room:
        assert room.time_left == pytest.approx(60 - sum(gaps) + given_back, abs=1)
