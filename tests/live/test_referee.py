"""The referee, by hand-worked cases in virtual time."""

import copy
import json
import pickle
from collections import Counter

import pytest
from house_rule import SecondThoughts
from kuhn_poker import KuhnPoker
from support import ROW, case, edited, racing, worked_out
from tic_tac_toe import TicTacToe
from wordless import Glimpsing

from tabletop_rules import (
    CHANCE,
    IllegalEvent,
    Match,
    RecordError,
    StalePrompt,
    TabletopError,
    UsageError,
    to_data,
)
from tabletop_rules.live import Away, Late, NotOpen, Referee, Stage, Warned
from tabletop_rules.machines.black_cat import (
    Ask,
    BlackCat,
    Cover,
    LayOut,
    Lift,
    Move,
    Run,
    Sensible,
)
from tabletop_rules.machines.blame_the_cat import BlameTheCat

SHELL_GAME = [LayOut(ROW), Cover(), Move(0, 1), Move(2, 3), Ask("bacon")]


def run_until(referee, done):
    """Advance to each `due` in turn. Returns the last time, and each notice with its own."""
    now, notices = None, []
    for _ in range(5000):
        if done():
            return now, notices
        now = referee.due
        notices += [(now, notice) for notice in referee.advance(now)]
    raise AssertionError("It never happened.")


def finished(referee):
    run_until(referee, lambda: referee.due is None)
    return referee.match


def quick_cat(seats=3, bots=None, **options):
    """The cat has played all of the shell game at the time 0."""
    referee = Referee(Match(BlackCat(seats), seed=1), bots, now=0, **options)
    for event in SHELL_GAME:
        referee.submit(0, event, 0)
    return referee


def open_race(*arguments, **options):
    referee = quick_cat(*arguments, **options)
    opened, _ = run_until(referee, lambda: referee.stage is Stage.OPEN)
    return referee, opened


def types(feed):
    return [report.type for report in feed]


def test_a_quick_cat_cannot_hurry_the_reports_and_the_view_lags_with_them():
    referee, shown = quick_cat(), []
    now = 0
    while now < 20:
        page = referee.snapshot(1, since=len(shown))
        shown += [(now, report.type, page.view.phase, len(page.legal)) for report in page.feed]
        referee.advance(now := now + 0.5)
    assert shown == [
        (0, "round_opened", "memorising", 0),
        (5, "covered", "moving", 0),  # The row's picture takes five seconds.
        (8, "hat_moved", "moving", 0),
        (11, "hat_moved", "asking", 0),
        (14, "asked", "searching", 5),
    ]


def test_a_race_takes_no_move_until_the_question_has_been_shown():
    referee = quick_cat()
    referee.advance(5)
    for now in (8, 11, 13.9):
        referee.advance(now)
        with pytest.raises(NotOpen, match="has not begun") as caught:
            referee.submit(1, Run(0), now)
        assert (referee.snapshot(1).legal, referee.awaited) == ((), ())
    assert {TabletopError, ValueError} < set(type(caught.value).__mro__)
    referee.advance(14)
    prompt = referee.snapshot(1).prompt
    assert referee.awaited == (1, 2)
    assert referee.submit(2, Run(0), 14, prompt=prompt)
    assert referee.submit(1, Run(0), 14, prompt=prompt)
    assert [(run.seat, run.on_top) for run in referee.snapshot().view.runs] == [(2, 1), (1, 0)]


def test_a_snapshot_with_no_since_has_no_fleeting_report_and_none_ahead():
    referee = quick_cat()
    assert (referee.snapshot(1).feed, referee.snapshot(1).cursor) == ((), 1)
    assert referee.snapshot(1, since=3).feed == ()
    referee.advance(5)
    assert types(referee.snapshot(1).feed) == ["covered"]
    assert referee.snapshot(1).prompt != referee.match.prompt


