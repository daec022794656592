"""What an operator needs of a front end that stores data of its own beside a room."""

from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Protocol, Self

from ..live._room_state import RoomState

#: The front end that `Host` is.
CHAT = "chat"

#: They are named, and not imported, since they stand above this package.
_OWN_DATA = {CHAT: "tabletop_rules.chat._state:Chat"}


class OwnData(Protocol):
    @classmethod
    def abreast_of(cls, state: RoomState) -> Self:
        """What takes the place of data that is damaged."""

    @property
    def waiting_since(self) -> float | None:
        """When the oldest message that has yet to arrive was first sent."""

    def has_user(self, user: str) -> bool: ...

    def forget(self, user: str, renamed: Mapping[str, str]) -> None: ...


def own_data_of(front_end: str) -> type[OwnData] | None:
    return resolve_name(_OWN_DATA[front_end]) if front_end in _OWN_DATA else None
