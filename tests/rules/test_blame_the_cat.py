from collections import Counter
from fractions import Fraction

import pytest
from support import case, dealt, draw, refused

from tabletop_rules import CHANCE, Match, text, to_data
from tabletop_rules.machines.blame_the_cat import (
    Accuse,
    Accused,
    BlameTheCat,
    BlindPick,
    Card,
    Cast,
    Deal,
    Dealt,
    Draw,
    Drew,
    Gave,
    Give,
    Hide,
    Outcome,
    Pass,
    Passed,
    Pick,
    Reshuffled,
    SetAside,
    Take,
    Took,
    TopCard,
    Trade,
    Traded,
)
from tabletop_rules.variants.blame_the_cat import OneWayTrade, Reshuffle, SixEach, TurnLimit

HANDS = ("2C 3C", "2D 2S", "2H 3H", "4H 5H 6H 4C")


def table(*variants, hidden="KS"):
    return dealt(*HANDS, variants=variants, hidden=hidden)


def cats_turn(*variants):
    """Seat 0 has no cards, and seats 1 and 2 have drawn one."""
    match = table(*variants)
    match.play(0, Accuse(("2C", "3C")))
    draw(match, "3D")
    draw(match, "4D")
    return match


def empty_pile(*variants):
    """It is a human's turn, and two cards have been played."""
    match = cats_turn(*variants)
    while match.view().pile or match.to_act == (3,):
        if match.to_act == (3,):
            gifts = [event for event in match.legal(3) if isinstance(event, Give)]
            match.play(3, gifts[0] if gifts else Take(1))
            if not gifts:
                match.play(CHANCE, match.legal(CHANCE)[0])
        else:
            draw(match)
    return match


def by_hand(*variants):
    return Match(BlameTheCat(variants=variants), auto_chance=False)


def test_btc_1_four_seats_play_with_48_cards():
    assert (BlameTheCat().seats, by_hand().view().pile) == (4, 48)
    assert refused(by_hand(), CHANCE, SetAside("AC")) == "BTC-2"
    with pytest.raises(ValueError, match="takes 4 seats"):
        BlameTheCat(3)


def test_btc_2_six_cards_that_are_not_hearts_are_set_aside_unseen():
    match = by_hand()
    assert len(match.legal(CHANCE)) == 36
    for card in ["2C", "3C", "4C", "5C", "6C", "7C"]:
        assert refused(match, CHANCE, SetAside("2H")) == "BTC-2"
        match.play(CHANCE, SetAside(card))
    assert (match.view().phase, match.view().pile, match.feed(0)) == ("hiding", 42, ())
    assert refused(match.fork(1), CHANCE, SetAside("2C")) == "BTC-2"


def test_btc_3_one_of_the_other_cards_is_hidden():
    match = table().fork(6)
    assert {odds for _, odds in match.game.odds(match.state)} == {Fraction(1, 42)}
    assert refused(match, CHANCE, Hide(match.entries[0].event.card)) == "BTC-3"
    assert table().view(0).hidden is None


def test_btc_4_each_seat_gets_an_ace_and_roles_are_public():
    match = table().fork(8)
    assert match.view().roles == ("clubs",)
    assert refused(match, CHANCE, Cast("AC")) == refused(match, CHANCE, Cast("2D")) == "BTC-4"
    assert table().view().roles == ("clubs", "diamonds", "spades", "hearts")


def test_btc_5_humans_get_two_cards_and_the_cat_four():
    match = table()
    assert (match.view().hand_sizes, match.view().pile) == ((2, 2, 2, 4), 31)
    assert (match.view(3).hand, match.view().hand) == (("4C", "4H", "5H", "6H"), None)
    assert match.feed(1)[4:7] == (Dealt(0, None), Dealt(0, None), Dealt(1, Card("2D")))
    assert refused(match.fork(12), CHANCE, Deal("2C")) == "BTC-5"


