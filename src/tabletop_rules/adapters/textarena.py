"""Any game as a TextArena environment, for language models. It does not need that package."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from random import Random
from typing import Any, Self, TypeAlias

from attrs import Factory, define

from .. import text
from ..core import AnyGame, Event
from ..core._errors import UsageError, as_int, checked_count
from ..core._game.game import check_game, rewards
from ..match import Match
from ..text import _prompts

__all__ = ["Env", "env"]

#: The sender of the game's own messages.
_GAME = -1


class _Kind(Enum):
    """TextArena's wrappers compare these with their `ObservationType`, so the name is all."""

    PROMPT = auto()
    GAME_MESSAGE = auto()
    GAME_BOARD = auto()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Enum) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)


_Message: TypeAlias = tuple[int, str, _Kind]


class _Observation(str):
    """The whole prompt, for an agent. A wrapper goes through it, and gets the new messages."""

    messages: Sequence[_Message] = ()

    def __iter__(self) -> Iterator[Any]:
        return iter(self.messages)

    def __getitem__(self, at: Any) -> Any:
        return super().__getitem__(at) if isinstance(at, slice) else self.messages[at]

    @classmethod
    def of(cls, whole: str, messages: Sequence[_Message]) -> Self:
        observation = cls(whole)
        observation.messages = messages
        return observation


@define
class _State:
    """What TextArena's wrappers read."""

    num_players: int
    role_mapping: dict[int, str]
    game_info: dict[int, dict[str, Any]]
    current_player_id: int = 0
    turn: int = 0
    done: bool = False
    logs: list[tuple[int, str]] = Factory(list)


def env(game: AnyGame, *, max_moves: int | None = None) -> "Env":
    """The game as an environment with TextArena's calls.

    A match that reaches `max_moves`, by default the game's own limit, ends in a draw.

    >>> table = env(create("black-cat"))
    >>> table.reset(num_players=4, seed=1)
    >>> player, observation = table.get_observation()
    >>> table.step(action="Any order will do. [lay out]")
    (False, {})
    """
    return Env(game, max_moves)


class Env:
    """A TextArena environment, as `env` returns it. After `reset`, `match` is the match in play."""

    def __init__(self, game: AnyGame, max_moves: int | None) -> None:
        check_game(game)
        self.env_id = game.name
        self._game = game
        self._max_moves = game.max_moves
        if max_moves is not None:
            self._max_moves = checked_count("max_moves", max_moves)

    def reset(self, num_players: int | None = None, seed: int | None = None) -> None:
        """Start a match with `num_players` seats, or else as many as the game was made with."""
        game = self._game
        if num_players is not None and num_players != game.seats:
            game = type(game)(num_players, game.variants, **game.options)  # type: ignore[arg-type]
        self._rng = Random(as_int(seed))
        self.match: Match[AnyGame] = Match(game, seed=self._rng.getrandbits(128))
        names = dict(enumerate(self.match.players))
        counts = {"turn_count": 0, "replies": 0, "illegal": 0, "invalid_move": False}
        info = {seat: {"role": name, **counts} for seat, name in names.items()}
        self.state = _State(game.seats, {**names, _GAME: "GAME"}, info)
        #: By seat: how much of its feed it has been sent, and a word about its last reply.
        self._sent: dict[int, int] = {}
        self._notes: dict[int, str] = {}
        self._tries = 0
        self._logged = 0
        self._go_on()

    def get_observation(self) -> tuple[int, str]:
        """The seat to move, and its prompt: how to play, what has happened, its view and moves."""
        seat = self._started().current_player_id
        match = self.match
        note = self._notes.get(seat, "")
        messages = [
            (_Kind.PROMPT, "" if seat in self._sent else _prompts.introduction(match, seat)),
            (_Kind.GAME_MESSAGE, _prompts.news(match, seat, self._sent.get(seat, 0))),
            (_Kind.GAME_BOARD, _prompts.paragraphs(_prompts.situation(match, seat), note)),
        ]
        self._sent[seat] = len(match.feed(seat))
        whole = _prompts.paragraphs(text.prompt(match, seat), note)
        return seat, _Observation.of(
            whole, [(_GAME, said, kind) for kind, said in messages if said]
        )

    def step(self, action: str) -> tuple[bool, dict[str, Any]]:
        """Play the move in a model's reply. Returns whether the match is over, and an info dict.

        If the reply has no legal move, `info["refusal"]` says why, and the seat gets one more try.
        After that, the phase's default is played, or else a random move.
        """
        state = self._started()
        if state.done:
            raise UsageError("The match is over. Call close, or reset.")
        seat = state.current_player_id
        answer = _prompts.judged(self.match, seat, action)
        info = state.game_info[seat]
        info["replies"] += 1
        self._notes.pop(seat, None)
        if isinstance(answer, Event):
            self._play(seat, answer)
            return state.done, {}
        info["illegal"] += 1
        self._tries += 1
        if self._tries < _prompts.TRIES:
            self._notes[seat] = _prompts.second_try(self.match, seat, answer)
        else:
            info["invalid_move"] = True
            self._notes[seat] = "Your last reply was refused too, so a move was played for you."
            self._play(seat, _prompts.by_default(self.match, seat, self._rng))
        return state.done, {"refusal": answer}

    def close(self) -> tuple[dict[int, float] | None, dict[int, dict[str, Any]]]:
        """The rewards and an info dict, each by seat.

        Rewards are from -1 to 1, and 0 for all if nobody has won. Before the end they are `None`.
        Each info counts the seat's `replies`, and the `illegal` ones among them.
        """
        state = self._started()
        if not state.done:
            return None, state.game_info
        outcome = self.match.outcome
        for info in state.game_info.values():
            info["reason"] = text.describe(self.match, outcome) if outcome else "Too many moves."
        shares = rewards(self.match.game, self.match.state)
        return {seat: 2 * share - 1 for seat, share in enumerate(shares)}, state.game_info

    def get_board_str(self) -> str:
        """What a spectator sees, for TextArena's renderer."""
        return text.describe(self.match, self.match.view())

    def _started(self) -> _State:
        if not hasattr(self, "state"):
            raise UsageError("No match is under way. Call reset.")
        return self.state

    def _play(self, seat: int, event: Event) -> None:
        self.match.play(seat, event)
        self.state.game_info[seat]["turn_count"] += 1
        self.state.turn += 1
        self._tries = 0
        self._go_on()

    def _go_on(self) -> None:
        """In a race, speed is luck."""
        match = self.match
        state = self.state
        reports = match.feed(None, self._logged)
        self._logged += len(reports)
        state.logs += [(_GAME, line) for each in reports if (line := text.describe(match, each))]
        seats = [seat for seat in match.to_act if isinstance(seat, int)]
        state.done = not seats or state.turn >= self._max_moves
        if seats:
            state.current_player_id = self._rng.choice(seats)
