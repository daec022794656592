"""Rooms in a database: lock, load, save and tick."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar, cast

from .. import Match, UsageError
from ..core import N_, SomeGame, Variant
from ..core._errors import check_kind
from ..live import Notice, Refused, Room, RoomStage
from ..live._errors import check_id
from ..live._room_state import RoomState
from ..live._settings import BotOffers, Offer, Settings, settings
from ..live._stages import IN_USE
from . import _matches, _upgrades
from ._columns import load
from ._database import Database
from ._errors import Damaged, ServedElsewhere, Unplayable, is_outage
from ._front_ends import CHAT
from ._memory import LONG, Kept, Memory
from ._store import RoomRow, Transaction
from ._stored_room import StoredRoom
from ._thinking import Thinker
from ._uptime import Uptime, read_clock

X = TypeVar("X")

#: What a tick does in one room. The call that it is given plays any move that has come back.
Work: TypeAlias = Callable[[StoredRoom, Callable[[], tuple[Notice, ...]]], X]
Lock: TypeAlias = Callable[[str], AbstractContextManager[Room]]

_log = logging.getLogger("tabletop_rules")

#: The seconds after which a room that could not be served is tried again.
_RETRY = 2
#: Finding that a room is stuck takes time, so each that rests adds this much to their wait.
_RETRY_EACH = 0.1
#: A commit costs more than a room's tick, so rooms share a transaction for this many seconds.
_BATCH = 0.02
#: The seconds that a tick waits for the bots that it has asked, so that quick ones move in it. A
#: caller's own clock, as in a test, can run far ahead of any bot, so then it waits for longer.
_MOMENT, _LONG_MOMENT = 0.05, 0.5
#: It stands for the version of a room that is due because of its bot.
_THINKING = -1


class _Rest(NamedTuple):
    """This process leaves a room alone until then, or until it has another version."""

    version: int
    since: float
    until: float


class Rooms:
    """Keeps each `Room` of a front end in a database, and has its bots think outside the lock.

    It is safe in several threads, and several processes may share a database. A room belongs to
    the `front_end` that opened it. `lag` and `draws` are as for `Referee`, and the other options as
    for `Host`. A call raises `StorageError` if the database fails, and then has changed nothing.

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
        own_bots: BotOffers | None = None,
        bot_processes: bool = False,
        lag: float = 0,
        draws: bool = False,
    ) -> None:
        check_id("front_end", front_end)
        if front_end == CHAT:
            raise UsageError(f"The front end '{CHAT}' is Host's. Choose another name.")
        options = settings(games, deadline, pace, own_bots, lag=lag, draws=draws)
        self._start(url, front_end, options, clock, bot_processes)

    def offers(self) -> dict[type[SomeGame], tuple[type[Variant[Any, Any]], ...]]:
        """The class of each game that can be opened, with those of its variants."""
        offered = self._settings
        return {game: tuple(offered.variants(game).values()) for game in offered.games.values()}

    def in_use(self) -> int:
        """The number of this front end's rooms that have a lobby or a match in play."""
        with self._database.transaction() as store:
            return store.count_in_use(self._front_end)

    @contextmanager
    def lock(self, name: str) -> Iterator[Room]:
        """The room of that name, for one transaction: all is saved at its end, or nothing.

        A room that has never been opened is `closed`. Keep the block short, and do not nest it.
        """
        check_id("room", name)
        with self._database.transaction() as store, self._locked(store, name) as room:
            yield room

    def tick(self) -> dict[str, tuple[Notice, ...]]:
        """Do all that is due, and return each room that had work, with its notices.

        Call it several times a pace. A room that is locked waits for the next call, as does the
        move of a bot that takes more than a moment.
        """
        return self._tick_rooms(wait=True)

    def versions(self, names: Iterable[str]) -> dict[str, int]:
        """For each of those rooms, a number that grows with every change, by any process."""
        check_kind("names", names, Iterable, "a list of rooms' names")
        wanted = [names] if isinstance(names, str) else list(names)
        for name in wanted:
            check_id("room", name)
        return self._versions(wanted)

    def close(self) -> None:
        """Stop the bots, and close the connections to the database."""
        self._thinker.close()
        self._database.close()

    # For the library's own front ends.

    @classmethod
    def _of(
        cls,
        url: str,
        front_end: str,
        options: Settings,
        clock: Callable[[], float],
        processes: bool,
    ) -> Self:
        rooms = cls.__new__(cls)
        rooms._start(url, front_end, options, clock, processes)
        return rooms

    def _now(self) -> float:
        return self._uptime.now()

    def _versions(self, names: list[str]) -> dict[str, int]:
        with self._database.transaction() as store:
            return dict.fromkeys(names, 0) | store.versions(self._front_end, names)

    def _latest_between(self, least: str, most: str, *, within: float) -> str | None:
        """Of the rooms with such a name that have changed `within` so many seconds, the latest."""
        with self._database.transaction() as store:
            return store.latest_between(self._front_end, least, most, self._now() - within)

    def _in_use_beside(self, room: Room) -> int:
        """As `in_use`, in the transaction that has that room locked."""
        return cast(StoredRoom, room._inside.archive).store.count_in_use(self._front_end)

    def _past_record(self, name: str, id: str | None) -> Callable[[], Match[SomeGame]] | None:
        """As `Room.last_match`, but the replay is left to a call, which needs no lock."""
        with self._database.transaction() as store:
            row = store.read_room(name)
            ended = store.all_matches("room = ? AND ended IS NOT NULL", row.number) if row else []
            tokens = [match.token for match in ended if id in (None, match.token)]
            return _matches.to_replay(store, tokens[-1], self._settings.extra) if tokens else None

    def _to_load(self, name: str) -> Callable[[], None] | None:
        """If a room's match is long and not in memory, a call that puts it there with no lock."""
        with self._database.transaction() as store, suppress(Damaged):
            row = store.read_room(name)
            if row and row.number not in self._memory:
                state = load(row.state, RoomState)
                if state.length >= LONG:
                    replay = _matches.to_replay(store, state.token, self._settings.extra)
                    return partial(self._keep_replayed, row.number, state.token, replay)
        return None

    @contextmanager
    def _together(self) -> Iterator[Lock]:
        """A `lock` whose blocks share one commit. One that raises is undone alone.

        On PostgreSQL, lock only one room with it, or two processes could wait for each other.
        """

        @contextmanager
        def lock(name: str) -> Iterator[Room]:
            with store.attempt(), self._locked(store, name) as room:
                yield room

        with self._database.transaction() as store:
            yield lock

    @contextmanager
    def _opened(
        self, store: Transaction, row: RoomRow, *, afresh: bool = False
    ) -> Iterator[StoredRoom]:
        """A locked row as a room, with no outage counted against it. It is saved at the end."""
        self._check_own(row)
        stored = StoredRoom(store, row, self._settings, self._memory, self._now(), afresh=afresh)
        try:
            self._load(stored)
            yield stored
            stored.save()
        except Exception:
            stored.give_back()
            raise
        else:
            if stored.fault:
                self._rest(row.number, stored.room.version, is_stuck=True)
        finally:
            stored.put_away()

    def _tick(self, work: Work[X], *, wait: bool = True) -> list[X]:
        """Work on each room that is due. One that is locked, or fails, holds up no other."""
        asked: list[int] = []
        results = self._serve(self._due(), work, asked)
        moment = _MOMENT if self._clock is time.time else _LONG_MOMENT
        until = time.monotonic() + moment
        while wait and asked and (left := until - time.monotonic()) > 0:
            answered = self._thinker.wait(asked, left)
            asked = []
            results += self._serve(dict.fromkeys(answered, _THINKING), work, asked)
        return results

    def _tick_rooms(self, *, wait: bool) -> dict[str, tuple[Notice, ...]]:
        ticked: dict[str, tuple[Notice, ...]] = {}
        for name, notices in self._tick(_advance, wait=wait):
            ticked[name] = ticked.get(name, ()) + notices
        return ticked

    def _move(self, name: str, to: str) -> None:
        """Give a room another name. Of two rooms, the one in use gets the other's past matches."""
        with self._database.transaction() as store:
            rows = {each: store.lock_room(each) for each in sorted({name, to})}
            old, new = rows[name], rows[to]
            if not old or old is new:
                return
            for row in filter(None, rows.values()):
                self._check_own(row)
            if new and _is_in_use(new) and _is_in_use(old):
                raise Refused("in-use", "A table is open under both ids.")
            if new and _is_in_use(new):
                store.hand_down(old.number, heir=new.number)
                return
            if new:
                store.hand_down(new.number, heir=old.number)
            store.save_room(old.number, name=to)
            store.touch(old.number)
            store.drop_refs(old.number)

    # The steps that those share.

    def _start(
        self,
        url: str,
        front_end: str,
        options: Settings,
        clock: Callable[[], float],
        processes: bool,
    ) -> None:
        """Make or upgrade the tables, and make sure that they can be written to."""
        if options.deadline is None:
            raise UsageError(
                "deadline is a number of seconds above 0, so that no room waits for ever."
            )
        check_kind("bot_processes", processes, bool, "True or False")
        self._front_end = front_end
        self._settings = options
        self._clock = clock
        self._database = Database(url)
        self._uptime = Uptime(front_end, options, self._database, clock)
        self._memory = Memory()
        self._thinker = Thinker(processes=processes)
        # In memory, so that one process's trouble holds up neither another nor its successor.
        self._resting: dict[int, _Rest] = {}
        try:
            with self._database.transaction() as store, self._database.failing():
                _upgrades.prepare(store.connection, read_clock(clock), create=True)
                store.save_room(0, version=0)  # No room has that number.
        finally:
            self._database.disconnect()  # A server may fork before the first call.

    @contextmanager
    def _locked(self, store: Transaction, name: str) -> Iterator[Room]:
        row = store.add_room(name, self._front_end, self._now())
        with self._opened(store, row) as stored:
            yield stored.room
            is_unused = row.version == 0 and stored.room.stage is RoomStage.CLOSED
        if is_unused:
            store.remove_room(row.number)
            store.kept.pop(row.number)

    def _load(self, stored: StoredRoom) -> None:
        room = stored.room
        store = stored.store
        state = stored.state
        is_new_here = not stored.was_at_hand and state.stage in IN_USE
        if is_new_here and self._uptime.is_for_another(store, state, room.now):
            raise ServedElsewhere("The room's game is not installed here. Another host has it.")
        stored.load_match()
        stored.note_fault()
        if stored.set_back:
            room.stand_still(stored.row.at, room.now)
        elif state.stage in IN_USE and not stored.fault:
            for since, until in self._uptime.outages(store, state, stored.row.at):
                room.stand_still(since, max(since, min(until, room.now)))
        stored.unseat_the_forgotten()

    def _keep_replayed(self, room: int, token: str, replay: Callable[[], Match[SomeGame]]) -> None:
        with suppress(Damaged):  # Whoever locks the room is told.
            match = replay()
            match.feed()  # The first feed costs another replay, which makes them all.
            if room not in self._memory:
                self._memory.keep(room, Kept(token, match), is_playing=False)

    def _check_own(self, row: RoomRow) -> None:
        if row.front_end != self._front_end:
            raise Refused("other-front-end", N_("That room belongs to another front end."))

    def _due(self) -> dict[int, int]:
        """The rooms to tick, with their versions. Those that have rested come last."""
        uptime = self._uptime
        with self._database.transaction() as store:
            now = uptime.tick(store)
            due = store.due_rooms(self._front_end, now)
            if uptime.may_be_behind:
                ahead = store.rooms_ahead_of(self._front_end, now + self._settings.pace)
                due |= ahead
                uptime.may_be_behind = bool(ahead)
        due |= dict.fromkeys(self._thinker.due(now), _THINKING)
        resting = {
            n: rest for n, rest in self._resting.copy().items() if due.get(n) == rest.version
        }
        self._resting = resting
        fresh = [number for number in due if number not in resting]
        rested = [number for number, rest in resting.items() if not rest.since <= now < rest.until]
        return {number: due[number] for number in [*fresh, *rested]}

    def _serve(self, due: dict[int, int], work: Work[X], asked: list[int]) -> list[X]:
        """`asked` gets the rooms whose bots have begun to think."""
        waiting = deque(due)
        results = []
        # After a failure, the rooms that shared its transaction each get their own.
        suspects = 0
        while waiting:
            taken: list[int] = []
            try:
                results += self._serve_some(work, waiting, taken, asked, alone=suspects > 0)
                suspects -= 1
            except Exception as error:
                if len(taken) > 1:
                    waiting.extendleft(reversed(taken))
                    suspects = len(taken)
                elif not self._put_off(taken[0], due[taken[0]], error):
                    break
        return results

    def _serve_some(
        self, work: Work[X], waiting: deque[int], taken: list[int], asked: list[int], *, alone: bool
    ) -> list[X]:
        """Move rooms from `waiting` to `taken`, for as long as one transaction should last."""
        results = []
        thinker = self._thinker
        until = time.monotonic() + (0 if alone else _BATCH)
        taken.append(waiting.popleft())
        with self._database.transaction() as store:
            while True:
                if row := store.lock_room_if_free(taken[-1]):
                    with self._opened(store, row) as stored:
                        hear = partial(stored.hear_bot, thinker, self._uptime.since)
                        results.append(work(stored, hear))
                        if stored.ask_bot(thinker):
                            asked.append(row.number)
                elif taken[-1] in thinker.thoughts and not store.read_room(taken[-1]):
                    thinker.drop(taken[-1])
                if not waiting or time.monotonic() >= until:
                    break
                taken.append(waiting.popleft())
        return results

    def _put_off(self, number: int, version: int, error: Exception) -> bool:
        """Log a room's failure once, and let it rest. Says whether to go on with the others."""
        if is_outage(error):
            self._database.report(error)
        elif number not in self._resting and not isinstance(error, ServedElsewhere):
            _log.error("Room number %d failed.", number, exc_info=error)
        self._thinker.drop_unless_done(number)
        self._rest(number, version, is_stuck=isinstance(error, Unplayable))
        return not is_outage(error)

    def _rest(self, number: int, version: int, *, is_stuck: bool) -> None:
        now = self._now()
        wait = _RETRY + _RETRY_EACH * len(self._resting) if is_stuck else _RETRY
        self._resting[number] = _Rest(version, now, now + wait)


def _advance(
    stored: StoredRoom, hear_bot: Callable[[], tuple[Notice, ...]]
) -> tuple[str, tuple[Notice, ...]]:
    return stored.room.name, hear_bot() + stored.room.advance(think=False)


def _is_in_use(row: RoomRow) -> bool:
    return load(row.state, RoomState).stage in IN_USE
