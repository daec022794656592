"""The statements that running rooms need, within one transaction."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from ._tables import Id, deliveries, entries, matches, members, messages, names, rooms, spells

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


# The statements of every move are built once, since building one costs more than running it.
_TEXT, _NUMBER = sa.bindparam("x", type_=sa.Text()), sa.bindparam("x", type_=Id)
_ROOMS = sa.select(*[rooms.c[column] for column in RoomRow._fields])
_READ = {str: _ROOMS.where(rooms.c.name == _TEXT), int: _ROOMS.where(rooms.c.number == _NUMBER)}
_LOCK = {kind: found.with_for_update() for kind, found in _READ.items()}
_LOCK_IF_FREE = _READ[int].with_for_update(skip_locked=True)
_SAVE_ROOM = rooms.update().where(rooms.c.number == _NUMBER)
_OWN = sa.select(rooms.c.number, rooms.c.version).where(rooms.c.front_end == _TEXT)
_TICKING = _OWN.order_by(rooms.c.due)
_DUE = _TICKING.where(rooms.c.due <= sa.bindparam("now"))
_AHEAD = _TICKING.where(rooms.c.due.is_not(None), rooms.c.at > sa.bindparam("now"))
_ANY_IN_USE = _TICKING.where(rooms.c.due.is_not(None)).limit(1)
_SEEN = sa.select(deliveries.c.at).where(deliveries.c.digest == _TEXT)
_MESSAGE = sa.select(messages).where(messages.c.id == _NUMBER)
_SET_REF = messages.update().where(messages.c.id == _NUMBER)
_ADD_ENTRY = entries.insert()
_ADD_MESSAGE = messages.insert()
_ADD_KEY = deliveries.insert()


class Transaction:
    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection
        self.run = connection.execute
        #: What to do once it has been committed.
        self.afterwards: list[Callable[[], object]] = []

    def read_room(self, room: str | int) -> RoomRow | None:
        """A room, by name or number, as it was last committed."""
        return self._room(_READ[str if isinstance(room, str) else int], room)

    def lock_room(self, room: str | int) -> RoomRow | None:
        """As `read_room`, and no other transaction can have the room until this one ends."""
        return self._room(_LOCK[str if isinstance(room, str) else int], room)

    def lock_room_if_free(self, room: int) -> RoomRow | None:
        return self._room(_LOCK_IF_FREE, room)

    def add_room(self, name: str, front_end: str, now: float) -> RoomRow:
        """The room of that name, made if need be, and locked."""
        insert: Any = sqlite.insert
        if self.connection.dialect.name == "postgresql":
            insert = postgresql.insert
        empty = {"state": "{}", "chat": "{}", "version": 0, "at": now}
        while not (row := self.lock_room(name)):
            statement = insert(rooms).on_conflict_do_nothing()
            self.run(statement, {"name": name, "front_end": front_end, **empty})
        return row

    def save_room(self, room: int, **columns: str | float | None) -> None:
        self.run(_SAVE_ROOM, {"x": room, **columns})

    def remove_room(self, room: int) -> None:
        tokens = sa.select(matches.c.token).where(matches.c.room == room)
        self.run(entries.delete().where(entries.c.token.in_(tokens)))
        for table in (matches, members, names, messages, deliveries):
            self.run(table.delete().where(table.c.room == room))
        self.run(rooms.delete().where(rooms.c.number == room))

    def hand_down(self, room: int, heir: int) -> None:
        """Give a room's past matches to another, and remove it."""
        for table in (matches, names):
            self.run(table.update().where(table.c.room == room).values(room=heir))
        self.remove_room(room)

    def due_rooms(self, front_end: str, now: float) -> dict[int, int]:
        """The version of each room that has work, by number and longest overdue first."""
        return {row.number: row.version for row in self.run(_DUE, {"x": front_end, "now": now})}

    def rooms_ahead_of(self, front_end: str, now: float) -> dict[int, int]:
        """As `due_rooms`, for those with work to come that were saved later than `now`."""
        return {row.number: row.version for row in self.run(_AHEAD, {"x": front_end, "now": now})}

    def has_rooms_in_use(self, front_end: str) -> bool:
        return self.run(_ANY_IN_USE, {"x": front_end}).first() is not None

    def count_in_use(self, front_end: str) -> int:
        """A lobby and a match always have work to come, if only to expire."""
        ticking = rooms.c.front_end == front_end, rooms.c.due.is_not(None)
        return self.run(sa.select(sa.func.count()).select_from(rooms).where(*ticking)).scalar_one()

    def versions(self, front_end: str, wanted: Collection[str]) -> dict[str, int]:
        found = sa.select(rooms.c.name, rooms.c.version).where(rooms.c.front_end == front_end)
        return {row.name: row.version for row in self.run(found.where(rooms.c.name.in_(wanted)))}

    def note_spell(
        self, front_end: str, games: str, began: float, now: float, *, reach: float
    ) -> None:
        """Extend to `now` the like spell that lasted until `reach` or later, or else add one."""
        alike = spells.c.front_end == front_end, spells.c.games == games, spells.c.ended >= reach
        if not self.run(spells.update().where(*alike).values(ended=now)).rowcount:
            self.run(spells.delete().where(spells.c.ended < now - _MEMORY))
            row = {"front_end": front_end, "games": games, "began": began, "ended": now}
            self.run(spells.insert(), row)

    def spells(self, front_end: str, since: float) -> Sequence[Any]:
        """Those that ended after that time, earliest first."""
        found = sa.select(spells).where(spells.c.front_end == front_end, spells.c.ended > since)
        return self.run(found.order_by(spells.c.began)).all()

    def set_members(self, room: int, active: Mapping[str, bool], now: float) -> None:
        self.run(members.delete().where(members.c.room == room))
        rows = [
            {"room": room, "person": user, "active": active[user], "at": now} for user in active
        ]
        if rows:
            self.run(members.insert(), rows)

    def rooms_of(self, front_end: str, user: str, *, active: bool, most: int) -> list[RoomRow]:
        """The latest rooms in which a user is playing, or else has played."""
        found = _ROOMS.join(members, members.c.room == rooms.c.number)
        found = found.where(members.c.person == user, members.c.active == active)
        found = found.where(rooms.c.front_end == front_end).order_by(members.c.at.desc())
        return [RoomRow(*row) for row in self.run(found.limit(most))]

    def is_member(self, room: int, user: str) -> bool:
        found = sa.select(members).where(members.c.room == room, members.c.person == user)
        return self.run(found).first() is not None

    def add_name(self, room: int, token: str, user: str, name: str) -> None:
        self.run(names.insert(), {"room": room, "token": token, "person": user, "name": name})

    def change_user(self, room: int, user: str, successor: str) -> None:
        own = names.c.room == room, names.c.person == user
        self.run(names.update().where(*own).values(person=successor))

    def add_match(self, room: int, token: str, head: str, now: float) -> None:
        row = {"room": room, "token": token, "head": head, "at": now, "started": now}
        self.run(matches.insert(), row)

    def save_match(self, token: str, **columns: str | float | None) -> None:
        self.run(matches.update().where(matches.c.token == token).values(**columns))

    def save_undecided_match(self, token: str, **columns: str | None) -> bool:
        """As `save_match`, unless it has an outcome already. Says whether it had none."""
        undecided = matches.c.token == token, matches.c.outcome.is_(None)
        return bool(self.run(matches.update().where(*undecided).values(**columns)).rowcount)

    def matches_of(self, room: int) -> Sequence[Any]:
        found = sa.select(matches).where(matches.c.room == room)
        return self.run(found.order_by(matches.c.number)).all()

    def head(self, token: str) -> str | None:
        return self.run(sa.select(matches.c.head).where(matches.c.token == token)).scalar()

    def add_entries(self, token: str, start: int, lines: Sequence[str]) -> None:
        rows = [{"token": token, "position": at, "entry": e} for at, e in enumerate(lines, start)]
        if rows:
            self.run(_ADD_ENTRY, rows)

    def entries(self, token: str, start: int = 0) -> Sequence[str]:
        found = sa.select(entries.c.entry).order_by(entries.c.position)
        found = found.where(entries.c.token == token, entries.c.position >= start)
        return self.run(found).scalars().all()

    def add_message(self, room: int, replaces: int | None, now: float) -> int:
        result = self.run(_ADD_MESSAGE, {"room": room, "replaces": replaces, "at": now})
        assert result.inserted_primary_key
        return int(result.inserted_primary_key[0])

    def message(self, id: int) -> Any:
        """A message's `room`, `replaces` and `ref`, or `None`."""
        return self.run(_MESSAGE, {"x": id}).first()

    def set_ref(self, id: int, ref: str) -> None:
        self.run(_SET_REF, {"x": id, "ref": ref})

    def drop_refs(self, room: int) -> None:
        self.run(messages.update().where(messages.c.room == room).values(ref=None))

    def was_delivered(self, digest: str) -> bool:
        return self.run(_SEEN, {"x": digest}).first() is not None

    def add_delivery(self, room: int, digest: str, now: float) -> None:
        self.run(_ADD_KEY, {"digest": digest, "room": room, "at": now})

    def drop_old_keys(self, room: int, now: float) -> None:
        for table in (messages, deliveries):
            self.run(table.delete().where(table.c.room == room, table.c.at < now - _MEMORY))

    def _room(self, statement: sa.Executable, room: str | int) -> RoomRow | None:
        row = self.run(statement, {"x": room}).first()
        return RoomRow(*row) if row else None
