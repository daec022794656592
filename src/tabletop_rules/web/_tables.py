"""Opening and finding tables. Each call blocks."""

import secrets
from collections.abc import Callable

from .. import Match
from ..core import N_, SomeGame
from ..hosting import Rooms
from ..live import Refused, Room
from ._client import new_token, user_of
from ._limits import Limits
from ._refusals import NO_TABLE
from ._requests import Open

#: No two of these look alike. Twelve of them are 59 bits.
LETTERS, LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 12


def open_table(rooms: Rooms, limits: Limits, request: Open) -> tuple[str, str]:
    """A new table's name, and its opener's token."""
    table = "".join(secrets.choice(LETTERS) for _ in range(LENGTH))
    token = new_token()
    with rooms.lock(table) as room:
        check_space(rooms, limits, room)
        room.open(user_of(token), request.name, request.game)
    return table, token


def check_space(rooms: Rooms, limits: Limits, room: Room) -> None:
    if rooms._in_use_beside(room) >= limits.tables:
        raise Refused("too-many-tables", N_("Too many tables are open. Try again later."))


def check_exists(rooms: Rooms, table: str) -> None:
    is_a_name = len(table) == LENGTH and set(table) <= set(LETTERS)
    if not (is_a_name and rooms.versions([table])[table]):
        raise Refused("no-table", NO_TABLE)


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
