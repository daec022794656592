"""The search of a seat that does not know the state: sequential halving among its own moves.

Every candidate is tried on the same samples, with the same luck, so that they differ by the move.
"""

from collections.abc import Sequence
from itertools import chain, zip_longest
from math import ceil, log2, sqrt
from random import Random
from statistics import fmean, stdev

from ..core import Event
from ..text._moves import by_type
from ._trials import Trials

#: The share of the budget for trying each candidate once. The others are left out.
_FIRST_LOOK = 0.1
#: By so many standard errors a move must beat that of the game's own bot. In the benchmark, 1
#: gains half as much again as 2 does.
_CLEARLY = 1


def ranked(trials: Trials, legal: Sequence[Event], usual: Event | None) -> list[Event]:
    """The best first. The `usual` move is tried to the end, and stays first unless it is beaten."""
    rewards: dict[Event, list[float]] = {}
    luck = trials.rng.getrandbits(64)

    def try_once_more(event: Event) -> None:
        own = rewards.setdefault(event, [])
        state = trials.apply(trials.sample(len(own)), trials.seat, event)
        seed = luck + 2 * len(own)
        own.append(trials.play_out(state, Random(seed), Random(seed + 1))[trials.seat])

    kinds = len({*map(type, legal)})
    for event in dict.fromkeys([*filter(None, [usual]), *_mixed(legal, trials.rng)]):
        if trials.spent < _FIRST_LOOK or len(rewards) <= kinds:
            try_once_more(event)
    field = list(rewards)
    out: list[Event] = []
    for rounds in range(ceil(log2(len(field))), 0, -1):
        until = trials.spent + (1 - trials.spent) / rounds
        while trials.spent < until:
            for event in field:
                try_once_more(event)
        field.sort(key=lambda event: -fmean(rewards[event]))
        kept = _survivors(field, usual)
        out = [event for event in field if event not in kept] + out
        field = kept
    if usual and not _beats(rewards[field[0]], rewards[usual]):
        field.insert(0, usual)
    return [*field, *out]


def _mixed(legal: Sequence[Event], rng: Random) -> list[Event]:
    """In a random order, but with the types in turns."""
    kinds = by_type(rng.sample(legal, len(legal)))
    return [*filter(None, chain(*zip_longest(*kinds)))]


def _survivors(field: Sequence[Event], usual: Event | None) -> list[Event]:
    """The better half, and the best of each type, since many alike have many chances of luck."""
    champions = {type(event): event for event in reversed(field)}
    spared = [usual, *champions.values()]
    half = ceil(len(field) / 2)
    return [event for at, event in enumerate(field) if at < half or event in spared]


def _beats(own: Sequence[float], usual: Sequence[float]) -> bool:
    """A gain and a loss are counted in, or a few lucky play-outs would leave no doubt."""
    gains = [1, -1, *[one - other for one, other in zip(own, usual, strict=True)]]
    return fmean(gains) > _CLEARLY * stdev(gains) / sqrt(len(gains))
