"""The choices of each game's own bots, in positions small enough to work out by hand."""

from random import Random

import pytest
from support import dealt, laid_out, racing

from tabletop_rules.core import evolve
from tabletop_rules.machines.black_cat import BlackCat, Cover, Run, Sensible
from tabletop_rules.machines.blame_the_cat import (
    Accuse,
    Card,
    Dealt,
    Draw,
    Give,
    Pass,
    Passed,
    Take,
    Trade,
    detective,
    sensible,
)


def choices(bot, view, feed, legal):
    return {bot(view, feed, legal, Random(seed)) for seed in range(60)}


def test_the_mice_have_the_memory_and_speed_that_the_docs_give():
    levels = [BlackCat.bots[name] for name in ("easy", "sensible", "hard")]
    assert [(bot.memory, bot.seconds) for bot in levels] == [(0.6, 5), (0.85, 3), (0.97, 1.6)]


def test_a_delay_is_within_three_tenths_of_a_mouses_usual_time():
    delays = [Sensible(seconds=10).delay(Random(seed)) for seed in range(200)]
    assert 7 <= min(delays) < 7.5 < 12.5 < max(delays) <= 13
    assert Sensible(seconds=0).delay(Random(0)) == 0


@pytest.mark.parametrize("wrong", [{"memory": -0.1}, {"memory": 1.1}, {"seconds": -0.1}])
def test_memory_is_a_probability_and_time_is_not_negative(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        Sensible(**wrong)


def test_a_mouse_finds_the_bacon_only_if_it_saw_and_remembers_the_moves():
    match = racing()
    view, feed, legal = match.view(1), match.feed(1), match.legal(1)
    assert choices(Sensible(memory=1), view, feed, legal) == {Run(3)}
    assert len(choices(Sensible(memory=0), view, feed, legal)) > 1
    assert choices(Sensible(memory=1), view, [], legal) == set(legal)


def test_as_the_cat_the_bot_plays_at_random():
    match = laid_out()
    match.play(0, Cover())
    assert len(choices(Sensible(), match.view(0), match.feed(0), match.legal(0))) > 10


# Seat 0 is to play, and owns clubs. Seat 1 owns diamonds, seat 2 spades and seat 3 hearts.
VIEW = dealt("2C 3C", "2D 2S", "2H 3H", "4H 5H 6H 4C").view(0)
CLUBS, DIAMONDS, HEARTS, SPADES = (Accuse((f"2{suit}", f"3{suit}")) for suit in "CDHS")


def assert_ranked(bot, view, feed, ranks):
    """The bot chooses evenly within the first rank that is on offer."""
    for at, best in enumerate(ranks):
        legal = [event for rank in ranks[at:] for event in rank]
        assert choices(bot, view, feed, legal) == set(best)


def test_sensible_accuses_the_most_blamed_then_gathers_cards_and_keeps_its_own_suit():
    ranks = [
        [SPADES],
        [DIAMONDS, HEARTS],
        [Draw(), Take(1)],
        [Trade(1, "2D"), Give(1, "2D")],
        [Pass()],
        [Trade(1, "2C"), Give(1, "2C")],
        [CLUBS],
    ]
    assert_ranked(sensible, evolve(VIEW, blame=(2, 0, 1, 0)), [], ranks)


def seen_all_but(turns=0, **unseen):
    """A feed of that many turns, which has shown all but some cards of each suit."""
    suits = {suit: [card for card in Card if card[-1] == suit][:12] for suit in "CDHS"}
    shown = [card for suit, cards in suits.items() for card in cards[unseen[suit] :]]
    return [*(Dealt(0, card) for card in shown), *[Passed(0)] * turns]


OFFERS = [Trade(1, "2C"), Give(1, "2H"), Take(1)]


def test_a_detective_who_is_unsure_draws_and_accuses_last():
    ranks = [[Draw()], [*OFFERS, Trade(1, "2D")], [CLUBS, DIAMONDS]]
    assert_ranked(detective, VIEW, seen_all_but(120, C=8, D=12, H=1, S=8), ranks)


def test_after_120_turns_a_detective_accuses_its_suspect_and_keeps_that_suit():
    ranks = [[DIAMONDS], [Draw()], OFFERS, [Trade(1, "2D"), Give(1, "2D")], [CLUBS]]
    for turns in (121, 300):
        assert_ranked(detective, VIEW, seen_all_but(turns, C=8, D=12, H=1, S=8), ranks)


def test_after_300_turns_a_detective_saves_itself():
    feed = seen_all_but(301, C=12, D=8, H=1, S=8)
    assert choices(detective, VIEW, feed, [CLUBS, DIAMONDS, Draw()]) == {DIAMONDS}


@pytest.mark.parametrize(
    ("clubs", "hearts", "choice"),
    [(8, 4, HEARTS), (8, 3, Draw()), (9, 5, HEARTS), (11, 4, Draw()), (11, 3, CLUBS)],
)
def test_a_detective_accuses_early_when_more_than_three_fifths_sure(clubs, hearts, choice):
    # The six cards set aside are all among the unseen clubs, so the odds are clubs - 6 to hearts.
    view = evolve(VIEW, hand_sizes=(0, 2, 2, 4), played=CLUBS.cards)
    feed = seen_all_but(C=clubs, D=0, H=hearts, S=0)
    assert choices(detective, view, feed, [CLUBS, HEARTS, Draw()]) == {choice}
