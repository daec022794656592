"""An integer of NumPy's does wherever an `int` does, and gives the same result."""

import numpy as np
import pytest

from tabletop_rules import Match, bots, create, pictures, text, verify
from tabletop_rules.adapters.openspiel import wrap
from tabletop_rules.adapters.pettingzoo import env
from tabletop_rules.hosting import Rooms
from tabletop_rules.live import Referee
from tabletop_rules.machines.black_cat import BlackCat
from tabletop_rules.variants.black_cat import MovedHats


def a_match(n):
    match = Match(create("blame-the-cat", n(4)), seed=n(2))
    event = text.parse(match, n(0), "take from East")
    assert event in match.legal(n(0))
    match.play(n(0), event, key="k")
    reports = match.game.reports_of(match.steps()[-1], n(0))
    told = text.describe(match, match.feed(n(0))[-1], viewer=n(0)), text.hint(match, n(1))
    fork = match.fork(n(22), seed=n(3))
    return fork.dumps(), reports, told, repr(match.snapshot(n(1), n(2))), pictures.svg(match, n(1))


def a_variant(n):
    return Match(BlackCat(n(4), [MovedHats(n(1))]), seed=1).dumps()


def a_referee(n):
    match = Match(BlackCat(), seed=1)
    referee = Referee(match, {n(1): "easy"}, now=n(0), deadline=n(9), pace=n(1), seed=n(5))
    referee.submit(n(0), referee.snapshot(n(0)).legal[0], n(1))
    referee.leave(n(2), n(2))
    referee.advance(n(30))
    return referee.dumps()


def a_room(n):
    with Rooms("sqlite://", deadline=n(60), pace=n(1)).lock("r") as room:
        room.open("u1", "Ann", "black-cat")
        room.add_bot("u1")
        room.swap("u1", n(1))
        room.set_deadline("u1", n(30))
        return room.players, repr(room.deadline)


def a_simulation(n):
    game = BlackCat()
    search = bots.Search(game, n(2), depth=n(5))
    return repr(bots.simulate(game, [search], n(2), seed=n(1), max_events=n(9), workers=n(1)))


def the_tools(n):
    table = env(BlackCat(), max_moves=n(5))
    table.reset(seed=n(1))
    found = verify.explore(BlackCat(), limit=n(5)).states
    made = verify.vectors(BlackCat(), n(1), seed=n(1))
    return table.unwrapped.match.dumps(), found, made, str(wrap(BlackCat(), max_moves=n(5)))


@pytest.mark.parametrize("kind", [np.int64, np.uint8])
@pytest.mark.parametrize("use", [a_match, a_variant, a_referee, a_room, a_simulation, the_tools])
def test_it_gives_what_an_int_gives(use, kind):
    assert use(kind) == use(int)
