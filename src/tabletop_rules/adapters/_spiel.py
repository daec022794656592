"""Our games as OpenSpiel's classes."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from operator import methodcaller
from random import Random
from typing import Any, NamedTuple

import numpy as np
import pyspiel

from .._moved import keep_old_names
from ..core import CHANCE, AnyGame, Event, Report, View, chance
from ..core._derived.encoding import observation_size
from ..core._errors import UsageError
from ..core._frozen.values import fields_to_data
from ..match._history import Viewer
from ._actions import Actions
from ._position import WIDTH, Position, as_json, first, resampled

_TERMINAL = int(pyspiel.PlayerId.TERMINAL)
_CHANCE = int(pyspiel.PlayerId.CHANCE)
_SIMULTANEOUS = int(pyspiel.PlayerId.SIMULTANEOUS)
#: A game of at most so many moves has an information-state tensor.
_BOUNDED = 500


class Coding(NamedTuple):
    seats: Actions
    chance: Actions
    observe: Callable[[View, Sequence[Report]], Sequence[float]]
    size: int
    max_moves: int


@lru_cache(maxsize=64)
def coding(game: AnyGame) -> Coding:
    own = game.encoding()
    size = observation_size(game, own)
    return Coding(Actions(own.events), Actions(own.chance_events), own.observe, size, own.max_moves)


@lru_cache(maxsize=64)
def is_simultaneous(game: AnyGame) -> bool:
    """Whether seats act only in sealed phases. OpenSpiel's tools take no mix with open turns."""
    phases = [each for each in game.chart.phases.values() if not (each.final or each.automatic)]
    of_seats = [phase.sealed for phase in phases if phase.who is not chance]
    return bool(of_seats) and all(of_seats)


def game_type(
    game: AnyGame, name: str, parameters: Mapping[str, object], *, dice: bool, max_moves: int
) -> Any:
    """`dice` says that the encoding has chance events."""
    kinds = pyspiel.GameType
    phases = game.chart.phases.values()
    sums = {None: kinds.Utility.GENERAL_SUM, 0.0: kinds.Utility.ZERO_SUM}
    seats = type(game).seat_range if parameters else [game.seats]
    return kinds(
        short_name=name,
        long_name=game.title,
        dynamics=kinds.Dynamics.SIMULTANEOUS
        if is_simultaneous(game)
        else kinds.Dynamics.SEQUENTIAL,
        chance_mode=(
            kinds.ChanceMode.EXPLICIT_STOCHASTIC
            if dice or any(phase.race or phase.who is chance for phase in phases)
            else kinds.ChanceMode.DETERMINISTIC
        ),
        information=(
            kinds.Information.PERFECT_INFORMATION
            if game._assembly.hides_no_state
            else kinds.Information.IMPERFECT_INFORMATION
        ),
        utility=sums.get(game.payoff_sum, kinds.Utility.CONSTANT_SUM),
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=seats[-1],
        min_num_players=seats[0],
        provides_information_state_string=True,
        provides_information_state_tensor=max_moves <= _BOUNDED,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=dict(parameters),
        provides_factored_observation_string=True,
    )


