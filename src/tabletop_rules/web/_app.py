"""The app, put together."""

import time
from collections.abc import Callable, Iterable

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.errors import ServerErrorMiddleware
from starlette.routing import Route, WebSocketRoute

from .. import TabletopError, UsageError
from ..core._errors import brief
from ..hosting import Rooms
from ..live._settings import BotOffers, Offer
from ._address import Address
from ._guard import Guard
from ._limits import Limits
from ._site import Site

#: The seconds that a move in a race may take for its way, there and back, at no cost to its player.
_LAG = 0.5


def create_app(
    database: str = "sqlite:///tabletop-rules.db",
    *,
    games: Iterable[Offer] | None = None,
    deadline: float = 120,
    pace: float = 1.5,
    address: str | None = None,
    direct: bool = False,
    limits: Limits | None = None,
    clock: Callable[[], float] = time.time,
    own_bots: BotOffers | None = None,
    bot_processes: bool = False,
) -> Starlette:
    """An ASGI app for asyncio, to run on its own or to mount under any prefix.

    `address` is the URL at which others reach it, for links and QR codes. With one, the app refuses
    a request under any other public name. If it is `direct`, with no proxy in front, a client that
    uses another of the machine's names gets links with that one. The other options are as for
    `hosting.Rooms`.

    >>> site = Starlette()
    >>> site.mount("/games", create_app("sqlite://"))
    """
    if not isinstance(limits, Limits | None):
        raise UsageError(f"limits is a Limits, not {brief(limits)}.")
    if pace == 0:
        raise UsageError("pace is a number of seconds above 0, or nothing fleeting could be seen.")
    public = None if address is None else Address.read(address, is_direct=direct)
    rooms = Rooms(
        database,
        front_end="web",
        games=games,
        deadline=deadline,
        pace=pace,
        clock=clock,
        own_bots=own_bots,
        bot_processes=bot_processes,
        lag=_LAG,
        draws=True,
    )
    site = Site(rooms, limits or Limits(), public)
    app = Starlette(
        routes=[
            Route("/", site.page),
            Route("/static/{name}", site.static),
            Route("/about", site.about),
            Route("/schema", site.schema),
            Route("/tables", site.open, methods=["POST"]),
            Route("/find", site.find),
            Route("/tables/{table}", site.table),
            Route("/tables/{table}/glance", site.glance, methods=["POST"]),
            WebSocketRoute("/tables/{table}/socket", site.socket),
            Route("/tables/{table}/socket", site.no_socket, methods=["GET", "POST"]),
            Route("/tables/{table}/qr", site.qr),
            Route("/tables/{table}/replay", site.replay),
            Route("/tables/{table}/record", site.record),
            Route("/{path:path}/", site.without_slash, methods=["GET", "POST"]),
        ],
        middleware=[
            Middleware(Guard, address=public),
            Middleware(ServerErrorMiddleware, handler=site.refuse),
        ],
        exception_handlers={
            TabletopError: site.refuse,
            HTTPException: site.astray,
        },
        lifespan=site.lifespan,
    )
    app.router.redirect_slashes = False
    return app
