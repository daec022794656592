"""Bots by name, and asking one for its move."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from ..core import AnyGame, Bot, Game, Report, View, reads
from ..core._errors import UsageError, brief, check_kind
from ..core._frozen.data import fold
from ..core._frozen.values import E, O, R, T, V
from ..core._game.bots import needs
from ..core._game.game import check_game_class
from ..match import Match
from ._awaiting import awaited
from ._models import Model, Replier, as_a_bot
from ._search import Level, Search

#: The effort and the whim of each level that a game gets, unless it has a bot of that name.
_LEVELS = {"sensible": (0.15, 0), "easy": (0.05, 0.4), "hard": (1, 0)}


@reads(view=False, feed=False)
def random(view: View, feed: Sequence[Report], legal: Sequence[E], rng: Random) -> E:
    """A bot for any game. Every legal event is as likely as another."""
    return rng.choice(legal)


def names(game: AnyGame | type[AnyGame]) -> tuple[str, ...]:
    """The names that `create` takes for a game. The first is the usual opponent."""
    check_game_class(game)
    return tuple(dict.fromkeys([*game.bots, *_LEVELS, "random", "search"]))


def create(game: Game[R, T, E, V, O], name: str | None = None) -> Bot[V]:
    """The bot of that name, or with no name the game's usual one.

    `names` lists the names. `"search=500"` gives a `Search` with 500 iterations.
    """
    kind, _, budget = fold(str(names(game)[0] if name is None else name)).partition("=")
    if kind == "search" and budget.isdecimal() and len(budget) < 10:
        return Search(game, int(budget))
    if budget or kind not in names(game):
        known = ", ".join(names(game))
        raise UsageError(f"{brief(name)} is not a bot for {game.name}; use one of {known}")
    if kind in game.bots:
        return game.bots[kind]
    if kind in _LEVELS:
        effort, whim = _LEVELS[kind]
        return Level(Search(game, effort=effort), whim)
    return Search(game) if kind == "search" else random


def choose(
    bot: Bot[V] | Model | Replier, match: Match[Game[R, T, E, V, O]], seat: int, rng: Random
) -> E:
    """The event that a bot would play for that seat, from only what the seat has seen."""
    check_kind("bot", bot, Callable | Model, "a bot, as from bots.create")
    check_kind("match", match, Match, "a Match")
    check_kind("rng", rng, Random, "a random.Random")
    legal = match.legal(seat)
    if not legal:
        raise UsageError(f"Seat {seat} has nothing to play.")
    ask, view, feed = readied(as_a_bot(bot), match, seat)
    event: E = awaited(ask(view, feed, legal, rng))
    return event


def readied(bot: Any, match: Match[AnyGame], seat: int) -> tuple[Any, Any, Sequence[Report]]:
    """What to call for a seat's move, with the view and the feed if it reads them."""
    if isinstance(bot, Model):
        return bot._at(match, seat), None, ()
    view, feed = needs(bot)
    return bot, match.view(seat) if view else None, match.feed(seat) if feed else ()


def delay(bot: Bot[V], rng: Random) -> float:
    """The seconds that a bot takes to react in a race.

    That is what its own `delay(rng)` method says, or from two to four if it has none.
    """
    check_kind("rng", rng, Random, "a random.Random")
    return _delay(bot, rng)


def _delay(bot: Bot[V], rng: Random) -> float:
    return bot.delay(rng) if hasattr(bot, "delay") else 2 + 2 * rng.random()


def arrivals(
    racers: Mapping[int, tuple[Bot[V], Random]], lots: Random | None = None
) -> dict[int, float]:
    """The seconds that each seat's bot takes in a race, by seat and with the quickest first.

    `racers` has a bot and its random generator for each seat. A tie is broken with `lots`, or else
    with the racers' own generators.
    """
    check_kind("racers", racers, Mapping, "a bot and its generator, by seat")
    drawn = race([(seat, bot, rng) for seat, (bot, rng) in racers.items()], lots)
    return {seat: seconds for seconds, _, seat in drawn}


def race(
    racers: Sequence[tuple[int, Bot[V], Random]], lots: Random | None = None
) -> list[tuple[float, float, int]]:
    """Each racer's seconds, lot and seat, quickest first."""
    return sorted([(_delay(bot, rng), (lots or rng).random(), seat) for seat, bot, rng in racers])
