"""Marking English for translation, where its reader is not yet known."""

from collections.abc import Mapping, Sequence


class Phrase(str):
    """English that can be said again in another language, from its message `id` and `values`."""

    id: str
    values: Mapping[str, object]


def N_(message: str, /, **values: object) -> Phrase:
    """Mark a message for translation, in code that does not yet know its reader's language.

    It returns the English with its `{values}` filled in, as a `Phrase` that can be translated
    later. A value that is a list means "one of these", and is written as "a, b or c".
    """
    shown = {
        key: listed(each, "or") if isinstance(each, list) else each for key, each in values.items()
    }
    phrase = Phrase(message.format_map(shown) if values else message)
    phrase.id = message
    phrase.values = values
    return phrase


def T_(pattern: str) -> str:
    """Mark a pattern for `Scene.readings` for translation, where it is stored for later use.

    It returns the pattern as it is.
    """
    return pattern


def listed(words: Sequence[str], last: str = "and") -> str:
    """The words as an English list: "a, b and c"."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
