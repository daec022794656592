"""What a room raises."""

from .. import TabletopError, UsageError
from ..text import printable

_MAX_ID = 128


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
