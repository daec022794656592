"""What is stored of a room, apart from its matches."""

import json
from typing import Any, Literal, Self

from attrs import Factory, define
from cattrs import Converter

from ._outbox import Letter, Outbox

_converter = Converter(detailed_validation=False, omit_if_default=True, forbid_extra_keys=True)


@define
class Player:
    """Whoever has a seat. A bot has no `user`."""

    name: str
    user: str | None = None
    left: bool = False
    #: Whether the room has been told that private messages to this user fail.
    unreachable: bool = False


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
    #: The saved referee of the match, and whether it waits to hear that a decision was shown.
    referee: str = ""
    showing: bool = False
    #: When the lobby closes, or the referee next has work.
    due: float | None = None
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

    def has_shown(self, now: float) -> bool:
        """Whether the letters that put a decision have arrived, and the referee has yet to hear."""
        quiet = self.outbox.quiet_at()
        return self.showing and quiet is not None and quiet <= now

    def finish(self) -> None:
        self.stage = "finished" if self.stage == "playing" else "closed"
        self.referee, self.showing, self.due = "", False, None

    def end(self, why: str) -> None:
        """Close a lobby, or stop a match before its end."""
        self.finish()
        self.outbox.call_off()
        self.outbox.post(Letter(why))

    def next_tick(self) -> float | None:
        """When `tick` next has work here."""
        times = [self.due, self.outbox.quiet_at() if self.showing else None, *self.outbox.due()]
        return min((time for time in times if time is not None), default=None)
