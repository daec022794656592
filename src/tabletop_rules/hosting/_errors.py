"""What hosting raises."""

from .. import TabletopError, UsageError
from ..core import N_
from ..text import printable

_MAX_ID = 128


class StorageError(TabletopError, RuntimeError):
    """The database cannot be used, or something stored in it cannot be read."""


class Unplayable(StorageError):
    """One room is at fault, and the database is not."""

    #: What the players are told.
    summary: str


class Damaged(Unplayable):
    """A room or its match cannot be read."""

    summary = N_("This room's game cannot be read.")


class NotInstalled(Unplayable):
    """A room's game, or one of its variants, is not to be had in this process."""

    summary = N_("This room's game, or one of its variants, is no longer installed.")


class ServedElsewhere(NotInstalled):
    """Another process has them, so this one leaves the room alone."""


class Refused(TabletopError, ValueError):
    """A room does not allow that now. `reason` is a stable id, and `text` says why."""

    def __init__(self, reason: str, text: str) -> None:
        super().__init__(reason, text)
        self.reason = reason
        self.text = text

    def __str__(self) -> str:
        return self.text


def check_id(what: str, id: object) -> None:
    if not (isinstance(id, str) and 0 < len(id) <= _MAX_ID and printable(id) == id):
        raise UsageError(f"{what} is a string of 1 to {_MAX_ID} printable characters.")
