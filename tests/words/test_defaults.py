"""The words that a game gets from its declarations, and from a line on a row."""

import pickle
from random import Random

import attrs
import pytest
import trials
from attrs import frozen
from cheat import Cheat, Claim, Doubt
from connect_four import ConnectFour, Drop
from goofspiel import Bid, Flip, Goofspiel
from hearts import Hearts, Play
from liars_dice import Bid as DiceBid
from liars_dice import Call, LiarsDice
from support import refused, write_catalog
from tic_tac_toe import Mark, TicTacToe

from tabletop_rules import CHANCE, Match, core, text, to_data
from tabletop_rules.core import Chart, ChartError, Pile, Said, UsageError, on
from tabletop_rules.live import Referee
from tabletop_rules.pieces import Card, Die, Grid
from tabletop_rules.text import _english

NAMES = ["Anna", "Ben", "Cy", "Di"]


def seated(game, **options):
    return Match(game, players=NAMES[: game.seats], **{"seed": 1, **options})


def told(match, viewer=None, language="en"):
    said = [text.describe(match, r, viewer=viewer, language=language) for r in match.feed(viewer)]
    return [line for line in said if line]


def played(match, count):
    rng = Random(0)
    for _ in range(count):
        if match.to_act:
            match.play(match.to_act[0], rng.choice(match.legal(match.to_act[0])))
    return match


def test_a_trick_is_told_card_by_card_and_then_who_takes_it_and_scores():
    match = played(seated(Hearts()), 60)
    lines = told(match)
    seat = next(e.by for e in match.entries if e.event == Play(Card("QS")))
    at = lines.index(f"{NAMES[seat]} plays the queen of spades.")
    taken = next(line for line in lines[at:] if line.endswith(" takes the trick."))
    assert lines[lines.index(taken, at) + 1].startswith(f"{taken.split()[0]} gains 1")
    assert "You play the queen of spades." in told(match, seat)
    assert "You take the trick." in told(match, NAMES.index(taken.split()[0]))


def test_a_sentence_names_passed_cards_only_to_those_who_see_them():
    match = played(seated(Hearts()), 4)
    passes = [[line for line in told(match, v) if "pass" in line][1:] for v in (None, 0)]
    assert passes[0] == [f"{name} passes 3 cards." for name in NAMES]
    assert [" of " in line for line in passes[1]] == [True, False, False, True]


def test_cheat_says_what_was_claimed_and_who_lied():
    match = seated(Cheat(2))
    match.play(0, Claim([next(card for card in match.state.table.hand[0] if card == "K")]))
    match.play(1, Doubt())
    assert told(match)[:3] == [
        "Anna claims 1 of rank 7.",
        "Ben doubts Anna.",
        "Anna lied with a K, and takes the pile.",
    ]
    assert told(match, 0)[1:3] == ["Ben doubts you.", "You lied with a K, and take the pile."]


def test_a_prize_and_a_lost_die_are_told():
    match = seated(Goofspiel(2, cards=3), auto_chance=False)
    for seat, event in [(CHANCE, Flip(2)), (0, Bid(1)), (1, Bid(3))]:
        match.play(seat, event)
    assert told(match)[-2:] == ["Ben wins the prize.", "Ben gains 2 points, and has 2."]
    match = seated(LiarsDice(2))
    match.play(0, DiceBid(10, Die.ONE))
    match.play(1, Call())
    assert told(match, 0)[-1] == "You lose 1 die, and have 4."


def test_a_board_has_rows_and_coordinates_and_a_seat_is_told_its_side():
    match = seated(TicTacToe())
    for seat, typed in enumerate(["b2", "Mark A3!"]):
        match.play(seat, text.parse(match, seat, typed))
    assert [entry.event for entry in match.entries] == [Mark(4), Mark(2)]
    assert text.describe(match, match.view(1)) == "You play O.\n  1 2 3\nA . . O\nB . X .\nC . . ."
    assert refused(match, 0, text.parse(match, 0, "mark b2")) == "T-2"
    for seat, cell in [(0, 3), (1, 0), (0, 5)]:
        match.play(seat, Mark(cell))
    assert told(match, 0)[-2:] == ["You mark B3.", "You win with a line."]


def test_people_count_columns_from_1_and_a_number_off_the_board_is_no_move():
    match = seated(ConnectFour())
    assert [text.parse(match, 0, line) for line in ("drop 1", "7")] == [Drop(0), Drop(6)]
    with pytest.raises(text.NotUnderstood):
        text.parse(match, 0, "drop 0")


def test_rows_of_plain_numbers_are_a_board_too():
    match = seated(trials.Stacking())
    match.play(0, trials.Drop(7))
    side, head, *rows, turn = text.describe(match, match.view(1)).split("\n")
    assert (side, head, rows[-1]) == ("You play O.", "  1 2 3 4 5 6 7", "6 . . . . . . X")
    assert (told(match), turn) == (["Anna drops in column 7."], "Turn: Ben")


