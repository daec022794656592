"""The workbench's routes."""

from pathlib import Path
from threading import Lock
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from ... import UsageError
from ...text._language import ENGLISH
from .._address import Address
from .._guard import Guard
from .._pages import Pages
from .._words import WORDS
from .bench import Bench
from .showing import shown

_STATIC = Path(__file__).parent / "static"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)


def bench_app(bench: Bench, address: str) -> Starlette:
    """It takes one request at a time, each in a thread, since the author's code may be slow."""
    pages = Pages(_STATIC)
    lock = Lock()

    def page(request: Request) -> Response:
        name = "seat.html" if request.url.path == "/seat" else "bench.html"
        markup = (_STATIC / name).read_text("utf-8")
        return HTMLResponse(markup, headers={"content-security-policy": _POLICY})

    def static(request: Request) -> Response:
        return pages.file(request.path_params["name"]) or Response(status_code=404)

    def about(request: Request) -> Response:
        words = {key: ENGLISH.tell(phrase) for key, phrase in WORDS.items()}
        return JSONResponse({"language": "en", "words": words})

    def state(request: Request) -> Response:
        with lock:
            bench.catch_up()
            if request.query_params.get("known") == f"{id(bench)}-{bench.version}":
                return Response(status_code=204)
            return _shown(bench)

    def record(request: Request) -> Response:
        with lock:
            if not bench.match:
                return Response(status_code=404)
            headers = {"content-disposition": 'attachment; filename="match.json"'}
            return Response(bench.match.dumps(), media_type="application/json", headers=headers)

    def done(asked: Any) -> Response:
        with lock:
            bench.catch_up()
            bench.do(**asked)
            return _shown(bench)

    async def do(request: Request) -> Response:
        try:
            return await run_in_threadpool(done, await request.json())
        except (UsageError, TypeError, ValueError) as error:
            return JSONResponse({"text": str(error)}, 400)

    return Starlette(
        routes=[
            Route("/", page),
            Route("/seat", page),
            Route("/static/{name}", static),
            Route("/about", about),
            Route("/state", state),
            Route("/record", record),
            Route("/do", do, methods=["POST"]),
        ],
        middleware=[Middleware(Guard, address=Address.read(address, is_direct=True))],
    )


def _shown(bench: Bench) -> Response:
    """The stamp tells a page that has outlived its server from one that is up to date."""
    return JSONResponse(shown(bench) | {"stamp": f"{id(bench)}-{bench.version}"})
