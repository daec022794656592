"""How a game draws itself."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import Generic, TypeAlias
from unicodedata import combining, east_asian_width

from attrs import Factory, field, frozen

from .._errors import ChartError
from .._frozen.values import Event, Report, V
from .scene import Scene

#: One thing that a person does: tap a piece, or put one piece on another.
Touch: TypeAlias = str | tuple[str, str]

_NOT_IN_XML = re.compile("[\x00-\x09\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
#: The width of a bold sans-serif letter, as a part of its size, with some to spare.
_LETTER = 0.62


@frozen
class Piece:
    """One thing in a picture. `art` is SVG, drawn around (0, 0), which is put at (`x`, `y`).

    A page slides a piece that keeps its `id` from one picture to the next, by way of a detour of
    `arc` downwards. A new piece comes from its `origin`, or fades in. A piece that can be touched
    needs a `label`, for those who cannot see it, and the `size` of its box. A `loose` one can be
    dragged, and covers what lies under it. One that is `like` another, by its id, will do for it.
    """

    id: str
    art: str
    x: float
    y: float
    label: str = field(default="", kw_only=True)
    size: tuple[float, float] = field(default=(0, 0), kw_only=True)
    origin: tuple[float, float] | None = field(default=None, kw_only=True)
    arc: float = field(default=0, kw_only=True)
    loose: bool = field(default=False, kw_only=True)
    like: str = field(default="", kw_only=True)


@frozen
class Picture:
    """Pieces, from the back to the front. They take `seconds` to get to their places.

    `ties` gives what a person does for an event, in any order: each is the id of a piece to tap,
    or a pair of ids, to put one piece on another. `hint` says that in words. `picks` gives what
    else tells an event from others of its type, as a name and a value for each small control.
    Other legal events get buttons.
    """

    width: float
    height: float
    pieces: Sequence[Piece]
    ties: Mapping[Event, Sequence[Touch]] = field(default=Factory(dict), kw_only=True)
    picks: Mapping[Event, Sequence[tuple[str, str]]] = field(default=Factory(dict), kw_only=True)
    hint: str = field(default="", kw_only=True)
    seconds: float = field(default=0.6, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if len({piece.id for piece in self.pieces}) < len(self.pieces):
            raise ChartError("Two pieces of a picture have the same id.")
        if not self.ties:
            return
        touchable = {piece.id for piece in self.pieces if piece.label and all(piece.size)}
        for event, touches in self.ties.items():
            if not touchable.issuperset(id for touch in touches for id in ids_of(touch)):
                raise ChartError(f"{event} needs pieces that have a label and a size: {touches}")


class Artist(Generic[V]):
    """A game's pictures. A game that has none is drawn from the types of its fields."""

    def picture(
        self, scene: Scene[V], feed: Sequence[Report], legal: Sequence[Event]
    ) -> Picture | None:
        """The table now, with `legal` on offer. `None` asks for the default picture.

        Draw no fleeting report whose time is over.
        """
        return None

    def emblem(self, seat: int | None) -> str | None:
        """SVG within 50 of (0, 0) that stands for a seat, or for the game if that is `None`."""
        return None


def ids_of(touch: Touch) -> tuple[str, ...]:
    return (touch,) if isinstance(touch, str) else touch


def xml_text(text: str) -> str:
    return escape(_NOT_IN_XML.sub("\ufffd", text))


def text_width(text: str, size: float) -> float:
    letters = [each for each in text if not combining(each)]
    return size * sum(1 if east_asian_width(each) in "WF" else _LETTER for each in letters)


@lru_cache(maxsize=4096)
def lettering(
    text: str, x: float, y: float, *, size: float, width: float = 1e9, colour: str = "#222"
) -> str:
    """SVG for a line of text around (`x`, `y`), cut to fit `width`. Any text is safe in it."""
    kept = ""
    used = 0.0
    for character in text:
        used += text_width(character, size)
        if used > width + 0.01:
            kept = kept[:-1] + "…"
            break
        kept += character
    return (
        f'<text x="{x:g}" y="{y + 0.35 * size:g}" font-size="{size:g}" fill="{xml_text(colour)}" '
        f'font-weight="700" text-anchor="middle" stroke="none">{xml_text(kept)}</text>'
    )
