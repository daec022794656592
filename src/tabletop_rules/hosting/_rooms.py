"""The service for rooms, as a front end of one's own uses it."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from .. import UsageError
from ..core import SomeGame, Variant
from ..core._errors import check_kind
from ..live import Notice
from ._database import Database
from ._errors import check_id
from ._keeper import Keeper
from ._room import Room
from ._settings import CHAT, Offer, settings
from ._stages import RoomStage
from ._store import RoomRow, Transaction


class Rooms:
    """Lobbies, seats and refereed matches in a database, with typed calls and no words.

    It is safe in several threads, and several processes may share a database. A room belongs to
    the `front_end` that opened it. The other options are as for `Host`. A call raises
    `StorageError` if the database fails, and then has changed nothing.

    >>> with Rooms("sqlite://").lock("kitchen") as room:
    ...     room.open("u1", "Ann", "black-cat")
    ...     room.join("u2", "Bo")
    1
    """

    def __init__(
        self,
        url: str = "sqlite:///tabletop-rules.db",
        *,
        front_end: str = "app",
        games: Iterable[Offer] | None = None,
        deadline: float = 120,
        pace: float = 3,
        clock: Callable[[], float] = time.time,
    ) -> None:
        check_id("front_end", front_end)
        if front_end == CHAT:
            raise UsageError(f"The front end '{CHAT}' is Host's. Choose another name.")
        self._keeper = Keeper(Database(url), front_end, settings(games, deadline, pace), clock)
        self._keeper.prepare()

    def offers(self) -> dict[type[SomeGame], tuple[type[Variant[Any, Any]], ...]]:
        """The class of each game that can be opened, with those of its variants."""
        offered = self._keeper.settings
        return {game: tuple(offered.variants(game).values()) for game in offered.games.values()}

    def in_use(self) -> int:
        """The number of this front end's rooms that have a lobby or a match in play."""
        with self._keeper.database.transaction() as store:
            return store.count_in_use(self._keeper.front_end)

    @contextmanager
    def lock(self, name: str) -> Iterator[Room]:
        """The room of that name, for one transaction: all is saved at its end, or nothing.

        A room that has never been opened is `closed`. Keep the block short, and do not nest it.
        """
        check_id("room", name)
        keeper = self._keeper
        with keeper.database.transaction() as store:
            row = store.add_room(name, keeper.front_end, keeper.now())
            with keeper.room(store, row) as (room, stored):
                yield room
                if row.version == 0 and room.stage is RoomStage.CLOSED:
                    store.remove_room(row.number)
                else:
                    stored.save(stored.next_tick)

    def tick(self) -> dict[str, tuple[Notice, ...]]:
        """Do all that is due, and return each room that had work, with its notices.

        Call it several times a pace. A room that is locked waits for the next call.
        """
        return dict(self._keeper.tick(self._advance))

    def versions(self, names: Iterable[str]) -> dict[str, int]:
        """For each of those rooms, a number that grows with every change, by any process."""
        check_kind("names", names, Iterable, "a list of rooms' names")
        wanted = [names] if isinstance(names, str) else list(names)
        for name in wanted:
            check_id("room", name)
        with self._keeper.database.transaction() as store:
            return {**dict.fromkeys(wanted, 0), **store.versions(self._keeper.front_end, wanted)}

    def close(self) -> None:
        """Close the connections to the database."""
        self._keeper.database.close()

    def _advance(self, store: Transaction, row: RoomRow) -> tuple[str, tuple[Notice, ...]]:
        with self._keeper.room(store, row) as (room, stored):
            notices = room.advance()
            stored.save(stored.next_tick)
        return row.name, notices
