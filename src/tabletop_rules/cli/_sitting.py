"""One match at one screen: its referee's snapshots go out, and what people type comes in."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

from .. import text
from ..core import CHANCE, Event, IllegalEvent, SomeGame, evolve
from ..live import Referee, Stage
from ..match import Match
from ..text._language import language_of
from ..text._spelling import rule_named, squeeze
from ..text._tidying import tidier
from ._asides import ALL, HELP, PAUSE, QUIT, RULES, says
from ._race_keys import RaceKeys
from ._stream import Stream
from ._terminal import Help, Pause, Terminal

#: The referee's pace, in seconds: the time to read a line.
PACE = 0.7


class Sitting:
    """`rows` are the people's keys for a race, if they share a keyboard."""

    def __init__(
        self,
        referee: Referee[SomeGame],
        screen: Stream,
        rows: Mapping[int, str],
        save: Callable[[], None],
        code: str,
    ) -> None:
        self._referee = referee
        self._screen = screen
        self._rows = rows
        self._save = save
        self._match = match = referee.match
        self._code = code
        self._language = language_of(match.game, code)
        self._names = text.names(match, language=code)
        people = referee.people
        #: Whose feed the screen shows, and how much of each feed has been told.
        self._viewer = people[0] if len(people) == 1 else None
        self._told = _seen(match, people)
        #: The prompt of the race that is open, and its keys.
        self._race = ""
        self._keys: RaceKeys | None = None
        self._complaint = ""
        #: The seat that has been asked what it means, and its line.
        self._doubts: dict[int, str] = {}
        #: On a screen that several watch, nobody is "you".
        self._is_personal = len(people) == 1 or not match.game.one_screen
        self._saved = len(match.entries)
        self._unattended = 0

    def play(self, max_events: int) -> None:
        """Play to the end, or until bots have played `max_events` in a row.

        Raises `EOFError` if the people leave.
        """
        referee = self._referee
        while True:
            self._keep()
            self._narrate()
            self._follow_race()
            if referee.stage is Stage.OVER:
                return
            if referee.stage is Stage.OPEN and self._unattended >= max_events:
                return
            try:
                self._attend()
            except Help:
                self._teach(text.how_to_play(self._match.game, language=self._code))
            except Pause:
                self._pause()
            referee.advance(self._screen.now)

    def _attend(self) -> None:
        """Take the people's input, until there is some or the referee has work."""
        referee = self._referee
        screen = self._screen
        keys = self._keys
        awaited = referee.awaited
        if keys and isinstance(screen, Terminal) and set(awaited) & set(keys.seats):
            legal = {seat: referee.snapshot(seat).legal for seat in awaited}
            key = screen.press(keys.legend(self._names, legal, screen.width), referee.due)
            if key and (move := keys.move(key)) and move[1] in legal.get(move[0], ()):
                self._submit(*move)
        elif awaited:
            self._turn_to(awaited[0])
            self._ask(awaited[0])
        else:
            screen.wait(screen.now if referee.due is None else referee.due)

    def _ask(self, seat: int) -> None:
        match = self._match
        language = self._language
        hint = text.hint(match, seat, language=self._code)
        line = self._screen.ask(self._names[seat], self._complaint or hint, self._referee.due)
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
        if says(line, self._language, PAUSE) and isinstance(self._screen, Terminal):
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
        self._referee.submit(seat, event, self._screen.now)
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
        screen = self._screen
        assert isinstance(screen, Terminal)
        self._referee.pause(screen.now)
        screen.confirm(
            self._language.gettext("Paused. Press Space or Enter to go on, or type quit.")
        )
        self._referee.resume(screen.now)

    def _teach(self, lesson: str) -> None:
        self._referee.pause(self._screen.now)
        self._screen.teach(lesson)
        self._referee.resume(self._screen.now)

    def _follow_race(self) -> None:
        """Tell the screen when a race closes or opens."""
        referee = self._referee
        match = self._match
        racing = referee.stage is Stage.OPEN and match.game.chart.phases[match.state.phase].race
        race = match.prompt if racing else ""
        if race == self._race:
            return
        if self._race:
            self._screen.close_race()
        self._race = race
        self._keys = None
        if race:
            self._screen.open_race()
            self._keys = self._race_keys()

    def _race_keys(self) -> RaceKeys | None:
        """Keys for the people who have a row, unless a secret is, or would be, on the screen."""
        referee = self._referee
        racers = [seat for seat in self._rows if seat in referee.awaited]
        if not racers or any(map(self._has_secrets, [self._viewer, *racers])):
            return None
        events = list({event: None for seat in racers for event in referee.snapshot(seat).legal})
        labels = [
            " ".join(parts) for parts in text.commands(self._match, events, language=self._code)
        ]
        rows = {seat: self._rows[seat] for seat in racers}
        return RaceKeys(rows, dict(zip(events, labels, strict=True)))

    def _turn_to(self, seat: int) -> None:
        """Give a person the keyboard, and the screen too if there are secrets."""
        referee = self._referee
        screen = self._screen
        last = self._viewer
        if seat == last or (last is None and self._watches_with_all(seat)):
            return
        self._viewer = seat
        if not (self._has_secrets(last) or self._has_secrets(seat)):
            self._told[seat] = self._told[last]  # They have been watching the same screen.
            return
        referee.pause(screen.now)
        leaving = self._names[last] if last is not None and self._has_secrets(last) else None
        screen.hand_over(leaving, self._names[seat])
        self._narrate()
        referee.resume(screen.now, afresh=True)

    def _watches_with_all(self, seat: int) -> bool:
        """Whether a person plays from the spectator's screen, on which the others watch."""
        match = self._match
        shared = match.game.one_screen and isinstance(self._screen, Terminal)
        return shared and match.feed(seat) == match.feed()

    def _has_secrets(self, seat: int | None) -> bool:
        match = self._match
        if seat in match.to_act and match.game.chart.phases[match.state.phase].sealed:
            return True
        return evolve(match.view(seat), seat=None) != match.view()

    def _narrate(self) -> None:
        """Tell the viewer what has been shown since they last looked."""
        match = self._match
        screen = self._screen
        viewer = self._viewer
        page = self._referee.snapshot(viewer, self._told[viewer])
        feed = match.feed(viewer) if page.feed else ()
        you = viewer if self._is_personal else None
        for told, report in enumerate(page.feed, start=self._told[viewer] + 1):
            if line := text.describe(match, report, viewer=you, language=self._code):
                frames = text.frames(match, feed[:told], language=self._code)
                screen.tell(line, frames, fleeting=report.fleeting)
                if report.fleeting and told < page.cursor:  # It was shown while they looked away.
                    self._linger(max(PACE, sum(frame.seconds for frame in frames)))
        screen.status = text.describe(match, page.view, language=self._code)
        self._told[viewer] = max(self._told[viewer], page.cursor)

    def _linger(self, seconds: float) -> None:
        with suppress(Pause):
            self._screen.wait(self._screen.now + seconds)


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
