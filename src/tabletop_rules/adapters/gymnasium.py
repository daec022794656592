"""Any game with an encoding, as a Gymnasium environment: one learner against bots."""

from collections.abc import Sequence
from random import Random
from typing import Any, TypeAlias

from ..core import CHANCE, AnyGame, Bot
from ..core._errors import MissingExtra, UsageError

try:
    import gymnasium
except ImportError as error:
    raise MissingExtra.named("gymnasium") from error

from .. import bots
from ..bots._playing import MAX_EVENTS, history_of, new_table, play_on, seat_bots
from ..core._frozen.values import to_data
from ..core._game.game import checked_viewer
from ..match import Match
from ._episodes import Episodes, Numbers, Observation

__all__ = ["env"]

_Opponent: TypeAlias = str | Bot[Any] | bots.Model

#: A game is dealt anew, up to so many times, if it ends before the learner has had a move.
_DEALS = 100


def env(
    game: AnyGame,
    seat: int = 0,
    opponents: _Opponent | Sequence[_Opponent] | None = None,
    *,
    max_moves: int | None = None,
    render_mode: str | None = None,
) -> gymnasium.Env[Observation, int]:
    """The game as an environment for a learner in one `seat`, with bots in the others.

    `opponents` are names or bots: one for all the other seats, or one for each. By default they are
    the game's usual bot. An action is an index into `game.encoding().events`. One that the
    `action_mask` rules out ends the episode with the lowest payoff, and `info["refusal"]` says why.
    `env.unwrapped.match` is the match being played.

    >>> table = env(create("black-cat"), seat=1, opponents="easy")
    >>> seen, info = table.reset(seed=1)
    >>> int(seen["action_mask"].sum())
    5
    """
    return _Env(game, seat, opponents, max_moves, render_mode)


class _Env(gymnasium.Env[Observation, int]):
    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}

    def __init__(
        self,
        game: AnyGame,
        seat: int,
        opponents: object,
        max_moves: int | None,
        render_mode: str | None,
    ) -> None:
        self._episodes = episodes = Episodes(game, max_moves, render_mode)
        if (own := checked_viewer(game, seat)) is None:
            raise UsageError("The learner needs a seat.")
        given = () if opponents is None else opponents
        self._bots = [bot for _, bot in seat_bots(game, given, game.seats - 1, bots.names(game)[0])]
        self._bots.insert(own, None)
        self._game = game
        self._seat = own
        self._rng = Random()
        self._may_act = False
        self.render_mode = render_mode
        self.action_space = episodes.action_space(f"seat_{own}")
        self.observation_space = episodes.observation_space(f"seat_{own}")

    @property
    def match(self) -> Match[Any]:
        return self._episodes.match

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._rng = Random(self.np_random.bytes(16))
        for _ in range(_DEALS):
            chance = str(self._rng.getrandbits(128))
            self._episodes._sit_at(new_table(self._game, chance, self._bots, is_read=True))
            if self._let_the_bots_play():
                return self._seen({})
        raise UsageError(f"Seat {self._seat} has had no move in {_DEALS} games.")

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._may_act:
            raise UsageError("No episode is under way. Call reset.")
        game = self._game
        table = self._episodes._table
        event = self._episodes._actions.event(action)
        if refusal := game.check(table.state, self._seat, event):
            self._may_act = False
            seen, info = self._seen({"refusal": to_data(refusal)})
            return seen, float(game.payoff_bounds[0]), True, False, info
        table.play(self._seat, event)
        goes_on = self._let_the_bots_play()
        outcome = game.outcome(table.state)
        seen, info = self._seen({"outcome": to_data(outcome)} if outcome else {})
        reward = float(game.payoffs(table.state)[self._seat])
        return seen, reward, bool(outcome), not (outcome or goes_on), info

    def action_masks(self) -> Numbers:
        """As `sb3-contrib` asks for it."""
        return self._episodes._mask(self._seat, may_act=self._may_act)

    def render(self) -> Any:
        return self._episodes.render()

    def _let_the_bots_play(self) -> bool:
        """Says whether the learner then has a move."""
        episodes = self._episodes
        history = history_of(episodes._table)
        seat = play_on(episodes._table, self._bots, self._rng, history.length + MAX_EVENTS)
        episodes._moves = history.length - history._seats.count(CHANCE)
        self._may_act = seat is not None and not episodes._is_done()
        return self._may_act

    def _seen(self, info: dict[str, Any]) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        seen = self._episodes._observation(self._seat, may_act=self._may_act)
        return seen, {**info, "action_mask": seen["action_mask"].copy()}
