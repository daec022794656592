"""Random play-outs in steps a second, as ratios to OpenSpiel in the same run.

A step asks who acts, lists the legal events and applies one. Rounds are interleaved, and each
figure is the median of its rounds.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median

import open_spiel.python.games  # noqa: F401  (It registers the Python games.)
import pyspiel

from tabletop_rules import create
from tabletop_rules.core import AnyGame

sys.path.append(str(Path(__file__).parents[1] / "examples"))
from tic_tac_toe import TicTacToe

PlayOut = Callable[[Random], int]


def ours(game: AnyGame) -> PlayOut:
    def play_out(rng: Random) -> int:
        state, steps = game.initial(), 0
        while seats := game.to_act(state):
            state = game.apply(state, seats[0], rng.choice(game.legal(state, seats[0])))
            steps += 1
        return steps

    return play_out


def theirs(name: str) -> PlayOut:
    game = pyspiel.load_game(name)

    def play_out(rng: Random) -> int:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
            steps += 1
        return steps

    return play_out


def speed(play_out: PlayOut, rng: Random) -> float:
    start, steps = time.process_time(), 0
    while (spent := time.process_time() - start) < 0.5:
        steps += sum(play_out(rng) for _ in range(10))
    return steps / spent


def main() -> None:
    runners = {
        "Black Cat, 5 seats": ours(create("black-cat", 5)),
        "Blame the Cat!": ours(create("blame-the-cat")),
        "Tic-tac-toe": ours(TicTacToe()),
    }
    pairs = [
        ("Black Cat, 5 seats", "python_block_dominoes"),
        ("Blame the Cat!", "python_block_dominoes"),
        ("Tic-tac-toe", "python_tic_tac_toe"),
        ("Tic-tac-toe", "tic_tac_toe"),
    ]
    runners |= {name: theirs(name) for _, name in pairs}
    rng = Random(1)
    rounds = [{name: speed(runner, rng) for name, runner in runners.items()} for _ in range(9)]
    print("| Ours | Steps a second | Against | Ratio |\n| --- | --- | --- | --- |")
    for own, other in pairs:
        steps, ratio = median(r[own] for r in rounds), median(r[own] / r[other] for r in rounds)
        print(f"| {own} | {steps:,.0f} | `{other}` | {ratio:.2f}x |")


if __name__ == "__main__":
    main()
