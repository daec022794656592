"""People are understood as they type, in both languages, and are spoken to as "you"."""

import json

import pytest
from attrs import evolve, frozen
from support import ROW, case, dealt, edited, laid_out, racing

from tabletop_rules import Match, UsageError, text
from tabletop_rules.core import Variant
from tabletop_rules.machines import black_cat as bc
from tabletop_rules.machines import blame_the_cat as btc
from tabletop_rules.variants.black_cat import PlayOff

NAMES = ["Ann", "Di_99", "Jürgen", "Bot 2"]


def cards(players=NAMES):
    """Seats 0 to 2 own clubs, diamonds and spades. Seat 3 is the Cat."""
    match = dealt("6D QH", "2D 3D", "2H 3H", "4H 5H 6H 4C")
    return Match.loads(edited(match.dumps(), players=players), auto_chance=False)


def asking():
    match = laid_out()
    for event in (bc.Cover(), bc.Move(0, 1), bc.Move(2, 3)):
        match.play(0, event)
    return match


@pytest.mark.parametrize(
    ("line", "event"),
    [
        ("blame @Di_99", btc.Accuse(("6D",))),
        ("trade 6D with @Di_99", btc.Trade(1, "6D")),
        ("trade the queen of hearts with di99!", btc.Trade(1, "QH")),
        ("give @di_99 the 6 of diamonds, please", btc.Give(1, "6D")),
        *[
            (f"take from {name}", btc.Take(2))
            for name in ("jurgen", "Juergen", "JU\u0308RGEN", "@jür")
        ],
        *[
            (line, btc.Draw())
            for line in ("draw 🙏", "please draw", "Draw, please!!", "👉 draw 🙏🏽 thanks")
        ],
        *[(f"accuse {heart}", btc.Accuse(("QH",))) for heart in ("❤️", "♥", "❤️!", "❤️ 🙏 please")],
        ("take from Bot\u2060 2", btc.Take(3)),
        ("'trade 6D with Di_99'", btc.Trade(1, "6D")),
    ],
)
def test_cards_are_understood_as_people_type(line, event):
    assert text.parse(cards(), 0, line) == event


@pytest.mark.parametrize(
    ("line", "event"),
    [
        *[
            (line, btc.Draw())
            for line in ("ziehen", "Ich ziehe eine Karte.", "bitte ziehen", "draw")
        ],
        ("nimm Jürgen eine Karte weg", btc.Take(2)),
        ("Die Katze war es!", btc.Accuse(("QH",))),
        ("Miau, passen", btc.Pass()),
        ("tausche die Herz-Dame mit Jürgen", btc.Trade(2, "QH")),
        ("karo 6 mit juergen tauschen", btc.Trade(2, "6D")),
        ("gib Jurgen den Pik-Konig", btc.Give(2, "KS")),
        ("gib ♥D an Di_99", btc.Give(1, "QH")),
        ("nimm von der Katze", btc.Take(3)),
        ("beschuldige Herz 2 und Herz 3", btc.Accuse(("2H", "3H"))),
        ("Karo beschuldigen", btc.Accuse(("6D",))),
    ],
)
def test_cards_are_understood_in_german(line, event):
    assert text.parse(cards(), 0, line, language="de") == event


@pytest.mark.parametrize(
    ("line", "code", "event"),
    [
        *[(f"where{mark}s the bacon", "en", bc.Ask("bacon")) for mark in ("'", "\u2019", "")],
        ("Where is the bacon? 🥓", "en", bc.Ask("bacon")),
        ("small", "en", bc.Ask("small_cheese")),
        ("3\ufe0f\u20e3", "en", bc.Run(2)),
        ("hat 3, please", "en", bc.Run(2)),
        ("Wo ist der Speck?", "de", bc.Ask("bacon")),
        ("Wo ist bitte der Speck", "de", bc.Ask("bacon")),
        *[
            (f"wo ist der {said}", "de", bc.Ask("large_cheese"))
            for said in ("große Käse", "grosse Kaese", "GROSSE KASE")
        ],
        ("ich schiebe den Hut 1 auf Hut 3", "de", bc.Move(0, 2)),
        ("unter Hut Nr. 3", "de", bc.Run(2)),
        ("Hüte anheben", "de", bc.Lift()),
        ("schieb Hut 1 auf Platz 4", "de", bc.Move(0, 3)),
        ("auslegen groß, klein, Schoko, Speck und Kater", "de", bc.LayOut(ROW)),
    ],
)
def test_black_cat_is_understood_as_people_type(line, code, event):
    assert text.parse(asking(), 0, line, language=code) == event


