"""One sitting of a match: people at a keyboard, and bots in the other seats."""

from collections.abc import Callable, Mapping
from random import Random

from .. import bots, records, text
from ..core import Bot, Event, IllegalEvent, SomeGame, View
from ..match import Match
from ._screens import Stream


class Sitting:
    def __init__(
        self,
        match: Match[SomeGame],
        seated: Mapping[int, Bot[View]],
        screen: Stream,
        rng: Random,
        save: Callable[[], None],
    ) -> None:
        self._match, self._bots, self._screen, self._save = match, seated, screen, save
        self._rng = rng
        self._names = text.names(match)
        self._people = [seat for seat in range(match.game.seats) if seat not in seated]
        #: Whose feed the screen shows.
        self._viewer = self._people[0] if len(self._people) == 1 else None
        self._told = {seat: self._last_decision(seat) for seat in [None, *self._people]}
        self._prompt = ""
        self._due: dict[int, float] = {}
        self._unattended = 0

    def play(self, max_events: int) -> None:
        """Play to the end, or until bots have played `max_events` in a row.

        Raises `EOFError` if the people leave.
        """
        match, screen = self._match, self._screen
        self._narrate()
        while not match.outcome and self._unattended < max_events:
            acting = [seat for seat in match.to_act if isinstance(seat, int)]
            if match.prompt != self._prompt:
                self._prompt = match.prompt
                self._due = {
                    seat: screen.now() + bots.delay(self._bots[seat], self._rng) * self._racing()
                    for seat in acting
                    if seat in self._bots
                }
            bot = min(
                filter(self._due.__contains__, acting), key=self._due.__getitem__, default=None
            )
            until = None if bot is None else self._due[bot]
            person = next((seat for seat in acting if seat in self._people), None)
            if person is not None and self._ask(person, until):
                continue
            assert bot is not None
            if person is None:
                screen.pause(min(1, self._due[bot] - screen.now()))
            self._unattended += 1
            self._play(bot, bots.choose(self._bots[bot], match, bot, self._rng))

    def _ask(self, seat: int, until: float | None) -> bool:
        """Give a person the keyboard. Returns `False` if their time ran out first."""
        match, screen = self._match, self._screen
        if forced := match.game.forced(match.state, seat):
            self._unattended += 1
            self._play(seat, forced)
            return True
        if seat != self._viewer and self._hand_over(seat):
            self._prompt = ""  # The bots start again, since the person has only now seen the table.
            return True
        hint = text.hint(match, seat)
        while True:
            line = screen.ask(
                self._names[seat], hint, None if until is None else until - screen.now()
            )
            if line is None:
                return False
            hint = text.hint(match, seat)
            if line.strip().casefold() in ("quit", "exit"):
                raise EOFError
            if line.strip().casefold() in ("", "help", "?"):
                hint += " 'quit' leaves."
                continue
            try:
                self._play(seat, text.parse(match, seat, line))
            except text.NotUnderstood as error:
                hint = str(error)
            except IllegalEvent as refusal:
                hint = f"{text.describe(match, refusal)} {hint}"
            else:
                self._unattended = 0
                return True

    def _hand_over(self, seat: int) -> bool:
        """Turn the screen to a person, and say whether secrets made it need clearing."""
        last, self._viewer = self._viewer, seat
        if not (self._has_secrets(last) or self._has_secrets(seat)):
            self._told[seat] = self._told[last]  # They have been watching the same screen.
            return False
        leaving = self._names[last] if last is not None and self._has_secrets(last) else None
        self._screen.hand_over(leaving, self._names[seat])
        self._narrate(briskly=True)
        return True

    def _has_secrets(self, seat: int | None) -> bool:
        match = self._match
        return text.describe(match, match.view(seat)) != text.describe(match, match.view())

    def _play(self, seat: int, event: Event) -> None:
        self._match.play(seat, event)
        self._save()
        if self._racing() and self._match.prompt != self._prompt:
            self._screen.open_race()
        self._narrate()

    def _racing(self) -> bool:
        return self._match.game.chart.phases[self._match.state.phase].race

    def _narrate(self, briskly: bool = False) -> None:
        """Tell the viewer what is new. `briskly` pauses only for what is fleeting."""
        match, screen, viewer = self._match, self._screen, self._viewer
        feed, status = match.feed(viewer), text.describe(match, match.view(viewer))
        waits = any(seat in self._people for seat in match.to_act)
        for told in range(self._told[viewer], len(feed)):
            report, last = feed[told], told + 1 == len(feed)
            if last:
                screen.status = status  # Any sooner would give the ending away.
            if line := text.describe(match, report):
                linger = not (last and waits) and (report.fleeting or not briskly)
                frames = text.frames(match, feed[: told + 1])
                screen.tell(line, frames, fleeting=report.fleeting, linger=linger)
        screen.status, self._told[viewer] = status, len(feed)

    def _last_decision(self, seat: int | None) -> int:
        """How much a seat had seen before it last played. A resumed game is told from there."""
        match, told, decided = self._match, 0, 0
        for step in records.replay(records.Record(match.game, match.players, match.entries)):
            if step.seat == seat or (seat is None and step.seat in self._people):
                decided = told
            told += len(match.game.reports(step.before, step.seat, step.event, seat))
        return decided
