"""Whether a secret reaches anything that a viewer sees.

A row is taken twice: as it was, and from a twin that the viewer cannot tell from that. Unless
pieces are openly moved or shown, the viewer must see the same after both.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, NamedTuple

import attrs

from ..core import CHANCE, AnyGame, Event, Moved, Pile, Report, Seen, Shown, State, Step
from ..core._chart.rows import AnyRow
from ..core._derived.reports import default_reports
from ..core._frozen.kinds import leaves
from ..core._frozen.values import Seat, fields_to_data
from ..core._game import telling
from ..core._step.taking import Part
from ._explore import broken_invariant
from ._properties import Broken, viewer_name

_Move = tuple[Seat, Event]
#: Of a hand's hundreds of handfuls, so many are looked at.
_TRIED = 20
_NOT_FIELDS = ("phase", "to_act", "seat")


class Taking(NamedTuple):
    """One row's part of a step, or the parts of a sealed phase's choices, which count as one."""

    parts: Sequence[Part]

    @property
    def before(self) -> State[Any]:
        return self.parts[0][0]

    @property
    def after(self) -> State[Any]:
        return self.parts[-1][3]

    @property
    def moves(self) -> list[_Move]:
        return [(seat, event) for _, seat, event, *_ in self.parts]

    @property
    def rows(self) -> list[AnyRow[Any, Any]]:
        return [row for *_, row, _ in self.parts]


def takings(parts: Sequence[Part]) -> Iterator[Taking]:
    start = 0
    for end, (*_, branch) in enumerate(parts, start=1):
        if branch:
            yield Taking(parts[start:end])
            start = end


def check_flows(game: AnyGame, real: Taking, viewer: int | None, twins: int, rng: Random) -> None:
    if game._assembly.hides_nothing:
        return
    # With only a disguise to go by, a seat may be dealt a card, and the end may be a showdown.
    if not game._secrets.declared and (viewer is not None or game.outcome(real.after)):
        return
    opened = _opened(game, real, viewer)
    revealed = {name for row in real.rows for name in row.revealed}
    # A piece that chance has put in sight would seldom come again by luck.
    tried = (_twin(game, real, viewer, rng, same_luck=bool(opened[0])) for _ in range(2 * twins))
    alike = (twin for twin in tried if twin and _opened(game, twin, viewer) == opened)
    seen: dict[str, object] | None = None
    for twin in islice(alike, twins):
        seen = seen or _seen(game, real, viewer)
        other = _seen(game, twin, viewer)
        differing = [name for name in seen if seen[name] != other.get(name)]
        if leaked := _leaked(differing, revealed):
            raise Broken(_problem(real, leaked, viewer, by_event=twin.before == real.before))


def check_sealed(game: AnyGame, real: Taking, viewer: int | None, twins: int, rng: Random) -> None:
    """Secret choices may show in their result. No report may tell two with one result apart."""
    row = real.rows[-1]
    if not row.phase.sealed or any("reports" in each.revealed for each in real.rows):
        return

    def told(taking: Taking) -> list[object]:
        return [each for each in _reports(game, taking, viewer) if not isinstance(each, Moved)]

    for _ in range(twins):
        state = real.before
        parts: list[Part] = []
        for seat, event in real.moves:
            others = [each for each in game.legal(state, seat) if each.secret]
            chosen = rng.choice(others) if event.secret and seat != viewer else event
            state = game._runner.take(state, seat, chosen, parts)
        twin = Taking(parts)
        is_alike = twin.after == real.after and _opened(game, twin, viewer) == _opened(
            game, real, viewer
        )
        if is_alike and told(twin) != told(real):
            raise Broken(_problem(real, ["reports"], viewer, by_event=True))


def _leaked(differing: Sequence[str], revealed: set[str]) -> list[str]:
    """What follows from a field that is revealed needs no word of its own."""
    fields = [name for name in differing if name.startswith("table.")]
    fields = fields or [name for name in differing if name.startswith("view.")]
    if fields:
        names = [name.partition(".")[2] for name in fields]
        return [name for name in names if name not in revealed]
    return [name for name in differing[:1] if name not in revealed]


def _problem(real: Taking, leaked: Sequence[str], viewer: int | None, *, by_event: bool) -> str:
    row = real.rows[-1]
    what = " and ".join(f"'{name}'" for name in leaked)
    problem = f"The row '{row}' makes {what} depend on what {viewer_name(viewer)} has not seen"
    if leaked == ["to_act"]:
        return f"{problem}. Keep the turn in a Public field, and have the row reveal that"
    line = ", ".join(f'"{name}"' for name in leaked)
    problem += f". Keep the secret out of it, or if that is meant, add .reveals({line}) to the row"
    if by_event:
        return f"{problem}; or if all may see a {row.event.__name__}, give it secret = False"
    return problem


def _twin(
    game: AnyGame, real: Taking, viewer: int | None, rng: Random, *, same_luck: bool
) -> Taking | None:
    """`None` if there is none this way. A disguise may be no state that play could reach."""
    try:
        is_rerolled = real.moves[0][0] is CHANCE and not (same_luck or real.rows[0].phase.automatic)
        keeps_table = is_rerolled and rng.random() < 0.3
        state = real.before if keeps_table else game.disguise(real.before, viewer, rng)
        looks_alike = game.view(state, viewer) == game.view(real.before, viewer)
        if not looks_alike or (state is not real.before and _is_broken(game, real, state)):
            return None
        parts: list[Part] = []
        for seat, event in real.moves:
            if is_rerolled or seat is not CHANCE:
                event = rng.choice(_alike(game, real.before, state, seat, event, viewer, rng))
            state = game._runner.take(state, seat, event, parts)
    except Exception:
        return None
    twin = Taking(parts)
    return twin if parts and (twin.before, twin.moves) != (real.before, real.moves) else None


def _is_broken(game: AnyGame, real: Taking, state: State[Any]) -> bool:
    """Invariants need not hold in a phase of the engine's."""
    return not real.rows[0].phase.automatic and bool(broken_invariant(game, state))


