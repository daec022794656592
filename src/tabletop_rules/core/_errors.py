"""Every error that the library raises on purpose."""

import reprlib


class TabletopError(Exception):
    """The base of all our errors."""


class IllegalEvent(TabletopError, ValueError):
    """The rules refuse an event. `rule` is the id they cite, and `text` says why."""

    def __init__(self, rule: str, text: str) -> None:
        super().__init__(rule, text)
        self.rule = rule
        self.text = text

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
    """A typed line could mean several events. The text asks which."""


class MissingExtra(TabletopError, ImportError):
    """A feature needs an optional dependency. The text names the extra to install."""

    @classmethod
    def named(cls, extra: str) -> "MissingExtra":
        """The error for one extra of this distribution."""
        return cls(
            f"This needs the extra '{extra}' of tabletop-rules. "
            f"In a clone, run: pip install '.[{extra}]'"
        )


def check_count(name: str, count: object) -> None:
    """Refuse an argument that is not a whole number from 1."""
    if type(count) is not int or count < 1:
        raise UsageError(f"{name} is a whole number from 1, not {brief(count)}")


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
