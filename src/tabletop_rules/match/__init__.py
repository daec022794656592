"""One live game."""

from ._match import Match, Snapshot

__all__ = ["Match", "Snapshot"]
