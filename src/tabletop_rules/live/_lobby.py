"""What can be chosen in a lobby, in the words of whoever looks at it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from attrs import frozen

from .. import Match, UsageError
from ..core import SomeGame
from ..core._game.setup import AnyVariant
from ..text._language import language_of
from ..text._scenes import said, scene_now
from ..text._telling import instructions
from . import _options
from ._options import Parameter
from ._room import Room


@frozen
class Level:
    """A bot. The `usual` one is seated if no level is asked for."""

    name: str
    label: str
    usual: bool = False


@frozen
class Option:
    """A variant."""

    name: str
    label: str
    words: str
    chosen: bool
    parameters: tuple[Parameter, ...]


@frozen
class Place:
    """A seat, be it taken or free. The game cannot start without one that is `needed`."""

    role: str | None
    emblem: str | None
    meaning: str | None
    needed: bool


@frozen
class Lobby:
    """What is on offer: `levels` of bot from easy to hard, `variants`, `options` and `places`."""

    levels: tuple[Level, ...]
    variants: tuple[Option, ...]
    can_start: bool
    is_full: bool
    options: tuple[Parameter, ...]
    places: tuple[Place, ...]


def lobby(room: Room, code: str) -> Lobby:
    game = room.game
    spoken = language_of(game, code)
    count = len(room.players)
    levels = room.levels
    return Lobby(
        levels=tuple(
            Level(name, spoken.name(name), usual=name == levels[0])
            for name in _easiest_first(game, levels)
        ),
        variants=variants_on_offer(room, code),
        can_start=count in game.seat_range,
        is_full=count >= game.seat_range[-1],
        options=_options.offered(game, spoken),
        places=_places(game, code),
    )


def variants_on_offer(room: Room, code: str) -> tuple[Option, ...]:
    game = type(room.game)
    chosen = {variant.name: variant for variant in room.game.variants}
    offered: Mapping[str, Any] = room._inside.settings.variants(game)
    return tuple(_option(game, kind, chosen.get(name), code) for name, kind in offered.items())


def _easiest_first(game: SomeGame, levels: Sequence[str]) -> list[str]:
    """An app's own bots come last."""
    ranked = game.bot_levels or ["random", "easy", "sensible", *game.bots, "hard"]
    # Unless the game has a `hard` of its own, `search` is the same bot under another name.
    is_twin = "hard" not in game.bots and "search" not in [*ranked, *game.bots]
    shown = [name for name in levels if not (name == "search" and is_twin)]
    return [name for name in dict.fromkeys([*ranked, *levels]) if name in shown]


@lru_cache(maxsize=256)
def _places(game: SomeGame, code: str) -> tuple[Place, ...]:
    scene = scene_now(Match(game, auto_chance=False), code)
    roles = dict(enumerate(map(language_of(game, code).name, game.default_players)))
    return tuple(
        Place(
            role=roles.get(seat),
            emblem=game.artist.emblem(seat),
            meaning=next(said(game, "seat", seat, scene), None),
            needed=seat < game.seat_range[0],
        )
        for seat in range(game.seat_range[-1])
    )


@lru_cache(maxsize=1024)
def _option(
    game: type[SomeGame], kind: type[AnyVariant], chosen: AnyVariant | None, code: str
) -> Option:
    spoken = language_of(game, code, [kind])
    parameters = _options.of_variant(kind, chosen, spoken)
    values: Mapping[str, Any] = {each.name: each.value for each in parameters}
    try:
        words = instructions(game(None, [chosen or kind(**values)]), code)[-1]
    except (UsageError, ValueError):  # It needs other values, or another variant beside it.
        words = " ".join(map(spoken.name, kind.rulebook.values()))
    label = spoken.name(kind.name.replace("-", " ")).replace("-", " ")
    return Option(kind.name, label, words, chosen is not None, parameters)
