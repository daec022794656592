"""Words in a language, from gettext catalogs. What has no translation stays English."""

import os
import re
import struct
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cache, lru_cache, partial
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from string import Formatter
from typing import Any, TypeVar

from ..core import Ambiguous, Language, Phrase
from ..core._errors import UsageError, brief
from ..core._lazy import lazy
from . import _patterns
from ._spelling import bare, keys, letters, squeeze, visible

X = TypeVar("X")

#: It names more folders of catalogs, which come before all others.
VARIABLE = "TABLETOP_TRANSLATIONS"
#: The context of our patterns for typed lines.
TYPED = "typed"

_REMEMBERED = 2048
_OURS = Path(__file__).parents[1] / "locale"
_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z0-9]{2,8}))?(?:[-_.@].*)?", re.IGNORECASE | re.ASCII)


class _Filler(Formatter):
    """It takes `{rules.hats}` for one name, so a translation can reach nothing but the values."""

    def get_field(self, field_name: str, args: Any, kwargs: Mapping[str, Any]) -> tuple[Any, str]:
        return kwargs[field_name], field_name


_FILLER = _Filler()
_REACHES = re.compile(r"\{[^}]*[.[]")


class _Missing(NullTranslations):
    """The end of a chain of catalogs. It has nothing for any message."""

    def gettext(self, message: str) -> str:
        return ""

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return ""

    def pgettext(self, context: str, message: str) -> str:
        return ""


class Translator(Language):
    """One language, with the catalogs of one game and its variants, if it is for a game."""

    def __init__(self, every: Sequence[Path], own: Sequence[Path], game: str) -> None:
        self.is_english = not every
        self._every = _chain(every)
        self._own = _chain(own)
        self._game = game
        # A look-up passes from catalog to catalog.
        self._translated = lru_cache(maxsize=_REMEMBERED)(self._every.gettext)
        self._apart = lru_cache(maxsize=_REMEMBERED)(self._look_apart)
        # A table types the same words and names again and again.
        self._means = lru_cache(maxsize=_REMEMBERED)(super().means)
        self._seat_named = lru_cache(maxsize=_REMEMBERED)(self._find_seat)

    @lazy
    def for_touch(self) -> "Translator":
        """The same language, for a reader who types nothing."""
        spoken = copy(self)
        spoken.is_typed = False
        return spoken

    def gettext(self, message: str, /, **values: object) -> str:
        return _filled(self._translated(message) or message, message, values)

    def ngettext(self, one: str, many: str, count: int, /, **values: object) -> str:
        english = one if count == 1 else many
        translated = self._every.ngettext(one, many, count) or english
        return _filled(translated, english, {"count": count, **values})

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        return _filled(self._every.pgettext(context, message) or message, message, values)

    def has(self, message: str) -> bool:
        """Whether a message is in this language."""
        return self.is_english or bool(message and self._translated(message))

    def has_name(self, name: str) -> bool:
        return self.is_english or bool(self._apart(self._game, name))

    def listed(self, words: Sequence[str], last: str = "and") -> str:
        if len(words) < 2:
            return "".join(words)
        others = words[0]
        for word in words[1:-1]:
            others = self.gettext("{others}, {next}", others=others, next=word)
        if last == "or":
            return self.gettext("{others} or {last}", others=others, last=words[-1])
        return self.gettext("{others} and {last}", others=others, last=words[-1])

    def name(self, name: str) -> str:
        """One of the game's bare names, such as its title or an event's, which hold no values."""
        return self._apart(self._game, name) or name

    def pattern(self, pattern: str) -> str | None:
        """A pattern for typed lines in this language, if it has one."""
        return pattern if self.is_english else self._apart(TYPED, pattern) or None

    def readings(self, typed: str, pattern: str) -> Iterator[dict[str, str]]:
        return _patterns.readings(typed, self.pattern(pattern) or pattern, pattern)

    def means(self, typed: str, pattern: str) -> bool:
        return self._means(typed, pattern)

    def read_list(self, typed: str, read: Callable[[str], X | None]) -> list[X]:
        return _patterns.read_list(typed, read, lambda word: self.means(word, "and|&|+"))

    def seat_named(self, typed: str, players: Sequence[str], *, whole: bool = False) -> int | None:
        return self._seat_named(typed, tuple(players), whole)

    def _find_seat(self, typed: str, players: Sequence[str], whole: bool) -> int | None:
        shown = squeeze(visible(typed))
        loose = bare(letters(typed))
        tests: list[Callable[[str], bool]] = [
            lambda name: squeeze(name) == typed,
            lambda name: squeeze(visible(name)) == shown,
            lambda name: squeeze(visible(name)) == shown.removeprefix("@"),
            lambda name: loose in keys(name),
        ]
        if not whole and not self.means(typed, "the|me|my|please"):
            tests += [
                lambda name: shown != "" and squeeze(visible(name)).startswith(shown),
                lambda name: loose != "" and any(key.startswith(loose) for key in keys(name)),
                lambda name: squeeze(name).endswith((f"({shown})", f" {shown})")),
            ]
        for test in tests:
            seats = [seat for seat, name in enumerate(players) if test(name)]
            if len(seats) > 1:
                among = [players[seat] for seat in seats]
                question = self.gettext("Do you mean {choices}?", choices=self.listed(among, "or"))
                raise Ambiguous(question, about=typed, among=among)
            if seats:
                return seats[0]
        return None

    def spellings(self, pattern: str) -> list[str]:
        """Every way to type what a pattern means, with the usual one first."""
        return _patterns.spelled_out(self.pattern(pattern) or pattern, pattern)

    def tell(self, said: object) -> str:
        """A text or an error. Only what was made from a `Phrase` can be given its values again."""
        phrase = said.args[0] if isinstance(said, Exception) and len(said.args) == 1 else said
        return self.word(phrase.id, phrase.values) if isinstance(phrase, Phrase) else str(said)

    def word(self, message: str, values: Mapping[str, object]) -> str:
        """A message whose values may be phrases, or lists of the game's names to choose from."""
        names = [str(name) for each in values.values() if isinstance(each, list) for name in each]
        if not self.is_english and not all(map(self.has_name, names)):
            return ENGLISH.word(message, values)
        return self.gettext(message, **{key: self._value(each) for key, each in values.items()})

    def _value(self, value: object) -> object:
        if isinstance(value, list):
            return self.listed([self.name(str(name)) for name in value], "or")
        return self.tell(value) if isinstance(value, Phrase) else value

    def _look_apart(self, context: str, message: str) -> str:
        """A short word means other things in other games, so ours are kept in a context."""
        if not message:
            return message  # gettext would give a catalog's header.
        return self._own.gettext(message) or self._every.pgettext(context, message)


