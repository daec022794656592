"""A seat's panel, and where the panels stand."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..core import Piece, lettering, name_tags
from ..core._game.artist import text_width
from ..pieces.art import CREAM, GOLD, TURN, WINNER, at, box, portrait
from ._blocks import GAP, Block, flowing, in_a_column, joined, moved

WIDTH = 720
#: Between the edge and all that is on the table.
EDGE = 8
INNER = WIDTH - 2 * EDGE
_NARROW = (INNER - 3 * GAP) // 4
_NAME = 58
#: The room for the name in the panel at the front, whose things lie beside that.
_FRONT_NAME = 250
#: By the number of other seats, how many stand on each side.
_ON_A_SIDE = {4: 1, 5: 1, 6: 1, 7: 2, 8: 2}


class Seating(NamedTuple):
    """Play goes clockwise from the `front`. Each list is from the top, or from the left."""

    front: int
    left: Sequence[int]
    across: Sequence[Sequence[int]]
    right: Sequence[int]

    @property
    def others(self) -> list[int]:
        """From left to right."""
        return [*self.left[::-1], *[seat for row in self.across for seat in row], *self.right]

    def width_of(self, seat: int) -> float:
        if seat == self.front:
            return INNER
        count = max(map(len, self.across))
        is_across = any(seat in row for row in self.across)
        return min(346, (INNER - (count - 1) * GAP) // count) if is_across else _NARROW

    @property
    def middle(self) -> float:
        """The width between the sides."""
        return INNER - 2 * (_NARROW + GAP) if self.left else INNER


@lru_cache(maxsize=256)
def seating(seats: int, front: int, *, keep_wide: bool) -> Seating:
    """With `keep_wide`, as for a board, none stand at the sides."""
    others = [(front + after) % seats for after in range(1, seats)]
    if side := 0 if keep_wide else _ON_A_SIDE.get(len(others), 0):
        return Seating(front, others[:side][::-1], [others[side:-side]], others[-side:])
    return Seating(front, [], [others[at : at + 4] for at in range(0, len(others), 4)], [])


class Sitter(NamedTuple):
    seat: int
    #: Everyone's, by seat.
    names: tuple[str, ...]
    #: Its piece on a board, or else a portrait.
    emblem: str
    turn_id: str
    has_won: bool
    piles: tuple[Block, ...]
    lines: tuple[Block, ...]

    def things(self, width: float) -> Block:
        room = room_in(width)
        if width == INNER:
            return flowing(self.piles + self.lines, room, 16)
        return in_a_column((flowing(self.piles, room, 8), flowing(self.lines, room, 8)), 2)


def face(seat: int, width: float) -> str:
    """A narrow panel needs all its width for the name."""
    return at(0, 0, portrait(seat), 0.56 if width < INNER else 0.66) if width > _NARROW else ""


def room_in(width: float) -> float:
    """The width that a panel has for a seat's things."""
    return width - _FRONT_NAME - 16 if width == INNER else width - 10


def height_of(sitter: Sitter, width: float) -> float:
    things = sitter.things(width)
    if width == INNER:
        return max(80, things.height + 16)
    return _NAME + things.height + 8 if things.height else 72


@lru_cache(maxsize=4096)
def panel(sitter: Sitter, width: float, height: float) -> Block:
    things = sitter.things(width)
    room = width - 12
    x = 0.0
    y = (_NAME - height) / 2 + 2 if things.height else 0
    if width == INNER and things.height:
        room = _FRONT_NAME
        x = (room - width) / 2 + 8
        y = 0
        things = moved(things, room / 2, 0)
    else:
        things = moved(things, 0, _NAME + (things.height - height) / 2)
    art = box(width, height, CREAM)
    size = 28 if width > _NARROW else 25
    if sitter.emblem:
        room -= 50
        art += at(
            x - min(room, text_width(sitter.names[sitter.seat], size)) / 2 - 5, y, sitter.emblem
        )
        x += 25
    name = name_tags(sitter.names, size=size, width=room)[sitter.seat]
    art += lettering(name, x, y, size=size, width=room)
    seat = sitter.seat
    pieces = [Piece(f"seat-{seat}", art, 0, 0, label=sitter.names[seat], size=(width, height))]
    pieces += things.pieces
    if sitter.turn_id:
        # It is a piece of its own, so that the panel need not be sent again.
        edge = box(width, height, "none", f'stroke="{GOLD}" stroke-width="14"')
        pieces.insert(0, Piece(f"edge-{seat}", edge, 0, 0))
        pieces.append(Piece(sitter.turn_id, TURN, 0, -height / 2))
    if sitter.has_won:
        pieces.append(Piece(f"winner-{seat}", WINNER, width / 2 - 20, 8 - height / 2))
    return joined(width, height, [Block(0, 0, pieces, {**things.spots, ("", seat): (0, 0)})])
