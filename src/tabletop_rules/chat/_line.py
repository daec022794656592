"""The letters for one destination, and how they become messages.

A fleeting letter goes into a blank message by an edit, and the next letter overwrites it. An edit
is safe to repeat, whereas a message that is sent twice leaves a copy that nobody can take away.
"""

from msgspec import field
from msgspec.structs import replace

from ..hosting._columns import Saved
from ..text._language import Translator
from ._messages import Button, fits, joined

#: What is shown where a fleeting letter is to go, or has been.
BLANK = "…"
#: A letter is out of date when this many more wait behind it.
BACKLOG = 40
#: The characters that can be taken in during one `pace`. A longer fleeting letter stays longer.
_GLANCE = 45
#: How often a letter is tried again after it has failed.
_RETRIES = 2
#: How often, in all, an edit is tried that takes something fleeting away.
_WIPES = 5


class Letter(Saved):
    """A stored message. The clock of a decision starts when its `awaited` letters have arrived."""

    text: str
    user: str | None = None
    buttons: tuple[Button, ...] = ()
    #: What stays when a fleeting letter is overwritten; `None` if the letter is not fleeting.
    lasting: str | None = None
    #: How long a fleeting letter must stay, as the referee has it. A long one stays for longer.
    seconds: float = 0
    #: The footer that a fleeting letter ends with. It is still said if the letter cannot be.
    footer: str = ""
    awaited: bool = False
    #: It is no step of the game, so it leaves the fleeting letter on show alone.
    aside: bool = False
    #: It opens a race, so it is a new message, and nothing fleeting is on show beside it.
    fresh: bool = False
    lobby: bool = False
    #: It tells one person something that their next view will not.
    news: bool = False
    #: Only a warning has this: what to say instead, once its seconds are no longer true.
    reminder: str = ""
    #: With no pace, its overwrite can be offered before it has arrived. A retry would undo that.
    overwritten: bool = False
    failures: int = 0
    #: How often a private letter has been offered again while the room's were getting through.
    unheard: int = 0
    id: int = 0
    nonce: str = ""
    replaces: int | None = None
    first_offered: float = 0
    last_offered: float = 0

    @property
    def fleeting(self) -> bool:
        return self.lasting is not None

    @property
    def is_blank(self) -> bool:
        """Whether it makes the message that a fleeting letter goes into."""
        return self.fleeting and self.replaces is None

    @property
    def in_chain(self) -> bool:
        """Whether it is a step in showing something fleeting, or in taking that away."""
        return self.fleeting or (self.replaces is not None and not self.lobby)


