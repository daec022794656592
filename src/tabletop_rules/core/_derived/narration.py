"""The reports that are there for people: a row's own sentence, and changes to what is in sight."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

import attrs
from attrs import frozen

from .._chart.guards import boolean
from .._chart.rows import AnyRow, Auto
from .._chart.saying import Saying, slots
from .._errors import ChartError
from .._frozen.evolve import evolve
from .._frozen.kinds import is_hashable, leaves
from .._frozen.pile import Pile
from .._frozen.values import CHANCE, Played, Report, Seat, Step
from .._places.secrets import Secrets
from .looks import TURNS, Field, every_field, shown_fields
from .reports import Moved, is_told_to

#: A run of so many values, which keeps its length, is taken for a board.
_SMALLEST_BOARD = 9


@frozen
class Said(Played):
    """A `Played` for a row that has a sentence of its own, from `Row.says`.

    `values` fill the slots of the `sentence`, as this viewer saw them. For a step of the engine's,
    the seat is `CHANCE` and there is no event.
    """

    sentence: str
    values: tuple[tuple[str, object], ...]


@frozen
class Changed(Report):
    """A visible field of the table, other than a pile, has a new value.

    `seat` says whose value it is, if the field has one for each seat.
    """

    field: str
    seat: int | None
    before: object
    after: object


def check_sentences(rows: Sequence[AnyRow[Any, Any]], seen: type) -> None:
    """Each slot can be filled."""
    for row in rows:
        known = [*attrs.fields_dict(row.event), *every_field(seen)]
        known += ["count"] if row.move else []
        known += [] if row.phase.automatic else ["who"]
        for saying in row.sayings:
            for slot in slots(saying.text):
                if slot not in known and slot not in saying.values:
                    raise ChartError(
                        f"The sentence of '{row}' has {{{slot}}}. Give says a function of that "
                        f"name, or use one of: {', '.join(dict.fromkeys(known))}."
                    )


def with_sentence(
    reports: Sequence[Report],
    row: AnyRow[Any, Any],
    step: Step[Any],
    viewer: int | None,
    rules: object,
    seen: Any,
    secrets: Secrets,
    *,
    is_only_secret: bool,
) -> Sequence[Report]:
    """`seen` is the table before the step, as the viewer sees it. Nothing else is read of it."""
    is_auto = isinstance(step.event, Auto)
    is_told = is_told_to(step, viewer)
    if not (is_told or is_only_secret):
        return reports  # The sentence would say which kind of event it was.
    whose = f"The condition of a sentence of the row '{row}'"
    holding = (s for s in row.sayings if s.when is None or boolean(s.when(rules, seen), whose))
    saying = next(holding, None)
    if not saying:
        return reports
    moves = [report for report in reports if isinstance(report, Moved)]
    own = moves[0] if row.move and len(moves) == 1 else None
    values = _values(saying, row, step, own, rules, seen, is_told=is_told)
    if values is None:
        return reports
    event = step.event if is_told and not is_auto else None
    said: list[Report] = [Said(step.seat, event, saying.text, tuple(values.items()))]
    for report in reports:
        if isinstance(report, Moved):
            is_named = report is own and row.move is not None and row.move.piece in values
            if is_named or not saying.text or not _is_private(report, step, secrets):
                report = evolve(report, quiet=True)
        if type(report) is not Played:
            said.append(report)
    return said


def _values(
    saying: Saying,
    row: AnyRow[Any, Any],
    step: Step[Any],
    own: Moved | None,
    rules: object,
    seen: Any,
    *,
    is_told: bool,
) -> dict[str, object] | None:
    """`None` if the sentence needs what the viewer may not know."""
    fields = attrs.fields_dict(type(step.event))
    values: dict[str, object] = {}
    for slot in slots(saying.text):
        if slot in saying.values:
            values[slot] = saying.values[slot](rules, seen)
        elif slot == "who":
            values[slot] = step.seat
        elif slot in fields and is_told:
            values[slot] = getattr(step.event, slot)
        elif slot in fields:
            if not (own and row.move and slot == row.move.piece):
                return None
            values[slot] = own.pieces
        elif slot == "count" and row.move:
            pieces = row.move.pieces(step.event) if is_told else own.pieces if own else None
            if pieces is None:
                return None
            values[slot] = len(pieces)
        else:
            value = getattr(seen, slot)
            is_own = every_field(type(seen))[slot].is_by_seat and step.seat is not CHANCE
            values[slot] = value[step.seat] if is_own else value
    return values


def _is_private(moved: Moved, step: Step[Any], secrets: Secrets) -> bool:
    """Whether it names pieces that a spectator does not see, which no public sentence covers."""
    ends = (step.before, moved.source), (step.after, moved.target)
    is_public = any(secrets.sees(state, where, None) for state, where in ends)
    return bool(moved.pieces.pieces) and not is_public


def without_echo(reports: Sequence[Report]) -> Sequence[Report]:
    """If all that an effect moves is what its event names, that has been told.

    A secret roll for a seat is passed over too, as a deal is.
    """
    if len(reports) != 2:
        return reports
    played, moved = reports
    if not (type(played) is Played and type(moved) is Moved) or moved.quiet:
        return reports
    if played.event:
        named = attrs.astuple(played.event, recurse=False)
        is_named = any(moved.pieces in (value, (value,)) for value in named)
    else:
        is_named = played.seat is CHANCE and not moved.source and isinstance(moved.target, tuple)
    return (played, evolve(moved, quiet=True)) if is_named else reports


def changes(
    before: Any,
    after: Any,
    piles: Collection[str],
    played: Played | None,
    acting: Collection[Seat],
) -> Iterator[Changed]:
    """Between two tables as a viewer sees them, but for what the move or the turn tells already.

    `acting` are the seats that act next.
    """
    if type(before) is not type(after):
        return
    for field in shown_fields(type(after)):
        name = field.name
        old = getattr(before, name)
        new = getattr(after, name)
        if old is new or name in piles or name in TURNS or old == new:
            continue
        if field.is_by_seat:
            for seat, (was, now) in enumerate(zip(old, new, strict=False)):
                if was != now and _is_worth_telling(was, now):
                    yield Changed(name, seat, was, now)
        elif _is_worth_telling(old, new) and not _is_told(field, old, new, played, acting):
            yield Changed(name, None, old, new)


def _is_worth_telling(old: object, new: object) -> bool:
    """It is not if it was cleared, or is a board or a history, which the moves tell."""
    if new is None or isinstance(new, Pile) or not is_hashable((old, new)):
        return False
    if isinstance(new, tuple):
        is_short = type(new) is tuple and 0 < len(new) < _SMALLEST_BOARD
        return is_short and not any(isinstance(each, tuple) for each in new) and new[:-1] != old
    if type(new) is str and type(old) is str:
        is_a_board = len(old) == len(new) >= _SMALLEST_BOARD and not new.isalpha()
        return bool(new) and not is_a_board
    return True


def _is_told(
    field: Field, old: Any, new: Any, played: Played | None, acting: Collection[Seat]
) -> bool:
    if field.is_a_seat:
        return new in acting or (played is not None and new == played.seat)
    if isinstance(new, tuple) and new == acting and field.kind.item.marks:
        return True
    event = played.event if played else None
    if event is None or isinstance(new, bool):
        return False
    named = attrs.asdict(event, recurse=False)
    if type(new) is not int:
        whole = attrs.astuple(new, recurse=False) if attrs.has(type(new)) else new
        return new in leaves(event) or whole == tuple(named.values())
    # Taking two stones of four leaves two, which is news.
    return old != 2 * new and any(
        value == new and key in field.name for key, value in named.items()
    )
