"""A match that the rules have decided keeps its result, while its end is still being shown."""

from contextlib import closing

import pytest

from tabletop_rules.hosting import Ending, Operator, Refused, Rooms, RoomStage
from tabletop_rules.machines.black_cat import Run

DAY = 24 * 3600


class Decided:
    """Cy always runs to the black cat, so Bo has won. The hats are still being lifted."""

    def __init__(self, url):
        self.url, self.now = url, 1000
        self.rooms = Rooms(url, clock=lambda: self.now)
        with self.lock() as room:
            room.open("ann", "Ann", "black-cat")
            room.join("bo", "Bo"), room.join("cy", "Cy"), room.start("ann")
        for _ in range(500):
            with self.lock() as room:
                self.play(room)
                if room.match.outcome:
                    break
            self.wait(1)
        with self.lock() as room:
            assert (room.stage, room.match.outcome.winners) == (RoomStage.PLAYING, (1,))
            assert room.score() == ()  # It would give the end away.

    def play(self, room):
        cat = room.snapshot("ann")
        if cat.legal:
            room.play("ann", cat.legal[0])
        elif room.snapshot("bo").legal:
            room.play("bo", Run(cat.view.row.index(cat.view.asked)))
            if room.snapshot("cy").legal:
                room.play("cy", Run(cat.view.row.index("black_cat")))

    def lock(self):
        return self.rooms.lock("r")

    def wait(self, seconds):
        for _ in range(seconds):
            self.now += 1
            self.rooms.tick()

    def check_that_bo_has_won(self):
        self.wait(30)
        with self.lock() as room:
            best = room.score()[0]
            assert (room.ending, best.user, best.wins) == (Ending.PLAYED_OUT, "bo", 1)
        with closing(Operator(self.url)) as operator:
            (match,) = operator.finished()
        assert (match.outcome.winners, match.players[1].left) == ((1,), False)


@pytest.fixture
def decided(url):
    decided = Decided(url)
    yield decided
    decided.rooms.close()


@pytest.mark.parametrize(
    "deed",
    [
        lambda room: room.stop("cy"),
        lambda room: room.stop(None),
        lambda room: room.leave("bo"),
        lambda room: room.kick(1),
        lambda room: [room.leave(user) for user in ("bo", "ann", "cy")],
    ],
    ids=["the loser stops", "an admin stops", "the winner leaves", "she is put out", "all leave"],
)
def test_nothing_that_people_do_takes_the_win_away(decided, deed):
    with decided.lock() as room:
        deed(room)
    decided.check_that_bo_has_won()


def test_an_operators_stop_keeps_the_result(decided):
    with closing(Operator(decided.url, clock=lambda: decided.now)) as operator:
        assert operator.stop("r")
    decided.check_that_bo_has_won()


def test_a_pause_that_is_never_ended_keeps_the_result(decided):
    with decided.lock() as room:
        room.pause("cy")
    decided.now += DAY
    decided.check_that_bo_has_won()


def test_a_latecomer_cannot_step_into_the_winners_seat(decided):
    with decided.lock() as room:
        room.leave("bo")
        with pytest.raises(Refused, match="game is over"):
            room.join("di", "Di")
    decided.check_that_bo_has_won()
