"""What a person touches in the default picture for each legal event, and picks beside it."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ..core import AnyGame, Event, Piece, Pile, Touch, View, Where
from ..core._derived.looks import subject
from ..core._frozen.kinds import Kind, Mark
from ..core._places.moving import name_of
from ..text._boards import CELL, COLUMN, Board
from ..text._defaults import Defaults
from ..text._english import capital
from ..text._moves import by_type, verb
from ..text._values import Namer, fields
from . import _boards, _cells
from ._places import as_a_run, holds_pieces, piece_id
from ._table import Table

#: An event's field with such a name means a piece that lies somewhere, not one that is only named.
_PIECES = ("card", "cards", "tile", "tiles", "die", "dice", "piece", "pieces", "domino", "keep")


class Ties:
    def __init__(
        self, game: AnyGame, view: View, table: Table, words: Defaults, legal: Sequence[Event]
    ) -> None:
        self._game = game
        self._view = view
        self._table = table
        self._words = words
        self._touchable = {piece.id: piece for piece in table.pieces if piece.size[0]}
        self.touches: dict[Event, Sequence[Touch]] = {}
        self.picks: dict[Event, Sequence[tuple[str, str]]] = {}
        #: The pieces that are there only to be touched.
        self.added: list[Piece] = []
        self.hint = "\n".join(filter(None, map(self._tie, by_type(legal))))

    def _tie(self, events: Sequence[Event]) -> str:
        """Events of one type. It returns their hint."""
        described = fields(events[0])
        touches: list[list[str]] = [[] for _ in events]
        things: list[str] = []
        untied = []
        for at, (name, _, kind) in enumerate(described):
            values = [getattr(event, name) for event in events]
            thing, ids = self._of_a_field(type(events[0]), name, kind, values, things)
            if thing:
                things.append(thing)
                touches = [own + more for own, more in zip(touches, ids, strict=True)]
            else:
                untied.append(at)
        if untied and self._table.boards and not {"cell", "column"} & {*things}:
            thing, ids = self._on_the_board(events)
            if thing:
                things += [thing] * max(map(len, ids))
                touches = [own + more for own, more in zip(touches, ids, strict=True)]
                untied = [at for at in untied if not _cells.is_a_position(described[at][1])]
        for event, own in zip(events, touches, strict=True):
            if own:
                self.touches[event] = list(dict.fromkeys(own))
            self.picks[event] = [self._pick(*fields(event)[at]) for at in untied] if untied else []
        return _hint(events[0], tuple(things), self._words) if things else ""

    def _pick(self, name: str, value: object, kind: Kind) -> tuple[str, str]:
        return self._words.said(
            lambda namer: (capital(namer.word(name.replace("_", " "))), namer.full(value, kind))
        )

    def _of_a_field(
        self, event: type, name: str, kind: Kind, values: Sequence[Any], things: Sequence[str]
    ) -> tuple[str, list[list[str]]]:
        """What kind of thing the field names in the picture, if any, and the ids for each value."""
        grid = self._words.outline.grid
        marks = (kind.parts[0] if kind.is_union else kind.item if kind.is_run else kind).marks
        runs = [each if kind.is_run else () if each is None else (each,) for each in values]
        if Mark.SEAT in marks and "player" not in things:
            return "player", [[f"seat-{seat}" for seat in run] for run in runs]
        if grid and grid in self._table.boards and CELL in marks:
            return "cell", [[self._cell(grid, cell) for cell in run] for run in runs]
        if grid and grid in self._table.boards and COLUMN in marks:
            return "column", [[self._column(grid, column) for column in run] for run in runs]
        is_moved = self._words.outline.moved.get(event) == name
        type_name = getattr(kind.piece.type, "__name__", "").lower()
        if is_moved or kind.origin is Pile or name in (*_PIECES, type_name, f"{type_name}s"):
            return self._pieces(event, values, kind)
        return "", []

    def _pieces(
        self, event: type, values: Sequence[Any], kind: Kind
    ) -> tuple[str, list[list[str]]]:
        outline = self._words.outline
        for where in self._places(outline.sources.get(event)):
            is_run = kind.is_run and outline.fields[name_of(where)].kind.piece.type != kind.type
            runs = [each if is_run else () if each is None else (each,) for each in values]
            ids = [_ids(run, where, self._words) for run in runs]
            if any(ids) and all(id in self._touchable for each in ids for id in each):
                thing = outline.what_lies(where)
                counts = {len(each) for each in ids} - {0}
                return f"{thing} {counts.pop() if len(counts) == 1 else 0}", ids
        return "", []

    def _places(self, source: Where | None) -> list[Where]:
        """Where an event's pieces may lie: the seat's own piles first."""
        seat = self._view.seat
        held = subject(self._view)
        own: list[Where] = []
        shared: list[Where] = []
        outline = self._words.outline
        for name, field in outline.fields.items():
            value = getattr(held, name)
            if field.is_by_seat and seat is not None:
                own += [(name, seat)] if holds_pieces(field, value[seat], outline) else []
            elif holds_pieces(field, value, outline):
                shared.append(name)
        places = own + shared
        if source:
            return [each for each in places if source in (each, name_of(each))]
        # Where several have them all, the one with the fewest others is the likeliest.
        return sorted(places, key=lambda each: len({*as_a_run(self._at(each))}))

    def _at(self, where: Where) -> object:
        value = getattr(subject(self._view), name_of(where))
        return value if isinstance(where, str) else value[where[1]]

    def _on_the_board(self, events: Sequence[Event]) -> tuple[str, list[list[str]]]:
        """For events that name cells in some way of their own."""
        for board, cells in self._table.boards.items():
            found = _cells.touched(self._game, self._view, board, cells, events)
            if not found:
                continue
            columns = [each[0] % board.columns for each in found]
            if columns == [board.column_of(event) for event in events]:
                return "column", [[self._column(board, column)] for column in columns]
            return "cell", [[self._cell(board, cell) for cell in each] for each in found]
        return "", []

    def _cell(self, board: Board, cell: int) -> str:
        """Its id, or that of what lies in it."""
        id = _boards.cell_id(board, cell)
        if id in self._touchable:
            return id
        return next(each for each in self._touchable if each.startswith(f"{id}-"))

    def _column(self, board: Board, column: int) -> str:
        id = f"{board.field.name}-column-{column}"
        if id not in self._touchable:
            (x, y), width = self._table.board_spots[board]
            across = _boards.square(board, width)
            right, top = _boards.middle_of(board, column, across)
            name = board.column_name(column)
            label = self._words.said(lambda namer: namer.gettext("Column {name}", name=name))
            spot = round(x + right), round(y + top + across * (board.rows - 1) / 2)
            size = across - 12, across * board.rows - 8
            self._touchable[id] = Piece(id, "", *spot, label=label, size=size)
            self.added.append(self._touchable[id])
        return id


def _ids(pieces: Sequence[object], where: Where, words: Defaults) -> list[str]:
    return [
        piece_id(words.outline, where, piece, copy)
        for piece, copies in Counter(pieces).items()
        for copy in range(copies)
    ]


@lru_cache(maxsize=2048)
def _hint(event: Event, things: tuple[str, ...], words: Defaults) -> str:
    def say(namer: Namer) -> str:
        names = [_thing(thing, count, namer) for thing, count in Counter(things).items()]
        listed = namer.language.listed(names)
        move = capital(verb(event, namer))
        return namer.gettext("{move}: tap {things}.", move=move, things=listed)

    return words.said(say)


def _thing(thing: str, count: int, namer: Namer) -> str:
    """A piece's kind has its number after it, which is 0 if that varies."""
    gettext = namer.gettext
    kind, _, number = thing.partition(" ")
    count *= int(number or 1)
    match kind, count:
        case "player", _:
            return gettext("a player")
        case "column", _:
            return gettext("a column")
        case "cell", _:
            return namer.language.ngettext("a square", "{count} squares", count)
        case "die", 0 | 1:
            return gettext("a die") if count else gettext("some dice")
        case "card", 0 | 1:
            return gettext("a card") if count else gettext("some cards")
        case _, 0 | 1:
            return gettext("a piece") if count else gettext("some pieces")
    return namer.counted_as(kind, count)
