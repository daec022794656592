"""The default reports: who played, and which pieces were moved or shown."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any

from attrs import field, frozen

from .._chart.rows import AnyRow, Auto
from .._errors import ChartError
from .._frozen.kinds import leaves
from .._frozen.pile import Pile, Where
from .._frozen.values import CHANCE, Played, R, Report, Step, T
from .._places.moving import name_of, pile_at
from .._places.secrets import Secrets

_Route = tuple[Where | None, Where | None]


@frozen
class Moved(Report):
    """Pieces went from one place to another. `None` means from or to nowhere on the table.

    A viewer who sees either place sees which pieces they are. Others get only their number.

    - `together` says that this move came at once with the one before, and so took none of that
      one's pieces.
    - `quiet` says that it needs no words, since it is a deal or `Played` has told it.
    """

    source: Where | None
    target: Where | None
    pieces: Pile[object]
    together: bool = field(default=False, kw_only=True)
    quiet: bool = field(default=False, kw_only=True)


@frozen
class Shown(Report):
    """The viewer sees that those pieces lie in that place."""

    place: Where
    pieces: Pile[object]


def is_told_to(step: Step[Any], viewer: int | None) -> bool:
    """Whether that viewer learns which event it was."""
    return viewer == step.seat or not step.event.secret


def as_played(step: Step[Any], viewer: int | None) -> Played:
    return Played(step.seat, step.event if is_told_to(step, viewer) else None)


def default_reports(
    secrets: Secrets, rules: R, row: AnyRow[R, T] | None, step: Step[T], viewer: int | None
) -> Iterator[Report]:
    is_told = is_told_to(step, viewer)
    if not isinstance(step.event, Auto):
        yield as_played(step, viewer)
    for where, pieces in shown(rules, row, step, viewer).items():
        yield Shown(where, Pile(pieces))
    if not secrets.piles:
        return
    move = row.move if row else None
    own = move.pieces(step.event) if move else ()
    is_dealt = bool(move and step.seat is CHANCE and move.is_a_deal(step.before.table))
    for number, ((source, target), pieces) in enumerate(_routes(secrets, step)):
        is_own = Counter(pieces) == Counter(own)
        saw_source = secrets.sees(step.before, source, viewer)
        is_seen = saw_source or secrets.sees(step.after, target, viewer)
        if is_told and (is_own or None in (source, target)):
            is_seen = is_seen or set(pieces) <= set(leaves(step.event))
        pile = Pile(pieces) if is_seen else Pile((), len(pieces))
        quiet = is_own and (is_dealt or is_told) and number == 0
        yield Moved(source, target, pile, together=number > 0, quiet=quiet)
    for where, pile in secrets.places(step.after.table).items():
        was_seen = secrets.sees(step.before, where, viewer)
        if pile and not was_seen and secrets.sees(step.after, where, viewer):
            yield Shown(where, pile)


def shown(
    rules: R, row: AnyRow[R, T] | None, step: Step[T], viewer: int | None
) -> dict[Where, list[object]]:
    """What the step's row says that it shows."""
    if not (row and row.showing):
        return {}
    seat: Any = step.seat
    places = row.showing(rules, step.before.table, seat, step.event, viewer)
    found = {where: list(pieces) for where, pieces in places.items()}
    for where, pieces in found.items():
        field: Any = getattr(step.before.table, name_of(where), Pile())
        is_piled = isinstance(field[0] if type(field) is tuple and field else field, Pile)
        if is_piled and Counter(pieces) - Counter(pile_at(step.before.table, where)):
            raise ChartError(f"The row '{row}' shows pieces that do not lie in {where!r}.")
    return found


def _routes(secrets: Secrets, step: Step[Any]) -> list[tuple[_Route, list[object]]]:
    """What went where, in the order of the places, so that the order tells nothing."""
    before = secrets.places(step.before.table)
    after = secrets.places(step.after.table)
    places: list[Any] = list({**before, **after})
    changed = [where for where in places if before.get(where) is not after.get(where)]
    sources: dict[tuple[object, object], list[Where]] = {}
    routes: dict[_Route, list[object]] = {}
    for source, target in product(changed, changed):
        if before.get(source) and before[source] is after.get(target):  # It went as a whole.
            routes[source, target] = list(before[source])
            before[source] = after[target] = Pile()
    for where in changed:
        for piece in _less(before.get(where), after.get(where)):
            sources.setdefault((secrets.piece_kind(where), piece), []).append(where)
    for where in changed:
        for piece in _less(after.get(where), before.get(where)):
            found = sources.get((secrets.piece_kind(where), piece))
            routes.setdefault((found.pop(0) if found else None, where), []).append(piece)
    for (_, piece), left in sources.items():
        for where in left:
            routes.setdefault((where, None), []).append(piece)
    places.append(None)
    return sorted(routes.items(), key=lambda each: [places.index(end) for end in each[0]])


def _less(pile: Pile[object] | None, other: Pile[object] | None) -> Iterator[object]:
    return (Counter(pile or ()) - Counter(other or ())).elements()
