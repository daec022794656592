"""All that a room knows, apart from its matches. These fields and defaults are its saved form."""

from enum import StrEnum
from typing import Any

from attrs import Factory, define, frozen

from ._stages import Ending, RoomStage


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


class Topic(StrEnum):
    LATE = "late"
    #: As `LATE`, and the phase's default was played.
    DEFAULTED = "defaulted"
    #: A request for a seat was granted.
    ADMITTED = "admitted"
    #: A seat in a match has gone to another device.
    MOVED = "moved"
    #: A person has been put out.
    REMOVED = "removed"


@frozen
class News:
    """What the screens are told of a player. With a `user`, it is for that user's screens alone."""

    number: int
    at: float
    topic: Topic
    name: str
    user: str | None = None


@frozen
class StoodIn:
    """A bot's move for a person, as the range of its reports' numbers."""

    seat: int
    #: In that seat's feed, and in a spectator's.
    own: tuple[int, int]
    public: tuple[int, int]


@define
class RoomState:
    stage: RoomStage = RoomStage.CLOSED
    #: Names one lobby and the match that it leads to.
    token: str = ""
    game: str = ""
    variants: list[dict[str, Any]] = Factory(list)
    options: dict[str, Any] = Factory(dict)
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
    referee: dict[str, Any] = Factory(dict)
    paused: bool = False
    #: For each deadline missed since a person last did anything, the seats that missed it.
    silences: list[list[int]] = Factory(list)
    #: When the room next has work.
    due: float | None = None
    ending: Ending | None = None
    #: Whether a host has found that it cannot be played.
    stuck: bool = False
    #: The latest news, for screens that another process serves, and how much there has been.
    news: list[News] = Factory(list)
    news_count: int = 0
    #: The user who runs the table from a seat, or else one who opened it only to watch.
    host: str | None = None
    watcher: str | None = None
    #: The users with a seat who have a screen open, if the front end tells.
    connected: list[str] = Factory(list)
    speed: float = 1.0
    #: The latest of them.
    stood_in: list[StoodIn] = Factory(list)

    def hosts_seat(self) -> int | None:
        """The next person stands in for a host who has left or is away."""
        if self.watcher:
            return None
        people = [(seat, each) for seat, each in enumerate(self.players) if each.user]
        there = {each.user: seat for seat, each in people if not (each.left or each.away)}
        return there.get(self.host, next(iter(there.values()), None))

    def again(self, players: list[Player]) -> "RoomState":
        """A lobby with all that was chosen in this one."""
        return RoomState(
            game=self.game,
            variants=self.variants,
            options=self.options,
            players=players,
            asking=self.asking,
            handovers=self.handovers,
            displaced=self.displaced,
            deadline=self.deadline,
            host=self.host,
            watcher=self.watcher,
            connected=self.connected,
            speed=self.speed,
        )

    def seat_of(self, user: str) -> int | None:
        for seat, player in enumerate(self.players):
            if player.user == user:
                return seat
        return None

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
