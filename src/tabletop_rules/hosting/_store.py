"""The statements that running rooms need, within one transaction.

They go straight to the driver, since SQLAlchemy's cost for each was a quarter of a move.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import sqlalchemy as sa

from ._errors import is_outage

#: How long a message's ref, a delivery's key and a spell are kept, at the least.
_MEMORY = 30 * 24 * 3600


class RoomRow(NamedTuple):
    number: int
    name: str
    state: str
    due: float | None
    front_end: str
    chat: str
    version: int
    at: float
    lease: float | None


class MatchRow(NamedTuple):
    token: str
    room: int
    head: str
    at: float
    started: float | None
    ended: float | None
    players: str | None
    outcome: str | None


class MessageRow(NamedTuple):
    room: int
    replaces: int | None
    ref: str | None


_ROOMS = f"SELECT {', '.join(f'r.{name}' for name in RoomRow._fields)} FROM tabletop_rooms r"
_MATCHES = f"SELECT {', '.join(MatchRow._fields)} FROM tabletop_matches"
_TICKING = "SELECT number, version FROM tabletop_rooms WHERE front_end = ? AND due IS NOT NULL"


class Transaction:
    """`cursor` is the driver's, and `failure` turns its errors into those to raise."""

    def __init__(
        self, connection: sa.Connection, cursor: Any, failure: Callable[[Exception], Exception]
    ) -> None:
        self._failure = failure
        self._error: type[Exception] = connection.dialect.loaded_dbapi.Error
        self.connection = connection
        self._is_sqlite = connection.dialect.name == "sqlite"
        self._cursor = cursor
        #: What to do once it has been committed.
        self.afterwards: list[Callable[[], object]] = []
        #: By number, each room that it has saved as that is in memory, and the call that keeps it.
        self.kept: dict[int, tuple[Any, Callable[[], None]]] = {}
        #: The rooms that it has written, which no other can see yet.
        self.written: set[int] = set()

    def run(self, statement: str, *values: object) -> Any:
        """Run a statement with a `?` for each value, and return the cursor."""
        try:
            self._cursor.execute(
                statement if self._is_sqlite else statement.replace("?", "%s"), values
            )
        except self._error as error:
            raise self._failure(error) from error
        return self._cursor

    def rows(self, statement: str, *values: object) -> list[Any]:
        try:
            return list(self.run(statement, *values).fetchall())
        except self._error as error:
            raise self._failure(error) from error

    def column(self, statement: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(statement, *values)]

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A part of the transaction that is undone alone if it raises."""
        count = len(self.afterwards)
        self.run("SAVEPOINT attempt")
        try:
            yield
        except Exception as error:
            del self.afterwards[count:]
            if is_outage(error):
                raise  # All of the transaction is lost.
            self.run("ROLLBACK TO SAVEPOINT attempt")
            self.run("RELEASE SAVEPOINT attempt")
            raise
        self.run("RELEASE SAVEPOINT attempt")

    # Rooms.

    def read_room(self, room: str | int) -> RoomRow | None:
        """A room, by name or number, as it was last committed."""
        return self._room(room, "")

    def lock_room(self, room: str | int) -> RoomRow | None:
        """As `read_room`, and no other transaction can have the room until this one ends."""
        return self._room(room, " FOR UPDATE")

    def lock_room_if_free(self, room: int) -> RoomRow | None:
        return self._room(room, " FOR UPDATE SKIP LOCKED")

    def all_rooms(self, where: str = "TRUE") -> list[RoomRow]:
        return [RoomRow(*row) for row in self.rows(f"{_ROOMS} WHERE {where} ORDER BY number")]

    def add_room(self, name: str, front_end: str, now: float) -> RoomRow:
        """The room of that name, made if need be, and locked."""
        while not (row := self.lock_room(name)):
            self.run(
                "INSERT INTO tabletop_rooms (name, front_end, at, state, chat, version) "
                "VALUES (?, ?, ?, '{}', '{}', 0) ON CONFLICT DO NOTHING",
                name,
                front_end,
                now,
            )
        return row

    def save_room(self, room: int, **columns: str | float | None) -> None:
        self.written.add(room)
        self._update("tabletop_rooms", columns, "number = ?", room)

    def remove_room(self, room: int) -> None:
        tokens = "SELECT token FROM tabletop_matches WHERE room = ?"
        self.run(f"DELETE FROM tabletop_entries WHERE token IN ({tokens})", room)
        for table in ("matches", "members", "names", "messages", "deliveries"):
            self.run(f"DELETE FROM tabletop_{table} WHERE room = ?", room)
        self.run("DELETE FROM tabletop_rooms WHERE number = ?", room)

    def hand_down(self, room: int, heir: int) -> None:
        """Give a room's past matches to another, and remove it."""
        for table in ("matches", "names"):
            self.run(f"UPDATE tabletop_{table} SET room = ? WHERE room = ?", heir, room)
        self.remove_room(room)
        self.touch(heir)

    def touch(self, room: int) -> None:
        """Have every process load a room afresh."""
        self.run("UPDATE tabletop_rooms SET version = version + 1 WHERE number = ?", room)

    def due_rooms(self, front_end: str, now: float) -> dict[int, int]:
        """The version of each room that has work, by number and longest overdue first."""
        return dict(self.rows(f"{_TICKING} AND due <= ? ORDER BY due", front_end, now))

    def rooms_ahead_of(self, front_end: str, now: float) -> dict[int, int]:
        """As `due_rooms`, for those with work to come that were saved later than `now`."""
        return dict(self.rows(f"{_TICKING} AND at > ? ORDER BY due", front_end, now))

    def has_rooms_in_use(self, front_end: str) -> bool:
        return bool(self.rows(f"{_TICKING} ORDER BY due LIMIT 1", front_end))

    def count_in_use(self, front_end: str) -> int:
        """A lobby and a match always have work to come, if only to expire."""
        (count,) = self.column(f"SELECT count(*) FROM ({_TICKING}) AS ticking", front_end)
        return int(count)

    def versions(self, front_end: str, wanted: Collection[str]) -> dict[str, int]:
        if not wanted:
            return {}
        found = "SELECT name, version FROM tabletop_rooms WHERE front_end = ? AND name IN"
        return dict(self.rows(f"{found} ({', '.join('?' * len(wanted))})", front_end, *wanted))

    def latest_between(self, front_end: str, least: str, most: str, since: float) -> str | None:
        where = "name BETWEEN ? AND ? AND front_end = ? AND at >= ? AND version > 0"
        query = f"SELECT name FROM tabletop_rooms WHERE {where} ORDER BY at DESC LIMIT 1"
        return next(iter(self.column(query, least, most, front_end, since)), None)

    # Spells of service.

    def note_spell(
        self, front_end: str, games: str, began: float, now: float, *, reach: float
    ) -> None:
        """Extend to `now` the like spell that lasted until `reach` or later, or else add one."""
        alike = "front_end = ? AND games = ? AND ended >= ?"
        if not self._update("tabletop_spells", {"ended": now}, alike, front_end, games, reach):
            self.run("DELETE FROM tabletop_spells WHERE ended < ?", now - _MEMORY)
            self._insert(
                "tabletop_spells", front_end=front_end, games=games, began=began, ended=now
            )

    def spells(self, front_end: str, since: float) -> list[tuple[float, float, str]]:
        """When each began and ended, and its games: those that ended after then, earliest first."""
        found = "SELECT began, ended, games FROM tabletop_spells WHERE front_end = ? AND ended > ?"
        return self.rows(f"{found} ORDER BY began", front_end, since)

    # People.

    def set_members(self, room: int, active: Mapping[str, bool], now: float) -> None:
        self.run("DELETE FROM tabletop_members WHERE room = ?", room)
        for user in active:
            self._insert("tabletop_members", room=room, person=user, active=active[user], at=now)

    def rooms_of(self, front_end: str, user: str, *, active: bool, most: int) -> list[RoomRow]:
        """The latest rooms in which a user is playing, or else has played."""
        found = (
            f"{_ROOMS} JOIN tabletop_members m ON m.room = r.number "
            "WHERE m.person = ? AND m.active = ? AND r.front_end = ? ORDER BY m.at DESC LIMIT ?"
        )
        return [RoomRow(*row) for row in self.rows(found, user, active, front_end, most)]

    def is_member(self, room: int, user: str) -> bool:
        found = "SELECT 1 FROM tabletop_members WHERE room = ? AND person = ?"
        return bool(self.rows(found, room, user))

    def add_name(self, room: int, token: str, user: str, name: str) -> None:
        self._insert("tabletop_names", room=room, token=token, person=user, name=name)

    def change_user(self, room: int, user: str, successor: str) -> None:
        self._update("tabletop_names", {"person": successor}, "room = ? AND person = ?", room, user)

    # Matches.

    def add_match(self, room: int, token: str, head: str, now: float) -> None:
        self._insert("tabletop_matches", room=room, token=token, head=head, at=now, started=now)

    def save_match(self, token: str, **columns: str | float | None) -> None:
        self._update("tabletop_matches", columns, "token = ?", token)

    def save_undecided_match(self, token: str, **columns: str | None) -> bool:
        """As `save_match`, unless it has an outcome already. Says whether it had none."""
        return self._update("tabletop_matches", columns, "token = ? AND outcome IS NULL", token)

    def all_matches(self, where: str, *values: object) -> list[MatchRow]:
        found = self.rows(f"{_MATCHES} WHERE {where} ORDER BY number", *values)
        return [MatchRow(*row) for row in found]

    def matches_of(self, room: int) -> list[MatchRow]:
        return self.all_matches("room = ?", room)

    def head(self, token: str) -> str:
        return "".join(self.column("SELECT head FROM tabletop_matches WHERE token = ?", token))

    def add_entries(self, token: str, start: int, lines: Sequence[str]) -> None:
        statement = "INSERT INTO tabletop_entries (token, position, entry) VALUES (?, ?, ?)"
        for position, line in enumerate(lines, start):
            self.run(statement, token, position, line)

    def entries(self, token: str, start: int = 0) -> list[str]:
        found = "SELECT entry FROM tabletop_entries WHERE token = ? AND position >= ?"
        return self.column(f"{found} ORDER BY position", token, start)

    # Messages on their way out, and the keys of those that have come in.

    def add_message(self, room: int, replaces: int | None, now: float) -> int:
        statement = "INSERT INTO tabletop_messages (room, replaces, at) VALUES (?, ?, ?)"
        if self._is_sqlite:
            return int(self.run(statement, room, replaces, now).lastrowid)
        return int(self.column(f"{statement} RETURNING id", room, replaces, now)[0])

    def message(self, id: int) -> MessageRow | None:
        found = self.rows("SELECT room, replaces, ref FROM tabletop_messages WHERE id = ?", id)
        return MessageRow(*found[0]) if found else None

    def set_ref(self, id: int, ref: str) -> None:
        self.run("UPDATE tabletop_messages SET ref = ? WHERE id = ?", ref, id)

    def drop_refs(self, room: int) -> None:
        self.run("UPDATE tabletop_messages SET ref = NULL WHERE room = ?", room)

    def was_delivered(self, digest: str) -> bool:
        return bool(self.rows("SELECT 1 FROM tabletop_deliveries WHERE digest = ?", digest))

    def add_delivery(self, room: int, digest: str, now: float) -> None:
        self._insert("tabletop_deliveries", digest=digest, room=room, at=now)

    def drop_old_keys(self, room: int, now: float) -> None:
        for table in ("messages", "deliveries"):
            self.run(f"DELETE FROM tabletop_{table} WHERE room = ? AND at < ?", room, now - _MEMORY)

    def _room(self, room: str | int, locking: str) -> RoomRow | None:
        """SQLite has locked the whole file already."""
        found = f"{_ROOMS} WHERE {'name' if isinstance(room, str) else 'number'} = ?"
        rows = self.rows(found if self._is_sqlite else found + locking, room)
        return RoomRow(*rows[0]) if rows else None

    def _insert(self, table: str, **columns: object) -> None:
        marks = ", ".join("?" * len(columns))
        self.run(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", *columns.values())

    def _update(self, table: str, columns: Mapping[str, object], where: str, *of: object) -> bool:
        """Says whether there was such a row."""
        changes = " = ?, ".join(columns)
        cursor = self.run(f"UPDATE {table} SET {changes} = ? WHERE {where}", *columns.values(), *of)
        return bool(cursor.rowcount)
