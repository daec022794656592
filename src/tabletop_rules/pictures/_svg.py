"""A picture as one SVG document."""

from textwrap import wrap

from ..core import AnyGame, Picture, Piece
from ..core._errors import check_kind
from ..core._game.artist import xml_text
from ..match import Match
from ..text._scenes import scene_of
from ..text._telling import view_in_words

_COLUMNS = 70
_LETTER = 9.7
_LINE = 22


def svg(match: Match[AnyGame], seat: int | None = None, *, language: str = "en") -> str:
    """What that seat sees now, as an SVG document. A game with no picture gets its words.

    >>> svg(Match(create("black-cat")))[:4]
    '<svg'
    """
    check_kind("match", match, Match, "a Match")
    page = match.snapshot(seat, since=0)
    scene = scene_of(match, page.view, seat, language)
    words = view_in_words(match, scene)
    picture = match.game.artist.picture(scene, page.feed, ()) or _written(words)
    return document(picture, words)


def document(picture: Picture, title: str) -> str:
    pieces = [
        f'<g data-piece="{xml_text(piece.id)}" transform="translate({piece.x:g} {piece.y:g})">'
        f"{piece.art}</g>"
        for piece in picture.pieces
    ]
    width, height = f"{picture.width:g}", f"{picture.height:g}"
    start = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif">'
    )
    return "\n".join([start, f"<title>{xml_text(title)}</title>", *pieces, "</svg>\n"])


def _written(words: str) -> Picture:
    lines = [part for line in words.splitlines() for part in wrap(line, _COLUMNS) or [""]]
    width = 24 + _LETTER * max(map(len, lines), default=0)
    height = 20 + _LINE * len(lines)
    art = f'<rect width="{width:g}" height="{height}" rx="8" fill="#fffaf0"/>' + "".join(
        f'<text x="12" y="{4 + _LINE * number}" font-family="monospace" font-size="16" '
        f'xml:space="preserve">{xml_text(line)}</text>'
        for number, line in enumerate(lines, start=1)
    )
    return Picture(width, height, [Piece("words", art, 0, 0)])
