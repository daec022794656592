"""Any game with an encoding, as an OpenSpiel game."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Self

from attrs import frozen

from ..core import CHANCE, AnyGame, Event, Report, State, Step, View
from ..core._errors import MissingExtra, UsageError
from ..core._values import Seat, fields_to_data, to_data
from ._actions import Actions

try:
    import numpy as np
    import pyspiel
except ImportError as error:
    raise MissingExtra.named("openspiel") from error

__all__ = ["wrap"]


def wrap(game: AnyGame, *, max_moves: int | None = None) -> "pyspiel.Game":
    """The game for OpenSpiel, with chance nodes and information states of perfect recall.

    An action is an index into `game.encoding().events`. In a race, a chance node picks the next
    seat, and a sealed phase is a simultaneous node. After `max_moves` actions, by default the
    encoding's, the game ends with no winner.
    """
    return _registered(game, game.encoding().max_moves if max_moves is None else max_moves)()


@cache
def _registered(game: AnyGame, max_moves: int) -> Any:
    """The OpenSpiel class for a game. It is registered, since OpenSpiel restores states by name."""
    encoding, (low, high) = game.encoding(), game.payoff_bounds
    kinds, races = pyspiel.GameType, any(phase.race for phase in game.chart.phases.values())
    sealed = any(phase.sealed for phase in game.chart.phases.values())
    outcomes = len(encoding.chance_events) + game.seats * races
    sums = {None: kinds.Utility.GENERAL_SUM, 0.0: kinds.Utility.ZERO_SUM}
    mark = hashlib.sha256(f"{game!r}{max_moves}".encode()).hexdigest()[:8]
    game_type = kinds(
        short_name=f"tabletop_{game.name.replace('-', '_')}_{mark}",
        long_name=game.title,
        dynamics=kinds.Dynamics.SIMULTANEOUS if sealed else kinds.Dynamics.SEQUENTIAL,
        chance_mode=(
            kinds.ChanceMode.EXPLICIT_STOCHASTIC if outcomes else kinds.ChanceMode.DETERMINISTIC
        ),
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=sums.get(game.payoff_sum, kinds.Utility.CONSTANT_SUM),
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=game.seats,
        min_num_players=game.seats,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
    )
    info = pyspiel.GameInfo(
        num_distinct_actions=len(encoding.events),
        max_chance_outcomes=outcomes,
        num_players=game.seats,
        min_utility=min(low, _drawn(game)),
        max_utility=max(high, _drawn(game)),
        utility_sum=game.payoff_sum,
        max_game_length=max_moves,
    )

    class Wrapped(pyspiel.Game):  # type: ignore[misc]
        def __init__(self, parameters: Mapping[str, object] | None = None) -> None:
            super().__init__(game_type, info, {})

        def new_initial_state(self) -> "_State":
            return _State(self, _Position.first(game, max_moves))

        def max_chance_nodes_in_history(self) -> int:
            return 10 * max_moves + 1000 if outcomes else 0

        def make_py_observer(self, kind: Any = None, parameters: object = None) -> "_Observer":
            return _Observer(game, kind)

        def __reduce__(self) -> tuple[object, ...]:
            return _unpickled, (game, max_moves)

    pyspiel.register_game(game_type, Wrapped)
    return Wrapped


def _unpickled(game: AnyGame, max_moves: int) -> object:
    return wrap(game, max_moves=max_moves)


def _drawn(game: AnyGame) -> float:
    """Each seat's return in a game that is cut off."""
    return (game.payoff_sum or 0) / game.seats


@cache
def _coding(game: AnyGame) -> tuple[Actions, Actions, Any]:
    encoding = game.encoding()
    return Actions(encoding.events), Actions(encoding.chance_events), encoding.observe


@frozen(slots=False)
class _Position:
    """A state with the steps that led to it. It never changes, so clones share it."""

    game: AnyGame
    state: State[Any]
    steps: tuple[Step[Any], ...]
    moves_left: int
    #: What each seat remembers of the first few steps. It is brought up to date when asked for.
    memories: dict[int, "_Memory"]

    @classmethod
    def first(cls, game: AnyGame, max_moves: int) -> Self:
        return cls(game, game.initial(), (), max_moves, {})

    def after(self, seat: Seat, event: Event) -> "_Position":
        step = Step(self.state, seat, event, self.game.apply(self.state, seat, event))
        left = self.moves_left - (seat is not CHANCE)
        return _Position(self.game, step.after, (*self.steps, step), left, dict(self.memories))

    @cached_property
    def acting(self) -> tuple[Seat, ...]:
        acting = self.game.to_act(self.state)
        return acting if self.moves_left > 0 or acting == (CHANCE,) else ()

    def memory(self, seat: int) -> "_Memory":
        memory = self.memories.get(seat)
        if memory is None:
            view = self.game.view(self.game.initial(), seat)
            memory = _Memory(0, view, (), _json(view))
        for step in self.steps[memory.steps :]:
            memory = memory.after(self.game, step, seat)
        self.memories[seat] = memory
        return memory

    def __deepcopy__(self, memo: object) -> Self:
        return self


