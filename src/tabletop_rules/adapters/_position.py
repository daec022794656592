"""A point in a game, with what each seat remembers of the way there, for OpenSpiel."""

import json
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from ..core import CHANCE, AnyGame, Event, Report, State, Step, View
from ..core._internal import Seat, fields_to_data, reports_of_all, same_for_all, to_data

Viewer = int | None


class Start(NamedTuple):
    """Where a line of positions begins, and what each viewer has been told by then."""

    state: State[Any]
    moves_left: int
    feeds: dict[Viewer, tuple[Report, ...]]
    stories: dict[Viewer, str]
    recent: dict[Viewer, tuple[Report, ...]]


class Position:
    """It never changes, so clones share it. Feeds and stories are made when they are asked for."""

    __slots__ = ("_before", "_feeds", "_move", "_start", "_stories", "acting", "game", "moves_left",
                 "numbers", "state")  # fmt: skip

    def __init__(
        self,
        game: AnyGame,
        start: Start,
        before: "Position | None" = None,
        move: tuple[Seat, Event] | None = None,
    ) -> None:
        self.game = game
        self._start = start
        self._before = before
        self._move = move
        self.state: State[Any] = start.state
        self.moves_left: int = start.moves_left
        if before and move:
            self.state = game.apply(before.state, *move)
            self.moves_left = before.moves_left if move[0] is CHANCE else before.moves_left - 1
        acting = game.to_act(self.state)
        self.acting: tuple[Seat, ...] = acting if self.moves_left > 0 or CHANCE in acting else ()
        #: Each viewer's observation, for the observer to keep.
        self.numbers: dict[Viewer, Any] = {}
        self._feeds: dict[Viewer, tuple[Report, ...]] = {}
        self._stories: dict[Viewer, str] = {}

    @staticmethod
    def first(game: AnyGame, max_moves: int) -> "Position":
        return Position(game, Start(game.initial(), max_moves, {}, {}, {}))

    def after(self, seat: Seat, event: Event) -> "Position":
        return Position(self.game, self._start, self, (seat, event))

    def view(self, viewer: Viewer) -> View:
        view: View = self.game.view(self.state, viewer)
        return view

    def feed(self, viewer: Viewer) -> tuple[Report, ...]:
        if same_for_all(self.game):
            viewer = None
        known, steps = self._since(lambda position: viewer in position._feeds)
        feed = known._feeds.get(viewer) or self._start.feeds.get(viewer, ())
        self._feeds[viewer] = feed = (*feed, *reports_of_all(self.game, steps, viewer))
        return feed

    def recent(self, viewer: Viewer) -> tuple[Report, ...]:
        """The reports since the viewer's own last move began. A spectator's are the last step's."""
        reports: tuple[Report, ...] = ()
        for position in self._back():
            step = position._step()
            reports = self.game.reports_of(step, viewer) + reports
            if viewer in (step.seat, None):
                return reports
        return self._start.recent.get(viewer, ()) + reports

    def story(self, viewer: Viewer) -> str:
        """All that a viewer has seen and done, with a line for each step."""
        known, steps = self._since(lambda position: viewer in position._stories)
        view = known.view(viewer)
        lines = [known._stories.get(viewer) or self._start.stories.get(viewer) or as_json(view)]
        before = fields_to_data(view) if steps else {}
        for step in steps:
            after = fields_to_data(self.game.view(step.after, viewer))
            changed = {key: data for key, data in after.items() if data != before.get(key)}
            own = step.event if step.seat == viewer else None
            lines.append(as_json([own, self.game.reports_of(step, viewer), changed]))
            before = after
        self._stories[viewer] = story = "\n".join(lines)
        return story

    def resampled(self, seat: int, rng: Random) -> "Position":
        """One that looks the same to that seat. The others recall what a spectator does."""
        game = self.game
        state = game.sample(self.view(seat), self.feed(seat), rng)
        start = Start(state, self.moves_left, {}, {}, {})
        for viewer in (None, *range(game.seats)):
            like = seat if viewer == seat else None
            start.feeds[viewer] = self.feed(like)
            start.recent[viewer] = self.recent(like)
            start.stories[viewer] = self.story(like)
            if viewer != like:
                start.stories[viewer] += "\n" + as_json(game.view(state, viewer))
        return Position(game, start)

    def __deepcopy__(self, memo: object) -> "Position":
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return _replayed, (self.game, self._start, [each._move for each in self._back()][::-1])

    def _since(self, is_known: Callable[["Position"], bool]) -> tuple["Position", list[Step[Any]]]:
        """The latest position that is known, or else the first, and the steps from it to this."""
        position = self
        steps = []
        while position._before and not is_known(position):
            steps.append(position._step())
            position = position._before
        return position, steps[::-1]

    def _back(self) -> Iterator["Position"]:
        position = self
        while position._before:
            yield position
            position = position._before

    def _step(self) -> Step[Any]:
        assert self._before
        assert self._move
        return Step(self._before.state, *self._move, self.state)


def _replayed(game: AnyGame, start: Start, moves: Sequence[tuple[Seat, Event]]) -> Position:
    position = Position(game, start)
    for move in moves:
        position = position.after(*move)
    return position


def as_json(value: object) -> str:
    return json.dumps(to_data(value), separators=(",", ":"))
