"""One event loop's tables: it takes their requests in order, ticks, and hands out the news.

All the requests that wait share one commit, and nothing is sent until that has been made.
"""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeAlias, TypeVar

from attrs import Factory, define

from ..hosting import Rooms, StorageError
from ..hosting._errors import is_outage
from ..hosting._rooms import Lock
from ..hosting._thinking import on_this_loop
from ..live import Room
from . import _tables
from ._client import Client
from ._deeds import note_presence
from ._updates import Update, Updates

X = TypeVar("X")

#: What a request does in a locked room, given the table's clients. It may return a reply.
Deed: TypeAlias = Callable[[Room, Sequence[Client]], str | None]

_log = logging.getLogger("tabletop_rules")

#: The seconds between ticks: while anyone is connected, while nobody is, and after a failure.
_TICK, _IDLE_TICK, _RETRY = 0.05, 0.5, 1
#: After a start with tables in use, their players have so many seconds to come back.
_GRACE = 3
#: SQLite has one writer, whose commit many tables share. PostgreSQL groups commits by itself.
_SQLITE_TABLES, _POSTGRESQL_THREADS = 16, 4
#: A server is busy if it has begun so many turns, at several tables, within so many seconds.
_BUSY_TURNS, _BUSY = 8, 0.25
#: It then lets so many tables gather for a commit: until the next tick, or for so many seconds.
#: That also saves CPU, since the first turn after a rest costs twice as much as the fifth.
_GATHERED, _GATHERING = 8, 0.075
#: The versions of so many tables are read at every tick.
_FEW = 20


class _Job(NamedTuple):
    """A `client` is shown the table even if it has yet to be greeted."""

    deed: Deed | None
    client: Client | None
    done: "asyncio.Future[None]"


@define(eq=False)
class _Table:
    name: str
    clients: list[Client] = Factory(list)
    #: In the order in which they came, by which a race is judged.
    jobs: list[_Job] = Factory(list)
    is_busy: bool = False
    loading: asyncio.Lock = Factory(asyncio.Lock)
    #: The version that all its clients have been shown.
    version: int | None = None
    #: After a failure, no tick tries to show it until then.
    rests_until: float = 0


@define
class _Turn:
    """One table's share of a transaction."""

    table: _Table
    clients: list[Client]
    jobs: list[_Job]
    #: For each job, its reply or what it has raised.
    answers: list[str | Exception | None] = Factory(list)
    updates: list[Update] = Factory(list)
    version: int | None = None
    #: Why the table could not be shown.
    failure: Exception | None = None
    #: Why some of its clients could not be.
    unshown: Exception | None = None