def _filled(translated: str, english: str, values: Mapping[str, object]) -> str:
    if not values and "{" not in translated:
        return translated
    try:
        return _filler(translated)(values)
    except (LookupError, ValueError):  # A translator's slip must not stop a game.
        return english if translated == english else _filled(english, english, values)


@lru_cache(maxsize=4096)
def _filler(template: str) -> Callable[[Mapping[str, object]], str]:
    if _REACHES.search(template):
        return partial(_FILLER.vformat, template, ())
    return template.format_map  # Ten times as fast.


def language(code: str, game: str = "", folders: Iterable[Path | str] = ()) -> Translator:
    """The language of a code such as `de` or `de_AT.UTF-8`. One with no catalog is English."""
    if not isinstance(code, str):
        raise UsageError(f"language is a code such as 'de', not {brief(code)}.")
    return _language(code, game, tuple(folders), os.environ.get(VARIABLE, ""))


def language_of(game: Any, code: str, more_variants: Iterable[Any] = ()) -> Translator:
    """A language with the catalogs of a game, or of a game's class, and of its variants."""
    return language(code, game.name, folders_of(game, more_variants))


def folders_of(game: Any, more_variants: Iterable[Any] = ()) -> list[Path | str]:
    owners = [*getattr(game, "variants", ()), *more_variants, game]
    return [owner.translations for owner in owners if owner.translations]


def known(code: object, codes: Sequence[str]) -> str:
    """The language that a code means, for an option. Raises `UsageError` if there is none."""
    if isinstance(code, str) and (found := nearest(code, codes)):
        return found
    raise UsageError(f"{brief(code)} is not a known language; use one of {', '.join(codes)}")


def languages(folders: Iterable[Path | str] = ()) -> list[str]:
    """The codes of English, and of each language that has a catalog."""
    every = [*_split(os.environ.get(VARIABLE, "")), *folders, _OURS]
    found = {path.parts[-3] for folder in every for path in Path(folder).glob("*/LC_MESSAGES/*.mo")}
    return ["en", *sorted(found - {"en"})]


def nearest(code: str, known: Sequence[str]) -> str | None:
    """The known language that a code means, if any."""
    return next((name for name in _names(code) if name in known), None)


@lru_cache(maxsize=256)
def _language(code: str, game: str, folders: tuple[Path | str, ...], more: str) -> Translator:
    if not (names := _names(code)):
        raise UsageError(f"language is a code such as 'de', not {brief(code)}.")
    every = _paths([*_split(more), *folders, _OURS], names)
    return Translator(every, _paths(folders, names), game)


def _names(code: str) -> list[str]:
    """The folders that may hold a code's catalogs, the more particular first."""
    if not (found := _CODE.fullmatch(code)):
        return []
    main = found[1].lower()
    place = found[2]
    if not place:
        return [main]
    is_country = len(place) < 4  # As in de_AT. A script is written as in sr_Latn.
    return [f"{main}_{place.upper() if is_country else place.title()}", main]


def _split(folders: str) -> list[str]:
    return [folder for folder in folders.split(os.pathsep) if folder]


def _paths(folders: Iterable[Path | str], names: Sequence[str]) -> list[Path]:
    places = [Path(folder, name, "LC_MESSAGES") for folder in folders for name in names]
    return [path for place in places for path in sorted(place.glob("*.mo"))]


def _chain(paths: Iterable[Path]) -> NullTranslations:
    chain = NullTranslations()
    for path in paths:
        chain.add_fallback(copy(_catalog(path)))
    chain.add_fallback(_Missing())
    return chain


@cache
def _catalog(path: Path) -> GNUTranslations:
    try:
        with path.open("rb") as file:
            return GNUTranslations(file)
    except (OSError, ValueError, LookupError, struct.error) as error:
        raise UsageError(f"The catalog {path} cannot be read: {error}") from None


ENGLISH = Translator((), (), "")
