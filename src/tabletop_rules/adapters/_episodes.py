"""What the environments of PettingZoo and Gymnasium share."""

import struct
from random import Random
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces

from .. import text
from ..core import AnyGame, Event
from ..core._derived.encoding import observation_size
from ..core._errors import UsageError, brief, checked_count
from ..core._frozen.values import to_data
from ..core._game.game import check_game
from ..match import Match
from ..match._history import History
from ..match._match import match_of
from ._actions import Actions

Numbers: TypeAlias = np.typing.NDArray[np.float32 | np.int8]
Observation: TypeAlias = dict[str, Numbers]

_MOST_LINES = 50


class Episodes:
    def __init__(self, game: AnyGame, max_moves: int | None, render_mode: str | None) -> None:
        check_game(game)
        if max_moves is not None:
            max_moves = checked_count("max_moves", max_moves)
        if render_mode not in (None, "ansi", "human"):
            raise UsageError(f"render_mode is 'ansi', 'human' or None, not {brief(render_mode)}.")
        self.metadata = {
            "name": f"{game.name.replace('-', '_')}_v{game.rules_version}",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.possible_agents = [f"seat_{seat}" for seat in range(game.seats)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._game = game
        self._encoding = game.encoding()
        self._actions = Actions(self._encoding.events)
        self._max_moves = self._encoding.max_moves if max_moves is None else max_moves
        self._rng = Random()
        #: A `History`, until somebody asks for the `Match`.
        self._table: Any = None
        self._moves = 0
        self._rendered = slice(0, 0)
        size = observation_size(game, self._encoding)
        count = len(self._encoding.events)
        self.state_space = spaces.Box(0, 1, (game.seats * size,), np.float32)
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def match(self) -> Match[Any]:
        if self._table is None:
            raise AttributeError("There is no match before reset.")
        if isinstance(self._table, History):
            self._table = match_of(self._table)
        match: Match[Any] = self._table
        return match

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def state(self) -> Numbers:
        """Every seat's observation, one after another."""
        return np.concatenate([self._numbers(seat) for seat in self._seats.values()])

    def render(self) -> str | None:
        """What a spectator has seen happen since the last render, and sees now."""
        match = self.match
        feed = match.feed()
        if len(feed) > self._rendered.stop:
            self._rendered = slice(max(self._rendered.stop, len(feed) - _MOST_LINES), len(feed))
        lines = [text.describe(match, each) for each in (*feed[self._rendered], match.view())]
        picture = "\n".join(filter(None, lines))
        if self.render_mode == "human":
            print(picture)
        return picture if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _begin(self, seed: int | None) -> None:
        if seed is not None:
            self._rng = Random(int(seed))
        history = History(self._game, str(self._rng.getrandbits(128)))
        history.play_chance()
        self._sit_at(history)

    def _sit_at(self, table: Match[Any] | History) -> None:
        if isinstance(table, History):
            table.narrated = False
        self._table = table
        self._moves = 0
        self._rendered = slice(0, 0)
        self.agents = list(self.possible_agents)

    def _play(self, seat: int, event: Event) -> None:
        self._table.play(seat, event)
        self._moves += 1

    def _is_done(self) -> bool:
        return not self._table.to_act or self._moves >= self._max_moves

    def _standing(self) -> tuple[dict[str, Any], ...]:
        """The rewards, terminations, truncations and infos."""
        game = self._game
        state = self._table.state
        agents = self.possible_agents
        outcome = game.outcome(state)
        return (
            dict(zip(agents, map(float, game.payoffs(state)), strict=True)),
            dict.fromkeys(agents, bool(outcome)),
            dict.fromkeys(agents, not outcome and self._is_done()),
            {agent: {"outcome": to_data(outcome)} if outcome else {} for agent in agents},
        )

    def _numbers(self, seat: int) -> Numbers:
        numbers = self._encoding.observe(self._table.view(seat), self._table.feed(seat))
        packed = np.empty(len(numbers), np.float32)
        struct.pack_into(f"{len(numbers)}f", packed.data, 0, *numbers)  # Quicker than `np.array`.
        return packed

    def _observation(self, seat: int, *, may_act: bool) -> Observation:
        return {
            "observation": self._numbers(seat),
            "action_mask": self._mask(seat, may_act=may_act),
        }

    def _mask(self, seat: int, *, may_act: bool) -> Numbers:
        mask = bytearray(len(self._encoding.events))
        if may_act and self._moves < self._max_moves:
            for number in self._actions.numbers(self._table.legal(seat)):
                mask[number] = 1
        return np.frombuffer(mask, np.int8)
