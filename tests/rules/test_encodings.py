"""Each game as numbers: its actions, and an observation worked out by hand."""

from math import comb

import pytest
from support import ROW, dealt, laid_out

from tabletop_rules import CHANCE, Match
from tabletop_rules.machines import black_cat as bc
from tabletop_rules.machines import blame_the_cat as btc
from tabletop_rules.variants.black_cat import FewerHats

DECK = [card for card in btc.Card if card[0] != "A"]


def observed(match, seat):
    return list(match.game.encoding().observe(match.view(seat), match.feed(seat)))


def bits(written):
    return [int(bit) for bit in written if bit != " "]


def test_black_cats_actions_are_its_rows_moves_questions_and_hats():
    encoding = bc.BlackCat(4, [FewerHats(3)]).encoding()
    # Two of four foods and the cat in any order, cover, moves, foods, hats, lift.
    assert len(encoding.events) == 6 * 6 + 1 + 3 * 2 + 4 + 3 + 1
    # The lay-out, and five rounds of five events by the cat and two by each mouse.
    assert encoding.max_moves == 1 + 5 * (5 + 2 * 3)


def test_a_mouse_observes_the_opening_row_the_moves_the_question_and_the_mice():
    match = laid_out(4, FewerHats(3), row=ROW[2:])
    for event in (bc.Cover(), bc.Move(0, 2), bc.Move(1, 0), bc.Ask("bacon")):
        match.play(0, event)
    match.play(3, bc.Run(1))
    match.play(1, bc.Run(1))
    assert observed(match, 2) == [
        *bits("00100 00010 00001"),  # The row.
        *bits("100 001  010 100"),  # The moves.
        *bits("00010 0000100 10000 0010"),  # The question, phase, round and seat.
        *[*bits("000 0"), 31 / 40],  # Each seat's hat, whether it is on top, and its cheese.
        *[*bits("010 0"), 3 / 40],
        *[*bits("000 0"), 3 / 40],
        *[*bits("010 1"), 3 / 40],
    ]
    assert len(observed(match.fork(0), 2)) == len(observed(match.fork(3), 2)) == 68


def test_blame_the_cats_actions_are_all_that_a_seat_could_play():
    encoding = btc.BlameTheCat().encoding()
    assert len(encoding.events) == 2 + 4 + 2 * 4 * 48 + 4 * (comb(12, 2) + comb(12, 3))
    assert (len(encoding.chance_events), encoding.max_moves) == (4 + 5 * 48, 1000)


def test_a_seat_observes_its_hand_the_played_and_seen_cards_and_the_counts():
    match = dealt("2C 3C", "2D 2S", "2H 3H", "4H 5H 6H 4C")
    match.play(0, btc.Accuse(("2C", "3C")))
    match.play(1, btc.Trade(2, "2D"))
    match.play(CHANCE, btc.BlindPick("3H"))
    groups = ["3H 2S", "2C 3C", "2C 3C 2D 3H 2S"]
    numbers = observed(match, 1)
    assert numbers[:144] == [card in group.split() for group in groups for card in DECK]
    assert sum(numbers[144:153]) == 1  # The phase.
    assert numbers[153:] == pytest.approx(
        [
            *bits("0100 0010"),  # The seat, and whose turn it is.
            *[*bits("1000"), 0, 1 / 3],  # Each seat's suit, hand size and blame.
            *[*bits("0100"), 2 / 48, 0],
            *[*bits("0001"), 2 / 48, 0],
            *[*bits("0010"), 4 / 48, 0],
            31 / 48,
        ]
    )
    assert len(observed(Match(match.game, auto_chance=False), None)) == len(numbers)
