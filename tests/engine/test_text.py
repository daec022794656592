from itertools import pairwise

import pytest
from support import ROW, case, dealt, laid_out, racing

from tabletop_rules import CHANCE, Match, text
from tabletop_rules.machines import black_cat as bc
from tabletop_rules.machines import blame_the_cat as btc


def cards(*players):
    match = dealt("3S KS", "2D 2S", "2H 3H", "4H 5H 6H 4C", hidden="QS")
    names = '["North", "East", "South", "West"]'
    named = match.dumps().replace(names, str(list(players)).replace("'", '"')) if players else None
    return Match.loads(named or match.dumps(), auto_chance=False)


@pytest.mark.parametrize(
    ("line", "event"),
    [
        ("lay out large cheese, small cheese, chocolate, bacon, cat", bc.LayOut(ROW)),
        ("LAYOUT big cheese small_cheese chocolate the bacon and black cat", bc.LayOut(ROW)),
        ("  Cover ", bc.Cover()),
        ("move 1 to 4", bc.Move(0, 3)),
        ("move 1 4", bc.Move(0, 3)),
        ("move hat 5 to place 2", bc.Move(4, 1)),
        ("ask bacon", bc.Ask("bacon")),
        ("Where is the small   cheese?", bc.Ask("small_cheese")),
        ("ask cat", bc.Ask("black_cat")),
        ("3", bc.Run(2)),
        ("hat 3", bc.Run(2)),
        ("run\t3", bc.Run(2)),
        ("0", bc.Run(-1)),
        ("lift", bc.Lift()),
    ],
)
def test_black_cat_is_understood(line, event):
    assert text.parse(racing(), 0, line) == event


@pytest.mark.parametrize(
    ("line", "event"),
    [
        ("draw", btc.Draw()),
        ("Meow, draw!", btc.Draw()),
        ("pass meow", btc.Pass()),
        ("trade 7h with Green", btc.Trade(1, "7H")),
        ("trade the 7 of hearts with gr", btc.Trade(1, "7H")),
        ("take from Green", btc.Take(1)),
        ("take from the cat", btc.Take(3)),
        ("take from Meow", btc.Take(2)),
        ("take from Meow meow", btc.Take(2)),
        ("give 10S to GREEN", btc.Give(1, "10S")),
        ("give a club to Green", btc.Give(1, "2C")),
        ("give 3s to Go to bed", btc.Give(3, "3S")),
        ("accuse spades", btc.Accuse(("3S", "KS"))),
        ("accuse K♠ 3♠\ufe0f", btc.Accuse(("3S", "KS"))),
        ("blame Meow", btc.Accuse(("3S", "KS"))),
        ("blame Green", btc.Accuse(())),
        ("top card 4h", btc.TopCard("4H")),
    ],
)
def test_blame_the_cat_is_understood(line, event):
    assert text.parse(cards("Ann", "Green", "Meow", "Go to bed"), 0, line) == event


def test_a_loose_command_picks_a_legal_event():
    match = Match(bc.BlackCat())
    assert text.parse(match, 0, "lay out") in match.legal(0)
    assert text.parse(cards(), 0, "trade a spade with East") in cards().legal(0)


@pytest.mark.parametrize(
    ("match", "line", "question"),
    [
        (racing(), "ask cheese", "the large cheese or the small cheese"),
        (racing(), "ask bacon and chocolate", "bacon or chocolate"),
        (cards(), "trade 3s ks with East", "3S or KS"),
        (cards("Ann", "Green", "Grey", "Bo"), "trade 3s with gre", "Green or Grey"),
    ],
)
def test_something_ambiguous_gets_a_question_back(match, line, question):
    with pytest.raises(text.Ambiguous, match=question):
        text.parse(match, 0, line)


@pytest.mark.parametrize("line", ["", "three", "hat", "3 4", "move 1", "ask", None, "3".ljust(501)])
def test_nonsense_gets_a_hint(line):
    assert text.parse(racing(), 1, "3".ljust(500)) == bc.Run(2)
    with pytest.raises(ValueError, match="Type a hat's number, 1 to 5"):
        text.parse(racing(), 1, line)


def test_hints_say_what_can_be_typed():
    assert text.hint(cards(), 0) == "Type 'draw', 'trade 3S with East' or 'accuse spades'."
    assert text.hint(cards(), 1) == "It is not your turn."
    assert text.hint(case("solved"), 1) == "The game is over."
    assert text.hint(cards().fork(0), CHANCE).startswith("Type 'set aside 2C', ")


def test_a_mouses_view_never_spells_out_the_row():
    match = laid_out()
    assert "bacon" in text.describe(match, match.view(0))
    assert text.describe(match, match.view(1)) == "Round 1. Cheese: Green 3, Violet 3; supply 34."


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("always-first", "Green wins, with the most cheese."),
        ("all-eaten", "Every mouse has been eaten. Nobody wins."),
        ("play-off", "Violet wins the play-off."),
        ("solved", "The hidden card is JH. Hearts is East's suit, so East did it."),
        ("cat-got-away", "The Cat got away with it, and takes the honours."),
        ("cat-framed", "East, South and West win. They framed the Cat, and take the honours."),
        ("human-framed", "so South did it. West was found guilty instead."),
    ],
)
def test_the_ending_is_told(name, ending):
    match = case(name)
    assert ending in text.describe(match, match.feed()[-1])


def test_names_are_shown_without_control_characters_and_told_apart():
    match = racing(players=["\x1b[2J\n\u202e", "ann", "Ann"])
    assert text.names(match) == ("\ufffd[2J\ufffd\ufffd (seat 0)", "ann (seat 1)", "Ann (seat 2)")


def test_a_hat_moves_a_little_in_each_frame():
    match = laid_out()
    match.play(0, bc.Cover())
    match.play(0, bc.Move(0, 4))
    pictures = [frame.picture for frame in text.frames(match, match.feed())]
    places = [top.index("_") for picture in pictures if (top := picture.split("\n")[0])]
    assert (places[0], places[-1]) == (4, 60)
    assert all(0 <= b - a <= 4 for a, b in pairwise(places))
    assert max(len(line) for picture in pictures for line in picture.split("\n")) < 80


def test_a_scene_can_be_made_to_try_a_games_words():
    match = Match(btc.BlameTheCat())
    scene = text.scene(match, 1, language="de")
    assert (scene.view, scene.viewer, scene.rules) == (match.view(1), 1, match.game.rules)
    assert match.game.words.secrets(scene) == scene.language.gettext("My hand") != "My hand"
