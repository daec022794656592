"""Places, who sees them, and what is derived from that."""

import pickle
from collections import Counter
from enum import IntEnum
from fractions import Fraction
from random import Random
from typing import Annotated

import pytest
from attrs import evolve, frozen
from hearts import Hearts
from leduc_poker import LeducPoker
from little import DEALING, ENGINE, FIRST, OVER, SECOND, Deal, Gem, Give, Go, its_target, little
from support import played_out, refused

from tabletop_rules import CHANCE, Match, Unsupported, UsageError, core, text, to_data
from tabletop_rules.core import (
    ChartError,
    Hidden,
    Moved,
    Pile,
    Played,
    Private,
    Public,
    Shown,
    Variant,
    auto,
    guard,
    move,
    on,
)
from tabletop_rules.verify.testing import check_game

RUBY, JADE, OPAL, ONYX = Gem


@frozen
class Table(core.Table):
    deck: Hidden[Pile[Gem]] = Pile(Gem)
    hand: Private[Pile[Gem]] = (Pile(),) * 3
    shown: Public[Pile[Gem]] = Pile()


class Rank(IntEnum):
    GUARD, KING = 1, 6


@frozen
class Name(core.Event):
    rank: Rank


def more(rules, table):
    return len(table.deck) > 1


DEAL = on(DEALING, Deal).moving("deck", to="hand").to(DEALING, when=more).to(FIRST)
GIVING = little(
    Table(),
    DEAL,
    on(FIRST, Give).moving("hand", to=its_target).to(SECOND),
    on(SECOND, Give).moving("hand", to=its_target).to(OVER),
)


def dealt(game=GIVING, *moves):
    match = Match(game, ["Ann", "Bo Peep", "Cy"], auto_chance=False)
    for seat, event in [*[(CHANCE, Deal(gem)) for gem in (RUBY, JADE, OPAL)], *moves]:
        match.play(seat, event)
    return match


def sampled(match, seat, where, times=600):
    rng, view, feed = Random(0), match.view(seat), match.feed(seat)
    return Counter(where(match.game.sample(view, feed, rng).table) for _ in range(times))


def test_a_pile_has_no_order_and_counts_what_is_unseen():
    assert Pile([OPAL, RUBY]) + [RUBY] == Pile([RUBY, RUBY, OPAL, JADE]) - [JADE]  # noqa: RUF005
    assert (len(Pile([RUBY], 2)), to_data(Pile([RUBY], 2))) == (3, ["ruby", None, None])
    assert pickle.loads(pickle.dumps(Pile([2, 1], 1))) == Pile([1, 2], 1)
    with pytest.raises(UsageError, match="does not hold"):
        Pile([1]) - [1, 1]
    with pytest.raises(UsageError, match="as a list"):
        Pile(["ab"]) - "ab"


def test_a_view_is_the_table_with_counts_for_what_the_seat_does_not_see():
    match = dealt()
    assert match.view(1).table == Table(Pile((), 1), (Pile((), 1), Pile([JADE]), Pile((), 1)))
    assert to_data(match.view())["table"] == {"deck": [None], "hand": [[None]] * 3, "shown": []}


def test_a_move_is_seen_by_those_who_see_either_place():
    match = dealt(GIVING, (0, Give(1, RUBY)))
    route = ("hand", 0), ("hand", 1)
    assert [match.feed(seat)[-2:] for seat in range(3)] == [
        (Played(0, Give(1, RUBY)), Moved(*route, Pile([RUBY]), quiet=True)),
        (Played(0, None), Moved(*route, Pile([RUBY]))),
        (Played(0, None), Moved(*route, Pile((), 1))),
    ]
    assert (
        text.describe(match, match.feed(2)[-1]) == "1 card goes from Ann's hand to Bo Peep's hand."
    )


def test_a_seat_is_shown_and_typed_as_a_name_and_the_rules_explain_a_mistake():
    match = dealt()
    assert text.commands(match, match.legal(0))[1] == ("give", "Bo Peep", "ruby")
    lines = ["give bo peep RUBY", "give bo ruby", "Bo Peep ruby"]
    assert {text.parse(match, 0, line) for line in lines} == {Give(1, RUBY)}
    assert refused(match, 0, text.parse(match, 0, "give cy jade")) == "R"
    assert refused(match, 0, Give(3, RUBY)) == "R"
    view = text.describe(match, match.view(0))
    assert "Your hand: ruby\nDeck: 1 card\nHand – Bo Peep: 1 card" in view  # noqa: RUF001


