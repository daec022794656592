"""Steps a second, as ratios to OpenSpiel and PettingZoo in the same run.

A step is one event, chance's included; in PettingZoo it is one agent's move. Rounds are
interleaved, and each figure is the median of its rounds. It needs the extra `benchmarks`.
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import open_spiel.python.games  # noqa: F401  (It registers the Python games.)
import pyspiel
from pettingzoo.classic import texas_holdem_v4

from tabletop_rules import bots, create
from tabletop_rules.adapters.openspiel import wrap
from tabletop_rules.adapters.pettingzoo import env
from tabletop_rules.core import AnyGame

sys.path.append(str(Path(__file__).parents[1] / "examples"))
from cheat import Cheat
from goofspiel import Goofspiel
from hearts import Hearts
from leduc_poker import LeducPoker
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


def simulated(game: AnyGame, bot: str) -> PlayOut:
    def play_out(rng: Random) -> int:
        results = bots.simulate(game, [bot], 20, seed=rng.getrandbits(64), workers=1)
        finished = sum(length * games for length, games in results.lengths.items())
        return finished + 2000 * results.unfinished

    return play_out


def spiel(game: Any, *, tensors: bool = False) -> PlayOut:
    def play_out(rng: Random) -> int:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if tensors and not state.is_chance_node():
                state.observation_tensor()
            state.apply_action(rng.choice(state.legal_actions()))
            steps += 1
        return steps

    return play_out


def zoo(table: Any) -> PlayOut:
    table.reset(seed=0)

    def play_out(rng: Random) -> int:
        table.reset()
        steps = 0
        for _ in table.agent_iter():
            seen, _, terminated, truncated, _ = table.last()
            if terminated or truncated:
                table.step(None)
            else:
                table.step(rng.choice(seen["action_mask"].nonzero()[0].tolist()))
                steps += 1
        return steps

    return play_out


def speed(play_out: PlayOut, rng: Random) -> float:
    start, steps = time.process_time(), 0
    while (spent := time.process_time() - start) < 0.3:
        steps += play_out(rng)
    return steps / spent


def compared(peer: PlayOut, *own: PlayOut) -> list[str]:
    rng = Random(1)
    rounds = [[speed(runner, rng) for runner in (peer, *own)] for _ in range(9)]
    return [
        f"{median(r[at] / r[0] for r in rounds):.2f}x ({median(r[at] for r in rounds):,.0f})"
        for at in range(1, len(own) + 1)
    ]


def main() -> None:
    games = create("black-cat", 5), create("blame-the-cat")
    dominoes = pyspiel.load_game("python_block_dominoes")
    every: dict[str, AnyGame] = {
        "Hearts": Hearts(),
        "Goofspiel": Goofspiel(),
        "Cheat, 4 seats": Cheat(4),
        "Leduc": LeducPoker(),
        "Black Cat, 5 seats": games[0],
        "Blame the Cat!": games[1],
    }
    print("| Game | Bare | Simulated |\n| --- | --- | --- |")
    for name, game in every.items():
        ratios = compared(spiel(dominoes), ours(game), simulated(game, "random"))
        print(f"| {name} | {' | '.join(ratios)} |", flush=True)
    work: list[tuple[str, str, PlayOut, Callable[[AnyGame], PlayOut]]] = [
        ("`simulate`, `sensible`", "dominoes", spiel(dominoes), lambda g: simulated(g, "sensible")),
        ("PettingZoo", "`texas_holdem_v4`", zoo(texas_holdem_v4.env()), lambda g: zoo(env(g))),
        (
            "OpenSpiel, with tensors",
            "dominoes, with tensors",
            spiel(dominoes, tensors=True),
            lambda game: spiel(wrap(game), tensors=True),
        ),
    ]
    print("\n| Work | Peer | Black Cat | Blame the Cat! |\n| --- | --- | --- | --- |")
    for name, against, peer, make in work:
        print(f"| {name} | {against} | {' | '.join(compared(peer, *map(make, games)))} |")
    for name in ("python_tic_tac_toe", "tic_tac_toe"):
        (ratio,) = compared(spiel(pyspiel.load_game(name)), ours(TicTacToe()))
        print(f"Tic-tac-toe against `{name}`: {ratio}")


if __name__ == "__main__":
    main()
