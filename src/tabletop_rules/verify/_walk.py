"""Playing at random, and cutting a failing match short."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

from ..core import CHANCE, AnyGame, Event, State
from ..core._frozen.values import Seat
from ..match import Match

_Move = tuple[Seat, Event]
#: Shrinking ends after so many tries.
_MOST_TRIES = 400
#: It ends sooner once its tries come to so many events.
_MOST_EVENTS = 6000


class Tastes:
    """It favours some event types and choices over others, and so reaches corners."""

    def __init__(self, game: AnyGame, rng: Random) -> None:
        self._game = game
        self._rng = rng
        self._liking = {kind: rng.random() ** 4 + 0.002 for kind in game.event_types.values()}
        self._habit = rng.choice([0, 0.5, 0.95])
        self._place = rng.random()

    def move(self, state: State[Any]) -> _Move:
        rng = self._rng
        acting = self._game.to_act(state)
        seat = acting[0] if rng.random() < self._habit else rng.choice(acting)
        legal = self._game.legal(state, seat)
        kinds = list(dict.fromkeys(map(type, legal)))
        (kind,) = rng.choices(kinds, [self._liking[kind] for kind in kinds])
        choices: list[Any] = [event for event in legal if type(event) is kind]
        by_habit = seat is not CHANCE and rng.random() < self._habit
        return seat, choices[int(len(choices) * (self._place if by_habit else rng.random()))]


def walk(match: Match[AnyGame], rng: Random) -> Iterator[Event]:
    tastes = Tastes(match.game, rng)
    while match.to_act:
        seat, event = tastes.move(match.state)
        match.play(seat, event)
        yield event


def shrunk(match: Match[AnyGame], fails: Callable[[Match[AnyGame]], bool]) -> Match[AnyGame]:
    """A shorter match that still fails: its first failing start, less runs of its events."""
    starts = (match.fork(length, seed=0) for length in range(len(match.entries)))
    match = next(filter(fails, starts), match)
    tries = 0
    size = len(match.entries) - 1
    while size > 0 and tries < min(_MOST_TRIES, _MOST_EVENTS / len(match.entries)):
        moves = [(entry.by, entry.event) for entry in match.entries]
        for start in range(0, len(moves) - size, max(1, size // 4)):
            tries += 1
            other = _replayed(match, [*moves[:start], *moves[start + size :]])
            if other and len(other.entries) < len(moves) and fails(other):
                match = other
                break
        else:
            size = size - 1 if size <= 12 else 2 * size // 3
    return match


def _replayed(match: Match[AnyGame], moves: Sequence[_Move]) -> Match[AnyGame] | None:
    """Each move, or the most like it that is legal now."""
    other = match.fork(0, seed=0)
    try:
        for seat, event in moves:
            while seat is not CHANCE and other.to_act == (CHANCE,):
                other.play(CHANCE, other.legal(CHANCE)[0])
            seats = [seat] if seat in other.to_act else other.to_act[:1]
            alike = [(s, e) for s in seats for e in other.legal(s) if type(e) is type(event)]
            if alike:
                other.play(*next((each for each in alike if each[1] == event), alike[0]))
    except Exception:  # That is another fault.
        return None
    return other
