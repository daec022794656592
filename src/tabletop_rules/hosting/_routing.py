"""Which room a request is for."""

import re
from contextlib import suppress

from . import _buttons, _commands, _lobby, _play
from ._buttons import Press, button
from ._commands import Request
from ._matches import Damaged
from ._messages import MAX_BUTTONS, Reply, joined
from ._settings import Settings
from ._store import RoomRow, Transaction
from ._visit import read_room


def route(
    store: Transaction, settings: Settings, room: str | None, request: Request
) -> tuple[RoomRow, Request] | Reply:
    """The room, now locked, and the request as it is to be run there; or else the answer."""
    if request.press:
        row = store.lock_room(request.press.room)
        if row and (row.name == room or (room is None and _plays_in(row, request.user))):
            return row, request
        return _play.STALE
    if room is None:
        return _privately(store, settings, request)
    row = store.lock_room(room)
    if not row and request.words[:1] == ["new"]:
        offer = _lobby.read_offer(settings, request.words[1:])
        if isinstance(offer, Reply):
            return offer
        store.add_room(room)
        row = store.lock_room(room)
    return (row, request) if row else _commands.without_a_room(settings, request.words)


def _plays_in(row: RoomRow, user: str) -> bool:
    return read_room(row).seat_of(user) is not None


def _privately(
    store: Transaction, settings: Settings, request: Request
) -> tuple[RoomRow, Request] | Reply:
    rows = store.rooms_of(request.user)
    found = re.fullmatch(r"in\s+([0-9]+):?\s+(.+)", request.line, re.IGNORECASE | re.DOTALL)
    if (
        found
        and not _buttons.read(found[2])
        and (named := [row for row in rows if str(row.number) == found[1]])
    ):
        rows, request = named, Request.read(request.user, request.name, found[2])
    if not rows or request.words[:1] == ["new"]:
        return _commands.without_a_room(settings, request.words)
    rooms = {}
    for row in rows:
        with suppress(Damaged):
            rooms[row] = read_room(row)
    rows = (
        [row for row, room in rooms.items() if room.has_playing(request.user)]
        or list(rooms)
        or rows[:1]
    )
    if len(rows) == 1 and (locked := store.lock_room(rows[0].number)):
        return locked, request

    lines, buttons = [], []
    for row in rows[-MAX_BUTTONS:]:
        room = rooms[row]
        lines.append(
            f"in {row.number}: {room.game}, with {', '.join(p.name for p in room.players)}"
        )
        buttons.append(button(lines[-1], Press(row.number, room.token, "look")))
    ask = f"Which game? Begin with its number, as in 'in {rows[0].number}: look', or press it."
    return Reply(joined(ask, *lines), tuple(buttons), secret=True)
