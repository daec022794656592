"""What must hold of a game's encoding."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from ..core import CHANCE, AnyGame, Encoding, Event
from ..core._derived.encoding import observation_size
from ..core._errors import Unsupported
from ..core._frozen.values import Seat
from ..match import Match
from ._properties import Broken
from ._walk import Tastes

#: A game that lasts so many events, or repeats a state, is taken to be one that need not end.
ENDLESS = 5000
_SEARCHES = 40


class Encoded(NamedTuple):
    encoding: Encoding[Any]
    events: Collection[Event]
    chance_events: Collection[Event]
    #: Of an observation at the start.
    size: int


@lru_cache(maxsize=64)
def encoded(game: AnyGame) -> Encoded | None:
    try:
        encoding = game.encoding()
    except Unsupported:
        return None
    size = observation_size(game, encoding)
    return Encoded(encoding, set(encoding.events), set(encoding.chance_events), size)


def check_events(match: Match[AnyGame]) -> None:
    if not (found := encoded(match.game)):
        return
    for seat in match.to_act:
        name = "chance_events" if seat is CHANCE else "events"
        for event in match.legal(seat):
            if event not in getattr(found, name):
                raise Broken(f"The encoding's {name} lack {event}, which is legal")


def check_observation(match: Match[AnyGame], seat: int) -> None:
    if not (found := encoded(match.game)):
        return
    numbers = found.encoding.observe(match.view(seat), match.feed(seat))
    if len(numbers) != found.size:
        raise Broken(f"The encoding observes {len(numbers)} numbers, but {found.size} at the start")
    for place, number in enumerate(numbers):
        if not 0 <= number <= 1:
            raise Broken(f"The encoding's observation leaves 0 to 1: number {place} is {number}")


def check_length(match: Match[AnyGame]) -> None:
    """A game is cut off once its seats have made `max_moves`, so it must have ended by then."""
    if not (found := encoded(match.game)) or not any(seat is not CHANCE for seat in match.to_act):
        return
    most = found.encoding.max_moves
    moves = sum(entry.by is not CHANCE for entry in match.entries)
    if moves >= most and longest(match.game) is not None:
        raise Broken(f"The encoding's max_moves, {most}, cuts off a game that always ends")


@lru_cache(maxsize=64)
def longest(game: AnyGame) -> Sequence[tuple[Seat, Event]] | None:
    """Of some random games, that in which the seats move most. `None` if one need not end."""
    games = []
    for seed in range(_SEARCHES):
        state = game.initial()
        tastes = Tastes(game, Random(seed))
        met = {state}
        moves = []
        while game.to_act(state):
            moves.append(tastes.move(state))
            state = game.apply(state, *moves[-1])
            if state in met or len(met) > ENDLESS:
                return None
            met.add(state)
        games.append(moves)
    return max(games, key=lambda moves: sum(seat is not CHANCE for seat, _ in moves))
