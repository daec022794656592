"""A match with nothing but its moves, for simulation and learning."""

from itertools import starmap
from typing import Any

from ..core import CHANCE, AnyGame, Event, Report, State, Step, View
from ..core._internal import Seat, reports_of_all, same_for_all
from ..records import Entry, Record
from . import _chance
from ._match import Match, _reopen, decision_goes_on, default_players


class Playout:
    """It plays as a `Match` with the same seed does, and has the calls that `bots.play_out` needs.

    It has no lock, keys or listeners, and makes a feed only when that is read.
    """

    def __init__(self, game: AnyGame, seed: str) -> None:
        self.game = game
        self._seed = seed
        self.state: State[Any] = game.initial()
        self.to_act: tuple[Seat, ...] = ()
        #: The number of steps when the open decision opened.
        self.prompt = 0
        self._steps: list[tuple[State[Any], Seat, Event, State[Any]]] = []
        self._made: list[Step[Any]] = []
        #: By viewer: their feed, as of that number of steps.
        self._feeds: dict[int | None, tuple[int, tuple[Report, ...]]] = {}
        self._has_one_feed = same_for_all(game)
        self._go_on()

    def legal(self, seat: Seat) -> tuple[Any, ...]:
        return self.game.legal(self.state, seat)

    def view(self, seat: int | None = None) -> View:
        view: View = self.game.view(self.state, seat)
        return view

    def feed(self, seat: int | None = None) -> tuple[Report, ...]:
        viewer = None if self._has_one_feed else seat
        told, feed = self._feeds.get(viewer, (0, ()))
        if told < len(self._steps):
            self._made += starmap(Step, self._steps[len(self._made) :])
            feed += tuple(reports_of_all(self.game, self._made[told:], viewer))
            self._feeds[viewer] = len(self._steps), feed
        return feed

    def entries_since(self, since: int) -> list[Any]:
        return self._steps[since:]

    def play(self, seat: Seat, event: Event) -> None:
        before = self.state
        acted = self.to_act
        self.state = self.game.apply(before, seat, event)
        self._steps.append((before, seat, event, self.state))
        length = len(self._steps)
        self._go_on()
        is_alone = len(acted) == 1 or len(self._steps) > length
        if is_alone or not decision_goes_on(self.game, before, self.state):
            self.prompt = len(self._steps)

    def match(self) -> Match[Any]:
        entries = tuple(Entry(seat, event) for _, seat, event, _ in self._steps)
        return _reopen(Record(self.game, default_players(self.game), entries, self._seed), True)

    def _go_on(self) -> None:
        game = self.game
        state = self.state
        steps = self._steps
        while (acting := game.to_act(state)) == (CHANCE,):
            event = _chance.event_at(game, state, self._seed, len(steps))
            before = state
            state = game.apply(state, CHANCE, event)
            steps.append((before, CHANCE, event, state))
        self.state = state
        self.to_act = acting
