"""Names to games and variants. Other packages add theirs through entry points."""

import logging
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from importlib import import_module
from types import ModuleType
from typing import Any, TypeAlias

import attrs

from .core import N_, AnyGame, Game, SomeGame, Variant, listed
from .core._errors import RecordError, UsageError, brief, check_kind
from .core._frozen.data import build, fold, tagged
from .core._frozen.slips import check_value
from .core._game.game import check_game_class
from .core._game.setup import AnyVariant, check_option_names

__all__ = ["Extra", "create", "games", "rulebook", "variants"]

#: Game and variant classes that are not installed.
Extra: TypeAlias = Iterable[type[AnyGame] | type[AnyVariant]]

_GAMES = "tabletop_rules.games"
_VARIANTS = "tabletop_rules.variants"
_OURS = {
    _GAMES: {
        "black-cat": "machines.black_cat:BlackCat",
        "blame-the-cat": "machines.blame_the_cat:BlameTheCat",
    },
    _VARIANTS: {
        "moved-hats": "variants.black_cat:MovedHats",
        "fewer-hats": "variants.black_cat:FewerHats",
        "play-off": "variants.black_cat:PlayOff",
        "extra-cheese": "variants.black_cat:ExtraCheese",
        "six-each": "variants.blame_the_cat:SixEach",
        "reshuffle": "variants.blame_the_cat:Reshuffle",
        "one-way-trade": "variants.blame_the_cat:OneWayTrade",
        "turn-limit": "variants.blame_the_cat:TurnLimit",
    },
}

_YOUR_OWN = "For one of your own, pass its class in extra or games, or its file to --load"

_log = logging.getLogger("tabletop_rules")


def create(
    name: str,
    seats: int | None = None,
    variants: Iterable[Mapping[str, object] | str | AnyVariant] = (),
    *,
    extra: Extra = (),
    options: Mapping[str, object] | None = None,
) -> SomeGame:
    """The game of that name. A variant is `{"name": "moved-hats", "count": 3}` or `"moved-hats=3"`.

    `options` are the game's own, such as `{"cards": 3}`. Raises a `ValueError` that says what is
    allowed if a name, parameter or seat count is wrong.

    >>> create("black-cat", seats=4, variants=["moved-hats=1"])
    BlackCat(seats=4, variants=[MovedHats(count=1)])
    """
    extra = checked_extra(extra)
    game = find_game(name, extra)
    if isinstance(variants, str | Mapping) or not isinstance(variants, Iterable):
        raise UsageError(f"variants are given as a list, not as {brief(variants)}")
    made = [
        _parse_variant(game, each, extra)
        if isinstance(each, str)
        else make_variant(game, each, extra)
        for each in variants
    ]
    return make_game(game, seats, made, options)


def games(*, extra: Extra = ()) -> dict[str, type[SomeGame]]:
    """Every game, by name. A plug-in that fails to import is logged and left out."""
    return _by_name(_classes(_GAMES, Game, extra))


def variants(game: type[AnyGame], *, extra: Extra = ()) -> dict[str, type[AnyVariant]]:
    """Every variant of a game, by name."""
    check_kind("game", game, type, "a game's class, such as BlackCat")
    check_game_class(game)
    return _by_name(c for c in _classes(_VARIANTS, Variant, extra) if issubclass(game, c.game))


def rulebook(game: type[AnyGame], *, extra: Extra = ()) -> dict[str, str]:
    """A game's rules by id, and then those of all its variants."""
    added = [variant.rulebook for variant in variants(game, extra=extra).values()]
    books = [game.chart.rulebook, *added]
    return {rule: text for book in books for rule, text in book.items()}


def find_game(name: object, extra: Extra) -> type[SomeGame]:
    """The game class of that name. No other plug-in is imported."""
    if isinstance(name, str):
        for found in _classes(_GAMES, Game, extra, fold(name)):
            game: type[SomeGame] = found
            return game
    known = [*_OURS[_GAMES], *(point.name for point in _entry_points(_GAMES))]
    known += [cls.name for cls in extra if issubclass(cls, Game)]
    offered = ", ".join(dict.fromkeys(known))
    raise UsageError(f"{brief(name)} is not a known game; use one of {offered}. {_YOUR_OWN}")


def make_game(
    game: type[SomeGame], seats: int | None, variants: Iterable[AnyVariant], options: object
) -> SomeGame:
    if not isinstance(options, Mapping | None):
        raise UsageError(f"options are given by name, not as {brief(options)}")
    check_option_names(game, options or ())
    return game(seats, variants, **(options or {}))


