"""The host: the calls that a chat bot's glue makes."""

import hashlib
import json
import logging
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeGuard

from .. import Match, UsageError
from ..core import SomeGame
from ..text import printable
from . import _commands, _matches, _routing
from ._commands import Request
from ._matches import Damaged, Matches
from ._messages import Message, Reply
from ._outbox import PATIENCE
from ._room import Room
from ._settings import Offer, settings
from ._store import RoomRow, StorageError, Store, Transaction
from ._visit import Visit, read_room

_MAX_ID = 128

_log = logging.getLogger("tabletop_rules")


class Host:
    """Rooms in a database. It is safe in several threads, and several processes may share one.

    `games` are the names or classes of the games to offer, all that are installed by default, and
    any variant classes that are not installed. A person has `deadline` seconds for a decision, and
    a room's public messages are `pace` seconds apart. A call raises `StorageError` if the
    database fails, and can safely be made again.
    """

    def __init__(
        self,
        url: str = "sqlite:///tabletop-rules.db",
        *,
        games: Iterable[Offer] | None = None,
        deadline: float = 120,
        pace: float = 3,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._settings = settings(games, deadline, pace)
        self._clock = clock
        self._matches = Matches(self._settings.extra)
        self._store = Store(url)

    def handle(
        self, room: str | None, user: str, name: str, text: str, key: str | None = None
    ) -> list[Message]:
        """Act on text addressed to the bot, or a button's command, and return what to deliver.

        `room` is `None` for a private message. `key` is the platform's id of the delivery: one
        that comes again does nothing.
        """
        for what, id in (("room", room), ("user", user), ("key", key)):
            if id is not None or what == "user":
                _check_id(what, id)
        if not (isinstance(name, str) and isinstance(text, str)):
            raise UsageError("name and text are strings.")
        request = Request.read(user, name, text)
        digest = key and hashlib.sha256(json.dumps([room, user, key]).encode()).hexdigest()[:32]
        try:
            return self._handle(room, request, digest, afresh=False)
        except Damaged:
            _log.exception("The room %r is damaged.", room)
            if room is not None and request.words[:1] in (["new"], ["stop"]):
                return self._handle(room, request, digest, afresh=True)
            return Reply("This room's game cannot be read. Say 'stop' there.").to(room, user)
        except StorageError:
            raise
        except Exception:
            _log.exception("A command failed in the room %r.", room)
            return Reply("Something went wrong, and nothing was changed.").to(room, user)

    def tick(self) -> list[Message]:
        """Play bots' turns and passed deadlines, and return the messages that are due.

        Call it about once a second. A room that fails is logged, and tried again in a minute.
        """
        with self._store.transaction() as store:
            due = store.due_rooms(self._clock())
        messages: list[Message] = []
        for number in due:
            try:
                messages += self._tick(number)
            except Exception:
                _log.exception("Room number %d failed.", number)
                with self._store.transaction() as store:
                    store.save_room(number, due=self._clock() + PATIENCE)
        return messages

    def sent(self, id: int | None, ref: str | None = None) -> None:
        """Note that a message was delivered, and the platform's own id for it."""
        if ref is not None:
            _check_id("ref", ref)
        self._finish(id, ref, failed=False)

    def failed(self, id: int | None) -> None:
        """Note that a message cannot be delivered. If it is private, its room is told."""
        self._finish(id, None, failed=True)

    def ref(self, id: int | None) -> str | None:
        """The platform's id of a message, or else of the one that it was to overwrite."""
        with self._store.transaction() as store:
            while _is_a_message(id) and (message := store.message(id)):
                if message.ref is not None:
                    return str(message.ref)
                id = message.replaces
        return None

    def match(self, room: str) -> Match[SomeGame] | None:
        """A copy of the match that a room is playing or has just played. It holds every secret."""
        _check_id("room", room)
        with self._store.transaction() as store:
            row = store.lock_room(room)
            state = read_room(row) if row else Room()
            started = state.stage in ("playing", "finished")
            return self._matches.load(store, state.token) if started else None

    def records(self, room: str) -> list[str]:
        """The records of a room's finished and stopped matches, oldest first."""
        _check_id("room", room)
        with self._store.transaction() as store:
            if not (row := store.lock_room(room)):
                return []
            state = read_room(row)
            live = state.token if state.stage == "playing" else None
            return [_matches.record(store, t) for t in store.tokens(row.number) if t != live]

    def close(self) -> None:
        """Close the connections to the database."""
        self._store.close()

    def _handle(
        self, room: str | None, request: Request, digest: str | None, *, afresh: bool
    ) -> list[Message]:
        with self._store.transaction() as store:
            route = _routing.route(store, self._settings, room, request)
            if digest and store.was_delivered(digest):
                return []
            if isinstance(route, Reply):
                return route.to(room, request.user)
            row, request = route
            visit = self._open(store, row, afresh=afresh)
            visit.settle()
            seated = visit.room.seat_of(request.user) is not None
            if afresh:
                visit.room.tell("The game that could not be read has been put aside.")
            reply = None if afresh and request.words == ["stop"] else _commands.run(visit, request)
            if digest and (seated or not reply):
                store.add_delivery(row.number, digest, visit.now)
            messages = reply.to(row.name, request.user) if reply else visit.release()
            if not reply:
                visit.settle()
                visit.save()
        self._keep(visit)
        return messages

    def _tick(self, number: int) -> list[Message]:
        with self._store.transaction() as store:
            row = store.lock_room(number)
            assert row
            visit = self._open(store, row)
            visit.settle()
            _commands.tick(visit)
            released = visit.release()
            again = visit.messages(visit.room.outbox.overdue(visit.now))
            visit.save()
        self._keep(visit)
        return again + released

    def _finish(self, id: int | None, ref: str | None, *, failed: bool) -> None:
        if not _is_a_message(id):
            return
        with self._store.transaction() as store:
            message = store.message(id)
            if not (row := message and store.lock_room(message.room)):
                return
            if ref is not None:
                store.set_ref(id, ref)
            try:
                visit = self._open(store, row)
            except Damaged:
                return
            letter = visit.room.outbox.finish(id, visit.now, failed=failed)
            if failed and letter and letter.user:
                visit.room.cannot_reach(letter.user)
            with suppress(Damaged):
                visit.settle()
            visit.save()
        self._keep(visit)

    def _open(self, store: Transaction, row: RoomRow, *, afresh: bool = False) -> Visit:
        room, now = Room() if afresh else read_room(row), self._clock()
        members = None if afresh else room.members()
        return Visit(store, self._settings, self._matches, row, room, now, members)

    def _keep(self, visit: Visit) -> None:
        if visit.loaded and visit.room.stage == "playing":
            self._matches.keep(visit.room, visit.loaded)


def _is_a_message(id: object) -> TypeGuard[int]:
    if id is not None and type(id) is not int:
        raise UsageError("A message's id is a whole number, or None.")
    return id is not None and 0 < id < 2**63


def _check_id(what: str, id: object) -> None:
    if not (isinstance(id, str) and 0 < len(id) <= _MAX_ID and printable(id) == id):
        raise UsageError(f"{what} is a string of 1 to {_MAX_ID} printable characters.")
