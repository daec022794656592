"""The host: the calls that a chat bot's glue makes."""

import hashlib
import json
import logging
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeGuard

from .. import Match, UsageError
from ..core import SomeGame
from ..hosting import Rooms, _matches
from ..hosting._columns import load
from ..hosting._errors import Damaged, ServedElsewhere, StorageError
from ..hosting._front_ends import CHAT
from ..hosting._stored_room import StoredRoom
from ..live import Notice, Refused
from ..live._errors import check_id
from ..live._settings import BotOffers, Offer, settings
from ..text._language import known
from . import _delivery, _handling, _routing
from ._chat_room import ChatRoom
from ._guide import Guide
from ._messages import Message, Reply
from ._request import Request
from ._state import Chat

_log = logging.getLogger("tabletop_rules")


class Host:
    """Rooms for chat. It is safe in several threads, and several processes may share a database.

    `games` are the names or classes of the games to offer, all that are installed by default, and
    any variant classes that are not installed. A person has `deadline` seconds for a decision, and
    a room's public messages are `pace` seconds apart. `command` is what people type before their
    words, such as `/tabletop`. It speaks `language` in each room that has not chosen its own.
    `own_bots` are the app's, by name. With `bot_processes`, a game's bots think in workers.

    Call `sent` or `failed` for every message: a room's clocks stand still until then.
    A call raises `StorageError` if the database fails, and can safely be made again.

    >>> messages = Host("sqlite://").handle("kitchen", "u1", "Ann", "new black-cat", key="m1")
    >>> "Ann" in messages[0].text
    True
    """

    def __init__(
        self,
        url: str = "sqlite:///tabletop-rules.db",
        *,
        games: Iterable[Offer] | None = None,
        deadline: float = 120,
        pace: float = 3,
        clock: Callable[[], float] = time.time,
        command: str = "",
        language: str = "en",
        own_bots: BotOffers | None = None,
        bot_processes: bool = False,
    ) -> None:
        if command != "":
            check_id("command", command)
        self._settings = settings(games, deadline, pace, own_bots, self_paced=True)
        english = Guide(self._settings, command, "en")
        self._guide = english.in_language(known(language, english.languages))
        self._rooms = Rooms._of(url, CHAT, self._settings, clock, bot_processes)
        self._database = self._rooms._database

    @property
    def command(self) -> str:
        """What people type before their words. It can be set once the bot knows its own name."""
        return self._guide.command

    @command.setter
    def command(self, command: str) -> None:
        self._guide = Guide(self._settings, command, self._guide.code)

    def handle(
        self,
        room: str | None,
        user: str,
        name: str,
        text: str,
        key: str | None = None,
        *,
        admin: bool = False,
    ) -> list[Message]:
        """Act on text addressed to the bot, or a button's command, and return what to deliver.

        `room` is `None` for a private message. `key` is the platform's id of the delivery: one
        that comes again does nothing. An `admin` of the room may `stop` and `kick` with no seat.
        """
        if room is not None:
            check_id("room", room)
        check_id("user", user)
        if key is not None:
            check_id("key", key)
        if not (isinstance(name, str) and isinstance(text, str)):
            raise UsageError("name and text are strings.")
        if not isinstance(admin, bool):
            raise UsageError("admin is True or False.")
        if self.command and text.split(maxsplit=1)[:1] == [self.command]:
            text = text.lstrip().removeprefix(self.command)
        request = Request.read(user, name, text, admin=admin, private=room is None)
        digest = None if key is None else _digest(room, user, key)
        try:
            return self._handle(room, request, digest, afresh=False)
        except Damaged as fault:
            _log.error("The room %r is damaged: %r", room, fault.__cause__ or fault)
            guide = self._guide_for(room)
            if _handling.clears(request, request.command(guide.language)):
                return self._handle(room, request, digest, afresh=True)
            return Reply(guide.cannot_go_on(fault)).to(room, user)
        except ServedElsewhere as fault:
            return Reply(self._guide_for(room).language.tell(fault.summary)).to(room, user)
        except Refused as refusal:
            return Reply(self._guide.language.tell(refusal.text)).to(room, user)
        except StorageError:
            raise
        except Exception:
            _log.exception("A command failed in the room %r.", room)
            _ = self._guide_for(room).language.gettext
            return Reply(_("Something went wrong, and nothing was changed.")).to(room, user)

    def tick(self) -> list[Message]:
        """Play bots' turns and passed deadlines, and return the messages that are due.

        Call it about once a second. A room that fails is logged, and tried again later.
        """
        return [message for messages in self._rooms._tick(self._tick) for message in messages]

    def wanted(self, id: int | None) -> bool:
        """Whether to send a message now: it is not out of date, and none must go before it."""
        if not _is_a_message(id):
            return id is None
        with self._database.transaction() as store:
            message = store.message(id)
            row = store.read_room(message.room) if message else None
        with suppress(Damaged):
            return row is not None and load(row.chat, Chat).outbox.is_next(id)
        return False

    def sent(self, id: int | None, ref: str | None = None) -> None:
        """Note that a message was delivered, and the platform's own id for it."""
        if ref is not None:
            check_id("ref", ref)
        self._finish(id, ref, failed=False)

    def failed(self, id: int | None) -> None:
        """Note that a message cannot be delivered. If it is private, its room is told."""
        self._finish(id, None, failed=True)

    def ref(self, id: int | None) -> str | None:
        """The platform's id of a message, or else of the one that it was to overwrite."""
        if not _is_a_message(id):
            return None
        with self._database.transaction() as store:
            while id and (message := store.message(id)):
                if message.ref is not None:
                    return str(message.ref)
                id = message.replaces
        return None

    def move(self, room: str, to: str) -> None:
        """Follow a room whose id the platform has changed. It is safe to repeat.

        Raises `Refused` if a table is open under both ids.
        """
        check_id("room", room)
        check_id("to", to)
        self._rooms._move(room, to)

    def match(self, room: str) -> Match[SomeGame] | None:
        """A copy of the match that a room is playing or has just played. It holds every secret."""
        check_id("room", room)
        with self._database.transaction() as store:
            row = store.read_room(room)
            return _matches.latest(store, row, self._settings.extra) if row else None

    def records(self, room: str) -> list[str]:
        """The records of a room's finished and stopped matches, oldest first."""
        check_id("room", room)
        with self._database.transaction() as store:
            if not (row := store.read_room(room)):
                return []
            return _matches.records_of(store, row, self._settings.extra, in_play=False)

    def close(self) -> None:
        """Stop the bots, and close the connections to the database."""
        self._rooms.close()

    def _guide_for(self, room: str | None) -> Guide:
        with self._database.transaction() as store:
            return _routing.guide_for(store.read_room(room) if room else None, self._guide)

    def _handle(
        self, room: str | None, request: Request, digest: str | None, *, afresh: bool
    ) -> list[Message]:
        with self._database.transaction() as store:
            now = self._rooms._now()
            route = _routing.route(store, self._guide, room, request, now)
            if digest and store.was_delivered(digest):
                return []
            if isinstance(route, Reply):
                return route.to(room, request.user)
            row, request = route
            with self._rooms._opened(store, row, afresh=afresh) as stored:
                here = ChatRoom(stored, self._guide)
                answer = _handling.request(here, request, afresh=afresh)
                _delivery.put_away(here)
            # What a player or an admin was refused must not be obeyed when it comes again.
            is_refused = isinstance(answer, Reply)
            is_kept = not is_refused or request.admin or store.is_member(row.number, request.user)
            if digest and is_kept:
                store.add_delivery(row.number, digest, now)
        return answer.to(row.name, request.user) if isinstance(answer, Reply) else answer

    def _tick(self, stored: StoredRoom, hear_bot: Callable[[], Sequence[Notice]]) -> list[Message]:
        here = ChatRoom(stored, self._guide)
        messages = _handling.tick(here, hear_bot)
        _delivery.put_away(here)
        return messages

    def _finish(self, id: int | None, ref: str | None, *, failed: bool) -> None:
        if not _is_a_message(id):
            return
        with self._database.transaction() as store:
            message = store.message(id)
            row = store.lock_room(message.room) if message else None
            if not row:
                return
            if ref is not None:
                store.set_ref(id, ref)
            with suppress(Damaged, ServedElsewhere), self._rooms._opened(store, row) as stored:
                here = ChatRoom(stored, self._guide)
                _handling.finish(here, id, has_ref=ref is not None, failed=failed)
                _delivery.put_away(here)


def _digest(room: str | None, user: str, key: str) -> str:
    return hashlib.sha256(json.dumps([room, user, key]).encode()).hexdigest()[:32]


def _is_a_message(id: object) -> TypeGuard[int]:
    if id is not None and type(id) is not int:
        raise UsageError("A message's id is a whole number, or None.")
    return id is not None and 0 < id < 2**63
