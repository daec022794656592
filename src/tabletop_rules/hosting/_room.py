"""What is stored of a room, apart from its matches."""

import json
from typing import Any, Literal, Self

from attrs import Factory, define
from cattrs import Converter

from ._outbox import Letter, Outbox

#: After this many missed deadlines in a row, a bot keeps the seat until its person is back.
MISSES = 3

_converter = Converter(detailed_validation=False, omit_if_default=True, forbid_extra_keys=True)


@define
class Player:
    """Whoever has a seat. A bot has no `user`."""

    name: str
    user: str | None = None
    left: bool = False
    misses: int = 0
    #: Whether the room has been told that private messages to this user fail.
    unreachable: bool = False

    @property
    def present(self) -> bool:
        """Whether a person plays this seat now."""
        return self.user is not None and not self.left and self.misses < MISSES


@define
class Room:
    stage: Literal["closed", "lobby", "playing", "finished"] = "closed"
    #: Names one lobby and the match that it leads to.
    token: str = ""
    game: str = ""
    variants: list[dict[str, Any]] = Factory(list)
    players: list[Player] = Factory(list)
    #: The number of entries stored for the match.
    length: int = 0
    #: When the clock of the open decision started, and how long after that the host must act.
    opened: float | None = None
    wait: float | None = None
    outbox: Outbox = Factory(Outbox)

    @classmethod
    def loads(cls, text: str) -> Self:
        return _converter.structure(json.loads(text), cls)

    def dumps(self) -> str:
        return json.dumps(_converter.unstructure(self), separators=(",", ":"))

    def seat_of(self, user: str) -> int | None:
        return next((seat for seat, each in enumerate(self.players) if each.user == user), None)

    def members(self) -> set[str]:
        """The users whose private messages may mean this room."""
        return {each.user for each in self.players if each.user and self.stage != "closed"}

    def has_playing(self, user: str) -> bool:
        """Whether that user is in the lobby, or in a match that goes on."""
        seated = any(each.user == user and not each.left for each in self.players)
        return seated and self.stage in ("lobby", "playing")

    def tell(self, text: str) -> None:
        self.outbox.post(Letter(text, aside=True))

    def cannot_reach(self, user: str) -> None:
        """Say once what a person whose private messages fail can do."""
        for player in self.players:
            if player.user == user and not player.unreachable:
                player.unreachable = True
                self.tell(
                    f"{player.name}, I cannot message you privately. Open a private chat with me "
                    "and say 'look', or press 'My hand'."
                )

    def restart_clock(self, now: float) -> None:
        """A new decision opens. Its clock starts once its letters have arrived."""
        self.opened, self.outbox.settled = None, now

    def settle(self, now: float) -> None:
        """Start the clock, if it is time."""
        quiet = self.outbox.quiet_at()
        if self.opened is None and quiet is not None and quiet <= now:
            self.opened = quiet

    def end(self, why: str) -> None:
        """Close a lobby, or stop a match before its end."""
        self.stage = "finished" if self.stage == "playing" else "closed"
        self.wait = None
        self.outbox.call_off()
        self.outbox.post(Letter(why))

    def due(self) -> float | None:
        """When `tick` next has work here."""
        opened = self.outbox.quiet_at() if self.opened is None else self.opened
        act = [] if opened is None or self.wait is None else [opened + self.wait]
        return min([*act, *self.outbox.due()], default=None)
