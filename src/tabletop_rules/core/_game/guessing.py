"""States that a seat cannot tell apart: the game's, with its variants' and sealed choices."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from .._derived.narration import Changed, Said
from .._derived.retrace import Charge, retrace
from .._frozen.evolve import evolve
from .._frozen.values import Event, Report, State, T, View
from .._step import sealing
from . import telling

#: How often a derived sample that breaks an invariant is drawn again.
_TRIES = 50


def sample(
    game: Any, view: View, feed: Sequence[Report], rng: Random, charge: Charge | None = None
) -> State[Any]:
    """`charge` is told the steps that a search for a line of play takes."""
    if not game._assembly.shows_table:
        return _sampled(game, view, feed, rng, charge)
    for _ in range(_TRIES):
        state = _sampled(game, view, feed, rng, charge)
        if all(invariant(game.rules, state) for invariant in game.invariants):
            break
    return state


def disguise(game: Any, state: State[T], seat: int | None, rng: Random) -> State[T]:
    chosen = sealing.choices(state.table)
    table = game.make_disguise(sealing.without_choices(state), seat, rng)
    for variant in game.variants:
        table = variant.make_disguise(game.rules, table, seat, rng)
    if chosen:
        own = {each: event for each, event in chosen.items() if each == seat}
        table = _resealed(game, State(state.phase, table), list(chosen), own, rng)
    return State(state.phase, table)


def _sampled(
    game: Any, view: View, feed: Sequence[Report], rng: Random, charge: Charge | None
) -> State[Any]:
    table = game.make_sample(view, feed, rng)
    if table is None:
        # An adapter's feed is not narrated.
        narrated = any(isinstance(report, Said | Changed) for report in feed)
        tell = partial(telling.reports_of, game, viewer=view.seat, narrated=narrated)
        return retrace(game, view, feed, rng, tell, charge)
    table = game._with_first_extras(table)
    shown = {type(extra): extra for extra in view.extras}
    table = evolve(table, extras=tuple(shown.get(type(x), x) for x in table.extras))
    for variant in game.variants:
        table = variant.make_sample(game.rules, table, view, feed, rng)
    if view.phase in game._runner.sealed:
        opened = State(view.phase, table)
        done = [s for s in game.to_act(opened) if isinstance(s, int) and s not in view.to_act]
        own = {s: view.extra(sealing.Choice).chosen for s in done if s == view.seat}
        table = _resealed(game, opened, done, own, rng)
    return State(view.phase, table)


def _resealed(
    game: Any, opened: State[T], seats: Sequence[int], known: Mapping[int, Event], rng: Random
) -> T:
    """The table with a sealed choice by each of those seats: the known one, or any."""
    chosen = {seat: known.get(seat) or rng.choice(game.legal(opened, seat)) for seat in seats}
    return sealing.with_choices(opened.table, chosen, game.to_act(opened))
