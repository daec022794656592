"""Marking English for translation, where its reader is not yet known."""

from collections.abc import Mapping, Sequence


class Phrase(str):
    """English that can be said again in another language, from its message `id` and `values`."""

    id: str
    values: Mapping[str, object]


def N_(message: str, /, **values: object) -> Phrase:
    """Mark a message for translation, where its reader's language is not yet known.

    A value that is a list holds names, of which the reader is to choose one.
    """
    shown = {
        key: listed(each, "or") if isinstance(each, list) else each for key, each in values.items()
    }
    phrase = Phrase(message.format_map(shown) if values else message)
    phrase.id = message
    phrase.values = values
    return phrase


def T_(pattern: str) -> str:
    """Mark a pattern for typed lines for translation, where it is not yet read with."""
    return pattern


def listed(words: Sequence[str], last: str = "and") -> str:
    """The words as an English list: "a, b and c"."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
