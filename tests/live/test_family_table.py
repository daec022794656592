"""Who runs a room, how fast it goes, and what its screens say to people who only tap."""

import re
from itertools import pairwise

import pytest
from attrs import frozen
from hearts import Hearts
from tic_tac_toe import TicTacToe

from tabletop_rules import UsageError
from tabletop_rules.core import Variant
from tabletop_rules.live import Ending, Refused, Room, RoomStage, Screen
from tabletop_rules.machines.black_cat import Asked, Lifted, RoundOpened


def lobby(game, *names, bots=0, **options):
    room = Room(games=[game], pace=1.5, **options)
    room.open(names[0], names[0], getattr(game, "name", game))
    for name in names[1:]:
        room.join(name, name)
    for _ in range(bots):
        room.add_bot(names[0])
    return room


def hosts(room, *users):
    return [user for user in users if room.is_run_by(user)]


def step(room):
    room.now = room.due
    room.advance()


def show(speed=1, *, draws=True):
    """Black Cat among bots: the time at which each report comes in sight."""
    room = Room(pace=1.5, draws=draws)
    room.open("tv", "", "black-cat", watch=True)
    for _ in range(5):
        room.add_bot("tv", "hard")
    room.set_speed("tv", speed)
    room.start("tv")
    seen = []
    while room.stage is RoomStage.PLAYING:
        step(room)
        seen += [(room.now, report) for report in room.snapshot(None, len(seen)).feed]
    return seen


def test_the_opener_runs_a_room_wherever_they_sit_and_it_passes_on_when_they_leave():
    room = lobby("black-cat", "Ann", "Bo", "Cy")
    room.swap("Cy", 0)
    assert hosts(room, "Ann", "Bo", "Cy", "stranger") == ["Ann"]
    room.leave("Ann")
    room.join("Ann", "Ann")
    room.swap("Bo", 0)
    assert hosts(room, "Ann", "Bo", "Cy") == ["Cy"]
    room.claim_seat("phone", room.offer_seat("Cy"))
    room.start("Bo")
    room.stop("Bo")
    room.rematch("Bo")
    assert hosts(room, "Ann", "Bo", "Cy", "phone") == ["phone"]
    assert [chair.name for chair in Screen(room).chairs if chair.host] == ["Cy"]


def test_a_host_who_is_away_has_a_deputy_until_they_are_back():
    room = lobby("blame-the-cat", "Ann", "Bo", bots=2)
    room.start("Ann")
    while not room.players[0].away:
        if legal := room.snapshot("Bo").legal:
            room.play("Bo", legal[0])
        step(room)
    assert hosts(room, "Ann", "Bo") == ["Bo"]
    room.join("Ann", "Ann")
    assert hosts(room, "Ann", "Bo") == ["Ann"]


def test_one_who_opens_a_room_to_watch_runs_it_and_no_child_who_sits_down_does():
    room = Room()
    room.open("tv", "", "blame-the-cat", watch=True)
    room.join("Ann", "Ann"), room.leave("Ann")
    assert (room.stage, room.players) == (RoomStage.LOBBY, ())
    room.join("Bo", "Bo"), room.join("Cy", "Cy"), room.add_bot("tv"), room.add_bot("tv")
    room.start("tv")
    assert hosts(room, "tv", "Bo", "Cy") == ["tv"]
    assert room.snapshot("tv").view.hand is None
    room.pause("tv"), room.stop("tv"), room.rematch("tv")
    assert hosts(room, "tv", "Bo", "Cy") == ["tv"]


def test_an_idle_lobby_reopens_as_it_was_and_a_closed_one_does_not():
    room = lobby("black-cat", "Ann", "Bo", "Cy", bots=1)
    room.kick(2)
    room.set_variants("Ann", ["moved-hats=1"])
    room.set_speed("Ann", 0.5), room.set_deadline("Ann", 30), room.swap("Ann", 1)
    before = room.players, room.variants, room.speed, room.deadline
    step(room)
    assert room.ending is Ending.EXPIRED
    room.reopen(), room.reopen()
    assert (room.players, room.variants, room.speed, room.deadline) == before
    assert (room.stage, hosts(room, "Ann", "Bo")) == (RoomStage.LOBBY, ["Ann"])
    with pytest.raises(Refused, match="cannot join"):
        room.join("Cy", "Cy")
    room.stop("Ann")
    with pytest.raises(Refused, match="closed"):
        room.reopen()


def test_whoever_is_put_out_is_told_and_nobody_else():
    room = lobby("black-cat", "Ann", "Bo")
    room.kick(1)
    told = [Screen(room, [user]).news_of_seats(0) for user in ("Ann", "Bo")]
    assert told == [(), ("Bo has been removed from the table by its host.",)]


