"""Rooms in a database: `Rooms` for any front end, `Host` for chat, and `Operator` for upkeep."""

from .. import MissingExtra

try:
    import sqlalchemy  # noqa: F401
except ImportError as error:
    raise MissingExtra.named("hosting") from error

from ._chat.courier import Courier
from ._chat.host import Host
from ._chat.messages import Button, Message
from ._errors import Refused, StorageError
from ._operator import Operator
from ._removal import Removed
from ._reports import Health, KnownUser, RoomSummary
from ._results import PastMatch
from ._room import Room
from ._rooms import Rooms
from ._seat_requests import SeatRequest
from ._stages import Ending, RoomStage
from ._state import Player, Standing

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