def test_the_outcome_waits_for_the_last_hat_and_then_nothing_is_due():
    whole = case("all-eaten")
    referee = Referee(whole.fork(len(whole.entries) - 1), now=0)
    cheese = referee.snapshot().view.cheese
    referee.submit(0, Lift(), 0)
    while referee.due is not None:
        page = referee.snapshot()
        assert (page.outcome, page.view.cheese) == (None, cheese)
        referee.advance(referee.due)
    assert (referee.stage, referee.snapshot(1, 0)) == (Stage.OVER, referee.match.snapshot(1, 0))
    with pytest.raises(IllegalEvent, match="over"):
        referee.submit(0, Lift(), 10**6)


def test_a_fleeting_report_for_one_seat_holds_the_table_and_reaches_no_other():
    referee = Referee(Match(BlackCat(3, [Glimpsing()])), now=0, pace=10)
    for event in SHELL_GAME[:3]:
        referee.submit(0, event, 0)
    for now, mouse, others in [
        (10, ["covered"], ["covered"]),
        (20, ["covered", "glimpse"], ["covered"]),
        (29, ["covered", "glimpse"], ["covered"]),
        (30, ["covered", "glimpse", "hat_moved"], ["covered", "hat_moved"]),
    ]:
        referee.advance(now)
        assert [types(referee.snapshot(seat, 1).feed) for seat in (1, 2)] == [mouse, others]


def test_a_retry_is_no_early_move_and_a_stale_prompt_is_refused():
    referee = Referee(Match(BlackCat()), now=0)
    old = referee.snapshot(0).prompt
    for key, event in enumerate(SHELL_GAME):
        assert referee.submit(0, event, 0, key=str(key))
    assert referee.submit(0, SHELL_GAME[-1], 0, key="4") is False
    now, _ = run_until(referee, lambda: referee.stage is Stage.OPEN)
    with pytest.raises(StalePrompt):
        referee.submit(1, Run(0), now, prompt=old)


def test_bots_race_at_their_own_speed_from_when_the_question_is_shown():
    referee, opened = open_race(4, {1: "easy", 2: "hard"})
    first, _ = run_until(referee, lambda: referee.match.view().runs)
    second, _ = run_until(referee, lambda: referee.match.view().runs[1:])
    assert [run.seat for run in referee.match.view().runs] == [2, 1]
    assert 0.7 * 1.6 <= first - opened <= 1.3 * 1.6
    assert 0.7 * 5 <= second - opened <= 1.3 * 5
    assert (referee.people, referee.awaited) == ((0, 3), (3,))


def test_a_dead_heat_favours_no_seat(monkeypatch):
    monkeypatch.setattr(BlackCat, "bots", {"instant": Sensible(seconds=0)})
    firsts = Counter()
    for seed in range(100):
        referee = Referee(racing(seed=seed), {1: None, 2: None}, now=0, pace=0)
        referee.advance(0)
        firsts[referee.match.view().runs[0].seat] += 1
    assert min(firsts[1], firsts[2]) >= 35  # Three standard deviations.


@pytest.mark.parametrize(
    ("game", "levels"),
    [
        (BlackCat(4), ["random", "easy", "hard", "search=5"]),
        (BlackCat(3, [SecondThoughts()]), [None] * 3),
        (BlameTheCat(), ["detective", "sensible", "random", None]),
        (KuhnPoker(), ["search=5", None]),
        (TicTacToe(), ["random", "random"]),
    ],
)
def test_bots_of_any_level_finish_any_game_and_a_seed_repeats_it(game, levels):
    def played(seed):
        return finished(Referee(Match(game, seed=seed), dict(enumerate(levels)), now=0))

    assert played(1).outcome
    assert played(1).entries == played(1).entries != played(2).entries


def test_the_referee_works_out_each_event_once():
    with worked_out(BlameTheCat()) as events:
        referee = Referee(Match(BlameTheCat(), seed=1), dict.fromkeys(range(4)), now=0)
        while referee.due is not None:
            referee.advance(referee.due)
            for seat in (None, 0, 1, 2, 3):
                referee.snapshot(seat, 0)
    assert events == [entry.event for entry in referee.match.entries]


