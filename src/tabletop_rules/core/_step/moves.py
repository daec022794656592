"""The lines that do a row's `moving`. A place that is a field's name is written out."""

import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import attrs

from .._chart.guards import function_name
from .._chart.moving import fewest, own, own_or_dealt
from .._chart.rows import AnyRow, chance
from .._errors import ChartError
from .._frozen.evolve import drafter_of, drafters
from .._frozen.kinds import kinds_of
from .._frozen.pile import minus, minus_one, plus, plus_one
from .._frozen.source import Source
from .._frozen.values import CHANCE
from .._places.moving import A_PLACE, change, pile_at


def held(source: Source, row: AnyRow[Any, Any], table: type) -> str:
    """An expression for the pile that a row's pieces come from."""
    if name := _named_source(row, table):
        return f"table.{name}[seat]" if _is_by_seat(table, name) else f"table.{name}"
    return f"{source.name(pile_at)}(table, {_source_place(source, row)})"


def add_move(source: Source, row: AnyRow[Any, Any], table: type) -> None:
    """The lines leave `table` as the move does."""
    move = row.move
    assert move
    take, add = map(source.name, (minus, plus) if move.several else (minus_one, plus_one))
    source.add(f"pieces = event.{move.piece}")
    with drafting(source):
        if name := _named_source(row, table):
            _change_field(source, table, name, take, "seat")
        else:
            source.add(
                f"{source.name(change)}(draft, {_source_place(source, row)}, {take}, pieces)"
            )
        if isinstance(move.target, str):
            dealt = f"{source.name(fewest)}(table.{move.target})"
            seat = f"{dealt} if seat is {source.name(CHANCE)} else seat"
            _change_field(source, table, move.target, add, seat)
        else:
            where = _target_place(source, row)
            source.add(f"{source.name(change)}(draft, {where}, {add}, pieces)")


@contextmanager
def drafting(source: Source) -> Iterator[None]:
    """Lines that are added meanwhile change a `draft` of the table, which then is the `table`."""
    source.add(f"""
        cls = type(table)
        drafter, is_plain = {source.name(drafters)}.get(cls) or {source.name(drafter_of)}(cls)
        draft = drafter(table)
    """)
    yield
    source.add(f"""
        draft.__class__ = cls
        table = draft if is_plain else {source.name(attrs.evolve)}(draft)
    """)


def _named_source(row: AnyRow[Any, Any], table: type) -> str | None:
    """Chance has no pile of its own, and `pile_at` says so."""
    name = row.move.source if row.move else None
    if not isinstance(name, str) or (_is_by_seat(table, name) and row.phase.who is chance):
        return None
    return name


def _source_place(source: Source, row: AnyRow[Any, Any]) -> str:
    assert row.move
    return _place(source, row, row.move.source, "rules, table, seat", own)


def _target_place(source: Source, row: AnyRow[Any, Any]) -> str:
    assert row.move
    return _place(source, row, row.move.target, "rules, table, seat, event", own_or_dealt)


def _place(
    source: Source, row: AnyRow[Any, Any], place: object, arguments: str, of_name: object
) -> str:
    """A place with its seat is as it is said. A bare name may need one."""
    said = source.name(place)
    named = f"{source.name(of_name)}(table, where, seat)"
    if callable(place):
        refused = f"{source.name(_refuse_place)}(where, {said}, {source.name(row)})"
        named = f"{named} if isinstance(where, str) else {refused}"
        said = f"{said}({arguments})"
    return f"(where if type(where := {said}) is tuple else {named})"


def _refuse_place(answer: object, function: object, row: AnyRow[Any, Any]) -> NoReturn:
    mend = "Is a return missing?" if answer is None else A_PLACE
    raise ChartError(
        f"The function '{function_name(function, 'lambda')}' of the row '{row}' returns "
        f"{reprlib.repr(answer)}, which is no place on the table. {mend}"
    )


def _change_field(source: Source, table: type, name: str, how: str, seat: str) -> None:
    if not _is_by_seat(table, name):
        source.add(f"draft.{name} = {how}(draft.{name}, pieces)")
        return
    source.add(f"""
        at = {seat}
        piles = [*draft.{name}]
        piles[at] = {how}(piles[at], pieces)
        draft.{name} = tuple(piles)
    """)


def _is_by_seat(table: type, name: str) -> bool:
    return kinds_of(table)[name].origin is tuple
