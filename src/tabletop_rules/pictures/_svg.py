"""A picture as one SVG document."""

from ..core import AnyGame, Picture
from ..core._errors import check_kind
from ..core._game.artist import xml_text
from ..match import Match
from ..text._scenes import scene_of
from ..text._telling import view_in_words
from ._drawing import picture_of


def svg(match: Match[AnyGame], seat: int | None = None, *, language: str = "en") -> str:
    """What that seat sees now, or with no seat what a spectator does, as an SVG document.

    >>> svg(Match(create("black-cat")))[:4]
    '<svg'
    """
    check_kind("match", match, Match, "a Match")
    page = match.snapshot(seat, since=0)
    scene = scene_of(match, match._recalled(page.view, page.feed), seat, language)
    words = view_in_words(match, scene)
    picture = picture_of(match.game, scene, page.feed, ())
    return document(picture, words)


def document(picture: Picture, title: str) -> str:
    pieces = [
        f'<g data-piece="{xml_text(piece.id)}" transform="translate({piece.x:g} {piece.y:g})">'
        f"{piece.art}</g>"
        for piece in picture.pieces
    ]
    width = f"{picture.width:g}"
    height = f"{picture.height:g}"
    start = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif">'
    )
    return "\n".join([start, f"<title>{xml_text(title)}</title>", *pieces, "</svg>\n"])
