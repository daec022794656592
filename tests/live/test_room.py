"""A room with no database, and what its screens show."""

import asyncio
import subprocess
import sys

import pytest
from goofspiel import Goofspiel
from support import racing
from tic_tac_toe import Mark, TicTacToe

from tabletop_rules import UsageError
from tabletop_rules.live import Ending, Late, Referee, Refused, Room, RoomStage, Screen, Standing


def playing(game, *names, **options):
    room = Room(games=[game], **options)
    name = game if isinstance(game, str) else game.name
    room.open(names[0], names[0], name)
    for user in names[1:]:
        room.join(user, user)
    room.start(names[0])
    return room


def test_a_room_needs_no_database():
    program = "import sys, tabletop_rules.live; assert 'sqlalchemy' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_matches_are_scored_and_a_rematch_moves_everyone_on():
    room = playing(TicTacToe, "Ann", "Bo")
    for user, cell in zip(["Ann", "Bo"] * 3, [0, 3, 1, 4, 2], strict=False):
        room.play(user, Mark(cell))
    assert (room.ending, Screen(room, ["Ann"]).status) == (
        Ending.PLAYED_OUT,
        "You win with a line.",
    )
    room.rematch("Bo")
    room.start("Bo")
    room.stop("Ann")
    assert room.score() == (Standing("Ann", "Ann", 1, 1), Standing("Bo", "Bo", 1, 0))
    first, second = room.past_matches()
    assert (second.outcome, room.last_match().players) == (None, ("Bo", "Ann"))
    assert len(room.last_match(first.id).entries) == 5


def test_time_passes_only_as_it_is_told_and_an_outage_counts_for_nothing():
    room = playing(TicTacToe, "Ann", "Bo", deadline=40, now=100)
    room.stand_still(110, 150)
    room.now = 150
    assert (room.time_left, room.due) == (30, 170)
    room.now = 180
    assert room.advance() == (Late(0),)
    assert Screen(room).news_of_time(0) == ("Ann is late, so a bot plays.",)
    assert Screen(room, language="de").news_of_time(Screen(room).news_cursor) == ()


@pytest.mark.parametrize(("outage", "left"), [(119, 5), (120, 400), (10**8, 400)])
def test_after_a_long_outage_a_lobby_has_all_its_time_again(outage, left):
    room = Room(deadline=40)
    room.open("Ann", "Ann", "black-cat")
    room.stand_still(395, 395 + outage)
    assert room.due == 395 + outage + left


def test_with_no_deadline_a_lobby_and_a_match_wait_for_ever():
    room = Room(deadline=None)
    room.open("Ann", "Ann", "black-cat")
    assert room.due is None
    assert playing(TicTacToe, "Ann", "Bo", deadline=None).due is None


def test_a_latecomer_is_renamed_in_the_record_and_a_moved_seat_keeps_its_wins():
    room = playing(TicTacToe, "Ann", "Bo")
    room.leave("Bo")
    room.join("Cy", "Cy")
    for user, cell in zip(["Ann", "Cy"] * 3, [0, 3, 1, 4, 2], strict=False):
        room.play(user, Mark(cell))
    room.claim_seat("phone", room.offer_seat("Ann"))
    assert (room.stage, room.last_match().players) == (RoomStage.FINISHED, ("Ann", "Cy"))
    assert room.score()[0] == Standing("Ann", "phone", 1, 1)
    assert Screen(room, ["Bo"]).news_of_seats(0) == ("The seat of Bo is now on another device.",)
    assert Screen(room, ["Cy"]).news_of_seats(0) == ()


def test_a_screen_shows_a_hand_to_its_owner_alone():
    room = playing("blame-the-cat", "Ann", "Bo", "Cy", "Di")
    own = Screen(room, ["Ann"])
    verb = "take" if room.match.state.phase == "cat_turn" else "draw"
    assert (own.has_secrets, own.status, own.hint[:10]) == (True, "Your move!", f"Type '{verb}")
    assert "Your hand" in own.view
    assert {move.event for move in own.moves} == set(room.match.legal(0))
    room.leave("Bo")
    spectator = Screen(room)
    for users in (["stranger"], ["Bo"], ["Ann", "Cy"]):
        screen = Screen(room, users)
        assert (screen.view, screen.moves) == (spectator.view, ())
        assert (screen.sentences(0), screen.picture) == (spectator.sentences(0), spectator.picture)


