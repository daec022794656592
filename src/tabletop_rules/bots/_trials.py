"""One search's samples and play-outs, and what they have cost.

Cost is counted, never timed, so that one seed gives one move on any machine.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from ..core import CHANCE, AnyGame, Bot, Event, Report, State, View
from ..core._frozen.values import Seat
from ..core._game import guessing
from ..core._game.game import rewards

# Costs, in steps.
_LISTED = 0.16  # Each event that a phase can list.
_FOLLOWED = 0.5  # Each report that a sample follows.
_GUIDED = 1.5  # A view, with a bot's choice.
_BEGUN = 3  # Beginning and scoring a play-out.
_WEIGHED = 0.05  # Weighing one move in a tree.

#: A longer list of legal events is made as it is read, or else has no guards worth counting.
_MOST_LISTED = 100
#: If so many samples are the same, the seat is taken to know the state.
_ALIKE = 12


class Trials:
    """It is spent after so many play-outs, if `iterations` says, or else so many `steps`.

    The `guide` plays every seat in a play-out. With none, they play at random.
    """

    def __init__(
        self,
        game: AnyGame,
        view: View,
        feed: Sequence[Report],
        rng: Random,
        *,
        guide: Bot[Any] | None,
        iterations: int | None,
        steps: float,
        depth: int,
    ) -> None:
        assert view.seat is not None
        self.game = game
        self.seat = view.seat
        self.rng = rng
        self._view = view
        self._feed = feed
        self._guide = guide
        self._iterations = iterations
        self._steps = steps
        self._depth = depth
        self._samples: list[State[Any]] = []
        self._played = 0
        self._cost = 0.0
        self._cost_of_samples = 0.0
        #: By phase, the most events that have been legal.
        self._widths: dict[str, int] = {}

    @property
    def spent(self) -> float:
        """The share of its budget that has gone."""
        return self._played / self._iterations if self._iterations else self._cost / self._steps

    def sample(self, number: int) -> State[Any]:
        """Once they have taken a quarter of all the steps, the same ones come round again."""
        is_affordable = self._iterations or self._cost_of_samples < self._steps / 4
        if number >= len(self._samples) and is_affordable:
            self._charge_for_sample(_FOLLOWED * len(self._feed))
            drawn = guessing.sample(
                self.game, self._view, self._feed, self.rng, self._charge_for_sample
            )
            self._samples.append(drawn)
        return self._samples[number % len(self._samples)]

    def knows_the_state(self) -> bool:
        if self.game._assembly.hides_no_state:
            return True
        return all(self.sample(number) == self.sample(0) for number in range(_ALIKE))

    def legal(self, state: State[Any], seat: Seat) -> Sequence[Event]:
        legal: Sequence[Event] = self.game.legal(state, seat)
        width = self._widths.get(state.phase, 0)
        if len(legal) > width:
            self._widths[state.phase] = width = min(len(legal), _MOST_LISTED)
        self._cost += _LISTED * width
        return legal

    def apply(self, state: State[Any], seat: Seat, event: Event) -> State[Any]:
        self._cost += 1
        return self.game.apply(state, seat, event)

    def chance(self, state: State[Any], rng: Random) -> Event:
        events, weights = self.game._phases[state.phase].chances(state.table)
        event: Event = rng.choices(events, weights)[0]
        return event

    def charge_for_choosing(self, count: int) -> None:
        self._cost += _WEIGHED * (count + 4)

    def play_out(
        self, state: State[Any], luck: Random, rng: Random, proved: Sequence[float] | None = None
    ) -> Sequence[float]:
        """Each seat's reward at the end. One that is `proved` needs no play, but counts.

        Chance draws on `luck`, and the seats on `rng`.
        """
        self._played += 1
        self._cost += _BEGUN
        if proved:
            return proved
        game = self.game
        moves = 0.0
        while (acting := game.to_act(state)) and moves < self._depth:
            seat = acting[0] if len(acting) == 1 else rng.choice(acting)
            if seat is CHANCE:
                event = self.chance(state, luck)
                moves += 0.1  # Chance alone could go on for ever, too.
            else:
                event = self._choice(state, seat, rng)
                moves += 1
            state = self.apply(state, seat, event)
        return rewards(game, state)

    def _choice(self, state: State[Any], seat: int, rng: Random) -> Event:
        legal = self.legal(state, seat)
        if self._guide:
            self._cost += _GUIDED
            return self._guide(self.game.view(state, seat), (), legal, rng)
        if type(legal[0]) is type(legal[-1]):
            return rng.choice(legal)
        # A type comes first, or one way to stop would be lost among fifty ways to go on.
        kind = rng.choice([*dict.fromkeys(map(type, legal))])
        return rng.choice([event for event in legal if type(event) is kind])

    def _charge_for_sample(self, steps: float) -> None:
        self._cost += steps
        self._cost_of_samples += steps
