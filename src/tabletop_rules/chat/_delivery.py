"""A room's letters on their way out, and what their delays mean for its clocks."""

from collections.abc import Iterable
from functools import partial

from ..hosting._columns import dump
from ..live import Ending, RoomStage
from ..live._proceedings import LONG_OUTAGE
from ..live._stages import IN_USE
from ._chat_room import ChatRoom
from ._line import Letter
from ._messages import Message
from ._outbox import Outbox, holds_the_room


def open_if_shown(here: ChatRoom) -> None:
    """Tell the referee, if the letters that put its decision have arrived."""
    if _is_shown(here):
        here.room.referee.shown(here.room.now)
        here.chat.showing = False
        here.chat.race = False
        here.look_again()


def give_up_if_lost(here: ChatRoom) -> None:
    """Close a room that nothing has reached for a day."""
    if here.chat.outbox.is_lost(here.timing):
        here.chat.outbox = Outbox(has_refs=here.chat.outbox.has_refs)
        if here.room.stage in IN_USE:
            here.inside.end(Ending.UNREACHABLE)


def finish(here: ChatRoom, id: int, *, failed: bool) -> Letter | None:
    """Note that a letter was sent, or has failed. Returns it, unless that was known."""
    letter = here.chat.outbox.finish(id, here.timing, failed=failed)
    if letter and not failed and holds_the_room(letter):
        took = here.room.now - letter.first_offered
        if took >= LONG_OUTAGE and not here.stored.fault:
            here.inside.start_afresh()
    return letter


def release(here: ChatRoom) -> list[Message]:
    """The messages that may go out now."""
    stored = here.stored
    number = partial(stored.store.add_message, stored.row.number, now=here.room.now)
    return as_messages(here, here.chat.outbox.release(here.timing, here.language, number))


def put_away(here: ChatRoom) -> None:
    """Hand the room's storage what is to be saved with it."""
    outbox = here.chat.outbox
    times = outbox.due(here.timing)
    if _is_shown(here):
        times.append(here.room.now)
    here.stored.own = here.chat
    here.stored.own_text = dump(here.chat)
    here.stored.own_due = min(times, default=None)
    here.stored.is_held = outbox.is_held()


def as_messages(here: ChatRoom, letters: Iterable[Letter]) -> list[Message]:
    return [
        Message(
            id=letter.id,
            nonce=letter.nonce or str(letter.id),
            room=here.room.name,
            user=letter.user,
            text=letter.text,
            buttons=letter.buttons,
            replaces=letter.replaces,
            secret=letter.user is not None,
            fleeting=letter.fleeting and not letter.is_blank,
        )
        for letter in letters
    ]


def _is_shown(here: ChatRoom) -> bool:
    if not here.chat.showing or here.room.stage is not RoomStage.PLAYING or here.stored.fault:
        return False
    return here.chat.outbox.has_put_the_decision()
