"""A room's messages: those waiting for their turn, and those not yet known to have arrived."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from msgspec import field
from msgspec.structs import replace

from ..hosting._columns import Saved
from ..live._proceedings import LONG_OUTAGE
from ..live._room import DAY
from ..text._language import Translator
from ._line import BACKLOG, BLANK, Letter, Line
from ._messages import joined, split

#: The seconds after which a letter is offered again.
RETRY = 30


class Timing(NamedTuple):
    now: float
    pace: float


class Outbox(Saved):
    room: Line = field(default_factory=Line)
    users: dict[str, Line] = field(default_factory=dict)
    offered: list[Letter] = field(default_factory=list)
    #: Whether the glue gives refs, without which it cannot edit. `None` until it has sent one.
    has_refs: bool | None = None
    #: During a pause only asides go out.
    paused: bool = False

    # Posting.

    def post(self, letter: Letter) -> None:
        """Queue a letter, in parts if it is long."""
        parts = split(letter.text)
        if parts == [letter.text]:
            self._line(letter.user).add(letter)
            return
        for number, text in enumerate(parts, start=1):
            part = replace(
                letter, text=text, buttons=letter.buttons if number == len(parts) else ()
            )
            if letter.lasting is not None:
                kept = letter.lasting.split("\n")
                part.lasting = joined(*[line for line in text.split("\n") if line in kept])
            self._line(letter.user).add(part)

    def tell(self, text: str) -> None:
        """Post an aside to the room."""
        waiting = self.room.waiting
        if self.paused and waiting and not waiting[-1].aside:  # Merged, it would wait too.
            waiting.append(Letter(text, aside=True))
        else:
            self.post(Letter(text, aside=True))

    def set_footer(self, footer: Letter) -> None:
        """Replace the room's footer. Only its last part can be replaced again, if it is long."""
        *rest, last = split(footer.text)
        if rest:
            self.post(Letter(joined(*rest), awaited=footer.awaited, fresh=footer.fresh))
        footer.text = last
        self.room.footer = footer

    def drop_views(self, user: str, timing: Timing) -> None:
        """A person's unsent letters are out of date, since a newer one is on its way."""
        for letter in list(self.offered):
            if letter.user == user and not letter.in_chain and not letter.news:
                self._settle(letter, timing.now)

    def drop_all_for(self, user: str, now: float) -> None:
        """Send nothing more to one who has given up their seat, but to take a glimpse away."""
        line = self._line(user)
        unsent = [each for each in self.offered if each.user == user and each.text != BLANK]
        unsaid = [letter for letter in line.waiting if letter.text != BLANK]
        on_show = [letter.replaces for letter in [*unsent, *unsaid] if letter.replaces]
        if line.shown and line.shown.id and line.shown.text != BLANK:
            on_show.append(line.shown.id)
        for letter in unsent:
            self._settle(letter, now)
        line.shown = None
        wipes = [each for each in line.waiting if each.text == BLANK and each.replaces]
        line.waiting = wipes + [Letter(BLANK, aside=True, replaces=id) for id in on_show]

    def drop_warnings(self, now: float) -> None:
        self.room.waiting = [letter for letter in self.room.waiting if not letter.reminder]
        for letter in list(self.offered):
            if letter.reminder:
                self._settle(letter, now)

    def await_only(self, users: Collection[str | None]) -> None:
        """The room waits for no private letter but those to the people who are to decide."""
        waiting = [letter for line in self.users.values() for letter in line.waiting]
        for letter in self.offered + waiting:
            if letter.user and letter.user not in users:
                letter.awaited = False

    def pause(self, again: str) -> None:
        """Let only asides out, and leave nothing fleeting on show meanwhile."""
        self.paused = True
        for _, line in self._lines():
            line.hide(again)

    def call_off(self) -> None:
        """Drop what was to be shown of a game that has stopped."""
        self.room.skip_fleeting()
        self.room.footer = None

    # Offering.

    def release(
        self, timing: Timing, spoken: Translator, number: Callable[[int | None], int]
    ) -> Iterator[Letter]:
        """The letters that may go now. `number(replaces)` gives each its id."""
        for user, line in self._lines():
            while timing.now >= line.free_at and self._has_next(user, line, timing):
                if self.paused:
                    letter = line.next_aside(timing.pace)
                else:
                    letter = line.next_message(timing.pace, spoken)
                if letter.text == BLANK and self.has_refs is False:
                    continue
                letter.user = user
                letter.id = number(letter.replaces)
                self._offer(letter, line, timing)
                yield letter
        self.users = {
            user: line for user, line in self.users.items() if line.waiting or line.unwiped
        }

    def overdue(self, timing: Timing) -> list[Letter]:
        """The letters to offer again."""
        now = timing.now
        letters = []
        for letter in list(self.offered):
            if _a_day_old(letter, timing):
                self._settle(letter, now)
                line = self._line(letter.user)
                if letter.is_blank and line.shown and line.shown.id == letter.id:
                    line.shown = None
                    line.skip_fleeting()
            elif now >= letter.last_offered + RETRY and letter.overwritten:
                self._settle(letter, now)
            elif now >= letter.last_offered + RETRY:
                letter.last_offered = now
                if letter.reminder and now >= letter.first_offered + LONG_OUTAGE:
                    letter.text = letter.reminder
                letters.append(letter)
        return letters

    def is_next(self, id: int) -> bool:
        """Whether a letter is still to be sent, with none before it for the same destination."""
        firsts = {letter.user: letter.id for letter in reversed(self.offered)}
        return id in firsts.values()

    def finish(self, id: int, timing: Timing, *, failed: bool) -> Letter | None:
        """Note that a letter was sent, or has failed. Returns it, unless that was known."""
        letter = next((letter for letter in self.offered if letter.id == id), None)
        if not letter:
            return None
        if failed and _cannot_be_done_without(letter):
            return letter
        self._settle(letter, timing.now)
        if not failed:
            self._line(letter.user).got_through()
        elif not any(later.replaces == id for later in self.offered):
            self._line(letter.user).try_again(letter)
        return letter

    # Waiting.

    def has_put_the_decision(self) -> bool:
        """Whether all that leads up to the decision has reached those who make it."""
        if any(letter.awaited for letter in self.offered):
            return False
        return not any(letter.awaited for _, line in self._lines() for letter in line.pending())

    def out_of_reach(self, again: Sequence[Letter]) -> list[str]:
        """Stop waiting for those whose letters keep going `again` while the room's do not."""
        room_is_reached = all(letter.user for letter in self.offered)
        users = []
        for letter in again:
            if letter.user and letter.awaited:
                letter.unheard = letter.unheard + 1 if room_is_reached else 0
                if letter.unheard * RETRY >= LONG_OUTAGE:
                    users.append(letter.user)
        self.await_only({*self.users, *(letter.user for letter in self.offered)} - set(users))
        return users

    def is_held(self) -> bool:
        """Whether no clock may run, since the players may be hearing nothing."""
        return any(map(holds_the_room, self.offered))

    def is_lost(self, timing: Timing) -> bool:
        """Whether a letter that the room waits for has been offered in vain for a day."""
        return any(holds_the_room(each) and _a_day_old(each, timing) for each in self.offered)

    def due(self, timing: Timing) -> list[float]:
        """The times at which there is something to offer."""
        again = [letter.last_offered + RETRY for letter in self.offered]
        return again + [
            line.free_at for user, line in self._lines() if self._has_next(user, line, timing)
        ]

    def shift(self, seconds: float) -> None:
        """Move every time, as the clock has been moved."""
        for _, line in self._lines():
            line.free_at += seconds
        for letter in self.offered:
            letter.first_offered += seconds
            letter.last_offered += seconds

    def _offer(self, letter: Letter, line: Line, timing: Timing) -> None:
        letter.nonce = os.urandom(8).hex()
        letter.first_offered = letter.last_offered = timing.now
        if letter.fleeting and line.shown:
            line.shown.id = letter.id
        if letter.lobby:
            line.lobby = letter.id
        if letter.user and (letter.is_blank or not letter.fleeting):
            line.hold = 0  # Only the room's messages are rationed.
        line.last = letter.id
        line.free_at = timing.now + line.hold
        for earlier in self.offered:
            earlier.overwritten = earlier.overwritten or earlier.id == letter.replaces
        self.offered.append(letter)
        if len(self.offered) > BACKLOG:
            spare = [each for each in self.offered[:-BACKLOG] if not each.in_chain]
            self.offered = [each for each in self.offered if each not in spare]

    def _settle(self, letter: Letter, now: float) -> None:
        self.offered.remove(letter)
        line = self._line(letter.user)
        if line.last == letter.id:
            line.free_at = now + line.hold

    def _has_next(self, user: str | None, line: Line, timing: Timing) -> bool:
        """Whether a line has a letter that waits only for its time."""
        if not (line.waiting or line.footer):
            return False
        if self.paused and not any(letter.aside for letter in line.pending()):
            return False
        unsent = [letter for letter in self.offered if letter.user == user]
        if user:
            unsent = [letter for letter in unsent if letter.in_chain]
        return not (timing.pace and unsent)

    def _line(self, user: str | None) -> Line:
        if user and user not in self.users:
            self.users[user] = Line()
        return self.users[user] if user else self.room

    def _lines(self) -> list[tuple[str | None, Line]]:
        return [(None, self.room), *self.users.items()]


def holds_the_room(letter: Letter) -> bool:
    return letter.user is None or letter.awaited


def _cannot_be_done_without(letter: Letter) -> bool:
    """Whether the room must see this very message. An edit of a lost one can be made elsewhere."""
    if letter.user or (letter.replaces and (letter.fleeting or letter.lobby)):
        return False
    return bool(letter.awaited or letter.in_chain or letter.reminder or letter.lobby)


def _a_day_old(letter: Letter, timing: Timing) -> bool:
    """It gets one more try after its day, which the host itself may have been down for."""
    return letter.first_offered + DAY <= letter.last_offered <= timing.now - RETRY
