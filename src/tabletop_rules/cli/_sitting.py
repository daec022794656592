"""One match at one display: the room's screens go out, and what people type comes in."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from .. import text
from ..core import CHANCE, Event, IllegalEvent, SomeGame
from ..live import RoomStage, Stage
from ..live._showing import stay
from ..match import Match
from ..text._spelling import rule_named, squeeze
from ..text._tidying import tidier
from ._asides import ALL, HELP, PAUSE, QUIT, RULES, says
from ._party import PACE, Party
from ._race_keys import RaceKeys
from ._stream import Stream
from ._terminal import Help, Pause, Terminal


class Sitting:
    """`rows` are the people's keys for a race, if they share a keyboard."""

    def __init__(
        self, party: Party, display: Stream, rows: Mapping[int, str], save: Callable[[], None]
    ) -> None:
        self._party = party
        self._room = party.room
        self._referee = party.room.referee
        self._display = display
        self._rows = rows
        self._save = save
        self._match = match = party.match
        self._code = party.code
        self._language = party.language
        self._names = text.names(match, language=party.code)
        people = self._referee.people
        #: Whose screen is on display, and how much of each feed has been told.
        self._viewer = people[0] if len(people) == 1 else None
        self._told = _seen(match, people)
        #: The prompt of the race that is open, and its keys.
        self._race = ""
        self._keys: RaceKeys | None = None
        self._complaint = ""
        #: The seat that has been asked what it means, and its line.
        self._doubts: dict[int, str] = {}
        #: On a display that several watch, nobody is "you".
        self._is_personal = len(people) == 1 or not match.game.one_screen
        self._saved = len(match.entries)
        self._unattended = 0

    def play(self, max_events: int) -> None:
        """Play to the end, or until bots have played `max_events` in a row.

        Raises `EOFError` if the people leave.
        """
        room = self._room
        while True:
            self._keep()
            self._narrate()
            self._follow_race()
            if room.stage is not RoomStage.PLAYING:
                return
            if self._referee.stage is Stage.OPEN and self._unattended >= max_events:
                return
            try:
                self._attend()
            except Help:
                self._teach(self._party.screen(None).how_to_play)
            except Pause:
                self._pause()
            room.now = self._display.now
            room.advance()

    def _attend(self) -> None:
        """Take the people's input, until there is some or the room has work."""
        display = self._display
        due = self._room.due
        keys = self._keys
        awaited = self._referee.awaited
        if keys and isinstance(display, Terminal) and set(awaited) & set(keys.seats):
            legal = {seat: self._party.screen(seat).legal[seat] for seat in awaited}
            key = display.press(keys.legend(self._names, legal, display.width), due)
            if key and (move := keys.move(key)) and move[1] in legal.get(move[0], ()):
                self._submit(*move)
        elif awaited:
            self._turn_to(awaited[0])
            self._ask(awaited[0])
        else:
            display.wait(display.now if due is None else due)

    def _ask(self, seat: int) -> None:
        match = self._match
        language = self._language
        hint = self._party.screen(seat).hint
        line = self._display.ask(self._names[seat], self._complaint or hint, self._room.due)
        if line is None:
            return
        if says(line, language, QUIT):
            raise EOFError
        reminder = language.gettext(
            "{hint} 'rules' says how to play, and 'quit' leaves.", hint=hint
        )
        if line.strip() in ("", "?"):
            self._complaint = reminder
            return
        # A word of ours is no answer to a question, but may be a move.
        is_ours = says(line, language, HELP, RULES, PAUSE)
        unclear = None if is_ours else self._doubts.pop(seat, None)
        try:
            self._submit(
                seat, text.parse(match, seat, line, language=self._code, answering=unclear)
            )
        except text.Ambiguous as question:
            self._complaint = str(question)
            self._doubts = {seat: question.line}
        except text.NotUnderstood as error:
            self._complaint = reminder
            if not self._heed(line):
                self._complaint = str(error)
        except IllegalEvent as refusal:
            self._complaint = f"{text.describe(match, refusal, language=self._code)} {hint}"

    def _heed(self, line: str) -> bool:
        """Do what a line that is no move asks for. Says whether it asked for anything."""
        if says(line, self._language, PAUSE) and isinstance(self._display, Terminal):
            raise Pause
        if says(line, self._language, HELP, RULES):
            raise Help
        rulebook = self._match.game.chart.rulebook
        language = self._language
        for tidy in tidier(squeeze(line), language):
            word, _, rest = tidy.partition(" ")
            ids = list(rulebook) if language.means(rest, ALL) else [rule_named(rest, rulebook)]
            if language.means(word, RULES) and all(ids):
                self._teach("\n\n".join(f"{id}: {language.name(rulebook[id])}" for id in ids if id))
                return True
        return False

    def _submit(self, seat: int, event: Event) -> None:
        self._room.now = self._display.now
        self._room.play(self._party.user(seat), event)
        self._keep()
        self._unattended = 0
        self._doubts = {}

    def _keep(self) -> None:
        """Save the record if it has grown, and count its new moves."""
        if entries := self._match.entries_since(self._saved):
            self._saved += len(entries)
            self._unattended += len([entry for entry in entries if entry.by is not CHANCE])
            self._complaint = ""
            self._save()

    def _pause(self) -> None:
        display = self._display
        assert isinstance(display, Terminal)
        with self._standing_still():
            display.confirm(
                self._language.gettext("Paused. Press Space or Enter to go on, or type quit.")
            )

    def _teach(self, lesson: str) -> None:
        with self._standing_still():
            self._display.teach(lesson)

    @contextmanager
    def _standing_still(self) -> Iterator[None]:
        since = self._display.now
        yield
        self._room.now = self._display.now
        self._room.stand_still(since, self._display.now)

    def _follow_race(self) -> None:
        """Tell the display when a race closes or opens."""
        screen = self._party.screen(None)
        race = screen.snapshot.prompt if screen.stage is Stage.OPEN and screen.is_a_race else ""
        if race == self._race:
            return
        if self._race:
            self._display.close_race()
        self._race = race
        self._keys = None
        if race:
            self._display.open_race()
            self._keys = self._race_keys()

    def _race_keys(self) -> RaceKeys | None:
        """Keys for the people who have a row, unless a secret is, or would be, on display."""
        racers = [seat for seat in self._rows if seat in self._referee.awaited]
        screens = {seat: self._party.screen(seat) for seat in [self._viewer, *racers]}
        if not racers or any(screen.has_secrets for screen in screens.values()):
            return None
        events = list({event: None for seat in racers for event in screens[seat].legal[seat]})
        labels = map(" ".join, screens[self._viewer].commands(events))
        rows = {seat: self._rows[seat] for seat in racers}
        return RaceKeys(rows, dict(zip(events, labels, strict=True)))

    def _turn_to(self, seat: int) -> None:
        """Give a person the keyboard, and the display too if there are secrets."""
        last = self._viewer
        if seat == last or (last is None and self._watches_with_all(seat)):
            return
        self._viewer = seat
        had_secrets = self._party.screen(last).has_secrets
        if not (had_secrets or self._party.screen(seat).has_secrets):
            self._told[seat] = self._told[last]  # They have been watching the same display.
            return
        leaving = self._names[last] if last is not None and had_secrets else None
        with self._standing_still():
            self._display.hand_over(leaving, self._names[seat])
            self._narrate()
        self._room._inside.start_afresh()

    def _watches_with_all(self, seat: int) -> bool:
        """Whether a person plays from the spectator's screen, on which the others watch."""
        match = self._match
        shared = match.game.one_screen and isinstance(self._display, Terminal)
        return shared and match.feed(seat) == match.feed()

    def _narrate(self) -> None:
        """Tell the viewer what has been shown since they last looked."""
        viewer = self._viewer
        screen = self._party.screen(viewer)
        feed = screen.snapshot.feed
        for number in range(self._told[viewer], len(feed)):
            report = feed[number]
            if line := screen.tell(report, as_you=self._is_personal):
                frames = text.frames(self._match, feed[: number + 1], language=self._code)
                self._display.tell(line, frames, fleeting=report.fleeting)
                if report.fleeting and number < len(feed) - 1:  # They were looking away.
                    self._linger(stay([report], PACE))
        self._display.status = screen.view
        self._told[viewer] = max(self._told[viewer], len(feed))

    def _linger(self, seconds: float) -> None:
        with suppress(Pause):
            self._display.wait(self._display.now + seconds)


def _seen(match: Match[SomeGame], people: Sequence[int]) -> dict[int | None, int]:
    """How much of each feed came before its person's last move, and so is not told again."""
    steps = match.steps()
    seen = {}
    moved: dict[int | None, int] = {
        seat: max((at for at, step in enumerate(steps) if step.seat == seat), default=0)
        for seat in people
    }
    for viewer, at in {**moved, None: min(moved.values(), default=0)}.items():
        seen[viewer] = sum(len(match.game.reports_of(step, viewer)) for step in steps[:at])
    return seen
