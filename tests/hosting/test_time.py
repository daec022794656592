"""Pacing, deadlines and redelivery, in virtual time."""

from itertools import pairwise

import pytest
from chat import PEOPLE, Chat
from support import worked_out
from wordless import Glimpsing, Napping, Padded

from tabletop_rules import create
from tabletop_rules.hosting import Host


def sent_at(chat, words):
    return [now for now, message in chat.log if message.user is None and words in message.text]


@pytest.mark.parametrize("gap", [3, 20])
def test_black_cat_is_a_memory_game_at_20_messages_a_minute_and_slower(chat, gap):
    chat.gap = gap
    for user, line in [
        ("Ann", "new black-cat"),
        *[("Ann", "bot")] * 3,
        ("Ann", "seat 1"),
        ("Ann", "start"),
    ]:
        chat.say(user, line)
    for number in (1, 2):
        chat.until(lambda number=number: chat.text().count("Where is") == number)
        assert not any(words in chat.text() for words in ("Remember", "moves to", "Under hat"))
        assert chat.match().view().runs == ()
        chat.wait(4)
        assert chat.match().view().runs == ()
        chat.say("Ann", chat.button("hat 1"))
        assert chat.match().view().runs[0].seat == 1

    public = [(now, message.text) for now, message in chat.log if message.user is None]
    assert len(sent_at(chat, "moves to")) == 4
    for (now, text), (later, _) in pairwise(public):
        assert later - now >= (5 if "Remember" in text else 3)


def test_a_quick_cat_cannot_hurry_the_frames_or_let_a_mouse_peek(chat):
    chat.start("black-cat", 3)
    for line in ("lay out", "cover", "move 1 2", "move 3 4", "ask bacon"):
        chat.say("Ann", line)
    chat.until(lambda: "Remember" in chat.text())
    assert "bacon" not in chat.answer("Bo", "look")
    chat.until(lambda: "Where is" in chat.text())
    assert [len(sent_at(chat, words)) for words in ("Remember", "moves to")] == [1, 2]
    assert "Remember" not in chat.text()
    press = chat.button("hat 2")
    assert not chat.say("Cy", press) + chat.say("Bo", press)
    assert [(place.seat, place.on_top) for place in chat.match().view().runs] == [
        (2, True),
        (1, False),
    ]


def test_frames_that_wait_are_merged(chat):
    chat.start_race(5)
    for user in PEOPLE[1:4]:
        chat.say(user, "1")
    count = len(chat.log)
    chat.wait(30)
    assert [message.text.count(" sits ") for _, message in chat.log[count:]] == [3]


def test_an_unsent_message_is_offered_every_30_seconds_until_it_is_settled(chat):
    (first,) = chat.host.handle("r", "Ann", "Ann", "new black-cat")
    offers = []
    for second in range(1, 100):
        chat.now += 1
        offers += [(second, message) for message in chat.host.tick()]
    assert offers == [(30, first), (60, first), (90, first)]
    for _ in range(2):
        chat.host.sent(first.id, ref="9001")
    for nothing in (None, 12345):
        chat.host.sent(nothing)
        chat.host.failed(nothing)
    chat.now += 30
    assert (chat.host.tick(), chat.host.ref(first.id), chat.host.ref(None)) == ([], "9001", None)


def test_no_question_is_offered_while_the_row_has_not_been_sent(chat):
    chat.start("black-cat", 3)
    chat.wait(6)
    offered = []
    for line in ("lay out", "cover", "move 1 2", "move 3 4", "ask bacon"):
        offered += chat.host.handle("r", "Ann", "Ann", line)
    for _ in range(90):
        chat.now += 4
        offered += chat.host.tick()
    assert len({message.id for message in offered if message.user is None}) == 1
    chat.until(lambda: "Where is" in chat.text())
    assert (len(sent_at(chat, "Remember")), "Remember" in chat.text()) == (1, False)


def test_a_frame_that_fails_does_not_leave_the_one_before_it_on_show(chat):
    chat.start("black-cat", 3)
    for line in ("lay out", "cover", "move 1 2", "move 3 4", "ask bacon"):
        chat.say("Ann", line)
    chat.until(lambda: "Remember" in chat.text())
    chat.now += 9
    (lost,) = chat.host.tick()
    chat.host.failed(lost.id)
    chat.until(lambda: "Where is" in chat.text())
    assert "Remember" not in chat.text()


def test_an_overwrite_that_fails_late_is_made_before_the_question(chat):
    chat.start("black-cat", 3)
    for line in ("lay out", "cover", "move 1 2", "move 3 4", "ask bacon"):
        chat.say("Ann", line)
    chat.until(lambda: "Remember" in chat.text())
    chat.now += 9
    (slow,) = chat.host.tick()
    chat.now += 63
    chat.take([message for message in chat.host.tick() if message != slow])
    chat.host.failed(slow.id)
    chat.until(lambda: "Where is" in chat.text())
    assert not any(words in chat.text() for words in ("Remember", "moves to"))


