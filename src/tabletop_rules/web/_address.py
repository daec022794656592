"""The address at which people reach the app, and the names that it goes by."""

from ipaddress import ip_address
from urllib.parse import quote, urlsplit

import idna
from attrs import frozen
from starlette.requests import HTTPConnection

from .. import UsageError
from ..core._errors import brief
from ._limits import is_loopback

_USUAL_PORTS = {"http": 80, "https": 443}
#: Nobody can register a name that ends so.
_PRIVATE = (
    ".corp",
    ".home",
    ".home.arpa",
    ".internal",
    ".lan",
    ".local",
    ".localdomain",
    ".localhost",
    ".svc",
)


@frozen
class Address:
    """A URL as a browser writes it, with a last slash. One that `is_direct` has no proxy."""

    url: str
    is_direct: bool

    @classmethod
    def read(cls, typed: object, *, is_direct: bool) -> "Address":
        try:
            return cls(_as_a_browser_writes(typed), is_direct)
        except ValueError:
            wanted = "a URL such as https://example.org/play/"
            raise UsageError(f"address is {wanted}, not {brief(typed)}.") from None

    @property
    def host(self) -> str:
        """With its port, as in the headers `Host` and `Origin`."""
        return urlsplit(self.url).netloc

    def goes_by(self, name: str) -> bool:
        """Any site can point its own name at this machine, and would then be the same origin."""
        name = name.removesuffix(".")
        try:
            return bool(ip_address(name))
        except ValueError:
            is_private = "." not in name or name.endswith(_PRIVATE)
            return is_private or name == urlsplit(self.url).hostname


def for_others(address: Address | None, request: HTTPConnection) -> str:
    """Where links lead. With no proxy, the name that this client uses will do for others too."""
    if address and (not address.is_direct or is_loopback(request.url.hostname or "")):
        return address.url
    scheme = "https" if request.url.is_secure else "http"
    return f"{scheme}://{request.url.netloc}{request.scope.get('root_path', '')}/"


def _as_a_browser_writes(typed: object) -> str:
    parts = urlsplit(typed.strip() if isinstance(typed, str) else "")
    is_plain = not (parts.query or parts.fragment or parts.username) and parts.port != 0
    if not (parts.scheme in _USUAL_PORTS and parts.hostname and is_plain):
        raise ValueError
    host = parts.hostname
    if not host.isascii():
        host = idna.encode(host, uts46=True).decode()
    if ":" in host:
        host = f"[{host}]"
    if parts.port not in (None, _USUAL_PORTS[parts.scheme]):
        host = f"{host}:{parts.port}"
    path = quote(parts.path.rstrip("/"), safe="/%!$&'()*+,;=:@")
    return f"{parts.scheme}://{host}{path}/"
