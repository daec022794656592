"""A match as SVG, and as a page that steps through it. A game's `Artist` draws the pictures."""

from ._replay import replay
from ._svg import svg

__all__ = ["replay", "svg"]