def _alike(
    game: AnyGame,
    real: State[Any],
    state: State[Any],
    seat: Seat,
    event: Event,
    viewer: int | None,
    rng: Random,
) -> Sequence[Event]:
    """The events that the viewer cannot tell from that one.

    What a seat chooses is no secret of the table's, but for the pieces that it names.
    """
    if viewer == seat or not event.secret:
        return [event]
    if seat is not CHANCE and not game.check(state, seat, event):
        return [event]
    legal = game.legal(state, seat)
    same_type = [each for each in legal if type(each) is type(event)]
    if seat is CHANCE:
        return [each for each in legal if each.secret] if game._secrets.declared else [event]
    unseen = {leaf for _, value in game._secrets._unseen(real, viewer) for leaf in leaves(value)}
    some = rng.sample(same_type, min(len(same_type), _TRIED))
    return [each for each in some if _differs_in_pieces_alone(event, each, unseen)]


def _differs_in_pieces_alone(event: Event, other: Event, unseen: set[object]) -> bool:
    for name in attrs.fields_dict(type(event)):
        own = getattr(event, name)
        its = getattr(other, name)
        pieces = list(leaves(own))
        if own != its and not (unseen.issuperset(pieces) and len(pieces) == len([*leaves(its)])):
            return False
    return True


def _opened(
    game: AnyGame, taking: Taking, viewer: int | None
) -> tuple[Counter[object], list[object]]:
    """The pieces moved or shown in the viewer's sight, and the other secrets that they see."""
    secrets = game._secrets
    pieces: Counter[object] = Counter()
    for before, seat, event, after, row, _ in taking.parts:
        step = Step(before, seat, event, after)
        reports = list(default_reports(secrets, game.rules, row, step, viewer))
        made = [each.pieces for each in reports if isinstance(each, Moved) and not each.source]
        # Chance may roll in the open. Any other piece from nowhere is a copy, or worked out.
        is_rolled = seat is CHANCE and not any(pile.unseen for pile in made)
        for report in reports:
            if isinstance(report, Shown):
                pieces.update((report.place, piece) for piece in report.pieces)
            elif isinstance(report, Moved) and (report.source or is_rolled):
                pieces.update((report.source, piece) for piece in report.pieces)
    after = taking.after
    values = [
        value
        for name in secrets.secret
        if name not in secrets.piles
        for where, value in secrets._parts(after.table, name)
        if secrets.sees(after, where, viewer)
    ]
    return pieces, values


def _seen(game: AnyGame, taking: Taking, viewer: int | None) -> dict[str, object]:
    """All that a viewer has afterwards, with causes before what follows from them."""
    secrets = game._secrets
    after = taking.after
    table = secrets.seen(after, viewer) if secrets.piles else after.table
    plain = [name for name in secrets._sights if name not in (*secrets.secret, *secrets._nested)]
    fields = [*plain, *[name for name in secrets.secret if name in secrets.piles]]
    view = game.view(after, viewer)
    in_view = fields_to_data(attrs.evolve(view, table=Pile()) if isinstance(view, Seen) else view)
    return {
        **{f"table.{name}": getattr(table, name) for name in fields},
        **{f"view.{name}": each for name, each in in_view.items() if name not in _NOT_FIELDS},
        "phase": after.phase,
        "to_act": game.to_act(after),
        "outcome": (game.outcome(after), game.payoffs(after)),
        "reports": _reports(game, taking, viewer),
    }


def _reports(game: AnyGame, taking: Taking, viewer: int | None) -> list[Report]:
    seat, event = taking.moves[-1]
    return telling.reports(
        game, Step(taking.before, seat, event, taking.after), taking.parts, viewer
    )
