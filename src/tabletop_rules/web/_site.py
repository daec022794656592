"""The routes."""

import asyncio
import html
import io
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import quote, urlsplit

import segno
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.websockets import WebSocket

from .. import Match, pictures, text
from ..core import N_, SomeGame
from ..hosting import Rooms
from ..live import Refused
from ..live._screen import how_to_play
from ..pictures._replay import STATIC
from ..text._language import Translator, language, language_of
from ..text._names import own_name
from . import _messages, _tables
from ._address import Address, for_others
from ._hub import Hub
from ._limits import Limits, Meter, address_of, is_loopback, read_json, too_large
from ._offers import Offers
from ._refusals import refusal
from ._requests import read_open
from ._socket import Connection
from ._words import WORDS

_log = logging.getLogger("tabletop_rules")

_OURS = Path(__file__).parent / "static"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATUS = {
    "no-table": 404,
    "no-match": 404,
    "not-over": 409,
    "too-large": 413,
    "no-websocket": 426,
    "too-fast": 429,
    "error": 500,
    "unplayable": 500,
    "storage": 503,
    "too-many-tables": 503,
}
_SECONDS_TO_POST = 10
_NOT_STARTED = N_(
    "This page does not work yet. Check the connection and reload it. If that does not help, it "
    "needs JavaScript and a newer browser."
)
_NO_WEBSOCKET = N_(
    "The table cannot be reached, since WebSockets do not get through. A proxy in front of the "
    "server must pass on the headers Upgrade and Connection."
)