class Hub:
    def __init__(self, rooms: Rooms) -> None:
        self.rooms = rooms
        self._tables: dict[str, _Table] = {}
        #: The tables that have jobs and are not busy, longest waiting first.
        self._waiting: dict[_Table, None] = {}
        is_sqlite = rooms._database.is_sqlite
        self._tables_at_once = _SQLITE_TABLES if is_sqlite else 1
        self._free_threads = 1 if is_sqlite else _POSTGRESQL_THREADS
        self._threads = ThreadPoolExecutor(self._free_threads, "tabletop-rules")
        #: Those whose clients have yet to be shown a change.
        self._behind: set[_Table] = set()
        self._is_running = True
        self._visited = asyncio.Event()
        #: When the latest turns began, and for which tables.
        self._begun = deque([(-math.inf, "")], maxlen=_BUSY_TURNS)
        self._gathering: asyncio.TimerHandle | None = None

    def call(self, work: Callable[..., X], *arguments: object) -> "asyncio.Future[X]":
        loop = asyncio.get_running_loop()
        return loop.run_in_executor(self._threads, on_this_loop(work), *arguments)

    @contextmanager
    def connected(self, name: str, client: Client) -> Iterator[None]:
        table = self._tables.setdefault(name, _Table(name))
        table.clients.append(client)
        self._visited.set()
        try:
            yield
        finally:
            table.clients.remove(client)
            self._forget_if_idle(table)

    async def visit(self, name: str) -> None:
        """Check that a connected client's table exists, and load it while the others go on."""
        async with self._tables[name].loading:
            if load := await self.call(_tables.visit, self.rooms, name):
                await asyncio.to_thread(load)

    def ask(self, name: str, client: Client | None, deed: Deed | None) -> "asyncio.Future[None]":
        """Do a deed in its turn, and tell every client. That goes on even if the asker is gone."""
        table = self._tables.setdefault(name, _Table(name))
        done = asyncio.get_running_loop().create_future()
        table.jobs.append(_Job(deed, client, done))
        if not table.is_busy:
            self._waiting[table] = None
            self._dispatch()
        return done

    async def run(self) -> None:
        """Tick until cancelled."""
        try:
            with suppress(StorageError):
                if await self.call(self.rooms.in_use):
                    await asyncio.sleep(_GRACE)
            while True:
                try:
                    await self._tick()
                except Exception as error:
                    self._report("The tables cannot be ticked.", error)
                    await asyncio.sleep(_RETRY)
                await self._rest()
        finally:
            self._is_running = False
            self._threads.shutdown(wait=False)

    def note_outage(self, error: Exception) -> None:
        """Log it, if it is the first error of one."""
        if is_outage(error):
            self.rooms._database.report(error)

    def _report(self, what: str, error: Exception) -> None:
        self.note_outage(error)
        if not is_outage(error):
            _log.error("%s", what, exc_info=error)

    def _dispatch(self) -> None:
        """Start on the tables that wait. A busy server first lets some more gather."""
        if not (self._waiting and self._free_threads):
            return
        loop = asyncio.get_running_loop()
        now = loop.time()
        until = self._begun[-1][0] + _GATHERING
        is_busy = now - self._begun[0][0] < _BUSY and len({table for _, table in self._begun}) > 2
        if is_busy and now < until and len(self._waiting) < min(_GATHERED, self._tables_at_once):
            self._gathering = self._gathering or loop.call_at(until, self._start_work)
        else:
            self._start_work()

    def _start_work(self) -> None:
        if self._gathering:
            self._gathering.cancel()
            self._gathering = None
        while self._waiting and self._free_threads and self._is_running:
            turns = []
            for table in list(islice(self._waiting, self._tables_at_once)):
                del self._waiting[table]
                turns.append(_Turn(table, list(table.clients), table.jobs))
                table.jobs = []
                table.is_busy = True
                self._begun.append((asyncio.get_running_loop().time(), table.name))
            self._free_threads -= 1
            working = self.call(self._work, turns)
            working.add_done_callback(partial(self._finish, turns))

    def _work(self, turns: Sequence[_Turn]) -> None:
        """In a thread."""
        with self.rooms._together() as lock:
            for turn in turns:
                _take_turn(turn, lock)

    def _finish(self, turns: Sequence[_Turn], done: "asyncio.Future[None]") -> None:
        self._free_threads += 1
        if done.cancelled():
            return
        error = done.exception()
        for turn in turns:
            table = turn.table
            if isinstance(error, Exception):
                turn = _Turn(table, [], turn.jobs, [error] * len(turn.jobs), failure=error)
            self._deliver(turn)
            table.is_busy = False
            if table.jobs:
                self._waiting[table] = None
            self._forget_if_idle(table)
        # The sends come first. Each would otherwise wait for the next work to yield the GIL.
        asyncio.get_running_loop().call_soon(self._dispatch)

    def _deliver(self, turn: _Turn) -> None:
        table = turn.table
        if turn.failure and table.version is not None:
            table.rests_until = asyncio.get_running_loop().time() + _RETRY
            self._behind.add(table)
            self._report(f"The table {table.name!r} could not be shown.", turn.failure)
        if turn.unshown and table.version is not None:
            self._report(f"A screen of the table {table.name!r} could not be shown.", turn.unshown)
        if turn.version is not None:
            if table.version is None:  # A tick that is under way has left it out.
                self._behind.add(table)
            table.version = turn.version
            for update in turn.updates:
                update.deliver(turn.version)
        for job, answer in zip(turn.jobs, turn.answers, strict=True):
            if isinstance(answer, str) and job.client:
                job.client.send(answer)
            if job.client and job.client.version is None:
                answer = answer or turn.failure or turn.unshown
            if job.done.done():
                continue
            if isinstance(answer, Exception) and job.deed:
                job.done.set_exception(answer)
            else:
                job.done.set_result(None)

    def _forget_if_idle(self, table: _Table) -> None:
        if not (table.clients or table.jobs or table.is_busy):
            del self._tables[table.name]

    async def _rest(self) -> None:
        if self._tables:
            await asyncio.sleep(_TICK)
            return
        self._visited.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout(_IDLE_TICK):
                await self._visited.wait()

    async def _tick(self) -> None:
        """A version tells of every change, whether by this tick or by another process."""
        if self._gathering:
            self._start_work()  # So the thread is woken once for both.
        shown = [name for name, table in self._tables.items() if table.version is not None]
        for name, version in (await self.call(self._tick_and_look, shown)).items():
            if name in self._tables and version != self._tables[name].version:
                self._behind.add(self._tables[name])
        now = asyncio.get_running_loop().time()
        for table in [table for table in self._behind if now >= table.rests_until]:
            self._behind.remove(table)
            if table.clients:
                self.ask(table.name, None, None)

    def _tick_and_look(self, names: list[str]) -> dict[str, int]:
        """Many versions are dear to read, so those that cannot have changed are left out."""
        ticked = self.rooms._tick_rooms(wait=False)
        if len(names) > _FEW and not self.rooms._database.has_changed_elsewhere():
            names = [name for name in names if name in ticked]
        return self.rooms._versions(names) if names else {}


def _take_turn(turn: _Turn, lock: Lock) -> None:
    """Each deed is undone alone if it is refused. The clients are then shown where they led."""
    name = turn.table.name
    audience = [client for client in turn.clients if client.version is not None]
    for job in turn.jobs:
        guests = [job.client] if job.client and job.client not in audience else []
        try:
            with lock(name) as room:
                answer = job.deed(room, turn.clients) if job.deed else None
                if job is turn.jobs[-1]:
                    _show(turn, room, audience + guests)
        except Exception as error:
            _raise_if_an_outage(error)
            turn.answers.append(error)
        else:
            turn.answers.append(answer)
            audience += guests
    try:
        if isinstance(turn.answers[-1], Exception):
            with lock(name) as room:
                _show(turn, room, audience)
        turn.version = room.version
    except Exception as error:
        _raise_if_an_outage(error)
        turn.failure = error


def _show(turn: _Turn, room: Room, audience: Sequence[Client]) -> None:
    note_presence(room, turn.clients)
    updates = Updates(room)
    turn.updates = []
    for client in audience:
        try:
            turn.updates.append(updates.of(client))
        except Exception as error:
            # A slip in one screen's words costs no move and no other screen.
            _raise_if_an_outage(error)
            turn.unshown = error


def _raise_if_an_outage(error: Exception) -> None:
    """The database may have rolled back all of the transaction."""
    if is_outage(error):
        raise error
