"""Where things lie in the default picture: seats round a table, and what they share between."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ..core import Piece, Pile, Where, evolve
from ..core._derived.looks import TURNS, Field
from ..core._frozen.values import Seat
from ..pieces.art import CREAM, FELT, INLAY
from ..text._boards import Board
from ..text._defaults import Defaults
from ..text._english import capital
from ..text._values import Namer, fields
from ..text._views import is_own
from . import _boards, _places, _seats
from ._blocks import GAP, NOTHING, Block, Point, flowing, in_a_column, in_a_row, joined, moved
from ._places import Place
from ._seats import EDGE, INNER, WIDTH, Sitter

_PADDING = 14
#: A seat's piles that need no caption.
_PLAIN = ("hand", "hands", "dice", "cup", "cups")


class Moment(NamedTuple):
    """What a layout depends on beside the table."""

    #: The viewer's.
    seat: int | None
    to_act: tuple[Seat, ...]
    winners: tuple[int, ...]


class Layout:
    """All but what is on the boards. `values` are those of the other fields that are shown."""

    def __init__(
        self,
        values: tuple[tuple[Field, Any], ...],
        boards: tuple[Board, ...],
        moment: Moment,
        words: Defaults,
    ) -> None:
        self._values = dict(values)
        self._boards = boards
        self._moment = moment
        self._words = words
        seats = len(words.players)
        self._own: list[Field] = []
        self._shared: list[Field] = []
        for field, value in values:
            if field.is_by_seat and len(value) == seats:
                self._own.append(field)
            elif not (field.name in TURNS and value in range(seats)):
                self._shared.append(field)
        self._seating = _seats.seating(seats, moment.seat or 0, keep_wide=bool(boards))
        #: Where each board's middle is, and the width that it is to be drawn for.
        self.board_spots: dict[Board, tuple[Point, float]] = {}
        self.height: float = EDGE + 8
        self._blocks: list[Block] = []
        self.felt = self._lay_out()
        whole = joined(WIDTH, self.height, self._blocks)
        self.whole = evolve(whole, pieces=_unlike(whole.pieces))

    def _lay_out(self) -> Piece:
        seating = self._seating
        for row in seating.across:
            self._add(self._panels(row))
        top = self.height
        before, after = self._middle(seating.middle - 2 * _PADDING + 12)
        sides = [self._side(seats) for seats in (seating.left, seating.right)]
        spare = max(side.height for side in sides) - before.height - after.height - 2 * _PADDING
        self.height += _PADDING + max(0, spare / 2)
        self._add(before)
        for board in self._boards:
            self._add_board(board)
        self._add(after)
        self.height = max(self.height + _PADDING - GAP + max(0, spare / 2), top + 2 * _PADDING)
        inlay = top, self.height - top, seating.middle
        for side, sign in zip(sides, (-1, 1), strict=True):
            x = WIDTH / 2 + sign * (INNER - side.width) / 2
            self._blocks.append(moved(side, x, (top + self.height) / 2))
        self.height += GAP + 4
        self._add(self._panels([seating.front]))
        self._add(self._hands())
        self.height = round(self.height)
        return _felt(self.height, *inlay)

    def _add(self, block: Block) -> None:
        if block.height:
            self._blocks.append(moved(block, WIDTH / 2, self.height + block.height / 2))
            self.height += block.height + GAP

    def _add_board(self, board: Board) -> None:
        width: float = INNER - 2 * _PADDING
        if len(self._boards) > 1:
            id = f"{board.field.name}-name"
            self._add(_places.line(id, self._label(board.field), "", CREAM, width))
            width *= 0.7
        height = _boards.height_of(board, width)
        spot = WIDTH / 2 - 10, self.height + height / 2 - 6
        self.board_spots[board] = spot, width
        self.height += height + GAP

    # The seats.

    def _panels(self, seats: Sequence[int]) -> Block:
        width = self._seating.width_of(seats[0])
        sitters = [self._sitter(seat, width) for seat in seats]
        height = max(_seats.height_of(sitter, width) for sitter in sitters)
        return in_a_row(tuple([_seats.panel(sitter, width, height) for sitter in sitters]))

    def _side(self, seats: Sequence[int]) -> Block:
        return in_a_column(tuple([self._panels([seat]) for seat in seats]), GAP + 4)

    def _sitter(self, seat: int, width: float) -> Sitter:
        words = self._words
        acting = self._moment.to_act
        turn_id = "" if seat not in acting else "turn" if len(acting) == 1 else f"turn-{seat}"
        board = next((board for board in self._boards if board.sides), None)
        emblem = _boards.emblem(board, seat, words) if board else _seats.face(seat, width)
        piles, lines = self._things_of(seat, _seats.room_in(width))
        return Sitter(
            seat, words.players, emblem, turn_id, seat in self._moment.winners, piles, lines
        )

    def _things_of(self, seat: int, width: float) -> tuple[tuple[Block, ...], tuple[Block, ...]]:
        """Its piles, and a line for each other thing."""
        piles = []
        lines = []
        roles = self._words.outline.roles
        if seat < len(roles):
            role = self._words.said(lambda namer: namer.word(roles[seat]))
            if role != self._words.players[seat]:
                lines.append(_places.line(f"role-{seat}", role, "", None, width))
        for field in [field for field in self._own if not field.look.lies]:
            where = field.name, seat
            value = self._values[field][seat]
            if not (place := self._place(field, where)):
                owner = self._words.players[seat]
                for id, label, said in self._named(field, where, value):
                    lines.append(_places.line(id, label, said, field.look.colour, width, owner))
            elif not self._is_in_hand(field, seat):
                caption = "" if field.name in _PLAIN else self._label(field)
                piles.append(_places.in_a_panel(place, width, caption))
        return tuple(piles), tuple(lines)

    def _is_in_hand(self, field: Field, seat: int) -> bool:
        is_played_from = is_own(field) or field.name in self._words.outline.picked_from
        return seat == self._moment.seat and is_played_from and not field.look.lies

    def _hands(self) -> Block:
        seat = self._seating.front
        fields = [field for field in self._own if self._is_in_hand(field, seat)]
        places = [place for each in fields if (place := self._place(each, (each.name, seat)))]
        # A role, or another pile that is never played from, needs less room than a hand.
        small = [
            place
            for place in places
            if len(places) > 1 and len(place.pieces) <= 1 and place.field.name != "hand"
        ]
        rest = INNER - 212 if len(small) == 1 else INNER
        blocks = []
        for place in places:
            is_plain = len(places) == 1 and place.field.name in _PLAIN
            width = 200 if place in small else rest
            blocks.append(
                _places.as_a_hand(place, width, "" if is_plain else self._label(place.field))
            )
        return flowing(tuple(blocks), INNER)

    # The middle.

    def _middle(self, width: float) -> tuple[Block, Block]:
        """What lies above any boards, and what below."""
        rows = {spot: self._row(spot, width) for spot in ("top", "middle", "bottom")}
        played = [field for field in self._own if field.look.lies]
        others = [self._before_seats(field, self._seating.others, width) for field in played]
        own = [self._before_seats(field, [self._seating.front], width) for field in played]
        above = in_a_column((*others, rows["top"]))
        return above, in_a_column((rows["middle"], rows["bottom"], *own))

    def _row(self, spot: str, width: float) -> Block:
        """Its places, and then its plates, which have a row of their own if the room is short."""
        places: list[tuple[Place, str]] = []
        plates = []
        for field in [field for field in self._shared if (field.look.lies or "middle") == spot]:
            value = self._values[field]
            if type(value) is tuple and value and isinstance(value[0], Pile):
                for number in range(len(value)):
                    several = self._place(field, (field.name, number))
                    places += [(several, f"{self._label(field)} {number}")] if several else []
            elif place := self._place(field, field.name):
                is_used_up = not value and self._words.outline.is_a_stock(field.name)
                places += [] if is_used_up else [(place, self._label(field))]
            else:
                named = self._named(field, field.name, value)
                plates += [_places.plate(*each, field.look.colour, width) for each in named]
        return (
            _places.shared_out(tuple(places), tuple(plates), width) if places or plates else NOTHING
        )

    def _before_seats(self, field: Field, seats: Sequence[int], width: float) -> Block:
        """What each of those seats has put on the table, in front of it if there is room."""
        is_beneath = len(seats) <= 3 and not self._seating.left
        each = min(346, (width - GAP * (len(seats) - 1)) // len(seats)) if is_beneath else 104
        blocks = []
        for seat in seats:
            caption = self._words.players[seat] if not is_beneath else ""
            caption = self._label(field) if seat == self._seating.front else caption
            if place := self._place(field, (field.name, seat)):
                blocks.append(_places.on_the_felt(place, each, caption))
            else:
                for id, label, said in self._named(
                    field, (field.name, seat), self._values[field][seat]
                ):
                    blocks.append(
                        _places.plate(id, caption or label, said, field.look.colour, each)
                    )
        return flowing(tuple(blocks), width) if blocks else NOTHING

    # Any field.

    def _place(self, field: Field, where: Where) -> Place | None:
        value = self._values[field]
        value = value if isinstance(where, str) else value[where[1]]
        if not _places.holds_pieces(field, value, self._words.outline):
            return None
        return Place(field, where, _places.as_a_run(value), self._words)

    def _label(self, field: Field) -> str:
        return capital(
            self._words.said(lambda namer: namer.label(field.name, of_one=field.is_by_seat))
        )

    def _named(self, field: Field, where: Where, value: Any) -> list[tuple[str, str, str]]:
        """An id, a name and words for a value, or for each of its parts. `True` is only a tag."""
        id = _places.place_id(where)

        def say(namer: Namer) -> list[tuple[str, str, str]]:
            if namer.has_parts(value):
                return [
                    (
                        f"{id}-{name}",
                        capital(namer.word(name.replace("_", " "))),
                        namer.full(own, kind),
                    )
                    for name, own, kind in fields(value)
                ]
            label = capital(namer.label(field.name, of_one=field.is_by_seat))
            if isinstance(value, bool) and field.is_by_seat and not field.look.lies:
                return [(id, label if value else "", "")]
            return [(id, label, namer.full(value, field.each))]

        return self._words.said(say)


def _unlike(pieces: Sequence[Piece]) -> Sequence[Piece]:
    """A piece that the first table has once may be copied later, and so be in two places."""
    if len({piece.id for piece in pieces}) == len(pieces):
        return pieces
    seen: set[str] = set()
    unlike = []
    for number, piece in enumerate(pieces):
        is_taken = piece.id in seen
        unlike.append(
            evolve(piece, id=f"{piece.id}-again-{number}", like=piece.id) if is_taken else piece
        )
        seen.add(piece.id)
    return unlike


@lru_cache(maxsize=1024)
def _felt(height: float, top: float, tall: float, wide: float) -> Piece:
    inlay = f'x="{(WIDTH - wide) / 2:g}" y="{top:g}" width="{wide:g}" height="{tall:g}" rx="28"'
    art = f'<path d="M0 0H{WIDTH}V{height:g}H0Z" fill="{FELT}"/><rect {inlay} fill="{INLAY}"/>'
    return Piece("felt", art, 0, 0)
