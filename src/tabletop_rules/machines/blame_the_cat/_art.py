"""The artwork of Blame the Cat! Each thing is SVG, drawn around (0, 0)."""

from collections.abc import Sequence
from functools import cache, lru_cache

from ...core import lettering
from ...pieces import Card, Suit

INK = "#22262e"
RED = "#c4232b"
GOLD = "#f2c14e"
CREAM = "#fff8e8"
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


def _outlined(art: str, width: float) -> str:
    return f'<g stroke="{INK}" stroke-width="{width}" stroke-linecap="round">{art}</g>'


@lru_cache(maxsize=1024)
def at(x: float, y: float, art: str, scale: float = 1, turn: float = 0) -> str:
    return f'<g transform="translate({x:g} {y:g})rotate({turn:g})scale({scale:g})">{art}</g>'


def colour_of(suit: Suit) -> str:
    return RED if suit in (Suit.HEARTS, Suit.DIAMONDS) else INK


@cache
def pip(suit: Suit) -> str:
    return f'<path d="{_SUITS[suit]}" fill="{colour_of(suit)}"/>'


@cache
def box(width: float, height: float, fill: str, more: str = "") -> str:
    return (
        f'<rect x="{-width / 2:g}" y="{-height / 2:g}" width="{width:g}" height="{height:g}" '
        f'rx="{min(16, width / 11):g}" fill="{fill}" {more}/>'
    )


_EDGE = f'stroke="{INK}" stroke-width="2"'
_PAW = (
    '<path d="M0-2C12-2 20 16 9 17Q0 14-9 17C-20 16-12-2 0-2Z"/><circle cx="-17" cy="-5" r="5"/>'
    '<circle cx="-7" cy="-14" r="5.5"/><circle cx="7" cy="-14" r="5.5"/>'
    '<circle cx="17" cy="-5" r="5"/>'
)
_BLANK = box(*CARD_SIZE, "#fff", _EDGE)
BACK = (
    _BLANK
    + box(90, 132, "#2f4f96")
    + '<path d="M0-58L38 0 0 58-38 0Z" fill="#3f66bb" stroke="#dbe5fa" stroke-width="2"/>'
    + f'<g fill="#dbe5fa">{_PAW}</g>'
)
HIDDEN = _BLANK + box(90, 132, "#5b2d7a") + lettering("?", 0, 0, size=84, colour=GOLD)
NO_CARD = box(*CARD_SIZE, "none", 'stroke="#9cc7b0" stroke-width="3" stroke-dasharray="9 7"')
TOKEN = _outlined(f'<circle r="17" fill="{RED}"/>', 2) + lettering(
    "!", 0, 0, size=27, colour="#fff"
)
NO_TOKEN = '<circle r="15" fill="none" stroke="#7a7466" stroke-width="2" stroke-dasharray="5 4"/>'
TURN = _outlined(f'<path d="M-17-12H17L0 12Z" fill="{GOLD}"/>', 2)
WINNER = _outlined(
    f'<path d="M0-22L6-8 22-7 10 4 14 19 0 11-14 19-10 4-22-7-6-8Z" fill="{GOLD}"/>', 2
)


@cache
def face(card: Card, rank: str) -> str:
    """`rank` is the card's number or letter in the viewer's language."""
    suit = card.suit
    written = card[:-1]
    corner = lettering(rank, -36, -55, size=24 if written == "10" else 28, colour=colour_of(suit))
    corner += at(-38, -29, pip(suit), 0.85)
    if written in _COURTS:
        robe = f'<path d="M-22 44Q-24 10 0 10T22 44Z" fill="{colour_of(suit)}"/>'
        middle = at(0, 2, _outlined(robe + _COURTS[written], 1.5), 0.95)
    else:
        middle = ""
        for x, y in _PIPS[written]:
            middle += at(15 * x, 35 * y, pip(suit), 0.98, turn=180 if y > 0 else 0)
    return _BLANK + corner + at(0, 0, corner, turn=180) + middle


