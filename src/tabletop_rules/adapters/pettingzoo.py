"""Any game with an encoding, as a PettingZoo AEC environment."""

from random import Random
from typing import Any, TypeAlias

from .. import text
from ..core import AnyGame
from ..core._errors import MissingExtra, UsageError, brief
from ..match import Match
from ._actions import Actions

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise MissingExtra.named("pettingzoo") from error

__all__ = ["env"]

Observation: TypeAlias = dict[str, np.typing.NDArray[np.float32 | np.int8]]


def env(
    game: AnyGame, *, max_moves: int | None = None, render_mode: str | None = None
) -> "AECEnv[str, Observation, int]":
    """The game as an environment whose agents are `seat_0`, `seat_1` and so on.

    An action is an index into `game.encoding().events`; an illegal one raises `IllegalEvent`. In a
    race the next seat is drawn at random. The episode is truncated after `max_moves` actions, by
    default the encoding's. `env.unwrapped.match` is the match being played.
    """
    return OrderEnforcingWrapper(_Env(game, max_moves, render_mode))


class _Env(AECEnv[str, Observation, int]):  # type: ignore[misc]
    def __init__(self, game: AnyGame, max_moves: int | None, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi", "human"):
            raise UsageError(f"render_mode is 'ansi', 'human' or None, not {brief(render_mode)}.")
        name = f"{game.name.replace('-', '_')}_v{game.rules_version}"
        self.metadata = {
            "name": name,
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.possible_agents = [f"seat_{seat}" for seat in range(game.seats)]
        self._game, self._encoding = game, game.encoding()
        self._actions = Actions(self._encoding.events)
        self._max_moves = self._encoding.max_moves if max_moves is None else max_moves
        self._rng = Random()
        size = len(self._encoding.observe(game.view(game.initial(), 0), ()))
        count = len(self._encoding.events)
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = Random(int(seed))
        self.match = Match(self._game, seed=self._rng.getrandbits(128))
        self._moves = 0
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._settle()

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self.match.play(self.possible_agents.index(agent), self._actions.event(action))
        self._moves += 1
        self._settle()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        mask = np.zeros(len(self._encoding.events), np.int8)
        if agent == self.agent_selection and self._moves < self._max_moves:
            mask[self._actions.numbers(self.match.legal(seat))] = 1
        numbers = self._encoding.observe(self.match.view(seat), self.match.feed(seat))
        return {"observation": np.array(numbers, np.float32), "action_mask": mask}

    def render(self) -> str | None:
        picture = text.describe(self.match, self.match.view())
        if self.render_mode == "human":
            print(picture)
        return picture if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _settle(self) -> None:
        """Pay out if the game is over, and otherwise select the next seat."""
        seats = [seat for seat in self.match.to_act if isinstance(seat, int)]
        payoffs = map(float, self._game.payoffs(self.match.state))
        self.rewards = dict(zip(self.agents, payoffs, strict=True))
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, not seats)
        self.truncations = dict.fromkeys(
            self.agents, bool(seats) and self._moves >= self._max_moves
        )
        if seats:
            self.agent_selection = self.possible_agents[self._rng.choice(seats)]
