"""How much one client, one address and all of them together may ask."""

import json
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, ip_address, ip_network
from threading import Lock
from typing import Any

import attrs
from attrs import frozen

from ..core import N_
from ..core._errors import checked_count
from ..live import Refused

#: A rate allows this many times its number at once.
_BURST = 3
_MOST_ADDRESSES = 10_000


@frozen(kw_only=True)
class Limits:
    """What the app refuses. A rate allows bursts of three times its number.

    Those who watch a table count as one seat. The limits for an address do not apply to loopback.
    """

    message_bytes: int = 8192
    nesting: int = 10
    messages_per_second: int = 10
    sockets: int = 3000
    sockets_per_seat: int = 50
    tables: int = 600
    address_sockets: int = 200
    address_requests_per_second: int = 50
    #: Tables opened and reopened, rematches, codes tried, replays and records.
    address_tables_per_minute: int = 10

    def __attrs_post_init__(self) -> None:
        for name, value in attrs.asdict(self).items():
            checked_count(name, value)


class OverLimit(Refused):
    """A limit has been reached. A socket is closed for it."""


class Rate:
    """A token bucket."""

    def __init__(self, count: int, seconds: float) -> None:
        self._per_second = count / seconds
        self._most = _BURST * count
        self._left = float(self._most)
        self._at = time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._at) * self._per_second)
        self._at = now
        if self._left < 1:
            raise OverLimit("too-fast", N_("That was too much at once. Wait a moment."))
        self._left -= 1


class Meter:
    """What each address is using. An address of `None` is loopback."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._lock = Lock()
        self._sockets: Counter[str | None] = Counter()
        self._rates: OrderedDict[str, tuple[Rate, Rate]] = OrderedDict()

    def request(self, address: str | None, *, costly: bool = False) -> None:
        if address is None:
            return
        limits = self._limits
        with self._lock:
            if address not in self._rates:
                self._rates[address] = (
                    Rate(limits.address_requests_per_second, 1),
                    Rate(limits.address_tables_per_minute, 60),
                )
            self._rates.move_to_end(address)
            requests, tables = self._rates[address]
            if len(self._rates) > _MOST_ADDRESSES:
                self._rates.popitem(last=False)
            (tables if costly else requests).spend()

    @contextmanager
    def socket(self, address: str | None) -> Iterator[None]:
        with self._lock:
            own = 0 if address is None else self._sockets[address]
            if self._sockets.total() >= self._limits.sockets or own >= self._limits.address_sockets:
                raise too_many_sockets()
            self._sockets[address] += 1
        try:
            yield
        finally:
            with self._lock:
                self._sockets[address] -= 1
                if not self._sockets[address]:
                    del self._sockets[address]


def too_many_sockets() -> OverLimit:
    return OverLimit("too-many-sockets", N_("Too many screens are connected. Try again later."))


def too_large(limits: Limits) -> OverLimit:
    return OverLimit("too-large", f"A message has at most {limits.message_bytes} bytes.")


def _too_deep(limits: Limits) -> Refused:
    return Refused("too-deep", f"A message nests at most {limits.nesting} deep.")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def address_of(host: str | None) -> str | None:
    """What a client's limits are counted by. In IPv6 one household has a whole /64."""
    try:
        address = ip_address(host or "")
    except ValueError:
        return None  # A Unix socket, or a test.
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    if address.is_loopback:
        return None
    return str(address if address.version == 4 else ip_network((int(address), 64), strict=False))


def read_json(data: str | bytes, limits: Limits) -> object:
    size = len(data if isinstance(data, bytes) else data.encode(errors="replace"))
    if size > limits.message_bytes:
        raise too_large(limits)
    try:
        value = json.loads(data)
    except RecursionError:
        raise _too_deep(limits) from None
    except ValueError:
        raise Refused("malformed", "A message is a JSON object.") from None
    level: list[Any] = [value]
    for _ in range(limits.nesting):
        inner = [
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        ]
        if not inner:
            return value
        level = [item for items in inner for item in items]
    if any(isinstance(each, dict | list) for each in level):
        raise _too_deep(limits)
    return value
