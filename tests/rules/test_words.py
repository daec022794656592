"""What each game says, and the lines that it must not take for a move."""

import pytest
from support import ROW, case, dealt, laid_out, racing, rounds

from tabletop_rules import Match, text
from tabletop_rules.core import Outcome
from tabletop_rules.machines import black_cat as bc
from tabletop_rules.machines import blame_the_cat as btc
from tabletop_rules.variants.black_cat import PlayOff

SPELLED = "1 large cheese, 2 small cheese, 3 chocolate, 4 bacon, 5 black cat"


def cards():
    """North owns clubs, East diamonds and South spades. West is the Cat."""
    return dealt("2C 3C", "2D 2S", "2H 3H", "4H 5H 6H 4C")


@pytest.mark.parametrize(
    ("thing", "told"),
    [
        (bc.RoundOpened(4, (1, 2), ROW), f"Round 4. Remember the row: {SPELLED}."),
        (
            bc.RoundOpened(5, (1, 2), ROW),
            f"A play-off between Green and Violet! Round 5. Remember the row: {SPELLED}.",
        ),
        (bc.HatMoved(0, 3), "Hat 1 moves to place 4."),
        (bc.Ran(1, 2, True), "Green sits on hat 3."),
        (bc.Ran(2, 2, False), "Violet sits in front of hat 3."),
        (bc.Lifted(4, bc.Item.BLACK_CAT), "Under hat 5: the black cat."),
        (bc.Paid(0, 1, 1), "Green gets 1 bit of cheese."),
        (bc.Paid(2, 0, 2), "Violet loses 2 bits of cheese."),
        (Outcome((1, 2), "most-cheese"), "Green and Violet share the win, with the most cheese."),
        (Outcome((1, 2), "play-off"), "Green and Violet share the play-off."),
    ],
)
def test_black_cat_is_told_with_hats_counted_from_1(thing, told):
    assert text.describe(racing(3, PlayOff()), thing) == told


def test_a_mouse_is_told_the_question_the_eaten_and_at_the_end_the_row():
    match = racing()
    assert text.describe(match, match.view(1)).endswith("supply 34.\nWanted: the bacon.")
    match = rounds(laid_out(), "1C 2C", "1W 2W")
    assert text.describe(match, match.view(1)) == (
        f"Round 2. Cheese: Green eaten, Violet eaten; supply 40.\nRow: {SPELLED}."
    )


@pytest.mark.parametrize(
    ("event", "parts"),
    [
        (bc.LayOut(ROW[2:]), ("lay out", "chocolate,", "bacon,", "black cat")),
        (bc.Move(0, 3), ("move 1", "to 4")),
        (bc.Ask("small_cheese"), ("ask small cheese",)),
        (bc.Run(2), ("hat 3",)),
    ],
)
def test_a_black_cat_command_is_what_would_be_typed(event, parts):
    assert text.commands(racing(), [event]) == [parts]


def test_a_hint_gives_the_first_legal_move_as_its_example():
    match = laid_out()
    match.play(0, bc.Cover())
    assert text.hint(match, 0) == "Type a move such as 'move 1 to 2' (2 to go)."


def test_a_bare_lay_out_picks_among_all_rows_and_out_of_turn_is_left_to_the_rules():
    matches = [Match(bc.BlackCat(), seed=seed) for seed in range(5)]
    assert len({text.parse(match, 0, "lay out") for match in matches}) > 1
    assert sorted(text.parse(racing(), 0, "lay out").row) == sorted(ROW)


@pytest.mark.parametrize("line", ["lay out the table", "ask for crisps", "ask bacon or not"])
def test_a_line_with_an_unknown_item_is_not_understood(line):
    with pytest.raises(text.NotUnderstood, match="not understood"):
        text.parse(racing(), 0, line)


