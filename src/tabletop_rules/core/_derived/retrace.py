"""The `sample` of last resort: search for a line of play that gives a seat what it has seen."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from .._errors import Unsupported, UsageError
from .._frozen.values import CHANCE, Report, State, Step, View

BUDGET = 20_000
#: A step with its reports takes as long as so many without.
_TOLD = 5

Charge = Callable[[float], object]


def retrace(
    game: Any,
    view: View,
    feed: Sequence[Report],
    rng: Random,
    reports_of: Callable[[Step[Any]], Sequence[Report]],
    charge: Charge | None,
) -> State[Any]:
    """Try events in a random order from the start, and back out of those that the feed denies."""
    stack: list[tuple[State[Any], int]] = [(game.initial(), 0)]
    tried: set[tuple[State[Any], int]] = set()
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
                reports = tuple(reports_of(step))
                if charge:
                    charge(_TOLD)
                if reports == tuple(feed[told : told + len(reports)]):
                    after = step.after, told + len(reports)
                    # Sorting by this key is a shuffle in which likelier events tend to come last.
                    fitting.append((rng.random() ** (1 / float(weight)), after))
        stack += [after for _, after in sorted(fitting, key=lambda pair: pair[0])]
    if stack:
        raise Unsupported(f"The game '{game.name}' is too large to sample without a make_sample.")
    raise UsageError("No line of play gives that view and feed. Pass the seat's whole feed.")
