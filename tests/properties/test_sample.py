from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from own_views.kuhn import KuhnPoker
from support import (
    ROOT,
    ROW,
    black_cats,
    blame_the_cats,
    case,
    dealt,
    draw,
    laid_out,
    racing,
    steps,
)

from tabletop_rules import CHANCE, Match
from tabletop_rules.core import State
from tabletop_rules.machines.black_cat import Cover, Move
from tabletop_rules.machines.blame_the_cat import (
    Accuse,
    BlameTheCat,
    BlindPick,
    Give,
    Pass,
    Reshuffled,
    Trade,
)
from tabletop_rules.machines.blame_the_cat._guess import Guesser
from tabletop_rules.variants.black_cat import FewerHats, MovedHats
from tabletop_rules.variants.blame_the_cat import Reshuffle, SixEach
from tabletop_rules.verify.testing import matches

VIEWERS = st.sampled_from([0, 1, 2, None])


def samples(match, seat, count=60, feed=None):
    view, feed, rng = match.view(seat), match.feed(seat) if feed is None else feed, Random(0)
    return [match.game.sample(view, feed, rng).table for _ in range(count)]


@given(
    matches(black_cats() | blame_the_cats()), VIEWERS, st.sampled_from(["whole", "page", "none"])
)
def test_a_sample_is_a_valid_state_with_the_same_view(match, seat, kept):
    game, view = match.game, match.view(seat)
    feed = {"whole": match.feed(seat), "page": match.snapshot(seat).feed, "none": []}[kept]
    state = game.sample(view, feed, Random(0))
    assert game.view(state, seat) == view
    assert all(invariant(game.rules, state) for invariant in game.invariants)
    assert all(game.legal(state, acting) for acting in game.to_act(state))


@given(matches(black_cats()), VIEWERS)
def test_a_whole_feed_gives_black_cat_away(match, seat):
    assert samples(match, seat, 1) == [match.state.table]


def test_without_its_fleeting_reports_the_row_varies_but_holds_what_was_asked():
    match = racing()
    tables = samples(match, 1, feed=match.snapshot(1).feed)
    assert {table.row.index("bacon") for table in tables} == set(range(5))


@given(matches(blame_the_cats()), st.integers(0, 3))
def test_a_card_is_only_where_the_moves_since_it_was_seen_could_have_taken_it(match, seat):
    places = {}
    for before, _, state in steps(match):
        old, new = before.table, state.table
        movers = {s for s in range(4) if old.hands[s] != new.hands[s]}
        for card, possible in places.items():
            if len(movers) == 2 and seat not in movers and possible & movers:
                places[card] = possible | movers
        for card in {*old.hands[seat], *new.hands[seat], *new.played}:
            places[card] = {s for s in range(4) if card in new.hands[s]}
    for table in samples(match, seat, 3):
        for card, possible in places.items():
            assert not possible or any(card in table.hands[s] for s in possible)
            assert card not in table.hidden
            assert card not in table.aside


def gifted_twice():
    """The Cat, at seat 3, has given 4C and then 4H to seat 0, who then traded unseen with 1."""
    match = dealt("2C 3C", "2D 2S", "2H 3H", "4H 5H 6H 4C")
    match.play(0, Accuse(("2C", "3C")))
    for card in ("4C", "4H"):
        while match.to_act != (3,):
            draw(match)
        match.play(3, Give(0, card))
    match.play(0, Trade(1, "4C"))
    match.play(CHANCE, BlindPick("2D"))
    return match


def test_one_unseen_trade_moves_one_seen_card_at_most():
    moved = Counter(
        tuple(c for c in t.hands[1] if c in ("4C", "4H")) for t in samples(gifted_twice(), 3)
    )
    assert set(moved) == {(), ("4C",), ("4H",)}


def test_a_feed_that_lacks_the_last_trade_still_gives_the_views_hand():
    match = gifted_twice()
    for table in samples(match, 0, 5, feed=match.feed(0)[:-1]):
        assert table.hands[0] == match.view(0).hand


def test_a_card_that_shows_later_settles_an_earlier_trade():
    match = gifted_twice()
    club = next(card for card in match.view(1).hand if card.suit == "clubs" and card != "4C")
    match.play(1, Accuse(("4C", club)))
    assert all("4H" in table.hands[0] for table in samples(match, 3))


def test_a_seat_that_passed_held_no_pair():
    match = Match.loads((ROOT / "tests" / "properties" / "passed.json").read_bytes())
    passer = match.entries[-1]
    assert passer.event == Pass()
    for table in samples(match, None, 20):
        hand = table.hands[passer.by]
        assert len({card.suit for card in hand}) == len(hand) == 3


