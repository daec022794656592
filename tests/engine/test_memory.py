"""What a seat recalls, and what the others' moves have told it."""

from collections import Counter
from random import Random

import pytest
import trials
from attrs import frozen
from cheat import Cheat
from hearts import Hearts
from leduc_poker import LeducPoker
from liars_dice import Bid, LiarsDice
from little import DEALING, FIRST, OVER, SECOND, Deal, Gem, Give, Go, its_target, little

from tabletop_rules import Match, bots, core, pictures, text
from tabletop_rules.core import CHANCE, Hidden, Lacked, Phase, Pile, Private, Public, guard, on

RUBY, JADE, OPAL, ONYX = Gem
THIRD, LAST = (Phase(name, lambda rules, table: (1,), "R") for name in ("third", "last"))


@frozen
class Table(core.Table):
    deck: Hidden[Pile[Gem]] = Pile(Gem)
    hand: Private[Pile[Gem]] = (Pile(),) * 2
    played: Public[Pile[Gem]] = Pile()


@frozen
class Lay(core.Event):
    secret = False
    gem: Gem


def dealing(*rows, count, **members):
    row = on(DEALING, Deal).moving("deck", to="hand")
    row = row.to(FIRST, when=lambda rules, table: len(table.deck) == 4 - count).to(DEALING)
    return little(Table(), row, *rows, seats=2, **members)


def dealt(game, *gems):
    match = Match(game, auto_chance=False)
    for gem in gems:
        match.play(CHANCE, Deal(gem))
    return match


def peeked(gem, **members):
    """Seat 0 has seen seat 1's one gem. That seat then draws another, and puts one back."""

    def the_other_hand(rules, table, seat, event, viewer):
        return {("hand", 1): table.hand[1]} if viewer == seat else {}

    rows = [
        on(FIRST, Go).shows(the_other_hand).to(SECOND),
        on(SECOND, Go).to(drawing := Phase("drawing", core.chance, "R")),
        on(drawing, Deal).moving("deck", to=lambda *_: ("hand", 1)).to(THIRD),
        on(THIRD, Deal).moving("hand", to="deck").to(LAST),
        on(LAST, Go).to(OVER),
    ]
    match = dealt(dealing(*rows, count=2, **members), RUBY, gem)
    match.play(0, Go())
    match.play(1, Go())
    match.play(CHANCE, Deal(ONYX))
    return match


def recalled(match, seat):
    return match.game.recall(match.view(seat), match.feed(seat)).table


def observed(match, seat):
    return match.game.encoding().observe(match.view(seat), match.feed(seat))


def test_a_peek_is_recalled_by_its_seat_alone_until_a_move_makes_it_uncertain():
    jade, opal = peeked(JADE), peeked(OPAL)
    assert jade.view(0) == opal.view(0)
    assert recalled(jade, 0).hand[1] == Pile([JADE], unseen=1)
    assert recalled(jade, None).hand[1] == Pile(unseen=2)
    assert observed(jade, 0) != observed(opal, 0)
    assert observed(jade, None) == observed(opal, None)
    assert "jade + 1" in text.describe(jade, jade.view(0))
    assert ("jade" in pictures.svg(jade, 0), "jade" in pictures.svg(jade)) == (True, False)
    for match in jade, opal:
        match.play(1, Deal(ONYX))
    assert recalled(jade, 0) == jade.view(0).table
    assert observed(jade, 0) == observed(opal, 0)
    assert "jade" not in pictures.svg(jade, 0) + text.describe(jade, jade.view(0))


def test_a_game_in_which_people_must_remember_shows_them_nothing():
    match = peeked(JADE, one_screen=True)
    assert "jade" not in pictures.svg(match, 0) + text.describe(match, match.view(0))


def test_a_piece_is_followed_when_it_is_the_only_one_that_can_have_moved():
    rows = on(FIRST, Give).moving("hand", to=its_target).to(SECOND)
    back = on(SECOND, Deal).moving("hand", to="deck").to(LAST)
    match = dealt(dealing(rows, back, on(LAST, Go).to(OVER), count=1), JADE)
    match.play(0, Give(1, JADE))
    match.play(1, Deal(JADE))
    assert recalled(match, 0).deck == Pile([JADE], unseen=3)


def test_an_observation_has_the_bids_that_led_to_the_last():
    def after(first):
        match = Match(LiarsDice(), seed=1)
        match.play(0, first)
        match.play(1, Bid(3, 4))
        return match

    one, other = after(Bid(1, 2)), after(Bid(2, 5))
    assert one.view(0) == other.view(0)
    assert observed(one, 0) != observed(other, 0)


def laid(rule, *gems):
    """The feed's `Lacked`, once seat 0 has laid the first of two gems under that rule."""
    row = on(FIRST, Lay).moving("hand", to="played").given(guard("R", "No.", name="rule")(rule))
    match = dealt(dealing(row.to(SECOND), on(SECOND, Go).to(OVER), count=3), *gems)
    match.play(0, Lay(gems[0]))
    assert text.describe(match, Lacked("deck", Pile([RUBY]))) == ""
    return match, [report for report in match.feed(1) if isinstance(report, Lacked)]


