"""The part of the glue that is the same on every asyncio platform."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from ._host import Host
from ._messages import Message

X = TypeVar("X")

_log = logging.getLogger("tabletop_rules")


class Courier:
    """Calls a host off the event loop, and delivers each room's messages in order.

    `send(message, ref)` delivers one, overwriting the platform's message `ref` if that is not
    `None`, or sending a new one if that is gone. It returns the platform's id, or `None` if the
    message can never be delivered. If it raises, the error is logged and the host offers the
    message again.
    """

    def __init__(
        self, host: Host, send: Callable[[Message, str | None], Awaitable[str | None]]
    ) -> None:
        self._host, self._send = host, send
        # One thread, so that presses reach the host in the order in which they came.
        self._thread = ThreadPoolExecutor(1)
        self._deliveries: dict[int | None, asyncio.Task[None]] = {}
        self._last: dict[str | None, asyncio.Task[None]] = {}

    async def handle(
        self, room: str | None, user: str, name: str, text: str, key: str | None = None
    ) -> list[Message]:
        """As `Host.handle`, but it returns only the replies, and delivers the rest."""
        messages = await self._call(self._host.handle, room, user, name, text, key)
        self._post(message for message in messages if not message.reply)
        return [message for message in messages if message.reply]

    async def run(self, every: float = 1) -> None:
        """Tick the host, `every` so many seconds, until cancelled."""
        try:
            while True:
                try:
                    self._post(await self._call(self._host.tick))
                except Exception:
                    _log.exception("The host failed to tick.")
                await asyncio.sleep(every)
        finally:
            for delivery in self._deliveries.values():
                delivery.cancel()

    async def _call(self, method: Callable[..., X], *arguments: object) -> X:
        return await asyncio.get_running_loop().run_in_executor(self._thread, method, *arguments)

    def _post(self, messages: Iterable[Message]) -> None:
        for message in messages:
            if message.id not in self._deliveries:  # A slow one is offered again.
                delivery = self._deliver(message, after=self._last.get(message.room))
                task = asyncio.create_task(delivery)
                self._deliveries[message.id] = self._last[message.room] = task

    async def _deliver(self, message: Message, after: asyncio.Task[None] | None) -> None:
        try:
            if after:
                await asyncio.wait([after])
            ref = await self._send(message, await self._call(self._host.ref, message.replaces))
            if ref is None:
                await self._call(self._host.failed, message.id)
            else:
                await self._call(self._host.sent, message.id, ref)
        except Exception:
            _log.exception("A message was not delivered, and will be offered again.")
        finally:
            if self._last[message.room] is self._deliveries.pop(message.id):
                del self._last[message.room]
