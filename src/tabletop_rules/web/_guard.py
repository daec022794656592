"""Keeping other sites out: where a request may come from, and what a page may load."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_HOST = re.compile(r"([a-z0-9._-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)
_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": _POLICY,
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class Guard:
    """ASGI middleware. With an `address`, it also refuses names that another site could own."""

    def __init__(self, app: ASGIApp, address: str | None) -> None:
        self._app = app
        self._address = urlsplit(address.lower()) if address else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and (problem := self._problem(scope)):
            body = {"type": "refusal", "reason": "other-site", "text": problem, "rule": None}
            app = JSONResponse(body, 403) if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_with_headers)

    def _problem(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        origin = headers.get("origin")
        if not ((found := _HOST.fullmatch(host)) and self._is_ours(found[1].strip("[]"))):
            return "This server does not go by that name. Give it its address: serve --address URL"
        own = {host, self._address.netloc} if self._address else {host}
        acts = scope.get("method") not in ("GET", "HEAD")
        if acts and origin is not None and origin.lower().partition("://")[2] not in own:
            return "A page of another site cannot use this table."
        return None

    def _is_ours(self, name: str) -> bool:
        """Any site can point its own name at this machine, and would then be the same origin."""
        if not self._address or name == self._address.hostname:
            return True
        try:
            return bool(ip_address(name))
        except ValueError:
            return "." not in name or name.endswith((".local", ".localhost"))