def test_a_message_that_cannot_be_overwritten_does_not_silence_the_room(chat):
    chat.start("black-cat", 3)
    for line in ("lay out", "cover", "move 1 2", "move 3 4", "ask bacon"):
        chat.say("Ann", line)
    chat.until(lambda: "Remember" in chat.text())
    gone = f"ref-{chat.log[-1][1].id}"
    for _ in range(15):
        chat.now += 3
        for message in chat.host.tick():
            chat.host.failed(message.id) if chat.host.ref(message.replaces) == gone else chat.take(
                [message]
            )
    assert (len(sent_at(chat, "moves to")), len(sent_at(chat, "Where is"))) == (2, 1)


def test_the_same_move_twice_can_be_seen_to_be_two(chat):
    chat.start("black-cat moved-hats=3", 3)
    for line in ("lay out", "cover", *["move 1 4"] * 3, "ask bacon"):
        chat.say("Ann", line)
    chat.until(lambda: "Where is" in chat.text())
    moves = [message.text.split("\n") for _, message in chat.log if "moves to" in message.text]
    assert [lines[1:] for lines in moves] == [
        [],
        ["That is 2 times in a row."],
        ["That is 3 times in a row."],
    ]


def test_a_notice_leaves_the_row_on_show_and_a_stop_does_not(chat):
    chat.start("black-cat", 3)
    for user, line in [("Ann", "lay out"), ("Bo", "leave"), ("Ann", "stop")]:
        chat.say(user, line)
        chat.wait(18, 3)
        assert ("Remember" in chat.text()) == (line != "stop")
    assert "Bo has left" in chat.text()


def test_a_private_fleeting_report_is_shown_and_then_overwritten(chat):
    chat.restart(games=[Glimpsing])
    chat.start("black-cat glimpsing", 3)
    for line in ("lay out", "cover"):
        chat.say("Ann", line)
    for _ in range(3):
        chat.wait(1)
        assert chat.text("Bo") == "Glimpse."
    chat.wait(1)
    assert chat.text("Bo") == "…"


def test_a_view_of_any_length_reaches_the_room(monkeypatch):
    chat = Chat("sqlite://", games=[Padded])
    for size in [*range(875, 900), *range(930, 955), 3000]:
        monkeypatch.setattr(Padded, "size", size)
        chat.start("black-cat padded", 3, room=str(size))
        chat.wait(24, 3)
        assert chat.text(room=str(size)).count("x") == size
        assert chat.log[-1][1].buttons
        chat.say("Ann", "stop", str(size))
        chat.wait(3, 3)


@pytest.mark.parametrize(("delay", "played_after"), [(0, 120), (40, 160), (600, 720)])
def test_a_deadline_counts_from_delivery_however_long_that_takes(chat, delay, played_after):
    chat.start("black-cat", 3)
    chat.wait(9)
    chat.say("Ann", "lay out")
    chat.wait(30, 3)
    opened, messages = chat.now, chat.host.handle("r", "Ann", "Ann", "cover")
    for _ in range(0, delay, 10):
        chat.now += 10
        chat.host.tick()
    chat.take(messages)
    chat.until(lambda: len(chat.match().entries) > 2, 10)
    assert chat.now - opened == played_after


@pytest.mark.parametrize("order", ["move first", "deadline first"])
def test_a_deadline_and_a_move_settle_a_decision_once(chat, order):
    chat.start_race()
    chat.say("Cy", "1")
    press = chat.button("hat 2")
    chat.now += 125
    steps = [lambda: chat.say("Bo", press), lambda: chat.take(chat.host.tick())]
    for step in steps if order == "move first" else steps[::-1]:
        step()
    chat.wait(60, 3)
    assert [entry.by for entry in chat.match().entries[5:]] == [2, 1]
    assert ("Bo is late" in chat.text()) == (order == "deadline first")


def test_a_race_ends_after_a_restart_past_its_deadline(chat):
    chat.start_race()
    chat.restart()
    chat.now += 3600
    chat.wait(120, 10)
    assert chat.match().view().runs == ()  # The players are not blamed for the outage.
    chat.wait(10, 10)
    assert chat.match().view().phase == "lifting"


def test_a_run_is_refused_until_the_question_has_gone_out(chat):
    chat.start("black-cat", 3)
    for line in ("lay out", "cover", "move 1 2", "move 3 4", "ask bacon"):
        chat.say("Ann", line)
    while True:
        assert chat.answer("Bo", "1") == "Watch the table: the race has not begun."
        chat.now += 1
        messages = chat.host.tick()
        if any("Where is" in message.text for message in messages):
            break
        chat.take(messages)
    chat.now += 20
    assert "has not begun" in chat.answer("Bo", "1")  # It has been offered, but not yet sent.
    assert "has not begun" in chat.answer("Bo", messages[-1].buttons[0].command)
    chat.take(messages)
    assert not chat.say("Cy", "1") + chat.say("Bo", "1")
    assert [(run.seat, run.on_top) for run in chat.match().view().runs] == [(2, 1), (1, 0)]


