"""The tables, and every statement that is run on them."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import RLock
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from .. import TabletopError, UsageError
from . import _upgrades

SCHEMA_VERSION = 2
#: How long a message's ref and a delivery's key are kept, at the least.
_MEMORY = 30 * 24 * 3600
_LOCK_TIMEOUT = 60

_Id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_tables = sa.MetaData()
_schema = sa.Table("tabletop_schema", _tables, sa.Column("version", sa.Integer, nullable=False))
_rooms = sa.Table(
    "tabletop_rooms",
    _tables,
    sa.Column("number", _Id, primary_key=True),
    sa.Column("name", sa.Text, nullable=False, unique=True),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("due", sa.Double, index=True),
)
_members = sa.Table(
    "tabletop_members",
    _tables,
    sa.Column("room", _Id, primary_key=True),
    sa.Column("person", sa.Text, primary_key=True, index=True),
)
_matches = sa.Table(
    "tabletop_matches",
    _tables,
    sa.Column("number", _Id, primary_key=True),
    sa.Column("token", sa.Text, nullable=False, unique=True),
    sa.Column("room", _Id, nullable=False, index=True),
    sa.Column("head", sa.Text, nullable=False),
)
_entries = sa.Table(
    "tabletop_entries",
    _tables,
    sa.Column("token", sa.Text, primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
    sa.Column("entry", sa.Text, nullable=False),
)
_messages = sa.Table(
    "tabletop_messages",
    _tables,
    sa.Column("id", _Id, primary_key=True),
    sa.Column("room", _Id, nullable=False, index=True),
    sa.Column("replaces", _Id),
    sa.Column("ref", sa.Text),
    sa.Column("at", sa.Double, nullable=False),
    sqlite_autoincrement=True,
)
_deliveries = sa.Table(
    "tabletop_deliveries",
    _tables,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("room", _Id, nullable=False, index=True),
    sa.Column("at", sa.Double, nullable=False),
)

# The statements of every move are built once, since building one costs more than running it.
_TEXT, _NUMBER = sa.bindparam("x", type_=sa.Text()), sa.bindparam("x", type_=_Id)
_ROOMS = sa.select(_rooms.c.number, _rooms.c.name, _rooms.c.state)
_ROOM = _ROOMS.with_for_update()
_ROOM_BY = {str: _ROOM.where(_rooms.c.name == _TEXT), int: _ROOM.where(_rooms.c.number == _NUMBER)}
_SAVE_ROOM = _rooms.update().where(_rooms.c.number == _NUMBER)
_DUE = sa.select(_rooms.c.number).where(_rooms.c.due <= sa.bindparam("x")).order_by(_rooms.c.due)
_SEEN = sa.select(_deliveries.c.at).where(_deliveries.c.digest == _TEXT)
_MESSAGE = sa.select(_messages).where(_messages.c.id == _NUMBER)
_SET_REF = _messages.update().where(_messages.c.id == _NUMBER)
_ADD_ENTRY, _ADD_MESSAGE, _ADD_KEY = _entries.insert(), _messages.insert(), _deliveries.insert()


class StorageError(TabletopError, RuntimeError):
    """The database cannot be used, or something stored in it cannot be read."""


class RoomRow(NamedTuple):
    number: int
    name: str
    state: str


class Store:
    def __init__(self, url: str) -> None:
        try:
            dialect = sa.make_url(url).get_backend_name()
        except sa.exc.ArgumentError:
            dialect = ""
        self._lock: AbstractContextManager[object] = nullcontext()
        if dialect == "sqlite":
            # It has one writer at a time, and threads queue for a lock faster than for the file.
            self._lock = RLock()
            options = {"check_same_thread": False, "timeout": _LOCK_TIMEOUT}
            self._engine = sa.create_engine(url, poolclass=sa.StaticPool, connect_args=options)
            sa.event.listen(self._engine, "connect", _set_up_sqlite)
            sa.event.listen(self._engine, "begin", lambda c: c.exec_driver_sql("BEGIN IMMEDIATE"))
        elif dialect == "postgresql":
            self._engine = sa.create_engine(url, pool_pre_ping=True)
        else:
            raise UsageError("A host takes a URL: sqlite:///games.db or postgresql+psycopg://...")
        self._engine.hide_parameters = True  # They hold seeds and hands.
        try:
            with self.transaction() as transaction:
                transaction.create_tables()
        except StorageError:
            self.close()
            raise

    @contextmanager
    def transaction(self) -> Iterator["Transaction"]:
        try:
            with self._lock, self._engine.begin() as connection:
                yield Transaction(connection)
        except sa.exc.DBAPIError as error:
            raise StorageError(f"The database failed: {error.orig}") from error

    def close(self) -> None:
        self._engine.dispose()


def _set_up_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # We begin each transaction ourselves.
    until = time.monotonic() + _LOCK_TIMEOUT
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:  # This statement does not wait for a lock.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > until:
                raise
            time.sleep(0.01)
    connection.execute("PRAGMA synchronous = FULL")


class Transaction:
    def __init__(self, connection: sa.Connection) -> None:
        self._connection = connection
        self._run = connection.execute
        self._postgres = connection.dialect.name == "postgresql"

    def create_tables(self) -> None:
        if self._postgres:  # Processes that start together take turns.
            self._run(sa.select(sa.func.pg_advisory_xact_lock(sa.func.hashtext(_schema.name))))
        if not sa.inspect(self._connection).has_table(_schema.name):
            _tables.create_all(self._connection)
            self._run(_schema.insert(), {"version": SCHEMA_VERSION})
        version = self._run(sa.select(_schema.c.version)).scalar()
        if version == 1:
            self._upgrade_from_1()
        elif version != SCHEMA_VERSION:
            raise StorageError(
                f"The database has schema version {version}, and this release knows version "
                f"{SCHEMA_VERSION}. Upgrade tabletop-rules to open a newer one."
            )

    def _upgrade_from_1(self) -> None:
        """It is part of one transaction, so it happens whole or not at all."""
        for number, _, state in self._run(_ROOM).all():
            if upgraded := _upgrades.room_from_1(state):
                self.save_room(number, state=upgraded)
        self._run(_rooms.update().where(_rooms.c.due.is_not(None)).values(due=0))
        self._run(_schema.update().values(version=2))

    def lock_room(self, room: str | int) -> RoomRow | None:
        """A room, by name or number. No other transaction can have it until this one ends."""
        row = self._run(_ROOM_BY[str if isinstance(room, str) else int], {"x": room}).first()
        return RoomRow(*row) if row else None

    def add_room(self, name: str) -> None:
        insert: Any = postgresql.insert if self._postgres else sqlite.insert
        self._run(insert(_rooms).on_conflict_do_nothing(), {"name": name, "state": "{}"})

    def save_room(self, room: int, **columns: str | float | None) -> None:
        self._run(_SAVE_ROOM, {"x": room, **columns})

    def due_rooms(self, now: float) -> Sequence[int]:
        return self._run(_DUE, {"x": now}).scalars().all()

    def set_members(self, room: int, users: set[str]) -> None:
        self._run(_members.delete().where(_members.c.room == room))
        if users:
            self._run(_members.insert(), [{"room": room, "person": user} for user in users])

    def rooms_of(self, user: str) -> list[RoomRow]:
        found = _ROOMS.join(_members, _members.c.room == _rooms.c.number).order_by(_rooms.c.number)
        return [RoomRow(*row) for row in self._run(found.where(_members.c.person == user))]

    def add_match(self, room: int, token: str, head: str) -> None:
        self._run(_matches.insert(), {"room": room, "token": token, "head": head})

    def tokens(self, room: int) -> Sequence[str]:
        found = sa.select(_matches.c.token).where(_matches.c.room == room)
        return self._run(found.order_by(_matches.c.number)).scalars().all()

    def head(self, token: str) -> str | None:
        return self._run(sa.select(_matches.c.head).where(_matches.c.token == token)).scalar()

    def add_entries(self, token: str, start: int, entries: Sequence[str]) -> None:
        rows = [{"token": token, "position": at, "entry": e} for at, e in enumerate(entries, start)]
        if rows:
            self._run(_ADD_ENTRY, rows)

    def entries(self, token: str, start: int = 0) -> Sequence[str]:
        found = sa.select(_entries.c.entry).order_by(_entries.c.position)
        found = found.where(_entries.c.token == token, _entries.c.position >= start)
        return self._run(found).scalars().all()

    def add_message(self, room: int, replaces: int | None, now: float) -> int:
        result = self._run(_ADD_MESSAGE, {"room": room, "replaces": replaces, "at": now})
        assert result.inserted_primary_key
        return int(result.inserted_primary_key[0])

    def message(self, id: int) -> Any:
        """A message's `room`, `replaces` and `ref`, or `None`."""
        return self._run(_MESSAGE, {"x": id}).first()

    def set_ref(self, id: int, ref: str) -> None:
        self._run(_SET_REF, {"x": id, "ref": ref})

    def was_delivered(self, digest: str) -> bool:
        return self._run(_SEEN, {"x": digest}).first() is not None

    def add_delivery(self, room: int, digest: str, now: float) -> None:
        self._run(_ADD_KEY, {"digest": digest, "room": room, "at": now})

    def prune(self, room: int, now: float) -> None:
        for table in (_messages, _deliveries):
            self._run(table.delete().where(table.c.room == room, table.c.at < now - _MEMORY))
