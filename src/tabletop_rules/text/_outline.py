"""What the default words and the default picture know of a game. None of it is of any one match."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from random import Random
from typing import Any, Literal
from weakref import WeakKeyDictionary

from attrs import evolve

from ..core import AnyGame, Event, Where, chance
from ..core._derived.looks import Field, every_field, shown_fields, subject
from ..core._frozen.kinds import Kind, kinds_of
from ..core._places.moving import name_of
from ..pieces import Card, Die
from ._boards import Board, board_of, holds_seats

#: The names that an event's field has if it counts along a plain board.
COLUMNS, ROWS = ("column", "col"), ("row",)
_TRIAL_MOVES = 12

_outlines: "WeakKeyDictionary[object, Outline]" = WeakKeyDictionary()


def outline_of(game: AnyGame) -> "Outline":
    """Games that are set up alike share one."""
    if not (outline := _outlines.get(game._assembly)):
        outline = _outlines[game._assembly] = Outline(game)
    return outline


class Outline:
    def __init__(self, game: AnyGame) -> None:
        rows = game.chart.rows
        first = subject(game.view(game.initial()))
        self.fields: Mapping[str, Field] = every_field(type(first))
        self.roles = tuple(game.default_players)
        self.pile_kinds: Mapping[str, Kind] = game._secrets.pile_kinds
        self.patterns = {row.event: row.pattern for row in reversed(rows) if row.pattern}
        #: For each type of event, the field that names the pieces which it moves.
        self.moved = {row.event: row.move.piece for row in rows if row.move}
        #: For each type of event, the field from which it moves them, if that is always the same.
        self.sources = {
            row.event: row.move.source for row in rows if row.move and not callable(row.move.source)
        }
        by_people = [row for row in rows if row.phase.who is not chance]
        #: The fields from which people pick pieces.
        self.picked_from = {
            name_of(self.sources[r.event]) for r in by_people if r.event in self.sources
        }
        secret = {row.event.type for row in by_people if row.event.secret and not row.bar}
        #: The type of every event that others are not told, if there is only one.
        self.only_secret = secret.pop() if len(secret) == 1 else None
        self.secret = frozenset(game._secrets.secret)
        self.to_you = {each.text: each.you for row in rows for each in row.sayings if each.you}
        self.manners: dict[str, str] = {}
        for reasons in (game.reasons, *[variant.reasons for variant in game.variants]):
            self.manners |= reasons if isinstance(reasons, Mapping) else {}
        places = game._secrets.places(game.initial().table)
        self._stocks = {where for where, pile in places.items() if pile and where in self.secret}
        self._copies = Counter((type(piece), piece) for pile in places.values() for piece in pile)
        base = _base(game.event_types.values())
        found = [
            board_of(each, getattr(first, each.name), base) for each in shown_fields(type(first))
        ]
        self.boards = {each.field.name: _with_sides(each, game) for each in found if each}
        #: The one whose cells and columns events name.
        self.grid = next((board for board in self.boards.values() if board.is_grid), None)
        self._has_cards = any(name in ("hand", "hands", "deck") for name in self.pile_kinds)
        self._dice = {name for name, field in self.fields.items() if _holds_dice(field)}
        if not self._has_cards:
            kinds = [kind for name, kind in self.pile_kinds.items() if name in self._dice]
            self._dice |= {name for name, kind in self.pile_kinds.items() if kind in kinds}

    def is_unique(self, piece: object) -> bool:
        """Whether the game has only one such piece."""
        return self._copies[type(piece), piece] == 1

    def is_a_stock(self, name: str) -> bool:
        """Whether it is a pile that lies face down, and is full at first."""
        return name in self._stocks

    def are_dice(self, where: Where | None) -> bool:
        """Plain numbers are, if their field says so, or they lie in a pile and some other does."""
        return where is not None and name_of(where) in self._dice

    def what_lies(self, where: Where | None) -> Literal["die", "card", "piece"]:
        if self.are_dice(where):
            return "die"
        kind = self.pile_kinds.get(name_of(where)) if where else None
        return "card" if self._has_cards or (kind and kind.type is Card) else "piece"


def _holds_dice(field: Field) -> bool:
    kind = field.kind.piece
    words = field.name.split("_")
    # Of a single number, "dice" is how many there are.
    names = {"die", "roll", "rolled"} | (
        {"dice", "cup", "cups"} if field.each.type is not int else set()
    )
    fits = kind.bounds is None or set(kind.bounds) <= set(range(7))
    return kind.type is Die or (kind.type is int and fits and not names.isdisjoint(words))


def _base(events: Any) -> int:
    """1 if the events say that they count rows or columns from 1."""
    kinds = [kind for e in events for name, kind in kinds_of(e).items() if name in COLUMNS + ROWS]
    return int(any(kind.bounds and kind.bounds[0] == 1 for kind in kinds))


def _with_sides(board: Board, game: AnyGame) -> Board:
    """It tries a few moves, to see what each seat puts on the board."""
    if holds_seats(board):
        return evolve(board, sides=tuple(range(game.seats)))
    put: dict[object, set[object]] = {seat: set() for seat in range(game.seats)}
    rng = Random(0)
    state = game.initial()
    with suppress(Exception):  # A fault in the rules is for the kit to report.
        for _ in range(_TRIAL_MOVES * game.seats):
            acting = game.to_act(state)
            if len(acting) != 1 or acting[0] not in put:
                break
            event: Event = rng.choice(game.legal(state, acting[0]))
            before, state = state, game.apply(state, acting[0], event)
            old, new = [_cells(board, game, each) for each in (before, state)]
            pairs = zip(old, new, strict=True)
            put[acting[0]] |= {now for was, now in pairs if board.is_empty(was) and now != was}
    sides = [piece for own in put.values() if len(own) == 1 for piece in own]
    return evolve(board, sides=tuple(sides)) if len(set(sides)) == game.seats > 1 else board


def _cells(board: Board, game: AnyGame, state: Any) -> Any:
    return board.cells(getattr(subject(game.view(state)), board.field.name))
