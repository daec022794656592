"""Which room a request is for."""

import re
from contextlib import suppress

from .. import text
from ..core import T_
from ..hosting._columns import load
from ..hosting._errors import Damaged
from ..hosting._front_ends import CHAT
from ..hosting._store import RoomRow, Transaction
from ..live._room_state import RoomState
from . import _buttons
from ._buttons import STALE, Press, button
from ._guide import Guide
from ._messages import MAX_BUTTONS, Reply, joined
from ._request import PATTERNS, Request
from ._state import Chat

_IN = T_("in")


def route(
    store: Transaction, guide: Guide, room: str | None, request: Request, now: float
) -> tuple[RoomRow, Request] | Reply:
    """The room, now locked, and the request as it is to be run there; or else the answer."""
    if request.press:
        number = request.press.room
        row = _own(store, number, request.user) if room is None else store.lock_room(room)
        if row and row.number == number:
            return row, request
        return Reply(guide_for(row, guide).language.tell(STALE))
    if room is None:
        return _privately(store, guide, request)
    if row := store.lock_room(room):
        return row, request
    # Only a command that will be obeyed stores a room.
    command = request.command(guide.language)
    if command.name not in ("new", "language"):
        return guide.answer(command)
    chosen = guide.offer(command) if command.name == "new" else guide.a_language(command)
    return chosen if isinstance(chosen, Reply) else (store.add_room(room, CHAT, now), request)


def guide_for(row: RoomRow | None, guide: Guide) -> Guide:
    """The guide in a room's language, if that can be read."""
    with suppress(Damaged):
        if row and (code := load(row.chat, Chat).language):
            return guide.in_language(code)
    return guide


def _own(store: Transaction, number: int, user: str) -> RoomRow | None:
    """A chat room in which the user has a seat, locked."""
    row = store.lock_room(number) if store.is_member(number, user) else None
    return row if row and row.front_end == CHAT else None


def _privately(
    store: Transaction, guide: Guide, request: Request
) -> tuple[RoomRow, Request] | Reply:
    user = request.user
    found = re.fullmatch(r"(\w+)\s+([0-9]{1,15}):?\s+(.+)", request.line, re.DOTALL)
    if found and not _buttons.read(found[3]) and store.is_member(int(found[2]), user):
        spoken = guide_for(store.read_room(int(found[2])), guide).language
        if spoken.means(found[1], _IN) and (row := _own(store, int(found[2]), user)):
            return row, Request.read(user, request.name, found[3], private=True)
    rows = store.rooms_of(CHAT, user, active=True, most=MAX_BUTTONS)
    if len(rows) > 1:
        return _which(sorted(rows), guide_for(rows[0], guide))
    rows = rows or store.rooms_of(CHAT, user, active=False, most=1)
    row = store.lock_room(rows[0].number) if rows else None
    return (row, request) if row else guide.answer(request.command(guide.language))


def _which(rows: list[RoomRow], guide: Guide) -> Reply:
    _ = guide.language.gettext
    word = guide.language.spellings(_IN)[0]
    lines = []
    choices = []
    for row in rows:
        with suppress(Damaged):
            state = load(row.state, RoomState)
            game = guide.settings.games.get(state.game)
            title = text.title(game, language=guide.code) if game else state.game
            names = ", ".join(player.name for player in state.players)
            about = _("{game}, with {who}", game=title, who=names)
            lines.append(f"{word} {row.number}: {about}")
            choices.append(button(lines[-1], Press(row.number, state.token, "look")))
    example = f"{word} {rows[0].number}: {guide.language.spellings(PATTERNS['look'])[0]}"
    ask = _("Which game? Begin with its number, as in '{example}', or press it.", example=example)
    return Reply(joined(ask, *lines), tuple(choices), secret=True)