def test_btc_6_seats_take_turns_from_seat_0():
    match = table()
    for seat, event in [(1, Draw()), (3, Draw()), (CHANCE, TopCard("4D")), (0, TopCard("4D"))]:
        assert refused(match, seat, event) == "BTC-6"
    match.play(0, Draw())
    assert refused(match, 0, TopCard("4D")) == refused(match, 1, Draw()) == "BTC-6"
    match = cats_turn()
    match.play(3, Give(0, "4C"))
    assert match.to_act == (0,)
    assert dealt(*HANDS[::-1], aces="AH AC AD AS").view().phase == "cat_turn"


def test_btc_7_humans_draw_while_the_pile_lasts_and_the_cat_never():
    match = table()
    match.play(0, Draw())
    assert refused(match, CHANCE, TopCard("KS")) == "BTC-7"
    match.play(CHANCE, TopCard("9H"))
    assert (match.view(0).hand, match.view().pile) == (("2C", "3C", "9H"), 30)
    assert [match.feed(seat)[-1] for seat in (0, 1)] == [Drew(0, Card("9H")), Drew(0, None)]
    assert refused(cats_turn(), 3, Draw()) == "BTC-7"
    match = empty_pile()
    assert refused(match, match.to_act[0], Draw()) == "BTC-7"


def test_btc_8_a_trade_goes_both_ways_between_humans_with_cards():
    match = table()
    for trade in [Trade(0, "2C"), Trade(3, "2C"), Trade(4, "2C"), Trade(-1, "2C"), Trade(1, "2D")]:
        assert refused(match, 0, trade) == "BTC-8"
    match.play(0, Trade(1, "3C"))
    assert [match.view(s).pick for s in (0, 1)] == [Pick(1, True, Card("3C")), Pick(1, True)]
    assert match.legal(CHANCE) == (BlindPick("2D"), BlindPick("2S"))
    match.play(CHANCE, BlindPick("2S"))
    assert [match.view(seat).hand for seat in (0, 1)] == [("2C", "2S"), ("3C", "2D")]


def test_btc_8_an_empty_hand_cannot_trade_or_be_traded_with():
    assert refused(cats_turn(), 3, Trade(1, "4C")) == "BTC-8"
    match = cats_turn()
    match.play(3, Give(1, "4C"))
    assert refused(match, 0, Trade(1, "2C")) == "BTC-8"
    assert refused(match.fork(22), 1, Trade(0, "2D")) == "BTC-8"


def test_btc_9_the_cat_takes_blind_from_a_human_with_a_card():
    match = cats_turn()
    for target in (0, 3, 4, -2):
        assert refused(match, 3, Take(target)) == "BTC-9"
    assert refused(table(), 0, Take(1)) == "BTC-9"
    match.play(3, Take(1))
    match.play(CHANCE, BlindPick("3D"))
    assert (match.view().hand_sizes, match.feed(3)[-1]) == ((0, 2, 3, 5), Took(3, 1, Card("3D")))


def test_btc_10_the_cat_gives_a_human_a_card_that_it_holds():
    match = cats_turn()
    for gift in [Give(3, "4C"), Give(4, "4C"), Give(0, "2D")]:
        assert refused(match, 3, gift) == "BTC-10"
    assert refused(table(), 0, Give(1, "2C")) == "BTC-10"
    match.play(3, Give(0, "5H"))
    assert (match.view(0).hand, match.view(3).hand) == (("5H",), ("4C", "4H", "6H"))


def test_btc_11_a_human_accuses_with_two_of_a_suit_and_the_cat_with_three():
    match = table()
    for cards in ["", "2C", "2C 2C", "2C 4C", "2C 3C 4C", "2C 3C 3C"]:
        assert refused(match, 0, Accuse(tuple(cards.split()))) == "BTC-11"
    match.play(0, Accuse(("3C", "2C")))
    assert match.feed()[-1] == Accused(0, 0, (Card("2C"), Card("3C")))
    assert refused(match, 1, Accuse(("2D", "2S"))) == "BTC-11"
    match = cats_turn()
    assert refused(match, 3, Accuse(("4H", "5H"))) == "BTC-11"
    match.play(3, Accuse(("6H", "4H", "5H")))
    assert (match.view().blame, match.view().played) == (
        (1, 0, 0, 1),
        ("2C", "3C", "4H", "5H", "6H"),
    )


