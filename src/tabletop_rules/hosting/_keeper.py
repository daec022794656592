"""What all of one front end's calls share: the database, the clock, and the matches in memory."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from ..core import N_
from . import _upgrades
from ._database import Database
from ._errors import Refused, ServedElsewhere, StorageError, Unplayable
from ._matches import Matches
from ._room import Room
from ._settings import Settings
from ._stages import IN_USE
from ._state import State, load
from ._store import RoomRow, Transaction
from ._stored_room import StoredRoom
from ._uptime import Uptime

X = TypeVar("X")

_log = logging.getLogger("tabletop_rules")

#: The seconds after which a room that could not be served is tried again.
_RETRY = 2
#: Finding that a room is stuck takes time, so each that rests adds this much to their wait.
_RETRY_EACH = 0.1
#: A commit costs more than a room's tick, so rooms share a transaction for this many seconds.
_BATCH = 0.02


class _Rest(NamedTuple):
    """This process leaves a room alone until then, or until it has another version."""

    version: int
    since: float
    until: float


class Keeper:
    def __init__(
        self, database: Database, front_end: str, settings: Settings, clock: Callable[[], float]
    ) -> None:
        self.front_end = front_end
        self.settings = settings
        self.matches = Matches(settings.extra)
        self.database = database
        self._uptime = Uptime(front_end, settings, database, clock)
        # In memory, so that one process's trouble holds up neither another nor its successor.
        self._resting: dict[int, _Rest] = {}

    def prepare(self) -> None:
        """Make or upgrade the tables, and make sure that they can be written to."""
        try:
            with self.database.transaction() as store:
                _upgrades.prepare(store.connection, self._uptime.read_clock(), create=True)
                store.save_room(0, version=0)  # No room has that number.
        finally:
            self.database.disconnect()  # A server may fork before the first call.

    def now(self) -> float:
        return self._uptime.now()

    @contextmanager
    def room(
        self, store: Transaction, row: RoomRow, *, afresh: bool = False
    ) -> Iterator[tuple[Room, StoredRoom]]:
        """A locked row as a room: what can be done in it, and how it is saved."""
        self._check_own(row)
        stored = StoredRoom(store, row, self.settings, self.matches, self.now(), afresh=afresh)
        try:
            if stored.state.stage in IN_USE:
                self._make_up_for_outages(store, stored)
            yield Room(stored, self.settings), stored
        except Exception:
            stored.give_back()
            raise
        finally:
            stored.is_locked = False
        if stored.state.stuck:
            self._rest(row.number, stored.version, is_stuck=True)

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
        due = self._due()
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
                elif not self._put_off(taken[0], due[taken[0]], error):
                    break
        return results

    def _due(self) -> dict[int, int]:
        """The rooms to tick, with their versions. Those that have rested come last."""
        uptime = self._uptime
        with self.database.transaction() as store:
            now = uptime.tick(store)
            due = store.due_rooms(self.front_end, now)
            if uptime.may_be_behind:
                ahead = store.rooms_ahead_of(self.front_end, now + self.settings.pace)
                due |= ahead
                uptime.may_be_behind = bool(ahead)
        resting = {
            n: rest for n, rest in self._resting.copy().items() if due.get(n) == rest.version
        }
        self._resting = resting
        fresh = [number for number in due if number not in resting]
        rested = [number for number, rest in resting.items() if not rest.since <= now < rest.until]
        return {number: due[number] for number in [*fresh, *rested]}

    def _make_up_for_outages(self, store: Transaction, stored: StoredRoom) -> None:
        if self._uptime.is_for_another(store, stored.state, stored.now):
            raise ServedElsewhere("The room's game is not installed here. Another host has it.")
        if stored.state.stuck and stored.fault():
            return
        for since, until in self._uptime.outages(store, stored.state, stored.row.at):
            stored.stand_still(since, min(until, stored.now))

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
        return results

    def _put_off(self, number: int, version: int, error: Exception) -> bool:
        """Log a room's failure once, and let it rest. Says whether to go on with the others."""
        if number not in self._resting and not isinstance(error, ServedElsewhere):
            _log.error("Room number %d failed.", number, exc_info=error)
        self._rest(number, version, is_stuck=isinstance(error, Unplayable))
        return isinstance(error, Unplayable) or not isinstance(error, StorageError)

    def _rest(self, number: int, version: int, *, is_stuck: bool) -> None:
        now = self.now()
        wait = _RETRY + _RETRY_EACH * len(self._resting) if is_stuck else _RETRY
        self._resting[number] = _Rest(version, now, now + wait)


def _is_in_use(row: RoomRow) -> bool:
    return load(row.state, State).stage in IN_USE
