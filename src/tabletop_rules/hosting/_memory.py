"""The rooms that a process keeps at hand, so that neither a move nor a visit replays a match."""

from collections import OrderedDict
from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

from .. import Match
from ..core import SomeGame
from ..live import PastMatch, Referee
from ..live._room_state import RoomState

#: The most rooms with a match in play, and the most others. Each loses its least recently used.
_PLAYING, _OTHERS = 10_000, 200


class Kept(NamedTuple):
    """A room's match, and all else of it as it was when its row had that `version` and `text`."""

    token: str
    match: Match[SomeGame] | None
    version: int | None = None
    text: str = ""
    state: RoomState | None = None
    referee: Referee[SomeGame] | None = None
    past: Sequence[PastMatch] | None = None


class Memory:
    """A room is out of it while in use, and comes back after the commit, so no failure lingers."""

    def __init__(self) -> None:
        self._playing: OrderedDict[int, Kept] = OrderedDict()
        self._others: OrderedDict[int, Kept] = OrderedDict()
        self._lock = Lock()

    def take(self, room: int) -> Kept | None:
        with self._lock:
            playing = self._playing.pop(room, None)
            other = self._others.pop(room, None)
        return playing or other

    def keep(self, room: int, kept: Kept, *, is_playing: bool) -> None:
        shelf, most = (self._playing, _PLAYING) if is_playing else (self._others, _OTHERS)
        with self._lock:
            shelf[room] = kept
            if len(shelf) > most:
                shelf.popitem(last=False)
