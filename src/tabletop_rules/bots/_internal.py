"""What other packages of the library share of `bots`. It is no part of the public interface."""

from ._simulate import MAX_EVENTS, seat_bots

__all__ = ["MAX_EVENTS", "seat_bots"]