def test_a_sealed_choice_is_a_secret_before_it_is_made():
    room = playing(Goofspiel, "Ann", "Bo")
    assert (Screen(room, ["Ann"]).has_secrets, Screen(room).has_secrets) == (True, False)


def test_those_who_share_a_screen_each_have_their_moves_and_the_row_goes_away():
    room = playing("black-cat", "Ann", "Bo", "Cy")
    told = []
    while not (screen := Screen(room, ["Bo", "Cy"])).moves:
        told.append([sentence.report.type for sentence in screen.sentences(0)])
        if legal := Screen(room, ["Ann"]).legal[0]:
            room.play("Ann", legal[0])
        else:
            room.now = room.due
            room.advance()
    assert ["round_opened"] in told
    assert [sentence.report.type for sentence in screen.sentences(0)] == ["covered", "asked"]
    assert (screen.is_a_race, {move.seat for move in screen.moves}) == (True, {1, 2})


@pytest.mark.parametrize(
    "call",
    [
        lambda: Screen("kitchen"),
        lambda: Screen(Room(), 7),
        lambda: Screen(Room(), [7]),
        lambda: setattr(Room(), "now", None),
        lambda: Screen(playing(TicTacToe, "Ann", "Bo")).sentences(-1),
    ],
)
def test_a_wrong_argument_is_a_usage_error(call):
    with pytest.raises(UsageError):
        call()


@pytest.mark.parametrize(
    "call", [lambda r: r.play("Ann", Mark(0)), lambda r: r.pause("Ann"), lambda r: r.resume("Ann")]
)
def test_a_match_that_has_ended_takes_no_late_click(call):
    room = playing(TicTacToe, "Ann", "Bo")
    room.stop("Bo")
    with pytest.raises(Refused, match="No game"):
        call(room)
    assert (room.match.entries, room.due, Screen(room, ["Ann"]).hint) == (
        (),
        None,
        "The game is over.",
    )


def test_a_hint_does_not_say_that_the_game_is_over_before_its_end_is_shown():
    room = playing("black-cat", "Ann", "Bo", "Cy")
    while not room.match.outcome:
        room.now = room.due
        room.advance()
        for user in ("Ann", "Bo", "Cy"):
            for move in Screen(room, [user]).moves[:1]:
                room.play(user, move.event)
    assert (room.stage, Screen(room, ["Bo"]).hint) == (RoomStage.PLAYING, "It is not your turn.")


async def last(view, feed, legal, rng):
    await asyncio.sleep(0)
    return legal[-1]


def against(bot):
    room = Room(games=[TicTacToe], own_bots={"mine": bot})
    room.open("Ann", "Ann", "tic-tac-toe"), room.add_bot("Ann", "mine"), room.start("Ann")
    room.play("Ann", Mark(0))
    room.now = room.due
    return room


def test_on_asyncio_an_async_bot_plays_within_advance_or_is_awaited():
    async def main():
        waiting, awaiting = against(last), against(last)
        waiting.advance()
        awaiting.advance(think=False)
        question = awaiting.question()
        awaiting.answer_for_bot(question, await question.ask())
        return [room.match.entries[-1].event for room in (waiting, awaiting)]

    assert asyncio.run(main()) == [Mark(8), Mark(8)]


@pytest.mark.parametrize("names", [["random"], ["Sensible"], ["v1.5", "v15"], ["🐱"]])
def test_a_name_that_would_seat_another_bot_is_refused(names):
    with pytest.raises(UsageError, match="typed as another"):
        Room(own_bots=dict.fromkeys(names, last))


@pytest.mark.parametrize(
    "delay", [2.0, lambda rng: 1 / 0, lambda rng: float("nan"), lambda rng: "soon"]
)
def test_a_bot_whose_delay_fails_still_runs(caplog, delay):
    def bot(view, feed, legal, rng):
        return legal[0]

    bot.delay = delay
    referee = Referee(racing(), {1: "mine"}, now=0, pace=0, own_bots={"mine": bot})
    referee.advance(4)
    assert ([run.seat for run in referee.match.view().runs], len(caplog.records)) == ([1], 1)