@pytest.mark.parametrize("speed", [0.5, 1, 2])
def test_a_tables_speed_scales_all_that_is_shown_and_the_bots(speed):
    seen = show(speed)
    stays = {(type(a), round((then - at) * speed, 6)) for (at, a), (then, _) in pairwise(seen)}
    assert {stay for kind, stay in stays if kind is RoundOpened} == {5}
    assert all(1.1 < stay < 2.1 for kind, stay in stays if kind is Asked)


@pytest.mark.parametrize("speed", [0, 9, "fast", True, float("nan")])
def test_a_wrong_speed_is_refused(speed):
    with pytest.raises(UsageError, match="speed"):
        lobby("black-cat", "Ann").set_speed("Ann", speed)


def test_each_hat_is_seen_to_lift_and_all_five_take_under_eight_seconds():
    seen = show()
    lifts = [at for at, report in seen if isinstance(report, Lifted)]
    rounds = [at for at, report in seen if isinstance(report, RoundOpened)]
    assert min(later - at for at, later in pairwise(lifts)) > 0.59
    assert max(end - start for start, end in zip(lifts[::5], rounds[1:], strict=False)) < 8


def test_where_nothing_is_drawn_each_hat_still_gets_a_whole_pace():
    lifts = [at for at, report in show(draws=False) if isinstance(report, Lifted)]
    assert min(later - at for at, later in pairwise(lifts)) > 1.49


def test_the_cat_is_not_scored_and_a_rematch_can_leave_each_child_their_colour():
    room = lobby("black-cat", "Ann", "Bo", "Cy")
    room.start("Ann")
    while room.stage is RoomStage.PLAYING:
        for user in ("Ann", "Bo", "Cy"):
            if room.stage is RoomStage.PLAYING and (legal := room.snapshot(user).legal):
                room.play(user, legal[0])
        if room.due is not None:
            step(room)
    assert {each.name for each in room.score()} == {"Bo", "Cy"}
    room.rematch("Cy", same_seats=True)
    assert [chair.name for chair in Screen(room).chairs] == ["Ann", "Bo", "Cy"]


def test_a_bots_move_is_marked_for_the_one_whom_it_was_made_for():
    room = lobby("blame-the-cat", "Ann", "Bo", bots=2)
    room.start("Ann")
    while not room.snapshot("Bo").legal:
        step(room)
    room.play("Bo", room.snapshot("Bo").legal[0])
    step(room)
    marked = {
        user: [each.report.seat for each in Screen(room, [user]).sentences(0) if each.by_bot]
        for user in ("Ann", "Bo", "stranger")
    }
    assert marked == {"Ann": [0], "Bo": [], "stranger": []}


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("game", ["blame-the-cat", Hearts])
def test_a_screen_that_is_not_typed_at_has_no_code_of_a_card(game, language):
    room = lobby(game, "Ann", bots=3)
    room.start("Ann")
    said = set()
    for turn in range(80):
        for users in (["Ann"], []):
            screen = Screen(room, users, language=language, typed=False)
            said |= {screen.status, screen.view, *[each.text for each in screen.sentences(0)]}
            said |= {each.label for each in (*screen.moves, *screen.picture.pieces)}
        if room.stage is not RoomStage.PLAYING:
            break
        if moves := Screen(room, ["Ann"], typed=False).moves:
            assert [each.words for each in moves] == [e.words for e in Screen(room, ["Ann"]).moves]
            room.play("Ann", moves[-turn % len(moves)].event)
        else:
            step(room)
    assert len(said) > 40
    assert [each for each in said if re.search(r"\b(10|[2-9JQKA])[CDHS]\b", each)] == []


def test_a_lobby_shows_every_chair_what_it_means_and_the_bots_from_easy_to_hard():
    offered = Screen(lobby("black-cat", "Ann")).lobby
    assert [place.needed for place in offered.places] == [True] * 3 + [False] * 6
    assert "cannot win" in offered.places[0].meaning
    assert [(each.name, each.usual) for each in offered.levels][:3] == [
        ("random", False),
        ("easy", False),
        ("sensible", True),
    ]
    assert {p.label for each in offered.variants for p in each.parameters} == {"How many"}


def test_a_variants_parameters_are_offered_as_a_games_options_are():
    @frozen
    class Odd(Variant):
        name = "odd"
        game = TicTacToe
        is_loud: bool
        extra_turns: int = -2

    room = Room(games=[TicTacToe, Odd])
    room.open("Ann", "Ann", "tic-tac-toe")
    (odd,) = Screen(room).lobby.variants
    assert [(p.label, p.kind, p.value, p.low) for p in odd.parameters] == [
        ("Is loud", "switch", False, None),
        ("Extra turns", "number", -2, None),
    ]
