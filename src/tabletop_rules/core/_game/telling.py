"""A step's reports: the game's, with its variants' changes and the engine's own."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

from .._derived.reports import Moved, Shown
from .._frozen.evolve import evolve
from .._frozen.values import Played, Report, Step
from .._step import sealing
from .._step.taking import Part
from .assembly import overrides


def reports(
    game: Any, step: Step[Any], parts: Sequence[Part] | None, viewer: int | None
) -> list[Report]:
    """`parts` are the step's, if the chart has steps of several."""
    if parts is None:
        reports = list(_told(game, step, viewer))
    else:
        reports = _told_in_parts(game, step, parts, viewer)
    if game._phases[step.after.phase].phase.final and (outcome := game.outcome(step.after)):
        reports.append(game.make_ended(step.after.table, outcome))
    return reports


def _told(game: Any, step: Step[Any], viewer: int | None) -> Sequence[Report]:
    reports: Sequence[Report] = tuple(game.make_reports(step, viewer))
    for variant in game.variants:
        reports = variant.make_reports(game.rules, step, viewer, reports)
    return reports


def _told_in_parts(
    game: Any, step: Step[Any], parts: Sequence[Part], viewer: int | None
) -> list[Report]:
    sealed = game._runner.sealed
    reports = list[Report]()
    if step.before.phase in sealed and isinstance(step.seat, int):
        reports.append(sealing.Chose(step.seat))
    for before, seat, event, after, _, _ in parts:
        for report in _told(game, Step(before, seat, event, after), viewer):
            at_once = before.phase in sealed and isinstance(report, Moved)
            if at_once and any(isinstance(each, Moved) for each in reports):
                report = evolve(cast(Moved, report), together=True)
            reports.append(report)
    return reports


def derived_types(game: Any) -> Iterable[type[Report]]:
    """A game with a view and reports of its own lists all that it sends."""
    if game._assembly.shows_table or not overrides(type(game), "make_reports"):
        yield Played
        if game._secrets.piles:
            yield Moved
        if game._secrets.piles or any(row.showing for row in game.chart.rows):
            yield Shown
    if game._runner.sealed:
        yield sealing.Chose
