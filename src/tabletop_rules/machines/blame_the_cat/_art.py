"""The artwork of Blame the Cat! Each thing is SVG, drawn around (0, 0)."""

from functools import cache

from ...core import lettering
from ...pieces import Suit
from ...pieces.art import BLANK, CREAM, FELT, GOLD, INLAY, RED, box, outlined, portrait

HIDDEN = BLANK + box(90, 132, "#5b2d7a") + lettering("?", 0, 0, size=84, colour=GOLD)
TOKEN = outlined(f'<circle r="17" fill="{RED}"/>', 2) + lettering("!", 0, 0, size=27, colour="#fff")
NO_TOKEN = '<circle r="15" fill="none" stroke="#7a7466" stroke-width="2" stroke-dasharray="5 4"/>'


#: Whoever owns a suit.
PORTRAITS = {
    Suit.CLUBS: portrait(0),
    Suit.DIAMONDS: portrait(1),
    Suit.SPADES: portrait(2),
    Suit.HEARTS: outlined(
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
        f'<path d="M0 0H720V{height:g}H0Z" fill="{FELT}"/>'
        f'<rect x="8" y="276" width="704" height="282" rx="22" fill="{INLAY}"/>'
    )


def speech(words: str, *, below: bool) -> str:
    """A bubble below its speaker, or else to the right."""
    tail = "M-30-14L-36-34-8-14" if below else "M-60-8L-86 2-60 10"
    bubble = f'<path d="{tail}" fill="#fff"/>' + box(132, 38, "#fff")
    return outlined(bubble, 2) + lettering(words, 0, 0, size=28, width=126)
