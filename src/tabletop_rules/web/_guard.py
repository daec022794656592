"""Keeping other sites out: where a request may come from, and what a page may load."""

import html
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from ._address import Address
from ._pages import wants_a_page

_HOST = re.compile(r"([a-z0-9._-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?")
#: A policy can name no other kind of host.
_POLICY_HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src {}; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)
_HEADERS = {
    "cache-control": "no-store",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
_GIVE_ADDRESS = "give the server its address: serve --address URL"


class Guard:
    """ASGI middleware. With an `address`, it also refuses names that another site could own."""

    def __init__(self, app: ASGIApp, address: Address | None) -> None:
        self._app = app
        self._address = address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.setdefault("content-security-policy", self._policy(scope))
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and (problem := self._problem(scope)):
            body = {"type": "refusal", "reason": "other-site", "text": problem, "rule": None}
            app = JSONResponse(body, 403) if scope["type"] == "http" else WebSocketClose()
            if scope["type"] == "http" and wants_a_page(Request(scope)):
                app = HTMLResponse(self._page(problem), 403)
        await app(scope, receive, send_with_headers if scope["type"] == "http" else send)

    def _page(self, problem: str) -> str:
        """It stands alone, since no file of ours can be loaded under that name."""
        url = html.escape(self._address.url if self._address else "/")
        return (
            '<!doctype html><html lang="en"><meta charset="utf-8"><title>tabletop-rules</title>'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<main><h1>Wrong address</h1><p>{html.escape(problem)}"
            f'<p><a href="{url}">{url}</a></main>'
        )

    def _hosts(self, scope: Scope) -> list[str]:
        """What our own pages can have been loaded from."""
        host = Headers(scope=scope).get("host", "").lower()
        return list(dict.fromkeys([host, self._address.host])) if self._address else [host]

    def _policy(self, scope: Scope) -> str:
        """Safari before 16 does not take `'self'` to cover WebSockets."""
        hosts = filter(_POLICY_HOST.fullmatch, self._hosts(scope))
        sockets = [f"{scheme}://{host}" for host in hosts for scheme in ("ws", "wss")]
        return _POLICY.format(" ".join(["'self'", *sockets]))

    def _problem(self, scope: Scope) -> str | None:
        address = self._address
        hosts = self._hosts(scope)
        origin = Headers(scope=scope).get("origin")
        found = _HOST.fullmatch(hosts[0])
        is_ours = found and (not address or address.goes_by(found[1].strip("[]")))
        is_proxied = address and not address.is_direct
        if not is_ours and is_proxied:
            return (
                "This server does not go by that name. Use its address, and have the proxy pass "
                "the name on. For nginx: proxy_set_header Host $host;"
            )
        if not is_ours:
            return f"This server does not go by that name. If it should, {_GIVE_ADDRESS}"
        acts = scope.get("method") not in ("GET", "HEAD")
        if not acts or origin is None or origin.lower().partition("://")[2] in hosts:
            return None
        refusal = "A page of another site cannot use this table."
        return refusal if is_proxied else f"{refusal} If a proxy is in front, {_GIVE_ADDRESS}"
