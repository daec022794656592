"""A room's messages: those waiting for their turn, and those not yet known to have arrived."""

from collections.abc import Callable, Iterator, Sequence

from attrs import Factory, define, evolve

from ._messages import Button, fits, joined, split

RETRY = 30
#: The longest that a room waits for a message to be sent.
PATIENCE = 60
#: A message is out of date after an hour, or when this many more wait behind it.
SHELF_LIFE, BACKLOG = 3600, 40
#: What overwrites a fleeting letter of which nothing lasts.
BLANK = "…"
#: The characters that can be taken in during one `pace`. A longer fleeting frame stays longer.
_GLANCE = 45

Numbering = Callable[[int | None], int]


@define
class Letter:
    """A stored message. The clock of a decision starts when its `awaited` letters have arrived."""

    text: str
    user: str | None = None
    buttons: tuple[Button, ...] = ()
    #: What stays when a fleeting letter is overwritten; `None` if the letter is not fleeting.
    lasting: str | None = None
    awaited: bool = False
    #: It is no step of the game, so it leaves the fleeting letter on show alone.
    aside: bool = False
    id: int = 0
    replaces: int | None = None
    first_offered: float = 0
    last_offered: float = 0


@define
class Line:
    """The letters for the whole room, or for one user, which go out one after another."""

    waiting: list[Letter] = Factory(list)
    #: How things stand, to follow the last letter. A newer footer takes its place.
    footer: Letter | None = None
    #: The fleeting letter that has yet to be overwritten, and how often its text has come in a row.
    shown: Letter | None = None
    repeats: int = 0
    #: The last letter, how long it must be left up, and so when the next may go.
    last: int = 0
    hold: float = 0
    free_at: float = 0

    def pending(self) -> list[Letter]:
        return [*self.waiting, self.footer] if self.footer else self.waiting

    def add(self, letter: Letter) -> None:
        """Queue a letter, or merge it with the last if neither is fleeting."""
        last = self.waiting[-1] if self.waiting else None
        if last and _is_plain(last) and letter.lasting is None and fits(last.text, letter.text):
            last.text, last.buttons = joined(last.text, letter.text), letter.buttons
            last.awaited, last.aside = last.awaited or letter.awaited, last.aside and letter.aside
        else:
            self.waiting.append(letter)
            del self.waiting[:-BACKLOG]

    def next_frame(self, pace: float) -> Letter:
        """What stays of the letter on show, the next letter and then the footer, as far as fits."""
        self.hold = pace
        if self.waiting and self.waiting[0].aside:
            # A last aside goes with the footer, so that a stream of them cannot hold it back.
            if self.waiting[0].replaces or self.waiting[1:] or not self.footer:
                return self.waiting.pop(0)
            self.waiting[0].aside = False
        shown, self.shown = self.shown, None
        frame = Letter((shown and shown.lasting) or "")
        if self.waiting and fits(frame.text, self.waiting[0].text):
            first = self.waiting.pop(0)
            kept, frame = frame.text, evolve(first, text=joined(frame.text, first.text))
            if first.lasting is not None:
                frame.lasting = joined(kept, first.lasting)
                self.shown = evolve(first, lasting=frame.lasting)
                self.hold = pace * min(max(len(first.text) / _GLANCE, 1), 3)
                # An edit that changes nothing would not be seen.
                self.repeats = self.repeats + 1 if shown and shown.text == first.text else 1
                frame.text += f"\nThat is {self.repeats} times in a row." * (self.repeats > 1)
        footer = self.footer
        if footer and not self.waiting and (not frame.text or fits(frame.text, "-", footer.text)):
            frame.text = f"{frame.text}\n\n{footer.text}".lstrip("\n")
            frame.buttons, frame.awaited = footer.buttons, frame.awaited or footer.awaited
            self.footer = None
        frame.replaces = shown.id if shown else None
        return frame


