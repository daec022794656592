"""Pieces for any game."""

from ..core import publish
from ._cards import Card, Suit

__all__ = ["Card", "Suit"]

publish(__name__)
