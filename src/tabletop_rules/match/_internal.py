"""What the library's other packages share of `match`. It is no part of the public interface."""

from ._playout import Playout

__all__ = ["Playout"]
