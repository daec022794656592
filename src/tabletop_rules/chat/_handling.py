"""The three things that happen to a locked chat room: a request, a tick, and word of a message."""

from collections.abc import Callable, Sequence

from ..core import N_
from ..live import Notice
from . import _commands, _delivery, _narration
from ._chat_room import ChatRoom
from ._messages import Message, Reply
from ._request import Command, Request

_PUT_ASIDE = N_("The game that could not go on has been put aside.")


def request(here: ChatRoom, asked: Request, *, afresh: bool) -> Reply | list[Message]:
    """With `afresh`, the room could not be read, and has been emptied."""
    fault = here.stored.fault
    _narration.catch_up(here)
    command = asked.command(here.language)
    if fault and not clears(asked, command):
        here.chat.stuck = True
        if command.name in ("rules", "games"):
            return here.guide.answer(command)
        return Reply(here.guide.cannot_go_on(fault))
    if fault:
        here.room.stop(None)
    if afresh:
        here.chat.outbox.call_off()
    if fault or afresh:
        _narration.catch_up(here, here.language.tell(_PUT_ASIDE))

    answer: Reply | str = ""
    if not (fault or afresh) or command.name == "new":
        _delivery.open_if_shown(here)
        answer = _commands.run(here, asked, command)
    if isinstance(answer, Reply):
        return answer
    _narration.catch_up(here, answer)
    messages = _delivery.release(here)
    _delivery.open_if_shown(here)
    return messages


def tick(here: ChatRoom, hear_bot: Callable[[], Sequence[Notice]]) -> list[Message]:
    _narration.tell_fault(here)
    _delivery.give_up_if_lost(here)
    _narration.tell_notices(here, hear_bot())
    _narration.catch_up(here)
    _delivery.open_if_shown(here)
    outbox = here.chat.outbox
    if not outbox.is_held():
        _narration.tell_notices(here, here.room.advance(think=False))
        _narration.catch_up(here)
        if here.stored.is_about_to_ask:
            return []  # So the moves of bots that are due together go in one message.
    messages = _delivery.release(here)  # It comes first, since it makes some others out of date.
    again = outbox.overdue(here.timing)
    messages = _delivery.as_messages(here, again) + messages
    for user in outbox.out_of_reach(again):
        _narration.tell_unreachable(here, user)
    _delivery.open_if_shown(here)
    return messages


def finish(here: ChatRoom, id: int, *, has_ref: bool, failed: bool) -> None:
    outbox = here.chat.outbox
    if not failed:
        outbox.has_refs = outbox.has_refs or has_ref
    letter = _delivery.finish(here, id, failed=failed)
    if failed and letter and letter.user:
        _narration.tell_unreachable(here, letter.user)
    _delivery.open_if_shown(here)


def clears(asked: Request, command: Command) -> bool:
    """Whether a request may put aside a game that cannot go on. Anyone may make it."""
    return not asked.private and command.name in ("new", "stop", "stop game")
