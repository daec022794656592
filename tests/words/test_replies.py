"""What a language model is told, and how its reply is read."""

import json
import re
from random import Random

import pytest
from cheat import Cheat
from connect_four import ConnectFour
from goofspiel import Goofspiel
from hearts import Hearts
from liars_dice import Bid, LiarsDice
from support import dealt, played_out
from tic_tac_toe import TicTacToe

from tabletop_rules import Match, UsageError, create, text, to_data
from tabletop_rules.machines.blame_the_cat import Draw, Trade
from tabletop_rules.text import NotUnderstood

GAMES = [create("black-cat"), create("blame-the-cat"), Hearts(), Cheat(3), ConnectFour()]
GAMES += [Goofspiel(), LiarsDice(), TicTacToe()]
FORMS = [
    "MOVE",
    "[MOVE]",
    "Action: MOVE",
    "**Action:** MOVE",
    "Thought: it is close.\r\nAction: [MOVE]\r\nReason: it keeps my options open.",
    "Final answer:\nMOVE",
    "My move is MOVE.",
    "I will MOVE.",
    "Hmm, a hard one. I\u2019ll MOVE because it is safest!",
    "I choose MOVE",
    "<action>MOVE</action>",
    "Let me see.\n<action>\nMOVE\n</action>\nGood luck!",
    '{"action": "MOVE"}',
    'Here: {"reasoning": "Not [pass], I think.", "move": "MOVE"}',
    '```json\n{"action": "[MOVE]"}\n```',
    "```\nMOVE\n```",
    "My turn:\n```text\nMOVE\n```",
    "`MOVE`",
    "I could [pass], but that is weak. So: [MOVE]",
    "I considered [pass] but I choose **[MOVE]**.",
    "<think>Action: pass</think>\nMOVE",
    "The others look strong.\n\nMOVE",
    "\\boxed{MOVE}",
    "[I will MOVE.]",
    "Action: MOVE\n\nAfter that, I plan to [pass].",
    "I choose [MOVE]. The alternative was [pass].",
    "[MOVE]\n\nThis sets up a follow-up at [pass].",
    "I'll play **[MOVE]** to keep control.<|im_end|>",
    "[MOVE] Good luck!\n```\n. X .\n. . O\n```",
    "It's not worth the risk: [MOVE]",
    "To avoid losing I must play [MOVE]",
    "Since I have nothing to lose, I will MOVE, which is safe.",
    "The best move is to MOVE.",
    "Decision: MOVE (the safe one)",
    "{'action': 'MOVE'}",
    "<thinking>Maybe [pass]... no.</thinking>\nMOVE",
    "Action: pass\nWait, that is wrong.\nAction: MOVE",
]


def positions(game):
    record, rng = played_out(game, seed=3), Random(0)
    moves = [at for at, entry in enumerate(record.entries) if isinstance(entry.by, int)]
    for at in rng.sample(moves, 5):
        yield record.fork(at), record.entries[at]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_move_is_read_in_each_form_that_models_write(game):
    for match, entry in positions(game):
        move = " ".join(text.commands(match, [entry.event])[0])
        replies = [form.replace("MOVE", move) for form in FORMS]
        for reply in replies:
            assert text.read_reply(match, entry.by, reply) == entry.event, reply


