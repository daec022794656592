"""Any game with an encoding, as an OpenSpiel game.

Importing this registers every installed game, for `pyspiel.load_game("tabletop_<name>")`.
"""

import hashlib
import logging
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial
from typing import Any

from .. import catalog
from .._moved import keep_old_names
from ..core import AnyGame
from ..core._errors import MissingExtra, UsageError, checked_count
from ..core._game.game import check_game
from ..core._game.setup import variant_data

try:
    import numpy  # noqa: F401
    import pyspiel
except ImportError as error:
    raise MissingExtra.named("openspiel") from error

from ._position import Position
from ._spiel import SpielGame, coding, game_type

__all__ = ["Position", "wrap"]
Position.__module__ = __name__
keep_old_names(__name__)

_log = logging.getLogger("tabletop_rules")


def wrap(game: AnyGame, *, max_moves: int | None = None) -> "pyspiel.Game":
    """The game for OpenSpiel, with chance nodes and information states of perfect recall.

    An action is an index into `game.encoding().events`. In a race, a chance node picks the next
    seat. A sealed phase is a simultaneous node, unless the game has open turns too: then its seats
    choose in order, unseen. After `max_moves` actions, by default the encoding's, the game ends
    with no winner.

    >>> wrap(create("black-cat", seats=4)).num_players()
    4
    """
    check_game(game)
    if max_moves is not None:
        max_moves = checked_count("max_moves", max_moves)
    marked = _marked(game, max_moves or coding(game).max_moves)
    parameters = {"players": game.seats, "variants": _written(game), "max_moves": max_moves or 0}
    parameters |= game.options
    with suppress(UsageError):
        if type(game) in _installed and _made(type(game), parameters) == game:
            return _installed[type(game)](parameters)
    return marked()


class _Game(SpielGame):
    """It is pickled as our game, so it loads wherever that can be imported."""

    def __reduce__(self) -> tuple[object, ...]:
        game = self._first.game
        max_moves = self._first.moves_left
        is_usual = max_moves == coding(game).max_moves
        return partial(wrap, max_moves=None if is_usual else max_moves), (game,)


def _name(game: AnyGame | type[AnyGame]) -> str:
    return f"tabletop_{game.name.replace('-', '_')}"


@cache
def _marked(game: AnyGame, max_moves: int) -> Any:
    """The class for just that game, under a name of its own. OpenSpiel restores states by name."""
    mark = hashlib.sha256(f"{game!r}{max_moves}".encode()).hexdigest()[:8]
    name = f"{_name(game)}_{mark}"

    class Marked(_Game):
        def __init__(self, parameters: Mapping[str, object] | None = None) -> None:
            super().__init__(game, max_moves, name, {}, {})

    dice = bool(coding(game).chance.events)
    pyspiel.register_game(game_type(game, name, {}, dice=dice, max_moves=max_moves), Marked)
    return Marked


def _written(game: AnyGame) -> str:
    """OpenSpiel keeps `,` and `=` for itself, so `+` parts variants and `:` their values."""
    return "+".join(":".join(map(str, variant_data(each).values())) for each in game.variants)


def _made(cls: type[AnyGame], parameters: Mapping[str, Any]) -> AnyGame:
    options = {key: value for key, value in parameters.items() if key not in _OURS}
    variants = [
        each.replace(":", "=", 1).replace(":", ",")
        for each in parameters.get("variants", "").split("+")
        if each
    ]
    return catalog.create(cls.name, parameters.get("players"), variants, options=options)


_OURS = ("players", "variants", "max_moves")
_installed: dict[type[AnyGame], Any] = {}


def _register(cls: type[AnyGame]) -> None:
    usual = cls()
    plain = {k: v for k, v in usual.options.items() if type(v) in (bool, int, float, str)}
    defaults = {"players": usual.seats, "variants": "", "max_moves": 0, **plain}

    class Named(_Game):
        def __init__(self, parameters: Mapping[str, Any] | None = None) -> None:
            given: dict[str, Any] = {**defaults, **(parameters or {})}
            game = _made(cls, given)
            given["variants"] = _written(game)
            if given["max_moves"]:
                checked_count("max_moves", given["max_moves"])
            max_moves = given["max_moves"] or coding(game).max_moves
            changed = {key: value for key, value in given.items() if value != defaults.get(key)}
            super().__init__(game, max_moves, _name(cls), defaults, changed)

    kind = game_type(usual, _name(cls), defaults, dice=False, max_moves=usual.max_moves)
    pyspiel.register_game(kind, Named)
    _installed[cls] = Named


for _game in catalog.games().values():
    try:
        _register(_game)
    except Exception as error:
        _log.warning("OpenSpiel cannot have the game '%s': %s", _game.name, error)
