"""One locked visit to a room: all that a command or a tick works with."""

from collections.abc import Iterable

from attrs import define

from .. import Match, RecordError, create
from ..core import SomeGame
from ..live import Referee
from ._buttons import Press, button
from ._matches import Damaged, Matches
from ._messages import Button, Message
from ._outbox import Letter
from ._room import Room
from ._settings import Settings
from ._store import RoomRow, Transaction


def read_room(row: RoomRow) -> Room:
    try:
        return Room.loads(row.state)
    except Exception as error:
        raise Damaged("The room cannot be read.") from error


@define
class Visit:
    store: Transaction
    settings: Settings
    matches: Matches
    row: RoomRow
    room: Room
    now: float
    #: The members that are stored, if that is known.
    members: set[str] | None
    loaded: Match[SomeGame] | None = None
    refereed: Referee[SomeGame] | None = None

    @property
    def match(self) -> Match[SomeGame]:
        self.loaded = self.loaded or self.matches.take(self.store, self.room)
        return self.loaded

    @property
    def referee(self) -> Referee[SomeGame]:
        if not self.refereed:
            try:
                self.refereed = Referee.loads(self.room.referee, match=self.match)
            except RecordError as error:
                raise Damaged(f"The room's referee cannot be read: {error}") from error
            self.apply_settings(self.refereed)
        return self.refereed

    def apply_settings(self, referee: Referee[SomeGame]) -> None:
        referee.deadline, referee.pace = self.settings.deadline, self.settings.pace

    def settle(self) -> None:
        """Tell the referee, if its decision has been shown."""
        if self.room.has_shown(self.now):
            self.referee.shown(self.now)
            self.room.showing = False

    @property
    def racing(self) -> bool:
        return self.match.game.chart.phases[self.match.state.phase].race

    def game(self, seats: int | None = None) -> SomeGame:
        """The lobby's game, with its variants."""
        return create(self.room.game, seats, self.room.variants, extra=self.settings.extra)

    def button(self, label: str, word: str) -> Button:
        """A button for a command word. It works until the room opens another lobby."""
        return button(label, Press(self.row.number, self.room.token, word))

    def release(self) -> list[Message]:
        """The messages that may go out now."""

        def number(replaces: int | None) -> int:
            return self.store.add_message(self.row.number, replaces, self.now)

        return self.messages(self.room.outbox.release(self.now, self.settings.pace, number))

    def messages(self, letters: Iterable[Letter]) -> list[Message]:
        return [
            Message(
                id=letter.id,
                room=self.row.name,
                user=letter.user,
                text=letter.text,
                buttons=letter.buttons,
                replaces=letter.replaces,
                secret=letter.user is not None,
            )
            for letter in letters
        ]

    def save(self) -> None:
        room = self.room
        if self.refereed and room.stage == "playing":
            room.referee, room.due = self.refereed.dumps(record=False), self.refereed.due
        self.store.save_room(self.row.number, state=room.dumps(), due=room.next_tick())
        if room.members() != self.members:
            self.store.set_members(self.row.number, room.members())
