"""Connections and transactions, on SQLite and on PostgreSQL."""

import logging
import math
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from threading import RLock
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname
from weakref import WeakSet

import sqlalchemy as sa

from .. import UsageError
from . import _sqlite
from ._errors import StorageError
from ._store import Transaction

_log = logging.getLogger("tabletop_rules")

#: An outage is over once a write has been committed, and nothing has failed for so many seconds.
_CALM = 30
#: Seconds to wait: for SQLite's one writer, for a room in PostgreSQL, and for a connection to it.
FILE_TIMEOUT, ROOM_TIMEOUT, CONNECT_TIMEOUT = 60, 5, 10

#: The size of SQLite's log is looked at after so many rows have changed.
_ROWS = 128
_URLS = "sqlite:///games.db, sqlite:////absolute/games.db or postgresql+psycopg://user@host/name"


class Database:
    """Nothing is opened until the first transaction. `timeout` is for SQLite's one writer."""

    def __init__(self, url: str, timeout: float = FILE_TIMEOUT) -> None:
        address = _parsed(url)
        self.is_sqlite = address.get_backend_name() == "sqlite"
        in_memory = address.database in (None, "", ":memory:", "file::memory:") or "memory" in str(
            address.query
        )
        #: SQLite's file, unless it is in memory.
        self.path = _path(address) if self.is_sqlite and not in_memory else None
        self._file = _sqlite.File(self.path) if self.path else None
        self._engine = _engine(address, timeout)
        if self._file and address.query.get("mode") not in ("ro", "rw"):
            create = self._file.create
            sa.event.listen(self._engine, "do_connect", lambda *_: create())
        #: How often it has failed.
        self.failures = 0
        self._reported = -math.inf
        self._has_written = True
        self._seen: object = None
        self._changes = 0
        self._held: tuple[sa.Connection, Any] | None = None
        self._begin = "BEGIN IMMEDIATE"
        if not self.is_sqlite:
            self._begin = f"SET LOCAL lock_timeout = {round(1000 * ROOM_TIMEOUT)}"
        self._errors = sa.exc.SQLAlchemyError, self._engine.dialect.loaded_dbapi.Error
        # SQLite has one writer at a time, and threads queue for a lock faster than for the file.
        self.lock = RLock()
        self._process = os.getpid()
        self._inherited: list[object] = []
        self._reopens = not (self.is_sqlite and in_memory)
        if self.is_sqlite and self._reopens:
            _files.add(self)

    @contextmanager
    def transaction(self, *, commit: bool = True) -> Iterator[Transaction]:
        """All or nothing. Without `commit`, nothing."""
        with self._turn():
            try:
                connection, driver = self._connect()
                transaction = Transaction(connection, driver.cursor(), self._failure)
            except self._errors as error:
                raise self._failure(error) from error
            if self.is_sqlite and driver.in_transaction:
                raise UsageError("This thread has a room locked already. End that block first.")
            try:
                transaction.run(self._begin)
                yield transaction
                self._end(driver.commit if commit else driver.rollback)
            except BaseException:
                self._roll_back(connection)
                raise
            finally:
                if not self.is_sqlite:
                    connection.close()
            if commit and transaction.written:
                self._has_written = True
            if self._file and commit and abs(driver.total_changes - self._changes) >= _ROWS:
                self._changes = driver.total_changes
                self._file.keep_log_short(driver)
        keeping = [keep for _, keep in transaction.kept.values()]
        for action in [*keeping, *transaction.afterwards] if commit else ():
            action()

    def report(self, error: Exception) -> None:
        """Log one line for an outage, however often it is met."""
        now = time.monotonic()
        if self._has_written and now - self._reported > _CALM:
            _log.error("%s. Tables wait, and nobody loses time.", str(error).rstrip("."))
        self._has_written = False
        self._reported = now

    @contextmanager
    def failing(self) -> Iterator[None]:
        """Turn an error of the database's into a `StorageError`."""
        try:
            yield
        except self._errors as error:
            raise self._failure(error) from error

    def has_changed_elsewhere(self) -> bool:
        """Whether another process may have committed since the last call."""
        if not self.is_sqlite:
            return True
        with self._directly() as connection:
            before = self._seen
            self._seen = connection, connection.execute("PRAGMA data_version").fetchone()
        return self._seen != before

    def check_writable(self) -> None:
        """Raise `StorageError` if SQLite cannot commit a write, as when its disk is full."""
        if self.is_sqlite:
            with self._directly() as connection:
                _sqlite.write_a_page(connection)

    def scrub(self) -> None:
        """Leave nothing deleted in SQLite's free pages or its log, or raise `StorageError`."""
        if not self._file:
            return
        with self._directly() as connection:
            try:
                connection.execute("VACUUM")
            except sqlite3.Error:
                with suppress(sqlite3.Error):
                    self._file.empty_log(connection)  # The attempt may have filled the disk.
                raise
            if not self._file.empty_log(connection):
                raise StorageError(f"Another program has a read of {self.path} open.")

    def copy_to(self, path: Path) -> None:
        """Write a SQLite database, less all that is deleted, into an empty file."""
        with self._directly() as connection:
            connection.execute("VACUUM INTO ?", (str(path),))

    def disconnect(self) -> None:
        """Close the connections, if they can be opened again."""
        if self._reopens:
            self.close()

    def close(self) -> None:
        with self._turn(), self.failing():
            if held := self._held:
                self._held = None
                held[0].close()
            self._engine.dispose()

    def _connect(self) -> tuple[sa.Connection, Any]:
        """A connection, and the driver's own under it.

        SQLite's one is held, since taking it from the pool costs half a tick.
        """
        if self._held:
            return self._held
        connection = self._engine.connect()
        both = connection, connection.connection.driver_connection
        self._held = both if self.is_sqlite else None
        return both

    def _end(self, how: Callable[[], None]) -> None:
        try:
            how()
        except self._errors as error:
            raise self._failure(error) from error

    def _roll_back(self, connection: sa.Connection) -> None:
        try:
            connection.connection.rollback()
        except self._errors:  # It is the connection that has failed.
            self._held = None
            connection.invalidate()

    def _failure(self, error: Exception) -> StorageError:
        self.failures += 1
        if isinstance(error, sa.exc.TimeoutError):
            return StorageError("The database's pool is exhausted: no connection is free.")
        cause = getattr(error, "orig", None) or error
        name = f"The database {self.path}" if self.path else "The database"
        return StorageError(f"{name} failed: {' '.join(str(cause).split())}")

    @contextmanager
    def _directly(self) -> Iterator[sqlite3.Connection]:
        """SQLite's own connection, for what cannot be done in a transaction."""
        with self._turn(), self.failing():
            _, driver = self._connect()
            assert isinstance(driver, sqlite3.Connection)
            yield driver

    def _turn(self) -> AbstractContextManager[object]:
        if self._process != os.getpid() and self._reopens:
            # These are the parent's connections. Even closing them here would harm it.
            self._inherited += [self._engine.pool, self._held]
            self._held = None
            self._engine.dispose(close=False)
            self._process = os.getpid()
        return self.lock if self.is_sqlite else nullcontext()


