"""What a match derives from its seed: chance and prompts. `docs/records.md` specifies both."""

import hmac
from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from random import Random
from typing import Any

from ..core import CHANCE, AnyGame, ChartError, State
from ..core._internal import E, RecordError, has_even_odds
from ..records._internal import MAX_EVENTS, TOO_LONG


def _digest(seed: str, purpose: str, position: int) -> bytes:
    return hmac.digest(seed.encode(), f"{purpose}:{position}".encode(), "sha256")


def event_at(game: AnyGame, state: State[Any], seed: str, position: int) -> Any:
    """Chance's event at a position in the record."""
    if position >= MAX_EVENTS:
        raise RecordError(TOO_LONG)
    if has_even_odds(game, state) and (events := game.legal(state, CHANCE)):
        return events[int.from_bytes(_digest(seed, "chance", position)) * len(events) >> 256]
    if not (odds := game.odds(state)):
        raise ChartError(f"Chance has no legal event in '{state.phase}'.")
    return draw(seed, position, odds)


def draw(seed: str, position: int, odds: Sequence[tuple[E, Fraction]]) -> E:
    parts = lcm(*{p.denominator for _, p in odds})
    point = int.from_bytes(_digest(seed, "chance", position)) * parts >> 256
    for event, p in odds[:-1]:
        point -= p.numerator * parts // p.denominator
        if point < 0:
            return event
    return odds[-1][0]


def rng(seed: str, position: int) -> Random:
    """A generator that repeats with the seed, and that no player can predict."""
    return Random(_digest(seed, "choice", position))


def prompt(seed: str, position: int) -> str:
    """The prompt of the decision that opened at a position in the record."""
    return _digest(seed, "prompt", position)[:8].hex()
