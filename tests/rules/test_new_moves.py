"""A move that a variant adds to a game with reports of its own."""

import pytest
from attrs import frozen

from tabletop_rules import Match, core, text
from tabletop_rules.core import Played, Variant, on
from tabletop_rules.machines.blame_the_cat import HUMAN_TURN, BlameTheCat, Card, then_a_turn


@pytest.mark.parametrize("is_secret", [False, True])
def test_it_is_told_to_all_and_its_fields_only_if_it_is_not_secret(is_secret):
    @frozen
    class Bury(core.Event):
        secret = is_secret
        card: Card

    @frozen
    class Burying(Variant):
        name = "burying"
        game = BlameTheCat

        def rechart(self, chart):
            row = on(HUMAN_TURN, Bury).moving("hands", to="aside")
            chart.add(then_a_turn(row.do(lambda rules, table, *_: rules.end_turn(rules, table))))

    match = Match(BlameTheCat(variants=[Burying()]), seed=1)
    event = Bury(match.view(0).hand[0])
    match.play(0, event)
    assert match.feed(0)[-1] == Played(0, event)
    assert match.feed(1)[-1] == Played(0, None if is_secret else event)
    assert text.describe(match, match.feed(1)[-1]).startswith("North")