@pytest.mark.parametrize("seat", [0, 3, None])
def test_all_that_is_unseen_varies_in_every_phase(seat):
    whole = case("forced-pass")
    firsts = {
        state.phase: at for at, (state, _, _) in reversed(list(enumerate(steps(whole)))) if at
    }
    assert len(firsts) == 8
    for at in firsts.values():
        truth, tables = whole.fork(at).state.table, samples(whole.fork(at), seat, 20)
        for place in ("aside", "pile", "hidden"):
            assert not getattr(truth, place) or len({getattr(t, place) for t in tables}) > 1
        for other, hand in enumerate(truth.hands):
            assert (len({t.hands[other] for t in tables}) > 1) == bool(hand and other != seat)


@pytest.mark.parametrize(("variants", "share"), [([], 2 / 7), ([SixEach()], 2 / 5)])
def test_samples_hide_a_heart_as_often_as_the_rules_do(variants, share):
    tables = samples(Match(BlameTheCat(variants=variants), seed=1), None, 1500)
    assert sum(t.hidden[0].suit == "hearts" for t in tables) / 1500 == pytest.approx(
        share, abs=0.04
    )


def test_a_game_with_no_sampler_of_its_own_gets_one():
    match = Match(KuhnPoker(), seed=1)
    own = match.view(0).card
    assert {t.cards for t in samples(match, 0)} == {(own, card) for card in "JQK" if card != own}
    with pytest.raises(ValueError, match="whole feed"):
        samples(match, 0, feed=[])


@pytest.mark.parametrize("name", ["published-example", "all-eaten", "play-off"])
def test_a_whole_feed_gives_every_position_of_a_recorded_match_away(name):
    whole = case(name)
    for at in range(len(whole.entries) + 1):
        match = whole.fork(at)
        assert samples(match, 1, 1) == [match.state.table]


def test_a_guess_at_a_short_row_has_the_black_cat_and_what_was_asked():
    for table in samples(racing(3, FewerHats(3), row=ROW[2:]), 1, feed=[]):
        assert len(set(table.row)) == 3
        assert {"bacon", "black_cat"} < set(table.row)


def test_a_guess_at_the_moved_hats_has_one_for_each_move_made():
    match = laid_out(3, MovedHats(3))
    match.play(0, Cover())
    match.play(0, Move(0, 1))
    assert {table.moved for table in samples(match, 1, feed=[])} == {
        frozenset([hat]) for hat in range(5)
    }


def test_without_a_feed_any_leader_may_have_won_the_play_off():
    match = case("play-off")
    tables, cheese = samples(match, 1, feed=[]), match.view().cheese
    leaders = {(seat,) for seat in range(1, len(cheese)) if cheese[seat] == max(cheese[1:])}
    assert {match.game.outcome(State("over", table)).winners for table in tables} == leaders


@pytest.mark.parametrize("seat", [0, None])
def test_a_sample_fits_the_view_at_every_step_with_a_whole_feed_or_none(seat):
    whole = gifted_twice()
    for at in range(len(whole.entries) + 1):
        match = whole.fork(at)
        for feed in (match.feed(seat), []):
            state = match.game.sample(match.view(seat), feed, Random(at))
            assert match.game.view(state, seat) == match.view(seat)
            assert all(holds(match.game.rules, state) for holds in match.game.invariants)


def test_a_feed_that_lacks_the_last_draw_is_ignored():
    match = dealt("2C 3C", "2D 2S", "2H 3H", "4H 5H 6H 4C")
    draw(match, "9H")
    assert samples(match, 0, 1, feed=match.feed(0)[:-1])[0].hands[0] == ("2C", "3C", "9H")


def test_a_card_on_offer_is_guessed_by_others_and_remembered_by_its_giver():
    match = dealt("2C 3C", "2D 2S", "2H 3H", "4H 5H 6H 4C")
    match.play(0, Trade(1, "3C"))
    assert all(table.pick.card in table.hands[0] for table in samples(match, 1))
    match.play(CHANCE, BlindPick("2D"))
    assert all("3C" in table.hands[1] for table in samples(match, 0))
    assert all("2D" in table.hands[0] for table in samples(match, 1))


def test_a_refilled_pile_holds_the_cards_that_were_played():
    match = dealt("2C 3C", "2D 2S", "2H 3H", "4H 5H 6H 4C", variants=[Reshuffle()])
    match.play(0, Accuse(("2C", "3C")))
    while Reshuffled() not in match.feed():
        match.play(match.to_act[0], match.legal(match.to_act[0])[0])
    assert {table.pile for table in samples(match, None, 5)} == {("2C", "3C")}


@pytest.mark.parametrize(("fits", "count"), [(True, 1), (False, 200)])
def test_a_sample_is_tried_until_the_passes_fit_or_200_times(monkeypatch, fits, count):
    tries, match = [], gifted_twice()
    monkeypatch.setattr(Guesser, "passes_fit", lambda *_: tries.append(1) or fits)
    assert samples(match, 0, 1)[0].hands[0] == match.view(0).hand
    assert len(tries) == count
