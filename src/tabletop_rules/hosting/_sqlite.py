"""Looking after SQLite's file and its write-ahead log.

Up to 3.51.2, SQLite can lose commits if one connection starts a checkpoint just as another begins
the log anew ("The WAL-Reset Bug", https://sqlite.org/wal.html). Its automatic checkpoints run while
others write, so they are off. Ours run while a second connection keeps every writer out.
"""

import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

#: A log that has grown past this many bytes is copied into the file.
_LOG_BYTES = 4 * 2**20
#: The log's header, and that of each page in it.
_LOG_HEADER, _PAGE_HEADER = 32, 24
#: The seconds to wait for a turn to make a checkpoint, and for readers to let go of the log.
_TURN, _READERS = 0.05, 3


def set_up(connection: sqlite3.Connection, timeout: float) -> None:
    connection.isolation_level = None  # We begin each transaction ourselves.
    until = time.monotonic() + timeout
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:  # This statement does not wait for a lock.
            if not _is_busy(error) or time.monotonic() > until:
                raise
            time.sleep(0.01)
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA wal_autocheckpoint = 0")
    connection.execute(f"PRAGMA journal_size_limit = {_LOG_BYTES}")


def write_a_page(connection: sqlite3.Connection) -> None:
    """Commit a write that changes nothing."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        connection.execute(f"PRAGMA user_version = {version}")


class File:
    def __init__(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path))
        self._log = Path(f"{self.path}-wal")
        #: The log's size at the last checkpoint.
        self._checked = 0

    def create(self) -> None:
        """Make it for its owner alone, unless it exists. SQLite gives the log the same mode."""
        with suppress(OSError):  # If it cannot be made, connecting says why.
            self.path.touch(mode=0o600, exist_ok=False)

    def keep_log_short(self, connection: sqlite3.Connection) -> None:
        """Call it after a commit, which stands whatever happens here."""
        with suppress(OSError, sqlite3.Error):
            size = self._log.stat().st_size
            if size <= _LOG_BYTES:
                self._checked = 0
            elif size != self._checked:
                self._checkpoint(connection)
                self._checked = size

    def empty_log(self, connection: sqlite3.Connection) -> bool:
        """Cut off all the old pages in the log, and say if that was done. It holds up no host."""
        (page,) = connection.execute("PRAGMA page_size").fetchone()
        one_page = _LOG_HEADER + _PAGE_HEADER + page
        connection.execute("PRAGMA journal_size_limit = 0")
        until = time.monotonic() + _READERS
        try:
            while time.monotonic() < until:
                if self._begin_log_anew(connection) and self._log.stat().st_size <= one_page:
                    return True
                time.sleep(_TURN)
            return False
        finally:
            connection.execute(f"PRAGMA journal_size_limit = {_LOG_BYTES}")

    def _begin_log_anew(self, connection: sqlite3.Connection) -> bool:
        """The first write after a whole checkpoint does that, unless someone is reading."""
        try:
            is_whole = self._checkpoint(connection)
        except sqlite3.OperationalError as error:
            if not _is_busy(error):
                raise
            return False
        if is_whole:
            write_a_page(connection)
        return is_whole

    def _checkpoint(self, connection: sqlite3.Connection) -> bool:
        """Copy the log into the file, and say if all of it could be."""
        existing = f"{self.path.as_uri()}?mode=rw"
        with closing(sqlite3.connect(existing, _TURN, uri=True)) as gate:
            gate.execute("BEGIN IMMEDIATE")
            busy, pages, copied = connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        return not busy and copied == pages


def _is_busy(error: sqlite3.OperationalError) -> bool:
    return error.sqlite_errorname.startswith("SQLITE_BUSY")
