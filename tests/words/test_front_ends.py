"""Teaching, languages and loose typing, in chat and on the command line."""

import re

import pytest
from chat import PEOPLE, Chat
from click.testing import CliRunner
from support import CASES

from tabletop_rules import Match, UsageError
from tabletop_rules.cli import main
from tabletop_rules.hosting import Host


@pytest.fixture
def chat():
    return Chat("sqlite://", pace=0)


def run(line, typed=None, status=0, **environment):
    result = CliRunner(env=environment).invoke(main, line.split(), typed, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


@pytest.mark.parametrize(
    ("line", "game"),
    [
        ("new black cat", "Black Cat\n"),
        ("New game: Black Cat, please!", "Black Cat\n"),
        ("new Blame the Cat!", "Blame the Cat!\n"),
        ("new schwarzer kater", "Black Cat\n"),
        (
            "new black cat with moved hats 3 and play-off 🙏",
            "Black Cat with moved-hats=3 and play-off",
        ),
        ("new blame-the-cat turn-limit = 9, reshuffle", "Cat! with reshuffle and turn-limit=9"),
    ],
)
def test_a_game_and_its_variants_are_named_as_people_type(chat, line, game):
    assert not chat.say("Ann", line)
    assert game in chat.text()


def test_commands_are_understood_with_marks_and_polite_words(chat):
    chat.say("Ann", "new black-cat")
    assert not chat.say("Bo", "join!")
    for line in (
        "bot 🤖",
        "please add a bot",
        "no bot!",
        "variant moved-hats 3",
        "seat 0.",
        "start!",
    ):
        assert not chat.say("Ann", line)
    assert (chat.match().players, chat.match().game.rules.moves) == (("Ann", "Bo", "Bot"), 3)
    assert chat.answer("Ann", "rules 11").startswith("BC-11: ")
    assert chat.answer("Ann", "rules blame the cat v2").startswith("BTC-V2: ")
    for line in ("stop the cat", "don't stop", "leave me alone"):
        assert "not understood" in chat.answer("Ann", line)


@pytest.mark.parametrize(
    "line", ["moved-hats", "moved-hats=many", "moved-hats=1,2", "play-off 2", "junk"]
)
def test_no_answer_shows_a_python_value(chat, line):
    chat.say("Ann", "new black-cat")
    assert not re.search(r"[{}\[\]]|None", chat.answer("Ann", f"variant {line}") or "None")


def test_chat_states_the_goal_and_explains_the_game_with_its_variants(chat):
    chat.say("Ann", "new blame-the-cat turn-limit=9")
    for line in (chat.button("How to play"), "rules", "help"):
        answer = chat.answer("Stranger", line)
        assert re.search(
            "hidden card names the culprit.*Three blame tokens convict(?s:.*)9 turns", answer
        )
    assert chat.answer("Ann", "rules all").count("BTC-1") > 5
    for line in ("bot", "bot", "bot", "start"):
        chat.say("Ann", line)
    assert "begins.\nOne of you made a mess" in chat.text()
    assert chat.text("Ann").startswith("Blame the Cat!\nYou are dealt the ")


def test_a_question_is_answered_by_the_next_line_even_after_a_restart(tmp_path):
    chat = Chat(f"sqlite:///{tmp_path}/games.db")
    chat.start("black-cat", 3)
    assert "Which cheese" in chat.answer("Ann", "lay out large, cheese, bacon, chocolate, cat")
    assert chat.match().entries == ()
    chat.restart()
    assert "not understood" in chat.answer("Bo", "small")
    assert "Round 1" in chat.answer("Ann", "look")
    assert not chat.say("Ann", "small")
    assert chat.match().view(0).row[1] == "small_cheese"
    chat.host.close()


def test_a_room_chooses_its_language_and_keeps_it_and_others_stay_english(chat):
    for line in ("help", "hilfe", "deutsch"):
        assert "Für Deutsch sag 'sprache de'" in chat.answer("Ann", line)
    assert "'language en'" in chat.answer("Ann", "language klingon")
    assert not chat.say("Ann", "Sprache deutsch")
    assert "'neu Schwarzer Kater'" in chat.answer("Ann", "hilfe")
    assert "open a table" in chat.answer("Ann", "help", "other")
    chat.start("black-cat", 3)
    assert "Nur wer mitspielt" in chat.answer("Stranger", "language en")
    assert not chat.say("Bo", "sprache englisch")
    assert "Waiting for Ann" in chat.text()
    assert "Your move" in chat.text("Ann")
    with pytest.raises(UsageError, match="en, de"):
        Host("sqlite://", language="xx")


def examples(said):
    return re.findall("'([^']+)'", said.rpartition("Tippe")[2])


@pytest.mark.parametrize("game", ["Schwarzer Kater stechen", "Die Katze war es zuglimit 30"])
def test_german_alone_plays_a_whole_game_in_chat_by_following_the_hints(chat, game):
    chat.say("Ann", "language de")
    lines = [f"neu {game}", "mitspielen", "mitmachen!", "beitreten", "los"]
    for user, line in zip([*PEOPLE[:4], "Ann"], lines, strict=True):
        assert not chat.say(user, line)
    while not (match := chat.match()).outcome:
        user = PEOPLE[match.to_act[0]]
        assert not chat.say(user, [*examples(chat.answer(user, "zeigen")), "1"][0])
    assert "von 1" in chat.answer("Ann", "spielstand")
    assert not chat.say("Ann", "revanche")
    assert not re.search(r"\b(the|is|you|Say)\b", repr([(m.text, m.buttons) for _, m in chat.log]))


@pytest.mark.parametrize(
    ("arguments", "lines"),
    [
        (
            "black-cat --seat 0",
            ["auslegen", *["zudecken", "1 auf 2", "3 auf 4", "Wo ist der Speck?", "aufdecken"] * 4],
        ),
        ("blame-the-cat --variant turn-limit=20", ["ziehen", "nimm von Ost", "nimm von West"] * 9),
    ],
)
def test_german_alone_plays_a_whole_game_at_the_terminal(tmp_path, arguments, lines):
    shown = run(
        f"play {arguments} --seed 1 --language de --save {tmp_path}/g.json", "\n".join(lines)
    )
    assert Match.loads((tmp_path / "g.json").read_bytes()).outcome
    assert "nicht verstanden" not in shown


def test_the_terminal_explains_asks_back_and_calls_one_person_you():
    lines = [
        "rules",
        "rules 7, please",
        "lay out",
        "cover",
        "move 1 2",
        "move 3 4",
        "ask cheese",
        "small",
    ]
    shown = run("play black-cat --seat 0", "\n".join(lines))
    assert shown.count("The cat hides food") == 2
    assert re.search(
        "(?s)BC-7: .*You cover the row.*Which cheese.*Where is the small cheese", shown
    )


def test_output_that_is_no_terminal_stays_english_unless_asked():
    assert "Round 1" in run("play black-cat", LC_ALL="de_DE.UTF-8")
    assert "The cat hides" in run("rules black-cat --brief", LC_ALL="de_DE.UTF-8")
    assert "Die Katze" in run("--language de rules black-cat --brief")
    assert "only 3 hats" in run("rules black-cat --brief --variant fewer-hats=3")
    assert run("rules black-cat 11").startswith("BC-11 ")
    assert "Du bekommst" in run(f"replay {CASES}/solved.json --seat 1 --language de")
    assert "use one of en, de" in run("play black-cat --language xx", status=2)
