"""Which of a game's options typed words set."""

import re
from collections.abc import Sequence

from ..catalog import typed_value
from ..core import T_
from ..live._options import Parameter
from ..text._language import Translator
from ..text._spelling import pick

_ON, _OFF = T_("yes|on|true"), T_("no|off|false|without")


def taken_from(
    rest: str, options: Sequence[Parameter], spoken: Translator
) -> tuple[dict[str, object], str]:
    """The options in the words, as `cards=5`, `cards 5` or `5 cards`; and the other words."""
    patterns = []
    for option in options:
        for name in sorted({option.name, option.label.casefold()}):
            said = "[ _-]?".join(map(re.escape, re.split("[ _-]", name)))
            patterns += [(option, *each) for each in _patterns(option, said, spoken)]
    found: dict[str, object] = {}
    others = []
    while rest := rest.strip():
        fitting = [
            (match, option, value)
            for option, value, pattern in patterns
            if (match := re.match(rf"{pattern}(?![\w=-]),?", rest))
        ]
        if fitting:
            match, option, value = max(fitting, key=lambda each: each[0].end())
            found[option.name] = _value(option, value or match[1], spoken)
            rest = rest[match.end() :]
        else:
            word, _, rest = rest.partition(" ")
            others.append(word)
    return found, " ".join(others)


def _patterns(option: Parameter, said: str, spoken: Translator) -> list[tuple[str, str]]:
    """Each with the value that it stands for, unless its group has that."""
    words = [*option.labels, *map(str, option.choices)]
    if option.kind == "switch":
        words = [*spoken.spellings(_ON), *spoken.spellings(_OFF)]
    known = "|".join(re.escape(word.casefold()) for word in sorted(words, key=len, reverse=True))
    value = known or r"-?[0-9]+(?:\.[0-9]+)?"
    patterns = [("", rf"{said}(?: ?[=:] ?| )({value})"), ("", rf"{said} ?[=:] ?([^\s,]+)")]
    if option.kind == "switch":
        off = "|".join(map(re.escape, spoken.spellings(_OFF)))
        # In "wild no jokers", the "no" is not wild's.
        last = rf"{said} ({value})(?=,|$)"
        return [patterns[1], ("", last), ("no", rf"(?:{off}) {said}"), ("yes", said)]
    return [*patterns, ("", rf"({value}) {said}")]


def _value(option: Parameter, typed: str, spoken: Translator) -> object:
    if option.kind == "switch":
        return True if spoken.means(typed, _ON) else False if spoken.means(typed, _OFF) else typed
    named = {str(at): [str(each)] for at, each in enumerate(option.choices)}
    for at, label in enumerate(option.labels):
        named[str(at)].append(label)
    if (chosen := pick(typed, named)) is not None:
        return option.choices[int(chosen)]
    if option.kind == "number":
        return float(typed) if re.fullmatch(r"-?[0-9]+\.[0-9]+", typed) else typed_value(typed)
    return typed
