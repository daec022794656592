"""Opening and finding tables. Each call blocks."""

from collections.abc import Callable

from .. import Match
from ..core import N_, SomeGame
from ..hosting import Rooms
from ..live import Refused, Room
from ..live._room import DAY
from . import _names
from ._client import Client, new_token, user_of
from ._limits import Limits
from ._messages import Summary
from ._refusals import NO_TABLE
from ._requests import Open
from ._updates import summary


def open_table(rooms: Rooms, limits: Limits, request: Open) -> tuple[str, str]:
    """A new table's name, and its opener's token."""
    table = _names.new_name()
    while _by_code(rooms, table[: _names.CODE]):
        table = _names.new_name()
    token = new_token()
    with rooms.lock(table) as room:
        check_space(rooms, limits, room)
        room.open(user_of(token), request.name, request.game, watch=request.watch)
    return table, token


def check_space(rooms: Rooms, limits: Limits, room: Room) -> None:
    if rooms._in_use_beside(room) >= limits.tables:
        raise Refused("too-many-tables", N_("Too many tables are open. Try again later."))


def check_exists(rooms: Rooms, table: str) -> None:
    if not (_names.is_a_name(table) and rooms.versions([table])[table]):
        raise Refused("no-table", NO_TABLE)


def find(rooms: Rooms, letters: str) -> str:
    """The table of a name, or of a code."""
    if len(letters) != _names.CODE:
        check_exists(rooms, letters)
        return letters
    if table := _by_code(rooms, letters):
        return table
    raise Refused("no-table", N_("No table has that code. Check it, or ask for the link."))


def _by_code(rooms: Rooms, code: str) -> str | None:
    """A code is easier to guess than a name, so it ends a day after its table's last use."""
    return rooms._latest_between(code, code.ljust(_names.LENGTH, "z"), within=DAY)


def glance(rooms: Rooms, table: str, client: Client) -> Summary:
    with rooms.lock(table) as room:
        return summary(room, client)


def visit(rooms: Rooms, table: str) -> Callable[[], None] | None:
    """The call that loads its match, if that would hold up other tables."""
    check_exists(rooms, table)
    return rooms._to_load(table)


def past_match(rooms: Rooms, table: str, id: str | None) -> Callable[[], Match[SomeGame]]:
    """The call that replays it."""
    check_exists(rooms, table)
    match = rooms._past_record(table, id)
    if not match and id is not None:
        raise Refused("no-match", N_("This table has no such game."))
    if not match:
        raise Refused("not-over", N_("A game can be replayed once it is over."))
    return match
