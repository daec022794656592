"""What the library's other packages share of `match`. It is no part of the public interface."""

from ._match import default_players, with_meta
from ._playout import Playout

__all__ = ["Playout", "default_players", "with_meta"]
