"""A row's candidates, from the types of its event's fields."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from ._errors import N_, ChartError
from ._kinds import Kind, cached, kinds_of, made
from ._pile import Pile
from ._rows import AnyRow, Guard, meets
from ._values import Event, R, Rules, T, Table

_NO_CHOICE = N_("That is not one of the choices.")
_WRONG_COUNT = N_("That is the wrong number of them.")


def completed(row: AnyRow[R, T]) -> AnyRow[R, T]:
    """The row with candidates, and with guards that keep its events to their declared values."""
    kinds = kinds_of(row.event)
    if row.bar or row.candidates or not kinds:
        return row
    listed = list(kinds.items())[: -1 if row.move else None]
    for name, kind in listed:
        if kind.values(1) is None:
            last = " If it is the piece that moves, make it the last field." if row.move else ""
            raise ChartError(
                f"The row '{row}' needs candidates: add .among(...), or give '{name}' a type "
                f"that lists its values, such as an enum or Annotated[int, range(1, 4)].{last}"
            )

    def is_a_choice(rules: Rules, table: Table, seat: int, event: Event) -> bool:
        return all(getattr(event, name) in _values(kind, rules.seats) for name, kind in listed)

    rule = row.phase.event_rule or row.phase.rule
    guards: list[Guard[Any, Any, Any]] = [Guard(rule, _NO_CHOICE, is_a_choice)] if listed else []
    if not (move := row.move):
        candidates = meets(*guards)(lambda rules, table, seat: every_event(row.event, rules.seats))
        return evolve(row, guards=(*guards, *row.guards), candidates=candidates)

    def is_the_right_number(rules: Rules, table: Table, seat: int, event: Event) -> bool:
        return len(move.pieces(event)) in (move.kind.bounds or ())

    if move.kind.origin is Pile and move.kind.bounds:
        guards.append(Guard(rule, _WRONG_COUNT, is_the_right_number))
    met = meets(*guards, *[guard for guard in row.guards if guard.test == move.is_there])
    candidates = met(lambda rules, table, seat: move.candidates(rules, table, seat))
    return evolve(row, guards=(*guards, *row.guards), candidates=candidates)


@cached
def _values(kind: Kind, seats: int) -> Sequence[Any]:
    return kind.values(seats) or ()


@cached
def every_event(event: type[Event], seats: int) -> Sequence[Any]:
    return tuple(made(event, [_values(kind, seats) for kind in kinds_of(event).values()]))
