"""`Rooms`, as a front end that is not chat uses it."""

import logging
from contextlib import closing

import pytest

from tabletop_rules import StalePrompt, UsageError
from tabletop_rules.hosting import Ending, Operator, Player, Refused, Rooms, RoomStage, Standing
from tabletop_rules.live import Late, NotOpen, Warned
from tabletop_rules.machines.black_cat import Ask, Cover, Item, LayOut, Move, Run

SHELL_GAME = [LayOut(tuple(Item)), Cover(), Move(0, 1), Move(2, 3), Ask("bacon")]


class App:
    def __init__(self, url):
        self.url, self.now, self.notices = url, 1000, []
        self.rooms = Rooms(url, clock=lambda: self.now)

    def start(self):
        with self.rooms.lock("r") as room:
            room.open("u1", "Ann", "black-cat")
            assert room.join("u2", "Bo") == 1
            room.add_bot("u2", "easy")
            room.start("u1")

    def wait(self, seconds):
        for _ in range(seconds):
            self.now += 1
            self.notices += self.rooms.tick().get("r", ())

    def page(self, user, since=None):
        with self.rooms.lock("r") as room:
            return room.snapshot(user, since)


@pytest.fixture
def app(url):
    app = App(url)
    yield app
    app.rooms.close()


def test_reports_are_paced_and_a_race_opens_once_they_have_been_shown(app):
    app.start()
    with app.rooms.lock("r") as room:
        for event in SHELL_GAME:
            assert room.play("u1", event)
    assert [report.type for report in app.page("u2", 0).feed] == ["round_opened"]
    with pytest.raises(NotOpen), app.rooms.lock("r") as room:
        room.play("u2", Run(0))
    app.wait(14)
    page = app.page("u2")
    assert (len(page.legal), page.view.row, app.page("stranger").legal) == (5, None, ())
    with app.rooms.lock("r") as room:
        assert room.play("u2", Run(0), key="k", prompt=page.prompt)
        assert not room.play("u2", Run(0), key="k", prompt=page.prompt)
    app.wait(10)
    with pytest.raises(StalePrompt), app.rooms.lock("r") as room:
        room.play("u2", Run(1), prompt=page.prompt)


def test_a_block_that_raises_changes_nothing(app):
    app.start()
    before = app.rooms.versions(["r"])
    with pytest.raises(ZeroDivisionError), app.rooms.lock("r") as room:
        room.play("u1", SHELL_GAME[0]), room.join("u3", "Cy"), 1 / 0
    with app.rooms.lock("r") as room:
        assert (room.match.entries, room.match.players) == ((), ("Ann", "Bo", "Bot"))
    assert app.rooms.versions(["r"]) == before


def test_a_version_grows_with_each_change_by_any_process_and_not_with_a_read(app):
    with app.rooms.lock("r") as room:
        assert room.stage is RoomStage.CLOSED
    assert app.rooms.versions(["r"]) == {"r": 0}
    app.start()
    first = app.rooms.versions(["r"])["r"]
    app.wait(2)
    app.page("u1")
    assert app.rooms.versions(["r"])["r"] == first > 0
    with closing(Rooms(app.url, clock=lambda: app.now)) as other, other.lock("r") as room:
        room.play("u1", SHELL_GAME[0])
    assert app.rooms.versions(["r"])["r"] > first
    assert app.page("u1").view.phase == "memorising"


def test_a_tick_gives_the_notices(app):
    app.start()
    app.wait(120)
    assert app.notices == [Warned((0,), 30), Late(0)]


def test_a_match_ends_and_is_scored(app):
    with app.rooms.lock("r") as room:
        room.open("u1", "Ann", "blame-the-cat", ["turn-limit=1"])
        for _ in range(3):
            room.add_bot("u1")
        room.start("u1")
    for _ in range(30):
        with app.rooms.lock("r") as room:
            if legal := room.snapshot("u1").legal:
                room.play("u1", legal[0])
        app.wait(1)
    with app.rooms.lock("r") as room:
        won = 0 in room.snapshot("u1").outcome.winners
        assert (room.stage, room.ending) == (RoomStage.FINISHED, Ending.PLAYED_OUT)
        assert Standing("Ann", "u1", played=1, wins=int(won)) in room.score()
        room.rematch("u1")
        assert room.players[1] == Player("Ann", "u1")


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda room: room.open("u3", "Cy", "black-cat"), "playing"),
        (lambda room: room.add_bot("u1"), "playing"),
        (lambda room: room.rematch("u1"), "playing"),
        (lambda room: room.play("u3", Cover()), "no-seat"),
        (lambda room: room.stop("u3"), "no-seat"),
        (lambda room: room.join("u1", "Ann"), "seated"),
        (lambda room: room.join("u3", "Cy", 1), "full"),
        (lambda room: room.kick(2), "bot"),
        (lambda room: room.resume("u1"), "not-paused"),
        (lambda room: (room.leave("u2"), room.pause("u2")), "left"),
        (lambda room: (room.kick(1), room.join("u2", "Bo")), "barred"),
    ],
)
def test_a_refusal_has_a_stable_reason(call, reason):
    app = App("sqlite://")
    app.start()
    with pytest.raises(Refused) as caught, app.rooms.lock("r") as room:
        call(room)
    assert caught.value.reason == reason


