"""How a game draws itself."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from html import escape
from itertools import accumulate, chain, takewhile
from typing import Generic, TypeAlias
from unicodedata import combining, east_asian_width

from attrs import Factory, field, frozen

from .._errors import ChartError
from .._frozen.evolve import quick_init
from .._frozen.values import Event, Report, V
from .scene import Scene

#: One thing that a person does: tap a piece, or put one piece on another.
Touch: TypeAlias = str | tuple[str, str]

_NOT_IN_XML = re.compile("[\x00-\x09\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
#: The width of a bold sans-serif letter, as a part of its size, with some to spare.
_LETTER = 0.62


@quick_init
@frozen
class Piece:
    """One thing in a `Picture`. `art` is SVG, drawn around (0, 0), which is put at (`x`, `y`).

    - `id` follows a piece from one picture to the next, and a page slides it to its new place.
    - `arc` bends that slide so far downwards.
    - `origin` is where a new piece slides in from. Without one, it fades in.
    - `label` names it for those who cannot see it, and `size` is its box. A piece that can be
      touched needs both.
    - A `loose` piece can be dragged, and covers what lies under it.
    - `like` is the id of an equal piece. Touching this one counts as touching that one.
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
    """A drawing of the table: its `pieces`, from the back to the front.

    - `ties` gives, for an event, what a person does to play it, in any order. Each is the id of a
      piece to tap, or a pair of ids, to put one piece on another. Other legal events get buttons.
    - `picks` gives what else tells an event from others of its type, as a name and a value for each
      small control.
    - `hint` says in words what to tap.
    - `seconds` is how long the pieces take to get to their places.
    - `sound` is played when a report brings the picture: pitches in hertz, a tenth of a second
      apart, with 0 for a rest.
    - `aloud` is what a page can read out for a child who cannot read.
    - `lanes` has, for each seat that runs in the next or current race, the `x` of each piece that
      it can run to. People who share a screen get a button under each, before the race begins.
    """

    width: float
    height: float
    pieces: Sequence[Piece]
    ties: Mapping[Event, Sequence[Touch]] = field(default=Factory(dict), kw_only=True)
    picks: Mapping[Event, Sequence[tuple[str, str]]] = field(default=Factory(dict), kw_only=True)
    hint: str = field(default="", kw_only=True)
    seconds: float = field(default=0.6, kw_only=True)
    sound: Sequence[float] = field(default=(), kw_only=True)
    aloud: str = field(default="", kw_only=True)
    lanes: Mapping[int, Sequence[float]] = field(default=Factory(dict), kw_only=True)

    def __attrs_post_init__(self) -> None:
        pieces = {piece.id: piece for piece in self.pieces}
        if len(pieces) < len(self.pieces):
            raise ChartError("Two pieces of a picture have the same id.")
        for event, touches in self.ties.items():
            for id in chain(*map(ids_of, touches)):
                piece = pieces.get(id)
                if not (piece and piece.label and all(piece.size)):
                    raise ChartError(
                        f"{event} needs pieces that have a label and a size: {touches}"
                    )


class Artist(Generic[V]):
    """A game's pictures. A game that has none is drawn from the types of its fields."""

    def picture(
        self, scene: Scene[V], feed: Sequence[Report], legal: Sequence[Event]
    ) -> Picture | None:
        """A picture of the table now, with `legal` on offer, or `None` for the default picture.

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


@lru_cache(maxsize=1024)
def name_tags(names: tuple[str, ...], *, size: float, width: float) -> tuple[str, ...]:
    """The names for a `lettering` of that size and width, cut so that they can be told apart."""
    room = width - text_width("…", size)
    cuts = [_cut(name, size, width) for name in names]
    tags = []
    for name, cut in zip(names, cuts, strict=True):
        alike = [other for other, its in zip(names, cuts, strict=True) if its == cut]
        if len(alike) == 1:
            tags.append(cut)
            continue
        # They share their start, so the end of each stays, from where they part or their word does.
        part = len(list(takewhile(lambda own: len(set(own)) == 1, zip(*alike, strict=False))))
        word = name.rfind(" ", 0, part) + 1
        start = word if word and text_width(name[word : part + 2], size) < 0.6 * room else part
        end = _cut(name[min(start, len(name) - 2) :].lstrip(), size, 0.75 * room)
        tags.append(f"{_fitted(name, size, room - text_width(end, size)).rstrip()}…{end}")
    return tuple(tags)


def _fitted(text: str, size: float, width: float) -> str:
    """As much of its start as fits."""
    used = accumulate(text_width(character, size) for character in text)
    return text[: sum(each <= width + 0.01 for each in used)]


def _cut(text: str, size: float, width: float) -> str:
    kept = _fitted(text, size, width)
    return text if kept == text else f"{kept[:-1]}…"


@lru_cache(maxsize=4096)
def lettering(
    text: str, x: float, y: float, *, size: float, width: float = 1e9, colour: str = "#222"
) -> str:
    """SVG for a line of text around (`x`, `y`), cut to fit `width`. Any text is safe in it."""
    kept = _cut(text, size, width)
    return (
        f'<text x="{x:g}" y="{y + 0.35 * size:g}" font-size="{size:g}" fill="{xml_text(colour)}" '
        f'font-weight="700" text-anchor="middle" stroke="none">{xml_text(kept)}</text>'
    )