def test_a_warning_names_who_is_awaited(chat):
    chat.start_race(4)
    chat.say("Cy", "1")
    chat.wait(89)
    assert "seconds left" not in chat.text()
    chat.wait(1)
    assert "Bo and Di: 30 seconds left." in chat.text()


@pytest.mark.parametrize("game", ["black-cat", "blame-the-cat turn-limit=40"])
def test_a_hosted_event_is_worked_out_once(chat, game):
    name, *variants = game.split()
    with worked_out(create(name, 4, variants)) as events:
        chat.start(game, 2, 2)
        chat.say("Ann", "leave")
        chat.until(lambda: "Rematch" in repr(chat.log[-1]) or "stopped" in chat.text(), 20)
    assert events == [entry.event for entry in chat.match().entries]


@pytest.mark.parametrize("moves", range(7))
@pytest.mark.parametrize("leaver", ["Ann", "Bo", "Cy"])
def test_black_cat_ends_whoever_leaves_in_whichever_phase(chat, leaver, moves):
    leave_and_finish(chat, "black-cat", 3, leaver, moves + (moves > 2))


@pytest.mark.parametrize("moves", range(4))
@pytest.mark.parametrize("leaver", PEOPLE[:4])
def test_blame_the_cat_ends_whoever_leaves_on_whichever_turn(chat, leaver, moves):
    leave_and_finish(chat, "blame-the-cat turn-limit=12", 4, leaver, moves)


def leave_and_finish(chat, game, people, leaver, moves):
    chat.restart(pace=0)
    chat.start(game, people)
    for _ in range(moves):
        chat.play_one(lambda legal: legal[0])
    chat.say(leaver, "leave")
    for _ in range(100):
        if (match := chat.match()).outcome:
            break
        chat.wait(5, 5) if match.players[match.to_act[0]] == leaver else chat.play_one()
    assert match.outcome
    assert "is late" not in chat.text()


def test_a_bot_keeps_the_seat_of_whoever_is_away_until_they_are_back(chat):
    chat.start("black-cat", 3)
    chat.until(lambda: "Ann is away" in chat.text(), 10)
    chat.wait(30)
    assert chat.match().view().phase == "searching"
    for user, line in [("Ann", "join"), ("Bo", "1"), ("Cy", "1")]:
        assert not chat.say(user, line)
    chat.wait(100, 10)
    assert chat.match().view().phase == "lifting"


@pytest.mark.parametrize("lines", [[], ["lay out", "nap"]])
def test_coming_and_going_cannot_put_off_a_deadline(chat, lines):
    chat.restart(games=[Napping])
    chat.start("black-cat napping", 3)
    for line in lines:  # A nap reports nothing, so only the footer puts the next decision.
        chat.wait(12, 3)
        chat.say("Bo", "leave")
        chat.say("Ann", line)
    for _ in range(45):
        chat.say("Bo", "leave")
        chat.wait(3, 3)
        chat.say("Bo", "join")
    assert len(chat.match().entries) > len(lines)


@pytest.mark.parametrize("how", ["lobby", "silence", "leaving"])
def test_an_abandoned_room_ends_and_is_free_for_another_game(chat, how):
    chat.say("Ann", "new blame-the-cat") if how == "lobby" else chat.start("blame-the-cat", 1, 3)
    if how == "leaving":
        chat.say("Ann", "leave")
    chat.until(lambda: any(end in chat.text() for end in ("closed", "stopped", "guilty")), 20)
    count = len(chat.log)
    chat.wait(7200, 600)
    assert (len(chat.log), len(chat.host.records("r"))) == (count, how != "lobby")
    assert not chat.say("Bo", "new black-cat")


def test_the_question_is_a_new_message_and_the_row_is_only_ever_an_edit(chat):
    chat.start_race()
    for _, message in chat.log:
        if "Where is" in message.text:
            assert message.replaces is None
        assert message.fleeting == ("Remember" in message.text or "moves to" in message.text)
        assert message.replaces or not message.fleeting


def test_a_row_that_cannot_be_put_in_is_shown_in_another_message(chat):
    chat.start("black-cat", 3)
    chat.wait(6)
    chat.say("Ann", "lay out")
    chat.now += 3
    (row,) = chat.host.tick()
    chat.host.failed(row.id)
    chat.until(lambda: "Remember" in chat.text())
    assert chat.text().count("…") == 1


