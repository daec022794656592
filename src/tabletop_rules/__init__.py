"""Tabletop games as explicit finite state machines, with typed events and guards."""

import sys

from ._moved import GoneModules
from .catalog import create
from .core import CHANCE, AnyGame, IllegalEvent
from .core._errors import (
    MissingExtra,
    RecordError,
    StalePrompt,
    TabletopError,
    Unsupported,
    UsageError,
)
from .core._frozen.values import Data, Seat, to_data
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

# Tracebacks and pickles name these where users find them.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
sys.meta_path.append(GoneModules())


def _svg(match: Match[AnyGame]) -> str:
    """The spectator's picture, for a notebook."""
    from .pictures import svg

    return svg(match)


# A match knows nothing of pictures, which are made from it.
Match._repr_svg_ = _svg  # type: ignore[attr-defined]
