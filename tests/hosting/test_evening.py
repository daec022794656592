"""An evening in a chat room: levels, time, pauses, the score, admins and latecomers."""

import re

from chat import PEOPLE

from tabletop_rules import Match

CARD = re.compile(r"\b(?:10|[2-9JQK])[CDHS]\b")


def test_bots_have_levels_and_the_hard_one_is_quicker(chat):
    chat.say("Ann", "new black-cat")
    assert "easy, hard" in chat.answer("Ann", "bot clever")
    for line in ("bot easy", "bot hard", "start", "lay out", "cover", "move 1 2", "move 3 4"):
        assert not chat.say("Ann", line)
    chat.say("Ann", "ask bacon")
    chat.until(lambda: chat.match().view().phase == "lifting")
    assert [run.seat for run in chat.match().view().runs] == [2, 1]


def test_a_deadline_is_set_for_a_room_and_kept_for_its_rematch(chat):
    chat.say("Ann", "new black-cat")
    for line in ("deadline", "deadline soon", "deadline -5"):
        assert "has 120 seconds" in chat.answer("Ann", line)
    for line in ("deadline 0", f"deadline {'9' * 400}"):
        assert "from 5 to" in chat.answer("Ann", line)
    assert "'join' first" in chat.answer("Bo", "deadline 300")
    for line in ("deadline 300", "bot", "bot", "start"):
        assert not chat.say("Ann", line)
    chat.wait(297, 3)
    assert ("Ann: 75 seconds left." in chat.text(), chat.match().entries) == (True, ())
    chat.wait(12, 3)
    assert "Ann is late" in chat.text()
    for line in ("deadline 600", "stop", "rematch"):
        assert not chat.say("Ann", line)
    assert "has 600 seconds" in chat.answer("Ann", "deadline")


def test_a_pause_stops_the_deadline_and_takes_no_move(chat):
    chat.start_race()
    chat.wait(60, 10)
    assert "no seat" in chat.answer("Stranger", "pause")
    assert "not paused" in chat.answer("Bo", "resume")
    chat.say("Bo", "pause")
    chat.restart()
    chat.wait(3600, 60)
    assert "Bo has paused" in chat.text()
    assert chat.answer("Cy", "1") == "The game is paused."
    chat.say("Cy", "resume")
    chat.wait(58)
    assert chat.match().view().runs == ()
    chat.wait(3)
    assert len(chat.match().view().runs) == 2


def test_no_hat_moves_during_a_pause(chat):
    chat.start("black-cat", 3)
    for line in ("lay out", "cover", "move 1 2", "move 3 4", "ask bacon", "pause"):
        chat.say("Ann", line)
    chat.wait(300, 3)
    assert "has paused" in chat.text()
    assert not any("Remember" in message.text for _, message in chat.log)
    chat.say("Ann", "resume")
    chat.until(lambda: "Where is" in chat.text())
    assert sum("moves to" in message.text for _, message in chat.log) == 2


def test_a_pause_takes_the_row_away_and_it_comes_back(chat):
    chat.start("black-cat", 3)
    chat.say("Ann", "lay out")
    chat.until(lambda: "Remember" in chat.text())
    chat.say("Bo", "pause")
    chat.wait(15, 3)
    assert ("Remember" in chat.text(), "has paused" in chat.text()) == (False, True)
    chat.say("Bo", "resume")
    chat.until(lambda: "As before the pause:\nRound 1. Remember" in chat.text())
    chat.say("Ann", "cover")
    chat.until(lambda: "Remember" not in chat.text())


def test_a_latecomer_does_not_inherit_the_end_of_a_leavers_time(chat):
    chat.start("black-cat", 3)
    chat.wait(115, 5)
    for user, line in [("Ann", "pause"), ("Ann", "leave"), ("Ed", "join 0"), ("Ed", "resume")]:
        assert not chat.say(user, line)
    chat.wait(115, 5)
    assert chat.match().entries == ()


def test_a_pause_of_a_day_frees_the_room(chat):
    chat.start("black-cat", 3)
    chat.say("Ann", "pause")
    chat.wait(25 * 3600, 1800)
    assert "has lasted a day" in chat.text()


def test_the_score_counts_finished_matches_by_user_whatever_their_seat(chat):
    wins = dict.fromkeys(PEOPLE[:4], 0)
    chat.start("blame-the-cat turn-limit=3", 4)
    for _ in range(3):
        chat.play_out()
        for seat in chat.match().outcome.winners:
            wins[chat.match().players[seat]] += 1
        assert not chat.say("Ann", "rematch") + chat.say("Ann", "start")
    chat.say("Ann", "stop")
    lines = chat.answer("Stranger", "score").split("\n")[1:]
    assert sorted(lines) == [f"{name}: {count} of 3" for name, count in wins.items()]


def test_an_admin_stops_and_kicks_with_no_seat_and_nobody_else_can(chat):
    chat.start("black-cat", 4)
    assert "Only an admin" in chat.answer("Ann", "kick Bo")
    assert "Only an admin" in chat.answer("Ann", "kick Bo", None, admin=True)
    assert "1 is Bo" in chat.answer("Mod", "kick Zed", admin=True)
    assert not chat.say("Mod", "kick @bo", admin=True) + chat.say("Mod", "kick 2", admin=True)
    for line in ("join", "stop", "1"):
        assert chat.answer("Bo", line).startswith(("You have no seat", "You have left"))
    assert "cannot join it again" in chat.answer("Cy", "join")
    assert not chat.say("Cy", "look")[0].secret
    assert "no seat" in chat.answer("Mod", "lay out", admin=True)
    assert not chat.say("Mod", "stop", admin=True)
    chat.wait(12, 3)
    assert "An admin has put Bo out" in chat.text()
    assert "An admin has stopped the game" in chat.text()
    assert not chat.say("Ed", "new blame-the-cat") + chat.say("Mod", "stop", admin=True)


def test_a_latecomer_takes_a_bots_seat_and_gets_its_hand(chat):
    chat.start("blame-the-cat turn-limit=8", 3, 1)
    chat.play_one(lambda legal: legal[0])
    assert not chat.say("Ed", "join")
    assert set(CARD.findall(chat.text("Ed"))) == set(chat.match().view(3).hand)
    chat.restart()
    chat.play_out()
    assert "Ed takes over from Bot" in chat.text()
    assert Match.loads(chat.host.records("r")[0]).players == ("Ann", "Bo", "Cy", "Ed")


def test_a_latecomer_takes_a_leavers_seat_and_the_leaver_gets_no_other(chat):
    chat.start("blame-the-cat", 3, 1)
    chat.say("Bo", "leave")
    assert "That seat is taken" in chat.answer("Ed", "join 0")
    assert not chat.say("Ed", "join 1")
    told = chat.text("Bo")
    assert "cannot join it again" in chat.answer("Bo", "join")
    assert not CARD.search(chat.answer("Bo", "look"))
    for _ in range(2):
        chat.play_one(lambda legal: legal[0])
    assert (chat.match().players[1], chat.text("Bo")) == ("Ed", told)


def test_a_rematch_seats_nobody_who_left_or_is_away(chat):
    chat.start("black-cat", 4)
    chat.until(lambda: "Ann is away" in chat.text(), 10)
    chat.say("Bo", "stop")
    assert not chat.say("Cy", "leave")
    assert not chat.say("Bo", "rematch") + chat.say("Bo", "start")
    assert chat.match().players == ("Di", "Bot", "Bo", "Bot 2")
