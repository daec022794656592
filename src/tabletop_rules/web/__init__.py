"""Tables in a browser, for any game: an ASGI app on `hosting.Rooms`."""

from .. import MissingExtra

try:
    import idna  # noqa: F401
    import msgspec  # noqa: F401
    import segno  # noqa: F401
    import sqlalchemy  # noqa: F401
    import starlette  # noqa: F401
except ImportError as error:
    raise MissingExtra.named("web") from error

from ._app import create_app
from ._limits import Limits

__all__ = ["Limits", "create_app"]
