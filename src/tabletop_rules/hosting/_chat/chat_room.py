"""The three things that happen to a locked chat room: a request, a tick, and word of a message."""

from ...core import N_
from .._room import Room
from .._store import Transaction
from .._stored_room import StoredRoom
from . import commands
from .delivery import Delivery
from .guide import Guide
from .messages import Message, Reply
from .narration import Narrator
from .outbox import Timing
from .request import Command, Request
from .voice import Voice

_PUT_ASIDE = N_("The game that could not go on has been put aside.")


class ChatRoom:
    """Make one call, which saves the room."""

    def __init__(
        self, store: Transaction, room: Room, stored: StoredRoom, guide: Guide, timing: Timing
    ) -> None:
        self._room = room
        self._stored = stored
        self._delivery = delivery = Delivery(store, stored, timing)
        self._voice = Voice(stored, delivery.chat, guide)
        self._narrator = Narrator(stored, delivery.chat, self._voice, timing)

    def handle(self, request: Request, *, afresh: bool) -> Reply | list[Message]:
        """With `afresh`, the room could not be read, and has been emptied."""
        delivery = self._delivery
        narrator = self._narrator
        fault = self._stored.fault()
        narrator.catch_up()
        command = request.command(self._voice.language)
        if fault and not clears(request, command):
            delivery.chat.stuck = True
            delivery.save()
            if command.name in ("rules", "games"):
                return self._voice.guide.answer(command)
            return Reply(self._voice.guide.cannot_go_on(fault))
        if fault:
            self._room.stop(None)
        if afresh:
            delivery.chat.outbox.call_off()
        if fault or afresh:
            narrator.catch_up(self._voice.language.tell(_PUT_ASIDE))

        answer: Reply | str = ""
        if not (fault or afresh) or command.name == "new":
            delivery.open_if_shown()
            answer = commands.run(self._room, self._voice, request, command)
        if isinstance(answer, Reply):
            delivery.save()
            return answer
        narrator.catch_up(answer)
        return self._release()

    def tick(self) -> list[Message]:
        delivery = self._delivery
        narrator = self._narrator
        narrator.tell_fault(self._stored.fault())
        delivery.give_up_if_lost()
        narrator.catch_up()
        delivery.open_if_shown()
        if not delivery.is_held:
            narrator.tell_notices(self._room.advance())
            narrator.catch_up()
        return self._release(with_overdue=True)

    def finish(self, id: int, *, has_ref: bool, failed: bool) -> None:
        delivery = self._delivery
        if not failed:
            delivery.chat.outbox.has_refs = delivery.chat.outbox.has_refs or has_ref
        letter = delivery.finish(id, failed=failed)
        if failed and letter and letter.user:
            self._narrator.tell_unreachable(letter.user)
        delivery.open_if_shown()
        delivery.save()

    def _release(self, *, with_overdue: bool = False) -> list[Message]:
        delivery = self._delivery
        messages = delivery.release(self._voice.language)
        if with_overdue:  # Releasing comes first, since it makes some of them out of date.
            again, out_of_reach = delivery.overdue()
            messages = again + messages
            for user in out_of_reach:
                self._narrator.tell_unreachable(user)
        delivery.open_if_shown()
        delivery.save()
        return messages


def clears(request: Request, command: Command) -> bool:
    """Whether a request may put aside a game that cannot go on. Anyone may make it."""
    return not request.private and command.name in ("new", "stop", "stop game")
