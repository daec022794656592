"""The part of the glue that is the same on every asyncio platform."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from .. import UsageError
from ..core._errors import brief, check_kind
from ..hosting import StorageError
from ..hosting._thinking import on_this_loop
from ..live._errors import check_id
from ._host import Host
from ._messages import Message

X = TypeVar("X")

_log = logging.getLogger("tabletop_rules")

_THREADS = 8
#: The seconds after which a send is logged as slow, and that closing waits for.
_SLOW = 30
#: The seconds between tries to tell the host of a delivery: at first, and at most.
_FIRST_RETRY, _LAST_RETRY = 0.05, 5


class Courier:
    """Calls a host off the event loop, and delivers its messages in order.

    `send(message, ref)` delivers one, overwriting the platform's message `ref` if that is not
    `None`. If that is gone it sends a new one, unless the message is `fleeting`. It returns the
    platform's id, as text or a number, or `None` if the message cannot be delivered. If it raises,
    the host offers the message again.

    A send may be waiting out a rate limit, so only closing cancels it. One that has not returned
    after `timeout` seconds is left to run, and its message is tried again.
    """

    def __init__(
        self,
        host: Host,
        send: Callable[[Message, str | None], Awaitable[str | int | None]],
        *,
        timeout: float = 3600,
    ) -> None:
        if not (isinstance(timeout, int | float) and timeout > 0):
            raise UsageError("timeout is a number of seconds above 0.")
        if not hasattr(host, "tick"):
            raise UsageError(f"host is a Host, not {brief(host)}.")
        check_kind("send", send, Callable, "an async function that delivers a message")
        self._host = host
        self._send = send
        self._timeout = timeout
        self._threads = ThreadPoolExecutor(_THREADS)
        #: What must keep its order waits for one lock: a room's presses, or a destination's sends.
        self._queues: WeakValueDictionary[object, asyncio.Lock] = WeakValueDictionary()
        self._work: set[asyncio.Task[Any]] = set()
        self._sends: set[asyncio.Future[Any]] = set()
        self._deliveries: dict[int | None, asyncio.Task[None]] = {}
        self._failing: set[object] = set()
        self._closed = False
        #: It ends the sleep between ticks. Each `run` makes its own, for its own event loop.
        self._wake = asyncio.Event()

    async def handle(
        self,
        room: str | None,
        user: str,
        name: str,
        text: str,
        key: str | None = None,
        *,
        admin: bool = False,
    ) -> list[Message]:
        """As `Host.handle`, but it returns only the replies, and delivers the rest."""
        call = partial(self._host.handle, room, user, name, text, key, admin=admin)
        return await self._ask(room or (user,), call)

    async def move(self, room: str, to: str) -> None:
        """As `Host.move`."""
        await self._ask(to, partial(self._host.move, room, to))

    async def run(self, every: float = 1) -> None:
        """Tick the host, `every` so many seconds, until closed or cancelled."""
        self._wake = wake = asyncio.Event()
        try:
            while not self._closed:
                try:
                    await self._ask(None, self._host.tick)
                    self._failing.discard(None)
                except Exception as error:
                    self._warn(None, "The host cannot tick", error)
                with suppress(TimeoutError):
                    async with asyncio.timeout(every):
                        await wake.wait()
        except asyncio.CancelledError:
            if not self._closed:
                for delivery in self._deliveries.values():
                    delivery.cancel()
            raise

    async def drain(self) -> None:
        """Wait until each message that has been taken from the host has been tried."""
        while self._work:
            await asyncio.wait(self._work)

    async def close(self) -> None:
        """End `run`, and drain for up to 30 seconds. What is left waits in the database."""
        self._closed = True
        self._wake.set()
        with suppress(TimeoutError):
            async with asyncio.timeout(min(_SLOW, self._timeout)):
                await self.drain()
        for task in self._work:
            task.cancel()
        await self.drain()
        for sending in self._sends:
            sending.cancel()
        await asyncio.gather(*self._sends, return_exceptions=True)
        await asyncio.to_thread(self._threads.shutdown)

    async def _ask(self, queue: object, call: Callable[[], list[Message] | None]) -> list[Message]:
        """Make a call in its turn and post its messages, even if the caller is cancelled."""

        async def ask() -> list[Message]:
            async with self._queue(queue):
                messages = await self._call(call) or []
                self._post(message for message in messages if not message.reply)
            return [message for message in messages if message.reply]

        if self._closed:
            raise UsageError("The courier has been closed.")
        return await asyncio.shield(self._start(ask()))

    def _post(self, messages: Iterable[Message]) -> None:
        for message in messages:
            if message.id not in self._deliveries:  # A slow one is offered again.
                task = self._deliveries[message.id] = self._start(self._deliver(message))
                task.add_done_callback(partial(self._deliveries.pop, message.id))

    async def _deliver(self, message: Message) -> None:
        destination = message.room, message.user
        async with self._queue(destination):
            try:
                if await self._call(self._host.wanted, message.id):
                    await self._send_and_confirm(message)
            except Exception as error:
                self._warn(destination, f"A message for the room {message.room!r} waits", error)

    async def _send_and_confirm(self, message: Message) -> None:
        destination = message.room, message.user
        old = await self._call(self._host.ref, message.replaces) if message.replaces else None
        failed = partial(self._host.failed, message.id)
        if message.fleeting and old is None:
            await self._confirm(destination, failed)
            return
        ref = await self._send_whole(message, old)
        if ref is not None:
            await self._confirm(destination, partial(self._host.sent, message.id, _as_ref(ref)))
            self._failing.discard(destination)
            return
        await self._confirm(destination, failed)
        # Closed private messages and lost edits are everyday things, and the room goes on.
        if message.user is None and message.replaces is None:
            refusal = UsageError("send returned None, which means that it may not post there.")
            self._warn(destination, f"A message for the room {message.room!r} failed", refusal)

    async def _send_whole(self, message: Message, old: str | None) -> str | int | None:
        """Cancelled while it waits out a global rate limit, discord.py never sends again."""
        sending = asyncio.ensure_future(self._send(message, old))
        self._sends.add(sending)
        sending.add_done_callback(self._forget_send)
        await asyncio.wait([sending], timeout=min(_SLOW, self._timeout))
        if not sending.done() and self._timeout > _SLOW:
            slow = TimeoutError(f"send has taken {_SLOW} seconds so far.")
            what = f"A message for the room {message.room!r} waits"
            self._warn((message.room, message.user), what, slow)
            await asyncio.wait([sending], timeout=self._timeout - _SLOW)
        if not sending.done():
            raise TimeoutError(f"send has not returned in {self._timeout:g} seconds.")
        return sending.result()

    def _forget_send(self, sending: asyncio.Future[Any]) -> None:
        self._sends.discard(sending)
        if not sending.cancelled():
            sending.exception()  # Or asyncio would log that of a send that was given up.

    async def _confirm(self, destination: object, call: Callable[[], None]) -> None:
        """Tell the host, however long that takes, or it would have the message sent twice."""
        pause = _FIRST_RETRY
        while True:
            try:
                return await self._call(call)
            except StorageError as error:
                self._warn(destination, "A delivery cannot be noted yet", error)
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LAST_RETRY)

    async def _call(self, method: Callable[..., X], *arguments: object) -> X:
        """Once asked for, the call is made, even if this task is cancelled."""
        loop = asyncio.get_running_loop()
        return await asyncio.shield(
            loop.run_in_executor(self._threads, on_this_loop(method), *arguments)
        )

    def _start(self, work: Coroutine[Any, Any, X]) -> asyncio.Task[X]:
        task = asyncio.create_task(work)
        self._work.add(task)
        task.add_done_callback(self._work.discard)
        return task

    def _queue(self, key: object) -> asyncio.Lock:
        return self._queues.setdefault(key, asyncio.Lock())

    def _warn(self, key: object, what: str, error: Exception) -> None:
        """One line when something starts to fail. The rest of an outage is logged at DEBUG."""
        if key not in self._failing:
            _log.warning("%s: %r", what, error)
        self._failing.add(key)
        _log.debug("%s.", what, exc_info=error)


def _as_ref(returned: object) -> str:
    ref = str(returned) if type(returned) is int else returned
    check_id("The id that send returns", ref)
    return str(ref)
