"""What a client is sent, and the schema of both directions."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any

import attrs
from attrs import field, frozen

from .. import Data
from ..core import Picture, Piece
from ..core._frozen.values import _Typed
from ..live import Chair, Lobby, RoomStage, Stage
from ..records._definitions import closed, of_class
from ._requests import REQUESTS, Open


@frozen
class Message(_Typed):
    pass


@frozen
class Pong(Message):
    pass


@frozen
class Seated(Message):
    """The tokens of all this client's seats, to keep for its next `hello`."""

    tokens: tuple[str, ...] = field(repr=False)


@frozen
class Handover(Message):
    """A one-time link to a seat, for another device. `code` is its end, and `qr` is SVG."""

    player: str
    code: str = field(repr=False)
    link: str = field(repr=False)
    qr: str = field(repr=False)


@frozen
class Notice(Message):
    text: str


@frozen
class Refusal(Message):
    reason: str
    text: str
    rule: str | None = None


@frozen
class Wish:
    """A request for a seat."""

    id: str
    name: str
    seat: int
    awaited: tuple[int, ...]
    own: bool
    text: str


@frozen
class Past:
    """A match that has ended. One that was stopped has `None` for its winners' names."""

    id: str
    winners: tuple[str, ...] | None


@frozen
class Score:
    name: str
    wins: int
    played: int


@frozen
class Table(Message):
    """The room. It is sent when any of it changes."""

    stage: RoomStage
    #: What the table waits for, or why it has ended, if the snapshot does not say.
    status: str
    game: str
    title: str
    how_to_play: str
    seats: tuple[Chair, ...]
    #: Whether this client may seat one more person.
    can_join: bool
    #: Whether it may ask for a person's seat as its own.
    can_reclaim: bool
    deadline: float
    score: tuple[Score, ...]
    lobby: Lobby | None
    requests: tuple[Wish, ...]
    matches: tuple[Past, ...]


@frozen
class Line:
    """A report, with its number in the feed."""

    number: int
    report: Any
    text: str
    fleeting: bool


@frozen
class Move:
    seat: int
    event: Any
    words: tuple[str, ...]
    #: Each is a piece to tap, or a piece and the one to put it on.
    touches: tuple[tuple[str, ...], ...]


@frozen
class Drawing:
    """A picture. `order` has the id of every piece, and `pieces` those that are new or changed."""

    width: float
    height: float
    seconds: float
    hint: str
    order: tuple[str, ...]
    pieces: tuple[Piece, ...]


@frozen
class Snapshot(Message):
    """The match, as far as this client has been shown it. The feed goes on from `since`."""

    stage: Stage
    status: str
    race: bool
    awaited: tuple[int, ...]
    seconds_left: float | None
    prompt: str
    view: Any
    outcome: Any
    since: int
    feed: tuple[Line, ...]
    #: The view in words: the game's, and then its variants'.
    words: str
    notes: str
    picture: Drawing | None
    moves: tuple[Move, ...]
    notices: tuple[str, ...]


def written(message: Message) -> str:
    return _encode(message)


def written_with(message: Message, **parts: str) -> str:
    """With JSON that has been written already in place of those fields."""
    fields = _fields(message)
    return _joined({name: fields[name] for name in fields if name not in parts}, parts)


def written_picture(picture: Picture, changed: Iterable[Piece]) -> str:
    """A `Drawing`. Most pieces go to several screens, and come again in later pictures."""
    fields = {name: getattr(picture, name) for name in ("width", "height", "seconds", "hint")}
    fields["order"] = [piece.id for piece in picture.pieces]
    return _joined(fields, {"pieces": f"[{','.join(map(_written_piece, changed))}]"})


def written_list(values: Iterable[object]) -> str:
    return _encode(list(values))


def _joined(fields: Mapping[str, object], parts: Mapping[str, str]) -> str:
    added = "".join([f',"{name}":{part}' for name, part in parts.items()])
    return f"{_encode(fields)[:-1]}{added}}}"


@lru_cache(maxsize=8192)
def _written_piece(piece: Piece) -> str:
    return _encode(piece)


def _fields(value: Any) -> dict[str, object]:
    """Several times as fast as `to_data`, which matters for a picture's pieces."""
    return dict(zip(_keys(value.__class__), _values(value.__class__)(value), strict=True))


@cache
def _keys(kind: type) -> tuple[str, ...]:
    names = tuple(each.name for each in attrs.fields(kind))
    return ("type", *names) if issubclass(kind, Message) else names


@cache
def _values(kind: type) -> Callable[[object], Any]:
    keys = _keys(kind)
    return attrgetter(*keys) if len(keys) > 1 else lambda value: [getattr(value, keys[0])]


_encode = json.JSONEncoder(default=_fields, separators=(",", ":"), check_circular=False).encode


def schema() -> Data:
    def of_request(kind: type, **constants: str) -> dict[str, Any]:
        needed = [each.name for each in attrs.fields(kind) if each.default is attrs.NOTHING]
        return {**of_class(kind, **constants), "required": [*constants, *needed]}

    sent = (Table, Snapshot, Seated, Handover, Notice, Refusal, Pong)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "The messages of a tabletop-rules table",
        "anyOf": [{"$ref": "#/$defs/request"}, {"$ref": "#/$defs/message"}],
        "$defs": {
            "open": closed([of_request(Open)]),
            "request": closed(of_request(kind, type=name) for name, kind in REQUESTS.items()),
            "message": {"oneOf": [of_class(kind, type=kind.type) for kind in sent]},
        },
    }
