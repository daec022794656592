"""Many stored rooms, for chat bots. It knows no platform and no particular game."""

from .. import MissingExtra

try:
    import sqlalchemy  # noqa: F401
except ImportError as error:
    raise MissingExtra.named("hosting") from error

from ._courier import Courier
from ._host import Host
from ._messages import Button, Message
from ._store import StorageError

__all__ = ["Button", "Courier", "Host", "Message", "StorageError"]
