"""A race is won by the quicker finger, as far as the referee's `lag` lets it believe one."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import racing

from tabletop_rules import IllegalEvent, StalePrompt, UsageError
from tabletop_rules.live import NotOpen, Referee, Stage
from tabletop_rules.machines.black_cat import Run


def race(seats=3, bots=None, lag=0.5):
    """A referee whose race has opened at the time 0."""
    now = -100
    referee = Referee(racing(seats), bots, now=now, lag=lag)
    while referee.stage is not Stage.OPEN:
        now = referee.due
        referee.advance(now)
    referee.pause(now)
    referee.resume(0)
    return referee


def order(referee):
    return [entry.by for entry in referee.match.entries if isinstance(entry.event, Run)]


@given(st.lists(st.tuples(st.floats(0.1, 2), st.floats(0, 0.49)), min_size=2, max_size=8))
def test_whatever_their_lines_people_arrive_in_the_order_of_their_fingers(racers):
    referee = race(len(racers) + 1)
    arrivals = sorted((took + line, seat, took) for seat, (took, line) in enumerate(racers, 1))
    for now, seat, took in arrivals:
        referee.advance(now)
        referee = Referee.loads(referee.dumps())
        assert referee.submit(seat, Run(0), now, took=took)
    referee.advance(now + 0.01)
    assert [racers[seat - 1][0] for seat in order(referee)] == pytest.approx(
        sorted(took for took, _ in racers)
    )


def test_a_lie_gains_no_more_than_the_lag():
    for arrives, first in [(1.4, 2), (1.6, 1)]:
        referee = race()
        referee.submit(1, Run(0), 1, took=1)
        referee.advance(arrives)
        referee.submit(2, Run(0), arrives, took=0)
        referee.advance(arrives)
        assert order(referee)[0] == first


def test_a_bot_is_no_quicker_for_a_persons_slow_line():
    referee = race(bots={2: "hard"})
    delay = referee.due - 0.5
    referee.advance(delay + 0.2)
    referee.submit(1, Run(0), delay + 0.2, took=delay - 0.1)
    referee.advance(delay + 0.2)
    assert order(referee) == [1, 2]


def test_a_held_move_is_on_offer_no_more_and_is_played_once_the_lag_is_over():
    referee = race()
    referee.submit(1, Run(3), 1, took=0.9, key="tap")
    assert (referee.snapshot(1).legal, referee.awaited, referee.due) == ((), (2,), 1.4)
    assert not referee.submit(1, Run(3), 1.1, took=1, key="tap")
    with pytest.raises(NotOpen, match="on its way"):
        referee.submit(1, Run(4), 1.2, took=1.1)
    assert order(referee) == []
    referee.advance(1.4)
    assert (order(referee), referee.match.entries[-1].key) == ([1], "tap")


def test_a_move_with_no_time_of_its_own_is_played_at_once_unless_another_has_been_made():
    first, behind, behind_a_bot = race(), race(), race(bots={2: "hard"})
    first.submit(1, Run(0), 1)
    behind.submit(2, Run(0), 1, took=1)
    for referee, now in [(behind, 1.1), (behind_a_bot, behind_a_bot.due - 0.1)]:
        referee.submit(1, Run(0), now)
        referee.advance(now + 0.001)
    assert [order(each) for each in (first, behind, behind_a_bot)] == [[1], [2, 1], [2, 1]]


def test_a_wrong_move_is_refused_at_once_and_hurries_nobody():
    referee = race()
    referee.submit(2, Run(0), 1, took=1)
    with pytest.raises(IllegalEvent):
        referee.submit(1, Run(9), 1, took=1)
    with pytest.raises(StalePrompt):
        referee.submit(1, Run(0), 1, took=1, prompt="old")
    with pytest.raises(UsageError, match="took"):
        referee.submit(1, Run(0), 1, took=float("nan"))
    assert order(referee) == []


def test_a_held_move_keeps_its_place_through_an_outage_and_its_player_leaving():
    referee = race()
    referee.submit(1, Run(3), 40, took=40)
    referee.pause(40.1)
    referee.resume(500, afresh=True)
    referee.leave(1, 500)
    referee.submit(2, Run(0), 500.1, took=0.1)
    referee.advance(500.2)
    assert [entry.event for entry in referee.match.entries[-2:]] == [Run(3), Run(0)]


def test_with_no_lag_the_order_is_that_of_arrival():
    referee = race(lag=0)
    referee.submit(1, Run(0), 1, took=1)
    referee.submit(2, Run(0), 1.1, took=0.5)
    assert order(referee) == [1, 2]