@pytest.mark.parametrize("bot", [lambda *_: 1 / 0, lambda *_: Lift()])
def test_a_bot_that_fails_is_logged_and_plays_at_random(monkeypatch, caplog, bot):
    monkeypatch.setattr(BlackCat, "bots", {"faulty": bot})
    assert finished(Referee(Match(BlackCat()), dict.fromkeys(range(3)), now=0)).outcome
    assert "plays at random" in caplog.text


def test_a_forced_move_is_made_after_a_pace_and_nobody_is_late():
    whole = case("forced-pass")
    at = [entry.event.type for entry in whole.entries].index("pass")
    referee = Referee(whole.fork(at), now=10)
    assert (referee.awaited, referee.due, referee.advance(13)) == ((), 13, ())
    assert referee.match.entries[at] == whole.entries[at]


def test_silence_brings_a_warning_then_a_bot_and_the_third_time_the_seat_is_away():
    referee = Referee(Match(BlackCat()), now=0, deadline=100, pace=0)
    _, notices = run_until(referee, lambda: referee.people == (1, 2))
    warned = Warned((0,), 25)
    assert notices == [
        *[(75, warned), (100, Late(0))],
        *[(175, warned), (200, Late(0))],
        *[(275, warned), (300, Away(0))],
    ]
    assert to_data(notices[0][1]) == {"type": "warned", "seats": [0], "seconds": 25}
    assert referee.match.view().phase == "searching"  # The bot has gone on.


def test_a_move_ends_a_run_of_misses_and_brings_back_one_who_is_away():
    referee = Referee(Match(BlackCat()), now=0, deadline=100)
    now, _ = run_until(referee, lambda: len(referee.match.entries) == 2)
    referee.submit(0, Move(0, 1), now)
    now, notices = run_until(referee, lambda: len(referee.match.entries) == 5)
    assert [notice for _, notice in notices if notice.type != "warned"] == [Late(0), Late(0)]
    now, _ = run_until(referee, lambda: 0 not in referee.people)
    referee.submit(0, Cover(), now)
    assert 0 in referee.people


def test_a_warning_names_only_those_who_are_still_awaited():
    referee, opened = open_race(4)
    referee.submit(2, Run(0), opened)
    assert referee.advance(opened + 90) == (Warned((1, 3), 30),)
    assert set(referee.advance(opened + 120)) == {Late(1), Late(3)}


def test_with_no_deadline_a_person_is_awaited_for_ever():
    referee = Referee(Match(BlackCat()), now=0, deadline=None)
    assert (referee.due, referee.advance(10**9), referee.match.entries) == (None, (), ())


def test_a_new_deadline_applies_from_the_next_decision():
    referee = Referee(Match(BlackCat()), now=0)
    referee.deadline = 20
    assert referee.due == 90
    referee.submit(0, LayOut(ROW), 80)
    assert referee.due == 95


@pytest.mark.parametrize("order", ["move first", "deadline first"])
def test_a_move_and_its_deadline_settle_a_decision_once(order):
    referee = Referee(Match(BlackCat()), now=0)
    prompt = referee.snapshot(0).prompt
    if order == "move first":
        assert referee.submit(0, LayOut(ROW), 121, prompt=prompt)
        assert referee.advance(121) == ()
    else:
        assert referee.advance(121) == (Late(0),)
        with pytest.raises(StalePrompt):
            referee.submit(0, LayOut(ROW), 121, prompt=prompt)
    assert (len(referee.match.entries), referee.due) == (1, 121 + 90)


def test_a_seat_can_be_left_to_a_bot_and_taken_back_or_over():
    referee, opened = open_race(4, {3: "easy"})
    referee.leave(1, opened, bot="hard")
    referee.join(3, opened)
    with pytest.raises(UsageError, match="join"):
        referee.submit(1, Run(0), opened)
    referee.advance(opened + 30)
    assert [run.seat for run in referee.match.view().runs] == [1]
    referee.join(1, opened + 30)
    assert (referee.people, referee.awaited) == ((0, 1, 2, 3), (2, 3))


