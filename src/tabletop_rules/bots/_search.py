"""Information-set Monte Carlo tree search, for any game."""

from collections.abc import Sequence
from functools import lru_cache
from math import log, sqrt
from random import Random
from typing import Any

from attrs import Factory, define, field, frozen

from ..core import CHANCE, AnyGame, Event, Report, State, View
from ..core._errors import as_int, check_kind, checked_count
from ..core._frozen.values import E, Seat
from ..core._game.game import check_game

_EXPLORATION = 0.7
#: The share of sealed choices that are random. With none, equal seats can choose in step for ever.
_WHIM = 0.2


@define
class _Node:
    """A line of play as the searching seat sees it, and how it went for the seat that chose it."""

    children: dict[object, "_Node"] = Factory(dict)
    visits: int = 0
    offers: int = 0
    reward: float = 0

    def promise(self) -> float:
        return self.reward / self.visits + _EXPLORATION * sqrt(log(self.offers) / self.visits)


@frozen
class Search:
    """A bot that plays out `iterations` games, each from a fresh `game.sample`, in one tree.

    A play-out that nobody wins, or that has not ended after `depth` events, counts as halfway
    between the payoff bounds, so a draw is better than a loss. By default a short game gets 1,000
    iterations, and a longer one as few as 50.
    """

    game: AnyGame = field(validator=lambda bot, attribute, game: check_game(game))
    iterations: int = field(
        default=Factory(lambda self: _usual_iterations(self.game), takes_self=True),
        converter=as_int,
    )
    depth: int = field(default=300, converter=as_int, kw_only=True)

    def __attrs_post_init__(self) -> None:
        checked_count("iterations", self.iterations)
        check_kind("depth", self.depth, int, "a whole number")

    def __call__(self, view: View, feed: Sequence[Report], legal: Sequence[E], rng: Random) -> E:
        if len(legal) == 1 or view.seat is None:
            return rng.choice(legal)
        root = _Node()
        for _ in range(self.iterations):
            self._iterate(root, self.game.sample(view, feed, rng), view.seat, rng)
        tried = [(root.children.get((view.seat, event), _Node()), event) for event in legal]
        return max(tried, key=lambda pair: (pair[0].visits, pair[0].reward))[1]

    def _iterate(self, root: _Node, state: State[Any], searcher: int, rng: Random) -> None:
        game = self.game
        node: _Node | None = root
        path: list[tuple[_Node, int]] = []
        for _ in range(self.depth):
            acting = game.to_act(state)
            if not acting:
                break
            if node and game.chart.phases[state.phase].sealed:
                state, node = self._seal(state, node, path, rng)
                continue
            seat: Seat = searcher if node is root else rng.choice(acting)
            if seat is CHANCE:
                events, weights = game._phases[state.phase].chances(state.table)
                (event,) = rng.choices(events, weights)
            elif node is None:
                event = rng.choice(game.legal(state, seat))
            else:
                event, node = _select(node, seat, game.legal(state, seat), rng)
                path.append((node, seat))
                node = node if node.visits else None  # The tree grows by one node a play-out.
            state = game.apply(state, seat, event)
            if node and seat is CHANCE:
                node = node.children.setdefault(game.view(state, searcher), _Node())

        low, high = game.payoff_bounds
        outcome = game.outcome(state)
        is_won = outcome is not None and outcome.winners
        payoffs = game.payoffs(state) if is_won else [(low + high) / 2] * game.seats
        for node, seat in path:
            node.visits += 1
            node.reward += (payoffs[seat] - low) / (high - low)

    def _seal(
        self, state: State[Any], node: _Node, path: list[tuple[_Node, int]], rng: Random
    ) -> tuple[State[Any], _Node | None]:
        """Every seat chooses at the same node, so that none learns to answer another's choice."""
        game = self.game
        chosen = []
        seats = [seat for seat in game.to_act(state) if isinstance(seat, int)]
        for seat in seats:
            legal = game.legal(state, seat)
            if rng.random() < _WHIM:
                legal = (rng.choice(legal),)
            event, child = _select(node, seat, legal, rng)
            state = game.apply(state, seat, event)
            path.append((child, seat))
            chosen.append(event)
        is_known = all(child.visits for child, _ in path[-len(seats) :])
        return state, node.children.setdefault(tuple(chosen), _Node()) if is_known else None


def _usual_iterations(game: AnyGame) -> int:
    check_game(game)
    return _iterations_for(game)


@lru_cache(maxsize=256)
def _iterations_for(game: AnyGame) -> int:
    """As many as make about 20,000 steps, going by the length of a few random games."""
    rng = Random(0)
    steps = 0
    for _ in range(5):
        state = game.initial()
        while (acting := game.to_act(state)) and steps < 2000:
            state = game.apply(state, acting[0], rng.choice(game.legal(state, acting[0])))
            steps += 1
    return min(1000, 5 * 20_000 // max(steps, 1))


def _select(node: _Node, seat: int, legal: Sequence[Event], rng: Random) -> tuple[Event, _Node]:
    """An untried event if there is one, or else the most promising of those on offer."""
    offered = [(e, node.children.get((seat, e))) for e in legal]
    tried = [(event, child) for event, child in offered if child]
    for _, child in tried:
        child.offers += 1
    if len(tried) == len(offered):
        return max(tried, key=lambda pair: pair[1].promise())
    event = rng.choice([event for event, child in offered if not child])
    return event, node.children.setdefault((seat, event), _Node(offers=1))