@pytest.mark.parametrize(
    "call",
    [
        lambda room: room.open("u1", "Ann", "chess"),
        lambda room: room.open("u1", None, "black-cat"),
        lambda room: room.join(7, "Bo"),
        lambda room: room.set_variants("u1", ["moved-hats=9"]),
        lambda room: room.add_bot("u1", "clever"),
        lambda room: room.swap("u1", 5),
        lambda room: room.set_deadline("u1", float("nan")),
        lambda room: Rooms("sqlite://", front_end="chat"),
    ],
)
def test_a_wrong_argument_is_a_usage_error(call):
    with Rooms("sqlite://").lock("r") as room:
        room.open("u1", "Ann", "black-cat")
        with pytest.raises(UsageError):
            call(room)
        assert (room.players, room.variants) == ((Player("Ann", "u1"),), ())


def test_one_database_holds_both_kinds_and_a_room_belongs_to_one(app, chat):
    app.start()
    chat.say("u1", "new black-cat", "group")
    with pytest.raises(Refused, match="another front end"), app.rooms.lock("group"):
        pass
    assert "another front end" in chat.answer("u1", "stop")
    assert "A table is open" in chat.answer("u1", "look", None)
    chat.wait(600, 60)
    assert app.page("u1").view.phase == "laying_out"
    with closing(Operator(app.url)) as operator:
        assert [room.front_end for room in operator.rooms()] == ["app", "chat"]


def test_each_room_opened_started_and_ended_is_one_line_at_info_with_no_secret(app, caplog):
    caplog.set_level(logging.INFO)
    with pytest.raises(ZeroDivisionError), app.rooms.lock("r") as room:
        room.open("u1", "Ann", "blame-the-cat"), 1 / 0
    app.start()
    with app.rooms.lock("r") as room:
        room.play("u1", SHELL_GAME[0])
        room.stop(None)
    assert caplog.messages == [
        "The room 'r' opened for black-cat.",
        "The room 'r' started black-cat with 3 seats.",
        "The room 'r' ended black-cat: stopped.",
    ]


def test_a_room_cannot_be_used_after_its_block(app):
    app.start()
    with app.rooms.lock("r") as room:
        room.snapshot("u1")
    with pytest.raises(UsageError, match="only inside"):
        room.play("u1", SHELL_GAME[0])
    assert app.page("u1").view.phase == "laying_out"


def test_a_bot_takes_a_forgotten_players_turn_at_once_and_the_last_one_ends_the_match(app):
    app.start()
    with closing(Operator(app.url)) as operator:
        operator.forget("u1")
        app.wait(5)
        with app.rooms.lock("r") as room:
            assert len(room.match.entries) == 1
            room.pause("u2")
        operator.forget("u2")
    app.wait(1)
    with app.rooms.lock("r") as room:
        assert room.ending is Ending.ABANDONED


def test_a_room_gives_its_version_and_its_last_match_and_is_counted_while_in_use(app):
    app.start()
    with app.rooms.lock("r") as room:
        assert room.last_match() is None
        room.play("u1", SHELL_GAME[0])
    assert (app.rooms.versions(["r"]), app.rooms.in_use()) == ({"r": room.version}, 1)
    with app.rooms.lock("r") as room:
        room.stop("u1")
        assert (len(room.last_match().entries), room.time_left) == (1, None)
    assert app.rooms.in_use() == 0


def test_a_bot_is_removed_from_the_seat_that_is_named(app):
    with app.rooms.lock("r") as room:
        room.open("u1", "Ann", "black-cat")
        for level in ("easy", "hard"):
            room.add_bot("u1", level)
        room.remove_bot("u1", 1)
        assert [player.bot for player in room.players[1:]] == ["hard"]
        with pytest.raises(Refused, match="no bot"):
            room.remove_bot("u1", 0)