def test_btc_11_an_accusation_is_written_in_card_order():
    assert to_data(Accuse(("KS", "10S", "9S"))) == {"type": "accuse", "cards": ["9S", "10S", "KS"]}


def test_btc_12_a_seat_passes_only_when_it_has_no_other_action():
    assert refused(table(), 0, Pass()) == refused(cats_turn(), 3, Pass()) == "BTC-12"
    whole = case("forced-pass")
    at = [entry.event for entry in whole.entries].index(Pass())
    match, seat = whole.fork(at), whole.entries[at].by
    assert match.legal(seat) == (Pass(),)
    assert match.game.forced(match.state, seat) == Pass()
    assert Passed(seat) in whole.feed()


def test_btc_12_a_lone_draw_is_not_forced():
    match = cats_turn()
    match.play(3, Give(1, "4C"))
    assert (match.legal(0), match.game.forced(match.state, 0)) == ((Draw(),), None)


def test_btc_13_only_the_two_seats_see_a_card_change_hands():
    match = table()
    match.play(0, Trade(2, "3C"))
    assert match.game.odds(match.state) == tuple(
        (BlindPick(c), Fraction(1, 2)) for c in ("2H", "3H")
    )
    assert refused(match, CHANCE, BlindPick("3C")) == "BTC-13"
    match.play(CHANCE, BlindPick("2H"))
    seen, unseen = Traded(0, 2, Card("3C"), Card("2H")), Traded(0, 2, None, None)
    assert [match.feed(seat)[-1] for seat in (0, 1, 2, 3, None)] == [
        seen,
        unseen,
        seen,
        unseen,
        unseen,
    ]
    match = cats_turn()
    match.play(3, Give(0, "4C"))
    assert [match.feed(seat)[-1] for seat in (0, 1)] == [Gave(3, 0, Card("4C")), Gave(3, 0, None)]


def convicted(suit, hidden, *variants):
    """The three humans each play a pair of one suit."""
    pairs = [f"{low}{suit} {low + 1}{suit}" for low in (2, 4, 6)]
    match = dealt(*pairs, "8H 9H 10H JH", hidden=hidden, variants=variants)
    for seat, pair in enumerate(pairs):
        assert match.outcome is None
        match.play(seat, Accuse(tuple(pair.split())))
    return match


def test_btc_14_the_third_token_ends_the_game_and_shows_the_hidden_card():
    match = convicted("D", "KS")
    assert (match.view().blame, match.view().hidden, match.to_act) == ((0, 3, 0, 0), "KS", ())
    assert refused(match, 3, Take(0)) == refused(match, CHANCE, TopCard("2C")) == "BTC-14"


@pytest.mark.parametrize(
    ("suit", "hidden", "outcome"),
    [
        ("D", "KD", Outcome((0, 1, 2, 3), "solved", 1, 1, ())),
        ("H", "KH", Outcome((0, 1, 2, 3), "solved", 3, 3, ())),
        ("D", "KH", Outcome((0, 2, 3), "cat-got-away", 1, 3, (3,))),
        ("H", "KS", Outcome((0, 1, 2), "cat-framed", 3, 2, (0, 1, 2))),
        ("C", "KS", Outcome((1, 2, 3), "human-framed", 0, 2, ())),
    ],
)
def test_btc_15_the_hidden_card_decides_the_ending(suit, hidden, outcome):
    assert convicted(suit, hidden).outcome == outcome


def test_btc_16_the_cat_alone_meows():
    match = cats_turn()
    match.play(3, Give(0, "4C"))
    lines = [text.describe(match, report) for report in match.feed()[-2:]]
    assert lines == ["South draws a card.", "West gives a card to North. Meow!"]


def test_btc_v1_six_of_each_human_suit_are_set_aside_in_order():
    assert refused(by_hand(SixEach()), CHANCE, SetAside("2D")) == "BTC-V1"
    match = table(SixEach())
    suits = [entry.event.card[-1] for entry in match.entries if entry.event.type == "set_aside"]
    assert ("".join(suits), match.view().pile) == ("C" * 6 + "D" * 6 + "S" * 6, 19)