def test_a_move_that_a_piece_would_have_forbidden_shows_that_it_is_not_held():
    def ruby_first(rules, table, seat, lay):
        return lay.gem is RUBY or RUBY not in table.hand[seat]

    match, lacked = laid(ruby_first, JADE, OPAL, ONYX)
    assert lacked == [Lacked(("hand", 0), Pile([RUBY]))]
    samples = [match.game.sample(match.view(1), match.feed(1), Random(n)) for n in range(30)]
    assert {sample.table.hand[0] for sample in samples} == {Pile([ONYX])}
    assert laid(ruby_first, RUBY, OPAL, ONYX)[1] == []


@pytest.mark.parametrize(
    "rule",
    [
        lambda rules, table, seat, lay: len(table.hand[seat]) == 2,
        lambda rules, table, seat, lay: table.hand[seat][1] is not None,
        lambda rules, table, seat, lay: table.deck[0] is not None,
        lambda rules, table, seat, lay: RUBY in table.deck or RUBY not in table.hand[seat],
    ],
    ids=["the size", "a second piece", "a secret", "a secret excuse"],
)
def test_a_rule_that_rules_out_no_piece_tells_nothing(rule):
    assert laid(rule, JADE, OPAL, ONYX)[1] == []


def test_a_piece_that_was_lacked_and_is_played_later_is_the_one_that_was_drawn():
    @frozen
    class Numbers(core.Table):
        deck: Hidden[Pile[int]] = Pile(range(10))
        hand: Private[Pile[int]] = (Pile(),) * 2
        played: Public[Pile[int]] = Pile()

    @frozen
    class Draw(core.Event):
        number: int

    @frozen
    class Put(Draw):
        secret = False

    has_no_odd = guard("R", "No.", name="even")(
        lambda r, t, s, e: not any(n % 2 for n in t.hand[s])
    )
    drawing = Phase("drawing", core.chance, "R")
    rows = [
        on(DEALING, Draw).moving("deck", to=lambda *_: ("hand", 1)),
        on(drawing, Draw).moving("deck", to=lambda *_: ("hand", 1)).to(LAST),
        on(SECOND, Go).given(has_no_odd).to(drawing),
        on(LAST, Put)
        .moving("hand", to="played")
        .to(OVER, when=lambda r, t: not t.hand[1])
        .to(LAST),
    ]
    rows[0] = rows[0].to(SECOND, when=lambda rules, table: len(table.deck) == 7).to(DEALING)
    match = Match(little(Numbers(), *rows, seats=2), auto_chance=False)
    moves = [(CHANCE, Draw(n)) for n in (0, 2, 4)] + [(1, Go()), (CHANCE, Draw(1))]
    for move in [*moves, (1, Put(0)), (1, Put(2)), (1, Put(1))]:
        match.play(*move)
    samples = [match.game.sample(match.view(0), match.feed(0), Random(n)) for n in range(60)]
    assert {sample.table.hand[1][0] for sample in samples} == {4, 6, 8}


def test_the_samples_that_fit_what_is_lacked_are_about_even():
    match = Match(Hearts(), seed=5)
    bots.play_out(match, [bots.random] * 4, Random(5), 101)
    rng = Random(0)
    view, feed = match.view(0), match.feed(0)
    lacked = [(r.place[1], set(r.pieces)) for r in feed if isinstance(r, Lacked) and r.place[1]]
    hands = Counter(match.game.sample(view, feed, rng).table.hand for _ in range(1500))
    assert all(not cards & set(hand[seat]) for hand in hands for seat, cards in lacked)
    assert lacked
    assert match.state.table.hand in hands
    assert 2 < len(hands) < 40
    assert max(hands.values()) < 2 * min(hands.values())


def places(table):
    for field in table.__attrs_attrs__:
        value = getattr(table, field.name)
        if isinstance(value, Pile):
            yield field.name, value
        elif type(value) is tuple and value and isinstance(value[0], Pile):
            yield from (((field.name, seat), pile) for seat, pile in enumerate(value))


GAMES = [Hearts(), Cheat(3), LiarsDice(3, dice=2), LeducPoker(), *trials.GAMES]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_all_that_is_recalled_or_lacked_is_true_and_every_sample_agrees(game):
    match, rng = Match(game, seed=1), Random(1)
    while match.to_act and len(match.entries) < 110:
        seat, before, told = match.to_act[0], match.state, len(match.feed(0))
        match.play(seat, rng.choice(match.legal(seat)))
        for report in match.feed(0, told):
            if isinstance(report, Lacked):
                assert not set(report.pieces) & set(dict(places(before.table))[report.place])
        sample = game.sample(match.view(0), match.feed(0), rng)
        for where, pile in places(recalled(match, 0)):
            for table in match.state.table, sample.table:
                assert Counter(pile.pieces) <= Counter(dict(places(table))[where])
