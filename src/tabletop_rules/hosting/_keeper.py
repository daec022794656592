"""What all of one front end's calls share: the database, the clock, and the matches in memory."""

import logging
import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from .. import UsageError
from ..core._internal import N_
from . import _upgrades
from ._database import Database
from ._errors import Damaged, Refused, StorageError
from ._matches import Matches
from ._room import Room
from ._settings import Settings
from ._stages import IN_USE
from ._state import State, load
from ._store import RoomRow, Transaction
from ._stored_room import StoredRoom

X = TypeVar("X")

_log = logging.getLogger("tabletop_rules")

#: The seconds after which a room that raised is ticked again: at first, and at most.
_FIRST_RETRY, _LAST_RETRY = 60, 3600
#: A commit costs more than a room's tick, so rooms share a transaction for this many seconds.
_BATCH = 0.02


class Keeper:
    def __init__(
        self, url: str, front_end: str, settings: Settings, clock: Callable[[], float]
    ) -> None:
        self.front_end = front_end
        self.settings = settings
        self._clock = clock
        self.matches = Matches(settings.extra)
        self.database = Database(url)
        self._latest = -math.inf
        self._started = self.now()
        #: Whether some rooms may have been saved at a time that has yet to come.
        self._may_be_ahead = True
        self._retries: dict[int, float] = {}

    def prepare(self) -> None:
        """Make or upgrade the tables."""
        try:
            with self.database.transaction() as store:
                _upgrades.prepare(store.connection, self.now(), create=True)
        finally:
            self.database.disconnect()  # A server may fork before the first call.

    def now(self) -> float:
        now = self._clock() if callable(self._clock) else None
        if not isinstance(now, int | float):
            raise UsageError("clock is a function that gives seconds, such as time.time.")
        if now < self._latest - self.settings.pace:
            self._may_be_ahead = True
            self._latest = now
            self._started = min(self._started, now)
        self._latest = max(self._latest, now)
        return now

    @contextmanager
    def room(
        self, store: Transaction, row: RoomRow, *, afresh: bool = False, patient: bool = False
    ) -> Iterator[tuple[Room, StoredRoom]]:
        """A locked row as a room: what can be done in it, and how it is saved."""
        self._check_own(row)
        stored = StoredRoom(store, row, self.settings, self.matches, self.now(), afresh=afresh)
        try:
            stored.make_up_for_downtime(self._started, again=patient)
            yield Room(stored, self.settings), stored
        except Exception:
            stored.give_back()
            raise
        finally:
            stored.is_locked = False

    def move(self, name: str, to: str) -> None:
        """Give a room another name. Of two rooms, the one in use gets the other's past matches."""
        with self.database.transaction() as store:
            rows = {each: store.lock_room(each) for each in sorted({name, to})}
            old, new = rows[name], rows[to]
            if not old or old is new:
                return
            for row in filter(None, rows.values()):
                self._check_own(row)
            if new and _is_in_use(new) and _is_in_use(old):
                raise Refused("in-use", "A table is open under both ids.")
            if new and _is_in_use(new):
                store.hand_down(old.number, heir=new.number)
                return
            if new:
                store.hand_down(new.number, heir=old.number)
            store.save_room(old.number, name=to, version=old.version + 1)
            store.drop_refs(old.number)

    def tick(self, work: Callable[[Transaction, RoomRow], X]) -> list[X]:
        """Work on each room that is due. One that is locked, or fails, holds up no other."""
        now = self.now()
        with self.database.transaction() as store:
            due = list(store.due_rooms(self.front_end, now))
            if self._may_be_ahead:
                ahead = store.rooms_ahead_of(self.front_end, now + self.settings.pace)
                due = list(dict.fromkeys([*due, *ahead]))
                self._may_be_ahead = bool(ahead)
        waiting = deque(due)
        results = []
        # After a failure, the rooms that shared its transaction each get their own.
        suspects = 0
        while waiting:
            taken: list[int] = []
            try:
                results += self._tick_some(work, waiting, taken, alone=suspects > 0)
                suspects -= 1
            except Exception as error:
                if len(taken) > 1:
                    waiting.extendleft(reversed(taken))
                    suspects = len(taken)
                elif not self._put_off(taken[0], error):
                    break
        return results

    def _check_own(self, row: RoomRow) -> None:
        if row.front_end != self.front_end:
            raise Refused("other-front-end", N_("That room belongs to another front end."))

    def _tick_some(
        self,
        work: Callable[[Transaction, RoomRow], X],
        waiting: deque[int],
        taken: list[int],
        *,
        alone: bool,
    ) -> list[X]:
        """Move rooms from `waiting` to `taken`, for as long as one transaction should last."""
        results = []
        until = time.monotonic() + (0 if alone else _BATCH)
        taken.append(waiting.popleft())
        with self.database.transaction() as store:
            while True:
                if row := store.lock_room_if_free(taken[-1]):
                    results.append(work(store, row))
                if not waiting or time.monotonic() >= until:
                    break
                taken.append(waiting.popleft())
        for number in taken:
            self._retries.pop(number, None)
        return results

    def _put_off(self, number: int, error: Exception) -> bool:
        """Log a room's failure, and leave it alone for a while. Says if the database works."""
        _log.error("Room number %d failed.", number, exc_info=error)
        retry = min(_LAST_RETRY, 2 * self._retries.get(number, _FIRST_RETRY / 2))
        self._retries[number] = retry
        try:
            with self.database.transaction() as store:
                if store.lock_room_if_free(number):
                    now = self.now()
                    due = None if isinstance(error, Damaged) else now + retry
                    store.save_room(number, due=due, at=now)
        except StorageError:
            return False
        return True


def _is_in_use(row: RoomRow) -> bool:
    return load(row.state, State).stage in IN_USE
