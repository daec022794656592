"""Rooms in a database: `Rooms` for any front end, `Host` for chat, and `Operator` for upkeep."""

from importlib import import_module
from typing import TYPE_CHECKING

from .. import MissingExtra

try:
    import msgspec  # noqa: F401
    import sqlalchemy  # noqa: F401
except ImportError as error:
    raise MissingExtra.named("hosting") from error

from ..live import Ending, PastMatch, Player, Refused, Room, RoomStage, SeatRequest, Standing
from ._errors import StorageError
from ._operator import Operator
from ._removal import Removed
from ._reports import Health, KnownUser, RoomSummary
from ._rooms import Rooms

if TYPE_CHECKING:
    from ..chat import Button, Courier, Host, Message
else:

    def __getattr__(name):
        """Chat stands above this package, so it is imported only when it is asked for."""
        if name in ("Button", "Courier", "Host", "Message"):
            return getattr(import_module("..chat", __name__), name)
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")


__all__ = [
    "Button",
    "Courier",
    "Ending",
    "Health",
    "Host",
    "KnownUser",
    "Message",
    "Operator",
    "PastMatch",
    "Player",
    "Refused",
    "Removed",
    "Room",
    "RoomStage",
    "RoomSummary",
    "Rooms",
    "SeatRequest",
    "Standing",
    "StorageError",
]