@pytest.mark.parametrize("restart", [False, True])
def test_a_clock_set_back_an_hour_costs_a_pace_at_most(chat, restart):
    chat.say("Di", "new black-cat", "lobby")
    chat.start("black-cat", 3)
    for line in ("lay out", "cover", "move 1 2", "move 3 4", "ask bacon"):
        chat.say("Ann", line)
    chat.until(lambda: "Remember" in chat.text())
    chat.now = chat.last_sent = chat.now - 3600
    if restart:
        chat.restart()
    chat.wait(9)
    assert "covers the row" in chat.text()
    chat.until(lambda: "Where is" in chat.text())
    chat.wait(50, 10)
    chat.now = chat.last_sent = chat.now - 3600
    chat.wait(124, 2)  # The time since the room last changed is given back.
    assert "is late" in chat.text()
    chat.wait(1200, 100)
    assert "table is closed" in chat.text(room="lobby")


@pytest.mark.parametrize("game", ["black-cat", "blame-the-cat"])
def test_when_four_walk_away_the_room_is_free_within_six_deadlines(chat, game):
    chat.start(game, 4)
    chat.wait(6 * 120, 3)
    assert "Nobody is playing" in chat.text()
    assert not chat.say("Ed", "new black-cat")


def test_after_each_long_time_with_no_host_the_time_starts_afresh(chat):
    chat.start_race()
    for _ in range(4):
        chat.wait(110, 10)
        chat.now += 140
        chat.restart()
    chat.wait(119)
    assert chat.match().view().runs == ()
    chat.wait(2)
    assert chat.match().view().runs


def test_a_move_while_messages_are_not_getting_through_costs_the_others_no_time(chat):
    chat.start_race(4)
    chat.wait(10)
    unsent = chat.host.handle("r", "Bo", "Bo", "1")
    chat.now += 50
    unsent += chat.host.handle("r", "Cy", "Cy", "1")
    chat.now += 10
    chat.take(unsent)
    chat.wait(109)
    assert len(chat.match().view().runs) == 2
    chat.wait(1)
    assert len(chat.match().view().runs) == 3


@pytest.mark.parametrize("fate", ["lost", "refused"])
def test_while_the_row_cannot_be_taken_away_no_race_opens_and_nobody_is_late(chat, fate):
    chat.start("black-cat", 3)
    for line in ("lay out", "cover", "move 1 2", "move 3 4", "ask bacon"):
        chat.say("Ann", line)
    chat.until(lambda: "Remember" in chat.text())
    for _ in range(240):
        chat.now += 30
        for message in chat.host.tick() if fate == "refused" else ():
            chat.host.failed(message.id)
        chat.host.tick()
    assert "has not begun" in chat.answer("Bo", "1")
    chat.until(lambda: "Where is" in chat.text())
    assert ("Remember" in chat.text(), len(chat.match().entries)) == (False, 5)


def test_a_message_keeps_its_nonce_and_a_new_database_has_others():
    nonces = []
    for _ in range(2):
        chat = Chat("sqlite://")
        (first,) = chat.host.handle("r", "Ann", "Ann", "new black-cat")
        chat.now += 30
        assert [message.nonce for message in chat.host.tick()] == [first.nonce]
        nonces.append(first.nonce)
    assert nonces[0] != nonces[1]


@pytest.mark.parametrize("seconds", [6, 15, 21])
def test_a_row_that_could_not_be_taken_away_goes_when_the_platform_is_back(chat, seconds):
    chat.start("black-cat", 3)
    for line in ("lay out", "cover", "move 1 2", "move 3 4", "ask bacon"):
        chat.say("Ann", line)
    chat.until(lambda: "Remember" in chat.text())
    for _ in range(seconds):
        chat.now += 1
        for message in chat.host.tick():
            chat.host.failed(message.id)
    chat.until(lambda: "not begun" not in chat.answer("Bo", "look"))
    assert "Remember" not in chat.text()


def test_glue_that_cannot_edit_gets_no_blanks(chat, monkeypatch):
    monkeypatch.setattr(chat.host, "sent", lambda id, ref: Host.sent(chat.host, id))
    chat.start_race()
    assert (chat.text().count("moves to"), chat.text().count("…")) == (2, 0)


def test_whom_the_table_waits_for_is_said_even_if_the_row_cannot_be_shown(chat):
    chat.start("black-cat", 3)
    queue = chat.host.handle("r", "Ann", "Ann", "lay out", "a key")
    arrived = []
    for _ in range(60):
        for message in queue:
            if "Remember the row" in message.text:
                chat.host.failed(message.id)
            else:
                arrived.append(message.text)
                chat.host.sent(message.id, f"ref-{message.id}")
        chat.now += 1
        queue = chat.host.tick()
    assert "Waiting for Ann" in "\n".join(arrived)