@frozen
class _Memory:
    """All that one seat has seen and done. `story` has a line for each step."""

    steps: int
    view: View
    feed: tuple[Report, ...]
    story: str

    def after(self, game: AnyGame, step: Step[Any], seat: int) -> "_Memory":
        view, reports = game.view(step.after, seat), game.reports_of(step, seat)
        before = fields_to_data(self.view)
        changed = {
            key: data for key, data in fields_to_data(view).items() if data != before.get(key)
        }
        line = _json([step.event if step.seat == seat else None, reports, changed])
        return _Memory(self.steps + 1, view, self.feed + reports, f"{self.story}\n{line}")


def _json(value: object) -> str:
    return json.dumps(to_data(value), separators=(",", ":"))


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: Any, position: _Position) -> None:
        super().__init__(game)
        self.position = position
        self._racer: int | None = None

    def current_player(self) -> int:
        acting = self.position.acting
        if not acting:
            return int(pyspiel.PlayerId.TERMINAL)
        if self.position.game.chart.phases[self.position.state.phase].sealed:
            return int(pyspiel.PlayerId.SIMULTANEOUS)
        seat = acting[0] if len(acting) == 1 else self._racer
        return seat if isinstance(seat, int) else int(pyspiel.PlayerId.CHANCE)

    def is_terminal(self) -> bool:
        return not self.position.acting

    def returns(self) -> list[float]:
        game, state = self.position.game, self.position.state
        if self.is_terminal() and game.to_act(state):
            return [_drawn(game)] * game.seats
        return [float(payoff) for payoff in game.payoffs(state)]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        game, acting = self.position.game, self.position.acting
        _, chance, _ = _coding(game)
        if racers := [seat for seat in acting if isinstance(seat, int)]:
            return [(len(chance.events) + seat, 1 / len(racers)) for seat in racers]
        events, odds = zip(*game.odds(self.position.state), strict=True)
        return sorted(zip(chance.numbers(events), map(float, odds), strict=True))

    def _legal_actions(self, player: int) -> list[int]:
        game = self.position.game
        return sorted(_coding(game)[0].numbers(game.legal(self.position.state, player)))

    def _apply_action(self, action: int) -> None:
        player = self.current_player()
        if player == pyspiel.PlayerId.SIMULTANEOUS:
            raise UsageError("A sealed phase takes apply_actions, with an action for every seat.")
        meant = self._meaning(player, action)
        if isinstance(meant, Event):
            self.position = self.position.after(CHANCE if player < 0 else player, meant)
            self._racer = None
        elif meant in self.position.acting and len(self.position.acting) > 1:
            self._racer = meant
        else:
            raise UsageError(f"Seat {meant} is not in a race.")

    def _apply_actions(self, actions: Sequence[int]) -> None:
        position = self.position
        if self.current_player() != pyspiel.PlayerId.SIMULTANEOUS:
            raise UsageError("Only a sealed phase takes an action for every seat.")
        for seat in position.acting:
            if isinstance(seat, int):
                position = position.after(seat, _coding(position.game)[0].event(actions[seat]))
        self.position = position

    def _action_to_string(self, player: int, action: int) -> str:
        if action == pyspiel.INVALID_ACTION:
            return "none"
        meant = self._meaning(player, action)
        return _json(meant) if isinstance(meant, Event) else f"seat {meant} is quickest"

    def _meaning(self, player: int, action: int) -> Event | int:
        """An action's event, or the seat that it picks in a race."""
        seats, chance, _ = _coding(self.position.game)
        if player >= 0:
            return seats.event(action)
        return chance.event(action) if action < len(chance.events) else action - len(chance.events)

    def __str__(self) -> str:
        return _json([self.position.state, self._racer])


class _Observer:
    """A seat's information state as text, or its observation as text and numbers."""

    def __init__(self, game: AnyGame, kind: Any) -> None:
        if kind and not (
            kind.public_info and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        ):
            raise UsageError("Only a single seat's whole observation is supported.")
        self._recalls = bool(kind and kind.perfect_recall)
        self._observe = _coding(game)[2]
        size = len(self._observe(game.view(game.initial(), 0), ()))
        self.tensor = None if self._recalls else np.zeros(size, np.float32)
        self.dict = {} if self._recalls else {"observation": self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            memory = state.position.memory(player)
            self.tensor[:] = self._observe(memory.view, memory.feed)

    def string_from(self, state: _State, player: int) -> str:
        memory = state.position.memory(player)
        return memory.story if self._recalls else _json(memory.view)
