"""What hosting raises."""

from .. import TabletopError
from ..core import N_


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


def is_outage(error: BaseException) -> bool:
    """Whether it is the database that has failed, and not one room."""
    return isinstance(error, StorageError) and not isinstance(error, Unplayable)