def test_a_seats_own_hand_comes_first():
    match = seated(Hearts())
    assert text.describe(match, match.view(2)).startswith("Your hand: ")
    assert "Your" not in text.describe(match, match.view())


@pytest.mark.parametrize("line", ["bid 3 showing 4", "Bid 3 x 4.", "3 4", "bid 3 times 4", "3x4"])
def test_a_rows_pattern_is_what_people_type(line):
    match = seated(LiarsDice(2))
    assert text.parse(match, 0, line) == DiceBid(3, Die.FOUR)
    assert text.commands(match, [DiceBid(3, 4)]) == [("bid", "3", "showing 4")]
    assert refused(match, 0, text.parse(match, 0, "liar")) == "D-4"


def test_a_card_can_be_typed_as_it_is_told():
    match = played(seated(Hearts()), 4)
    for line in ("play the 2 of clubs", "2 of clubs", "2c"):
        assert text.parse(match, match.to_act[0], line) == Play(Card("2C"))
    assert text.parse(match, match.to_act[0], "play the ace of spades") == Play(Card("AS"))


def test_a_hint_names_every_kind_of_move():
    match = seated(LiarsDice(2))
    match.play(0, DiceBid(1, Die.ONE))
    hint = text.hint(match, 1)
    assert "'bid 1 showing 2'" in hint
    assert hint.endswith("'call a lie' or the like.")


@pytest.mark.parametrize(
    ("game", "sentence"),
    [
        (trials.Leapfrog(), "Anna hops from E4 to D3."),
        (trials.Keepers(), "Chance rolls 5."),
        (trials.Whodunit(3), "Anna is now exposed."),
        (trials.Bazaar(2), "Anna tenders 1 coin."),
        (trials.Shedding(2), "Ben sheds the ace of hearts."),
    ],
    ids=lambda each: getattr(each, "name", ""),
)
def test_a_game_that_brings_no_words_is_told_in_sentences(game, sentence):
    lines = {line for seed in range(12) for line in told(played(seated(game, seed=seed), 60))}
    assert sentence in lines
    assert all(line[0] == line[0].upper() and line.endswith(".") for line in lines)
    assert not any(mark in line for line in lines for mark in "_<{=")


@pytest.mark.parametrize("game", [Hearts(), Cheat(3), LiarsDice(2), *trials.GAMES[:2]], ids=repr)
def test_what_has_no_translation_is_wholly_english(game):
    match = played(seated(game), 9)
    ours = {"Du hast gewählt.", *[f"{name} hat gewählt." for name in NAMES]}
    for english, german in zip(told(match, 0), told(match, 0, "de"), strict=True):
        assert german == english or german in ours
    seat = match.to_act[0]
    assert text.hint(match, seat, language="de") == text.hint(match, seat)
    assert text.describe(match, match.view(0), language="de") == text.describe(match, match.view(0))


def test_sentences_and_patterns_can_be_translated(tmp_path, monkeypatch):
    words = {
        "{who} bids {count} showing {face}.": "{who} bietet {count} mal die {face}.",
        "bid {count} showing {face}|[bid] {count} [x|times] {face}": "biete {count} mal {face}",
        "dice left": "übrige Würfel",
    }
    write_catalog(tmp_path, "de", {(None, id): each for id, each in words.items()})
    monkeypatch.setattr(LiarsDice, "translations", tmp_path)
    match = seated(LiarsDice(2))
    match.play(0, text.parse(match, 0, "biete 10 mal 1", language="de"))
    assert text.commands(match, [DiceBid(3, 4)], language="de") == [("biete", "3", "mal 4")]
    match.play(1, Call())
    lines = told(match, 0, "de")
    assert lines[:2] == ["Anna bietet 10 mal die 1.", "Ben calls you a liar."]
    assert lines[-1] == "Anna, übrige Würfel: jetzt 4."


@frozen
class Feint(core.Event):
    card: int


@frozen
class Strike(core.Event):
    card: int


@frozen
class Duel(core.Table):
    hand: core.Private[Pile[int]] = (Pile([1, 2]), Pile([3, 4]))
    box: core.Hidden[Pile[int]] = Pile()
    turn: core.Public[core.SeatNumber] = 0


def duel(*rows):
    chart = Chart(
        *[row.moving("hand", to="box").to(trials.OVER) for row in rows], rulebook=trials.RULES
    )

    class Game(core.SimpleGame[Duel]):
        name, seat_range = "duel", range(2, 3)

        def make_outcome(self, table):
            return core.Outcome((), "draw")

    Game.chart = chart
    match = seated(Game())
    match.play(0, Strike(2))
    return match


def test_a_sentence_does_not_say_which_of_two_secret_events_was_played():
    match = duel(on(trials.TURN, Feint), on(trials.TURN, Strike).says("{who} strikes."))
    assert told(match, 0)[0] == "You strike."
    assert "strike" not in repr([told(match, 1), to_data(match.feed(1))]).lower()