@cache
def small_face(card: Card, rank: str) -> str:
    """A card that has been played."""
    number = lettering(rank, 0, -13, size=24, colour=colour_of(card.suit))
    return box(40, 56, "#fff", _EDGE) + number + at(0, 13, pip(card.suit))


def _human(skin: str, shirt: str, behind: str, before: str) -> str:
    return _outlined(
        f'{behind}<path d="M-34 48Q-32 22 0 22T34 48Z" fill="{shirt}"/>'
        f'<ellipse cy="-4" rx="27" ry="30" fill="{skin}"/>{before}'
        '<path d="M-10-3v2M10-3v2" stroke-width="6"/><path d="M-8 12q8 7 16 0" fill="none"/>',
        2.5,
    )


#: Whoever owns a suit.
PORTRAITS = {
    Suit.CLUBS: _human(
        "#a9683f",
        "#3d9b6b",
        '<circle cy="-14" r="35" fill="#33231c"/>',
        '<path d="M-27-12Q0-28 27-12Q22-38 0-38T-27-12Z" fill="#33231c"/>',
    ),
    Suit.DIAMONDS: _human(
        "#f8d7b5",
        "#e8893a",
        '<path d="M-28-14Q-52 6-36 26-26 14-24 0M28-14Q52 6 36 26 26 14 24 0" fill="#c2541f"/>',
        '<path d="M-29-4Q-32-40 0-39T29-4Q12-10 4-24-8-10-29-4Z" fill="#c2541f"/>',
    ),
    Suit.SPADES: _human(
        "#e3b184",
        "#5377c9",
        "",
        '<path d="M-28-8Q-34-42 2-39 32-42 28-8L20-21Q0-16-20-22Z" fill="#d9d9e0"/>'
        '<g fill="#fff"><circle cx="-11" cy="-2" r="9"/><circle cx="11" cy="-2" r="9"/></g>',
    ),
    Suit.HEARTS: _outlined(
        '<path d="M-30 48Q-28 24 0 24T30 48Z" fill="#f09a3e"/>'
        '<path d="M-37-8L-36-44-14-28H14L36-44 37-8Q44 32 0 33-44 32-37-8Z" fill="#f09a3e"/>'
        '<path d="M-9-27l2 10M0-27v13M9-27l-2 10" stroke="#b8611a" stroke-width="4"/>'
        '<path d="M-32-35l11 8-11 8ZM32-35l-11 8 11 8Z" fill="#ffc9c9" stroke="none"/>'
        f'<ellipse cy="18" rx="17" ry="12" fill="{CREAM}" stroke="none"/>'
        '<path d="M-25-3q9-9 18 0-9 10-18 0ZM25-3q-9-9-18 0 9 10 18 0Z" fill="#bfe56a"/>'
        '<path d="M-13-5v5M19-5v5" stroke-width="4"/><path d="M-4 10H4L0 15Z" fill="#e8708f"/>'
        '<path d="M-9 20q5 5 9-3 4 8 11 1M-22 13L-48 9M-22 18L-46 24M22 13L48 9M22 18L46 24" '
        'fill="none" stroke-width="2"/>',
        2.5,
    ),
}


@cache
def felt(height: float) -> str:
    return (
        f'<path d="M0 0H720V{height:g}H0Z" fill="#1d5c40"/>'
        '<rect x="10" y="246" width="700" height="256" rx="28" fill="#256d4d"/>'
    )


def speech(words: str, *, below: bool) -> str:
    """A bubble below its speaker, or else to the right."""
    tail = "M-30-16L-40-44-8-16" if below else "M-60-8L-86 2-60 10"
    bubble = f'<path d="{tail}" fill="#fff"/>' + box(132, 46, "#fff")
    return _outlined(bubble, 2) + lettering(words, 0, 0, size=28, width=126)
