"""Where the values of an event's fields come from: a guard's list, a pile, or the field's type."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import evolve, frozen

from .._errors import ChartError
from .._frozen.kinds import Kind, cached, is_closed_enum, kinds_of
from .._frozen.pile import Pile
from .._frozen.values import Event, R, Rules, T, Table
from .._phrases import N_
from .guards import NO_CHOICE, AnyGuard, Guard, Values, listing
from .rows import AnyRow, is_there

_WRONG_COUNT = N_("That is the wrong number of them.")
#: The guards that `completed` adds.
_DERIVED = ("is_a_choice", "is_the_right_number")


@frozen
class _Typed:
    """A field whose type lists its values."""

    kind: Kind

    def values(self, rules: Rules, table: Table, seat: int) -> Sequence[object]:
        return _values(self.kind, rules.seats)


@cached
def _values(kind: Kind, seats: int) -> Sequence[Any]:
    return kind.values(seats) or ()


@frozen
class Sources:
    """The values of each field, from the one that changes most slowly, and the guards they meet."""

    fields: Mapping[str, Values[Any, Any]]
    met: Sequence[AnyGuard]


def sources_of(row: AnyRow[R, T]) -> Sources:
    """For a row with no candidates of its own. The order of the guards is that of the fields."""
    fields: dict[str, Values[Any, Any]] = {}
    met = []
    move = row.move
    for guard in row.guards:
        listed = listing(guard)
        if listed and fields.keys().isdisjoint(listed.fields):
            fields |= dict.fromkeys(listed.fields, listed.values)
            met.append(guard)
        elif listed:
            fields |= {name: listed.values for name in listed.fields if name not in fields}
        elif move and move.piece and guard.test == move.is_there and move.piece not in _listed(row):
            fields[move.piece] = move.values
            met += [guard, *[g for g in row.guards if g.test == move.is_the_right_number]]
    for name, kind in unlisted(row).items():
        fields[name] = _Typed(kind).values
    return Sources(fields, [*met, *[guard for guard in row.guards if guard.name == "is_a_choice"]])


def unlisted(row: AnyRow[R, T]) -> dict[str, Kind]:
    """The fields that only their types can list."""
    taken = {*_listed(row), row.move.piece if row.move else None}
    return {name: kind for name, kind in kinds_of(row.event).items() if name not in taken}


def needs_a_list(row: AnyRow[R, T], name: str) -> bool:
    """Whether a field's values come from no guard, nor from a pile or its type."""
    kind = kinds_of(row.event)[name]
    if row.candidates or name in _listed(row):
        return False
    if row.move and name == row.move.piece:
        return row.move.several and kind.origin is not Pile
    return kind.values(1) is None


def _listed(row: AnyRow[R, T]) -> set[str]:
    return {name for listed in map(listing, row.guards) if listed for name in listed.fields}


def with_piece(row: AnyRow[R, T], piles: Mapping[str, Kind]) -> AnyRow[R, T]:
    """The row, with its move settled for a table whose piles hold those kinds of piece."""
    if not (old := row.move):
        return row
    try:
        new = old.of(row.event, piles)
    except ChartError as error:
        raise ChartError(f"The row '{row}' {error}") from None
    if needs_a_list(evolve(row, move=new), new.piece or ""):
        raise ChartError(f"The row '{row}' moves several pieces, so make '{new.piece}' a Pile.")
    if new == old:
        return row
    guards = [evolve(g, test=new.is_there) if g.test == old.is_there else g for g in row.guards]
    return evolve(row, move=new, guards=tuple(guards))


def completed(row: AnyRow[R, T]) -> AnyRow[R, T]:
    """The row, with the guards that keep its events to the values that `legal` tries."""
    if row.bar or (row.move and not row.move.piece):
        return row
    if unknown := _listed(row) - set(kinds_of(row.event)):
        raise ChartError(f"The row '{row}' lists '{min(unknown)}', which is no field of its event.")
    own = [guard for guard in row.guards if guard.name not in _DERIVED]
    if row.move and all(guard.test != row.move.is_there for guard in own):
        own.append(is_there(row.phase, row.move))
    return evolve(row, guards=(*([] if row.candidates else _derived(row)), *own))


def _derived(row: AnyRow[R, T]) -> list[AnyGuard]:
    typed = unlisted(row)
    for name, kind in typed.items():
        if kind.values(1) is None:
            raise ChartError(
                f"The row '{row}' needs candidates: add .among({name}=...), or give '{name}' a "
                "type that lists its values, such as an enum or Annotated[int, range(1, 4)]."
            )

    # An event itself refuses what is no member of its enum.
    typed = {name: kind for name, kind in typed.items() if not is_closed_enum(kind.type)}

    def is_a_choice(rules: Rules, table: Table, seat: int, event: Event) -> bool:
        for name, kind in typed.items():
            if getattr(event, name) not in _values(kind, rules.seats):
                return False
        return True

    guards: list[AnyGuard] = []
    if typed:
        guards.append(Guard(row.phase.rule_for_events, NO_CHOICE, is_a_choice))
    if row.move and row.move.sizes:
        guards.append(Guard(row.phase.rule_for_events, _WRONG_COUNT, row.move.is_the_right_number))
    return guards
