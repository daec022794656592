"""Conformance vectors: a record, and all that a port must agree on at its end."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from enum import Enum
from itertools import islice
from random import Random
from typing import Any

import attrs

from ..core import CHANCE, AnyGame, Event
from ..core._errors import checked_count
from ..core._frozen.kinds import kinds_of
from ..core._frozen.values import Data, Seat, to_data
from ..core._game.game import check_game
from ..match import Match
from ._walk import Tastes, walk

Attempt = tuple[Seat, Event]

_MOST_EVENTS = 160
_MOST_REFUSALS = 24


def vectors(game: AnyGame, count: int, *, seed: int | str | None = None) -> list[dict[str, Data]]:
    """Random test cases for a port of the game to another language, as JSON data.

    Each has a `record`, and under `expect` the legal events, views, refusals and so on at its end,
    as the files in `conformance/` do. The same `seed` gives the same list.
    """
    check_game(game)
    checked_count("count", count)
    rng = Random(None if seed is None else str(seed))
    return [random_vector(game, rng) for _ in range(count)]


def random_vector(game: AnyGame, rng: Random) -> dict[str, Any]:
    match = Match(game, seed=rng.getrandbits(32), auto_chance=False)
    played = list(islice(walk(match, rng), _MOST_EVENTS))
    if rng.random() < 0.75:
        match = match.fork(rng.randint(0, len(played)), seed=rng.getrandbits(32))
    attempts = list(near_misses(match, played, rng))
    refused = rng.sample(attempts, min(len(attempts), _MOST_REFUSALS))
    return {"record": json.loads(match.dumps()), "expect": expected(match, refused)}


def expected(
    match: Match[AnyGame], attempts: Iterable[Attempt], viewers: Sequence[int | None] = ()
) -> Any:
    """For a match that plays no chance by itself. The viewers are by default all."""
    game = match.game
    state = match.state
    named = {_name(seat): seat for seat in viewers or (None, *range(game.seats))}
    refusals = []
    for seat, event in attempts:
        refusal = game.check(state, seat, event)
        assert refusal, f"{event} is legal"
        refusals.append({"by": seat, "event": event, "rule": refusal.rule})
    return to_data(
        {
            "legal": {_name(seat): match.legal(seat) for seat in match.to_act},
            "odds": [{"event": event, "odds": str(odds)} for event, odds in game.odds(state)],
            "views": {name: match.view(seat) for name, seat in named.items()},
            "feeds": {name: match.feed(seat) for name, seat in named.items()},
            "refusals": refusals,
            "outcome": match.outcome,
            "payoffs": game.payoffs(state),
            "seeded": _seeded(match),
        }
    )


def _name(seat: Seat | None) -> str:
    return "spectator" if seat is None else str(to_data(seat))


def _seeded(match: Match[AnyGame]) -> dict[str, object]:
    """What chance plays next from the record's seed, and the prompt after that."""
    extra = [type(variant) for variant in match.game.variants]
    live = Match.loads(match.dumps(), game=type(match.game), extra=extra)
    events = [entry.event for entry in live.entries_since(len(match.entries))]
    return {"events": events, "prompt": live.prompt}


def near_misses(match: Match[AnyGame], known: Sequence[Event], rng: Random) -> Iterator[Attempt]:
    """Refused events: one of each type by each seat, and legal ones with a field a little off."""
    game = match.game
    state = match.state
    examples = {type(event): event for event in [*_examples(game, rng), *known]}
    tried = [(seat, e) for seat in (CHANCE, *range(game.seats)) for e in examples.values()]
    for seat in match.to_act:
        legal = list(match.legal(seat))
        for event in [*rng.sample(legal, min(3, len(legal))), *examples.values()]:
            tried += [(seat, other) for other in _altered(event, game.seats, rng)]
    return (each for each in dict.fromkeys(tried) if game.check(state, *each))


def _examples(game: AnyGame, rng: Random) -> Iterator[Event]:
    """Events of the types that come up in play, and of those that have no fields."""
    state = game.initial()
    tastes = Tastes(game, rng)
    for _ in range(_MOST_EVENTS // 2):
        if not game.to_act(state):
            break
        seat, event = tastes.move(state)
        yield rng.choice(game.legal(state, seat))
        state = game.apply(state, seat, event)
    yield from (kind() for kind in game.event_types.values() if not attrs.fields(kind))


def _altered(event: Event, seats: int, rng: Random) -> Iterator[Event]:
    for name in kinds_of(type(event)):
        for value in _nearby(getattr(event, name), seats, rng):
            with suppress(ValueError):
                yield attrs.evolve(event, **{name: value})


def _nearby(value: object, seats: int, rng: Random) -> list[object]:
    if isinstance(value, Enum):
        members = list(type(value))
        at = members.index(value)
        return [members[at - 1], members[(at + 1) % len(members)], rng.choice(members)]
    if type(value) is int:
        return list(range(-1, max(value + 2, seats + 1, 6)))
    if isinstance(value, tuple) and value:
        others = _nearby(value[-1], seats, rng)
        longer = [(*value, other) for other in [value[0], *others]]
        return [value[:-1], *longer, *[(*value[:-1], other) for other in [value[0], *others]]]
    return []
