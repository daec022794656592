"""Upkeep of a database of rooms, while its hosts run or not."""

import os
import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import sqlalchemy as sa
from attrs import evolve

from .. import UsageError
from ..core._errors import as_int, check_kind
from ..live import PastMatch, Refused
from ..live._errors import check_id
from ..live._room import DAY
from ..live._settings import Offer, settings
from . import _matches, _removal, _reports, _tables, _upgrades
from ._database import Database
from ._errors import Damaged, StorageError
from ._memory import Memory
from ._removal import Removed
from ._reports import Health, KnownUser, RoomSummary
from ._store import RoomRow, Transaction
from ._stored_room import StoredRoom
from ._uptime import read_clock

#: The seconds to wait for another program that is writing to a SQLite file.
_PATIENCE = 5


class Operator:
    """The calls behind the `rooms` commands, for the rooms of every front end.

    It makes no database. Only a call that changes something upgrades an older one. `games` is as
    for `Host`, and is needed only to write the records of games that are not installed tidily.
    """

    def __init__(
        self,
        url: str = "sqlite:///tabletop-rules.db",
        *,
        games: Iterable[Offer] | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._database = Database(url, _PATIENCE)
        self._settings = settings(games, deadline=120, pace=3)
        self._now = partial(read_clock, clock)
        self._now()
        if self._database.path and not self._database.path.exists():
            raise StorageError(f"There is no database at {self._database.path}.")

    def rooms(self) -> list[RoomSummary]:
        """Every room, oldest first."""
        with self._transaction(commit=False) as store:
            return _reports.rooms(store)

    def health(self) -> Health:
        """Whether the rooms are being served. Raises `StorageError` if the database fails."""
        with self._transaction(commit=False) as store:
            found = _reports.health(store, self._now())
        self._database.check_writable()
        return found

    def users(self, *, name: str = "", room: str | None = None) -> list[KnownUser]:
        """Who has sat where: everyone, those whose name holds `name`, or those of one room."""
        check_kind("name", name, str, "a string")
        with self._transaction(commit=False) as store:
            number = None if room is None else _found(store.read_room, room).number
            return _reports.users(store, name, number)

    def finished(self, room: str | None = None, *, since: float | None = None) -> list[PastMatch]:
        """The finished and stopped matches, oldest first: of one room, or ended `since` a time."""
        since = as_int(since)
        if not isinstance(since, int | float | None):
            raise UsageError("since is a time in seconds, or None.")
        with self._transaction(commit=False) as store:
            number = None if room is None else _found(store.read_room, room).number
            return _reports.finished(store, self._settings.extra, number, since)

    def export(self, room: str) -> list[str]:
        """The records of a room's matches, oldest first, and with the one in play."""
        with self._transaction(commit=False) as store:
            row = _found(store.read_room, room)
            return _matches.records_of(store, row, self._settings.extra, in_play=True)

    def stop(self, room: str) -> bool:
        """Close a room's lobby or stop its match, even a damaged one. Says if there was one."""
        with self._transaction(commit=True) as store:
            row = _found(store.lock_room, room)
            arguments = store, row, self._settings, Memory(), self._now()
            try:
                stored = StoredRoom(*arguments)
                stored.load_match()
                stored.room.stop(None)
            except Refused:
                return False
            except Damaged:
                stored = StoredRoom(*arguments, afresh=True)
            stored.own_due = min(row.at, stored.room.now)  # Its front end has the players to tell.
            stored.save()
        return True

    def forget(self, user: str, *, dry_run: bool = False) -> Removed:
        """Remove a user's id and names. Their matches still replay, under a neutral name."""
        check_id("user", user)
        return self._remove(lambda store: _removal.forget(store, user), dry_run=dry_run)

    def forget_name(self, room: str, name: str, *, dry_run: bool = False) -> Removed:
        """Remove a name from a room's matches that have no users, as release 0.1.0 stored them."""
        check_kind("name", name, str, "a string")

        def work(store: Transaction) -> Removed:
            return _removal.forget_name(store, _found(store.lock_room, room), name)

        return self._remove(work, dry_run=dry_run)

    def prune(self, days: float, *, dry_run: bool = False) -> Removed:
        """Remove the rooms and matches in which nothing has happened for that many days."""
        days = as_int(days)
        if not (isinstance(days, int | float) and 0 <= days < 1e9):
            raise UsageError("days is a number from 0.")
        before = self._now() - days * DAY
        return self._remove(lambda store: _removal.prune(store, before), dry_run=dry_run)

    def scrub(self) -> None:
        """Wipe what has been removed from SQLite's files, if the removal itself could not."""
        if not self._database.is_sqlite:
            raise UsageError("PostgreSQL keeps its own files. There, run: VACUUM FULL")
        self._database.scrub()

    def backup(self, path: str | os.PathLike[str]) -> None:
        """Copy a SQLite database whole, with nothing deleted left in it, to a file that is new."""
        if not self._database.is_sqlite:
            raise UsageError("Back up PostgreSQL with its own tool: pg_dump --format=custom")
        check_kind("path", path, str | os.PathLike, "a file's path")
        target = Path(path)
        if os.path.lexists(target):
            raise UsageError(f"{target} exists, and a backup replaces no file.")
        with self._database.transaction(commit=False) as store, self._database.failing():
            if not sa.inspect(store.connection).has_table(_tables.schema.name):
                raise StorageError(_upgrades.NO_ROOMS)
        draft = target.absolute().with_name(f".{secrets.token_hex(8)}.tmp")
        try:
            draft.touch(mode=0o600, exist_ok=False)  # It holds every hand.
            self._database.copy_to(draft)
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.rename(target)
        except OSError as error:
            raise StorageError(f"{target} cannot be written: {error.strerror}") from error
        finally:
            with suppress(OSError):
                draft.unlink()

    def close(self) -> None:
        """Close the connections to the database."""
        self._database.close()

    @contextmanager
    def _transaction(self, *, commit: bool) -> Iterator[Transaction]:
        with self._database.transaction(commit=commit) as store:
            with self._database.failing():
                _upgrades.prepare(store.connection, self._now(), create=False)
            yield store

    def _remove(self, work: Callable[[Transaction], Removed], *, dry_run: bool) -> Removed:
        with self._transaction(commit=not dry_run) as store:
            removed = work(store)
        if dry_run:
            return removed
        try:
            self._database.scrub()
        except StorageError as error:
            copies = (
                f"Copies of it in the database's files. {str(error).rstrip('.')}. "
                "When that is mended, run: tabletop-rules rooms scrub"
            )
            return evolve(removed, remaining=(*removed.remaining, copies))
        return removed


def _found(find: Callable[[str], RoomRow | None], room: str) -> RoomRow:
    check_id("room", room)
    if not (row := find(room)):
        raise UsageError(f"There is no room '{room}'.")
    return row