def test_coming_and_going_cannot_put_off_a_deadline():
    referee = Referee(Match(BlackCat()), now=0)
    referee.leave(0, 50)
    referee.join(0, 50)
    assert referee.due == 90


def test_a_pause_stops_the_reports_the_bots_and_the_deadline():
    def timeline(pause_at):
        referee, times, lost = quick_cat(3, {2: "easy"}), [], 0
        while referee.match.view().phase == "searching":
            if not lost and referee.due > pause_at:
                referee.pause(pause_at)
                before = referee.dumps()
                with pytest.raises(NotOpen, match="paused"):
                    referee.submit(1, Run(0), pause_at + 1)
                assert (referee.due, referee.snapshot(1).legal) == (None, ())
                assert referee.advance(pause_at + 500) == ()
                referee.pause(pause_at + 600)
                assert referee.dumps() == before
                referee.resume(pause_at + (lost := 1000))
            times.append(referee.due - lost)
            referee.advance(referee.due)
        return times

    for pause_at in (1, 9, 15, 60, 110):
        assert timeline(pause_at) == pytest.approx(timeline(10**6))


def test_resuming_afresh_gives_the_whole_time_again_and_resuming_twice_gives_none():
    referee = Referee(Match(BlackCat()), now=0)
    referee.pause(80)
    referee.resume(100, afresh=True)
    referee.resume(150, afresh=True)
    assert referee.due == 190


def test_after_a_gap_the_time_starts_afresh_but_only_once():
    referee, opened = open_race(4, {3: "hard"})
    assert referee.advance(opened + 3600) == ()
    assert referee.match.view().runs == ()
    assert set(referee.advance(opened + 7200)) == {Late(1), Late(2)}


def test_one_persons_move_after_a_gap_does_not_make_the_other_late():
    referee, opened = open_race()
    referee.submit(1, Run(0), opened + 3600)
    assert (referee.advance(opened + 3601), referee.due) == ((), opened + 3600 + 90)


def test_a_seat_left_late_in_a_race_is_no_gap_and_moves_no_deadline():
    referee, opened = open_race()
    referee.leave(1, opened + 80)
    referee.advance(opened + 80)
    assert (len(referee.match.view().runs), referee.due) == (1, opened + 90)


def test_a_decision_that_is_shown_during_a_pause_opens_when_that_ends():
    referee = quick_cat(self_paced=True)
    referee.pause(1)
    referee.shown(2)
    referee = Referee.loads(referee.dumps())
    assert (referee.stage, referee.snapshot(1).legal) == (Stage.PAUSED, ())
    referee.resume(1000)
    assert (referee.stage, referee.due) == (Stage.OPEN, 1090)


def test_a_gap_does_not_rush_the_reports():
    referee = quick_cat()
    referee.advance(3600)
    assert (types(referee.snapshot(1, 1).feed), referee.due) == (["covered"], 3603)


def test_a_clock_that_jumps_back_costs_a_pace_at_most():
    referee = quick_cat()
    referee.advance(-3600)
    assert referee.due == -3597
    referee = Referee(Match(BlackCat()), now=0)
    referee.advance(50)
    referee.advance(-3600)
    assert referee.due == -3600 + 40


def test_two_clocks_that_differ_a_little_do_not_eat_a_deadline():
    referee = Referee(Match(BlackCat()), now=0)
    for now in range(80):
        referee.advance(now + 2)
        referee.advance(now)
    assert referee.due == 90


