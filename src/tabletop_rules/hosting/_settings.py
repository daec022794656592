"""A front end's options, checked."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from attrs import field, frozen

from .. import UsageError, catalog
from ..core import AnyGame, Game, SomeGame, Variant
from ..core._errors import as_int, brief, check_kind

Offer: TypeAlias = str | type[AnyGame] | type[Variant[Any, Any]]

#: The front end that `Host` is.
CHAT = "chat"
_FOR_EVER = 1e15


@frozen
class Settings:
    games: Mapping[str, type[SomeGame]]
    #: Those that are on offer, and all others that a room could be playing.
    installed: Mapping[str, type[SomeGame]]
    extra: catalog.Extra
    deadline: float
    pace: float
    self_paced: bool
    _variants: dict[type[AnyGame], Mapping[str, type[Variant[Any, Any]]]] = field(
        factory=dict, init=False
    )

    def variants(self, game: type[AnyGame]) -> Mapping[str, type[Variant[Any, Any]]]:
        """A game's variants. Searching the entry points for them takes as long as ten moves."""
        if game not in self._variants:
            self._variants[game] = catalog.variants(game, extra=self.extra)
        return self._variants[game]


def settings(
    offers: Iterable[Offer] | None, deadline: float, pace: float, *, self_paced: bool = False
) -> Settings:
    deadline = as_int(deadline)
    pace = as_int(pace)
    numbers = all(isinstance(number, int | float) for number in (deadline, pace))
    if not (numbers and 0 < deadline < _FOR_EVER and 0 <= pace < _FOR_EVER):
        raise UsageError("deadline is a number of seconds above 0, and pace one from 0.")
    check_kind("games", offers, Iterable | None, "a list of names and classes")
    given = [offers] if isinstance(offers, str) else list(offers or ())
    if offers is not None and not given:
        raise UsageError("games is empty. Leave it out to offer every game.")
    extra = [cls for cls in given if not isinstance(cls, str)]
    for cls in extra:
        if not (isinstance(cls, type) and issubclass(cls, Game | Variant)):
            raise UsageError(f"games takes names and classes, not {brief(cls)}.")
    every = catalog.games(extra=extra)
    chosen = [type(catalog.create(name, extra=extra)) for name in given if isinstance(name, str)]
    chosen += [cls for cls in extra if issubclass(cls, Game)]
    games = {cls.name: cls for cls in chosen} or every
    for cls in extra:
        if issubclass(cls, Variant) and not any(issubclass(g, cls.game) for g in games.values()):
            warnings.warn(f"games has the variant '{cls.name}', but not its game.", stacklevel=3)
    # With the games among the extras, no message has to search the entry points.
    return Settings(games, every, [*extra, *games.values()], deadline, pace, self_paced)
