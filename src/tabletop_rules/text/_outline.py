"""What the default words and the default picture know of a game. None of it is of any one match."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from ..core import AnyGame, Where, chance
from ..core._derived.looks import Field, every_field, shown_fields, subject
from ..core._frozen.kinds import Kind, is_closed_enum
from ..core._places.moving import name_of
from ..pieces import Card, Die
from ._boards import board_of
from ._trial import tried


def outline_of(game: AnyGame) -> "Outline":
    """Games that are set up alike share one."""
    assembly = game._assembly
    outline: Outline = assembly.outline or Outline(game)
    assembly.outline = outline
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
        enums = [kind.type for kind in self.pile_kinds.values() if is_closed_enum(kind.type)]
        names = {each.name.lower().replace("_", " ") for enum in enums for each in enum}
        types = {kind.replace("_", " ") for kind in game.event_types}
        #: Those that types of event are called by, if that is no mere chance.
        self.piece_names = names & types if len(names & types) > 2 else set()
        events = list(game.event_types.values())
        found = [board_of(f, getattr(first, f.name), events) for f in shown_fields(type(first))]
        self.boards = {each.field.name: tried(each, game) for each in found if each}
        #: The one whose cells and columns events name.
        self.grid = next((board for board in self.boards.values() if board.has_letters), None)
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
    names = {"die", "roll", "rolled"}
    if field.each.type is not int:
        names |= {"dice", "cup", "cups"}
    fits = kind.bounds is None or set(kind.bounds) <= set(range(7))
    return kind.type is Die or (kind.type is int and fits and not names.isdisjoint(words))