@pytest.mark.parametrize(
    "line",
    [
        "-1",
        "1.5",
        ".5",
        "move 1.5",
        "hat -3",
        "not 3",
        "1 or 2",
        "🙏",
        "please",
        "don't lift",
        "<3",
        ":3",
        "move 1 <- 3",
        "move 1 ⬅️ 3",
        "move 3 +1",
    ],
)
def test_tidying_makes_no_move_of_what_is_none(line):
    with pytest.raises(text.NotUnderstood):
        text.parse(asking(), 0, line)


@pytest.mark.parametrize(
    ("players", "line", "seat"),
    [
        (["A", "Jürgen", "Jurgen", "B"], "take from jurgen", 2),
        (["A", "Jürgen", "Jurgen", "B"], "take from ju\u0308rgen", 1),
        (["A", "Jürgen", "Jurgen", "B"], "take from jü", 1),
        (["A", "Bo", "_", "B"], "take a card from _", 2),
        (["A", "Bo", "Bo_", "B"], "take from bo_", 2),
        (["A", "Bo", "@Bo", "B"], "take from @bo", 2),
        (["A", "🙏", "Please", "B"], "take from 🙏", 1),
        (["A", "🙏", "Please", "B"], "take from please", 2),
        (["A", "\u200b", "C", "B"], "take from player 2", 1),
        (["A", "Eva", "E\u200bva", "B"], "take from Eva (seat 2)", 2),
    ],
)
def test_a_name_as_it_stands_comes_before_a_tidier_one(players, line, seat):
    assert text.parse(cards(players), 3, line) == btc.Take(seat)


@pytest.mark.parametrize("twin", ["E\u200bva", "\u0415va", "\uff25va", "eva"])
def test_names_that_look_alike_are_told_apart(twin):
    match = cards(["A", "Eva", twin, "\u3164"])
    assert text.names(match)[1::2] == ("Eva (seat 1)", "Player 4 (seat 3)")
    assert text.names(match)[2].endswith("(seat 2)")


@pytest.mark.parametrize(
    ("match", "code", "lines", "event"),
    [
        (asking(), "en", ["ask cheese", "the small one!"], bc.Ask("small_cheese")),
        (asking(), "de", ["Wo ist der Käse?", "der große"], bc.Ask("large_cheese")),
        (asking(), "en", ["ask bacon and chocolate", "bacon"], bc.Ask("bacon")),
        (asking(), "en", ["ask cheese", "ask bacon"], bc.Ask("bacon")),
        (asking(), "en", ["ask cheese", "cheese", "big"], bc.Ask("large_cheese")),
        (
            Match(bc.BlackCat()),
            "en",
            ["lay out cheese cheese chocolate bacon cat", "large", "small"],
            bc.LayOut(ROW),
        ),
        (
            Match(bc.BlackCat()),
            "en",
            ["lay out large cheese, cheese, chocolate, bacon, cat", "small"],
            bc.LayOut(ROW),
        ),
        (cards(), "en", ["trade 6d qh with di", "QH"], btc.Trade(1, "QH")),
        (
            cards(["A", "Green", "Grey", "B"]),
            "en",
            ["trade 6d with gre", "@Grey"],
            btc.Trade(2, "6D"),
        ),
        (cards(["A", "Eva", "E\u200bva", "B"]), "en", ["take from eva", "seat 2"], btc.Take(2)),
        (cards(["A", "Jürgen", "Jûrgen", "B"]), "en", ["take from jurgen", "jûrgen"], btc.Take(2)),
    ],
)
def test_what_is_ambiguous_gets_a_question_and_the_next_line_answers_it(match, code, lines, event):
    unclear = None
    for line in lines[:-1]:
        with pytest.raises(text.Ambiguous) as caught:
            text.parse(match, 0, line, language=code, answering=unclear)
        unclear = caught.value.line
    assert text.parse(match, 0, lines[-1], language=code, answering=unclear) == event


