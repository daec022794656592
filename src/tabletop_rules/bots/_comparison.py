"""Two simulations on the same seeds, and what differs between them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

from attrs import frozen

from ..core import AnyGame, Bot
from ..core._errors import UsageError
from ..core._game.game import check_game
from ._models import Model, Replier
from ._playing import MAX_EVENTS
from ._results import Mean, Results, Tally, role_shares
from ._rows import GameRow
from ._simulate import Tags, make_plan, played


@frozen
class Difference:
    """How one measure differs between two simulations."""

    #: The measure in the first simulation.
    first: float
    #: The measure in the second simulation.
    second: float
    #: `second - first`.
    value: float
    #: The lower end of the 95% confidence interval of `value`.
    low: float
    #: The upper end of that interval.
    high: float


@frozen
class Comparison:
    """What `compare` found: each simulation's results, and the differences between them."""

    first: Results
    second: Results
    #: Proportions of all the games, by names such as `"seat 0 wins"`.
    shares: Mapping[str, Difference]
    #: Averages, by names such as `"seat 0 payoff"`, over the pairs in which both games finished.
    means: Mapping[str, Difference]


def compare(
    game: AnyGame,
    bots: Sequence[str | Bot[Any] | Model | Replier] = (),
    games: int = 1000,
    *,
    second_game: AnyGame | None = None,
    second_bots: Sequence[str | Bot[Any] | Model | Replier] | None = None,
    seed: int | str | None = None,
    max_events: int = MAX_EVENTS,
    workers: int | None = None,
    executor: Executor | None = None,
    tags: Tags | None = None,
    progress: Callable[[int], object] | None = None,
) -> Comparison:
    """Run two simulations, and measure what differs between them.

    The first is `game` with `bots`. The second has `second_game`, such as the same game with a
    variant, or `second_bots`, or both. Each game is played once in each, from the same seed, which
    narrows the confidence intervals. The other arguments are those of `simulate`.
    """
    first = make_plan(game, bots, seed, max_events, tags)
    if second_game is not None:
        check_game(second_game, "second_game")
    other_bots = bots if second_bots is None else second_bots
    second = make_plan(second_game or game, other_bots, first.seed, max_events, tags)
    if second.game.seats != game.seats:
        raise UsageError(f"second_game has {second.game.seats} seats, but game has {game.seats}")
    tallies = (Tally(), Tally())
    shares = _Pairs()
    means = _Pairs()
    for pair in played([first, second], games, workers, executor, progress):
        for tally, row in zip(tallies, pair, strict=True):
            tally.add(row)
        shares.add(*[dict(_shares(row, game.seats)) for row in pair])
        if all(row.reason is not None for row in pair):
            means.add(*[dict(_means(row)) for row in pair])
    return Comparison(
        tallies[0].results(first.names, first.seed),
        tallies[1].results(second.names, second.seed),
        shares.differences(are_shares=True),
        means.differences(are_shares=False),
    )


def _shares(row: GameRow, seats: int) -> Iterator[tuple[str, float]]:
    yield from ((f"seat {seat} wins", int(seat in row.winners)) for seat in range(seats))
    yield from ((f"{role} wins", share) for role, share in role_shares(row).items())
    yield "unfinished" if row.reason is None else f"ending {row.reason}", 1
    yield from ((f"tag {tag}", 1) for tag in row.tags)


def _means(row: GameRow) -> Iterator[tuple[str, float]]:
    yield from ((f"seat {seat} payoff", payoff) for seat, payoff in enumerate(row.payoffs))
    yield "events", row.events


class _Pairs:
    """Measures of pairs of games. One that a game lacks is 0 there."""

    def __init__(self) -> None:
        self._count = 0
        self._firsts: dict[str, float] = defaultdict(float)
        self._changes: dict[str, Mean] = defaultdict(Mean)

    def add(self, first: Mapping[str, float], second: Mapping[str, float]) -> None:
        self._count += 1
        for name in {**first, **second}:
            self._firsts[name] += first.get(name, 0)
            self._changes[name].add(second.get(name, 0) - first.get(name, 0))

    def differences(self, *, are_shares: bool) -> dict[str, Difference]:
        differences = {}
        for name in sorted(self._changes, key=lambda name: (not name.startswith("seat "), name)):
            change = self._changes[name]
            first = self._firsts[name] / self._count
            value = change.total / self._count
            spread = Mean(self._count, change.total, change.squares)
            if are_shares:  # Agresti and Min's half a pair of each kind, so that none is certain.
                spread = Mean(self._count + 2, change.total, change.squares + 1)
            low, high = spread.interval()
            if are_shares:
                low = max(-1, min(low, value))
                high = min(1, max(high, value))
            differences[name] = Difference(first, first + value, value, low, high)
        return differences
