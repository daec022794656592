"""What other packages of the library share of `records`. It is no part of the public interface."""

from ._json import MAX_BYTES, MAX_EVENTS, MAX_MEMORY, TOO_LARGE, TOO_LONG, TOO_MANY, check_plain
from ._record import checked_meta, checked_name, checked_note, checked_players
from ._write import Size, entry_size, head_size

__all__ = [
    "MAX_BYTES",
    "MAX_EVENTS",
    "MAX_MEMORY",
    "TOO_LARGE",
    "TOO_LONG",
    "TOO_MANY",
    "Size",
    "check_plain",
    "checked_meta",
    "checked_name",
    "checked_note",
    "checked_players",
    "entry_size",
    "head_size",
]