class Line(Saved):
    """The letters for the whole room, or for one user, which go out one after another."""

    waiting: list[Letter] = field(default_factory=list)
    #: How things stand, to follow the last letter. A newer footer takes its place.
    footer: Letter | None = None
    #: The fleeting letter that has yet to be overwritten, and how often its text has come in a row.
    shown: Letter | None = None
    repeats: int = 0
    #: Edits that would take something fleeting away, to try again when a letter gets through.
    unwiped: list[Letter] = field(default_factory=list)
    #: The message that shows the lobby.
    lobby: int | None = None
    #: The last letter, how long it must be left up, and so when the next may go.
    last: int = 0
    hold: float = 0
    free_at: float = 0

    def pending(self) -> list[Letter]:
        return [*self.waiting, self.footer] if self.footer else self.waiting

    def add(self, letter: Letter) -> None:
        """Queue a letter, or merge it with the last if both are plain."""
        last = self.waiting[-1] if self.waiting else None
        if last and _is_plain(last) and _is_plain(letter) and fits(last.text, letter.text):
            last.text = joined(last.text, letter.text)
            last.buttons = letter.buttons
            last.aside = last.aside and letter.aside
            last.awaited = last.awaited or letter.awaited
            last.fresh = last.fresh or letter.fresh
            last.news = last.news or letter.news
            return
        self.waiting.append(letter)
        if len(self.waiting) > BACKLOG:
            self.waiting.remove(next(each for each in self.waiting if each.replaces is None))

    def next_aside(self, pace: float) -> Letter:
        """The first letter that is no step of the game, ahead of its turn."""
        self.hold = pace
        return self.waiting.pop([letter.aside for letter in self.waiting].index(True))

    def next_message(self, pace: float, spoken: Translator) -> Letter:
        """What stays of the letter on show, the next letter and then the footer, as far as fits."""
        self.hold = pace
        first, *others = self.pending()
        if first.aside:
            # A last aside goes with the footer, so that a stream of them cannot hold it back.
            if not (_is_plain(first) and others == [self.footer]):
                return self.next_aside(pace)
            first.aside = False
        if first.fleeting and not self.shown:
            self.shown = Letter(BLANK, lasting="")
            return Letter(BLANK, lasting="", awaited=first.awaited)
        if first.lobby and not self.shown:
            self.footer = None
            return replace(first, replaces=self.lobby)

        shown = self.shown
        self.shown = None
        kept = (shown.lasting or "") if shown else ""
        stands_alone = first.fresh or first.lobby
        if shown and kept and (stands_alone or not fits(kept, "-", first.text)):
            return Letter(kept, awaited=first.awaited, replaces=shown.id or None)
        if shown and stands_alone:
            return Letter(BLANK, awaited=first.awaited, replaces=shown.id)

        if self.waiting:
            message = replace(self.waiting.pop(0), text=joined(kept, first.text))
        else:
            message = Letter(kept)
        if shown and message.fleeting:
            message.lasting = joined(kept, first.lasting or "")
            self.shown = replace(first, lasting=message.lasting)
            self.hold = max(first.seconds, pace * min(max(len(first.text) / _GLANCE, 1), 3))
            self.repeats = self.repeats + 1 if shown.text == first.text else 1
            if self.repeats > 1:  # An edit that changes nothing would not be seen.
                again = spoken.gettext("That is {count} times in a row.", count=self.repeats)
                message.text += f"\n{again}"
        message.replaces = shown.id if shown and shown.id else None
        self._add_footer(message)
        return message

    def try_again(self, failed: Letter) -> None:
        """Make up for a letter that cannot be delivered, if others depend on it."""
        is_shown = self.shown is not None and self.shown.id == failed.id
        if is_shown:
            self.shown = None
        if failed.lobby and failed.replaces and self.lobby == failed.id:
            self.lobby = None
            if failed.failures < _RETRIES:
                self.footer = self.footer or replace(failed, failures=_RETRIES)
        elif failed.is_blank and is_shown:
            self._count_against_the_next()
        elif failed.in_chain and not failed.is_blank:
            self.waiting[:0] = _instead_of(failed, show_again=is_shown)
            if not failed.fleeting and _RETRIES <= failed.failures < _WIPES - 1:
                wipe = _wipe(failed)
                self.unwiped.append(replace(wipe, awaited=True, failures=failed.failures + 1))

    def got_through(self) -> None:
        """The platform works, so what could not be taken away while it did not can be now."""
        self.waiting[:0] = self.unwiped
        self.unwiped = []

    def hide(self, again: str) -> None:
        """Take away what is on show, to be shown once more under the words `again`."""
        if self.shown and self.shown.text != BLANK:
            shown = self.shown
            self.shown = None
            text = shown.text if shown.text.startswith(again) else joined(again, shown.text)
            self.waiting[:0] = [_wipe(shown), replace(shown, id=0, text=text)]

    def skip_fleeting(self) -> None:
        """Keep only what lasts of the letters that wait."""
        for letter in self.waiting:
            if letter.lasting is not None:
                letter.text = joined(letter.lasting, letter.footer)
                letter.lasting = None
        waiting = self.waiting
        self.waiting = []
        for letter in waiting:
            if letter.text:
                self.add(letter)

    def _add_footer(self, message: Letter) -> None:
        footer = self.footer
        if not footer or footer.lobby or self.waiting:
            return
        if footer.fresh and message.in_chain:
            return
        if message.text and not fits(message.text, "-", footer.text):
            return
        message.text = f"{message.text}\n\n{footer.text}".lstrip("\n")
        if message.fleeting:
            message.footer = footer.text
        message.buttons = footer.buttons
        message.awaited = message.awaited or footer.awaited
        self.footer = None

    def _count_against_the_next(self) -> None:
        for letter in self.waiting:
            if letter.fleeting:
                letter.failures += 1
                if letter.failures > _RETRIES:
                    self.skip_fleeting()
                return


def _instead_of(failed: Letter, *, show_again: bool) -> list[Letter]:
    """After an edit has failed, what was there must still go, and what it said must be said."""
    again = replace(failed, id=0, failures=failed.failures + 1)
    if failed.fleeting:
        wipe = _wipe(failed)
        if show_again and failed.failures < _RETRIES:
            return [wipe, replace(again, replaces=None)]
        kept = joined(failed.lasting or "", failed.footer if show_again else "")
        return [replace(wipe, text=kept or BLANK, buttons=failed.buttons)]
    if failed.failures < _RETRIES:
        return [replace(again, aside=True, replaces=failed.id)]
    return [] if failed.text == BLANK else [replace(again, aside=False, replaces=None)]


def _wipe(letter: Letter) -> Letter:
    return Letter(BLANK, awaited=letter.awaited, aside=True, replaces=letter.id or None)


def _is_plain(letter: Letter) -> bool:
    return not (letter.in_chain or letter.reminder)
