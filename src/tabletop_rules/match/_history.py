"""The steps of one play, and what each viewer saw of them. A feed is made when it is read."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Any, NamedTuple, Self, TypeAlias

from ..core import CHANCE, AnyGame, Event, Report, State, Step, View
from ..core._derived import passing
from ..core._frozen.values import Seat
from ..core._game import telling
from ..core._step.taking import Part, Take
from . import _chance

Viewer: TypeAlias = int | None

_ONLY_CHANCE = (CHANCE,)


class Taken(NamedTuple):
    """A step, with its parts if the chart has steps of several."""

    step: Step[Any]
    parts: Sequence[Part] | None


class Stop(NamedTuple):
    """A state within a step that people should see, and each viewer's number of reports by then."""

    state: State[Any]
    counts: Mapping[Viewer, int]


class Told(NamedTuple):
    """A step, and what each viewer saw of it. If all see the same, only the spectator is listed."""

    step: Step[Any]
    reports: Mapping[Viewer, Sequence[Report]]
    stops: Sequence[Stop] = ()

    def to(self, viewer: Viewer) -> Sequence[Report]:
        return self.reports.get(viewer, self.reports[None])


class History:
    """With a `seed` it plays chance itself. It may start from any state, with the feeds so far.

    It keeps every move. It keeps the states too if `is_read`, until it is told to `forget` them.
    A step that was not kept is worked out again when it is asked for.
    """

    #: Whether feeds have the reports that are there for people alone.
    narrated = True

    def __init__(
        self,
        game: AnyGame,
        seed: str | None = None,
        first: State[Any] | None = None,
        feeds: Mapping[Viewer, Sequence[Report]] | None = None,
        *,
        is_read: bool = True,
    ) -> None:
        self.game = game
        self.seed = seed
        self.is_read = is_read
        self.state: State[Any] = first or game.initial()
        self.to_act = game.to_act(self.state)
        self.length = 0
        #: The length when the open decision opened. It stays through a race or a sealed phase.
        self.opened = 0
        self._first = self.state
        self._apply: Take = game._runner.apply
        self._seats: list[Seat] = []
        self._events: list[Event] = []
        #: The latest steps.
        self._taken: list[Taken] = []
        self._feeds = {viewer: list(feed) for viewer, feed in feeds.items()} if feeds else {}
        #: The number of steps that each feed has the reports of.
        self._told: dict[Viewer, int] = {}

    def legal(self, seat: Seat) -> tuple[Any, ...]:
        return self.game.legal(self.state, seat)

    def view(self, viewer: Viewer = None) -> View:
        view: View = self.game.view(self.state, viewer)
        return view

    def play(self, seat: Seat, event: Event) -> None:
        """Take an event, and then all of chance's that are due."""
        game = self.game
        apply = self._apply
        while True:
            before = self.state
            parts: list[Part] | None = [] if self.is_read and game._runner.has_parts else None
            self.state = after = apply(before, seat, event, parts)
            acted = self.to_act
            self.to_act = acting = game.to_act(after)
            self._seats.append(seat)
            self._events.append(event)
            self.length += 1
            if self.is_read:
                self._taken.append(Taken(Step(before, seat, event, after), parts))
            is_joint = after.phase == before.phase and before.phase in game._runner.joint
            if not (is_joint and {*acting} < {*acted}):
                self.opened = self.length
            if acting != _ONLY_CHANCE or self.seed is None:
                return
            seat = CHANCE
            event = _chance.event_at(game, after, self.seed, self.length)

    def play_chance(self) -> None:
        if self.to_act == _ONLY_CHANCE and self.seed is not None:
            self.play(CHANCE, _chance.event_at(self.game, self.state, self.seed, self.length))

    def ahead(self, apply: Take) -> "History":
        """One with no past, that goes on from here by that function. `extend` takes its steps."""
        ahead = History(self.game, self.seed, self.state)
        ahead.length = self.length
        ahead.opened = self.opened
        ahead._apply = apply
        return ahead

    def extend(self, ahead: "History", told: Sequence[Told]) -> None:
        for position, each in enumerate(told, start=self.length):
            self._add_to_feeds(position, each)
        self._seats += ahead._seats
        self._events += ahead._events
        self._taken += ahead._taken
        self.length = ahead.length
        self.opened = ahead.opened
        self.to_act = ahead.to_act
        self.state = ahead.state

    def moves(self) -> list[tuple[Seat, Event]]:
        return list(zip(self._seats, self._events, strict=True))

    def steps(self, since: int = 0) -> list[Taken]:
        forgotten = self.length - len(self._taken)
        if since >= forgotten:
            return self._taken[since - forgotten :]
        return [*islice(self._replay(), since, None), *self._taken]

    def forget(self, until: int) -> None:
        """Let go of the states of the first steps, which take far more memory than their events."""
        del self._taken[: max(0, len(self._taken) - (self.length - until))]

    def reports(self, taken: Taken, viewer: Viewer) -> list[Report]:
        return telling.reports(self.game, taken.step, taken.parts, viewer, narrated=self.narrated)

    def tell(self, taken: Taken) -> Told:
        """Equal reports are one object, to save memory."""
        game = self.game
        shared = partial(_shared, type(game))
        viewers = [None] if game._has_one_feed else [None, *range(game.seats)]
        if not (game._secrets.piles and game._assembly.view_is_derived):
            return Told(taken.step, {v: [*map(shared, self.reports(taken, v))] for v in viewers})
        passages = {v: telling.passages(game, *taken, v, narrated=self.narrated) for v in viewers}
        reports = {
            viewer: [shared(report) for passage in own for report in passage.reports]
            for viewer, own in passages.items()
        }
        return Told(taken.step, reports, _stops(game, taken.step, passages))

    def feed(self, viewer: Viewer = None) -> tuple[Report, ...]:
        return tuple(self.told(viewer))

    def told(self, viewer: Viewer) -> Sequence[Report]:
        """The feed itself, which grows."""
        viewer = self.feed_of(viewer)
        if self._told.get(viewer) == self.length:
            return self._feeds[viewer]
        if self._told.get(viewer, 0) < self.length - len(self._taken):
            self._tell_the_forgotten()
        feed = self._feeds.setdefault(viewer, [])
        news = [self.reports(taken, viewer) for taken in self.steps(self._told.get(viewer, 0))]
        feed += chain(*news)
        self._told[viewer] = self.length
        return feed

    def feed_of(self, viewer: Viewer) -> Viewer:
        """Whose feed a viewer has: the spectator's, if all are told the same."""
        return None if self.game._has_one_feed else viewer

    def copy(self) -> Self:
        """One that goes on by itself."""
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        other._seats = self._seats.copy()
        other._events = self._events.copy()
        other._taken = self._taken.copy()
        other._feeds = {viewer: feed.copy() for viewer, feed in self._feeds.items()}
        other._told = self._told.copy()
        return other

    def _tell_the_forgotten(self) -> None:
        """One replay serves every viewer."""
        for position, taken in enumerate(self._replay()):
            self._add_to_feeds(position, self.tell(taken))

    def _add_to_feeds(self, position: int, told: Told) -> None:
        """Those feeds that have got as far as that step."""
        for viewer, reports in told.reports.items():
            if self._told.get(viewer, 0) == position:
                self._feeds.setdefault(viewer, []).extend(reports)
                self._told[viewer] = position + 1

    def _replay(self) -> Iterator[Taken]:
        """The steps that are not kept."""
        again = History(self.game, None, self._first)
        for seat, event in self.moves()[: self.length - len(self._taken)]:
            again.play(seat, event)
            yield again._taken.pop()


def _stops(
    game: AnyGame, step: Step[Any], passages: Mapping[Viewer, Sequence[telling.Passage]]
) -> list[Stop]:
    public = passages[None]
    stops = []
    for at in passing.stops([passage.reports for passage in public]):
        if state := telling.in_mid_step(game, step, public[at].before):
            counts = {v: sum(len(each.reports) for each in own[:at]) for v, own in passages.items()}
            stops.append(Stop(state, counts))
    return stops


@lru_cache(maxsize=16384)
def _shared(game: object, report: Report) -> Report:
    """It is by game, since one game's number can equal another's enum."""
    return report
