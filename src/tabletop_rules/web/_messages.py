"""What a client is sent, and the schema of both directions."""

from typing import Any

import attrs
from msgspec import Struct

from .. import Data
from ..core import Piece
from ..hosting._columns import as_json
from ..live import Chair, Lobby, RoomStage, Stage
from ..records._definitions import closed, of_class
from ._requests import REQUESTS, Glance, Open


class Message(Struct, tag_field="type", tag=str.lower):
    def __repr__(self) -> str:
        """Some hold secrets."""
        return f"<{type(self).__name__}>"


class Pong(Message):
    pass


class Seated(Message):
    """The tokens of all this client's seats, to keep for its next `hello`."""

    tokens: tuple[str, ...]


class Handover(Message):
    """A one-time link to a seat, for another device. `code` is its end, and `qr` is SVG."""

    player: str
    code: str
    link: str
    qr: str


class Notice(Message):
    text: str


class Refusal(Message):
    reason: str
    text: str
    rule: str | None = None


class Wish(Struct):
    """A request for a seat."""

    id: str
    name: str
    seat: int
    awaited: tuple[int, ...]
    own: bool
    text: str


class Past(Struct):
    """A match that has ended. One that was stopped has `None` for its winners' names."""

    id: str
    winners: tuple[str, ...] | None


class Score(Struct):
    name: str
    wins: int
    played: int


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
    #: Whether this client runs the table, and whether a lobby that lay idle can be opened again.
    is_host: bool
    can_reopen: bool
    speed: float


class Summary(Struct):
    """A table, for a list of them. `yours` says whether it waits for one of the asker's seats."""

    stage: RoomStage
    game: str
    title: str
    players: tuple[str, ...]
    status: str
    yours: bool
    can_reopen: bool


class Line(Struct):
    """A report, with its number in the feed."""

    number: int
    report: Any
    text: str
    fleeting: bool
    #: Whether it tells of a move that a bot made for one of this client's seats.
    by_bot: bool


class Move(Struct):
    seat: int
    event: Any
    words: tuple[str, ...]
    #: Each is a piece to tap, or a piece and the one to put it on.
    touches: tuple[tuple[str, ...], ...]
    #: The name and value of each thing more to choose, from a control.
    picks: tuple[tuple[str, str], ...]
    #: What it does, for the button that confirms it.
    label: str


class Drawing(Struct):
    """A picture. `order` has the id of every piece, and `pieces` those that are new or changed."""

    width: float
    height: float
    seconds: float
    hint: str
    order: tuple[str, ...]
    pieces: tuple[Piece, ...]
    sound: tuple[float, ...]
    aloud: str
    #: For each of this client's seats that races, if it has several: the seat, and where it can go.
    lanes: tuple[tuple[int, tuple[float, ...]], ...]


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
    return as_json(message)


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
            "glance": closed([of_request(Glance)]),
            "summary": closed([of_class(Summary)]),
            "request": closed(of_request(kind, type=name) for name, kind in REQUESTS.items()),
            "message": {"oneOf": [of_class(kind, type=kind.__name__.lower()) for kind in sent]},
        },
    }
