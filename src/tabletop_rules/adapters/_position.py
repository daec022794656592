"""A history as OpenSpiel needs it: cut off in time, and with each viewer's memory as text."""

import json
from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple, Self

from .._moved import keep_old_names
from ..core import CHANCE, AnyGame, Event, Report, State
from ..core._frozen.values import Seat, fields_to_data, to_data
from ..match._history import History, Viewer


class Start(NamedTuple):
    """Where a line of play begins, and what each viewer has been told by then."""

    state: State[Any]
    moves_left: int
    feeds: dict[Viewer, tuple[Report, ...]]
    stories: dict[Viewer, str]
    recent: dict[Viewer, tuple[Report, ...]]


class Position(History):
    """What an OpenSpiel state holds, and pickles. Its `state` is the game's, secrets included."""

    narrated = False

    def __init__(
        self, game: AnyGame, start: tuple[Any, ...], moves: Iterable[tuple[Seat, Event]] = ()
    ) -> None:
        self._start = Start(*start)
        super().__init__(game, None, self._start.state, self._start.feeds)
        self.moves_left = self._start.moves_left
        #: Each viewer's observation, for the observer to keep.
        self.numbers: dict[Viewer, Any] = {}
        #: By viewer: their story, and the number of steps that it tells of.
        self._stories = {viewer: (story, 0) for viewer, story in self._start.stories.items()}
        for move in moves:
            self.play(*move)

    @property
    def acting(self) -> tuple[Seat, ...]:
        return self.to_act if self.moves_left > 0 or CHANCE in self.to_act else ()

    def play(self, seat: Seat, event: Event) -> None:
        super().play(seat, event)
        self.numbers = {}
        if seat is not CHANCE:
            self.moves_left -= 1

    def recent(self, viewer: Viewer) -> list[Report]:
        """The reports since the viewer's own last move began. A spectator's are the last step's."""
        reports: list[Report] = []
        for taken in reversed(self.steps()):
            reports = self.reports(taken, viewer) + reports
            if viewer in (taken.step.seat, None):
                return reports
        return [*self._start.recent.get(viewer, ()), *reports]

    def story(self, viewer: Viewer) -> str:
        """All that a viewer has seen and done, with a line for each step."""
        game = self.game
        story, told = self._stories.get(viewer, ("", 0))
        lines = [story or as_json(game.view(self._start.state, viewer))]
        steps = self.steps(told)
        seen = fields_to_data(game.view(steps[0].step.before, viewer)) if steps else {}
        for taken in steps:
            step = taken.step
            before = seen
            seen = fields_to_data(game.view(step.after, viewer))
            changed = {key: data for key, data in seen.items() if data != before.get(key)}
            own = step.event if step.seat == viewer else None
            lines.append(as_json([own, self.reports(taken, viewer), changed]))
        story = "\n".join(lines)
        self._stories[viewer] = story, self.length
        return story

    def copy(self) -> Self:
        other = super().copy()
        other._stories = dict(self._stories)
        return other

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return Position, (self.game, tuple(self._start), self.moves())


def first(game: AnyGame, max_moves: int) -> Position:
    return Position(game, Start(game.initial(), max_moves, {}, {}, {}))


def resampled(position: Position, seat: int, rng: Random) -> Position:
    """One that looks the same to that seat. The others recall what a spectator does."""
    game = position.game
    state = game.sample(position.view(seat), position.feed(seat), rng)
    start = Start(state, position.moves_left, {}, {}, {})
    for viewer in (None, *range(game.seats)):
        like = seat if viewer == seat else None
        start.feeds[viewer] = position.feed(like)
        start.recent[viewer] = tuple(position.recent(like))
        start.stories[viewer] = position.story(like)
        if viewer != like:
            start.stories[viewer] += "\n" + as_json(game.view(state, viewer))
    return Position(game, start)


def as_json(value: object) -> str:
    return json.dumps(to_data(value), separators=(",", ":"))


keep_old_names(__name__)
