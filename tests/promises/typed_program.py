"""A user's program, for mypy to read. Each ignore comment marks a mistake that it must find."""

from random import Random
from typing import assert_type

from tabletop_rules import Data, Match, bots, create, text, to_data
from tabletop_rules.core import Outcome, Report, View
from tabletop_rules.machines import black_cat, blame_the_cat
from tabletop_rules.machines.black_cat import BlackCat, Run
from tabletop_rules.machines.blame_the_cat import BlameTheCat, Card, Draw, Give
from tabletop_rules.variants.black_cat import MovedHats, PlayOff
from tabletop_rules.variants.blame_the_cat import TurnLimit

game = BlackCat(seats=4, variants=[MovedHats(3), PlayOff()])
match = Match(game, players=["Cat", "Green", "Violet", "Red"], seed=7)
assert_type(match.play(2, Run(hat=3), key="k", prompt=match.prompt), bool)
assert_type(match.view(1).cheese, tuple[int, ...])
assert_type(match.legal(1), tuple[black_cat.Event, ...])
assert_type(match.entries[0].event, black_cat.Event)
assert_type(match.outcome, Outcome | None)
assert_type(match.feed(1), tuple[Report, ...])
assert_type(match.snapshot(1).view, black_cat.View)
assert_type(match.fork().game, BlackCat)
assert_type(game.view(game.apply(match.state, 1, Run(0)), 1), black_cat.View)
assert_type(game.event_from_data({"type": "lift"}), black_cat.Event)
assert_type(text.parse(match, 1, "3"), black_cat.Event)
assert_type(text.describe(match, match.view(1)), str)
assert_type(bots.choose(bots.create(game), match, 1, Random()), black_cat.Event)
assert_type(bots.simulate(game, [black_cat.Sensible(memory=1)]).games, int)
data: Data = to_data(match.view())
match.on_enter("lifting", lambda same: print(same.view().runs))

cards = Match.loads("{}", game=BlameTheCat)
cards.play(0, Give(1, Card("7H")))
assert_type(cards.outcome, blame_the_cat.Outcome | None)
assert_type(cards.view(0).hand, tuple[Card, ...] | None)
assert_type(Match(create("black-cat")).view(), View)

match.play(1, Draw())  # type: ignore[arg-type]
game.apply(game.initial(), 1, Draw())  # type: ignore[arg-type]
game.legal(cards.state, 1)  # type: ignore[arg-type]
cards.play(0, Run(1))  # type: ignore[arg-type]
match.play("chance", Run(1))  # type: ignore[arg-type]
BlackCat(variants=[TurnLimit(5)])  # type: ignore[list-item]
print(match.view(1).hand)  # type: ignore[attr-defined, misc]
print(cards.view(1).cheese)  # type: ignore[attr-defined, misc]
