"""The routes."""

import asyncio
import io
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import segno
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.websockets import WebSocket

from .. import pictures, text
from ..core import SomeGame
from ..core._internal import Language, language, language_of
from ..hosting import Refused
from ..pictures._internal import STATIC
from ..text._internal import own_name
from . import _messages, _offers
from ._hub import Hub
from ._limits import Meter, address_of, is_loopback, read_json, too_large
from ._refusals import refusal
from ._requests import read_open
from ._service import Service
from ._socket import Connection
from ._words import WORDS

_OURS = Path(__file__).parent / "static"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATUS = {
    "no-table": 404,
    "not-over": 409,
    "too-large": 413,
    "too-fast": 429,
    "error": 500,
    "unplayable": 500,
    "storage": 503,
    "too-many-tables": 503,
}
_SECONDS_TO_POST = 10


class Site:
    def __init__(self, service: Service, address: str | None) -> None:
        self._service = service
        self._address = address
        self._meter = Meter(service.limits)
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
        self._service.rooms.close()

    async def page(self, request: Request) -> Response:
        root = "../" if "table" in request.path_params else "./"
        return HTMLResponse(self._page.replace("{root}", root))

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
        offers = self._service.offers
        code = self._language(request)
        spoken = language(code)
        address = self._public(request)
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
        limits = self._service.limits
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
        table, token = await self._hub().call(self._service.open, asked)
        return JSONResponse({"table": table, "token": token}, 201)

    async def socket(self, socket: WebSocket) -> None:
        await Connection(socket, self._hub(), self._meter, self._service.limits).serve()

    async def qr(self, request: Request) -> Response:
        self._admit(request)
        table = request.path_params["table"]
        file = io.BytesIO()
        await self._hub().call(self._service.check_exists, table)
        code = segno.make_qr(f"{self._public(request)}tables/{table}")
        code.save(file, kind="svg", scale=6, light="#fff")
        return Response(file.getvalue(), media_type=_TYPES[".svg"])

    async def replay(self, request: Request) -> Response:
        self._admit(request, costly=True)
        match = await self._hub().call(self._service.last_match, request.path_params["table"])
        page = await asyncio.to_thread(pictures.replay, match, language=self._language(request))
        # The page has its own policy, since it must work as a file too.
        return HTMLResponse(page, headers={"content-security-policy": "frame-ancestors 'self'"})

    async def record(self, request: Request) -> Response:
        self._admit(request, costly=True)
        table = request.path_params["table"]
        match = await self._hub().call(self._service.last_match, table)
        headers = {"content-disposition": f'attachment; filename="{table}.json"'}
        return Response(match.dumps(), media_type="application/json", headers=headers)

    async def refuse(self, request: Request, error: Exception) -> Response:
        message = refusal(error, language(self._language(request)))
        status = _STATUS.get(message.reason, 400)
        if "text/html" in request.headers.get("accept", ""):
            return Response(message.text, status, media_type="text/plain")
        return Response(_messages.written(message), status, media_type="application/json")

    def _hub(self) -> Hub:
        loop = asyncio.get_running_loop()
        if loop not in self._hubs:
            hub = Hub(self._service)
            self._hubs[loop] = hub, loop.create_task(hub.run())
            self._hubs[loop][1].add_done_callback(lambda _: self._hubs.pop(loop))
        return self._hubs[loop][0]

    def _admit(self, request: Request, *, costly: bool = False) -> None:
        address = address_of(request.client.host if request.client else None)
        self._meter.request(address, costly=costly)

    def _language(self, request: HTTPConnection) -> str:
        wanted = request.query_params.get("language") or request.headers.get("accept-language", "")
        return self._service.offers.language(wanted)

    def _public(self, request: Request) -> str:
        """The app's address for others: the one that this client uses, if they could use it too."""
        host = request.url.hostname or ""
        if self._address and (is_loopback(host) or host == urlsplit(self._address).hostname):
            return self._address
        return f"{request.url.scheme}://{request.url.netloc}{request.scope.get('root_path', '')}/"


def _reach(address: str, spoken: Language, *, is_told: bool) -> str:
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
        "how_to_play": _offers.how_to_play(game, code),
    }
