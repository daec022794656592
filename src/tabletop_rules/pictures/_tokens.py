"""What any one piece looks like, in a few sizes."""

from enum import Enum
from functools import lru_cache
from html import escape
from textwrap import wrap
from typing import NamedTuple

from ..core import lettering
from ..core._game.artist import text_width
from ..pieces import Card, Die
from ..pieces.art import BLANK, CARD_SIZE, INK, RED, at, box, die, face, small_face
from ..text._english import capital
from ..text._values import Namer

#: The smallest lettering that can be read on a phone.
TEXT = 24
_EDGE = f'stroke="{INK}" stroke-width="2"'
_TINTS = ("#2f62b8", "#b0452b", "#2d7d55", "#7a3fa0", "#94650c", "#1c7585", "#a8336f", "#555d6b")
#: Those of the seats, on a board.
_SIDES = ("#d9363e", "#f2c14e", "#3f7fe0", "#3da86b", "#9a5fd0", "#ee8a35", "#fff", "#333", "#e8a")
_COLOURS = {
    "red": _SIDES[0],
    "yellow": _SIDES[1],
    "blue": _SIDES[2],
    "green": _SIDES[3],
    "purple": _SIDES[4],
    "orange": _SIDES[5],
    "white": "#fff",
    "light": "#fff",
    "black": "#22262e",
    "dark": "#22262e",
}


class Size(Enum):
    """The height of a card. `MEDIUM` is the least that a finger can hit."""

    LARGE = 146
    PLAYED = 116
    MEDIUM = 84
    SMALL = 56


class Token(NamedTuple):
    art: str
    width: float
    height: float
    #: Whether it can be told from its left edge, and so can lie in a fan.
    has_corner: bool = False


@lru_cache(maxsize=8192, typed=True)
def token(
    piece: object, size: Size, namer: Namer, is_a_die: bool, colour: str | None, widest: float = 330
) -> Token:
    if isinstance(piece, int) and (is_a_die or isinstance(piece, Die)) and piece in range(1, 7):
        return die_token(piece, size)
    if isinstance(piece, Card):
        namer.short(piece)  # It may not be in the language.
        return _card(face(piece, namer.language), small_face(piece, namer.language), size)
    if isinstance(own := getattr(piece, "art", None), str):
        scale = size.value / CARD_SIZE[1]
        return Token(at(0, 0, BLANK + own, scale), CARD_SIZE[0] * scale, size.value)
    name = capital(namer.short(piece))
    tint = colour or _tint(piece, name)
    if len(name) <= 2:
        return _card(_signed(name, tint), _small_signed(name, tint), size)
    return (
        _named(name, _number(piece), tint)
        if size is Size.LARGE
        else _chip(name, tint, size, min(widest, 330))
    )


def die_token(number: int | None, size: Size) -> Token:
    across = {Size.LARGE: 88, Size.PLAYED: 80, Size.MEDIUM: 58, Size.SMALL: 38}[size]
    return Token(at(0, 0, die(number), across / 80), across, across)


def _card(large: str, small: str, size: Size) -> Token:
    if size is Size.LARGE:
        return Token(large, *CARD_SIZE, has_corner=True)
    if size is Size.PLAYED:
        scale = size.value / CARD_SIZE[1]
        return Token(at(0, 0, large, scale), CARD_SIZE[0] * scale, size.value)
    scale = size.value / Size.SMALL.value
    return Token(at(0, 0, small, scale), 40 * scale, size.value)


def _tint(piece: object, name: str) -> str:
    if any(sign in name for sign in "♥♦♠♣"):
        return RED if "♥" in name or "♦" in name else INK
    if isinstance(piece, Enum):
        return _TINTS[list(type(piece)).index(piece) % len(_TINTS)]
    return _TINTS[
        (piece if type(piece) is int else sum(map(ord, name.split(" ")[0]))) % len(_TINTS)
    ]


