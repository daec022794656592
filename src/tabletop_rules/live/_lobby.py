"""What can be chosen in a lobby, in the words of whoever looks at it."""

from collections.abc import Mapping
from enum import Enum
from functools import lru_cache
from typing import Any

import attrs
from attrs import frozen

from .. import UsageError, to_data
from ..core import SomeGame, Variant
from ..core._frozen.data import field_types
from ..core._game.variant import Between
from ..text._language import Translator, language_of
from ..text._telling import instructions
from . import _options
from ._options import Parameter
from ._room import Room

AnyVariant = Variant[Any, Any]


@frozen
class Level:
    name: str
    label: str


@frozen
class Option:
    """A variant."""

    name: str
    label: str
    words: str
    chosen: bool
    parameters: tuple[Parameter, ...]


@frozen
class Lobby:
    """The `levels` of bot, `variants` and `options` on offer, and whether the game can start."""

    levels: tuple[Level, ...]
    variants: tuple[Option, ...]
    can_start: bool
    is_full: bool
    options: tuple[Parameter, ...]


def lobby(room: Room, code: str) -> Lobby:
    game = room.game
    spoken = language_of(game, code)
    count = len(room.players)
    return Lobby(
        levels=tuple(Level(name, spoken.name(name)) for name in room.levels),
        variants=variants_on_offer(room, code),
        can_start=count in game.seat_range,
        is_full=count >= game.seat_range[-1],
        options=_options.offered(game, spoken),
    )


def variants_on_offer(room: Room, code: str) -> tuple[Option, ...]:
    game = type(room.game)
    chosen = {variant.name: variant for variant in room.game.variants}
    offered: Mapping[str, Any] = room._inside.settings.variants(game)
    return tuple(_option(game, kind, chosen.get(name), code) for name, kind in offered.items())


@lru_cache(maxsize=1024)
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
