"""A likely slip gets a `UsageError` that names its argument."""

from datetime import datetime
from random import Random

import pytest

from tabletop_rules import Match, UsageError, bots, catalog, create, pictures, records, text, verify
from tabletop_rules.adapters.openspiel import wrap
from tabletop_rules.adapters.pettingzoo import env
from tabletop_rules.hosting import Courier, Host, Operator, Rooms
from tabletop_rules.live import Referee
from tabletop_rules.machines.black_cat import BlackCat, Cover
from tabletop_rules.machines.blame_the_cat import BlameTheCat
from tabletop_rules.variants.black_cat import PlayOff
from tabletop_rules.verify.testing import check_game, events
from tabletop_rules.web import create_app

GAME, URL = BlackCat(), "sqlite://"
MATCH = Match(GAME)


def in_a_lobby(call):
    with Rooms(URL).lock("kitchen") as room:
        room.open("u1", "Ann", "black-cat")
        room.add_bot("u1")
        call(room)


SLIPS = [
    ("game", lambda: bots.simulate("black-cat")),
    ("game", lambda: bots.simulate(BlackCat)),
    ("bots", lambda: bots.simulate(GAME, 1000)),
    ("bots", lambda: bots.simulate(GAME, bots.random)),
    ("tags", lambda: bots.simulate(GAME, tags=["solved"])),
    ("csv", lambda: bots.simulate(GAME, csv="games.csv")),
    ("save", lambda: bots.simulate(GAME, save="records")),
    ("executor", lambda: bots.simulate(GAME, executor=4)),
    ("game", lambda: bots.rows("black-cat")),
    ("game", lambda: bots.create("black-cat")),
    ("game", lambda: bots.Search(BlackCat)),
    ("bot", lambda: bots.choose("easy", MATCH, 0, Random())),
    ("rng", lambda: bots.choose(bots.random, MATCH, 0, 7)),
    ("bots", lambda: bots.play_out(MATCH, ["easy"] * 3, Random())),
    ("games", lambda: Host(URL, games=BlackCat)),
    ("games", lambda: Rooms(URL, games=GAME)),
    ("games", lambda: Rooms(URL, games=[GAME])),
    ("games", lambda: create_app(URL, games=BlackCat)),
    ("clock", lambda: Host(URL, clock=datetime.now)),
    ("host", lambda: Courier(URL, print)),
    ("send", lambda: Courier(Host(URL), None)),
    ("names", lambda: Rooms(URL).versions(None)),
    ("path", lambda: Operator(URL).backup(None)),
    ("game", lambda: in_a_lobby(lambda room: room.open("u1", "Ann", BlackCat))),
    ("user", lambda: in_a_lobby(lambda room: room.join(None, "Bo"))),
    ("user", lambda: in_a_lobby(lambda room: room.seat_of(None))),
    ("user", lambda: in_a_lobby(lambda room: room.start(0))),
    ("user", lambda: in_a_lobby(lambda room: room.snapshot(0))),
    ("name", lambda: in_a_lobby(lambda room: room.join("u2", None))),
    ("event", lambda: Referee(Match(GAME), now=0).submit(0, "lay out", 0)),
    ("game", lambda: Match.loads(MATCH.dumps(), game="black-cat")),
    ("second_game", lambda: bots.compare(GAME, second_game="black-cat")),
    ("depth", lambda: bots.Search(GAME, 10, depth=None)),
    ("rng", lambda: bots.delay(bots.random, 7)),
    ("racers", lambda: bots.arrivals([bots.random])),
    ("state", lambda: GAME.trigger(MATCH, 0, Cover())),
    ("state", lambda: GAME.canonical(MATCH)),
    ("state", lambda: GAME.disguise(MATCH, 0, Random())),
    ("step", lambda: GAME.reports_of(MATCH.state)),
    ("text", lambda: text.printable(None)),
    ("game", lambda: events(BlackCat)),
    ("extra", lambda: create("black-cat", extra=None)),
    ("extra", lambda: create("black-cat", extra=BlackCat)),
    ("extra", lambda: Match.loads(MATCH.dumps(), extra=None)),
    ("extra", lambda: Match.loads(MATCH.dumps(), game=BlackCat, extra=None)),
    ("extra", lambda: catalog.games(extra=None)),
    ("game", lambda: catalog.variants("black-cat")),
    ("game", lambda: catalog.rulebook(GAME)),
    ("state", lambda: GAME.legal(MATCH, 0)),
    ("state", lambda: GAME.apply(MATCH, 0, Cover())),
    ("state", lambda: GAME.view(BlameTheCat().initial())),
    ("state", lambda: GAME.outcome(MATCH)),
    ("rng", lambda: GAME.sample(MATCH.view(), (), 7)),
    ("match", lambda: text.describe(GAME, MATCH.view())),
    ("match", lambda: text.parse(GAME, 0, "cover")),
    ("events", lambda: text.commands(MATCH, Cover())),
    ("game", lambda: text.title("black-cat")),
    ("match", lambda: pictures.svg(MATCH.view())),
    ("game", lambda: records.schema("black-cat")),
    ("record", lambda: records.write(MATCH)),
    ("start", lambda: verify.explore("black-cat")),
    ("game", lambda: verify.vectors("black-cat", 1)),
    ("game", lambda: check_game(BlackCat)),
    ("game", lambda: env("black-cat")),
    ("game", lambda: wrap(BlackCat)),
]


@pytest.mark.parametrize(("name", "slip"), SLIPS, ids=[name for name, _ in SLIPS])
def test_a_slip_names_its_argument(name, slip):
    with pytest.raises(UsageError, match=f"^{name} "):
        slip()


def test_a_variant_that_is_offered_without_its_game_gets_a_warning():
    with pytest.warns(UserWarning, match="'play-off', but not its game"):
        Rooms(URL, games=["blame-the-cat", PlayOff])
