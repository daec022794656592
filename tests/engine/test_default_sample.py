"""The search that samples a game with no `make_sample`."""

from fractions import Fraction
from random import Random

import pytest
from attrs import frozen

from tabletop_rules import Unsupported, UsageError, core
from tabletop_rules.core import Chart, Event, Phase, chance, nobody, on


@frozen
class Add(Event):
    number: int


@frozen
class Table(core.Table):
    total: int = 0


ROLLING, END = Phase("rolling", chance, "X-1"), Phase("end", nobody, "X-1")


def adding(*numbers):
    row = on(ROLLING, Add).among(lambda rules, table, seat: events)
    events = [Add(number) for number in numbers]
    return row.do(lambda rules, table, seat, add: Table(table.total + add.number))


def totals(row, count, phase="end"):
    """Samples of a game that shows a spectator nothing but its phase and its end."""

    class Silent(core.Game[core.Rules, Table, Event, core.View, core.Outcome]):
        name = "silent"
        seat_range = range(1, 2)
        chart = Chart(row, rulebook={"X-1": "One."})

        def make_table(self):
            return Table()

        def make_view(self, state, seat):
            return core.View()

        def make_reports(self, step, viewer):
            return ()

        def make_outcome(self, table):
            return core.Outcome((), "done")

    game, rng = Silent(), Random(0)
    view, feed = core.View(phase=phase), [core.Ended(core.Outcome((), "done"))]
    return [game.sample(view, feed, rng).table.total for _ in range(count)]


def until(total, row):
    return row.to(END, when=lambda rules, table: table.total == total).to(ROLLING)


def test_unseen_chance_is_sampled_by_its_odds():
    row = adding(1, 2).weighted(lambda rules, table, add: Fraction(2 * add.number - 1, 4))
    assert totals(row.to(END), 1000).count(1) == pytest.approx(250, abs=45)


def test_a_position_that_comes_round_again_is_passed_over():
    row = until(3, adding(0, 1))
    assert totals(row, 10) == [3] * 10
    with pytest.raises(UsageError, match="No line of play"):
        totals(row, 1, phase="another")


def test_the_search_gives_up_after_20_000_positions():
    assert totals(until(19_999, adding(1)), 1) == [19_999]
    with pytest.raises(Unsupported, match="too large to sample without a make_sample"):
        totals(until(20_000, adding(1)), 1)
