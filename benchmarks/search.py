"""How strong the general bot is, and what a move costs. Name some contests to run only those.

The bot takes each seat in turn, and a game's number is its seed. Intervals are of 95%.
"""

import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, quantiles, stdev
from typing import Any, NamedTuple

import pyspiel

from tabletop_rules import Match, bots, create
from tabletop_rules.core import AnyGame, Bot, Report, View

sys.path.append(str(Path(__file__).parents[1] / "examples"))
from connect_four import ConnectFour, Drop
from hearts import Hearts
from liars_dice import LiarsDice

#: For both sides at Connect Four.
PLAY_OUTS = 500


class Result(NamedTuple):
    score: float
    #: The CPU of each move at which the bot had a choice.
    seconds: list[float]
    others: float = 0


class Clocked:
    def __init__(self, bot: Bot[Any]) -> None:
        self.bot = bot
        self.seconds: list[float] = []

    def __call__(
        self, view: View, feed: Sequence[Report], legal: Sequence[Any], rng: Random
    ) -> Any:
        start = time.process_time()
        event = self.bot(view, feed, legal, rng)
        if len(legal) > 1:
            self.seconds.append(time.process_time() - start)
        return event


def played(game: AnyGame, own: str, others: str, number: int) -> tuple[Match[Any], list[float]]:
    seated = [bots.create(game, others)] * game.seats
    seated[number % game.seats] = bot = Clocked(bots.create(game, own))
    match = Match(game, seed=number)
    bots.play_out(match, seated, Random(number))
    return match, bot.seconds


def wins(game: AnyGame, own: str, others: str, number: int) -> Result:
    match, seconds = played(game, own, others, number)
    return Result(bool(match.outcome and number % game.seats in match.outcome.winners), seconds)


def points(own: str, number: int) -> Result:
    match, seconds = played(Hearts(), own, "random", number)
    taken = list(match.state.table.points)
    return Result(taken.pop(number % 4), seconds, fmean(taken))


def against_mcts(number: int) -> Result:
    """OpenSpiel's C++ bot, as its example sets it up, on its own game. A draw counts a half."""
    theirs = pyspiel.load_game("connect_four")
    rollouts = pyspiel.RandomRolloutEvaluator(1, number)
    peer = pyspiel.MCTSBot(theirs, rollouts, 2, PLAY_OUTS, 100, True, number, False)
    state = theirs.new_initial_state()
    match = Match(ConnectFour())
    bot = Clocked(bots.Search(match.game, PLAY_OUTS))
    rng = Random(number)
    while not state.is_terminal():
        seat = state.current_player()
        drop: Any = bots.choose(bot, match, seat, rng) if seat == number % 2 else None
        drop = drop or Drop(peer.step(state))
        state.apply_action(drop.column)
        match.play(seat, drop)
    return Result((state.returns()[number % 2] + 1) / 2, bot.seconds)


BLAME = create("blame-the-cat")
CONTESTS: dict[str, tuple[Callable[[int], Result], int]] = {
    "blame-random": (partial(wins, BLAME, "search", "random"), 300),
    "blame-sensible": (partial(wins, BLAME, "search", "sensible"), 800),
    "connect-four": (against_mcts, 300),
    "hearts": (partial(points, "search"), 200),
    "liars-dice": (partial(wins, LiarsDice(2), "search", "random"), 400),
    "blame-easy": (partial(wins, BLAME, "easy", "sensible"), 800),
    "hearts-easy": (partial(points, "easy"), 400),
    "hearts-sensible": (partial(points, "sensible"), 200),
}


def summary(results: Sequence[Result]) -> str:
    scores = [result.score for result in results]
    mean = fmean(scores)
    if others := fmean(result.others for result in results):
        reach = 1.96 * stdev(scores) / sqrt(len(scores))
        return f"{mean:.2f} points ({mean - reach:.2f} to {mean + reach:.2f}), others {others:.2f}"
    return str(bots.Results(len(scores), 0, {}, (), {}, {}).share(round(sum(scores))))


def main() -> None:
    print("| Contest | Games | Result | CPU a move: mean | 99th percentile | Most |")
    with ProcessPoolExecutor() as pool:
        for name in sys.argv[1:] or CONTESTS:
            play, games = CONTESTS[name]
            results = list(pool.map(play, range(games)))
            seconds = [each for result in results for each in result.seconds]
            costs = fmean(seconds), quantiles(seconds, n=100)[-1], max(seconds)
            cost = " | ".join(f"{each:.2f} s" for each in costs)
            print(f"| {name} | {games} | {summary(results)} | {cost} |", flush=True)


if __name__ == "__main__":
    main()
