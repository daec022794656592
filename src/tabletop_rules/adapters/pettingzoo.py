"""Any game with an encoding, as a PettingZoo environment."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any

from ..core import AnyGame
from ..core._errors import MissingExtra, UsageError

try:
    from pettingzoo import AECEnv, ParallelEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise MissingExtra.named("pettingzoo") from error

from ..bots._playing import history_of
from ._episodes import Episodes, Observation

__all__ = ["env", "parallel_env"]


def env(
    game: AnyGame, *, max_moves: int | None = None, render_mode: str | None = None
) -> "AECEnv[str, Observation, int]":
    """The game as an environment whose agents are `seat_0`, `seat_1` and so on.

    An action is an index into `game.encoding().events`; an illegal one raises `IllegalEvent`. In a
    race the next seat is drawn at random. The episode is truncated after `max_moves` actions, by
    default the encoding's. `env.unwrapped.match` is the match being played.

    >>> table = env(create("black-cat"))
    >>> table.reset(seed=1)
    >>> table.agent_selection, int(table.last()[0]["action_mask"].sum())
    ('seat_0', 120)
    """
    return _Ordered(_Env(game, max_moves, render_mode))


def parallel_env(
    game: AnyGame, *, max_moves: int | None = None, render_mode: str | None = None
) -> "ParallelEnv[str, Observation, int]":
    """The game as a parallel environment, in which a step takes an action from each seat to act.

    It is for games with sealed phases, where seats choose at the same time. A seat that may not act
    has an empty mask, and its action is ignored. All else is as in `env`.
    """
    table = _ParallelEnv(game, max_moves, render_mode)
    if not any(phase.sealed for phase in game.chart.phases.values()):
        raise UsageError(f"{game.name} has no sealed phase, so its seats take turns. Use env().")
    return table


class _Ordered(OrderEnforcingWrapper[str, Observation, int]):  # type: ignore[misc]
    """It spares each step a dozen trips through `__getattr__`."""

    agents = property(attrgetter("env.agents"))
    agent_selection = property(attrgetter("env.agent_selection"))

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def __str__(self) -> str:
        return str(self.env)


class _Env(Episodes, AECEnv[str, Observation, int]):  # type: ignore[misc]
    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._begin(seed)
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._settle()
        self._select()

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._play(self._seats[agent], self._actions.event(action))
        if self._is_done():
            self._settle()
        self._select()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        return self._observation(self._seats[agent], may_act=agent == self.agent_selection)

    def _settle(self) -> None:
        self.rewards, self.terminations, self.truncations, self.infos = self._standing()
        self._accumulate_rewards()

    def _select(self) -> None:
        if seats := self._table.to_act:
            self.agent_selection = self.possible_agents[self._rng.choice(seats)]


class _ParallelEnv(Episodes, ParallelEnv[str, Observation, int]):  # type: ignore[misc]
    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, Any]]:
        self._begin(seed)
        return self._observations(), self._standing()[-1]

    def step(self, actions: Mapping[str, int]) -> tuple[Any, ...]:
        if not self.agents:
            raise UsageError("No episode is under way. Call reset.")
        table = self._table
        events = {}
        for seat in table.to_act:
            if (agent := self.possible_agents[seat]) not in actions:
                raise UsageError(f"{agent} may act, so it needs an action.")
            events[seat] = self._actions.event(actions[agent])
            if refusal := table.game.check(table.state, seat, events[seat]):
                raise refusal
        history = history_of(table)
        opened = history.opened
        for seat in self._rng.sample(list(events), len(events)):  # In a race, speed is luck.
            if history.opened == opened and events[seat] in table.legal(seat):
                self._play(seat, events[seat])
        results = self._observations(), *self._standing()
        if self._is_done():
            self.agents = []
        if self.render_mode == "human":
            self.render()
        return results

    def _observations(self) -> dict[str, Observation]:
        return {agent: self._observation(seat, may_act=True) for agent, seat in self._seats.items()}
