"""The one HTML page, at any depth and for any error, and the files that it loads."""

import html
from pathlib import Path

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from ..core import N_
from ..pictures._replay import STATIC
from ..text._language import language

_OURS = Path(__file__).parent / "static"
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_NOT_STARTED = N_(
    "This page does not work yet. Check the connection and reload it. If that does not help, it "
    "needs JavaScript and a newer browser."
)
_WAY_ON = N_("All games")


class Pages:
    def __init__(self, *more: Path) -> None:
        """It serves the files of `more` folders too."""
        self._page = (_OURS / "page.html").read_text("utf-8")
        files = [path for folder in (STATIC, _OURS, *more) for path in folder.iterdir()]
        self._static = {path.name: path.read_bytes() for path in files if path.suffix in TYPES}

    def page(self, request: Request, code: str, problem: str = "", status: int = 200) -> Response:
        """With a `problem`, it is the first page, with that at its top."""
        spoken = language(code)
        values = {
            "language": code.replace("_", "-"),
            "root": way_to_root(request),
            "failure": spoken.tell(_NOT_STARTED),
            "problem": problem,
            "way_on": spoken.tell(_WAY_ON),
        }
        page = self._page.format_map({key: html.escape(each) for key, each in values.items()})
        return HTMLResponse(page, status)

    def file(self, name: str) -> Response | None:
        if name not in self._static:
            return None
        return Response(self._static[name], media_type=TYPES[Path(name).suffix])


def own_path(request: Request) -> str:
    """Without the prefix that the app is mounted under."""
    path: str = request.scope["path"]
    return path.removeprefix(request.scope.get("root_path", ""))


def way_to_root(request: Request) -> str:
    """It is relative, since only the client knows a proxy's name and prefix."""
    return "../" * (own_path(request).count("/") - 1) or "./"


def wants_a_page(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "")