def test_the_odds_of_a_draw_count_duplicates_and_leave_out_what_a_guard_refuses():
    @frozen
    class Pair(core.Event):
        gems: Annotated[Pile[Gem], range(2, 3)]

    def odds(row):
        game = little(
            Table(Pile([RUBY, RUBY, RUBY, JADE, OPAL])), row.moving("deck", to="shown").to(OVER)
        )
        return [p for _, p in game.odds(game.initial())]

    no_opal = guard("R", "No.")(lambda rules, table, seat, deal: deal.gem is not OPAL)
    assert odds(on(DEALING, Deal)) == [Fraction(n, 5) for n in (3, 1, 1)]
    assert odds(on(DEALING, Deal).given(no_opal)) == [Fraction(n, 4) for n in (3, 1)]
    assert odds(on(DEALING, Pair)) == [Fraction(n, 10) for n in (3, 3, 3, 1)]


def test_a_sample_is_even_over_what_is_unseen():
    counts = sampled(dealt(), 0, lambda table: (table.hand[1], table.hand[2]))
    assert len(counts) == 6
    assert all(70 < count < 130 for count in counts.values())


def test_a_sample_keeps_a_piece_where_it_was_seen_to_go_until_it_could_have_moved():
    match = dealt(GIVING, (0, Give(1, RUBY)))
    assert sampled(match, 0, lambda table: RUBY in table.hand[1]) == {True: 600}
    match.play(1, Give(2, JADE))
    holders = sampled(match, 0, lambda table: tuple(RUBY in hand for hand in table.hand))
    assert set(holders) == {(False, True, False), (False, False, True)}
    assert min(holders.values()) > 250


def test_a_piece_that_turns_up_settles_an_earlier_unseen_move():
    """Seat 0 gave the ruby to 1, who gave something to 2, who shows the ruby or another."""
    third = core.Phase("third", lambda rules, table: (2,), "R")
    rows = [DEAL, GIVING.chart.rows[1], on(SECOND, Give).moving("hand", to=its_target).to(third)]
    game = little(Table(), *rows, on(third, Deal).moving("hand", to="shown").to(OVER))
    match = dealt(game, (0, Give(1, RUBY)), (1, Give(2, RUBY)), (2, Deal(RUBY)))
    counts = sampled(match, 0, lambda table: (*table.deck, *table.hand[1], *table.hand[2]))
    assert {frozenset(each) for each in counts} == {frozenset([JADE, OPAL, ONYX])}
    assert len(counts) == 6


def test_cards_that_are_passed_at_once_stay_with_the_seat_that_got_them():
    match = next(m for n in range(9) if len((m := Match(Hearts(), seed=n)).to_act) > 1)
    passes = [match.legal(seat)[0] for seat in range(4)]
    for seat in (3, 1, 0, 2):
        match.play(seat, passes[seat])
    for seat, (cards,) in enumerate([each.cards] for each in passes):
        (holder,) = [s for s in range(4) if cards[0] in match.state.table.hand[s]]
        held = sampled(match, seat, lambda t, s=holder, c=cards: set(c) <= set(t.hand[s]), 50)
        assert held == {True: 50}


def test_a_piece_can_be_shown_to_one_seat():
    def the_deck(rules, table, seat, event, viewer):
        return {"deck": table.deck} if viewer == seat else {}

    game = little(Table(), DEAL, on(FIRST, Go).shows(the_deck).to(SECOND), on(SECOND, Go).to(OVER))
    match = dealt(game, (0, Go()))
    assert (match.feed(0)[-1], match.feed(1)[-1]) == (Shown("deck", Pile([ONYX])), Played(0, Go()))
    assert sampled(match, 0, lambda table: table.deck) == {Pile([ONYX]): 600}
    check_game(game, examples=5)


def test_pieces_that_come_from_nowhere_are_sampled_from_their_type():
    def roll(rules, table, seat, deal):
        return evolve(table, deck=Pile([deal.gem]))

    game = little(Table(Pile()), on(DEALING, Deal).do(roll).to(FIRST), on(FIRST, Go).to(OVER))
    assert len(sampled(Match(game), 0, lambda table: table.deck)) == 4
    check_game(game, examples=5)


