"""The routes."""

import asyncio
import io
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import quote, urlencode, urlsplit

import segno
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.websockets import WebSocket

from .. import Match, TabletopError, pictures, text
from ..core import N_, SomeGame
from ..hosting import Rooms, StorageError
from ..hosting._columns import as_json
from ..live import Refused
from ..live._screen import how_to_play
from ..text._language import Translator, language, language_of
from ..text._names import own_name
from . import _messages, _names, _tables
from ._address import Address, for_others
from ._client import MOST_SEATS, Client
from ._hub import Hub
from ._limits import Limits, Meter, address_of, is_loopback, read_json, too_large
from ._offers import Offers
from ._pages import TYPES, Pages, own_path, wants_a_page, way_to_root
from ._refusals import NO_TABLE, refusal
from ._requests import Glance, Open, read_body
from ._socket import Connection
from ._words import WORDS

_log = logging.getLogger("tabletop_rules")

_STATUS = {
    "no-table": 404,
    "no-match": 404,
    "no-page": 404,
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
_NO_PAGE = N_("There is no page at this address.")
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
        self._pages = Pages()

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
        return self._pages.page(request, self._language(request))

    async def table(self, request: Request) -> Response:
        """A link as it was typed or pasted leads to the table's own."""
        typed = request.path_params["table"]
        if not _names.is_a_name(typed):
            return await self._lead_on(request, typed)
        self._admit(request)
        with suppress(StorageError):  # The page keeps trying by itself.
            await self._hub().call(_tables.check_exists, self._rooms, typed)
        return await self.page(request)

    async def find(self, request: Request) -> Response:
        return JSONResponse(
            {"table": await self._find(request, request.query_params.get("code", ""))}
        )

    async def glance(self, request: Request) -> Response:
        self._admit(request)
        table = request.path_params["table"]
        client = Client("", lambda message: None)
        client.language = self._language(request)
        client.present(read_body(Glance, await self._body(request)).tokens[:MOST_SEATS])
        if load := await self._hub().call(_tables.visit, self._rooms, table):
            await asyncio.to_thread(load)
        summary = await self._hub().call(_tables.glance, self._rooms, table, client)
        return Response(as_json(summary), media_type="application/json")

    async def without_slash(self, request: Request) -> Response:
        """The way is relative, since only the client knows a proxy's name and prefix."""
        path = request.path_params["path"]
        if not (last := path.rpartition("/")[2]):
            raise Refused("no-page", _NO_PAGE)
        return RedirectResponse(f"../{quote(last)}{_query(request)}")

    async def static(self, request: Request) -> Response:
        if file := self._pages.file(request.path_params["name"]):
            return file
        raise Refused("no-page", _NO_PAGE)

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
                "is_local": is_loopback(urlsplit(address).hostname or ""),
                "reach": _reach(address, spoken, is_told=bool(self._address)),
                "games": [_game(game(), code) for game in offers.games],
                "words": {key: spoken.tell(phrase) for key, phrase in WORDS.items()},
            }
        )

    async def open(self, request: Request) -> Response:
        self._admit(request, costly=True)
        limits = self._limits
        asked = read_body(Open, await self._body(request))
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
        return Response(file.getvalue(), media_type=TYPES[".svg"])

    async def replay(self, request: Request) -> Response:
        match = await self._past_match(request)
        code = self._language(request)
        _ = language(code).gettext
        # The page has its own policy, since it must work as a file too.
        headers = {"content-security-policy": "frame-ancestors 'self'"}
        links = {}
        if "download" in request.query_params:
            headers |= _as_a_file(request, "html")
        else:
            asked = {key: each for key, each in request.query_params.items() if key == "match"}
            links = {
                _("Back to the table"): f"../{request.path_params['table']}",
                _("Save this replay"): f"?{urlencode({**asked, 'language': code, 'download': 1})}",
                _("Download the record (JSON)"): f"record?{urlencode(asked)}",
            }
        page = await asyncio.to_thread(pictures.replay, match, language=code, links=links)
        return HTMLResponse(page, headers=headers)

    async def record(self, request: Request) -> Response:
        match = await self._past_match(request)
        headers = _as_a_file(request, "json")
        return Response(
            await asyncio.to_thread(match.dumps), media_type="application/json", headers=headers
        )

    async def refuse(self, request: Request, error: Exception) -> Response:
        self._hub().note_outage(error)
        message = refusal(error, language(self._language(request)))
        return self._problem(request, message, _STATUS.get(message.reason, 400))

    async def astray(self, request: Request, error: Exception) -> Response:
        """No route takes it. It may be a table's link in capitals, or with more stuck to it."""
        assert isinstance(error, HTTPException)
        status = error.status_code
        path = own_path(request)
        if request.method == "GET" and status == 404 and "/tables/" in path.casefold():
            try:
                return await self._lead_on(request, path)
            except TabletopError as problem:
                return await self.refuse(request, problem)
        text = language(self._language(request)).tell(_NO_PAGE)
        page = self._problem(request, _messages.Refusal("no-page", text), status)
        page.headers.update(error.headers or {})
        return page

    def _problem(self, request: Request, message: _messages.Refusal, status: int) -> Response:
        if wants_a_page(request):
            return self._pages.page(request, self._language(request), message.text, status)
        return Response(_messages.written(message), status, media_type="application/json")

    async def _lead_on(self, request: Request, typed: str) -> Response:
        if not _names.read(typed):
            raise Refused("no-table", NO_TABLE)
        table = await self._find(request, typed)
        return RedirectResponse(f"{way_to_root(request)}tables/{table}{_query(request)}")

    async def _find(self, request: Request, typed: str) -> str:
        if not (letters := _names.read(typed)):
            raise Refused(
                "no-table", N_("A table's code has six letters and digits, and no I, L, O, 0 or 1.")
            )
        self._admit(request, costly=len(letters) == _names.CODE)
        return await self._hub().call(_tables.find, self._rooms, letters)

    async def _body(self, request: Request) -> object:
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
        return read_json(body, limits)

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


def _query(request: Request) -> str:
    return f"?{request.url.query}" if request.url.query else ""


def _as_a_file(request: Request, suffix: str) -> dict[str, str]:
    parts = request.path_params["table"], request.query_params.get("match")
    return {
        "content-disposition": f'attachment; filename="{"-".join(filter(None, parts))}.{suffix}"'
    }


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
