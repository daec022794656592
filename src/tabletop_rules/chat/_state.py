"""What chat stores of a room, beside the room itself. These fields and defaults are the format."""

import re
from collections.abc import Mapping

from attrs import evolve
from msgspec import field

from ..hosting._columns import Saved
from ..live._room_state import RoomState
from ..live._stages import RoomStage
from ._line import Letter
from ._outbox import Outbox


class Chat(Saved):
    outbox: Outbox = field(default_factory=Outbox)
    #: The language that the room has chosen, if any.
    language: str = ""
    #: For each seat that has been asked what it means, the line that was unclear.
    doubts: dict[int, str] = field(default_factory=dict)
    #: How the room stood when it was last told of: its token, stage and lobby's words.
    token: str = ""
    stage: RoomStage = RoomStage.CLOSED
    lobby: str = ""
    #: Whether the referee has yet to hear that its decision has been shown, and if that is a race.
    showing: bool = False
    race: bool = False
    #: Whether anyone has something to see or to choose that the room may not.
    secrets: bool = True
    #: The seats of which the room has been told that private messages fail.
    unreachable: list[int] = field(default_factory=list)
    #: Whether the room has been told that its game cannot go on.
    stuck: bool = False
    #: The last view of a finished match: a spectator's, and then each seat's.
    parting: list[str] = field(default_factory=list)

    @classmethod
    def abreast_of(cls, state: RoomState) -> "Chat":
        """With nothing to tell, but the open decision."""
        playing = state.stage is RoomStage.PLAYING
        return cls(token=state.token, stage=state.stage, showing=playing)

    @property
    def waiting_since(self) -> float | None:
        return min((letter.first_offered for letter in self.outbox.offered), default=None)

    def has_user(self, user: str) -> bool:
        return user in self.outbox.users or any(each.user == user for each in self.outbox.offered)

    def forget(self, user: str, renamed: Mapping[str, str]) -> None:
        """Drop a user's letters, and change their names in all the others."""
        outbox = self.outbox
        outbox.users.pop(user, None)
        outbox.offered = [letter for letter in outbox.offered if letter.user != user]
        self.lobby = ""
        self.parting = []
        self.doubts = {}
        letters = list(outbox.offered)
        for line in [outbox.room, *outbox.users.values()]:
            letters += filter(None, [*line.pending(), line.shown])
        for letter in letters if renamed else ():
            _rename(letter, renamed)


def _rename(letter: Letter, renamed: Mapping[str, str]) -> None:
    names = "|".join(map(re.escape, sorted(renamed, key=len, reverse=True)))

    def changed(text: str) -> str:
        return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda found: renamed[found[0]], text)

    letter.text = changed(letter.text)
    letter.footer = changed(letter.footer)
    letter.reminder = changed(letter.reminder)
    letter.buttons = tuple(evolve(each, label=changed(each.label)) for each in letter.buttons)
    if letter.lasting:
        letter.lasting = changed(letter.lasting)
