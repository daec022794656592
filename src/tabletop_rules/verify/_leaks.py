"""Looking for secrets in what a viewer is told, and in the choices that are offered in public."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from random import Random
from typing import Any

from ..core import AnyGame, Changed, Ended, Event, Lacked, Moved, Played, Report, State, Step
from ..core._derived.reports import shown
from ..core._frozen.kinds import Mark, is_a_seat, kinds_of, leaves
from ..core._game.assembly import overrides
from ..core._game.telling import parts_of
from ..core._step.sealing import without_choices
from ._properties import Broken, viewer_name

_DISGUISES = 3
_TWINS = 12

#: A value with its type, so that 1 is not `True`.
_Leaf = tuple[type, object]


def unguarded(game: AnyGame) -> list[str]:
    """The game's secret events, if nothing says what is secret."""
    has_hook = any(overrides(type(each), "make_disguise") for each in (game, *game.variants))
    if game._secrets.declared or has_hook:
        return []
    rows = [row for row in game.chart.rows if not (row.bar or row.phase.sealed)]
    return list(dict.fromkeys(row.event.__name__ for row in rows if row.event.secret))


def check_open_choices(game: AnyGame, state: State[Any], rng: Random) -> None:
    """Chat shows everyone the choices that are no `secret_choice`, so they must tell nothing."""
    if game.chart.phases[state.phase].sealed:
        return
    disguise = game.disguise(state, None, rng)
    if game.to_act(disguise) != game.to_act(state):
        return  # That the turn leaks is the greater fault, and has a check of its own.
    for seat in game.to_act(state):
        real, other = [
            {event for event in game.legal(each, seat) if not event.secret_choice}
            for each in (state, disguise)
        ]
        if isinstance(seat, int) and real != other:
            kind = min(type(event).__name__ for event in real ^ other)
            raise Broken(
                f"{kind} has secret_choice = False, but which are legal gives away a secret of "
                f"seat {seat}, and chat would post them as buttons"
            )


def check_reports(game: AnyGame, step: Step[Any], viewer: int | None, rng: Random) -> None:
    """No report names what the viewer sees neither before nor after, unless its row says that.

    A number can be a card or a seat. So a value counts only if it is another in a twin: a step
    that differs in secrets alone.
    """
    if any("reports" in row.revealed for *_, row, _ in parts_of(game, step)):
        return
    states = [step.after]
    if game._secrets.declared:
        states.append(step.before)
    elif viewer == step.seat or game.outcome(step.after):
        return  # With only a disguise to go by, this could be a peek or a showdown.
    reports = _told(game, step, viewer)
    secrets = {leaf for state in states for leaf in _secrets(game, state, viewer, rng)}
    secrets -= set(_leaves(tuple(_shown(game, step, viewer))))
    if not (secrets & set(_leaves(reports)) or _only(reports, Moved)):
        return
    for twin in _twins(game, step, viewer, rng):
        others = _told(game, twin, viewer)
        for report, other in zip_longest(reports, others):
            pairs = zip_longest(_leaves(report), _leaves(other))
            for own, twins in pairs:
                if own != twins and own in secrets:
                    row = game._runner.row(step.before.phase, step.event)
                    raise Broken(
                        f"{_leak(report, own[1], viewer)}, in the row '{row}'. If the move is "
                        "meant to show where that piece lies, say so with .shows(…)"
                    )
        same_play = _only(reports, Played) == _only(others, Played)
        if same_play and _routes(reports) != _routes(others):
            raise Broken(
                f"What {viewer_name(viewer)} sees move depends on unseen pieces, as when equal "
                "ones are traded. Move one, and then the other in a step of the engine's"
            )


def _told(game: AnyGame, step: Step[Any], viewer: int | None) -> tuple[Report, ...]:
    """Without those that only repeat a field or the outcome, which `_flows` names better.

    Nor is a `Lacked` among them: it names unseen pieces, but is made from what a spectator sees.
    """
    reports = game.reports_of(step, viewer)
    return tuple(each for each in reports if type(each) not in (Changed, Ended, Lacked))


def _leak(report: Report, value: object, viewer: int | None) -> str:
    who = viewer_name(viewer)
    if isinstance(report, Played):
        return f"The public event {report.event} names {value!r}, which stays hidden from {who}"
    return f"The report {report} shows {who} {value!r}, which stays hidden from them"


def _only(reports: Sequence[Report], kind: type[Any]) -> list[Any]:
    return [report for report in reports if isinstance(report, kind)]


def _routes(reports: Sequence[Report]) -> list[object]:
    return [(each.source, each.target, len(each.pieces)) for each in _only(reports, Moved)]


def _leaves(value: object) -> Iterator[_Leaf]:
    return ((type(leaf), leaf) for leaf in leaves(value))


def _secrets(game: AnyGame, state: State[Any], viewer: int | None, rng: Random) -> Iterator[_Leaf]:
    """The values on the table that a disguise changes."""
    state = without_choices(state)
    real = list(_leaves(state.table))
    for _ in range(_DISGUISES):
        other = _leaves(game.disguise(state, viewer, rng).table)
        yield from (own for own, changed in zip(real, other, strict=False) if own != changed)


def _twins(game: AnyGame, step: Step[Any], viewer: int | None, rng: Random) -> Iterator[Step[Any]]:
    """Steps that differ only in secrets, and leave the viewer the same views."""
    views = _views(game, step, viewer)
    for attempt in range(_TWINS):
        before = game.disguise(step.before, viewer, rng) if attempt % 2 else step.before
        alike = [e for e in game.legal(before, step.seat) if type(e) is type(step.event)]
        if game._secrets.declared and not _has_secret_seats(game):
            # A seat's number may equal a hidden piece's, but does not name it.
            alike = [event for event in alike if _seats_in(event) == _seats_in(step.event)]
        if viewer == step.seat or (attempt % 2 and step.event in alike):
            alike = [event for event in alike if event == step.event]
        if alike and game.view(before, viewer) == views[0]:
            event = rng.choice(alike)
            twin = Step(before, step.seat, event, game.apply(before, step.seat, event))
            # Another event with the very same result, such as another guess, is no secret.
            differs = (twin.before, twin.after) != (step.before, step.after)
            if differs and _views(game, twin, viewer) == views:
                yield twin


def _has_secret_seats(game: AnyGame) -> bool:
    secrets = game._secrets
    return any(Mark.SEAT in secrets.piece_kind(name).marks for name in secrets.secret)


def _seats_in(event: Event) -> list[object]:
    return [getattr(event, name) for name, kind in kinds_of(type(event)).items() if is_a_seat(kind)]


def _views(game: AnyGame, step: Step[Any], viewer: int | None) -> list[object]:
    """Before and after a step, and between its effects."""
    between = [after for _, _, _, after, _, _ in parts_of(game, step)[:-1]]
    return [game.view(state, viewer) for state in (step.before, *between, step.after)]


def _shown(game: AnyGame, step: Step[Any], viewer: int | None) -> Iterator[object]:
    """The pieces that the rows of a step say that they show."""
    for before, seat, event, after, row, _ in parts_of(game, step):
        for pieces in shown(game.rules, row, Step(before, seat, event, after), viewer).values():
            yield from pieces
