"""A history as OpenSpiel needs it: cut off in time, and with each viewer's memory as text."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from .._moved import keep_old_names
from ..core import CHANCE, AnyGame, Event, Lacked, Report, State
from ..core._frozen.values import Data, Seat, fields_to_data, to_data
from ..match._history import History, Taken, Viewer

#: The numbers in a row of a viewer's past.
WIDTH = 32

Rows: TypeAlias = tuple[np.typing.NDArray[np.float32], ...]
#: A step as a viewer knows it: their own event, their reports, and what changed in their view.
_Line: TypeAlias = tuple[Event | None, list[Report], dict[str, Data]]

_NO_PAST: Rows = (np.zeros(WIDTH, np.float32),)


class Start(NamedTuple):
    """Where a line of play begins, and what each viewer has been told by then."""

    state: State[Any]
    moves_left: int
    feeds: dict[Viewer, tuple[Report, ...]]
    stories: dict[Viewer, str]
    recent: dict[Viewer, tuple[Report, ...]]
    pasts: Mapping[Viewer, Rows] = {}


class Position(History):
    """The play so far, which an OpenSpiel state has as its `position`.

    `position.state` is this library's `State`, secrets included, and `position.game` the game.
    """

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
        self._pasts = {viewer: (past, 0) for viewer, past in self._start.pasts.items()}
        for move in moves:
            self.play(*move)

    @property
    def acting(self) -> tuple[Seat, ...]:
        """Who may act now. It is empty once the game is over, or has reached `max_moves`."""
        return self.to_act if self.moves_left > 0 or CHANCE in self.to_act else ()

    def play(self, seat: Seat, event: Event) -> None:
        """Play one event. Chance's events are not played automatically."""
        super().play(seat, event)
        self.numbers = {}
        if seat is not CHANCE:
            self.moves_left -= 1

    def recent(self, viewer: Viewer) -> list[Report]:
        """The reports since the viewer's own last move began. A spectator's are the last step's."""
        reports: list[Report] = []
        for taken in reversed(self.steps()):
            reports = self._news(taken, viewer) + reports
            if viewer in (taken.step.seat, None):
                return reports
        return [*self._start.recent.get(viewer, ()), *reports]

    def story(self, viewer: Viewer) -> str:
        """All that a viewer has seen and done, with a line for each step."""
        story, told = self._stories.get(viewer, ("", 0))
        first = story or as_json(self.game.view(self._start.state, viewer))
        story = "\n".join([first, *[as_json(line) for _, line in self._lines(viewer, told)]])
        self._stories[viewer] = story, self.length
        return story

    def past(self, viewer: Viewer) -> Rows:
        """The `story` as rows of numbers, for the information-state tensor.

        There is a row for the start, and one for each move with the chance events after it. A row
        is the sum of a hash of each of its facts, so its length is the same in every game.
        """
        past, told = self._pasts.get(viewer, (_NO_PAST, 0))
        rows = list(past)
        for seat, (own, reports, changed) in self._lines(viewer, told):
            facts = [*filter(None, [own]), *reports, *changed.items()]
            row = sum((_code(as_json(fact)) for fact in facts), _NO_PAST[0])
            rows.append(rows.pop() + row if seat is CHANCE else row)
        self._pasts[viewer] = tuple(rows), self.length
        return tuple(rows)

    def _lines(self, viewer: Viewer, since: int) -> Iterator[tuple[Seat, _Line]]:
        game = self.game
        steps = self.steps(since)
        seen = fields_to_data(game.view(steps[0].step.before, viewer)) if steps else {}
        for taken in steps:
            step = taken.step
            before = seen
            seen = fields_to_data(game.view(step.after, viewer))
            changed = {key: data for key, data in seen.items() if data != before.get(key)}
            own = step.event if step.seat == viewer else None
            yield step.seat, (own, self._news(taken, viewer), changed)

    def _news(self, taken: Taken, viewer: Viewer) -> list[Report]:
        """A `Lacked` follows from the rest."""
        return [report for report in self.reports(taken, viewer) if type(report) is not Lacked]

    def copy(self) -> Self:
        """A position that can be played on without changing this one."""
        other = super().copy()
        other._stories = dict(self._stories)
        other._pasts = dict(self._pasts)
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
    pasts = {v: position.past(seat if v == seat else None) for v in (None, *range(game.seats))}
    start = Start(state, position.moves_left, {}, {}, {}, pasts)
    for viewer in (None, *range(game.seats)):
        like = seat if viewer == seat else None
        start.feeds[viewer] = position.feed(like)
        start.recent[viewer] = tuple(position.recent(like))
        start.stories[viewer] = position.story(like)
        if viewer != like:
            start.stories[viewer] += "\n" + as_json(game.view(state, viewer))
    return Position(game, start)


@lru_cache(maxsize=16384)
def _code(fact: str) -> np.typing.NDArray[np.float32]:
    """Numbers from -1/4 to 1/4 that stand for it, the same in every process."""
    digest = hashlib.shake_128(fact.encode()).digest(WIDTH)
    return np.frombuffer(digest, np.int8).astype(np.float32) / np.float32(512)


def as_json(value: object) -> str:
    return json.dumps(to_data(value), separators=(",", ":"))


keep_old_names(__name__)