@define
class Outbox:
    room: Line = Factory(Line)
    users: dict[str, Line] = Factory(dict)
    offered: list[Letter] = Factory(list)
    #: When an awaited letter was last posted or arrived.
    settled: float = 0

    def post(self, letter: Letter) -> None:
        """Queue a letter, in parts if it is long."""
        parts = split(letter.text)
        for left, text in enumerate(parts, start=1 - len(parts)):
            part = evolve(letter, text=text, buttons=() if left else letter.buttons)
            if letter.lasting is not None and len(parts) > 1:
                kept = letter.lasting.split("\n")
                part.lasting = joined(*[line for line in text.split("\n") if line in kept])
            self._line(letter.user).add(part)

    def set_footer(self, footer: Letter) -> None:
        """Replace the room's footer. Only its last part can be replaced again, if it is long."""
        *rest, last = split(footer.text)
        self.post(Letter(joined(*rest), awaited=footer.awaited))
        self.room.footer = evolve(footer, text=last)

    def forget(self, user: str) -> None:
        """A person's unsent letters are out of date, since a newer one is on its way."""
        self.offered = [each for each in self.offered if each.user != user or each.replaces]

    def call_off(self) -> None:
        """Drop what was to be shown of a game that has stopped."""
        self.room.waiting = [letter for letter in self.room.waiting if letter.lasting is None]
        self.room.footer = None

    def release(self, now: float, pace: float, number: Numbering) -> Iterator[Letter]:
        """The letters that may go now. `number(replaces)` gives each its id."""
        for user, line in [(None, self.room), *self.users.items()]:
            while line.pending() and now >= line.free_at:
                letter = line.next_frame(pace)
                letter.user, letter.id = user, number(letter.replaces)
                letter.first_offered = letter.last_offered = now
                if letter.lasting is not None and line.shown:
                    line.shown.id = letter.id
                elif user:
                    line.hold = 0  # Only the room's messages are rationed.
                line.last, line.free_at = letter.id, now + (line.hold and PATIENCE + line.hold)
                self.offered = [each for each in self.offered if each.id != letter.replaces]
                self.offered = [*self.offered, letter][-BACKLOG:]
                yield letter
        self.users = {user: line for user, line in self.users.items() if line.waiting}

    def overdue(self, now: float) -> Sequence[Letter]:
        """The letters to offer again."""
        self.offered = [each for each in self.offered if now < each.first_offered + SHELF_LIFE]
        letters = [letter for letter in self.offered if now >= letter.last_offered + RETRY]
        for letter in letters:
            letter.last_offered = now
        return letters

    def finish(self, id: int, now: float, *, failed: bool) -> Letter | None:
        """Note that a letter was sent, or has failed. Returns it, unless that was known."""
        for line in self._lines():
            if id == line.last:
                line.free_at = min(line.free_at, now + line.hold)
        letter = next((letter for letter in self.offered if letter.id == id), None)
        if letter:
            self.offered.remove(letter)
            if letter.awaited:
                self.settled = max(self.settled, min(now, letter.first_offered + PATIENCE))
            if failed and letter.replaces and not letter.aside:
                self._overwrite_again(letter)
        return letter

    def holds_back(self) -> bool:
        """Whether the open decision has yet to be put to those who make it."""
        return any(letter.awaited for line in self._lines() for letter in line.pending())

    def quiet_at(self) -> float | None:
        """When the last awaited letter arrived or will be given up on, if that is known."""
        given_up = [each.first_offered + PATIENCE for each in self.offered if each.awaited]
        return None if self.holds_back() else max([self.settled, *given_up])

    def due(self) -> list[float]:
        """The times at which there is something to offer."""
        again = [letter.last_offered + RETRY for letter in self.offered]
        return again + [line.free_at for line in self._lines() if line.pending()]

    def _overwrite_again(self, failed: Letter) -> None:
        """Try once more, with a letter of its own, so that no later one depends on it."""
        line = self._line(failed.user)
        if line.shown and line.shown.id == failed.id:
            line.shown = None
        text = failed.text if failed.lasting is None else failed.lasting or BLANK
        again = Letter(text, buttons=failed.buttons, aside=True, replaces=failed.id)
        line.waiting.insert(0, again)

    def _line(self, user: str | None) -> Line:
        return self.users.setdefault(user, Line()) if user else self.room

    def _lines(self) -> list[Line]:
        return [self.room, *self.users.values()]


def _is_plain(letter: Letter) -> bool:
    return letter.lasting is None and letter.replaces is None