def _parsed(url: object) -> sa.URL:
    """The error never quotes the URL, which may hold a password."""
    try:
        address = sa.make_url(url) if isinstance(url, str | sa.URL) else None
    except (sa.exc.ArgumentError, ValueError):
        address = None
    if address is None or address.get_backend_name() not in ("sqlite", "postgresql"):
        raise UsageError(f"A database is given as a URL: {_URLS}")
    if address.get_backend_name() == "sqlite" and (address.host or address.username):
        raise UsageError("A SQLite URL has three slashes before its file: sqlite:///games.db")
    return address


def _path(address: sa.URL) -> Path:
    name = str(address.database)
    if "uri" in address.query and name.startswith("file:"):
        name = url2pathname(urlsplit(name).path)
    return Path(name).absolute()


def _engine(address: sa.URL, timeout: float) -> sa.Engine:
    try:
        if address.get_dialect().is_async:
            raise UsageError(f"The driver of {address.drivername} is asynchronous. Use {_URLS}")
        if address.get_backend_name() == "sqlite":
            engine = _sqlite_engine(address, timeout)
        else:
            engine = _postgres_engine(address)
    except (ImportError, sa.exc.NoSuchModuleError) as error:
        raise UsageError(
            f"The database driver for {address.drivername} is missing ({error}). For PostgreSQL, "
            "run pip install 'psycopg[binary]' and begin the URL with postgresql+psycopg://"
        ) from None
    except UsageError:
        raise
    except (sa.exc.ArgumentError, ValueError, TypeError) as error:
        raise UsageError(f"The database's URL has a wrong option: {error}") from None
    engine.hide_parameters = True  # They hold seeds and hands.
    return engine


def _sqlite_engine(address: sa.URL, timeout: float) -> sa.Engine:
    options = {"check_same_thread": False, "timeout": timeout}
    engine = sa.create_engine(address, poolclass=sa.StaticPool, connect_args=options)
    sa.event.listen(engine, "connect", lambda connection, _: _sqlite.set_up(connection, timeout))
    return engine


def _postgres_engine(address: sa.URL) -> sa.Engine:
    if address.get_driver_name().startswith("psycopg"):
        options = {"connect_timeout": str(CONNECT_TIMEOUT), **address.query}
        address = address.set(query={**options, "client_encoding": "utf8"})
    # A lock on the room is all that we need. A stricter level would fail those who wait for it.
    return sa.create_engine(
        address, isolation_level="READ COMMITTED", pool_pre_ping=True, pool_timeout=CONNECT_TIMEOUT
    )


# A child inherits SQLite's memory of its file locks, but not the locks. Even a new connection there
# can then lose commits, so each file is closed for the moment of a fork.

_files: WeakSet[Database] = WeakSet()
_forking = RLock()
_held: list[Database] = []


def _before_fork() -> None:
    _forking.acquire()
    for database in list(_files):
        database.lock.acquire()
        _held.append(database)
        database.close()


def _after_fork() -> None:
    while _held:
        _held.pop().lock.release()
    _forking.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_before_fork, after_in_parent=_after_fork, after_in_child=_after_fork
    )
