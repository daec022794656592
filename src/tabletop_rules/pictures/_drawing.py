"""The one way to a game's picture."""

from collections.abc import Sequence
from typing import Any

from ..core import AnyGame, Event, Picture, Report, Scene
from ..text._scenes import defaults_for
from ._table import Table
from ._ties import Ties


def picture_of(
    game: AnyGame, scene: Scene[Any], feed: Sequence[Report], legal: Sequence[Event]
) -> Picture:
    """Its artist's, or else the default. That too is made from the view and the feed alone."""
    own: Picture | None = game.artist.picture(scene, feed, legal)
    if own:
        return own
    words = defaults_for(game, scene)
    table = Table(scene.view, feed, words)
    if not legal:
        return Picture(table.width, table.height, table.pieces)
    ties = Ties(game, scene.view, table, words, legal)
    return Picture(
        table.width,
        table.height,
        [*table.pieces, *ties.added],
        ties=ties.touches,
        picks=ties.picks,
        hint=ties.hint,
    )
