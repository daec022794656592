"""Guessing unseen moves, on feeds of a few cards. A token is the place of its card's deal."""

from random import Random

import pytest

from tabletop_rules import UsageError
from tabletop_rules.machines.blame_the_cat import Accused, Card, Dealt, Gave, Passed
from tabletop_rules.machines.blame_the_cat._guess import Guesser, _odds_back
from tabletop_rules.machines.blame_the_cat._trail import Link, Trail

X, Y, Z = map(Card, ["2C", "2D", "2H"])
UNSEEN_GIFT = Gave(0, 1, None)


class Watched(Random):
    """Notes how far back the guesser may go, each time that it backs up."""

    def __init__(self, seed):
        super().__init__(seed)
        self.reaches = []

    def randrange(self, stop):
        self.reaches.append(stop)
        assert len(self.reaches) < 1000
        return super().randrange(stop)


def shows(seat, card):
    return Accused(seat, 0, (card,))


def last_hands(feed, rng, count=1):
    guesser = Guesser(Trail(feed).links)
    return [guesser.guess(rng)[-1] for _ in range(count)]


@pytest.mark.parametrize("hand", [(X, None), (None, X)])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_seen_card_is_steered_to_where_it_shows_with_no_backing_up(hand, seat):
    rng = Watched(0)
    last_hands([*(Dealt(0, card) for card in hand), UNSEEN_GIFT, shows(seat, X)], rng, 30)
    assert rng.reaches == []


def test_a_card_first_seen_in_a_hand_makes_it_likelier_that_the_gift_was_unknown():
    # Z was seat 1's own card and the gift was either, or Z was the gift: one case in three has X.
    feed = [Dealt(0, X), Dealt(0, None), Dealt(1, None), UNSEEN_GIFT, shows(1, Z)]
    moved = sum(0 in hands[1] for hands in last_hands(feed, Random(0), 1000))
    assert moved == pytest.approx(333, abs=50)


def test_a_wrong_guess_is_taken_back_however_long_ago_it_was():
    feed = [Dealt(0, X), Dealt(0, None), Dealt(1, Y), UNSEEN_GIFT, *[Passed(2)] * 9, shows(1, Z)]
    assert set(last_hands(feed, Random(0), 50)) == {((0,), (2,), (), ())}


def test_after_300_tries_each_further_back_a_card_is_swapped_to_where_it_shows():
    rng, feed = Watched(0), [Dealt(0, X), UNSEEN_GIFT, Dealt(0, None), shows(0, X)]
    assert last_hands(feed, rng) == [((), (2,), (), ())]
    assert rng.reaches == [4 * tries for tries in range(1, 301)]


def test_a_feed_that_shows_a_card_from_nowhere_is_refused_after_300_tries():
    rng = Watched(0)
    with pytest.raises(UsageError, match="No line of play"):
        last_hands([Dealt(0, X), shows(0, Y)], rng)
    assert len(rng.reaches) == 300


@pytest.mark.parametrize(("kept", "fits"), [("3C", False), ("3D", True)])
def test_a_pass_fits_only_a_hand_with_no_pair_counting_cards_shown_since(kept, fits):
    guesser = Guesser(Trail([Dealt(0, X), Dealt(0, None), Passed(0), shows(0, X)]).links)
    assert guesser.passes_fit(guesser.guess(Random(0)), {1: Card(kept)}, 2) is fits


def test_with_no_pass_any_cards_fit():
    guesser = Guesser(Trail([Dealt(0, None), Dealt(0, None)]).links)
    assert guesser.passes_fit(guesser.guess(Random(0)), {0: X, 1: Card("3C")}, 2)


@pytest.mark.parametrize(
    ("kind", "after", "before"),
    [
        ("show", [0.8, 0.4, 0, 0], [0.6, 0.4, 0, 0]),  # One card in four is the one shown.
        ("move", [0.8, 0.4, 0, 0], [0.7, 0.4, 0, 0]),  # One in four goes to seat 1.
        ("swap", [0.8, 0.4, 0, 0], [0.7, 0.6, 0, 0]),  # And one in two comes back.
        ("pass", [0.008, 0.004, 0, 0], [1, 0.5, 0, 0]),  # Small odds are scaled up.
        ("pass", [0.01, 0, 0, 0], [0.01, 0, 0, 0]),
        ("pass", [0, 0, 0, 0], [0, 0, 0, 0]),
    ],
)
def test_a_cards_odds_are_carried_back_over_a_link(kind, after, before):
    links = [Link(each, 0, 1, None, (4, 2, 0, 0)) for each in ("enter", kind)]
    assert _odds_back(links, 0, 2, after) == {0: pytest.approx(before), 1: after}
