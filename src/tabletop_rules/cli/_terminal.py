"""A game on a terminal's alternate screen, which keeps no scrollback."""

import io
import math
import sys
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr

from attrs import evolve
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from ..core import Frame
from ..text import printable
from ..text._language import Translator
from ..text._reading import MAX_LINE
from . import _options
from ._asides import HELP, PAUSE, QUIT, RULES, ends_with, says
from ._keyboard import REDRAW, Keyboard, keyboard
from ._layout import Page, lay_out
from ._stream import Stream, read_line

_CTRL_D = "\x04"
_CTRL_U = "\x15"
_CTRL_W = "\x17"
#: How often, in seconds, a screen on which nothing happens looks for a new size of window.
_GLANCE = 0.2
#: The title, the line that is typed on, and the space around the text between them.
_MARGINS = 4


class Pause(Exception):
    """The players ask for a pause."""


class Help(Pause):
    """The players ask how to play."""


class Terminal(Stream):
    """Its clock runs only while it waits, so a slow bot or a slow screen costs nobody time."""

    def __init__(
        self, console: Console, keys: Keyboard | None, pace: float, language: Translator
    ) -> None:
        super().__init__()
        self._console = console
        self._keys = keys
        self._pace = pace
        self._language = language
        self._page = Page()
        #: The pictures that are to come, each with its time.
        self._frames: deque[tuple[float, str]] = deque()
        self._question: Sequence[str] = ()
        self._typing = ""
        self._typed_ahead: deque[str] = deque()
        #: From a race of keys until the next question, what is typed may be a late press.
        self._strays = False
        self._drawn: object = None

    @property
    def width(self) -> int:
        """The columns that a line may fill."""
        return self._console.width - 1

    def begin(self, title: str) -> None:
        self._clear()
        self._page = Page(title=title)

    def tell(self, line: str, frames: Sequence[Frame], *, fleeting: bool) -> None:
        if fleeting:
            self._page = evolve(self._page, caption=line)
        else:
            self._page = evolve(self._page, caption="", log=(*self._page.log[-200:], line))
        at = self.now
        if frames:
            self._frames.clear()
        for frame in frames:
            self._frames.append((at, frame.picture))
            at += frame.seconds

    def wait(self, until: float) -> None:
        while (line := self._line("", "", until)) is not None:
            for pattern, wish in ((QUIT, EOFError), (PAUSE, Pause), (HELP, Help), (RULES, Help)):
                is_after_strays = self._strays and ends_with(line, self._language, pattern)
                if is_after_strays or says(line, self._language, pattern):
                    raise wish
            self._typed_ahead.append(line)

    def ask(self, who: str, hint: str, until: float | None) -> str | None:
        if self._strays:
            self._discard()
            self._strays = False
        if self._typed_ahead:
            return self._typed_ahead.popleft()
        if not self._keys:
            self._draw(self._showing(hint), who)
            return read_line()
        return self._line(who, hint, until)

    def press(self, hint: str, until: float | None) -> str | None:
        """One key, with no Enter, or `None` once the time is up."""
        self._strays = True
        key = self._key("", hint, until)
        if key == " ":
            raise Pause
        return key

    def confirm(self, message: str, above: str = "") -> str:
        """Put a message in place of the game, and wait for Enter or Space. Returns the line."""
        self._discard()
        return self._instead(message, above)

    def answer(self, message: str) -> str:
        """As `confirm`, but under the game."""
        self._discard()
        return self._answer(message)

    def teach(self, lesson: str) -> None:
        """A page at a time. What is typed in place of Enter is the next thing said."""
        message = self._language.gettext("Press Enter to go on.")
        pages = [""]
        for paragraph in lesson.split("\n\n"):
            if pages[-1] and not self.fits(pages[-1], "", paragraph, message):
                pages.append("")
            pages[-1] = f"{pages[-1]}\n\n{paragraph}".lstrip()
        for page in pages:
            if line := self._instead(message, page):
                self._typed_ahead.appendleft(line)
                return

    def fits(self, *texts: str) -> bool:
        """Whether the window has room for those, under its title."""
        wrapped = Text("\n".join(texts)).wrap(self._console, self.width, overflow="fold")
        return len(wrapped) + _MARGINS <= self._console.height

    def open_race(self) -> None:
        self._discard()
        self._question = self._page.log[-1:]
        self._page = evolve(self._page, log=self._question)

    def close_race(self) -> None:
        self._discard()
        log = self._page.log
        self._page = evolve(self._page, log=log[len(self._question) :])
        self._question = ()

    def hand_over(self, leaving: str | None, coming: str) -> None:
        _ = self._language.gettext
        if leaving:
            self.answer(_("{who}: Press Enter to hide your hand.", who=leaving))
        self._clear()
        self.answer(_("Pass the keyboard to {who}, and press Enter.", who=coming))

    def close(self, view: str, ending: str) -> None:
        self._console.print(f"{view}\n{ending}")

    def _instead(self, message: str, above: str) -> str:
        game = self._page, self._frames, self.status, self.now
        self._page = Page(title=self._page.title, log=above.split("\n") if above else ())
        self._frames = deque()
        self.status = ""
        try:
            return self._answer(message)
        finally:
            self._page, self._frames, self.status, self.now = game

    def _answer(self, message: str) -> str:
        try:
            line = (self.ask(" ", message, None) or "").strip()
        except Pause:
            return ""
        if says(line, self._language, QUIT):
            raise EOFError
        return line

    def _clear(self) -> None:
        self._page = Page(title=self._page.title)
        self.status = ""
        self._question = ()
        self._frames.clear()

    def _discard(self) -> None:
        self._typing = ""
        self._typed_ahead.clear()
        if self._keys:
            self._keys.discard()

    def _line(self, who: str, hint: str, until: float | None) -> str | None:
        """A line, or `None` once the time is up. What has been typed of it is kept."""
        while (key := self._key(who, hint, until)) is not None:
            if key in "\r\n":
                line = self._typing
                self._typing = ""
                return line
            if key == " " and (self._strays or not self._typing):
                raise Pause
            self._typing = _edited(self._typing, key)
        return None

    def _key(self, who: str, hint: str, until: float | None) -> str | None:
        """Show each picture in its turn, until a key is pressed or the time is up."""
        until = math.inf if until is None else until
        while True:
            self._draw(self._showing(hint), who)
            if self.now >= until:
                return None
            stop = min(until, self._frames[0][0] if self._frames else math.inf)
            seconds = min(_GLANCE, (stop - self.now) * self._pace)
            started = time.monotonic()
            key = None
            if self._keys:
                key = self._keys.key(seconds)
            else:
                time.sleep(seconds)
            self.now = min(stop, self.now + (time.monotonic() - started) / self._pace)
            if key == _CTRL_D and not self._typing:
                raise EOFError
            if key == REDRAW:
                self._drawn = None
            elif key:
                return key

    def _showing(self, hint: str) -> Page:
        while self._frames and self._frames[0][0] <= self.now:
            _, picture = self._frames.popleft()
            widest = max(self._page.widest, *map(cell_len, picture.split("\n")))
            self._page = evolve(self._page, picture=picture, widest=widest)
        return evolve(self._page, status=self.status, hint=hint)

    def _draw(self, page: Page, who: str) -> None:
        console = self._console
        drawn = page, who, self._typing, console.size
        if drawn == self._drawn:
            return
        self._drawn = drawn
        name = Text(who.strip())
        name.truncate(20)
        line = f"{name}> {self._typing}" if who else self._typing
        while line and cell_len(line) >= console.width:
            line = line[1:]
        with console.capture() as captured:
            console.print(*lay_out(page, console, self._language), sep="\n", end="", soft_wrap=True)
        painted = captured.get().replace("\n", "\x1b[K\n")
        sys.stdout.write(f"\x1b[{console.height};1H{line}\x1b[K\x1b7\x1b[H{painted}\x1b[K\x1b8")
        sys.stdout.flush()


def _edited(line: str, key: str) -> str:
    if key in "\b\x7f":
        return line[:-1]
    if key == _CTRL_U:
        return ""
    if key == _CTRL_W:
        return line[: line.rstrip().rfind(" ") + 1]
    return line + key if printable(key) == key and len(line) <= MAX_LINE else line


@contextmanager
def display(pace: float, language: Translator) -> Iterator[Stream]:
    """The best display that standard output allows."""
    console = _options.console()
    if not sys.stdout.isatty() or console.is_dumb_terminal or console.legacy_windows:
        yield Stream()
        return
    logged = io.StringIO()
    with ExitStack() as stack:
        # What is logged would be painted over, so it waits until the game has left the screen.
        stack.callback(lambda: print(logged.getvalue(), end="", file=sys.stderr))
        stack.enter_context(redirect_stderr(logged))
        keys = stack.enter_context(keyboard()) if _options.at_a_terminal() else None
        stack.enter_context(console.screen(hide_cursor=False))
        stack.callback(sys.stdout.write, "\x1b[H\x1b[J")  # For those with no alternate screen.
        yield Terminal(console, keys, pace, language)
