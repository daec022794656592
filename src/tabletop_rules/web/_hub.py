"""One event loop's tables: it takes their requests in order, ticks, and hands out the news."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TypeVar

from attrs import Factory, define

from ..hosting import StorageError
from ..live import Notice
from ._requests import Request
from ._service import Screen, Service

X = TypeVar("X")

_log = logging.getLogger("tabletop_rules")

#: The seconds between ticks: while anyone is connected, while nobody is, and after a failure.
_TICK, _IDLE_TICK, _RETRY = 0.05, 0.5, 1
#: After a start with tables in use, their players have so many seconds to come back.
_GRACE = 3


@define
class _Table:
    #: Each screen, and how to send it a message.
    screens: dict[Screen, Callable[[str], None]] = Factory(dict)
    #: It serves its waiters in order, so a race is judged by when its moves came in.
    lock: asyncio.Lock = Factory(asyncio.Lock)
    refreshing: "asyncio.Task[None] | None" = None
    notices: list[Notice] = Factory(list)


class Hub:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._tables: dict[str, _Table] = {}
        self._threads = ThreadPoolExecutor(service.threads, "tabletop-rules")
        self._visited = asyncio.Event()

    async def call(self, work: Callable[..., X], *arguments: object) -> X:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)

    @contextmanager
    def screen(self, name: str, screen: Screen, send: Callable[[str], None]) -> Iterator[None]:
        table = self._tables.setdefault(name, _Table())
        table.screens[screen] = send
        self._visited.set()
        try:
            yield
        finally:
            del table.screens[screen]
            if not table.screens:
                del self._tables[name]

    async def ask(self, name: str, screen: Screen, request: Request) -> None:
        table = self._tables[name]
        async with table.lock:
            news = await self.call(self._service.ask, name, list(table.screens), screen, request)
            _send(table, news)

    async def part(self, name: str, screen: Screen) -> None:
        """Call it once a screen has been taken away."""
        if not screen.requests:
            return
        table = self._tables.get(name, _Table())
        async with table.lock:
            await self.call(self._service.part, name, list(table.screens), screen)

    async def run(self) -> None:
        """Tick until cancelled."""
        try:
            with suppress(StorageError):
                if await self.call(self._service.rooms.in_use):
                    await asyncio.sleep(_GRACE)
            is_failing = False
            while True:
                try:
                    await self._tick()
                    is_failing = False
                except Exception:
                    if not is_failing:
                        _log.exception("The tables cannot be ticked.")
                    is_failing = True
                    await asyncio.sleep(_RETRY)
                await self._rest()
        finally:
            self._threads.shutdown(wait=False)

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
        rooms = self._service.rooms
        for name, notices in (await self.call(rooms.tick)).items():
            if name in self._tables:
                self._tables[name].notices += notices
        greeted = [name for name, table in self._tables.items() if _versions(table)]
        for name, version in (await self.call(rooms.versions, greeted)).items():
            table = self._tables.get(name)
            if table and not table.refreshing and _versions(table) - {version}:
                table.refreshing = asyncio.create_task(self._refresh(name, table))

    async def _refresh(self, name: str, table: _Table) -> None:
        try:
            async with table.lock:
                notices = table.notices
                table.notices = []
                screens = list(table.screens)
                _send(table, await self.call(self._service.refresh, name, screens, notices))
        except Exception:
            _log.exception("The table %r could not be shown.", name)
            await asyncio.sleep(_RETRY)
        finally:
            table.refreshing = None


def _versions(table: _Table) -> set[int]:
    return {screen.version for screen in table.screens if screen.version is not None}


def _send(table: _Table, news: Mapping[Screen, Sequence[str]]) -> None:
    for screen, send in table.screens.items():
        for message in news.get(screen, ()):
            send(message)