class Site:
    def __init__(self, rooms: Rooms, limits: Limits, address: Address | None) -> None:
        self._rooms = rooms
        self._offers = Offers(rooms)
        self._limits = limits
        self._address = address
        self._meter = Meter(limits)
        self._has_warned = False
        #: There is one loop, but for a test client, which starts one for each socket.
        self._hubs: dict[asyncio.AbstractEventLoop, tuple[Hub, asyncio.Task[None]]] = {}
        self._page = (_OURS / "page.html").read_text("utf-8")
        files = [path for folder in (STATIC, _OURS) for path in folder.iterdir()]
        self._static = {path.name: path.read_bytes() for path in files if path.suffix in _TYPES}

    @asynccontextmanager
    async def lifespan(self, app: object) -> AsyncIterator[None]:
        """A mounted app gets none, so its first request starts the hub."""
        self._hub()
        yield
        _, ticking = self._hubs[asyncio.get_running_loop()]
        ticking.cancel()
        with suppress(asyncio.CancelledError):
            await ticking
        self._rooms.close()

    async def page(self, request: Request) -> Response:
        root = "../" if "table" in request.path_params else "./"
        failure = html.escape(language(self._language(request)).tell(_NOT_STARTED))
        return HTMLResponse(self._page.replace("{root}", root).replace("{failure}", failure))

    async def without_slash(self, request: Request) -> Response:
        """The way is relative, since only the client knows a proxy's name and prefix."""
        path = request.path_params["path"]
        if not (last := path.rpartition("/")[2]):
            return Response(status_code=404)
        query = f"?{request.url.query}" if request.url.query else ""
        return RedirectResponse(f"../{quote(last)}{query}")

    async def static(self, request: Request) -> Response:
        name = request.path_params["name"]
        if name not in self._static:
            return Response(status_code=404)
        return Response(self._static[name], media_type=_TYPES[Path(name).suffix])

    async def schema(self, request: Request) -> Response:
        self._admit(request)
        return JSONResponse(_messages.schema())

    async def about(self, request: Request) -> Response:
        self._admit(request)
        offers = self._offers
        code = self._language(request)
        spoken = language(code)
        address = for_others(self._address, request)
        return JSONResponse(
            {
                "language": code,
                "languages": [{"code": each, "name": own_name(each)} for each in offers.languages],
                "address": address,
                "reach": _reach(address, spoken, is_told=bool(self._address)),
                "games": [_game(game(), code) for game in offers.games],
                "words": {key: spoken.tell(phrase) for key, phrase in WORDS.items()},
            }
        )

    async def open(self, request: Request) -> Response:
        self._admit(request, costly=True)
        limits = self._limits
        body = b""
        if request.headers.get("content-type", "").partition(";")[0].lower() != "application/json":
            raise Refused("malformed", "The content type is application/json.")
        try:
            async with asyncio.timeout(_SECONDS_TO_POST):
                async for part in request.stream():
                    body += part
                    if len(body) > limits.message_bytes:
                        raise too_large(limits)
        except (TimeoutError, ClientDisconnect):
            raise Refused("malformed", "The request was not finished.") from None
        asked = read_open(read_json(body, limits))
        table, token = await self._hub().call(_tables.open_table, self._rooms, limits, asked)
        return JSONResponse({"table": table, "token": token}, 201)

    async def socket(self, socket: WebSocket) -> None:
        address = for_others(self._address, socket)
        await Connection(
            socket, address, self._hub(), self._offers, self._meter, self._limits
        ).serve()

    async def no_socket(self, request: Request) -> Response:
        """A socket's request has come as plain HTTP, or a page asks why it cannot open one."""
        self._admit(request)
        if not self._has_warned:
            self._has_warned = True
            _log.warning("%s", _NO_WEBSOCKET)
        raise Refused("no-websocket", _NO_WEBSOCKET)

    async def qr(self, request: Request) -> Response:
        self._admit(request)
        table = request.path_params["table"]
        file = io.BytesIO()
        await self._hub().call(_tables.check_exists, self._rooms, table)
        code = segno.make_qr(f"{for_others(self._address, request)}tables/{table}")
        code.save(file, kind="svg", scale=6, light="#fff")
        return Response(file.getvalue(), media_type=_TYPES[".svg"])

    async def replay(self, request: Request) -> Response:
        match = await self._past_match(request)
        page = await asyncio.to_thread(pictures.replay, match, language=self._language(request))
        # The page has its own policy, since it must work as a file too.
        return HTMLResponse(page, headers={"content-security-policy": "frame-ancestors 'self'"})

    async def record(self, request: Request) -> Response:
        match = await self._past_match(request)
        name = "-".join(
            filter(None, [request.path_params["table"], request.query_params.get("match")])
        )
        headers = {"content-disposition": f'attachment; filename="{name}.json"'}
        return Response(
            await asyncio.to_thread(match.dumps), media_type="application/json", headers=headers
        )

    async def refuse(self, request: Request, error: Exception) -> Response:
        self._hub().note_outage(error)
        message = refusal(error, language(self._language(request)))
        status = _STATUS.get(message.reason, 400)
        if "text/html" in request.headers.get("accept", ""):
            return Response(message.text, status, media_type="text/plain")
        return Response(_messages.written(message), status, media_type="application/json")

    async def _past_match(self, request: Request) -> Match[SomeGame]:
        self._admit(request, costly=True)
        asked = request.path_params["table"], request.query_params.get("match")
        return await asyncio.to_thread(
            await self._hub().call(_tables.past_match, self._rooms, *asked)
        )

    def _hub(self) -> Hub:
        loop = asyncio.get_running_loop()
        if loop not in self._hubs:
            hub = Hub(self._rooms)
            self._hubs[loop] = hub, loop.create_task(hub.run())
            self._hubs[loop][1].add_done_callback(lambda _: self._hubs.pop(loop))
        return self._hubs[loop][0]

    def _admit(self, request: Request, *, costly: bool = False) -> None:
        address = address_of(request.client.host if request.client else None)
        self._meter.request(address, costly=costly)

    def _language(self, request: HTTPConnection) -> str:
        wanted = request.query_params.get("language") or request.headers.get("accept-language", "")
        return self._offers.language(wanted)


def _reach(address: str, spoken: Translator, *, is_told: bool) -> str:
    """`serve` always tells the app its address."""
    is_local = is_loopback(urlsplit(address).hostname or "")
    if is_local and not is_told:
        return spoken.gettext("Others cannot open this address, which is this computer's own.")
    if is_local:
        return spoken.gettext(
            "Only this computer can reach these tables. For phones on your home network, start "
            "the server with: {command}",
            command="tabletop-rules serve --host 0.0.0.0",
        )
    return spoken.gettext("On a phone, open {address} or scan a table's code.", address=address)


def _game(game: SomeGame, code: str) -> dict[str, object]:
    spoken = language_of(game, code)
    least = game.seat_range[0]
    most = game.seat_range[-1]
    seats = spoken.ngettext("For {count} player", "For {count} players", most)
    if least < most:
        seats = spoken.gettext("For {least} to {most} players", least=least, most=most)
    return {
        "name": game.name,
        "title": text.title(game, language=code),
        "seats": seats,
        "emblem": game.artist.emblem(None),
        "how_to_play": how_to_play(game, code),
    }