def test_btc_v2_a_draw_makes_the_played_cards_the_pile():
    match = empty_pile(Reshuffle())
    assert Reshuffled() not in match.feed()
    match.play(match.to_act[0], Draw())
    assert (match.feed()[-1], match.view().pile, match.view().played) == (Reshuffled(), 2, ())
    assert match.legal(CHANCE) == (TopCard("2C"), TopCard("3C"))
    assert text.describe(match, Reshuffled()) == "The played cards become the pile."
    match.play(CHANCE, TopCard("2C"))
    while match.view().pile or match.to_act[0] in (3, CHANCE):
        match.play(match.to_act[0], match.legal(match.to_act[0])[0])
    assert refused(match, match.to_act[0], Draw()) == "BTC-V2"


def test_btc_v3_a_human_takes_in_place_of_trading():
    match = table(OneWayTrade())
    assert match.game.event_from_data({"type": "trade", "target": 1, "card": "2C"}) == Trade(
        1, "2C"
    )
    for event in [Trade(1, "2C"), Take(0), Take(3), Take(4)]:
        assert refused(match, 0, event) == "BTC-V3"
    assert refused(cats_turn(OneWayTrade()).fork(22), 1, Take(0)) == "BTC-V3"
    match.play(0, Take(1))
    match.play(CHANCE, BlindPick("2D"))
    assert (match.view().hand_sizes, match.feed(1)[-1]) == ((3, 1, 2, 4), Took(0, 1, Card("2D")))


def test_btc_v4_nobody_wins_once_the_last_turn_is_complete():
    match = table(TurnLimit(2))
    draw(match)
    match.play(1, Draw())
    assert (match.outcome, to_data(match.view())["turns_left"]) == (None, 1)
    match.play(CHANCE, match.legal(CHANCE)[0])
    assert (match.outcome, match.view().hidden) == (Outcome((), "turn-limit", None, 2, ()), "KS")
    assert refused(match, 2, Draw()) == refused(match, CHANCE, TopCard("9H")) == "BTC-V4"


def test_btc_v4_the_limit_holds_when_the_cat_is_next():
    assert cats_turn(TurnLimit(3)).outcome.reason == "turn-limit"


def test_btc_v4_a_conviction_on_the_last_turn_stands():
    match = convicted("D", "KD", TurnLimit(3))
    assert (match.outcome.reason, refused(match, 3, Take(0))) == ("solved", "BTC-14")


def chance_of_a_hidden_heart(game):
    """Sum the odds over every set-up, merging those with the same count of each suit left."""
    layer, heart = {game.initial(): Fraction(1)}, 0
    while layer:
        merged, weights = {}, Counter()
        for state, weight in layer.items():
            for event, odds in game.odds(state):
                if isinstance(event, Hide):
                    heart += weight * odds * (event.card.suit == "hearts")
                else:
                    after = game.apply(state, CHANCE, event)
                    suits = tuple(card.suit for card in after.table.pile)
                    weights[merged.setdefault(suits, after)] += weight * odds
        layer = weights
    return heart


def test_the_hidden_card_is_a_heart_two_times_in_seven_or_in_five():
    assert chance_of_a_hidden_heart(BlameTheCat()) == Fraction(2, 7)
    assert chance_of_a_hidden_heart(BlameTheCat(variants=[SixEach()])) == Fraction(2, 5)


@pytest.mark.slow
@pytest.mark.parametrize(("variants", "share"), [([], 2 / 7), ([SixEach()], 2 / 5)])
def test_seeded_matches_are_fair(variants, share):
    game, games = BlameTheCat(variants=variants), 2000
    tables = [Match(game, seed=seed).state.table for seed in range(games)]
    # Each bound is about three and a half standard errors.
    assert sum(t.hidden[0].suit == "hearts" for t in tables) / games == pytest.approx(
        share, abs=0.036
    )
    cats = Counter(t.roles.index("hearts") for t in tables)
    assert [cats[seat] / games for seat in range(4)] == pytest.approx([0.25] * 4, abs=0.034)
