"""Pieces for any game. `art` draws them, and `card_names` names and reads cards."""

from ..core import publish
from ._cards import Card, Suit
from ._dice import Die
from ._grid import Cell, Column, Grid

__all__ = ["Card", "Cell", "Column", "Die", "Grid", "Suit"]

publish(__name__)
