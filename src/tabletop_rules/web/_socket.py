"""One client's socket, from its `hello` to its end."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from .. import TabletopError
from ..live import Refused, Room
from ..text._language import language
from . import _deeds, _tables
from ._client import Client
from ._hub import Deed, Hub
from ._limits import Limits, Meter, OverLimit, Rate, address_of, read_json
from ._messages import Pong, written
from ._offers import Offers
from ._refusals import refusal
from ._requests import Hello, Ping, Rematch, Reopen, Request, read_request

#: A client is dropped if so many messages wait for it, or if it takes so long to say `hello`.
_BACKLOG, _SECONDS_TO_GREET = 32, 10
_SECONDS_TO_CLOSE = 2
#: The close code for a refusal.
_POLICY = 1008


class Connection:
    def __init__(
        self,
        socket: WebSocket,
        address: str,
        hub: Hub,
        offers: Offers,
        meter: Meter,
        limits: Limits,
    ) -> None:
        self._client = Client(address, self._send)
        self._offers = offers
        self._socket = socket
        self._hub = hub
        self._meter = meter
        self._limits = limits
        self._table = socket.path_params["table"]
        self._address = address_of(socket.client.host if socket.client else None)
        self._rate = Rate(limits.messages_per_second, 1)
        #: What waits to be sent. `None` is the end.
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._is_behind = asyncio.Event()

    async def serve(self) -> None:
        await self._socket.accept()
        jobs = [self._read(), self._write(), self._is_behind.wait()]
        reading, writing, _ = tasks = [asyncio.ensure_future(job) for job in jobs]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if reading.done():
                self._outbox.put_nowait(None)
                await asyncio.wait([writing], timeout=_SECONDS_TO_CLOSE)
                reading.result()
        finally:
            for task in tasks:
                task.cancel()
        await asyncio.wait(tasks)
        if self._client.requests or self._client.is_seated:
            with suppress(TabletopError):  # After an outage, presence is found out anew.
                await self._hub.ask(self._table, None, partial(_deeds.part, self._client))

    def _send(self, message: str) -> None:
        if self._outbox.qsize() < _BACKLOG:
            self._outbox.put_nowait(message)
        else:
            self._is_behind.set()

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError, OSError):  # The client has gone.
            while (message := await self._outbox.get()) is not None:
                await self._socket.send_text(message)
            await self._socket.close(_POLICY)

    async def _read(self) -> None:
        try:
            with (
                self._meter.socket(self._address),
                self._hub.connected(self._table, self._client),
            ):
                async with asyncio.timeout(_SECONDS_TO_GREET):
                    first = await self._receive()
                await self._answer(first)
                while True:
                    await self._answer(await self._receive())
        except (WebSocketDisconnect, TimeoutError):
            return
        except Exception as error:
            self._refuse(error)

    async def _receive(self) -> str | bytes:
        await asyncio.sleep(0)  # A flood must not keep the loop to itself.
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        self._rate.spend()
        return message.get("text") or message.get("bytes") or ""

    async def _answer(self, data: str | bytes) -> None:
        """Raises what is to close the socket: a limit, or a `hello` that has failed."""
        try:
            await self._do(read_request(read_json(data, self._limits)))
        except Exception as error:
            if isinstance(error, OverLimit) or self._client.version is None:
                raise
            self._refuse(error)

    async def _do(self, request: Request) -> None:
        if self._client.version is None and not isinstance(request, Hello):
            raise Refused("malformed", "The first message is a hello.")
        if isinstance(request, Ping):
            self._send(written(Pong()))
            return
        self._meter.request(self._address, costly=isinstance(request, Rematch | Reopen))
        hub = self._hub
        client = self._client
        deed: Deed = partial(_deeds.do, client, request)
        if isinstance(request, Hello):
            client.language = self._offers.language(request.language)
            await hub.visit(self._table)
            deed = partial(_deeds.greet, client, request, self._limits.sockets_per_seat)
        elif isinstance(request, Rematch | Reopen):
            deed = partial(self._if_there_is_space, deed)
        await hub.ask(self._table, client, deed)

    def _if_there_is_space(self, deed: Deed, room: Room, clients: Sequence[Client]) -> str | None:
        _tables.check_space(self._hub.rooms, self._limits, room)
        return deed(room, clients)

    def _refuse(self, error: Exception) -> None:
        self._hub.note_outage(error)
        self._send(written(refusal(error, language(self._client.language))))
