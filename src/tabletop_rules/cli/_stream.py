"""A game as a plain stream of lines, for a pipe or a file."""

import sys
from collections.abc import Sequence

import click

from ..core import Frame
from ..text import printable

_MAX_LINE = 2**20


def read_line() -> str:
    """The next line of standard input. Raises `EOFError` at its end."""
    line: str = sys.stdin.readline(_MAX_LINE + 1) if sys.stdin else ""
    if len(line) > _MAX_LINE:
        raise click.ClickException(f"a line of input is longer than {_MAX_LINE:,} characters")
    if not line:
        raise EOFError
    return line


class Stream:
    """It never waits, and its clock stands still for a person, who so wins each race."""

    def __init__(self) -> None:
        #: The game's time, in seconds.
        self.now = 0.0
        self.status = ""
        self._asked = self._told = ""

    def begin(self, title: str) -> None:
        print(title)

    def tell(self, line: str, frames: Sequence[Frame], *, fleeting: bool) -> None:
        """Show a report."""
        self._asked = ""
        self._told = line
        print(line)

    def teach(self, lesson: str) -> None:
        """Show paragraphs that are no part of the game."""
        print(f"\n{lesson}\n")

    def wait(self, until: float) -> None:
        """Let the game's time go by."""
        self.now = max(self.now, until)

    def ask(self, who: str, hint: str, until: float | None) -> str | None:
        """A typed line, or `None` once the time is up. Raises `EOFError` at the end of input."""
        if not self._asked:
            print(f"\n{self.status}")
        self._asked = hint
        print(f"{hint}\n{who}> ", end="", flush=True)
        line = ""
        try:
            line = read_line()
        finally:
            if not sys.stdin or not sys.stdin.isatty():
                print(printable(line.strip()[:200]))
        return line

    def open_race(self) -> None:
        """What was told last is the question, and nothing typed before now counts."""

    def close_race(self) -> None:
        """The question has been answered."""

    def hand_over(self, leaving: str | None, coming: str) -> None:
        """Hide one person's secrets before the next sits down."""
        print(f"\n--- {coming} ---")

    def close(self, view: str, ending: str) -> None:
        """Say the last word, once the game has left the screen."""
        print(f"\n{view}" if ending == self._told else f"\n{view}\n{ending}")
