"""A field as a block: a pile's pieces, or a plate with its value."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from math import ceil
from textwrap import wrap
from typing import Any, NamedTuple

from ..core import Piece, Pile, Where, lettering
from ..core._derived.looks import Field
from ..core._frozen.values import to_data
from ..core._game.artist import text_width
from ..core._places.moving import name_of
from ..pieces import Card, Die
from ..pieces.art import BACK, BLANK, CARD_SIZE, CREAM, INK, NO_CARD, at, back, badge, box, fan
from ..text._defaults import Defaults
from ..text._english import capital
from ..text._outline import Outline
from ._blocks import GAP, Block, flowing, in_a_column, joined, moved
from ._tokens import TEXT, Size, Token, die_token, token

#: The width of a place whose pieces lie face down.
_STACK = 132
#: The least width of a place whose pieces are in sight.
_OPEN = 216
_LINE = 30
_SOFT = "#665f4d"
#: A pile with more pieces is drawn as a stack, and listed in words.
_MOST_PIECES = 120
_MOST_COVERED_DICE = 10
#: A fan has so many cards in a row.
_IN_A_ROW = 10
#: A fan has no more rows than this, unless it has over 52 cards.
_ROWS = 4


class Place(NamedTuple):
    """A pile, or a run of pieces, as it is to be drawn."""

    field: Field
    where: Where
    pieces: Sequence[Any]
    words: Defaults

    @property
    def unseen(self) -> int:
        return getattr(self.pieces, "unseen", 0)

    @property
    def are_dice(self) -> bool:
        return self.words.outline.are_dice(self.where)

    @property
    def id(self) -> str:
        return place_id(self.where)


def place_id(where: Where) -> str:
    return f"at-{where}" if isinstance(where, str) else f"at-{where[0]}-{where[1]}"


def piece_id(outline: Outline, where: Where, piece: object, copy: int = 0) -> str:
    """It is made only for a piece that is seen. One of a kind keeps its id wherever it goes."""
    if outline.is_unique(piece) and name_of(where) in outline.pile_kinds and not copy:
        return f"{type(piece).__name__.lower()}-{to_data(piece)}"
    return f"{place_id(where)}-{to_data(piece)}-{copy}"


def holds_pieces(field: Field, value: object, outline: Outline) -> bool:
    """Whether a value is a pile, or else cards or dice."""
    if isinstance(value, Pile):
        return True
    held = field.kind.piece.type
    is_a_number = type(value) is int and value not in range(7)
    is_drawn = held in (Card, Die) or outline.are_dice(field.name) or hasattr(held, "art")
    is_flat = not (isinstance(value, tuple) and any(isinstance(each, tuple) for each in value))
    return is_drawn and is_flat and not is_a_number


def as_a_run(value: object) -> Sequence[Any]:
    """A die that shows 0 has not been rolled."""
    if isinstance(value, Pile):
        return value
    return tuple(each for each in (value if isinstance(value, tuple) else (value,)) if each)


@lru_cache(maxsize=1024)
def shared_out(
    places: tuple[tuple[Place, str], ...], plates: tuple[Block, ...], width: float
) -> Block:
    """Places with their captions. Those whose pieces are in sight share what the others leave."""
    is_open = [_is_open(place) for place, _ in places]
    count = sum(is_open)
    left = width + GAP - (_STACK + GAP) * (len(places) - count)
    beside = left - sum(each.width + GAP for each in plates)
    has_room = beside >= (_OPEN + GAP) * count
    left = beside if has_room else left
    if left < (_OPEN + GAP) * count:
        left = width + GAP
        count = min(count, max(1, int((width + GAP) // (_OPEN + GAP))))
    share = left // max(1, count) - GAP
    blocks = tuple(
        _in_the_middle(place, share if wide else _STACK, width, caption)
        for (place, caption), wide in zip(places, is_open, strict=True)
    )
    if has_room or len(plates) == 1:
        return flowing(blocks + plates, width)
    return in_a_column((flowing(blocks, width), flowing(plates, width)))


def _is_open(place: Place) -> bool:
    """Whether it can have many pieces in sight."""
    is_secret = name_of(place.where) in place.words.outline.secret and not place.are_dice
    return not is_secret and (place.field.kind.is_run or place.field.kind.origin is tuple)


@lru_cache(maxsize=4096)
def _in_the_middle(place: Place, width: float, whole: float, caption: str) -> Block:
    """It is at most `width` wide, unless it needs the `whole` width."""
    tall = 92 if place.are_dice else CARD_SIZE[1]
    body = None
    if [*place.pieces] or (place.are_dice and place.pieces):
        tries = [(Size.LARGE, width, tall), (Size.MEDIUM, width, max(tall, 2 * tall - 100))]
        if place.are_dice or _is_taken_from(place):
            tries += [(Size.LARGE, whole, tall), (Size.MEDIUM, whole, 280)]
        tries += [(Size.SMALL, width, 190), (Size.SMALL, whole, 900)]
        body = _first_that_fits(place, tries, loose=True)
    body = body or _stack(place)
    wide = max(body.width, min(220, text_width(caption, TEXT)), _STACK)
    return _captioned(place, body, wide, tall, caption, CREAM)


@lru_cache(maxsize=4096)
def in_a_panel(place: Place, width: float, caption: str) -> Block:
    """One that has outgrown three rows is a stack, so that all seats stay in sight."""
    tall = 84 if name_of(place.where) in place.words.outline.secret else 60
    if place.are_dice:
        tall = 60 if width > 320 else 44
    tries = [(Size.MEDIUM, width, tall)] if _is_taken_from(place) or place.are_dice else []
    tries.append((Size.SMALL, width, 180))
    body = None
    if [*place.pieces] or (place.are_dice and place.pieces):
        body = _first_that_fits(place, tries, loose=False)
    body = body or _small_stack(place)
    wide = min(width, max(body.width, text_width(caption, TEXT), 60))
    return _captioned(place, body, wide, tall, caption, _SOFT)


@lru_cache(maxsize=4096)
def on_the_felt(place: Place, width: float, caption: str) -> Block:
    """What a seat has played, between the seats."""
    tall = Size.PLAYED.value if width > CARD_SIZE[0] else Size.MEDIUM.value
    tries = [(Size.PLAYED, width, tall), (Size.MEDIUM, width, tall), (Size.SMALL, width, 180)]
    body = _first_that_fits(place, tries, loose=False) if [*place.pieces] else None
    if not place.pieces:
        body = Block(60, tall, [Piece(place.id, at(0, 0, NO_CARD, tall / CARD_SIZE[1]), 0, 0)])
    return _captioned(place, body or _small_stack(place), width, tall, caption, CREAM)


@lru_cache(maxsize=1024)
def as_a_hand(place: Place, width: float, caption: str) -> Block:
    tokens = _tokens(place, Size.LARGE, width)
    tall = 92 if place.are_dice else CARD_SIZE[1]
    body = None
    if tokens and all(each.has_corner for each in tokens) and not place.unseen:
        body = _fan(place, tokens, width)
    elif place.pieces:
        tries = [(Size.LARGE, width, 2 * tall + 12), (Size.MEDIUM, width, 900)]
        body = _first_that_fits(place, tries, loose=True)
    return _captioned(place, body or _stack(place), width, tall, caption, CREAM)


def _is_taken_from(place: Place) -> bool:
    """Whether people pick pieces from it, which must then be large enough to touch."""
    outline = place.words.outline
    return name_of(place.where) in outline.picked_from and isinstance(place.where, str)


def _captioned(
    place: Place, body: Block, width: float, tall: float, caption: str, colour: str
) -> Block:
    body = Block(width, max(tall, body.height), body.pieces, {place.where: (0, 0)})
    if not caption:
        return body
    art = lettering(caption, 0, 0, size=TEXT, width=width + 12, colour=colour)
    name = Block(width, TEXT + 4, [Piece(f"{place.id}-name", art, 0, 0)])
    return in_a_column((name, body) if colour == _SOFT else (body, name), 4)


def _tokens(place: Place, size: Size, width: float) -> list[Token]:
    colour = place.field.look.colour
    return place.words.said(
        lambda namer: [
            token(each, size, namer, place.are_dice, colour, width) for each in place.pieces
        ]
    )


def _pieces(place: Place, tokens: Sequence[Token], *, loose: bool) -> list[Piece]:
    """Equal pieces are `like` the first, so that any of them can be touched."""
    words = place.words
    labels = words.said(
        lambda namer: [f"{namer.full(each)}, {namer.place(place.where)}" for each in place.pieces]
    )
    copies = Counter[object]()
    pieces = []
    for piece, (art, *size, _), label in zip(place.pieces, tokens, labels, strict=True):
        id = piece_id(words.outline, place.where, piece, copies[piece])
        like = piece_id(words.outline, place.where, piece) if copies[piece] else ""
        box = size[0], size[1]
        pieces.append(Piece(id, art, 0, 0, label=label, size=box, loose=loose, like=like))
        copies[piece] += 1
    return pieces


def _first_that_fits(
    place: Place, tries: Sequence[tuple[Size, float, float]], *, loose: bool
) -> Block | None:
    """Each try is a size of piece, with the width and height that they may take."""
    if len(place.pieces) > _MOST_PIECES or (place.are_dice and place.unseen > _MOST_COVERED_DICE):
        return None
    for size, width, height in tries:
        pieces = _pieces(place, _tokens(place, size, width), loose=loose)
        blocks = [Block(*piece.size, [piece]) for piece in pieces] + _covered(place, size)
        block = flowing(tuple(blocks), width, 4 if size is Size.SMALL else 8)
        if block.height <= height and block.width <= width + 8:
            return block
    return None


def _covered(place: Place, size: Size) -> list[Block]:
    if not place.unseen:
        return []
    if not place.are_dice:
        return [_small_stack(place._replace(pieces=Pile((), place.unseen)))]
    art, width, height, _ = die_token(None, size)
    label = _counted(place._replace(pieces=Pile((), place.unseen)))
    ids = [f"{place.id}-covered-{number}" for number in range(place.unseen)]
    return [
        Block(width, height, [Piece(id, art, 0, 0, label="" if at else label)])
        for at, id in enumerate(ids)
    ]


def _fan(place: Place, tokens: Sequence[Token], width: float) -> Block:
    rows = ceil(len(tokens) / min(13, max(_IN_A_ROW, ceil(len(tokens) / _ROWS))))
    in_a_row = ceil(len(tokens) / rows)
    step = min(112, (width - CARD_SIZE[0] - 16) / max(1, in_a_row - 1))
    down = 88 if rows <= _ROWS else 60
    offsets = [
        number % in_a_row - (min(in_a_row, len(tokens) - number // in_a_row * in_a_row) - 1) / 2
        for number in range(len(tokens))
    ]
    turned = [
        each._replace(art=at(0, 0, each.art, turn=off * step / 60))
        for each, off in zip(tokens, offsets, strict=True)
    ]
    placed = []
    for number, piece in enumerate(_pieces(place, turned, loose=True)):
        x = offsets[number] * step
        y = down * (number // in_a_row - (rows - 1) / 2) + x * x / 6500 - 7
        placed.append(moved(Block(0, 0, [piece]), x, y))
    return joined(width, CARD_SIZE[1] + down * (rows - 1) + 18, placed)


def _counted(place: Place) -> str:
    pile = Pile(place.pieces) if not isinstance(place.pieces, Pile) else place.pieces
    return capital(
        place.words.said(
            lambda namer: f"{namer.place(place.where)}: {namer.pile(pile, place.where)}"
        )
    )


def _top(place: Place) -> str:
    """A stack that is in sight shows no one piece, since a pile has no order."""
    colour = place.field.look.colour
    return BLANK if [*place.pieces] else back(colour) if colour else BACK


def _stack(place: Place) -> Block:
    count = len(place.pieces)
    if place.are_dice and not count:
        outline = 'stroke="#9cc7b0" stroke-width="3" stroke-dasharray="9 7"'
        return Block(84, 84, [Piece(place.id, box(84, 84, "none", outline), 0, 0)])
    art = NO_CARD
    if count:
        top = _top(place)
        art = (at(-5, 5, top) if count > 1 else "") + top + at(0, 48, badge(count), 1.15)
    return Block(*CARD_SIZE, [Piece(place.id, art, 0, 0, label=_counted(place))])


def _small_stack(place: Place) -> Block:
    count = len(place.pieces)
    outline = 'stroke="#9a947f" stroke-width="2" stroke-dasharray="6 5"'
    art = at(0, -4, fan(count, _top(place))) if count else box(40, 52, "none", outline)
    piece = Piece(place.id, art, 0, 0, label=_counted(place))
    return Block(52 + 7 * min(count, 9), 84 if count else 52, [piece])


@lru_cache(maxsize=4096)
def plate(id: str, label: str, value: str, colour: str | None, widest: float) -> Block:
    """A value under its name."""
    is_short = len(value) <= 8
    size = 38 if is_short else TEXT
    lines = wrap(value, int((widest - 24) / text_width("x", size)), max_lines=6, placeholder="…")
    wide = max([text_width(label, TEXT), *[text_width(line, size) for line in lines]])
    width = min(widest, max(120, wide + 24))
    height = 92 if is_short else 50 + _LINE * len(lines)
    art = box(width, height, CREAM, f'stroke="{escape(colour)}" stroke-width="8"' if colour else "")
    art += lettering(label, 0, 24 - height / 2, size=TEXT, width=width - 8, colour=_SOFT)
    for row, line in enumerate(lines):
        y = (62 if is_short else 54) + _LINE * row - height / 2
        art += lettering(line, 0, y, size=size, colour=INK)
    return Block(width, height, [Piece(id, art, 0, 0, label=f"{label}: {value}")])


@lru_cache(maxsize=4096)
def line(
    id: str, label: str, value: str, colour: str | None, widest: float, owner: str = ""
) -> Block:
    """A seat's value after its name, or under it if the two do not fit."""
    whole = f"{label}: {value}" if value else label
    letters = int(widest / text_width("x", TEXT))
    lines = (
        [whole]
        if len(whole) <= letters
        else [label, *wrap(value, letters, max_lines=3, placeholder="…")]
    )
    art = ""
    for row, text in enumerate(lines):
        y = _LINE * (row - (len(lines) - 1) / 2)
        art += lettering(text, 0, y, size=TEXT, width=widest, colour=colour or INK)
    width = min(widest, max(text_width(text, TEXT) for text in lines))
    return Block(
        width,
        _LINE * len(lines),
        [Piece(id, art, 0, 0, label=f"{owner}, {whole}" if owner and whole else whole)],
    )
