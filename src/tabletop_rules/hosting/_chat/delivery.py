"""A locked room's messages on their way out, and what their delays mean for its clocks."""

import logging
from collections.abc import Iterable

from ...text._language import Translator
from .._errors import Damaged
from .._stages import IN_USE, Ending, RoomStage
from .._state import dump, load
from .._store import Transaction
from .._stored_room import LONG_OUTAGE, StoredRoom
from .line import Letter
from .messages import Message
from .outbox import Outbox, Timing, holds_the_room
from .state import Chat

_log = logging.getLogger("tabletop_rules")


class Delivery:
    def __init__(self, store: Transaction, stored: StoredRoom, timing: Timing) -> None:
        self._store = store
        self._stored = stored
        self.timing = timing
        try:
            self.chat = load(stored.row.chat, Chat)
        except Damaged:
            _log.error("The messages of the room %r cannot be read.", stored.row.name)
            self.chat = Chat.abreast_of(stored.state)
        if stored.set_back:
            self.chat.outbox.shift(-stored.set_back)
        if self.is_held:
            stored.stand_still(stored.row.at, timing.now)

    @property
    def is_held(self) -> bool:
        return self.chat.outbox.is_held()

    def open_if_shown(self) -> None:
        """Tell the referee, if the letters that put its decision have arrived."""
        if self._is_shown() and not self._stored.fault():
            self._stored.referee.shown(self.timing.now)
            self.chat.showing = self.chat.race = False

    def give_up_if_lost(self) -> None:
        """Close a room that nothing has reached for a day."""
        if self.chat.outbox.is_lost(self.timing):
            self.chat.outbox = Outbox(has_refs=self.chat.outbox.has_refs)
            if self._stored.state.stage in IN_USE:
                self._stored.ended(Ending.UNREACHABLE)

    def finish(self, id: int, *, failed: bool) -> Letter | None:
        """Note that a letter was sent, or has failed. Returns it, unless that was known."""
        timing = self.timing
        letter = self.chat.outbox.finish(id, timing, failed=failed)
        if letter and not failed and holds_the_room(letter):
            took = timing.now - letter.first_offered
            if took >= LONG_OUTAGE and not self._stored.fault():
                self._stored.restart_clock(afresh=True)
        return letter

    def release(self, spoken: Translator) -> list[Message]:
        """The messages that may go out now."""

        def number(replaces: int | None) -> int:
            return self._store.add_message(self._stored.row.number, replaces, self.timing.now)

        return self._messages(self.chat.outbox.release(self.timing, spoken, number))

    def overdue(self) -> tuple[list[Message], list[str]]:
        """The messages to offer again, and the users whom the room has given up waiting for."""
        letters = self.chat.outbox.overdue(self.timing)
        return self._messages(letters), self.chat.outbox.out_of_reach(letters)

    def save(self) -> None:
        times: list[float | None] = [*self.chat.outbox.due(self.timing)]
        if self._is_shown():
            times.append(self.timing.now)
        if not self.is_held or self._stored.state.stuck:
            times.append(self._stored.due)
        due = min((time for time in times if time is not None), default=None)
        self._stored.save(due, dump(self.chat))

    def _is_shown(self) -> bool:
        state = self._stored.state
        if not self.chat.showing or state.stage is not RoomStage.PLAYING or state.stuck:
            return False
        return self.chat.outbox.has_put_the_decision()

    def _messages(self, letters: Iterable[Letter]) -> list[Message]:
        return [
            Message(
                id=letter.id,
                nonce=letter.nonce or str(letter.id),
                room=self._stored.row.name,
                user=letter.user,
                text=letter.text,
                buttons=letter.buttons,
                replaces=letter.replaces,
                secret=letter.user is not None,
                fleeting=letter.fleeting and not letter.is_blank,
            )
            for letter in letters
        ]