def blame():
    return dealt("2D 3D", "5D 6D", "5S 6S", "2H 3H 4H 5H")


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "I am not sure.",
        "[draw] or [accuse 2D 3D]",
        "My options: [draw], [accuse 2D 3D]",
        "1. [draw]\n2. [accuse 2D 3D]",
        "- draw\n- accuse 2D 3D",
        "I will not draw.",
        "I won't [draw].",
        "I should avoid playing [draw]",
        "I decided not to [draw].",
        "It would be a mistake to [draw].",
        "Let me see:\n- Option A: [accuse 2D 3D]\n- Option B: [draw]",
        "First look at [draw]. This would give me three cards, which",
        "Action: draw\nActually no, accuse.",
        "[draw]\n\nWait, that is wrong. Let me accuse instead.",
        "Should I [draw]?",
        "draw?",
        "Maybe [draw]",
        "[draw] would be a mistake.",
        "[accuse 2D 3D] is better than [draw]",
        "If East has hearts, I will draw.",
        "I will draw. I will accuse 2D 3D.",
        "I will draw or accuse.",
        "<action>draw</action><action>accuse 2D 3D</action>",
        "I could [draw]. My move: [dance]",
        "<think>I will draw. [draw]",
        '{"action": null}',
        '{"action": ["draw", "pass"]}',
        '{"type": "dance"}',
        '{"a":' * 5000,
        "[" * 100_000,
        "Action: " * 50_000,
        "I will " + "not " * 50_000,
        "`" * 100_000,
        "<think" * 100_000,
    ],
    ids=lambda reply: reply[:30],
)
def test_a_reply_with_no_clear_move_is_never_guessed(reply):
    with pytest.raises(NotUnderstood):
        text.read_reply(blame(), 0, reply)


@pytest.mark.parametrize(
    ("reply", "event"),
    [
        ("My hand is [2D, 3D]. I will draw a card.", Draw()),
        ("[draw] because [accuse 2D 3D] can wait", Draw()),
        ("I will draw. I will win this!", Draw()),
        ("Reasoning. " * 5000 + "[draw]", Draw()),
        ("I would like to trade the 2 of diamonds with East.", Trade(1, "2D")),
        ("Action: trade 9C with East", Trade(1, "9C")),
    ],
    ids=lambda value: str(value)[:30],
)
def test_other_words_and_brackets_do_not_hide_the_move(reply, event):
    assert text.read_reply(blame(), 0, reply) == event


def test_an_events_data_is_read_unless_its_numbers_could_count_from_one():
    assert text.read_reply(Match(LiarsDice()), 0, json.dumps(to_data(Bid(2, 5)))) == Bid(2, 5)
    assert text.read_reply(Match(TicTacToe()), 0, '{"type": "mark", "cell": "B2"}').cell == 4
    with pytest.raises(NotUnderstood):
        text.read_reply(Match(ConnectFour()), 0, '{"type": "drop", "column": 4}')


def test_a_moves_values_may_have_keys_of_their_own():
    reply = '{"thoughts": "Safe.", "action": "bid", "count": 2, "face": 5}'
    assert text.read_reply(Match(LiarsDice()), 0, reply) == Bid(2, 5)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_a_prompt_has_the_rules_the_news_the_view_and_moves_that_can_be_played(game):
    for match, entry in positions(game):
        seat = entry.by
        prompt = text.prompt(match, seat)
        lines = [text.describe(match, report, viewer=seat) for report in match.feed(seat)]
        assert text.how_to_play(game) in prompt
        assert "\n".join([*filter(None, lines)][-100:]) in prompt
        assert text.describe(match, match.view(seat), viewer=seat) in prompt
        listed = re.findall(r"\[.*?\]", prompt.partition("Your legal moves:")[2])
        events = {text.read_reply(match, seat, move) for move in listed[:20]}
        assert events <= set(match.legal(seat))
        assert len(listed) == len(match.legal(seat)) or len(listed) < 100 < len(match.legal(seat))


def test_hundreds_of_moves_are_summarised():
    assert "Any of 286 moves like these: [pass " in text.prompt(Match(Hearts(), seed=3), 0)


def test_a_prompt_is_the_same_whatever_the_others_hold():
    other = dealt("2D 3D", "7C 8C", "9D 9S", "2S 3S 4S 5H", hidden="KH")
    assert text.prompt(blame(), 0) == text.prompt(other, 0)
    with pytest.raises(UsageError, match="for a seat"):
        text.prompt(other, None)
