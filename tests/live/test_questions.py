"""A referee whose bots think somewhere else."""

import asyncio
import copy

import pytest
from attrs import frozen
from support import racing
from tic_tac_toe import Mark, TicTacToe

from tabletop_rules import Match, UsageError
from tabletop_rules.core import Report
from tabletop_rules.live import Late, Referee, Stage, Warned
from tabletop_rules.machines.blame_the_cat import BlameTheCat


def last(view, feed, legal, rng):
    return legal[-1]


async def last_in_time(view, feed, legal, rng):
    await asyncio.sleep(0)
    return legal[-1]


def thinking(game=None):
    """Seat 0's bot is due to move."""
    referee = Referee(Match(game or TicTacToe()), {0: "mine"}, now=0, own_bots={"mine": last})
    assert referee.question() is None
    assert referee.advance(3, think=False) == ()
    return referee, referee.question()


def test_a_question_has_only_what_its_seat_sees_and_its_answer_is_played():
    referee, question = thinking(BlameTheCat())
    match = referee.match
    assert (question.view, question.feed) == (match.view(0), match.feed(0))
    assert (question.prompt, referee.due, referee.due_while_thinking) == (match.prompt, 3, None)
    referee.answer(question, question.ask(), 4)
    assert [entry.event for entry in match.entries if entry.by == 0] == [question.legal[-1]]


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda referee, question: referee.answer(question, Mark(0), 4),
        lambda referee, question: referee.join(0, 4),
        lambda referee, question: referee.pause(4),
    ],
    ids=["answered", "taken over", "paused"],
)
def test_a_stale_answer_is_dropped(meanwhile):
    referee, question = thinking()
    meanwhile(referee, question)
    before = referee.dumps(record=False), referee.match.entries
    referee.answer(question, Mark(8), 4)
    referee.give_up(question, 4)
    assert (referee.dumps(record=False), referee.match.entries) == before


@pytest.mark.parametrize("event", [None, Mark(99), "nonsense"])
def test_for_no_answer_or_a_wrong_one_a_legal_move_is_played(event):
    referee, question = thinking()
    referee.answer(question, event, 4)
    assert referee.match.entries[0].event in question.legal


def test_a_bot_that_was_given_up_is_not_asked_again():
    referee, question = thinking()
    referee.give_up(question, 123)
    referee.submit(1, referee.match.legal(1)[0], 124)
    referee.advance(127, think=False)
    assert referee.question().level == "random"


def test_a_person_who_moves_while_their_stand_in_thinks_is_not_late():
    referee = Referee(Match(TicTacToe()), now=0, deadline=10)
    assert referee.advance(10, think=False) == ()
    question = referee.question()
    twin = copy.copy(referee)
    assert twin.answer(question, Mark(4), 11) == (Late(0),)
    referee.submit(0, Mark(0), 11)
    assert referee.answer(question, Mark(4), 12) == ()
    assert [entry.event for entry in referee.match.entries] == [Mark(0)]


def test_a_racer_is_warned_on_time_while_a_bot_thinks_and_gets_no_more_time():
    referee = Referee(racing(), {1: "easy"}, now=0, pace=0)
    referee.advance(10, think=False)
    assert (referee.question().seat, referee.due_while_thinking) == (1, 90)
    assert referee.advance(90, think=False) == (Warned((2,), 30),)


@pytest.mark.parametrize("bot", [last, last_in_time])
def test_an_apps_own_bot_plays_by_its_name_and_after_a_restart(bot):
    own = {"mine": bot}
    referee = Referee(Match(TicTacToe()), {0: "mine", 1: "mine"}, now=0, own_bots=own)
    referee = copy.copy(Referee.loads(referee.dumps(), game=TicTacToe, own_bots=own))
    while referee.stage is not Stage.OVER:
        referee.advance(referee.due)
    assert [entry.event.cell for entry in referee.match.entries] == [8, 7, 6, 5, 4, 3, 2]


@pytest.mark.parametrize("own", [[last], {"mine": "easy"}, {"": last}, {1: last}])
def test_own_bots_are_functions_by_name(own):
    with pytest.raises(UsageError, match="own_bots"):
        Referee(Match(TicTacToe()), now=0, own_bots=own)


@pytest.mark.parametrize(("asked", "stays"), [(0, 0), (5, 5), (500, 8)])
def test_a_report_stays_as_long_as_it_says_up_to_eight_paces(asked, stays):
    @frozen
    class Marked(Report):
        seconds_on_show = asked

    class Slow(TicTacToe):
        report_types = (Marked,)

        def make_reports(self, step, viewer):
            return [Marked()]

    referee = Referee(Match(Slow()), now=0, pace=1)
    referee.submit(0, Mark(0), 0)
    referee.submit(1, Mark(1), 0)
    assert len(referee.snapshot(None, 0).feed) == (1 if stays else 2)
    assert referee.due == (stays or 90)
