"""The `vectors` command."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

import attrs
import click

from .. import catalog, verify
from ..core import SomeGame
from ..core._game.variant import Between
from . import _options

#: A variant's number that has no upper bound is drawn from so many.
_SPAN = 30


@click.command()
@_options.game
@click.option("--count", type=_options.COUNT, default=10, help="How many to make.")
@_options.seats
@_options.variants
@_options.options
@_options.seed
@_options.as_json
@_options.extra
def vectors(
    name: str,
    count: int,
    seats: int | None,
    variants: Sequence[str],
    options: _options.Options,
    seed: int | None,
    as_json: bool,
    extra: catalog.Extra,
) -> None:
    """Print random conformance vectors, for testing a port.

    Unless they are given, the seats and the variants are random too. With --json they are one
    object, and otherwise there is one vector a line.
    """
    rng = Random(None if seed is None else str(seed))
    given = catalog.create(name, seats, variants, extra=extra, options=options)
    made = []
    for _ in range(count):
        game = given
        with suppress(ValueError):  # Those variants and seats do not go together.
            chosen = given.variants or list(_some_variants(given, extra, rng))
            taken = rng.choice(given.seat_range) if seats is None else seats
            game = catalog.create(name, taken, chosen, extra=extra, options=options)
        (vector,) = verify.vectors(game, 1, seed=rng.getrandbits(64))
        if as_json:
            made.append(vector)
        else:
            print(json.dumps(vector))
    if as_json:
        print(json.dumps({"vectors": made}))


def _some_variants(game: SomeGame, extra: catalog.Extra, rng: Random) -> Iterator[Any]:
    for kind in catalog.variants(type(game), extra=extra).values():
        values = {}
        for field in attrs.fields(kind):
            if isinstance(limits := field.validator, Between):
                high = limits.low + _SPAN if limits.high is None else limits.high
                values[field.name] = rng.randint(limits.low, high)
        if rng.random() < 0.35:
            yield {"name": kind.name, **values}
