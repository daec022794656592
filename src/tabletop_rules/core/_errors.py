"""Every error that the library raises on purpose."""

import reprlib
from collections.abc import Mapping, Sequence
from numbers import Integral
from types import NoneType
from typing import Any

from ._phrases import Phrase


class TabletopError(Exception):
    """The base of all our errors."""


class IllegalEvent(TabletopError, ValueError):
    """The rules refuse an event. `rule` is the id they cite, and `text` says why.

    To word it yourself, look up `message_id`, which is stable, and fill in its `values`.
    """

    def __init__(self, rule: str, text: str) -> None:
        super().__init__(rule, text)
        self.rule = rule
        self.text = str(text)

    @property
    def message_id(self) -> str:
        """The English text with its slots unfilled, such as `{rules.hats}`: the gettext id."""
        return self.args[1].id if isinstance(self.args[1], Phrase) else self.text

    @property
    def values(self) -> Mapping[str, object]:
        """What fills each slot of `message_id`, by name. A list means "one of these"."""
        return self.args[1].values if isinstance(self.args[1], Phrase) else {}

    def __str__(self) -> str:
        return f"{self.text} ({self.rule})"


class RecordError(TabletopError, ValueError):
    """A record or an event's data is malformed, or past a limit."""


class StalePrompt(TabletopError, ValueError):
    """An event answers a decision that is no longer open."""


class UsageError(TabletopError, ValueError):
    """An argument is not one of those allowed."""


class ChartError(TabletopError, ValueError):
    """A game or variant is declared wrongly."""


class Unsupported(TabletopError, NotImplementedError):
    """A feature needs an optional method that the game lacks. The text names the method."""


class NotUnderstood(TabletopError, ValueError):
    """A typed line names no event. The text says what can be typed."""


class Ambiguous(NotUnderstood):
    """A typed line could mean several events. The text asks the player which.

    `about` is the words in doubt, which the player's answer will replace. If `among` has names, the
    answer must be one of them. To have the next line read as an answer, pass this error's `line` to
    `text.parse`.
    """

    line: str

    def __init__(self, *args: object, about: str = "", among: Sequence[str] = ()) -> None:
        super().__init__(*args)
        self.about = about
        self.among = tuple(among)
        self.line = ""


class MissingExtra(TabletopError, ImportError):
    """A feature needs an optional dependency. The text names the extra to install."""

    @classmethod
    def named(cls, extra: str) -> "MissingExtra":
        """The error for one extra of this distribution."""
        return cls(
            f"This needs the extra '{extra}' of tabletop-rules. "
            f"In a clone, run: pip install '.[{extra}]'"
        )


_AS_THEY_ARE = frozenset([int, float, bool, NoneType, str])


def as_int(value: Any) -> Any:
    """An integer of another type, such as NumPy's, as an `int`. Anything else stays as it is."""
    if type(value) in _AS_THEY_ARE or not isinstance(value, Integral):
        return value
    return int(value)


def checked_count(name: str, count: object) -> int:
    """An argument that must be a whole number from 1."""
    number = as_int(count)
    if type(number) is not int or number < 1:
        raise UsageError(f"{name} is a whole number from 1, not {brief(count)}")
    return number


def check_kind(name: str, value: object, kind: Any, what: str) -> None:
    """Refuse an argument that is not of that class, or of one of that union's."""
    if not isinstance(value, kind):
        raise UsageError(f"{name} is {what}, not {brief(value)}.")


def check_function(name: str, function: object) -> None:
    if not (function is None or callable(function)):
        raise UsageError(f"{name} is a function, not {brief(function)}.")


def brief(value: object) -> str:
    """Quote untrusted input in a message: short, and with no control characters."""
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    try:
        return reprlib.repr(value)
    except ValueError:  # It holds an integer with too many digits to print.
        return f"a {type(value).__name__}"
