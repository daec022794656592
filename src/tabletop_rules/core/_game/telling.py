"""A step's reports: the game's, with its variants' changes and the engine's own."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from .._derived.lacking import Lacked, lacked
from .._derived.looks import subject
from .._derived.narration import Changed, Said, changes, with_sentence, without_echo
from .._derived.reports import Moved, Shown, as_played
from .._frozen.evolve import evolve
from .._frozen.values import CHANCE, Played, Report, State, Step
from .._step import sealing
from .._step.taking import Part

_DERIVED = (Played, Moved, Shown, Lacked, sealing.Chose)


class Passage(NamedTuple):
    """Some of a step's reports, and the state that they lead on from."""

    before: State[Any]
    reports: Sequence[Report]


def parts_of(game: Any, step: Step[Any]) -> list[Part]:
    """A step, effect by effect. A sealed choice has none until the last, which has them all."""
    parts: list[Part] = []
    game._runner.apply(step.before, step.seat, step.event, parts)
    return parts


def reports_of(
    game: Any, step: Step[Any], viewer: int | None, *, narrated: bool = True
) -> list[Report]:
    parts = parts_of(game, step) if game._runner.has_parts else None
    return reports(game, step, parts, viewer, narrated=narrated)


def reports(
    game: Any,
    step: Step[Any],
    parts: Sequence[Part] | None,
    viewer: int | None,
    *,
    narrated: bool = True,
) -> list[Report]:
    """`parts` are the step's, if the chart has steps of several."""
    if parts is None and not (narrated and game._assembly.is_narrated):
        return [*_with_lacked(game, step, _told(game, step, viewer)), *_ended(game, step)]
    told = passages(game, step, parts, viewer, narrated=narrated)
    return [report for passage in told for report in passage.reports]


def passages(
    game: Any,
    step: Step[Any],
    parts: Sequence[Part] | None,
    viewer: int | None,
    *,
    narrated: bool = True,
) -> list[Passage]:
    """Every viewer gets as many. Unless `narrated`, they have no `Said` and no `Changed`."""
    assembly = game._assembly
    sealed = game._runner.sealed
    told: list[Passage] = []
    if step.before.phase in sealed and isinstance(step.seat, int):
        told.append(Passage(step.before, [sealing.Chose(step.seat)]))
    has_moved = False
    for part in [step] if parts is None else [Step(*each[:4]) for each in parts]:
        own = _told(game, part, viewer)
        if part.before.phase in sealed:
            own = _together(own, has_moved)
            has_moved = has_moved or any(isinstance(each, Moved) for each in own)
        if narrated and assembly.has_sentences:
            own = _said(game, part, viewer, own)
        if narrated and assembly.has_derived_reports:
            own = without_echo(own)
        told += _split(game, part, _with_lacked(game, part, own))
    if narrated and assembly.has_derived_reports:
        own = [report for passage in told for report in passage.reports]
        told.append(Passage(step.after, list(_changes(game, step, viewer, own))))
    return [*told, Passage(step.after, _ended(game, step))]


def _ended(game: Any, step: Step[Any]) -> Sequence[Report]:
    if game._phases[step.after.phase].phase.final and (outcome := game.outcome(step.after)):
        return [game.make_ended(step.after.table, outcome)]
    return ()


def _told(game: Any, step: Step[Any], viewer: int | None) -> Sequence[Report]:
    """A variant's new move is told as `Played`, if nothing else tells of it."""
    reports: Sequence[Report] = tuple(game.make_reports(step, viewer))
    for variant in game.variants:
        reports = variant.make_reports(game.rules, step, viewer, reports)
    if not reports and type(step.event) in game._assembly.foreign_events:
        return () if step.seat is CHANCE else (as_played(step, viewer),)
    return reports


def _with_lacked(game: Any, part: Step[Any], reports: Sequence[Report]) -> Sequence[Report]:
    """It follows the `Played` of a move that every viewer is told of."""
    if (part.before.phase, type(part.event)) not in game._assembly.telling_rows:
        return reports
    if part.seat is CHANCE or not (reports and getattr(reports[0], "event", None) == part.event):
        return reports
    phase = game._phases[part.before.phase]
    return [reports[0], *lacked(game._secrets, phase, game.initial().table, part), *reports[1:]]


def _together(reports: Sequence[Report], has_moved: bool) -> list[Report]:
    """All that sealed choices move goes at once."""
    marked = []
    for report in reports:
        if isinstance(report, Moved):
            report = evolve(report, together=True) if has_moved else report
            has_moved = True
        marked.append(report)
    return marked


def _seen(game: Any, state: State[Any], viewer: int | None) -> Any:
    return subject(game.make_view(sealing.without_choices(state), viewer))


def _said(
    game: Any, part: Step[Any], viewer: int | None, reports: Sequence[Report]
) -> Sequence[Report]:
    rows = game._phases[part.before.phase].rows
    row = rows[type(part.event)]
    if not row.sayings:
        return reports
    seen = _seen(game, part.before, viewer)
    is_only_secret = sum(not each.bar and each.event.secret for each in rows.values()) == 1
    return with_sentence(
        reports, row, part, viewer, game.rules, seen, game._secrets, is_only_secret=is_only_secret
    )


def _changes(
    game: Any, step: Step[Any], viewer: int | None, reports: Sequence[Report]
) -> Iterable[Changed]:
    """Those of the whole step, since the values on the way could tell sealed choices apart.

    A report of the game's own is taken to tell them.
    """
    is_hushed = game._assembly.has_own_reports and not reports
    if is_hushed or not all(isinstance(report, _DERIVED) for report in reports):
        return ()
    before = step.before.table
    after = step.after.table
    if not game._assembly.view_is_derived:
        before, after = [_seen(game, state, viewer) for state in (step.before, step.after)]
    played = next((report for report in reports if isinstance(report, Played)), None)
    return changes(before, after, game._secrets.piles, played, game.to_act(step.after))


def in_mid_step(game: Any, step: Step[Any], state: State[Any]) -> State[Any] | None:
    """A state within a step, as it can be shown: with only its piles changed, as reports have told.

    There is none if those could not then be seen just as the reports say.
    """
    secrets = game._secrets
    piles = {name: getattr(state.table, name) for name in secrets.piles}
    shown = State(state.phase, evolve(sealing.without_choices(step.before).table, **piles))
    is_alike = all(
        secrets.sees(shown, where, viewer) == secrets.sees(state, where, viewer)
        for where in secrets.places(state.table)
        for viewer in (None, *range(game.seats))
    )
    return shown if is_alike and state.phase not in game._runner.sealed else None


def _split(game: Any, part: Step[Any], reports: Sequence[Report]) -> list[Passage]:
    """What a row shows where it lies comes apart from what then moves."""
    if not game._phases[part.before.phase].rows[type(part.event)].showing:
        return [Passage(part.before, reports)]
    moves = (at for at, report in enumerate(reports) if isinstance(report, Moved))
    cut = next(moves, len(reports))
    return [Passage(part.before, reports[:cut]), Passage(part.before, reports[cut:])]


def derived_types(game: Any) -> Iterable[type[Report]]:
    """A game with a view and reports of its own lists all that it sends."""
    assembly = game._assembly
    if assembly.has_sentences:
        yield Said
    if assembly.has_derived_reports or assembly.foreign_events:
        yield Played
    if assembly.has_derived_reports:
        yield Changed
        if game._secrets.piles:
            yield Moved
        if game._secrets.piles or any(row.showing for row in game.chart.rows):
            yield Shown
    if assembly.telling_rows:
        yield Lacked
    if game._runner.sealed:
        yield sealing.Chose
