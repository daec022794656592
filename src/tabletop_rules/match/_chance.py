"""What a match derives from its seed: chance and prompts. `docs/records.md` specifies both."""

import hmac
from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Any

from ..core import AnyGame, ChartError, State
from ..core._errors import RecordError
from ..records._json import MAX_EVENTS, TOO_LONG


def _digest(seed: str, purpose: str, position: int) -> bytes:
    keyed = _keyed(seed).copy()
    keyed.update(f"{purpose}:{position}".encode())
    return keyed.digest()


@lru_cache(maxsize=1024)
def _keyed(seed: str) -> hmac.HMAC:
    return hmac.new(seed.encode(), digestmod="sha256")


def event_at(game: AnyGame, state: State[Any], seed: str, position: int) -> Any:
    """Chance's event at a position in the record."""
    if position >= MAX_EVENTS:
        raise RecordError(TOO_LONG)
    events, weights = game._phases[state.phase].chances(state.table)
    if not events:
        raise ChartError(f"Chance has no legal event in '{state.phase}'.")
    return events[draw(seed, position, len(events), weights)]


def draw(seed: str, position: int, count: int, weights: Sequence[int] | None) -> int:
    """Which of so many events it is. They are as likely as their weights, or else all alike."""
    number = int.from_bytes(_digest(seed, "chance", position))
    if weights is None:
        return number * count >> 256
    ends = list(accumulate(weights))
    return bisect(ends, number * ends[-1] >> 256)


def rng(seed: str, position: int) -> Random:
    """A generator that repeats with the seed, and that no player can predict."""
    return Random(_digest(seed, "choice", position))


@lru_cache(maxsize=1024)
def prompt(seed: str, position: int) -> str:
    """The prompt of the decision that opened at a position in the record."""
    return _digest(seed, "prompt", position)[:8].hex()
