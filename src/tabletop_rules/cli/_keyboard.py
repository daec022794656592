"""Lines from standard input, with a time limit, so that bots can run while a person thinks."""

import os
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic


class Keyboard:
    def __init__(self) -> None:
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        self._reader = Thread(target=self._read, daemon=True)

    def line(self, seconds: float | None) -> str | None:
        """The next line, or `None` if none comes in time. Raises `EOFError` at the end."""
        if not self._reader.ident:
            self._reader.start()
        until = monotonic() + (float("inf") if seconds is None else seconds)
        while True:
            # Short waits, because Ctrl-C does not end a wait on Windows.
            with suppress(Empty):
                line = self._lines.get(timeout=max(0, min(0.2, until - monotonic())))
                if line is None:
                    raise EOFError
                return line
            if monotonic() >= until:
                return None

    def discard(self) -> None:
        """Forget what has been typed ahead, but not an end of input."""
        if not sys.stdin.isatty():
            return
        if sys.platform != "win32":
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)
        while not self._lines.empty():
            if self._lines.get() is None:
                self._lines.put(None)
                return

    def _read(self) -> None:
        # Not through `sys.stdin`: a thread that holds its lock makes Python abort at exit.
        rest = b""
        with suppress(OSError):
            while data := os.read(sys.stdin.fileno(), 4096):
                *lines, rest = (rest + data).split(b"\n")
                for line in lines:
                    self._lines.put(line.decode(sys.stdin.encoding, "replace"))
        if rest:
            self._lines.put(rest.decode(sys.stdin.encoding, "replace"))
        self._lines.put(None)