def _number(piece: object) -> str:
    """An `IntEnum`'s, which is usually its strength."""
    return str(int(piece)) if isinstance(piece, int) and isinstance(piece, Enum) else ""


def _signed(sign: str, tint: str) -> str:
    corner = lettering(sign, -31, -54, size=26, colour=tint)
    disc = f'<ellipse rx="36" ry="38" fill="{escape(tint)}"/>'
    middle = lettering(sign, 0, 0, size=48 if len(sign) == 1 else 42, colour="#fff")
    return BLANK + corner + at(0, 0, corner, turn=180) + disc + middle


def _small_signed(sign: str, tint: str) -> str:
    return box(40, 56, "#fff", _EDGE) + lettering(sign, 0, 0, size=TEXT + 2, colour=tint)


def _named(name: str, number: str, tint: str) -> Token:
    lines = wrap(name, 12, max_lines=3, placeholder="…")
    width = max(CARD_SIZE[0], max(text_width(line, TEXT) for line in lines) + 18)
    art = box(width, CARD_SIZE[1], "#fff", _EDGE) + at(0, -49, box(width - 14, 34, tint))
    art += lettering(number, 0, -49, size=TEXT, colour="#fff") if number else ""
    for row, line in enumerate(lines):
        art += lettering(line, 0, 18 + 29 * (row - (len(lines) - 1) / 2), size=TEXT, colour=INK)
    return Token(art, width, CARD_SIZE[1])


def _chip(name: str, tint: str, size: Size, widest: float) -> Token:
    height = 38 if size is Size.SMALL else 60
    most = int((widest - 14) / text_width("x", TEXT))
    if len(name) > most:  # Its end may be all that tells it from another.
        name = f"{name[: most - 3]}…{name[-2:]}"
    width = min(widest, text_width(name, TEXT) + 14)
    edge = f'stroke="{escape(tint)}" stroke-width="4"'
    words = lettering(name, 0, 0, size=TEXT, width=width - 10, colour=INK)
    return Token(box(width, height, "#fff", edge) + words, width, height)


@lru_cache(maxsize=4096, typed=True)
def counter(piece: object, sign: str, side: int | None, across: float, namer: Namer) -> str:
    """A piece on a board's square of that size. `side` is its seat, and `sign` its short name."""
    if isinstance(own := getattr(piece, "art", None), str):
        return at(0, 0, own, across / CARD_SIZE[0])
    if isinstance(piece, Card | Die):
        small = token(piece, Size.SMALL, namer, False, None)
        return at(0, 0, small.art, 0.88 * across / small.height)
    name = str(getattr(piece, "name", piece)).lower()
    if sign in ("X", "O") and type(piece) not in (int, bool):
        shape = '<path d="M-28-28L28 28M28-28L-28 28"/>' if sign == "X" else '<circle r="29"/>'
        pen = f'stroke="{RED if sign == "X" else _TINTS[0]}" stroke-width="13" fill="none"'
        return at(0, 0, f'<g {pen} stroke-linecap="round">{shape}</g>', across / 100)
    fill = _COLOURS.get(name) or ("#fff" if side is None else _SIDES[side % len(_SIDES)])
    ink = "#fff" if fill in ("#22262e", "#333", _SIDES[0]) else INK
    art = f'<circle r="41" fill="{fill}" stroke="{INK}" stroke-width="3"/>'
    if name in _COLOURS or (side is not None and type(piece) in (int, bool)):
        # Each side has a shape too, for those who cannot tell the colours apart.
        inner = '<circle r="24"' if side != 1 else '<path d="M0-25L25 0 0 25-25 0Z"'
        art += f'{inner} fill="none" stroke="{ink}" stroke-opacity=".45" stroke-width="5"/>'
    else:
        art += lettering(sign, 0, 0, size=min(52, 120 / max(1, len(sign))), colour=ink)
    return at(0, 0, art, across / 100)
