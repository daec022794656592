"""The distinct choices of several pieces from a pile: the smallest first, and then in order."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from .pile import P, Pile, distinct


def handfuls(pile: Pile[P], sizes: range) -> list[tuple[P, ...]]:
    end = len(pile)
    if len(distinct(pile)) == end:
        return [each for size in sizes if size <= end for each in combinations(pile, size)]
    # After a piece, a handful can go on with the next, or with the first of any other run.
    firsts = [at for at in range(1, end) if pile[at] != pile[at - 1]]
    nexts = [[start, *[at for at in firsts if at > start]] for start in range(end)] + [[]]
    level: list[tuple[tuple[P, ...], int]] = [((), 0)]
    found = []
    for size in range(min(sizes[-1], end) + 1):
        if size:
            level = [((*each, pile[at]), at + 1) for each, start in level for at in nexts[start]]
        if size in sizes:
            found += [each for each, _ in level]
    return found


class Tally(NamedTuple):
    """How many handfuls a pile has, which depends only on the lengths of its runs of equals."""

    #: By size.
    ways: Sequence[int]
    #: The length of the first run, and the tally of the pile without it.
    run: int
    rest: Any


def tally(pile: Pile[P], sizes: range) -> Tally:
    pieces = distinct(pile)
    runs = (1,) * len(pile) if len(pieces) == len(pile) else tuple(map(pile.count, pieces))
    return _tally(runs, sizes[-1] if sizes[-1] < len(pile) else len(pile))


@lru_cache(maxsize=32_768)
def _tally(runs: tuple[int, ...], most: int) -> Tally:
    if not runs:
        return Tally([1] + [0] * most, 0, None)
    rest = _tally(runs[1:], most)
    ways = [sum(rest.ways[max(0, size - runs[0]) : size + 1]) for size in range(most + 1)]
    return Tally(ways, runs[0], rest)


def nth(pile: Pile[P], tally: Tally, sizes: range, index: int) -> tuple[P, ...]:
    """One handful, without making those before it."""
    ways, run, rest = tally
    for size in sizes:
        if index < ways[size]:
            break
        index -= ways[size]
    found: tuple[P, ...] = ()
    at = 0
    while size:
        ways, next_run, rest = rest
        taken = run if run < size else size  # Those with more of this piece come first.
        while index >= ways[size - taken]:
            index -= ways[size - taken]
            taken -= 1
        if taken:
            found += pile[at : at + taken]
            size -= taken
        at += run
        run = next_run
    return found