@pytest.mark.parametrize(
    ("report", "viewer", "english", "german"),
    [
        (btc.Dealt(0, "QC"), 0, "You are dealt the queen of clubs.", "Du bekommst die Kreuz-Dame."),
        (btc.Dealt(0, "QC"), None, "Ann is dealt QC.", "Ann bekommt Kreuz-Dame."),
        (btc.Drew(0, "JH"), 0, "You draw the jack of hearts.", "Du ziehst den Herz-Buben."),
        (btc.Drew(0, None), 1, "Ann draws a card.", "Ann zieht eine Karte."),
        (
            btc.Gave(3, 0, "4C"),
            0,
            "Bot 2 gives you the 4 of clubs. Meow!",
            "Bot 2 gibt dir die Kreuz-4. Miau!",
        ),
        (
            btc.Traded(0, 2, "6D", "KS"),
            2,
            "Ann trades with you: you get the 6 of diamonds for the king of spades.",
            "Ann tauscht mit dir: Du gibst den Pik-König und bekommst die Karo-6.",
        ),
        (
            btc.Accused(1, 1, ("2D", "3D")),
            1,
            "You blame yourself with the 2 of diamonds and the 3 of diamonds.",
            "Du spielst die Karo-2 und die Karo-3 und beschuldigst dich selbst.",
        ),
    ],
)
def test_the_viewer_is_you(report, viewer, english, german):
    told = [text.describe(cards(), report, viewer=viewer, language=code) for code in ("en", "de")]
    assert told == [english, german]


@pytest.mark.parametrize(
    "name", ["published-example", "play-off", "cat-framed", "solved", "all-eaten"]
)
def test_no_report_names_its_own_viewer(name):
    match = case(name)
    for seat, own in enumerate(text.names(match)):
        for report in match.feed(seat):
            if report.type != "round_opened":
                assert own not in text.describe(match, report, viewer=seat)
    with pytest.raises(UsageError, match="seats are"):
        text.describe(match, match.outcome, viewer=99)


def test_a_number_in_a_name_is_not_taken_for_its_cheese():
    match = racing(players=["Ann", "Bot", "Bot 2"])
    assert "Cheese: Bot has 3, Bot 2 has 3;" in text.describe(match, match.view())


@pytest.mark.parametrize("rounds", [2, 6])
def test_the_play_off_is_announced_however_many_rounds_there_are(rounds):
    @frozen
    class Rounds(Variant):
        name, game = f"rounds-{rounds}", bc.BlackCat

        def amend(self, rules):
            return evolve(rules, rounds=rounds)

    match = Match(bc.BlackCat(3, [Rounds(), PlayOff()]))
    told = [text.describe(match, bc.RoundOpened(n, (1, 2), ROW)) for n in range(1, rounds + 2)]
    assert ["play-off" in each for each in told] == [False] * rounds + [True]
    assert f"after {rounds} rounds" in text.how_to_play(match.game)


def test_the_language_never_enters_the_record():
    match = racing()
    assert text.names(match, language="de") == ("Katze", "Grün", "Lila")
    assert json.loads(match.dumps())["players"] == ["Cat", "Green", "Violet"]


@pytest.mark.parametrize(
    ("code", "answer"),
    [("de", "ja"), ("de", "Nein!"), ("en", "no"), ("en", "no thanks"), ("en", "j")],
)
def test_an_answer_picks_nobody_who_was_not_offered(code, answer):
    match = cards(["Jana", "Nora", "Bot", "Bot 2"])
    with pytest.raises(text.NotUnderstood):
        text.parse(match, 1, answer, language=code, answering="take from b")


@pytest.mark.parametrize(
    ("code", "line"), [("en", "take from the"), ("de", "nimm von die"), ("de", "nimm von mal")]
)
def test_a_little_word_is_not_the_start_of_a_name(code, line):
    match = cards(["Melanie", "Theo", "Dieter", "Malte"])
    assert text.parse(match, 1, "take from me") == btc.Take(1)
    with pytest.raises(text.NotUnderstood):
        text.parse(match, 0, line, language=code)


def test_an_emoji_that_means_something_is_not_tidied_away():
    row = text.parse(asking(), 0, "lay out 🐈\u200d⬛ 🍫 🥓").row
    assert row == ("black_cat", "chocolate", "bacon")
    assert text.parse(cards(), 0, "accuse please ♦️") == btc.Accuse(("6D",))
    for match, line in [(asking(), "lay out 🐱 🧀 🧀 🍫 🥓"), (cards(), "accuse ♣️ ❤️")]:
        with pytest.raises(text.Ambiguous):
            text.parse(match, 0, line)
