"""`play` in a real pseudo-terminal, read through a terminal emulator."""

import os
import re
import signal
import sys
import time

import pexpect
import pyte
import pytest

from tabletop_rules import Match

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")


def heed_ctrl_c():
    """Tests that run as a shell's background job would hand down an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Terminal:
    def __init__(self, line, *more, **environment):
        arguments = ["-m", "tabletop_rules", "play", *line.split(), *map(str, more)]
        environment = {**os.environ, "TERM": "xterm", "COLUMNS": "", "LINES": "", **environment}
        self.child = pexpect.spawn(
            sys.executable, arguments, env=environment, dimensions=(24, 80), preexec_fn=heed_ctrl_c
        )
        self.screen = pyte.HistoryScreen(80, 24)
        self.stream, self.raw = pyte.ByteStream(self.screen), b""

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
    terminal.child.sendline("1")
    terminal.wait_for(r"(?s)(Violet|Red) sits.*(Violet|Red) sits.*Type a hat")
    terminal.child.sendline("2")
    assert terminal.wait_for(r"\[bold\]\?\[31m sits .* hat 2")
    terminal.child.sendeof()
    assert terminal.status() == 0


@pytest.mark.parametrize("moment", ["Remember the row", "Type a hat"])
def test_ctrl_c_leaves_cleanly_with_the_game_saved(tmp_path, moment):
    terminal = Terminal("black-cat --pace 0.1 --save", tmp_path / "game.json")
    terminal.wait_for(moment)
    terminal.child.sendintr()
    assert terminal.status() == 0
    assert "You left the game" in terminal.text
    assert "Remember" not in terminal.text
    assert Match.loads((tmp_path / "game.json").read_bytes()).entries


def test_the_screen_is_cleared_between_hands():
    terminal, hands = Terminal("blame-the-cat --seed 1 --pace 0.01 --name A --name B"), {}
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
