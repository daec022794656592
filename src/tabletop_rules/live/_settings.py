"""A front end's options, checked."""

import json
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from attrs import field, frozen

from .. import UsageError, bots, catalog
from ..core import AnyGame, Game, SomeGame, Variant
from ..core._errors import as_int, brief, check_kind
from ._question import OwnBot, OwnBots, checked_bots
from ._sheet import seconds

Offer: TypeAlias = str | type[AnyGame] | type[Variant[Any, Any]]
#: An app's own bots by name, for every game. Under a game's name are those for it alone.
BotOffers: TypeAlias = Mapping[str, OwnBot | OwnBots]

_FOR_EVER = 1e15


@frozen
class Settings:
    games: Mapping[str, type[SomeGame]]
    extra: tuple[Any, ...]
    #: `None` waits for ever.
    deadline: float | None
    pace: float
    self_paced: bool
    lag: float
    draws: bool
    #: By the name of a game on offer.
    own_bots: Mapping[str, OwnBots]
    _variants: dict[type[AnyGame], Mapping[str, type[Variant[Any, Any]]]] = field(
        factory=dict, init=False
    )

    def variants(self, game: type[AnyGame]) -> Mapping[str, type[Variant[Any, Any]]]:
        """Every lobby needs them, and the catalog would look at the disk each time."""
        if game not in self._variants:
            self._variants[game] = catalog.variants(game, extra=self.extra)
        return self._variants[game]

    def game(
        self,
        name: str,
        seats: int | None,
        variants: Sequence[Mapping[str, Any]],
        options: Mapping[str, Any],
    ) -> SomeGame:
        """Rooms with the same set-up share one game. Raises `UsageError` if there is none."""
        setup = json.dumps([variants, options]) if variants or options else "[[], {}]"
        return _game(name, seats, setup, self.extra)

    def levels(self, game: SomeGame) -> tuple[str, ...]:
        """The bots that every front end offers for a game. The first is the usual one."""
        return tuple(dict.fromkeys([*bots.names(game), *self.own_bots.get(game.name, ())]))

    def bots_for(self, game: SomeGame, seated: Iterable[str | None] = ()) -> OwnBots:
        """The app's own bots. The usual one stands in for any that is seated and has since gone."""
        gone = [name for name in seated if name and name not in self.levels(game)]
        usual = {name: bots.create(game) for name in gone}
        return {**self.own_bots.get(game.name, {}), **usual}


@lru_cache(maxsize=256)
def _game(name: str, seats: int | None, setup: str, extra: catalog.Extra) -> SomeGame:
    variants, options = json.loads(setup)
    return catalog.create(name, seats, variants, extra=extra, options=options)


def settings(
    offers: Iterable[Offer] | None,
    deadline: float | None,
    pace: float,
    own_bots: BotOffers | None = None,
    *,
    self_paced: bool = False,
    lag: float = 0,
    draws: bool = False,
) -> Settings:
    deadline = as_int(deadline)
    pace = as_int(pace)
    is_deadline = deadline is None or (
        isinstance(deadline, int | float) and 0 < deadline < _FOR_EVER
    )
    if not (is_deadline and isinstance(pace, int | float) and 0 <= pace < _FOR_EVER):
        raise UsageError("deadline is a number of seconds above 0, and pace one from 0.")
    check_kind("games", offers, Iterable | None, "a list of names and classes")
    given = [offers] if isinstance(offers, str) else list(offers or ())
    if offers is not None and not given:
        raise UsageError("games is empty. Leave it out to offer every game.")
    extra = [cls for cls in given if not isinstance(cls, str)]
    for cls in extra:
        if not (isinstance(cls, type) and issubclass(cls, Game | Variant)):
            raise UsageError(f"games takes names and classes, not {brief(cls)}.")
    chosen = [type(catalog.create(name, extra=extra)) for name in given if isinstance(name, str)]
    chosen += [cls for cls in extra if issubclass(cls, Game)]
    games = {cls.name: cls for cls in chosen} or catalog.games(extra=extra)
    for cls in extra:
        if issubclass(cls, Variant) and not any(issubclass(g, cls.game) for g in games.values()):
            warnings.warn(f"games has the variant '{cls.name}', but not its game.", stacklevel=3)
    # With the games among the extras, no message has to search the entry points.
    known = (*extra, *games.values())
    lag = seconds("lag", lag, least=0)
    return Settings(games, known, deadline, pace, self_paced, lag, draws, _by_game(own_bots, games))


def _by_game(offers: BotOffers | None, games: Mapping[str, type[SomeGame]]) -> dict[str, OwnBots]:
    if not isinstance(offers, Mapping):
        return {name: checked_bots(offers, game) for name, game in games.items()}
    nested = {name: each for name, each in offers.items() if isinstance(each, Mapping)}
    if unknown := [name for name in nested if name not in games]:
        raise UsageError(f"own_bots has bots for {brief(unknown[0])}, which is no game on offer.")
    for_all = {name: bot for name, bot in offers.items() if name not in nested}
    return {
        name: checked_bots({**for_all, **nested.get(name, {})}, game)
        for name, game in games.items()
    }
