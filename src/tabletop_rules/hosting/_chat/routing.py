"""Which room a request is for."""

import re
from contextlib import suppress

from ... import UsageError, catalog, text
from .._errors import Damaged
from .._settings import CHAT
from .._state import State, load
from .._store import RoomRow, Transaction
from . import buttons, lobby
from .buttons import STALE, Press, button
from .guide import Guide
from .messages import MAX_BUTTONS, Reply, joined
from .request import Request


def route(
    store: Transaction, guide: Guide, room: str | None, request: Request, now: float
) -> tuple[RoomRow, Request] | Reply:
    """The room, now locked, and the request as it is to be run there; or else the answer."""
    if request.press:
        row = (
            _own(store, request.press.room, request.user) if room is None else store.lock_room(room)
        )
        return (row, request) if row and row.number == request.press.room else STALE
    if room is None:
        return _privately(store, guide, request)
    if row := store.lock_room(room):
        return row, request
    if request.words[:1] != ["new"]:
        return guide.answer(request.words)
    return _unfit_to_open(guide, request) or (store.add_room(room, CHAT, now), request)


def _unfit_to_open(guide: Guide, request: Request) -> Reply | None:
    """A `new` that names no game stores nothing."""
    _, *words = request.words
    if not words or words[0] not in guide.settings.games:
        return Reply(f"Say {guide.for_each_game('new')}.")
    try:
        catalog.create(words[0], variants=lobby.latest(words[1:]), extra=guide.settings.extra)
    except UsageError as error:
        return Reply(text.printable(str(error)))
    return None


def _own(store: Transaction, number: int, user: str) -> RoomRow | None:
    """A chat room in which the user has a seat, locked."""
    row = store.lock_room(number) if store.is_member(number, user) else None
    return row if row and row.front_end == CHAT else None


def _privately(
    store: Transaction, guide: Guide, request: Request
) -> tuple[RoomRow, Request] | Reply:
    user, row = request.user, None
    found = re.fullmatch(r"in\s+([0-9]{1,15}):?\s+(.+)", request.line, re.IGNORECASE | re.DOTALL)
    if found and not buttons.read(found[2]) and (row := _own(store, int(found[1]), user)):
        request = Request.read(user, request.name, found[2])
    if request.words[:1] == ["new"]:
        return guide.answer(request.words)
    if not row:
        rows = store.rooms_of(CHAT, user, active=True, most=MAX_BUTTONS)
        if len(rows) > 1:
            return _which(sorted(rows))
        rows = rows or store.rooms_of(CHAT, user, active=False, most=1)
        row = store.lock_room(rows[0].number) if rows else None
    return (row, request) if row else guide.answer(request.words)


def _which(rows: list[RoomRow]) -> Reply:
    lines, choices = [], []
    for row in rows:
        with suppress(Damaged):
            state = load(row.state, State)
            names = ", ".join(player.name for player in state.players)
            lines.append(f"in {row.number}: {state.game}, with {names}")
            choices.append(button(lines[-1], Press(row.number, state.token, "look")))
    ask = f"Which game? Begin with its number, as in 'in {rows[0].number}: look', or press it."
    return Reply(joined(ask, *lines), tuple(choices), secret=True)
