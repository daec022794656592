"""A terminal's keys, one at a time as they are pressed, and never echoed.

`prompt_toolkit` 3.0.53 would not do: it passes on the end of a code that it does not know as plain
keys. The keypad's 1 can then be Q, which in a race runs another child's mouse.
"""

import codecs
import os
import re
import signal
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# What arrow, function and Alt keys send, and as much of that as may have arrived so far.
_SEQUENCE = re.compile(r"\x1b+(?:\[\[?[0-?]*[ -/]*[@-~]|O[ -~]|[^\[O\x1b])")
_UNFINISHED = re.compile(r"\x1b+(?:\[\[?[0-?]*[ -/]*|O)?\Z")
#: The parts of a sequence come within this many seconds. After that it was the Escape key.
_SEQUENCE_TIME = 0.05
#: A key that is held down repeats within this many seconds.
_REPEAT_TIME = 0.12
#: Ctrl-L.
REDRAW = "\x0c"


class Keyboard:
    def __init__(self) -> None:
        self._keys: deque[str] = deque()
        self._decode = codecs.getincrementaldecoder(sys.stdin.encoding)("replace").decode
        self._last = ""
        #: How often the last key has come in a row.
        self._repeats = 0
        #: Whether that run has been discarded.
        self._held = False
        #: The seconds spent listening since then. Time in which we were busy shows no release.
        self._quiet = 0.0

    def key(self, seconds: float) -> str | None:
        """The next character, or `None` if none comes in time. Raises `EOFError` at the end."""
        if not self._keys:
            started = time.monotonic()
            typed = self._read(0)
            if not typed:
                typed = self._read(seconds)
                self._quiet += min(seconds, time.monotonic() - started)
            while _UNFINISHED.search(typed) and (more := self._read(_SEQUENCE_TIME)):
                typed += more
            self._take(typed)
        return self._keys.popleft() if self._keys else None

    def ask_to_redraw(self) -> None:
        self._keys.append(REDRAW)

    def discard(self) -> None:
        """Forget what has been pressed so far, and a key that is still held down."""
        while typed := self._read(0):
            self._take(typed)
        self._keys.clear()
        self._held = self._repeats > 2

    def _take(self, typed: str) -> None:
        for key in _SEQUENCE.sub("", _UNFINISHED.sub("", typed)).replace("\r\n", "\n"):
            if key != self._last or self._quiet > _REPEAT_TIME:
                self._repeats = 0
                self._held = False
            self._last = key
            self._quiet = 0.0
            self._repeats += 1
            if not self._held or key.isspace():
                self._keys.append(key)

    def _read(self, seconds: float) -> str:
        if sys.platform == "win32":
            import msvcrt

            if not msvcrt.kbhit():
                time.sleep(min(seconds, 0.01))
                return ""
            key = msvcrt.getwch()
            if key in "\x00\xe0":  # An arrow or function key, in two parts.
                msvcrt.getwch()
                return ""
            return key
        import select

        if not select.select([sys.stdin], [], [], seconds)[0]:
            return ""
        if not (data := os.read(sys.stdin.fileno(), 4096)):
            raise EOFError
        return self._decode(data)


@contextmanager
def keyboard() -> Iterator[Keyboard]:
    """Take the terminal out of line mode, and put it back however the program ends."""
    if sys.platform == "win32":
        yield Keyboard()
        return
    import termios
    import tty

    keys = Keyboard()

    def take_keys(*_: object) -> None:
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        keys.ask_to_redraw()

    def suspend(*_: object) -> None:
        os.write(sys.stdout.fileno(), b"\x1b[H\x1b[J")  # Or Ctrl-Z would hold a picture still.
        os.kill(os.getpid(), signal.SIGSTOP)

    def end(number: int, _: object) -> None:
        sys.exit(128 + number)

    usual = termios.tcgetattr(sys.stdin)
    handlers = {
        signal.SIGCONT: signal.signal(signal.SIGCONT, take_keys),  # A shell resets it at Ctrl-Z.
        signal.SIGTSTP: signal.signal(signal.SIGTSTP, suspend),
        signal.SIGTERM: signal.signal(signal.SIGTERM, end),
        signal.SIGQUIT: signal.signal(signal.SIGQUIT, end),
    }
    try:
        take_keys()
        yield keys
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        with suppress(termios.error):  # The terminal may have gone.
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, usual)
