"""A bot that plays as a person does: it follows the hats, and sometimes loses track."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from attrs import field, frozen, validators

from ...core import Event, Report
from ._reports import View, shell_game
from ._rules import Run, shifted

E = TypeVar("E", bound=Event)


@frozen(kw_only=True)
class Sensible:
    """Follows each move with probability `memory`, and decides in about `seconds`.

    As the cat it lays out, moves and asks at random.
    """

    memory: float = field(default=0.85, validator=[validators.ge(0), validators.le(1)])
    seconds: float = field(default=3.0, validator=validators.ge(0))

    def __call__(self, view: View, feed: Sequence[Report], legal: Sequence[E], rng: Random) -> E:
        row, moves = shell_game(feed) if view.asked else ((), [])
        if row:
            for hat, to in moves:
                if rng.random() >= self.memory:
                    hat, to = rng.sample(range(view.hats), 2)
                row = shifted(row, hat, to)
            for event in legal:
                if isinstance(event, Run) and row[event.hat] is view.asked:
                    return event
        return rng.choice(legal)

    def delay(self, rng: Random) -> float:
        """The seconds that this decision takes."""
        return self.seconds * rng.uniform(0.7, 1.3)


BOTS = {
    "sensible": Sensible(),
    "easy": Sensible(memory=0.6, seconds=5),
    "hard": Sensible(memory=0.97, seconds=1.6),
}
