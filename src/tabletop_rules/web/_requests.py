"""What a client sends."""

from typing import Any, TypeVar

from attrs import field, frozen

from .. import RecordError
from ..core._frozen.data import build, settle, tagged
from ..core._frozen.values import _Typed
from ..live import Refused

X = TypeVar("X")


@frozen
class Request(_Typed):
    def __attrs_post_init__(self) -> None:
        settle(self)


@frozen
class Open(Request):
    """The body of `POST tables`. One who opens it to `watch` gets no seat."""

    game: str
    name: str
    watch: bool = False


@frozen
class Glance(Request):
    """The body of `POST tables/{table}/glance`."""

    tokens: tuple[str, ...] = field(default=(), repr=False)


@frozen
class Hello(Request):
    """The first message. It may be sent again, to change the language."""

    language: str = "en"
    tokens: tuple[str, ...] = field(default=(), repr=False)
    #: The token that this client will take its next seat with, in case it has already.
    spare: str | None = field(default=None, repr=False)


@frozen
class Ping(Request):
    pass


@frozen
class Join(Request):
    name: str
    seat: int | None = None
    token: str | None = field(default=None, repr=False)


@frozen
class Answer(Request):
    request: str
    agree: bool


@frozen
class Claim(Request):
    code: str = field(repr=False)
    token: str | None = field(default=None, repr=False)


@frozen
class Back(Request):
    seat: int


@frozen(kw_only=True)
class OfSeat(Request):
    """In a lobby the numbers of seats shift, and a player's name does not."""

    player: str | None = None
    seat: int | None = None


@frozen
class HandOver(OfSeat):
    pass


@frozen
class Leave(OfSeat):
    pass


@frozen
class Swap(OfSeat):
    to: int


@frozen
class Remove(OfSeat):
    pass


@frozen
class AddBot(Request):
    level: str | None = None
    #: It does nothing if the table has so many bots already.
    count: int | None = None


@frozen
class SetVariant(Request):
    name: str
    chosen: bool
    values: Any = None


@frozen
class SetVariants(Request):
    variants: tuple[Any, ...]


@frozen
class SetOptions(Request):
    options: Any


@frozen
class SetDeadline(Request):
    seconds: int


@frozen
class SetSpeed(Request):
    speed: float


@frozen
class Start(Request):
    pass


@frozen
class Play(Request):
    seat: int
    event: Any
    prompt: str
    key: str | None = None
    #: In a race, the seconds since this screen showed it open.
    took: float | None = None


@frozen
class Pause(Request):
    pass


@frozen
class Resume(Request):
    pass


@frozen
class Stop(Request):
    #: It does nothing once the table has more `matches` than this.
    matches: int | None = None


@frozen
class Rematch(Request):
    same_seats: bool = False


@frozen
class Reopen(Request):
    pass


#: What a socket takes, by type.
REQUESTS: dict[str, type[Request]] = {
    kind.type: kind
    for kind in (
        Hello, Ping, Join, Answer, HandOver, Claim, Back, Leave, Swap, AddBot, Remove,
        SetVariant, SetVariants, SetOptions, SetDeadline, SetSpeed, Start, Play, Pause, Resume,
        Stop, Rematch, Reopen,
    )
}  # fmt: skip


def read_request(data: object) -> Request:
    try:
        return build(tagged(data, "type", REQUESTS, "type of message"), data, "type")
    except RecordError as error:
        raise Refused("malformed", str(error)) from None


def read_body(kind: type[X], data: object) -> X:
    try:
        return build(kind, data)
    except RecordError as error:
        raise Refused("malformed", str(error)) from None