def typed_value(typed: str) -> object:
    """A parameter or option that a person has typed."""
    if re.fullmatch(r"\s*-?[0-9]{1,18}\s*", typed):
        return int(typed)
    return {"true": True, "false": False}.get(fold(typed), typed)


def make_variant(game: type[AnyGame], data: object, extra: Extra) -> AnyVariant:
    """The variant of `game` that `data` stands for."""
    if isinstance(data, Variant):
        return data
    variant = _find_variant(game, data, extra)
    try:
        return build(variant, data, "name")
    except UsageError:
        raise
    except ValueError as error:  # A variant's own validators raise plain ones.
        raise UsageError(f"variant {variant.name}: {error}") from None


def _parse_variant(game: type[AnyGame], typed: str, extra: Extra) -> AnyVariant:
    """The variant that a person typed: `play-off`, `moved-hats=3` or `name=size=3,kind=big`."""
    name, _, parameters = typed.partition("=")
    data: dict[str, object] = {"name": name}
    variant = _find_variant(game, data, extra)
    fields = [field.name for field in attrs.fields(variant)]
    for at, parameter in enumerate(parameters.split(",") if parameters else ()):
        key, _, value = parameter.rpartition("=")
        if not fields:
            raise UsageError(N_("{variant} takes no value", variant=[variant.name]))
        if not key and at >= len(fields):
            raise UsageError(f"{fold(name)} takes {listed(fields)}")
        data[fold(key) or fields[at]] = typed_value(value)
    for field in attrs.fields(variant):
        if field.default is attrs.NOTHING and not parameters:
            raise UsageError(
                N_(
                    "{variant}: its '{field}' is missing. Give it after '='",
                    variant=[variant.name],
                    field=[field.name],
                )
            )
    return make_variant(game, data, extra)


def _find_variant(game: type[AnyGame], data: object, extra: Extra) -> type[AnyVariant]:
    """The class that a variant's data names."""
    name = data.get("name") if isinstance(data, Mapping) else None
    if isinstance(name, str):
        for found in _classes(_VARIANTS, Variant, extra, fold(name)):
            variant: type[AnyVariant] = found
            if issubclass(game, variant.game):
                check_value(variant)
                return variant
    try:
        return tagged(data, "name", variants(game, extra=extra), f"variant of {game.name}")
    except RecordError as error:
        raise UsageError(f"{error}. {_YOUR_OWN}" if isinstance(name, str) else str(error)) from None


def checked_extra(extra: Extra) -> Extra:
    check_kind("extra", extra, Iterable, "a list of game and variant classes")
    classes = tuple(extra)
    for cls in classes:
        if not (isinstance(cls, type) and issubclass(cls, Game | Variant)):
            raise UsageError(f"extra takes game and variant classes, not {brief(cls)}")
    return classes


def classes_in(module: ModuleType) -> list[Any]:
    """The games and variants that a module defines or imports."""
    found = [each for each in vars(module).values() if isinstance(each, type)]
    return [cls for cls in found if issubclass(cls, Game | Variant) and hasattr(cls, "name")]


def _by_name(classes: Iterable[Any]) -> dict[str, Any]:
    named: dict[str, Any] = {}
    for cls in classes:
        named.setdefault(fold(cls.name), cls)
    return named


def _entry_points(group: str) -> Iterable[Any]:
    """A search takes many milliseconds. Installing a package changes a folder on the path."""
    folders = [os.path.abspath(folder) for folder in sys.path if os.path.exists(folder or ".")]
    return _search(group, *[(folder, os.stat(folder).st_mtime_ns) for folder in folders])


@lru_cache(maxsize=8)
def _search(group: str, *folders: tuple[str, int]) -> Iterable[Any]:
    from importlib.metadata import entry_points  # Slow to import, and our own games need none.

    return entry_points(group=group)


def _classes(group: str, base: type, extra: Extra, name: str | None = None) -> Iterator[Any]:
    """The caller's classes, then ours, then plug-ins': all, or only those of one name."""
    for cls in checked_extra(extra):
        if issubclass(cls, base) and name in (None, fold(cls.name)):
            yield cls
    for ours, path in _OURS[group].items():
        if name in (None, ours):
            module, attribute = path.split(":")
            yield getattr(import_module(f".{module}", __package__), attribute)
    for point in _entry_points(group):
        if name not in (None, fold(point.name)):
            continue
        try:
            loaded = point.load()
            if not (issubclass(loaded, base) and fold(loaded.name) == fold(point.name)):
                raise TypeError(f"it is not a {base.__name__} of that name")
        except Exception as error:
            problem = f"the plug-in '{point.name}' ({point.value}) cannot be loaded: {error}"
            if name is not None:
                raise UsageError(problem) from error
            _log.warning("%s", problem)
        else:
            yield loaded
