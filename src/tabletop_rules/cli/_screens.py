"""Where a game is shown: a terminal's alternate screen, or a plain stream of lines."""

import sys
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

from ..core import Frame
from ..text import printable
from . import _options
from ._keyboard import Keyboard

_READING_TIME = 0.7


class Stream:
    """A pipe or a file. It never pauses, and its clock stands still, so a person wins each race."""

    def __init__(self) -> None:
        self.status = ""
        self._asked = self._told = ""

    def now(self) -> float:
        return 0

    def pause(self, seconds: float) -> None:
        """Let that much of the game's time go by."""

    def tell(self, line: str, frames: Sequence[Frame], *, fleeting: bool, linger: bool) -> None:
        """Show a report. With `linger`, leave time to take it in."""
        self._asked, self._told = "", line
        print(line)

    def ask(self, who: str, hint: str, seconds: float | None) -> str | None:
        """A typed line, or `None` once the time is up. Raises `EOFError` at the end of input."""
        if not self._asked:
            print(f"\n{self.status}")
        self._asked = hint
        print(f"{hint}\n{who}> ", end="", flush=True)
        line: str = sys.stdin.readline() if sys.stdin else ""
        if not sys.stdin or not sys.stdin.isatty():
            print(printable(line.strip()[:200]))
        if not line:
            raise EOFError
        return line

    def open_race(self) -> None:
        """Nothing typed before now counts."""

    def hand_over(self, leaving: str | None, coming: str) -> None:
        """Hide one person's secrets before the next sits down."""
        print(f"\n--- {coming} ---")

    def close(self, view: str, ending: str) -> None:
        """Say the last word, once the game has left the screen."""
        print(f"\n{view}" if ending == self._told else f"\n{view}\n{ending}")


class Terminal(Stream):
    """The alternate screen, which keeps no scrollback. The line being typed is never redrawn."""

    def __init__(self, console: Console, title: str, pace: float) -> None:
        super().__init__()
        self._console, self._title, self._pace = console, title, pace
        self._keyboard = Keyboard()
        self._picture = self._caption = self._hint = ""
        self._log: deque[str] = deque(maxlen=200)

    def now(self) -> float:
        return time.monotonic() / self._pace

    def pause(self, seconds: float) -> None:
        time.sleep(max(0, seconds) * self._pace)

    def tell(self, line: str, frames: Sequence[Frame], *, fleeting: bool, linger: bool) -> None:
        self._caption = line if fleeting else ""
        if not fleeting:
            self._log.append(line)
        frames = frames or [Frame(self._picture, _READING_TIME)]
        for left, frame in enumerate(frames, start=1 - len(frames)):
            self._picture = frame.picture
            self._draw()
            self.pause(frame.seconds if left or linger else 0)

    def ask(self, who: str, hint: str, seconds: float | None) -> str | None:
        self._hint = hint
        if self._asked != who:
            self._prompt(who)
        self._draw()
        line = self._keyboard.line(None if seconds is None else seconds * self._pace)
        if line is not None:
            self._hint = ""
            self._prompt("")
        return line

    def open_race(self) -> None:
        self._keyboard.discard()

    def hand_over(self, leaving: str | None, coming: str) -> None:
        if leaving:
            self._keyboard.discard()
            self.ask(leaving, "Press Enter to hide your hand.", None)
        self._log.clear()
        self.status = self._picture = self._caption = ""
        self._keyboard.discard()
        self.ask(coming, f"Pass the keyboard to {coming}, and press Enter.", None)

    def close(self, view: str, ending: str) -> None:
        self._console.print(f"{view}\n{ending}")

    def _prompt(self, who: str) -> None:
        self._asked = who
        shown = Text(who)
        shown.truncate(20)
        # One row up from the last, so that Enter does not scroll.
        self._write(f"\x1b[{self._console.height - 1};1H\x1b[J" + f"{shown}> " * bool(who))

    def _draw(self) -> None:
        console, rows = self._console, self._console.height - 2

        def lines(text: str, style: str = "", *, wrap: bool = True) -> list[Text]:
            wrapped = Text(text, style).wrap(
                console, console.width - 1, no_wrap=not wrap, overflow="fold" if wrap else "crop"
            )
            return list(wrapped) if text else []

        top = lines(self._title, "bold") + lines(self._picture, wrap=False)
        top += lines(self._caption, "bold yellow") or [Text()]
        bottom = [Text(), *lines(self.status, "green"), *lines(self._hint, "cyan")]
        room = max(0, rows - len(top) - len(bottom))
        log = [Text()] * room + lines("\n".join(list(self._log)[-rows:]))
        shown = [*top, *log[len(log) - room :], *bottom]
        if len(shown) > rows:  # A small window loses the picture's top, and keeps the words.
            shown = shown[-rows:]
        with console.capture() as captured:
            console.print(*shown, sep="\n", end="")
        if not self._asked:
            self._prompt("")
        painted = captured.get().replace("\n", "\x1b[K\n")
        self._write(f"\x1b7\x1b[H{painted}\x1b[K\x1b8")

    def _write(self, codes: str) -> None:
        sys.stdout.write(codes)
        sys.stdout.flush()


@contextmanager
def screen(title: str, pace: float) -> Iterator[Stream]:
    """The best screen that standard output allows."""
    console = _options.console()
    if not sys.stdout.isatty() or console.is_dumb_terminal or console.legacy_windows:
        print(title)
        yield Stream()
        return
    with console.screen(hide_cursor=False):
        try:
            yield Terminal(console, title, pace)
        finally:
            sys.stdout.write("\x1b[H\x1b[J")  # For terminals that have no alternate screen.
