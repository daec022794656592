"""The author's match: a line of moves, and a place in it to play on from."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

from ... import CHANCE, IllegalEvent, Match, RecordError, UsageError, bots, catalog, to_data
from ...core import Event, Game, SomeGame, listed
from ...core._errors import TabletopError
from ...core._frozen.values import Seat
from .source import Problem, Source

#: Bots play no more events than this at one request, since a game need not end.
_MOST_AT_ONCE = 1000


class Setup(NamedTuple):
    """With no `name`, it is the file's first game."""

    name: str | None = None
    seats: int | None = None
    variants: Sequence[Mapping[str, object] | str] = ()
    options: Mapping[str, object] = {}


class Played(NamedTuple):
    """The event is data, since its class is another after each save."""

    by: Seat
    event: Any


class Bench:
    """No call raises for a fault of the game's. It becomes the `problem`, and the rest goes on."""

    def __init__(self, source: Source, setup: Setup, line: Sequence[Played] = ()) -> None:
        self.source = source
        self.classes: list[Any] = []
        self.match: Match[SomeGame] | None = None
        self.setup = setup
        self.line = list(line)
        self.problem: Problem | None = None
        #: Why the game is not as asked for, the line stops early, or the last move was refused.
        self.notice = ""
        self.chooses_chance = False
        self.bots_seats: set[int] = set()
        #: It grows with every change. `beginning` grows with each that is not a step forwards.
        self.version = self.beginning = 0
        #: How far the author has gone. A save that spoils a move leaves this, for the next save.
        self._wanted = len(self.line)
        self._rng = Random()
        self._file_problem: Problem | None = None
        self._load()

    @property
    def games(self) -> list[str]:
        """The file's games, and those that its variants are for."""
        return list(dict.fromkeys(_game_of(cls).name for cls in self.classes))

    def catch_up(self) -> None:
        if self.source.has_changed:
            self._load()

    def do(self, action: str, **values: Any) -> None:
        """One of the page's actions."""
        actions = {
            "play": self._play_data,
            "go": self._go,
            "back": self._back,
            "restart": self._restart,
            "bot": self._one_bot_move,
            "finish": self._finish,
            "seat_bot": self._seat_bot,
            "choose_chance": self._choose_chance,
        }
        if action not in actions:
            raise UsageError(f"The actions are {', '.join(actions)}.")
        self.version += 1
        self.notice = ""
        self.problem = self._file_problem
        try:
            actions[action](**values)  # type: ignore[operator]
        except IllegalEvent as refusal:
            self.notice = f"That is refused: {refusal}"
        except Exception as error:
            self.problem = self.source.problem(error)

    def _load(self) -> None:
        """A file that fails leaves the last game that worked."""
        self.version += 1
        self.notice = ""
        try:
            self.classes = self.source.load()
            if not self.games:
                raise UsageError(f"{self.source.path.name} has no game or variant with a name.")
            self._game = self._made(self.setup)
        except (Exception, SystemExit) as error:
            self.problem = self._file_problem = self.source.problem(error)
            return
        self.problem = self._file_problem = None
        self.do("go", to=self._wanted, goes_on=not self.line)
        self.notice = " ".join(filter(None, [self._not_as_asked(), self.notice]))

    def _not_as_asked(self) -> str:
        """What `_made` has put in the place of a name or a number that the file does not offer."""
        game = self._game
        said = []
        if self.setup.name not in (None, game.name):
            said.append(f"The file has no game '{self.setup.name}', so this is {game.name}.")
        if self.setup.seats not in (None, game.seats):
            taken = listed([str(seats) for seats in game.seat_range], "or")
            said.append(
                f"{game.name} takes {taken} seats, not {self.setup.seats}, "
                f"so this match has {game.seats}."
            )
        return " ".join(said)

    def _made(self, setup: Setup) -> SomeGame:
        name = setup.name if setup.name in self.games else self.games[0]
        own = list(dict.fromkeys([*self.classes, *map(_game_of, self.classes)]))
        make = partial(
            catalog.create, name, variants=setup.variants, extra=own, options=setup.options
        )
        try:
            return make(setup.seats)
        except TabletopError:
            usual = make()
            if setup.seats in usual.seat_range:
                raise
            return usual  # A save may have ruled that number of seats out.

    def _go(self, to: int, *, goes_on: bool = False) -> None:
        """Replay the line that far, or as far as it is legal."""
        self.beginning += 1
        self._wanted = max(0, min(to, len(self.line)))
        match = self.match = Match(self._game, auto_chance=False)
        for number, (by, data) in enumerate(self.line[: self._wanted], start=1):
            try:
                match.play(by, match.game.event_from_data(data))
            except (IllegalEvent, RecordError) as refusal:
                self.notice = (
                    f"Event {number} is no longer legal, so the match stops there: {refusal}"
                )
                return
        if goes_on:
            self._play_on()

    def _back(self) -> None:
        """To before the last event that the author chose."""
        assert self.match
        chosen = [at for at, e in enumerate(self.match.entries) if not self._is_automatic(e.by)]
        self._go(chosen[-1] if chosen else 0)

    def _restart(self, game: str | None = None, seats: int | None = None) -> None:
        setup = self.setup._replace(seats=seats or self.setup.seats)
        if game and game != self._game.name:
            setup = Setup(game)
        self._game = self._made(setup)
        self.setup = setup
        self.line = []
        self._go(0, goes_on=True)

    def _play_data(self, by: int | str, event: object) -> None:
        self._play(CHANCE if by == CHANCE.value else int(by), self._game.event_from_data(event))
        self._play_on()

    def _one_bot_move(self) -> None:
        if self.match and self.match.to_act:
            self._play_for(self.match.to_act[0])
            self._play_on()

    def _finish(self) -> None:
        self._play_on(for_all=True)

    def _seat_bot(self, seat: int, is_bot: bool) -> None:
        self.bots_seats = self.bots_seats | {seat} if is_bot else self.bots_seats - {seat}
        self._play_on()

    def _choose_chance(self, chooses: bool) -> None:
        self.chooses_chance = chooses
        self._play_on()

    def _is_automatic(self, seat: Seat) -> bool:
        return not self.chooses_chance if seat is CHANCE else seat in self.bots_seats

    def _play_on(self, *, for_all: bool = False) -> None:
        assert self.match
        for _ in range(_MOST_AT_ONCE):
            due = [seat for seat in self.match.to_act if for_all or self._is_automatic(seat)]
            if not due:
                return
            self._play_for(due[0])

    def _play_for(self, seat: Seat) -> None:
        match = self.match
        assert match
        if isinstance(seat, int):
            self._play(seat, bots.choose(bots.create(match.game), match, seat, self._rng))
        else:
            events, odds = zip(*match.game.odds(match.state), strict=True)
            self._play(seat, self._rng.choices(events, list(map(float, odds)))[0])

    def _play(self, seat: Seat, event: Event) -> None:
        """What came later is kept only if this is what was played before."""
        assert self.match
        at = len(self.match.entries)
        self.match.play(seat, event)
        played = Played(seat, to_data(event))
        if self.line[at : at + 1] != [played]:
            self.line[at:] = [played]
        self._wanted = at + 1


def _game_of(cls: Any) -> Any:
    """The class itself, or the game that a variant is for."""
    return cls if issubclass(cls, Game) else cls.game
