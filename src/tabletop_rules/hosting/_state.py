"""What is stored of a room, apart from its matches. These fields and defaults are the format."""

import json
from typing import Any, TypeVar

from attrs import Factory, define, frozen
from cattrs import Converter

from ._errors import Damaged
from ._stages import Ending, RoomStage

X = TypeVar("X")

_converter = Converter(detailed_validation=False, omit_if_default=True, forbid_extra_keys=True)


@frozen
class Player:
    """Whoever has a seat. A bot has no `user`, and `bot` is its level if it is not the usual one.

    A bot stands in for a person who has `left`, or is `away` after missing deadlines.
    """

    name: str
    user: str | None = None
    bot: str | None = None
    left: bool = False
    away: bool = False


@frozen
class Standing:
    """How many of a room's matches a person or a bot has played to the end, and won."""

    name: str
    user: str | None
    played: int
    wins: int


@define
class Asking:
    """A request for a seat, and the users who have agreed to it."""

    id: str
    user: str
    name: str
    seat: int
    #: From then on, those who are not `connected` count as gone.
    lapses: float
    connected: list[str] = Factory(list)
    agreed: list[str] = Factory(list)


@frozen
class Displaced:
    """A user whose seat went to another device while they were gone. They may take it back."""

    user: str
    name: str


@frozen
class Handover:
    """Whoever has the code of this digest may go on in that user's seat."""

    user: str
    digest: str
    until: float


@define
class State:
    stage: RoomStage = RoomStage.CLOSED
    #: Names one lobby and the match that it leads to.
    token: str = ""
    game: str = ""
    variants: list[dict[str, Any]] = Factory(list)
    players: list[Player] = Factory(list)
    #: Users who were put out, or whose seat another has taken.
    barred: list[str] = Factory(list)
    asking: list[Asking] = Factory(list)
    handovers: list[Handover] = Factory(list)
    #: Earliest first.
    displaced: list[Displaced] = Factory(list)
    deadline: float | None = None
    #: The number of entries stored for the match, and its saved referee.
    length: int = 0
    referee: str = ""
    paused: bool = False
    #: For each deadline missed since a person last did anything, the seats that missed it.
    silences: list[list[int]] = Factory(list)
    #: When the room next has work.
    due: float | None = None
    ending: Ending | None = None
    #: Whether a host has found that it cannot be played.
    stuck: bool = False

    def seat_of(self, user: str) -> int | None:
        return next((seat for seat, each in enumerate(self.players) if each.user == user), None)

    def viewer(self, user: str | None) -> int | None:
        """The seat whose secrets a user may see: their own, unless they have given it up."""
        seat = None if user is None else self.seat_of(user)
        return None if seat is None or self.players[seat].left else seat

    def members(self) -> dict[str, bool]:
        """The users with a seat, and whether each is in a lobby or a match that goes on."""
        if self.stage is RoomStage.CLOSED:
            return {}
        goes_on = self.stage is not RoomStage.FINISHED
        return {each.user: goes_on and not each.left for each in self.players if each.user}


def load(text: str, kind: type[X]) -> X:
    try:
        return _converter.structure(json.loads(text), kind)
    except Exception as error:
        raise Damaged("The room cannot be read.") from error


def dump(value: object) -> str:
    return json.dumps(_converter.unstructure(value), separators=(",", ":"))
