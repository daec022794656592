"""The search of a seat that knows the state: Monte Carlo tree search, with proofs of wins."""

from collections.abc import Sequence
from itertools import pairwise
from math import log, sqrt
from typing import Any

from ..core import CHANCE, Event, State
from ..core._frozen.values import Seat
from ..core._game.game import rewards
from ._trials import Trials

_EXPLORATION = 0.6


class _Node:
    """A state, with the rewards of the play-outs through it for the seat that led to it."""

    def __init__(self, trials: Trials, state: State[Any]) -> None:
        self.state = state
        self.children: dict[Event, _Node] = {}
        self.untried: list[Event] | None = None
        self.visits = 0
        self.reward = 0.0
        acting = trials.game.to_act(state)
        #: Whose move it is. The tree ends where several may act.
        self.seat: Seat | None = acting[0] if len(acting) == 1 else None
        #: Each seat's reward, if that is certain.
        self.proved: Sequence[float] | None = None if acting else rewards(trials.game, state)

    def promise(self, seat: int, doubt: float) -> float:
        if self.proved:
            return self.proved[seat]
        return self.reward / self.visits + doubt / sqrt(self.visits)

    def prove(self) -> None:
        """It is certain if one move surely wins, or if all are certain."""
        seat = self.seat
        if isinstance(seat, int):
            known = [child.proved for child in self.children.values() if child.proved]
            best = max(known, key=lambda each: each[seat])
            if best[seat] == 1 or (not self.untried and len(known) == len(self.children)):
                self.proved = best


def ranked(trials: Trials) -> list[Event]:
    """The best first."""
    root = _Node(trials, trials.sample(0))
    seat = root.seat = trials.seat
    while not (root.proved or (root.children and trials.spent >= 1)):
        _iterate(trials, root)

    def worth(event: Event) -> tuple[float, ...]:
        child = root.children[event]
        if child.proved and (root.proved or child.proved[seat] in (0, 1)):
            return child.proved[seat], child.visits
        return (0 if root.proved else 0.5), child.visits, child.reward

    return sorted(root.children, key=worth, reverse=True)


def _iterate(trials: Trials, root: _Node) -> None:
    path = [root]
    node = root
    while node is root or (node.visits and node.seat is not None and not node.proved):
        node = _next(trials, node)
        path.append(node)
    earned = trials.play_out(node.state, trials.rng, trials.rng, node.proved)
    root.visits += 1
    for parent, child in reversed([*pairwise(path)]):
        child.visits += 1
        if isinstance(parent.seat, int):
            child.reward += earned[parent.seat]
        if child.proved:
            parent.prove()


def _next(trials: Trials, node: _Node) -> _Node:
    """Chance's move, or else an untried one, or else the most promising."""
    seat = node.seat
    assert seat is not None
    if seat is CHANCE:
        event = trials.chance(node.state, trials.rng)
    else:
        if node.untried is None:
            legal = trials.legal(node.state, seat)
            node.untried = trials.rng.sample(legal, len(legal))
        if not node.untried:
            trials.charge_for_choosing(len(node.children))
            doubt = _EXPLORATION * sqrt(log(node.visits))
            return max(node.children.values(), key=lambda child: child.promise(seat, doubt))
        event = node.untried.pop()
    if event not in node.children:
        node.children[event] = _Node(trials, trials.apply(node.state, seat, event))
    return node.children[event]
