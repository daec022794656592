"""Bots by name, and asking one for its move."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from ..core import AnyGame, Bot, Game, Report, View, reads
from ..core._errors import UsageError, brief, check_kind
from ..core._frozen.data import fold
from ..core._frozen.values import E, O, R, T, V
from ..core._game.game import check_game_class
from ..match import Match
from ._search import Search

_ALL = True, True


@reads(view=False, feed=False)
def random(view: View, feed: Sequence[Report], legal: Sequence[E], rng: Random) -> E:
    """A bot for any game. Every legal event is as likely as another."""
    return rng.choice(legal)


def names(game: AnyGame | type[AnyGame]) -> tuple[str, ...]:
    """The bots that can play a game. The first is the usual opponent."""
    check_game_class(game)
    return tuple(dict.fromkeys([*game.bots, "random", "search"]))


def create(game: Game[R, T, E, V, O], name: str | None = None) -> Bot[V]:
    """The bot of that name, or the game's usual one. `search=500` sets a number of iterations."""
    kind, _, budget = fold(str(names(game)[0] if name is None else name)).partition("=")
    if kind == "search" and budget.isdecimal() and len(budget) < 10:
        return Search(game, int(budget))
    if budget or kind not in names(game):
        known = ", ".join(names(game))
        raise UsageError(f"{brief(name)} is not a bot for {game.name}; use one of {known}")
    return game.bots.get(kind) or (Search(game) if kind == "search" else random)


def choose(bot: Bot[V], match: Match[Game[R, T, E, V, O]], seat: int, rng: Random) -> E:
    """The event that a bot would play for that seat, from only what the seat has seen."""
    check_kind("bot", bot, Callable, "a bot, as from bots.create")
    check_kind("match", match, Match, "a Match")
    check_kind("rng", rng, Random, "a random.Random")
    legal = match.legal(seat)
    if not legal:
        raise UsageError(f"Seat {seat} has nothing to play.")
    view, feed = needs(bot)
    seen: Any = match.view(seat) if view else None
    return bot(seen, match.feed(seat) if feed else (), legal, rng)


def needs(bot: Bot[V]) -> tuple[bool, bool]:
    """Whether a bot reads its view, and its feed."""
    # A wrapper copies the mark along with its function's name, but may read more.
    return _ALL if hasattr(bot, "__wrapped__") else getattr(bot, "_reads", _ALL)


def delay(bot: Bot[V], rng: Random) -> float:
    """The seconds that a bot takes to decide in a race: its own time, or else about three."""
    check_kind("rng", rng, Random, "a random.Random")
    return _delay(bot, rng)


def _delay(bot: Bot[V], rng: Random) -> float:
    return bot.delay(rng) if hasattr(bot, "delay") else 2 + 2 * rng.random()


def arrivals(
    racers: Mapping[int, tuple[Bot[V], Random]], lots: Random | None = None
) -> dict[int, float]:
    """The seconds that each seat's bot takes in a race, with its generator, quickest first.

    A dead heat is drawn from `lots`, or else from the racers' own generators.
    """
    check_kind("racers", racers, Mapping, "a bot and its generator, by seat")
    drawn = race([(seat, bot, rng) for seat, (bot, rng) in racers.items()], lots)
    return {seat: seconds for seconds, _, seat in drawn}


def race(
    racers: Sequence[tuple[int, Bot[V], Random]], lots: Random | None = None
) -> list[tuple[float, float, int]]:
    """Each racer's seconds, lot and seat, quickest first."""
    return sorted([(_delay(bot, rng), (lots or rng).random(), seat) for seat, bot, rng in racers])