def test_a_self_paced_front_end_gets_every_report_and_says_when_they_have_arrived():
    referee = quick_cat(3, {2: "hard"}, self_paced=True)
    assert referee.snapshot(1, 0).feed == referee.match.feed(1)
    referee.shown(500, prompt="an earlier one")
    assert (referee.advance(1000), referee.due, referee.awaited) == ((), None, (1,))
    with pytest.raises(NotOpen):
        referee.submit(1, Run(0), 1000)
    referee.shown(1000, prompt=referee.snapshot().prompt)
    referee.shown(1002)
    assert 3 + 0.7 * 1.6 <= referee.due - 1000 <= 3 + 1.3 * 1.6
    assert referee.submit(1, Run(0), 1002)


def test_a_match_under_way_is_shown_again_from_the_peoples_last_moves():
    match = case("always-first", 13)  # Both mice have run in round 1, and round 2 has its question.
    referee = Referee(match, {0: None}, now=0)
    page = referee.snapshot(1, 0)
    assert (page.view.round, page.feed[-1].type, page.legal) == (1, "ran", ())
    run_until(referee, lambda: referee.stage is Stage.OPEN)
    assert types(referee.snapshot(1, page.cursor).feed)[-5:] == types(match.feed()[:5])


def test_a_move_made_on_the_match_itself_is_shown_and_settles_the_decision():
    referee = Referee(Match(BlackCat()), now=0)
    referee.match.play(0, LayOut(ROW))
    assert (referee.snapshot(1, 0).feed, referee.stage, referee.due) == ((), Stage.SHOWING, 0)
    referee.advance(10)
    assert (types(referee.snapshot(1, 0).feed), referee.due) == (["round_opened"], 100)


def test_chance_that_the_caller_plays_is_awaited_with_no_deadline():
    referee = Referee(Match(BlameTheCat(), auto_chance=False), now=0)
    assert referee.due is None
    assert referee.submit(CHANCE, referee.match.legal(CHANCE)[0], 0)


@pytest.mark.parametrize("seed", [None, 5])
@pytest.mark.parametrize("game", [BlackCat(4), BlameTheCat()])
def test_saving_and_loading_at_every_instant_changes_nothing(game, seed):
    def story(reopen):
        bots = {0: "random", 2: None}
        referee, told = Referee(Match(game, seed=1), bots, now=0, seed=seed), []
        while referee.due is not None:
            referee = reopen(referee)
            told.append((referee.due, referee.advance(referee.due), referee.snapshot(1, 0)))
        return told

    plain = story(lambda referee: referee)
    assert story(lambda referee: Referee.loads(referee.dumps())) == plain
    assert story(lambda r: Referee.loads(r.dumps(record=False), match=r.match)) == plain


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda r: pickle.loads(pickle.dumps(r))]
)
def test_a_copy_has_the_game_in_progress_and_advances_apart(clone):
    referee = quick_cat(3, {1: None, 2: None})
    saved, twin = referee.dumps(), clone(referee)
    assert twin.dumps() == saved
    assert finished(twin).outcome
    assert referee.dumps() == saved