def test_a_sentence_and_its_functions_get_only_what_the_reader_sees():
    row = on(trials.TURN, Strike).says(
        "{who} has {hand}, plays {card}, and sees {seen}.",
        seen=lambda rules, table: sum(sum(hand) for hand in table.hand),
    )
    match = duel(row)
    assert [told(match, viewer)[0] for viewer in (0, 1, None)] == [
        "Anna has 1 and 2, plays the 2, and sees 3.",
        "Anna has 2 cards, plays 1 card, and sees 7.",
        "Anna has 2 cards, plays 1 card, and sees 0.",
    ]
    assert isinstance(match.feed()[0], Said)


def test_a_slot_that_cannot_be_filled_is_an_error_as_the_game_is_made():
    with pytest.raises(ChartError, match=r"has \{cart\}.*card, hand"):
        duel(on(trials.TURN, Strike).says("{who} plays {cart}."))
    with pytest.raises(ChartError, match=r"event's fields: \{card\}"):
        on(trials.TURN, Strike).typed("strike {cart}")
    with pytest.raises(ChartError, match="lies is one of"):
        core.Look(lies="left")


def test_a_name_in_a_sentence_stays_text():
    match = Match(Cheat(2), players=["{rank_due}", "ben"], seed=1)
    match.play(0, match.legal(0)[0])
    match.play(1, Doubt())
    assert told(match)[:2] == ["{rank_due} claims 1 of rank 7.", "ben doubts {rank_due}."]


@pytest.mark.parametrize(
    ("plain", "third"),
    [("pass", "passes"), ("try", "tries"), ("play", "plays"), ("lie", "lies"), ("go", "goes")],
)
def test_verbs_agree(plain, third):
    assert _english.third_person(f"{plain} on") == f"{third} on"
    assert _english.to_you(f"{{who}} {third} on.") == f"You {plain} on."


def test_a_grid_is_a_value_that_knows_its_lines_and_edges():
    grid = Grid.blank(rows=3, columns=4)
    for cell in (3, 6, 9):
        assert not grid.line(3)
        grid = grid.put(cell, Die.TWO)
    assert (list(grid.line(3)), grid.step(3, 0, 1), grid.step(3, 2, -2)) == ([3, 6, 9], None, 9)
    assert not Grid([0, 0, 1, 1, 1, 0, None, None], 4).line(3)  # No line goes round the edge.
    assert pickle.loads(pickle.dumps(grid)).rows == grid.rows
    with pytest.raises(UsageError, match="whole rows"):
        Grid([1, 2, 3], 2)


@frozen
class Vote(core.Event):
    yes: bool


@frozen
class Ballot(core.Table):
    box: core.Public[Pile[int]] = Pile()
    spent: core.Public[Pile[int]] = Pile()
    ayes: core.Public[int] = 0
    last: core.Public[bool] = False


def test_no_change_and_no_pause_gives_a_sealed_choice_away():
    def vote(rules, table, seat, event):
        return core.evolve(
            table, box=Pile([*table.box, 1]), ayes=table.ayes + event.yes, last=event.yes
        )

    def count(rules, table):
        return core.evolve(core.move(table, "box", "spent"), last=False)

    class Game(core.SimpleGame[Ballot]):
        name, seat_range = "ballot", range(3, 4)
        chart = Chart(
            on(trials.TENDERING, Vote).do(vote).to(trials.ENGINE),
            core.auto(trials.ENGINE, count).to(trials.OVER),
            rulebook=trials.RULES,
        )

        def make_outcome(self, table):
            return core.Outcome((), "draw")

    seen = set()
    for aye in range(3):
        referee = Referee(seated(Game()), now=0, pace=1)
        for seat in range(3):
            referee.submit(seat, Vote(seat == aye), 0)
        assert len(referee.snapshot(None).view.table.box) == 3
        seen.add((referee.snapshot(None).view, referee.match.feed()))
    assert len(seen) == 1
    assert "There is now 1 aye." in told(referee.match)


@pytest.mark.parametrize(
    "sentence", ["{who} always wins.", "{who} wins, takes all.", "{who} plays as {who} likes."]
)
def test_a_sentence_that_cannot_safely_be_reworded_keeps_the_name(sentence):
    assert _english.to_you(sentence) is None


def test_an_event_that_is_named_for_a_card_and_a_report_with_no_words_read_well():
    def named(name):
        return attrs.make_class(
            name, {"target": attrs.field(type=core.SeatNumber)}, (trials.Open,), frozen=True
        )

    @frozen
    class Arrested(core.Report):
        seat: int
        card: Card

    kinds = [named(name) for name in ("Butler", "Widow", "Vicar")]
    for kind in kinds:
        kind.__annotations__ = {"target": core.SeatNumber}

    class Game(trials.Whodunit):
        chart = Chart(
            *[on(trials.TURN, kind).to(trials.OVER) for kind in kinds], rulebook=trials.RULES
        )

    match = seated(Game())
    match.play(0, kinds[1](1))
    assert told(match)[0] == "Anna plays the widow on Ben."
    assert text.describe(match, Arrested(1, Card("QS"))) == "Arrested: Ben, card queen of spades."
