"""Cards, dice and the marks of a table, for an `Artist`. Each is SVG, drawn around (0, 0)."""

from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape

from ..core import Language, lettering
from ._cards import Card, Suit
from .card_names import rank_name

__all__ = [
    "BACK", "BLANK", "CARD_SIZE", "CREAM", "FELT", "GOLD", "INK", "INLAY", "NO_CARD", "RED", "TURN",
    "WINNER", "at", "back", "badge", "box", "die", "face", "fan", "outlined", "pip", "portrait",
    "small_face",
]  # fmt: skip

INK = "#22262e"
RED = "#c4232b"
GOLD = "#f2c14e"
CREAM = "#fff8e8"
FELT = "#1d5c40"
#: The lighter felt between the seats.
INLAY = "#256d4d"
#: The width and height of a card.
CARD_SIZE = 104, 146

_SUITS = {
    Suit.CLUBS: "M-1 2A4.8 4.8 0 1 1-4-3 4.8 4.8 0 1 1 4-3 4.8 4.8 0 1 1 1 2L3.5 10H-3.5Z",
    Suit.DIAMONDS: "M0-11L8 0 0 11-8 0Z",
    Suit.HEARTS: "M0 10C-19-3-7-16 0-5 7-16 19-3 0 10Z",
    Suit.SPADES: "M0-11C16 1 8 10 1 4L3.5 10H-3.5L-1 4C-8 10-16 1 0-11Z",
}
_SIDES = [(x, y) for y in (-1, 1) for x in (-1, 1)]
_SIX = [*_SIDES, (-1, 0), (1, 0)]
_EIGHT = [*_SIDES, *[(x, y / 3) for x, y in _SIDES]]
#: Where a number card's pips lie, from -1 to 1 across and down.
_PIPS: dict[str, Sequence[tuple[float, float]]] = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _SIDES,
    "5": [*_SIDES, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, -0.5)],
    "8": [*_SIX, (0, -0.5), (0, 0.5)],
    "9": [*_EIGHT, (0, 0)],
    "10": [*_EIGHT, (0, -0.67), (0, 0.67)],
}
_EYES = '<path d="M-6-8v1M6-8v1" stroke-width="3.5"/><path d="M-4 1q4 4 8 0" fill="none"/>'
_FACE = f'<circle cy="-6" r="15" fill="#f8d7b5"/>{_EYES}'
#: A court card's head.
_COURTS = {
    "J": f'<path d="M-18 8V-12H18V8Z" fill="{GOLD}"/>{_FACE}'
    '<path d="M8-26Q14-44 22-40 22-30 8-24Z" fill="#fff"/>'
    '<path d="M-20-15Q-18-32 4-29T19-17Z" fill="#2f62b8"/>',
    "Q": f'<path d="M-15-18Q-26 6-19 18H19Q26 6 15-18Z" fill="#9a4f22"/>{_FACE}'
    f'<path d="M-14-18L-17-31-8-25 0-36 8-25 17-31 14-18Z" fill="{GOLD}"/>',
    "K": f'{_FACE}<path d="M-15-4Q-14 20 0 24 14 20 15-4 8 7 0 6T-15-4Z" fill="#e9e9ee"/>'
    f'<path d="M-16-16L-19-38-9-28 0-41 9-28 19-38 16-16Z" fill="{GOLD}"/>',
}
_DIE_PIPS: dict[int, Sequence[tuple[float, float]]] = {
    1: [(0, 0)],
    2: [(1, -1), (-1, 1)],
    3: [(1, -1), (0, 0), (-1, 1)],
    4: _SIDES,
    5: _PIPS["5"],
    6: _SIX,
}
_MOST_BACKS = 9
#: What is behind a face, and before it.
_HAIR = [
    (
        '<circle cy="-14" r="35" fill="#33231c"/>',
        '<path d="M-27-12Q0-28 27-12Q22-38 0-38T-27-12Z" fill="#33231c"/>',
    ),
    (
        '<path d="M-28-14Q-52 6-36 26-26 14-24 0M28-14Q52 6 36 26 26 14 24 0" fill="#c2541f"/>',
        '<path d="M-29-4Q-32-40 0-39T29-4Q12-10 4-24-8-10-29-4Z" fill="#c2541f"/>',
    ),
    (
        "",
        '<path d="M-28-8Q-34-42 2-39 32-42 28-8L20-21Q0-16-20-22Z" fill="#d9d9e0"/>'
        '<g fill="#fff"><circle cx="-11" cy="-2" r="9"/><circle cx="11" cy="-2" r="9"/></g>',
    ),
]
_SKINS = ("#a9683f", "#f8d7b5", "#e3b184")
_SHIRTS = ("#3d9b6b", "#e8893a", "#5377c9", "#c4527a", "#8a5fc4", "#2b9aa8", "#c9a227")


def outlined(art: str, width: float) -> str:
    """The art with a line of ink, of that width, round each of its shapes."""
    return f'<g stroke="{INK}" stroke-width="{width}" stroke-linecap="round">{art}</g>'


@lru_cache(maxsize=1024)
def at(x: float, y: float, art: str, scale: float = 1, turn: float = 0) -> str:
    """The art moved to (`x`, `y`), scaled, and turned by `turn` degrees."""
    return f'<g transform="translate({x:g} {y:g})rotate({turn:g})scale({scale:g})">{art}</g>'


def _colour_of(suit: Suit) -> str:
    return RED if suit in (Suit.HEARTS, Suit.DIAMONDS) else INK


