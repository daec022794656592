"""A match as SVG, and as a page that steps through it."""

from ._replay import replay
from ._svg import svg

__all__ = ["replay", "svg"]
