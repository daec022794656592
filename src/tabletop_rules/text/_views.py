"""A view as lines, from the types of its fields."""

from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import Any

from ..core import Pile, Seen
from ..core._derived.looks import TURNS, Field, shown_fields, subject
from ..core._frozen.kinds import Mark
from ._boards import Board
from ._english import capital
from ._values import Namer


def is_own(field: Field) -> bool:
    """Whether a seat's part of it is its hand, or another secret of its own."""
    return field.is_by_seat and (Mark.OWNER in field.kind.marks or field.name in ("hand", "hands"))


def lines(view: Any, namer: Namer) -> Iterator[str]:
    """What is the seat's own, and then each field. A table's leave out the empty places."""
    held = subject(view)
    seat = getattr(view, "seat", None)
    fields = [(field, getattr(held, field.name)) for field in shown_fields(type(held))]
    if seat is not None:
        for field, value in fields:
            if is_own(field) and len(value) > seat and not _is_empty(value[seat]):
                own = _value(field, value[seat], namer)
                label = namer.label(field.name, of_one=True)
                yield namer.gettext("Your {field}: {value}", field=label, value=own)
        yield from _sides(held, seat, namer)
    for field, value in fields:
        board = namer.outline.boards.get(field.name)
        is_the_turn = field.name in TURNS and value in getattr(view, "to_act", ())
        if board and (cells := board.cells(value)):
            if len(namer.outline.boards) > 1:
                yield f"{capital(namer.word(field.label))}:"
            yield board.written(cells, namer.short)
        elif is_the_turn and type(value) is int:
            yield f"{capital(namer.word(field.label))}: {namer.players[value]}"
        elif not (isinstance(view, Seen) and _is_empty(value)):
            yield _line(field, value, seat, namer, is_brief=isinstance(view, Seen))


def _sides(held: Any, seat: int, namer: Namer) -> Iterator[str]:
    outline = namer.outline
    if seat < len(outline.roles) and namer.word(outline.roles[seat]) != namer.players[seat]:
        yield namer.gettext("Your role: {role}", role=namer.word(outline.roles[seat]))
    for board in outline.boards.values():
        if board.sides and (cells := board.cells(getattr(held, board.field.name, None))):
            sign = board.symbols(cells, namer.short)[board.sides[seat]]
            yield _you_play(board, seat, sign, namer)
            return


@lru_cache(maxsize=2048)
def _you_play(board: Board, seat: int, sign: str, namer: Namer) -> str:
    name = side_name(board, seat, namer)
    side = sign if name == sign else f"{name} ({sign})"
    return namer.gettext("You play {side}.", side=side)


def side_name(board: Board, seat: int, namer: Namer) -> str:
    side = board.sides[seat]
    if isinstance(side, Enum) and len(str(side.value)) < 3 <= len(side.name):
        return namer.word(side.name.lower())
    return board.symbols((), namer.short)[side] if board.has_sign(side) else namer.short(side)


def _line(field: Field, value: Any, seat: int | None, namer: Namer, *, is_brief: bool) -> str:
    label = capital(namer.word(field.label))
    if not field.is_by_seat or len(value) != len(namer.players):
        if type(value) is tuple and value and isinstance(value[0], Pile):
            piles = [f"{at}: {namer.pile(pile, field.name)}" for at, pile in enumerate(value)]
            return f"{label} – {'; '.join(piles)}"  # noqa: RUF001
        whole = namer.short(value, field.kind) if field.is_by_seat else _value(field, value, namer)
        return f"{label}: {whole}"
    each = [
        f"{player}: {_value(field, own, namer)}"
        for number, (player, own) in enumerate(zip(namer.players, value, strict=True))
        if not (is_brief and _is_empty(own)) and not (number == seat and is_own(field))
    ]
    return f"{label} – {'; '.join(each)}" if each else ""  # noqa: RUF001


def _value(field: Field, value: object, namer: Namer) -> str:
    return (
        namer.pile(value, field.name) if isinstance(value, Pile) else namer.short(value, field.each)
    )


def _is_empty(value: object) -> bool:
    if isinstance(value, Pile):
        return not value
    return all(map(_is_empty, value)) if isinstance(value, tuple) else value is None
