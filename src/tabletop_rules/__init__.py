"""Tabletop games as explicit finite state machines, with typed events and guards."""

from .catalog import create
from .core import CHANCE, IllegalEvent
from .core._internal import (
    Data,
    MissingExtra,
    RecordError,
    Seat,
    StalePrompt,
    TabletopError,
    Unsupported,
    UsageError,
    to_data,
)
from .match import Match, Snapshot

__all__ = [
    "CHANCE",
    "Data",
    "IllegalEvent",
    "Match",
    "MissingExtra",
    "RecordError",
    "Seat",
    "Snapshot",
    "StalePrompt",
    "TabletopError",
    "Unsupported",
    "UsageError",
    "create",
    "to_data",
]

# Tracebacks and pickles name the errors where users find them.
TabletopError.__module__ = __name__
for _error in TabletopError.__subclasses__():
    if _error.__name__ in __all__:
        _error.__module__ = __name__
