"""A room's messages: those waiting for their turn, and those not yet known to have arrived."""

from collections.abc import Callable, Iterator, Sequence

from attrs import Factory, define, evolve

from ._messages import Button, fits, joined, split

RETRY = 30
#: The longest that a room waits for a message to be sent.
PATIENCE = 60
#: A message is out of date after an hour, or when this many more wait behind it.
SHELF_LIFE, BACKLOG = 3600, 40
#: The characters that can be taken in during one `pace`. A longer fleeting frame stays longer.
_GLANCE = 45


@define
class Letter:
    """A stored message. The clock of a decision starts when its `awaited` letters have arrived."""

    text: str
    user: str | None = None
    buttons: tuple[Button, ...] = ()
    #: What stays when a fleeting letter is overwritten; `None` if the letter is not fleeting.
    lasting: str | None = None
    awaited: bool = False
    id: int = 0
    replaces: int | None = None
    first_offered: float = 0
    last_offered: float = 0


@define
class Shown:
    """A fleeting letter that has yet to be overwritten."""

    id: int
    lasting: str


@define
class Outbox:
    waiting: list[Letter] = Factory(list)
    #: How things stand, to follow the last public letter. A newer footer takes its place.
    footer: Letter | None = None
    offered: list[Letter] = Factory(list)
    #: By user, and under "" for the room.
    shown: dict[str, Shown] = Factory(dict)
    #: The last public letter, how long it must be left up, and so when the next may go.
    last: int = 0
    hold: float = 0
    free_at: float = 0
    #: When an awaited letter was last posted or arrived.
    settled: float = 0

    def post(self, letter: Letter) -> None:
        """Queue a letter, in parts if it is long. Public ones merge unless they are fleeting."""
        parts = split(letter.text)
        for left, text in enumerate(parts, start=1 - len(parts)):
            part = evolve(letter, text=text, buttons=() if left else letter.buttons)
            if letter.lasting is not None and len(parts) > 1:
                kept = letter.lasting.split("\n")
                part.lasting = joined(*[line for line in text.split("\n") if line in kept])
            last = self.waiting[-1] if self.waiting else part
            if last is not part and _is_plain(last) and _is_plain(part) and fits(last.text, text):
                last.text, last.awaited = joined(last.text, text), last.awaited or part.awaited
            else:
                self.waiting.append(part)
        del self.waiting[:-BACKLOG]

    def set_footer(self, footer: Letter) -> None:
        """Replace the footer. Only its last part can be replaced again, if it is long."""
        *rest, last = split(footer.text)
        self.post(Letter(joined(*rest), awaited=footer.awaited))
        self.footer = evolve(footer, text=last)

    def forget(self, user: str) -> None:
        """A person's unsent letters are out of date, since a newer one is on its way."""
        self.offered = [letter for letter in self.offered if letter.user != user]

    def call_off(self) -> None:
        """Drop what was to be shown of a game that has stopped."""
        self.waiting, self.footer = [letter for letter in self.waiting if _is_plain(letter)], None

    def release(
        self, now: float, pace: float, number: Callable[[int | None], int]
    ) -> Iterator[Letter]:
        """The letters that may go now. `number(replaces)` gives each its id."""
        private = [letter for letter in self.waiting if letter.user]
        self.waiting = [letter for letter in self.waiting if not letter.user]
        while (self.waiting or self.footer) and now >= self.free_at:
            glances = len(self.waiting[0].text) / _GLANCE if self.waiting else 1
            letter = self._offer(self._next_frame(), now, number)
            self.hold = pace * (1 if letter.lasting is None else min(max(glances, 1), 3))
            self.last, self.free_at = letter.id, now + (self.hold and PATIENCE + self.hold)
            yield letter
        for letter in private:
            yield self._offer(letter, now, number)
        del self.offered[:-BACKLOG]

    def overdue(self, now: float) -> Sequence[Letter]:
        """The letters to offer again."""
        self.offered = [each for each in self.offered if now < each.first_offered + SHELF_LIFE]
        letters = [letter for letter in self.offered if now >= letter.last_offered + RETRY]
        for letter in letters:
            letter.last_offered = now
        return letters

    def finish(self, id: int, now: float, *, failed: bool) -> Letter | None:
        """Note that a letter was sent, or has failed. Returns it, unless that was known."""
        letter = next((letter for letter in self.offered if letter.id == id), None)
        if id == self.last:
            self.free_at = min(self.free_at, now + self.hold)
        if letter:
            self.offered.remove(letter)
            if failed and letter.replaces:  # The next letter must do the overwriting.
                self.shown.setdefault(letter.user or "", Shown(letter.id, ""))
            if letter.awaited:
                self.settled = max(self.settled, min(now, letter.first_offered + PATIENCE))
        return letter

    def holds_back(self) -> bool:
        """Whether the open decision has yet to be put to the room."""
        return any(letter and letter.awaited for letter in [*self.waiting, self.footer])

    def quiet_at(self) -> float | None:
        """When the last awaited letter arrived or will be given up on, if that is known."""
        given_up = [each.first_offered + PATIENCE for each in self.offered if each.awaited]
        return None if self.holds_back() else max([self.settled, *given_up])

    def due(self) -> list[float]:
        """The times at which there is something to offer."""
        again = [letter.last_offered + RETRY for letter in self.offered]
        return [*again, self.free_at] if self.waiting or self.footer else again

    def _next_frame(self) -> Letter:
        """What stays of the frame on show, the next letter and then the footer, as far as fits."""
        frame = Letter(self.shown[""].lasting if "" in self.shown else "")
        if self.waiting and fits(frame.text, self.waiting[0].text):
            first = self.waiting.pop(0)
            lasting = None if first.lasting is None else joined(frame.text, first.lasting)
            frame = evolve(first, text=joined(frame.text, first.text), lasting=lasting)
        if not self.waiting and self.footer and fits(frame.text, "-", self.footer.text):
            frame.text = f"{frame.text}\n\n{self.footer.text}".lstrip("\n")
            frame.buttons, frame.awaited = self.footer.buttons, frame.awaited or self.footer.awaited
            self.footer = None
        return frame

    def _offer(self, letter: Letter, now: float, number: Callable[[int | None], int]) -> Letter:
        if shown := self.shown.pop(letter.user or "", None):
            letter.replaces = shown.id
            self.offered = [other for other in self.offered if other.id != shown.id]
        letter.id = number(letter.replaces)
        letter.first_offered = letter.last_offered = now
        if letter.lasting is not None:
            self.shown[letter.user or ""] = Shown(letter.id, letter.lasting)
        self.offered.append(letter)
        return letter


def _is_plain(letter: Letter) -> bool:
    return letter.user is None and letter.lasting is None