def _drawn(game: AnyGame) -> float:
    """Each seat's return in a game that is cut off."""
    return (game.payoff_sum or 0) / game.seats


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(
        self,
        game: AnyGame,
        max_moves: int,
        name: str,
        defaults: Mapping[str, object],
        given: Mapping[str, object],
    ) -> None:
        codes = coding(game)
        low, high = game.payoff_bounds
        racers = game.seats if any(phase.race for phase in game.chart.phases.values()) else 0
        info = pyspiel.GameInfo(
            num_distinct_actions=len(codes.seats.events),
            max_chance_outcomes=len(codes.chance.events) + racers,
            num_players=game.seats,
            min_utility=min(low, _drawn(game)),
            max_utility=max(high, _drawn(game)),
            utility_sum=game.payoff_sum,
            max_game_length=max_moves,
        )
        kind = game_type(game, name, defaults, dice=bool(codes.chance.events), max_moves=max_moves)
        super().__init__(kind, info, dict(given))
        self._first = first(game, max_moves)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self, self._first.copy())

    def max_chance_nodes_in_history(self) -> int:
        return 10 * self._first.moves_left + 1000 if self.max_chance_outcomes() else 0

    def make_py_observer(self, kind: Any = None, parameters: object = None) -> "_Observer":
        return _Observer(self._first, None if isinstance(kind, Mapping) else kind)


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: Any, position: Position) -> None:
        super().__init__(game)
        self.position = position
        self._racer: int | None = None

    def current_player(self) -> int:
        position = self.position
        if not (acting := position.acting):
            return _TERMINAL
        is_sealed = position.game.chart.phases[position.state.phase].sealed
        if is_sealed and is_simultaneous(position.game):
            return _SIMULTANEOUS
        seat = acting[0] if is_sealed or len(acting) == 1 else self._racer
        return seat if isinstance(seat, int) else _CHANCE

    def is_terminal(self) -> bool:
        return not self.position.acting

    def returns(self) -> list[float]:
        game = self.position.game
        state = self.position.state
        if self.is_terminal() and game.to_act(state):
            return [_drawn(game)] * game.seats
        return [float(payoff) for payoff in game.payoffs(state)]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        game = self.position.game
        state = self.position.state
        acting = self.position.acting
        codes = coding(game).chance
        if racers := [seat for seat in acting if isinstance(seat, int)]:
            return [(len(codes.events) + seat, 1 / len(racers)) for seat in racers]
        events, weights = game._phases[state.phase].chances(state.table)
        total = sum(weights) if weights else len(events)
        odds = [weight / total for weight in weights] if weights else [1 / total] * total
        return sorted(zip(codes.numbers(events), odds, strict=True))

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A state that the player cannot tell from this one. It has no history of its own."""
        state = SpielState(self.get_game(), resampled(self.position, player, Random(sampler())))
        state._racer = self._racer
        return state

    def _legal_actions(self, player: int) -> list[int]:
        game = self.position.game
        return sorted(coding(game).seats.numbers(game.legal(self.position.state, player)))

    def _apply_action(self, action: int) -> None:
        player = self.current_player()
        if player == _SIMULTANEOUS:
            raise UsageError("A sealed phase takes apply_actions, with an action for every seat.")
        meant = self._meaning(player, action)
        if isinstance(meant, Event):
            self.position.play(CHANCE if player < 0 else player, meant)
            self._racer = None
        elif meant in self.position.acting and len(self.position.acting) > 1:
            self._racer = meant
        else:
            raise UsageError(f"Seat {meant} is not in a race.")

    def _apply_actions(self, actions: Sequence[int]) -> None:
        position = self.position.copy()  # An illegal action must change nothing.
        if not position.game.chart.phases[position.state.phase].sealed:
            raise UsageError("Only a sealed phase takes an action for every seat.")
        for seat in position.acting:
            if isinstance(seat, int):
                position.play(seat, coding(position.game).seats.event(actions[seat]))
        self.position = position

    def _action_to_string(self, player: int, action: int) -> str:
        if action == pyspiel.INVALID_ACTION:
            return "none"
        meant = self._meaning(player, action)
        return as_json(meant) if isinstance(meant, Event) else f"seat {meant} is quickest"

    def _meaning(self, player: int, action: int) -> Event | int:
        """An action's event, or the seat that it picks in a race."""
        codes = coding(self.position.game)
        if player >= 0:
            return codes.seats.event(action)
        count = len(codes.chance.events)
        return codes.chance.event(action) if action < count else action - count

    def __reduce__(self) -> tuple[object, ...]:
        """OpenSpiel's own form names the game, which a new process may not have registered."""
        return methodcaller("deserialize_state", self.serialize()), (self.get_game(),)

    def __str__(self) -> str:
        return as_json([self.position.state, self._racer])


class _Observer:
    """A seat's or a spectator's information state or observation."""

    def __init__(self, first: Position, kind: Any) -> None:
        private = kind.private_info if kind else pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._is_private = private != pyspiel.PrivateInfoType.NONE
        self._is_public = not kind or kind.public_info
        self._recalls = bool(kind and kind.perfect_recall)
        if private == pyspiel.PrivateInfoType.ALL_PLAYERS or (
            self._recalls and not self._is_public
        ):
            raise UsageError("An observer is of one seat or none, and recalls public news too.")
        codes = coding(first.game)
        self._observe = codes.observe
        self.tensor = None
        self.dict = {}
        if self._is_public and (first.moves_left <= _BOUNDED or not self._recalls):
            rows = first.moves_left + 1 if self._recalls else 0
            self.tensor = np.zeros(codes.size + rows * WIDTH, np.float32)
            self.dict["observation"] = self.tensor[: codes.size]
            if rows:
                self.dict["history"] = self.tensor[codes.size :].reshape(rows, WIDTH)

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is None:
            return
        position = state.position
        viewer = self._viewer(player)
        if viewer not in position.numbers:
            numbers = self._observe(position.view(viewer), position.feed(viewer))
            position.numbers[viewer] = np.array(numbers, np.float32)
        self.dict["observation"][:] = position.numbers[viewer]
        if self._recalls:
            past = position.past(viewer)
            self.dict["history"][: len(past)] = past
            self.dict["history"][len(past) :] = 0

    def string_from(self, state: SpielState, player: int) -> str:
        position = state.position
        viewer = self._viewer(player)
        if self._recalls:
            return position.story(viewer)
        view = fields_to_data(position.view(viewer))
        if self._is_public:
            return as_json({"reports": position.recent(viewer), **view})
        public = fields_to_data(position.view(None))
        return as_json({key: own for key, own in view.items() if own != public.get(key)})

    def _viewer(self, player: int) -> Viewer:
        return player if self._is_private else None


keep_old_names(__name__)
