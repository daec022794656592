"""Which game, variants, options or language typed words name."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from .. import UsageError, catalog, text
from ..core import T_, SomeGame
from ..live import _options as live_options
from ..live._settings import Settings
from ..text._language import ENGLISH, Translator, language, language_of, nearest
from ..text._names import OWN_NAME
from ..text._spelling import keys, pick
from . import _options

#: The most words in the name of a game or a variant.
_LONGEST = 8
_BETWEEN = T_("with|and")
_ENGLISH = T_("english|en")

Variants = Sequence[Mapping[str, object] | str]


def game(settings: Settings, rests: Iterable[str]) -> tuple[type[SomeGame], list[str]] | None:
    """The game whose name or title begins the words, and what comes after that."""
    spellings = {
        name: [
            language_of(cls, code).name(said)
            for code in text.languages(cls)
            for said in (cls.name, cls.title)
        ]
        for name, cls in settings.games.items()
    }
    found = [each for rest in rests if (each := _first(rest.split(), spellings))]
    if not found:
        return None
    name = min(found, key=lambda each: len(each[1]))[0]
    return settings.games[name], [" ".join(after) for each, after in found if each == name]


class Choice(NamedTuple):
    variants: Variants
    options: Mapping[str, object]


def set_up(
    settings: Settings, cls: type[SomeGame], code: str, rests: Sequence[str], before: Choice
) -> Choice | str:
    """That `before`, with what is typed in place of any of the same name; or else what is wrong."""
    known = settings.variants(cls)
    spoken = language_of(cls, code, known.values())
    offered = live_options.offered(cls, spoken)
    faults = []
    for rest in rests:
        options, others = _options.taken_from(rest, offered, spoken)
        if (typed := _typed_variants(others, list(known), spoken)) is None:
            continue
        named = {_name(variant): variant for variant in [*before.variants, *typed]}
        options = {**before.options, **options}
        try:
            live_options.check(cls, options)
            catalog.create(cls.name, None, named.values(), extra=settings.extra, options=options)
        except UsageError as error:
            faults.append(text.printable(spoken.tell(error)))
        else:
            return Choice(list(named.values()), options)
    if faults:
        return faults[-1]
    names = spoken.listed([spoken.name(name) for name in known])
    if not (known or offered):
        return spoken.gettext("This game has no variants.")
    lines = [spoken.gettext("The variants are {names}.", names=names)] if known else []
    return " ".join([*lines, *how_to_set(cls, spoken)])


def how_to_set(game: SomeGame | type[SomeGame], spoken: Translator) -> list[str]:
    """A line for each option. They are all English if the game has no other words for them."""
    options = live_options.offered(game, spoken)
    if options == live_options.offered(game, ENGLISH):
        spoken = ENGLISH
    lines = []
    for each in options:
        example = f"'{each.name}={live_options.in_words(each, spoken)}'"
        values = spoken.listed(each.labels, "or")
        if each.kind == "number":
            values = spoken.gettext("{low} to {high}", low=each.low, high=each.high)
        option = f"{each.label} ({values})" if values else each.label
        lines.append(spoken.gettext("{option}: say {example}.", option=option, example=example))
    return lines


def named(rests: Iterable[str], names: Iterable[str], spoken: Translator) -> str | None:
    """Which of a game's names, such as its bots', the words are."""
    spellings = {name: [name, spoken.name(name)] for name in names}
    return next(filter(None, (pick(rest, spellings) for rest in rests)), None)


def a_language(rests: Iterable[str], known: Sequence[str], spoken: Translator) -> str | None:
    """A language, by its code or by one of its names."""
    spellings = {code: language(code).spellings(OWN_NAME) for code in known}
    spellings["en"] = spoken.spellings(_ENGLISH)
    return next(filter(None, (nearest(r, known) or pick(r, spellings) for r in rests)), None)


def _typed_variants(rest: str, known: Sequence[str], spoken: Translator) -> list[str] | None:
    spellings = {name: [name, spoken.name(name)] for name in known}
    words = re.sub(r"\s*=\s*", "=", rest).split()
    typed = []
    while words:
        if not keys(words[0]) or spoken.means(words[0], _BETWEEN):
            del words[0]
            continue
        names = [word.partition("=")[0] for word in words]
        if not (found := _first(names, spellings)):
            return None
        length = len(words) - len(found[1])
        value = next((word.partition("=")[2] for word in words[:length] if "=" in word), "")
        words = words[length:]
        if not value and words and re.fullmatch("-?[0-9]+,?", words[0]):
            value = words.pop(0)
        typed.append(f"{found[0]}={value.rstrip(',')}")
    return typed


def _first(
    words: list[str], spellings: Mapping[str, Sequence[str]]
) -> tuple[str, list[str]] | None:
    """The longest name that the words begin with, and the words after it."""
    for length in range(min(_LONGEST, len(words)), 0, -1):
        if name := pick(" ".join(words[:length]), spellings):
            return name, words[length:]
    return None


def _name(variant: Mapping[str, object] | str) -> object:
    return variant.partition("=")[0] if isinstance(variant, str) else variant["name"]
