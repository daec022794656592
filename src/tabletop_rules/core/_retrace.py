"""The default `sample`: search for a line of play that gives a seat what it has seen."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from ._errors import Unsupported, UsageError
from ._values import CHANCE, Report, State, Step, T, V

if TYPE_CHECKING:
    from ._game import Game

BUDGET = 20_000


def retrace(
    game: "Game[Any, T, Any, V, Any]", view: V, feed: Sequence[Report], rng: Random
) -> State[T]:
    """Try events in a random order from the start, and back out of those that the feed denies."""
    stack = [(game.initial(), 0)]
    tried: set[tuple[State[T], int]] = set()
    while stack and len(tried) < BUDGET:
        state, told = node = stack.pop()
        if node in tried:
            continue
        tried.add(node)
        if told == len(feed) and game.view(state, view.seat) == view:
            return state
        fitting = []
        for seat in game.to_act(state):
            even = ((event, 1) for event in game.legal(state, seat))
            for event, weight in game.odds(state) if seat is CHANCE else even:
                step = Step(state, seat, event, game.apply(state, seat, event))
                reports = game.reports_of(step, view.seat)
                if reports == tuple(feed[told : told + len(reports)]):
                    after = step.after, told + len(reports)
                    # Sorting by this key is a shuffle in which likelier events tend to come last.
                    fitting.append((rng.random() ** (1 / float(weight)), after))
        stack += [after for _, after in sorted(fitting, key=lambda pair: pair[0])]
    if stack:
        raise Unsupported(f"The game '{game.name}' is too large to sample without a make_sample.")
    raise UsageError("No line of play gives that view and feed. Pass the seat's whole feed.")
