"""What a client sends."""

from typing import Any

from attrs import field, frozen

from .. import RecordError
from ..core._internal import _Typed, build, settle, tagged
from ..hosting import Refused


@frozen
class Request(_Typed):
    def __attrs_post_init__(self) -> None:
        settle(self)


@frozen
class Open(Request):
    """The body of `POST tables`."""

    game: str
    name: str


@frozen
class Hello(Request):
    """The first message. It may be sent again, to change the language."""

    language: str = "en"
    tokens: tuple[str, ...] = field(default=(), repr=False)


@frozen
class Ping(Request):
    pass


@frozen
class Join(Request):
    name: str
    seat: int | None = None


@frozen
class Back(Request):
    seat: int


@frozen
class Leave(Request):
    seat: int


@frozen
class Swap(Request):
    seat: int
    to: int


@frozen
class AddBot(Request):
    level: str | None = None


@frozen
class Remove(Request):
    seat: int


@frozen
class SetVariants(Request):
    variants: tuple[Any, ...]


@frozen
class SetDeadline(Request):
    seconds: int


@frozen
class Start(Request):
    pass


@frozen
class Play(Request):
    seat: int
    event: Any
    prompt: str
    key: str | None = None


@frozen
class Pause(Request):
    pass


@frozen
class Resume(Request):
    pass


@frozen
class Stop(Request):
    pass


@frozen
class Rematch(Request):
    pass


#: What a socket takes, by type.
REQUESTS: dict[str, type[Request]] = {
    kind.type: kind
    for kind in (
        Hello, Ping, Join, Back, Leave, Swap, AddBot, Remove, SetVariants, SetDeadline,
        Start, Play, Pause, Resume, Stop, Rematch,
    )
}  # fmt: skip


def read_request(data: object) -> Request:
    try:
        return build(tagged(data, "type", REQUESTS, "type of message"), data, "type")
    except RecordError as error:
        raise Refused("malformed", str(error)) from None


def read_open(data: object) -> Open:
    try:
        return build(Open, data)
    except RecordError as error:
        raise Refused("malformed", str(error)) from None
