"""The rooms that a process keeps at hand, so that neither a move nor a visit replays a match."""

from collections import OrderedDict
from collections.abc import Sequence
from threading import Lock
from typing import Any, NamedTuple

from .. import Match
from ..core import SomeGame
from ..live import PastMatch, Referee
from ..live._room_state import RoomState

#: The most rooms with a match in play.
_PLAYING = 10_000
#: A finished match of so many events is long. Those that are kept have so many in all.
LONG, _LONG_IN_ALL = 500, 250_000
#: The most other rooms. They are quick to load again.
_OTHERS = 200


class Kept(NamedTuple):
    """A room's match, and all else of it as it was when its row had that `version` and `text`."""

    token: str
    match: Match[SomeGame] | None
    version: int | None = None
    text: str = ""
    state: RoomState | None = None
    referee: Referee[SomeGame] | None = None
    past: Sequence[PastMatch] | None = None
    #: What its front end stores of its own.
    own: Any = None


class _Shelf:
    """Once its rooms weigh more than `most`, it loses the least recently used."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._weight = 0
        self._rooms: OrderedDict[int, tuple[Kept, int]] = OrderedDict()

    def take(self, room: int) -> Kept | None:
        kept, weight = self._rooms.pop(room, (None, 0))
        self._weight -= weight
        return kept

    def __contains__(self, room: int) -> bool:
        return room in self._rooms

    def put(self, room: int, kept: Kept, weight: int = 1) -> None:
        self.take(room)
        self._rooms[room] = kept, weight
        self._weight += weight
        while self._weight > self._most:
            self.take(next(iter(self._rooms)))


class Memory:
    """A room is out of it while in use, and comes back after the commit, so no failure lingers."""

    def __init__(self) -> None:
        self._playing = _Shelf(_PLAYING)
        self._long = _Shelf(_LONG_IN_ALL)
        self._others = _Shelf(_OTHERS)
        self._lock = Lock()

    def __contains__(self, room: int) -> bool:
        return any(room in shelf for shelf in (self._playing, self._long, self._others))

    def take(self, room: int) -> Kept | None:
        with self._lock:
            found = [shelf.take(room) for shelf in (self._playing, self._long, self._others)]
        return next(filter(None, found), None)

    def keep(self, room: int, kept: Kept, *, is_playing: bool) -> None:
        events = len(kept.match._entries) if kept.match else 0
        with self._lock:
            if is_playing:
                self._playing.put(room, kept)
            elif events >= LONG:
                self._long.put(room, kept, events)
            else:
                self._others.put(room, kept)
