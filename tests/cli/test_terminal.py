"""`play` in a real pseudo-terminal, read through a terminal emulator."""

import os
import re
import signal
import sys
import time
from itertools import permutations

import pexpect
import pyte
import pytest
from support import ROOT, case, laid_out

from tabletop_rules import Match, text
from tabletop_rules.cli._keyboard import Keyboard
from tabletop_rules.cli._layout import narrowed
from tabletop_rules.machines.black_cat import HatMoved

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals"),
]


def heed_ctrl_c():
    """Tests that run as a shell's background job would hand down an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Terminal:
    def __init__(self, line, *more, size=(80, 24), **environment):
        arguments = ["-m", "tabletop_rules", "play", *line.split(), *map(str, more)]
        environment = {
            **os.environ,
            "TERM": "xterm",
            "LANGUAGE": "",
            "LC_ALL": "C.UTF-8",
            "COLUMNS": "",
            "LINES": "",
            **environment,
        }
        self.child = pexpect.spawn(
            sys.executable,
            arguments,
            env=environment,
            dimensions=size[::-1],
            preexec_fn=heed_ctrl_c,
        )
        self.child.delaybeforesend = None
        self.screen = pyte.HistoryScreen(*size)
        self.stream, self.raw = pyte.ByteStream(self.screen), b""

    def ready(self):
        assert self.wait_for("Press Enter when you are ready")
        self.child.sendline()
        return self

    def type(self, hint, line):
        assert self.wait_for(hint)
        self.child.sendline(line)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def wait_for(self, pattern):
        """Read a frame at a time until the screen matches. Returns `None` if the program ends."""
        until = time.monotonic() + 60
        while not (found := re.search(pattern, self.text)):
            ended = self.child.expect([b"\x1b8", pexpect.EOF], timeout=until - time.monotonic())
            data = self.child.before + (b"" if ended else b"\x1b8")
            self.raw += data
            self.stream.feed(data)
            if ended:
                return None
        return found

    def status(self):
        self.wait_for("(?!)")
        self.child.close()
        assert b"Traceback" not in self.raw
        return self.child.exitstatus


def test_a_mouse_who_follows_the_hats_wins_a_whole_match(tmp_path):
    path = tmp_path / "game.json"
    terminal = Terminal("black-cat --seed 2 --pace 0.08 --bots easy --save", path, NO_COLOR="1")
    terminal.ready()
    for number in range(1, 5):
        shown = terminal.wait_for(rf"Round {number}\. Remember the row: ([^.]+)\.")[1]
        row = [item.split(maxsplit=1)[1] for item in " ".join(shown.split()).split(", ")]
        for _ in range(2):
            # Each move ends with the hats down, and the next begins with one a line higher.
            move = terminal.wait_for(r"\A.*\n.*\n.*\n.*_____(?s:.*)Hat (\d) moves to place (\d)")
            row.insert(int(move[2]) - 1, row.pop(int(move[1]) - 1))
            terminal.wait_for(r"\A.*\n.*_____")
            terminal.wait_for(r"\A.*\n\n\n\n.*_____")
        wanted = terminal.wait_for(r"Wanted: the (.+)\.\nType a hat")[1]
        assert "Remember" not in terminal.text
        assert not any(item in "".join(terminal.screen.display[1:11]) for item in row)
        terminal.child.sendline(str(row.index(wanted) + 1))
    terminal.type("play again", "quit")
    assert terminal.status() == 0
    assert not terminal.screen.history.top
    assert terminal.raw.index(b"\x1b[?1049h") < terminal.raw.index(b"Remember")
    assert terminal.raw.rindex(b"Remember") < terminal.raw.index(b"\x1b[?1049l")
    assert not re.search(rb"\x1b\[[0-9;]*3[0-7]m", terminal.raw)
    feed = Match.loads(path.read_bytes()).feed()
    assert [
        report.payee
        for report in feed
        if report.type == "paid" and 1 in (report.payer, report.payee)
    ] == [1] * 4
    assert "with the most cheese" in terminal.text


def test_bots_run_while_a_person_hesitates_and_what_was_typed_early_does_not_count():
    terminal = Terminal("black-cat --pace 0.05 --name", "[bold]\x1b[31m", PYTHONIOENCODING="ascii")
    terminal.ready().child.sendline("1")
    terminal.wait_for(r"(?s)(Violet|Red) sits.*(Violet|Red) sits.*Type a hat")
    terminal.child.sendline("2")
    assert terminal.wait_for(r"(?s)you are \[bold\]\?\[31m.*You sit [a-z ]* hat 2")
    terminal.child.sendeof()
    assert terminal.status() == 0


@pytest.mark.parametrize("moment", ["Remember the row", "Type a hat"])
def test_ctrl_c_leaves_cleanly_with_the_game_saved(tmp_path, moment):
    terminal = Terminal("black-cat --pace 0.1 --save", tmp_path / "game.json").ready()
    terminal.wait_for(moment)
    terminal.child.sendintr()
    assert terminal.status() == 0
    assert "You left the game" in terminal.text
    assert "Remember" not in terminal.text
    assert Match.loads((tmp_path / "game.json").read_bytes()).entries


def test_the_screen_is_cleared_between_hands():
    terminal, hands = Terminal("blame-the-cat --seed 1 --pace 0.01 --name A --name B"), {}
    terminal.ready()
    for name in "AB":
        terminal.wait_for(f"Pass the keyboard to {name}")
        assert not re.search(r"\b(10|[2-9JQK])[CDHS]\b", terminal.text)
        terminal.child.sendline()
        hands[name] = terminal.wait_for(r"Your hand: (.*)\.\nType")[1].split()
        if name == "A":
            terminal.child.sendline("draw")
            terminal.wait_for("Press Enter to hide your hand")
            terminal.child.sendline()
    assert not any(card in terminal.text for card in hands["A"])
    terminal.child.sendline("quit")
    assert terminal.status() == 0
    assert "Your hand" not in terminal.text


SHELL_GAME = [
    ("'cover'", "cover"),
    ("2 to go", "move 1 2"),
    ("1 to go", "move 3 4"),
    ("a question", "ask bacon"),
]


def runs(path):
    feed = Match.loads(path.read_bytes()).feed()
    return [(report.seat, report.hat, report.on_top) for report in feed if report.type == "ran"]


def test_two_people_finish_at_one_keyboard_and_the_second_seat_is_first_on_the_hat(tmp_path):
    path = tmp_path / "game.json"
    terminal = Terminal("black-cat --seats 3 --name Ann --name Bo --pace 0.03 --save", path).ready()
    for number in range(1, 5):
        terminal.wait_for(rf"Round {number}\. Remember")
        assert "Where is" not in terminal.text
        terminal.wait_for(r"hat 1 .* hat 5\nAnn +1 +2 +3 +4 +5\nBo +Q +W +E +R +T\n")
        assert terminal.text.count("Where is") == 1
        view = Match.loads(path.read_bytes()).view(0)
        hat = view.row.index(view.asked)
        terminal.child.send("qwert"[hat] + "12345"[hat])
        assert terminal.wait_for(f"Bo sits on hat {hat + 1}.\nAnn sits in front of hat {hat + 1}")
    terminal.type(r"Games won - Cat: 0, Ann: 0, Bo: 1\.\nPress Enter to play again", "quit")
    assert terminal.status() == 0
    assert [(seat, on_top) for seat, _, on_top in runs(path)] == [(2, True), (1, False)] * 4
    assert "Bo wins" in terminal.text


def test_four_race_at_once_only_a_first_press_counts_and_a_fifth_types(tmp_path):
    path, names = tmp_path / "game.json", " ".join(f"--name {name}" for name in "ABCDE")
    terminal = Terminal(f"black-cat --seats 6 {names} --pace 0.03 --save", path)
    assert terminal.wait_for("There is no row for E")
    terminal.child.send("\n1qaz")  # Ready, and four keys that come too early.
    terminal.wait_for("D +Z +X +C +V +B")
    terminal.child.send("vbD\x1b[A9!wq5")
    terminal.type("Type a hat.*\nE>", "2")
    terminal.wait_for("E sits")
    assert runs(path) == [(4, 3, True), (3, 2, True), (2, 1, True), (1, 4, True), (5, 1, False)]
    terminal.child.sendintr()
    assert terminal.status() == 0


def test_a_cat_who_shares_the_screen_hides_the_row_and_a_rematch_moves_everyone_on(tmp_path):
    path = tmp_path / "game.json"
    line = "black-cat --seats 3 --seat 0 --name Ann --name Bo --bots easy --pace 0.02 --save"
    terminal = Terminal(line, path).ready()
    terminal.type("'lay out'", "lay out")
    for _ in range(4):
        for hint, typed in SHELL_GAME:
            terminal.type(hint, typed)
            if typed != "cover":
                assert not re.search("Row|Remember|chocolate|black cat", terminal.text)
        terminal.wait_for("Where is the bacon(?s:.*)\nBo +1")
        assert not re.search("Row|Remember|chocolate|black cat", terminal.text)
        terminal.child.send(str(Match.loads(path.read_bytes()).view(0).row.index("bacon") + 1))
        terminal.type("'lift'", "lift")
    assert terminal.wait_for("play again")
    first = path.read_bytes()
    wins = [int(seat in Match.loads(first).outcome.winners) for seat in range(3)]
    terminal.child.sendline()
    assert terminal.wait_for("Ann is now Green. Bo is now Violet.")
    terminal.ready().type("Remember the row", "quit")
    assert terminal.status() == 0
    assert f"Games won - Cat: {wins[2]}, Ann: 0, Bo: {wins[1]}." in terminal.text
    assert path.read_bytes() == first
    second = Match.loads((tmp_path / "game-2.json").read_bytes())
    assert second.players == ("Cat", "Ann", "Bo")
    assert second.meta["tabletop-rules play"] == {
        "people": [1, 2],
        "bots": "easy,sensible,sensible",
    }


def test_nothing_is_timed_until_ready_or_during_a_pause(tmp_path):
    path = tmp_path / "game.json"
    terminal = Terminal("black-cat --pace 0.2 --bots hard --save", path)
    terminal.wait_for("you are ready")
    time.sleep(0.5)
    assert not path.exists()
    terminal.ready()
    for moment, pause, resume in [("Remember", "pause\n", "\n"), ("Type a hat", " ", " ")]:
        terminal.wait_for(moment)
        terminal.child.send(pause)
        assert terminal.wait_for("Paused")
        assert not re.search("Remember|cheese|Wanted", terminal.text)
        saved = path.read_bytes()
        time.sleep(1.2)
        assert path.read_bytes() == saved
        terminal.child.send(resume)
    terminal.type("Red sits(?s:.*)Type a hat", "quit")
    assert terminal.status() == 0


def test_quit_works_while_a_picture_is_on_show_and_the_terminal_is_put_back():
    terminal = Terminal("black-cat --seat 0 --pace 100").ready()
    terminal.type("'lay out'", "lay out")
    terminal.type("'cover'", "cover")  # The row stays for 500 seconds.
    terminal.type(r"\A(?!(?s:.*)Cat>)", "quit")
    terminal.wait_for("You left the game")
    assert terminal.child.getecho()
    assert terminal.status() == 0


def test_a_terminated_game_puts_the_terminal_back():
    terminal = Terminal("black-cat --watch")
    terminal.wait_for("Round 1")
    assert not terminal.child.getecho()
    terminal.child.kill(signal.SIGTERM)
    terminal.wait_for("(?!)")
    assert terminal.child.getecho()
    assert terminal.status() == 143


def test_arrow_keys_print_nothing_and_a_line_can_be_corrected():
    terminal = Terminal("black-cat --seat 0").ready()
    terminal.wait_for("Cat>")
    terminal.child.send("junk\x15\x1b[A\x1bOB\x1b[1;5C\x1b[3~\x1b[15~lay it\x17ö\x7fout\t")
    assert terminal.wait_for(r"\nCat> lay out\Z")
    terminal.child.sendline()
    terminal.type("'cover'", "quit")
    assert terminal.status() == 0
    assert b"^[" not in terminal.raw


def test_at_60_by_18_four_racers_see_every_hat_and_their_keys():
    names = " ".join(f"--name {name}" for name in "ABCD")
    terminal = Terminal(f"black-cat --seats 9 {names} --pace 0.05", size=(60, 18)).ready()
    terminal.wait_for("Remember")
    for item in ("large cheese", "small cheese", "chocolate", "bacon", "black cat"):
        assert item in terminal.text.partition("Round")[0]
    terminal.wait_for("D +Z")
    assert terminal.text.count("_|_____|_") == 5
    assert re.search(r"1 +2 +3 +4 +5\n(?s:.*)Where is(?s:.*)\nA +1", terminal.text)
    terminal.child.sendintr()
    assert terminal.status() == 0
    assert b"too small" not in terminal.raw


def test_a_window_that_is_too_small_says_so_and_keeps_the_words():
    terminal = Terminal("black-cat --pace 0.05", size=(40, 12)).ready()
    assert terminal.wait_for("(?s)too small for the.*Remember the row")
    terminal.type("Type a hat", "quit")
    assert terminal.status() == 0


def test_every_frame_of_every_move_fits_60_columns_with_all_its_ink():
    match = laid_out()
    for hat, to in permutations(range(5), 2):
        for frame in text.frames(match, [*match.feed(), HatMoved(hat, to)]):
            lines = narrowed(frame.picture, 59, 69)
            assert max(map(len, lines)) <= 59
            assert "".join(lines).replace(" ", "") == "".join(frame.picture.split())


def test_narrowing_keeps_wide_characters_over_their_columns():
    assert narrowed("猫e\u0301      b\n123      4", 6, 0) == ["猫e\u0301  b", "123  4"]


@pytest.mark.parametrize("answer", ["y", "n", ""])
def test_save_asks_before_it_replaces_another_file(tmp_path, answer):
    path = tmp_path / "game.json"
    path.write_text("Dear diary")
    terminal = Terminal("black-cat --watch --max-events 1 --pace 0.01 --save", path)
    terminal.child.expect_exact("exists. Replace it? [y/N]")
    terminal.child.sendline(answer)
    assert terminal.status() == (0 if answer == "y" else 1)
    assert (path.read_text() == "Dear diary") == (answer != "y")


def test_save_does_not_ask_about_the_match_that_is_resumed(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(case("always-first", 3).dumps())
    (tmp_path / "link").symlink_to(path)
    terminal = Terminal("--watch --pace 0.001 --resume", path, "--save", tmp_path / "link")
    assert terminal.status() == 0
    assert Match.loads(path.read_bytes()).outcome


def test_a_race_of_a_variants_own_gets_keys_too():
    line = "black-cat --seats 3 --name A --name B --pace 0.02 --variant second-thoughts --load"
    terminal = Terminal(line, ROOT / "examples" / "house_rule.py").ready()
    terminal.wait_for("B +Q")
    terminal.child.send("1w")
    terminal.wait_for(r"stay +switch 2 .* switch 1\nA +1 +2 +3 +4 +5\nB +Q +E +R +T +Y")
    terminal.child.send("wy")
    assert terminal.wait_for("B switches to hat 1")
    terminal.child.sendintr()
    assert terminal.status() == 0


@pytest.mark.parametrize("then", ["quit\n", " "])
def test_a_late_press_after_a_race_spoils_neither_quit_nor_pause(then):
    terminal = Terminal("black-cat --seats 3 --name A --name B --pace 0.2").ready()
    terminal.wait_for("B +Q")
    terminal.child.send("1q")
    terminal.wait_for("B sits")
    terminal.child.send(f"2w{then}")
    if then == " ":
        terminal.type("Paused", "quit")
    assert terminal.status() == 0


def test_a_key_that_is_held_down_from_before_the_question_counts_only_when_pressed_anew(
    monkeypatch,
):
    reading, writing = os.pipe()
    with open(reading) as stdin, open(writing, "wb", buffering=0) as finger:
        monkeypatch.setattr(sys, "stdin", stdin)
        keys = Keyboard()
        finger.write(b"1111")
        keys.discard()
        for _ in range(2):
            time.sleep(0.15)  # The program is busy, and the key is still down.
            finger.write(b"111")
            assert keys.key(0) is None
        assert keys.key(0.15) is None
        finger.write(b"1")
        assert keys.key(0) == "1"


def test_one_who_is_left_over_as_the_cat_is_told_so_and_gets_no_keys():
    terminal = Terminal("black-cat --name A --name B --name C --name D")
    terminal.wait_for("you are ready")
    assert re.search(r"D is Cat\.\nIn a race.*\n.* A\n.* B\n.* C\nSpace", terminal.text)
    terminal.child.sendintr()
    assert terminal.status() == 0


def test_ctrl_z_clears_the_screen_and_ctrl_backslash_puts_the_terminal_back():
    terminal = Terminal("black-cat")
    terminal.wait_for("you are ready")
    terminal.child.sendcontrol("z")
    terminal.child.expect_exact("\x1b[H\x1b[J")
    os.waitpid(terminal.child.pid, os.WUNTRACED)
    terminal.child.kill(signal.SIGCONT)
    terminal.child.expect_exact("you are ready")
    terminal.child.kill(signal.SIGQUIT)
    assert terminal.status() == 128 + signal.SIGQUIT
    assert b"\x1b[?1049l" in terminal.raw


def test_the_game_is_explained_before_it_starts_and_on_request_at_any_moment(tmp_path):
    path = tmp_path / "game.json"
    terminal = Terminal("black-cat --pace 0.2 --save", path)
    assert terminal.wait_for("(?s)The cat hides food.*eats\\syou.*you are ready")
    terminal.ready()
    for moment, word in [("Remember", "rules"), ("Type a hat", "help")]:
        terminal.type(moment, word)
        terminal.wait_for("(?s)eats\\syou.*Press Enter to go on")
        saved = path.read_bytes()
        time.sleep(1)
        assert (path.read_bytes(), "Remember" in terminal.text) == (saved, False)
        terminal.child.sendline()
    terminal.type("Type a hat", "quit")
    assert terminal.status() == 0


def test_a_small_window_gets_the_goal_and_the_rest_a_page_at_a_time():
    terminal = Terminal("blame-the-cat", size=(60, 14))
    terminal.type("(?s)One of you made.*you are ready", "rules")
    terminal.type("(?s)One of you made.*go on", "")
    terminal.type("(?s)On your turn.*token.*go on", "")
    terminal.type("you are ready", "quit")
    assert terminal.status() == 0


def test_a_terminal_follows_the_locale_and_has_its_keys():
    terminal = Terminal(
        "black-cat --name A --name B --name C --name D --seats 5 --pace 0.05", LC_ALL="de_AT.UTF-8"
    )
    terminal.type("(?s)Schwarzer Kater  -  ihr spielt als.*Y X C V B.*Drück Enter", "")
    terminal.wait_for("großer Käse(?s:.*)Merk dir")
    terminal.wait_for("Hut 1 .* Hut 5")
    terminal.child.send("y ")
    terminal.type("Pause. Weiter", "Ende")
    assert terminal.status() == 0
    assert "Du hast das Spiel verlassen" in terminal.text


@pytest.mark.parametrize("key", ["\x1b1", "\x1bOq", "\x1b[15;3~", "\x1b[2;6~", "\x1b[49;5u"])
def test_no_part_of_a_special_keys_code_counts_as_a_press(monkeypatch, key):
    reading, writing = os.pipe()
    with open(reading) as stdin, open(writing, "wb", buffering=0) as finger:
        monkeypatch.setattr(sys, "stdin", stdin)
        finger.write(f"{key}z".encode())
        assert Keyboard().key(0) == "z"
