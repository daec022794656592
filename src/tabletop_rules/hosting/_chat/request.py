"""What someone has typed or pressed."""

from collections.abc import Sequence

from attrs import frozen

from . import buttons
from .buttons import Press

_MAX_TEXT = 500


@frozen
class Request:
    user: str
    name: str
    line: str
    #: The line's words, or a button's one word, in lower case.
    words: Sequence[str]
    press: Press | None
    admin: bool

    @classmethod
    def read(cls, user: str, name: str, text: str, *, admin: bool = False) -> "Request":
        """A text that is too long says nothing."""
        line = text.strip() if len(text) <= _MAX_TEXT else ""
        press = buttons.read(line)
        words = (press.action if press else line).casefold().split()
        return cls(user, name, line, words, press, admin)