def test_the_seed_is_in_no_repr_and_a_game_of_ones_own_loads_as_an_extra():
    referee = Referee(Match(TicTacToe(), seed=987654321), now=0)
    assert repr(referee) == "<Referee of tic-tac-toe: open>"
    assert Referee.loads(referee.dumps(), extra=[TicTacToe]).dumps() == referee.dumps()
    with pytest.raises(RecordError, match="expected black-cat"):
        Referee.loads(referee.dumps(), game=BlackCat, extra=[TicTacToe])


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"format": 99}, "reads 1 and 2, not 99"),
        ({"record": "{}"}, "the record"),
        ({"record": 7}, "a record is text"),
        ({"places": [{}]}, "another number of seats"),
        ({"places": [{}, {}, {"bot": "clever"}]}, "not a bot"),
        ({"places": [{}, {}, {"person": "no"}]}, r"places\[2\].person"),
        ({"progress": {"steps": 6}}, "more has been shown"),
        ({"progress": {"steps": 1, "beats": 10**12}}, "more has been shown"),
        ({"progress": {"steps": -1}}, "progress"),
        ({"now": float("nan")}, "now"),
        ({"pace": -1}, "damaged"),
        ({"deadline": -1}, "damaged"),
        ({"stage": "open"}, "does not fit"),
        ({"stage": "napping"}, "stage"),
        ({"rng": [1]}, "rng"),
        ({"colour": "red"}, "colour"),
    ],
)
def test_a_damaged_save_is_refused_with_its_cause(changes, why):
    with pytest.raises(RecordError, match=why):
        Referee.loads(edited(quick_cat().dumps(), **changes))


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda: Referee(BlackCat(), now=0), "takes a Match"),
        (lambda: Referee(racing(), ["easy"], now=0), "names by seat"),
        (lambda: Referee(racing(), {3: "easy"}, now=0), "0 to 2"),
        (lambda: Referee(racing(), {0: "clever"}, now=0), "sensible, easy, hard"),
        (lambda: Referee(racing(), {0: Sensible()}, now=0), "by its name"),
        (lambda: Referee(racing(), now="noon"), "now is a number"),
        (lambda: Referee(racing(), now=0, deadline=0), "above 0"),
        (lambda: Referee(racing(), now=0, deadline=-1), "above 0"),
        (lambda: Referee(racing(), now=0, deadline=True), "deadline is a number"),
        (lambda: Referee(racing(), now=0, self_paced="no"), "True or False"),
        (lambda: Referee(racing(), now=0, deadline=float("inf")), "None"),
        (lambda: Referee(racing(), now=0, pace=-1), "pace is a number of seconds from 0"),
        (lambda: Referee(racing(), now=0, seed=1.5), "seed"),
        (lambda: quick_cat().advance(float("nan")), "now is a number"),
        (lambda: quick_cat().snapshot(3), "0 to 2"),
        (lambda: quick_cat().snapshot(1, -1), "from 0"),
        (lambda: quick_cat().leave(True, 0), "0 to 2"),
        (lambda: quick_cat().leave(1, 0, bot="clever"), "not a bot"),
        (lambda: quick_cat().shown(0), "self_paced"),
        (lambda: open_race()[0].submit(9, Run(0), 20), "0 to 2"),
        (lambda: Referee.loads("{"), "JSON"),
        (lambda: Referee.loads(None), "JSON"),
        (lambda: Referee.loads("[" * 100_000), "JSON"),
        (lambda: Referee.loads(racing().dumps()), "Match.loads"),
        (lambda: Referee.loads(quick_cat().dumps(record=False)), "Pass match"),
        (lambda: Referee.loads(quick_cat().dumps(), match=racing()), "Pass match"),
    ],
)
def test_a_wrong_argument_gets_a_clear_error(call, why):
    with pytest.raises(TabletopError, match=why):
        call()


def test_a_save_without_its_record_holds_no_secret():
    saved = json.loads(quick_cat().dumps(record=False))
    assert set(saved) == {"format", "places", "progress", "pace", "now", "deadline"}


def test_the_time_left_counts_from_the_decisions_opening_and_stands_still_in_a_pause():
    referee = quick_cat(deadline=60)
    assert referee.time_left(0) is None
    opened, _ = run_until(referee, lambda: referee.stage is Stage.OPEN)
    assert [referee.time_left(opened + later) for later in (0, 10, 70)] == [60, 50, 0]
    referee.pause(opened + 10)
    assert referee.time_left(opened + 500) == 50
    referee = quick_cat(deadline=None)
    opened, _ = run_until(referee, lambda: referee.stage is Stage.OPEN)
    assert referee.time_left(opened) is None


def test_a_report_that_asks_for_whole_seconds_is_saved_as_it_is_loaded():
    bots = dict.fromkeys(range(6), "random")
    referee = Referee(Match(BlackCat(6), seed=0), bots, now=0)
    for _ in range(16):
        referee.advance(referee.due)
        assert Referee.loads(referee.dumps()).dumps() == referee.dumps()
