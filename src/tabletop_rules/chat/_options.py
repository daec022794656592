"""Which of a game's options typed words set."""

import re
from collections.abc import Sequence

from ..catalog import typed_value
from ..core import T_
from ..live._options import Parameter
from ..text._language import Translator
from ..text._spelling import pick

_ON, _OFF = T_("yes|on|true"), T_("no|off|false")


def taken_from(
    rest: str, options: Sequence[Parameter], spoken: Translator
) -> tuple[dict[str, object], str]:
    """The options in the words, as `cards=5`, `cards 5` or `5 cards`; and the other words."""
    found: dict[str, object] = {}
    names = [(name, each) for each in options for name in {each.name, each.label.casefold()}]
    for name, option in sorted(names, key=lambda pair: -len(pair[0])):
        said = "[ _-]?".join(map(re.escape, re.split("[ _-]", name)))
        for value, pattern in _patterns(option, said, spoken):
            if match := re.search(rf"(?<![\w=-]){pattern}(?![\w=-]),?", rest):
                found[option.name] = _value(option, value or match[1], spoken)
                rest = f"{rest[: match.start()]} {rest[match.end() :]}"
                break
    return found, " ".join(rest.split())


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
        return [*patterns, ("no", rf"(?:{off}) {said}"), ("yes", said)]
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
