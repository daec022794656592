"""A strong bot for any game, and the levels that are made of it."""

from collections.abc import Sequence
from random import Random
from typing import Any

from attrs import field, frozen

from ..core import AnyGame, Bot, Event, Report, State, View
from ..core._errors import Unsupported, UsageError, as_int, brief, check_kind, checked_count
from ..core._frozen.values import E
from ..core._game.bots import needs
from ..core._game.game import check_game, rewards
from . import _halving, _tree
from ._trials import Trials

#: The default budget.
_STEPS = 17_000
#: A win or a loss in one is taken to be sure if it comes in so many samples.
_SURE = 16


@frozen
class Search:
    """A strong bot for any game. It tries its moves by playing many games out from each.

    It sees only what its seat does, and guesses the rest with `game.sample`. It takes a win in one
    move, and avoids a move that lets another seat win at once.
    """

    game: AnyGame = field(validator=lambda bot, attribute, game: check_game(game))
    #: About how many games to play out for a move. With `None`, `effort` decides.
    iterations: int | None = field(default=None, converter=as_int)
    #: A play-out is cut off after so many moves. It then counts as halfway between the lowest and
    #: the highest payoff, as does one that nobody wins.
    depth: int = field(default=300, converter=as_int, kw_only=True)
    #: A multiple of the usual work for a move. Work is counted in steps, not seconds, so one seed
    #: gives one move on any machine.
    effort: float = field(default=1, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.iterations is not None:
            checked_count("iterations", self.iterations)
        check_kind("depth", self.depth, int, "a whole number")
        if not (isinstance(self.effort, int | float) and 0 < self.effort < 1e9):
            raise UsageError(f"effort is a number above 0, not {brief(self.effort)}.")

    def __call__(self, view: View, feed: Sequence[Report], legal: Sequence[E], rng: Random) -> E:
        """The legal event that it thinks best."""
        if len(legal) == 1 or view.seat is None:
            return rng.choice(legal)
        guide = _guide(self.game)
        trials = Trials(
            self.game,
            view,
            feed,
            rng,
            guide=guide,
            iterations=self.iterations,
            steps=_STEPS * self.effort,
            depth=self.depth,
        )
        count = 1 if trials.knows_the_state() else _SURE
        if win := next((event for event in legal if _wins(trials, event, count)), None):
            return win
        if count == 1 and view.phase not in self.game._runner.joint:
            best = _tree.ranked(trials)
        else:
            usual = guide(view, (), legal, rng) if guide else None
            best = _halving.ranked(trials, legal, usual)
        offered = {event: event for event in legal}
        ranked = [offered[event] for event in dict.fromkeys([*best, *legal]) if event in offered]
        threats: list[Event] = []
        safe = (event for event in ranked if not _loses(trials, event, count, threats))
        return next(safe, ranked[0])


@frozen
class Level:
    """A `search` that makes a share of its moves on a `whim`, and all if it can get no sample."""

    search: Search
    whim: float = 0

    def __call__(self, view: View, feed: Sequence[Report], legal: Sequence[E], rng: Random) -> E:
        if rng.random() < self.whim:
            return rng.choice(legal)
        try:
            return self.search(view, feed, legal, rng)
        except Unsupported:
            return rng.choice(legal)


def _guide(game: AnyGame) -> Bot[Any] | None:
    """The game's usual bot, if it can do without a feed, which a play-out has none of."""
    usual = next(iter(game.bots.values()), None)
    return usual if usual and not needs(usual)[1] else None


def _wins(trials: Trials, event: Event, samples: int) -> bool:
    """Whether it ends the game with all that there is to win."""
    afters = (trials.apply(trials.sample(n), trials.seat, event) for n in range(samples))
    return all(_ends_with(trials, after, trials.seat, 1) for after in afters)


def _loses(trials: Trials, event: Event, samples: int, threats: list[Event]) -> bool:
    afters = (trials.apply(trials.sample(n), trials.seat, event) for n in range(samples))
    return all(_is_lost(trials, after, threats) for after in afters)


def _is_lost(trials: Trials, state: State[Any], threats: list[Event]) -> bool:
    """Whether it is over and lost, or another seat can win so now. Known `threats` come first."""
    if _ends_with(trials, state, trials.seat, 0):
        return True
    acting = trials.game.to_act(state)
    if len(acting) != 1 or not isinstance(other := acting[0], int) or other == trials.seat:
        return False
    legal = trials.legal(state, other)
    for reply in [*[threat for threat in threats if threat in legal], *legal]:
        after = trials.apply(state, other, reply)
        if _ends_with(trials, after, trials.seat, 0) and _ends_with(trials, after, other, 1):
            threats[:] = dict.fromkeys([reply, *threats])
            return True
    return False


def _ends_with(trials: Trials, state: State[Any], seat: int, reward: float) -> bool:
    return not trials.game.to_act(state) and rewards(trials.game, state)[seat] == reward