@cache
def pip(suit: Suit) -> str:
    """A suit's sign, about 22 high."""
    return f'<path d="{_SUITS[suit]}" fill="{_colour_of(suit)}"/>'


@lru_cache(maxsize=1024)
def box(width: float, height: float, fill: str, more: str = "") -> str:
    """A rounded rectangle, with `more` attributes."""
    return (
        f'<rect x="{-width / 2:g}" y="{-height / 2:g}" width="{width:g}" height="{height:g}" '
        f'rx="{min(16, width / 11):g}" fill="{escape(fill)}" {more}/>'
    )


_EDGE = f'stroke="{INK}" stroke-width="2"'
_PAW = (
    '<path d="M0-2C12-2 20 16 9 17Q0 14-9 17C-20 16-12-2 0-2Z"/><circle cx="-17" cy="-5" r="5"/>'
    '<circle cx="-7" cy="-14" r="5.5"/><circle cx="7" cy="-14" r="5.5"/>'
    '<circle cx="17" cy="-5" r="5"/>'
)
#: A white card with nothing on it.
BLANK = box(*CARD_SIZE, "#fff", _EDGE)
#: A dashed outline, for a place that holds no card.
NO_CARD = box(*CARD_SIZE, "none", 'stroke="#9cc7b0" stroke-width="3" stroke-dasharray="9 7"')
#: A marker for the seat whose turn it is.
TURN = outlined(f'<path d="M-17-12H17L0 12Z" fill="{GOLD}"/>', 2)
#: A star for a seat that has won.
WINNER = outlined(
    f'<path d="M0-22L6-8 22-7 10 4 14 19 0 11-14 19-10 4-22-7-6-8Z" fill="{GOLD}"/>', 2
)


@lru_cache(maxsize=64)
def back(colour: str = "#2f4f96") -> str:
    """A card that lies face down."""
    diamond = 'd="M0-58L38 0 0 58-38 0Z" fill="#fff" fill-opacity=".14"'
    return (
        BLANK
        + box(90, 132, colour)
        + f'<path {diamond} stroke="#dbe5fa" stroke-width="2"/><g fill="#dbe5fa">{_PAW}</g>'
    )


#: A card that lies face down, in the usual colour.
BACK = back()


def badge(count: int) -> str:
    """A number in a white disc."""
    disc = f'<circle r="20" fill="#fff" {_EDGE}/>'
    return disc + lettering(str(count), 0, 0, size=26 if count < 100 else 18)


@lru_cache(maxsize=1024)
def fan(count: int, card: str = BACK) -> str:
    """A small fan of face-down cards, with a badge that gives their number."""
    drawn = min(count, _MOST_BACKS)
    offsets = [each - (drawn - 1) / 2 for each in range(drawn)]
    cards = "".join(at(5 * each, 0, card, 0.46, 6 * each) for each in offsets)
    return cards + at(0, 26, badge(count))


@cache
def die(number: int | None) -> str:
    """A die, 80 across. With `None`, one that is covered."""
    shape = '<rect x="-40" y="-40" width="80" height="80" rx="16"'
    if number is None:
        return f'{shape} fill="#2f4f96" {_EDGE}/>' + lettering("?", 0, 0, size=52, colour="#dbe5fa")
    pips = [f'<circle cx="{21 * x:g}" cy="{21 * y:g}" r="8"/>' for x, y in _DIE_PIPS[number]]
    return f'{shape} fill="#fff" {_EDGE}/><g fill="{INK}">{"".join(pips)}</g>'


@lru_cache(maxsize=1024)
def face(card: Card, language: Language) -> str:
    """A card, with its rank as that language prints it."""
    suit = card.suit
    written = card.rank
    rank = rank_name(card, language)
    corner = lettering(rank, -36, -55, size=24 if written == "10" else 28, colour=_colour_of(suit))
    corner += at(-38, -29, pip(suit), 0.85)
    if written in _COURTS:
        robe = f'<path d="M-22 44Q-24 10 0 10T22 44Z" fill="{_colour_of(suit)}"/>'
        middle = at(0, 2, outlined(robe + _COURTS[written], 1.5), 0.95)
    elif written == "A":
        middle = at(0, 0, pip(suit), 2.6)
    else:
        middle = ""
        for x, y in _PIPS[written]:
            middle += at(15 * x, 35 * y, pip(suit), 0.98, turn=180 if y > 0 else 0)
    return BLANK + corner + at(0, 0, corner, turn=180) + middle


@lru_cache(maxsize=1024)
def small_face(card: Card, language: Language) -> str:
    """A card of 40 by 56, with only its rank and suit."""
    number = lettering(rank_name(card, language), 0, -13, size=24, colour=_colour_of(card.suit))
    return box(40, 56, "#fff", _EDGE) + number + at(0, 13, pip(card.suit))


@lru_cache(maxsize=64)
def portrait(number: int) -> str:
    """A person, within 50 of the middle. Each number up to 62 gives another."""
    behind, before = _HAIR[number % 3]
    skin = _SKINS[(number + number // 3) % 3]
    shirt = _SHIRTS[number % 7]
    return outlined(
        f'{behind}<path d="M-34 48Q-32 22 0 22T34 48Z" fill="{shirt}"/>'
        f'<ellipse cy="-4" rx="27" ry="30" fill="{skin}"/>{before}'
        '<path d="M-10-3v2M10-3v2" stroke-width="6"/><path d="M-8 12q8 7 16 0" fill="none"/>',
        2.5,
    )
