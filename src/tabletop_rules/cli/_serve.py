"""The `serve` command."""

import gc
import logging
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address

import click

from .. import MissingExtra, catalog
from . import _options

#: The server's own bound on a message. The app's is lower, and its refusal says why.
_FRAME_BYTES = 65_536
_FILES = 8192
#: Between two runs of the cycle collector. Python's usual 700 spend a tenth of a busy core on it.
_ALLOCATIONS = 10_000


@click.command()
@click.option("--host", default="127.0.0.1", help="Where to listen. 0.0.0.0 lets phones in.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes a free one.")
@click.option("--address", metavar="URL", help="Where others reach it, if behind a proxy.")
@_options.database
@click.option("--pace", type=float, default=1.5, help="The seconds that each step is shown for.")
@_options.examples
@_options.extra
def serve(
    host: str,
    port: int,
    address: str | None,
    url: str,
    pace: float,
    examples: bool,
    extra: catalog.Extra,
) -> None:
    """Play in a browser."""
    try:
        import uvicorn
        import websockets  # noqa: F401
    except ImportError as error:
        raise MissingExtra.named("web") from error
    from ..web import create_app

    with listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        everywhere = ip_address(bound).is_unspecified
        here = _url("127.0.0.1" if everywhere else bound, port)
        shared = address or _url(_on_the_network() if everywhere else bound, port)
        games = [*extra, *catalog.games(extra=extra).values()]
        games += _options.example_games(games) if examples else []
        app = create_app(
            url, games=games, pace=pace, address=shared, direct=not address, bot_processes=True
        )
        print(f"Open {here} in a browser. Ctrl-C stops the server.")
        if shared != here:
            print(f"Others open {shared}")
        elif ip_address(bound).is_loopback:
            print("For phones on your home network, add: --host 0.0.0.0")
        sys.stdout.flush()
        _allow_many_sockets()
        gc.freeze()
        gc.set_threshold(_ALLOCATIONS)
        logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            ws_max_size=_FRAME_BYTES,
            ws_per_message_deflate=False,  # It would more than double a socket's memory.
            ws_ping_interval=10,  # A phone that has died is noticed within 20 seconds.
            ws_ping_timeout=10,
            timeout_graceful_shutdown=3,
        )
        uvicorn.Server(config).run(sockets=[listener])


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError) as error:
        raise click.ClickException(
            f"cannot listen on {host!r}, port {port}: {error}. Try another --host or --port."
        ) from None
    # Each connection inherits this. Without it, a second message waits 40 ms behind the first.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _on_the_network() -> str:
    """This machine's address on its usual network. Asking for a route sends nothing."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect(("192.0.2.1", 9))  # Reserved for documentation.
        return str(probe.getsockname()[0])
    return socket.gethostname()


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _FILES if most == resource.RLIM_INFINITY else min(_FILES, most)
        if 0 <= allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
