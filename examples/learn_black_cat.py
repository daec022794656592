"""A small network learns to follow the hats, through the PettingZoo adapter.

python examples/learn_black_cat.py

It plays every mouse, with three hats and one move, against a cat that plays at random. All that it
learns from is its observations: a run was good if its own cheese has grown by its next one.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from tabletop_rules.adapters.pettingzoo import env
from tabletop_rules.machines.black_cat import BlackCat, Run
from tabletop_rules.variants.black_cat import FewerHats, MovedHats

Numbers = NDArray[np.float32]

HATS, HIDDEN, BATCH, UPDATES = 3, 128, 128, 3000
GAME = BlackCat(5, [FewerHats(HATS), MovedHats(1)])
RUNS = [GAME.encoding().events.index(Run(hat)) for hat in range(HATS)]


class Network:
    """For each hat, the odds that a run to it wins cheese. It has one hidden layer, and Adam."""

    def __init__(self, size: int, rng: np.random.Generator) -> None:
        shapes = [(size, HIDDEN), (HIDDEN, HATS)]
        self.layers = [rng.normal(0, 0.15, shape).astype(np.float32) for shape in shapes]
        self.means = [np.zeros_like(layer) for layer in self.layers]
        self.squares = [np.zeros_like(layer) for layer in self.layers]

    def best(self, seen: Numbers) -> int:
        return int(np.argmax(np.maximum(seen @ self.layers[0], 0) @ self.layers[1]))

    def learn(self, seen: Numbers, hats: list[int], won: list[bool]) -> None:
        hidden = np.maximum(seen @ self.layers[0], 0)
        odds = 1 / (1 + np.exp(-np.clip(hidden @ self.layers[1], -20, 20)))
        errors = np.eye(HATS, dtype=np.float32)[hats] * (odds - np.array(won, np.float32)[:, None])
        slopes = [seen.T @ ((errors @ self.layers[1].T) * (hidden > 0)), hidden.T @ errors]
        for at, slope in enumerate(slopes):
            self.means[at] += 0.1 * (slope - self.means[at])
            self.squares[at] += 0.01 * (slope**2 - self.squares[at])
            self.layers[at] -= 0.003 * self.means[at] / (np.sqrt(self.squares[at]) + 1e-6)


def cheese(seen: Numbers, seat: int) -> float:
    """An observation ends with each seat's hat, whether it is on top, and its cheese."""
    return float(seen[-(GAME.seats - seat - 1) * (HATS + 2) - 1])


def experience(network: Network, rng: np.random.Generator) -> Iterator[tuple[Numbers, int, bool]]:
    """What a mouse saw, where it ran, and whether that won it cheese. Some runs are guesses."""
    table = env(GAME)
    while True:
        table.reset(seed=int(rng.integers(2**32)))
        last: dict[int, tuple[Numbers, int]] = {}
        for agent in table.agent_iter():
            observed, _, terminated, truncated, _ = table.last()
            seat, seen = table.possible_agents.index(agent), observed["observation"]
            if seat in last:
                before, hat = last.pop(seat)
                yield before, hat, cheese(seen, seat) > cheese(before, seat)
            if terminated or truncated:
                table.step(None)
            elif seat == 0:
                table.step(rng.choice(np.flatnonzero(observed["action_mask"])))
            else:
                hat = int(rng.integers(HATS)) if rng.random() < 0.3 else network.best(seen)
                last[seat] = seen, hat
                table.step(RUNS[hat])


def accuracy(network: Network, games: int, rng: np.random.Generator) -> float:
    """The share of its runs, in new games, that are to the right hat. The cat's view says which."""
    table, rights = env(GAME), []
    for _ in range(games):
        table.reset(seed=int(rng.integers(2**32)))
        for agent in table.agent_iter():
            observed, _, terminated, truncated, _ = table.last()
            if terminated or truncated:
                table.step(None)
            elif agent == "seat_0":
                table.step(rng.choice(np.flatnonzero(observed["action_mask"])))
            else:
                hat, truth = network.best(observed["observation"]), table.unwrapped.match.view(0)
                rights.append(truth.row[hat] is truth.asked)
                table.step(RUNS[hat])
    return sum(rights) / len(rights)


def main() -> None:
    rng = np.random.default_rng(0)
    network = Network(len(GAME.encoding().observe(GAME.view(GAME.initial(), 1), ())), rng)
    runs = experience(network, rng)
    for update in range(1, UPDATES + 1):
        seen, hats, won = zip(*islice(runs, BATCH), strict=True)
        network.learn(np.array(seen), list(hats), list(won))
        if update % 100 == 0:
            share = accuracy(network, 50, rng)
            print(f"After {update * BATCH:,} runs, {share:.0%} are to the right hat.")
            if share >= 0.98:
                break
    share = accuracy(network, 500, rng)
    print(f"In 500 new games it finds the right hat {share:.1%} of the time.")
    if share < 0.9:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
