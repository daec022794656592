"""The games, bots, variants and languages that people can choose from, in their words."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from typing import Any

import attrs

from .. import UsageError, bots, text, to_data
from ..core import SomeGame, Variant
from ..core._frozen.data import field_types
from ..core._game.variant import Between
from ..hosting import Rooms
from ..text._language import Translator, language_of, nearest
from ..text._telling import instructions
from ._messages import Level, Option, Parameter

AnyVariant = Variant[Any, Any]


class Offers:
    def __init__(self, rooms: Rooms) -> None:
        self._variants = rooms.offers()
        self.games = list(self._variants)
        codes = (code for game in self.games for code in text.languages(game))
        self.languages = list(dict.fromkeys(codes))

    def language(self, wanted: str) -> str:
        """The first that we have of a list such as `de-AT,en;q=0.8`."""
        codes = (part.partition(";")[0].strip() for part in wanted.split(",")[:10])
        return next(filter(None, (nearest(code, self.languages) for code in codes)), "en")

    def variants(self, game: SomeGame) -> Sequence[type[AnyVariant]]:
        return self._variants.get(type(game), ())

    def options(self, game: SomeGame, code: str) -> Iterator[Option]:
        chosen = {variant.name: variant for variant in game.variants}
        for kind in self.variants(game):
            yield _option(type(game), kind, chosen.get(kind.name), code)


def levels(game: SomeGame) -> list[str]:
    """`search` can think for seconds, which every table would feel, so it is a last resort."""
    return [name for name in bots.names(game) if name != "search" or not game.bots]


def level(game: SomeGame, name: str | None, spoken: Translator) -> Level:
    name = name or levels(game)[0]
    return Level(name, spoken.name(name))


@lru_cache(maxsize=256)
def how_to_play(game: SomeGame, code: str) -> str:
    return text.how_to_play(game, language=code)


def _option(
    game: type[SomeGame], kind: type[AnyVariant], chosen: AnyVariant | None, code: str
) -> Option:
    spoken = language_of(game, code, [kind])
    parameters = tuple(_parameter(kind, each, chosen, spoken) for each in attrs.fields(kind))
    values: Mapping[str, Any] = {each.name: each.value for each in parameters}
    try:
        words = instructions(game(None, [chosen or kind(**values)]), code)[-1]
    except (UsageError, ValueError):  # It needs other values, or another variant beside it.
        words = " ".join(map(spoken.name, kind.rulebook.values()))
    label = spoken.name(kind.name.replace("-", " ")).replace("-", " ")
    return Option(kind.name, label, words, chosen is not None, parameters)


def _parameter(
    kind: type[AnyVariant], field: Any, chosen: AnyVariant | None, spoken: Translator
) -> Parameter:
    of = field_types(kind)[field.name]
    label = spoken.name(field.name).replace("_", " ")
    if of is bool:
        blank = Parameter(field.name, label, "switch", False)
    elif of is int and isinstance(limits := field.validator, Between):
        blank = Parameter(field.name, label, "number", limits.low, limits.low, limits.high)
    elif of in (int, float):
        blank = Parameter(field.name, label, "number", 1)
    elif isinstance(of, type) and issubclass(of, Enum):
        choices = tuple(member.value for member in of)
        blank = Parameter(field.name, label, "text", choices[0], choices=choices)
    else:
        blank = Parameter(field.name, label, "text", "")
    value = getattr(chosen, field.name, field.metadata.get("example", field.default))
    if value is attrs.NOTHING or isinstance(value, attrs.Factory):  # type: ignore[arg-type]
        return blank
    return attrs.evolve(blank, value=to_data(value))