def test_a_game_with_reports_of_its_own_is_sampled_from_its_view():
    game = little(Table(), *GIVING.chart.rows, make_reports=lambda self, step, viewer: ())
    assert len(sampled(dealt(game), 0, lambda table: table.hand)) == 6


def test_a_showdown_is_reported_and_a_fold_shows_nothing():
    for seed in range(20):
        match = played_out(LeducPoker(), seed)
        shown = [report.place for report in match.feed(0) if isinstance(report, Shown)]
        assert shown == ([("hand", 1)] if match.outcome.reason == "showdown" else [])


def test_a_variant_changes_who_sees_a_place_for_view_reports_and_sample():
    @frozen
    class OpenHands(Variant):
        name, game, secrets = "open-hands", type(GIVING), {"hand": Public}

    match = dealt(type(GIVING)(variants=[OpenHands()]))
    assert match.view().table.hand == match.state.table.hand
    assert match.feed()[1].pieces == Pile([RUBY])
    assert sampled(match, 2, lambda table: table.deck, 9) == {Pile([ONYX]): 9}
    OpenHands.secrets = {"hands": Public}
    with pytest.raises(ChartError, match=r"deck, hand, shown\. See 'hands'"):
        type("Another", (type(GIVING),), {})(variants=[OpenHands()])


def test_the_encoding_lists_each_event_and_tells_views_apart():
    encoding, match = GIVING.encoding(), dealt()
    assert (len(encoding.events), encoding.chance_events) == (3 * 4, tuple(map(Deal, Gem)))
    views = [match.game.view(step.after, seat) for step in match.steps() for seat in range(3)]
    assert len({tuple(encoding.observe(view, ())) for view in views}) == len(set(views))


def test_a_field_that_cannot_be_encoded_is_named():
    @frozen
    class Chatty(core.Table):
        said: Public[str] = ""

    with pytest.raises(Unsupported, match=r"Chatty\.said"):
        little(Chatty(), on(FIRST, Go).to(OVER)).encoding()


def test_nothing_is_public_by_oversight():
    @frozen
    class Forgetful(Table):
        trump: Gem = RUBY

    @frozen
    class Plain(core.Table):
        trump: Hidden[Gem] = RUBY

    with pytest.raises(ChartError, match="Forgetful must say who sees 'trump'"):
        little(Forgetful(), on(FIRST, Go).to(OVER))
    with pytest.raises(ChartError, match="'trump' is secret"):
        little(Plain(), on(FIRST, Go).to(OVER))


@pytest.mark.parametrize("place", ["dek", "hand", ("hand", 3), ("deck", 0), "extras"])
def test_a_wrong_place_is_named(place):
    with pytest.raises(ChartError, match="is no place on the table"):
        move(Table(), "deck", place)


def test_a_pile_that_is_swapped_whole_is_reported_so_but_the_kit_finds_a_trade_of_equals():
    def swap(rules, table):
        first, second, third = table.hand
        return evolve(table, hand=(second, first, third))

    def trade(rules, table):
        first, second, _ = table.hand
        return move(move(table, ("hand", 0), ("hand", 1), first), ("hand", 1), ("hand", 0), second)

    def game(effect):
        rows = DEAL, on(FIRST, Go).to(ENGINE), auto(ENGINE, effect).to(OVER)
        return little(Table(Pile([RUBY, RUBY, JADE, JADE])), *rows)

    check_game(game(swap))
    with pytest.raises(AssertionError, match="Move one, and then the other"):
        check_game(game(trade))


@pytest.mark.parametrize("place", ["dek", "hand", ("hand", 0)])
def test_a_row_cannot_show_a_piece_where_it_does_not_lie(place):
    row = on(FIRST, Go).shows(lambda rules, table, *_: {place: table.deck}).to(OVER)
    with pytest.raises(ChartError, match=r"no place|do not lie"):
        dealt(little(Table(), DEAL, row), (0, Go()))


def test_a_row_that_moves_by_no_pile_is_refused_with_its_game():
    with pytest.raises(ChartError, match="moves by 'hands', but the piles are: deck, hand, shown"):
        little(Table(), on(DEALING, Deal).moving("deck", to="hands").to(OVER))


def test_an_enum_of_numbers_is_shown_by_name_and_typed_either_way():
    match = Match(little(Table(), on(FIRST, Name).to(OVER)))
    assert text.hint(match, 0) == "Type 'name guard' or 'name king'."
    assert {text.parse(match, 0, line) for line in ("king", "name 6")} == {Name(Rank.KING)}