@pytest.mark.parametrize(
    ("report", "told"),
    [
        (btc.RoleCast(0, btc.Suit.CLUBS), "North owns clubs."),
        (btc.RoleCast(3, btc.Suit.HEARTS), "West owns hearts, and is the Cat."),
        (btc.Dealt(0, "2C"), "North is dealt 2C."),
        (btc.Dealt(0, None), ""),
        (btc.Drew(0, "9H"), "North draws 9H."),
        (btc.Gave(3, 0, "4C"), "West gives 4C to North. Meow!"),
        (btc.Took(3, 1, "2D"), "West takes 2D from East. Meow!"),
        (btc.Took(3, 1, None), "West takes a card from East. Meow!"),
        (btc.Traded(0, 1, "2C", "2D"), "North trades 2C for 2D with East."),
        (btc.Traded(0, 1, None, None), "North trades a card with East."),
        (btc.Accused(0, 0, ("2C", "3C")), "North blames themselves with 2C 3C."),
        (btc.Accused(2, 3, ("2H", "3H")), "South blames West with 2H 3H."),
    ],
)
def test_blame_the_cat_is_told_with_the_cards_that_were_seen(report, told):
    assert text.describe(cards(), report) == told


def test_a_view_of_the_cards_lists_the_seats_the_pile_and_ones_own_hand():
    match = cards()
    match.play(0, btc.Accuse(("2C", "3C")))
    public = (
        "North (clubs): 0 cards, blame 1\n"
        "East (diamonds): 2 cards, blame 0\n"
        "South (spades): 2 cards, blame 0\n"
        "West (the Cat, hearts): 4 cards, blame 0\n"
        "Pile: 31. Played: 2C 3C."
    )
    assert text.describe(match, match.view()) == public
    assert text.describe(match, match.view(0)) == f"{public}\nYour hand: none."


def test_a_view_in_mid_deal_lists_what_there_is_so_far():
    casting, dealing = cards().fork(8), cards().fork(12)
    assert text.describe(casting, casting.view()) == (
        "North (clubs): 0 cards, blame 0\nPile: 41. Played: none."
    )
    assert text.describe(dealing, dealing.view()).startswith("North (clubs): 1 card, blame 0\n")


@pytest.mark.parametrize(
    ("line", "event"),
    [
        ("trade c with East", btc.Trade(1, "2C")),
        ("take from diamonds", btc.Take(1)),
        ("take from s", btc.Take(2)),
        ("take from myself", btc.Take(1)),
        ("give a heart to North", btc.Give(0, "2H")),
        ("take from a d", btc.Take(1)),
        ("accuse d", btc.Accuse(("2D",))),
        ("blame myself", btc.Accuse(("2D",))),
    ],
)
def test_suits_stand_for_cards_and_for_their_owners(line, event):
    assert text.parse(cards(), 1, line) == event


def test_a_suit_stands_for_the_cards_held_and_otherwise_for_one_that_the_rules_refuse():
    matches = [cards().fork(seed=seed) for seed in range(12)]
    given = {text.parse(match, 3, "give a heart to North").card for match in matches}
    assert given == {"4H", "5H", "6H"}
    assert {text.parse(match, 3, "give a spade to North").card for match in matches} == {"2S"}


def test_accusing_a_suit_plays_only_as_many_cards_as_it_takes():
    match = cards()
    match.play(0, btc.Draw())
    match.play(match.to_act[0], btc.TopCard("9C"))
    for seat in (1, 2, 3):
        match.play(seat, btc.Give(1, "4H") if seat == 3 else btc.Draw())
        if seat != 3:
            match.play(match.to_act[0], match.legal(match.to_act[0])[0])
    assert text.parse(match, 0, "accuse clubs") in match.legal(0)


@pytest.mark.parametrize(
    ("entries", "line"),
    [
        (None, "take from nobody"),
        (None, "give 2c to nobody"),
        (None, "give 2c quickly to East"),
        (None, "blame nobody"),
        (8, "blame East"),
        (8, "take from hearts"),
    ],
)
def test_a_line_with_an_unknown_card_seat_or_role_is_not_understood(entries, line):
    with pytest.raises(text.NotUnderstood, match="not understood"):
        text.parse(cards().fork(entries), 0, line)


def test_a_forced_pass_is_the_only_hint():
    whole = case("forced-pass")
    match = whole.fork([entry.event for entry in whole.entries].index(btc.Pass()))
    assert text.hint(match, match.to_act[0]) == "Type 'pass'."
