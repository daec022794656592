"""A game: the rules, with no memory."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from random import Random
from types import MappingProxyType
from typing import Any, ClassVar, Generic, TypeAlias, cast, get_args

from transitions import Machine

from . import _machine
from ._artist import Artist
from ._chart import Chart
from ._data import build, tagged
from ._editor import edited
from ._errors import ChartError, IllegalEvent, Unsupported, UsageError, brief
from ._evolve import evolve
from ._protocols import Bot, Encoding, Words
from ._retrace import retrace
from ._runner import Runner
from ._values import (
    E,
    Ended,
    Event,
    O,
    Outcome,
    Played,
    R,
    Report,
    Rules,
    Seat,
    State,
    Step,
    T,
    Table,
    V,
    View,
)
from ._variant import Invariant, Variant, amended


class Game(ABC, Generic[R, T, E, V, O]):
    """A game for some number of seats, with some variants. It is immutable and keeps no state.

    To write one, subclass `Game[Rules, Table, Event, View, Outcome]` with your own types. Set
    `name`, `seat_range` and `chart`, and write `make_table`, `make_view` and `make_outcome`. The
    other class attributes and `make_` methods are optional.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    seat_range: ClassVar[range]
    rules_version: ClassVar[int] = 1
    #: A subclass for each earlier `rules_version`, to play the records that were made under it.
    earlier_versions: ClassVar[Sequence[type["AnyGame"]]] = ()
    #: How `play` seats a table when it is not told: the number of seats, and the person's seat.
    usual_table: ClassVar[tuple[int, int] | None] = None
    #: Whether people who share a screen can all play from the spectator's view, as they can when
    #: a seat's only secret is one that the others have seen and must remember.
    one_screen: ClassVar[bool] = False
    #: Names for the seats, for a match that is given none.
    default_players: ClassVar[Sequence[str]] = ()
    #: A folder of gettext catalogs for its words, as `de/LC_MESSAGES/any.mo`.
    translations: ClassVar[Path | str | None] = None
    payoff_bounds: ClassVar[tuple[float, float]] = (0, 1)
    #: What the payoffs of every finished game add up to, if that is constant.
    payoff_sum: ClassVar[float | None] = None

    chart: Chart[R, T]
    invariants: Sequence[Invariant[R, T]] = ()
    report_types: Sequence[type[Report]] = (Played, Ended)
    words: Words[V] = Words()
    artist: Artist[V] = Artist()
    bots: Mapping[str, Bot[V]] = MappingProxyType({})

    _types: ClassVar[tuple[Any, ...]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for base in vars(cls).get("__orig_bases__", ()):
            if getattr(base, "__origin__", None) is Game:
                cls._types = get_args(base)
        if "name" in vars(cls) and "title" not in vars(cls):
            cls.title = cls.name.replace("-", " ").capitalize()

    def __init__(self, seats: int | None = None, variants: Iterable[Variant[R, T]] = ()) -> None:
        self.seats = self._checked_seats(seats)
        self.variants = self._checked_variants(variants)
        self._runner: Runner[R, T]
        self._runner, self._machine = _assemble(type(self), self.seats, self.variants)
        self.rules: R = self._runner.rules
        self.chart = self._runner.chart
        self.event_types: Mapping[str, type[Event]] = {
            **type(self).chart.event_types,  # One that a variant removes still parses.
            **self.chart.event_types,
        }
        for variant in self.variants:
            self.invariants = (*self.invariants, *variant.invariants)
            self.report_types = (*self.report_types, *variant.report_types)

    # What a game's author writes.

    @abstractmethod
    def make_table(self) -> T:
        """The table at the start."""

    @abstractmethod
    def make_view(self, state: State[T], seat: int | None) -> V:
        """The game's own fields of a view, built from only what that seat may see."""

    @abstractmethod
    def make_outcome(self, table: T) -> O:
        """The outcome of a finished game."""

    def make_reports(self, step: Step[T], viewer: int | None) -> Iterable[Report]:
        """What `viewer` sees of a step. By default: who played, and what unless it is secret."""
        seen = viewer == step.seat or not step.event.secret
        return (Played(step.seat, step.event if seen else None),)

    def make_ended(self, table: T, outcome: O) -> Ended:
        """The report that follows those of the last step."""
        return Ended(outcome)

    def make_payoffs(self, table: T, outcome: O) -> Sequence[float]:
        """The stakes of a finished game. Set `payoff_bounds` along with it."""
        return [int(seat in outcome.winners) for seat in range(self.seats)]

    def make_sample(self, view: V, feed: Sequence[Report], rng: Random) -> T | None:
        """A table that fits a view and feed. By default the engine searches for one."""
        return None

    def make_disguise(self, state: State[T], seat: int | None, rng: Random) -> T:
        """The table with all that the seat may not see changed at random.

        This states what is secret. The test kit checks that the seat cannot tell the two apart.
        """
        return state.table

    def make_canonical(self, state: State[T]) -> State[T]:
        """One state to stand for all that differ from this one only by symmetry."""
        return state

    def make_encoding(self) -> Encoding[V]:
        """The game as numbers, for the adapters."""
        raise Unsupported(
            f"The game '{self.name}' has no encoding: give it a make_encoding method."
        )

    # What callers use.

    def initial(self) -> State[T]:
        """The first state."""
        return State(self.chart.initial.name, self._with_first_extras(self.make_table()))

    def to_act(self, state: State[T]) -> tuple[Seat, ...]:
        """The seats that may act, ascending: `(CHANCE,)` for chance, and none at the end."""
        return self.chart.phases[state.phase].who(self.rules, state.table)

    def legal(self, state: State[T], seat: Seat | None) -> tuple[E, ...]:
        """Exactly the events that `apply` accepts from that seat, each once, in a stable order."""
        return self._runner.legal(state, seat)

    def forced(self, state: State[T], seat: Seat) -> E | None:
        """The seat's only event if that is a last resort, which a front end may play for it."""
        legal = self.legal(state, seat)
        row = self._runner.row(state.phase, legal[0]) if len(legal) == 1 else None
        return legal[0] if row and row.resort else None

    def odds(self, state: State[T]) -> tuple[tuple[E, Fraction], ...]:
        """Chance's events, each paired with its exact probability. Empty unless chance acts."""
        return self._runner.odds(state)

    def apply(self, state: State[T], seat: Seat, event: E) -> State[T]:
        """The next state. Raises `IllegalEvent` if the rules refuse the event."""
        row, table = self._runner.step(state, seat, event)
        return State(row.branch(self.rules, table).target.name, table)

    def trigger(self, state: State[T], seat: Seat, event: E) -> State[T]:
        """The same as `apply`, but through the `transitions` machine, as a `Match` plays."""
        return _machine.trigger(self._machine, self._runner, state, seat, event)

    def check(self, state: State[T], seat: Seat, event: E) -> IllegalEvent | None:
        """The error that `apply` would raise, or `None` if the event is legal."""
        try:
            self.apply(state, seat, event)
        except IllegalEvent as refusal:
            return refusal.with_traceback(None)
        return None

    def view(self, state: State[T], seat: Seat | None = None) -> V:
        """What that seat sees now. `None` is a spectator."""
        viewer = self._checked_viewer(seat)
        extras = (variant.make_view(self.rules, state.table, viewer) for variant in self.variants)
        return evolve(
            self.make_view(state, viewer),
            phase=state.phase,
            seat=viewer,
            to_act=self.to_act(state),
            extras=tuple(extra for extra in extras if extra is not None),
        )

    def reports(
        self, state: State[T], seat: Seat, event: E, viewer: Seat | None = None
    ) -> tuple[Report, ...]:
        """What `viewer` sees happen when `seat` plays that event."""
        return self.reports_of(Step(state, seat, event, self.apply(state, seat, event)), viewer)

    def reports_of(self, step: Step[T], viewer: Seat | None = None) -> tuple[Report, ...]:
        """What `viewer` sees of a step that has been worked out. It runs no guard or effect."""
        viewer = self._checked_viewer(viewer)
        reports: Sequence[Report] = tuple(self.make_reports(step, viewer))
        for variant in self.variants:
            reports = variant.make_reports(self.rules, step, viewer, reports)
        outcome = self.outcome(step.after)
        return (*reports, self.make_ended(step.after.table, outcome)) if outcome else tuple(reports)

    def outcome(self, state: State[T]) -> O | None:
        """The winners and the reason, or `None` until the end."""
        if not self.chart.phases[state.phase].final:
            return None
        for variant in self.variants:
            if outcome := variant.make_outcome(self.rules, state.table):
                return cast(O, outcome)
        return self.make_outcome(state.table)

    def payoffs(self, state: State[T]) -> tuple[float, ...]:
        """A number for each seat, within `payoff_bounds`. All are 0 until the end."""
        outcome = self.outcome(state)
        return tuple(self.make_payoffs(state.table, outcome)) if outcome else (0,) * self.seats

    def sample(self, view: V, feed: Sequence[Report], rng: Random) -> State[T]:
        """A state that could lie behind one seat's view and its whole feed."""
        table = self.make_sample(view, feed, rng)
        if table is None:
            return retrace(self, view, feed, rng)
        table = self._with_first_extras(table)
        shown = {type(extra): extra for extra in view.extras}
        table = evolve(table, extras=tuple(shown.get(type(x), x) for x in table.extras))
        for variant in self.variants:
            table = variant.make_sample(self.rules, table, view, feed, rng)
        return State(view.phase, table)

    @property
    def symmetric(self) -> bool:
        """Whether the game has a canonical form, and all its variants keep to it."""
        has_form = type(self).make_canonical is not Game.make_canonical
        return has_form and all(variant.symmetric for variant in self.variants)

    def canonical(self, state: State[T]) -> State[T]:
        """The state's canonical form if the game is `symmetric`, and otherwise the state."""
        return self.make_canonical(state) if self.symmetric else state

    def encoding(self) -> Encoding[V]:
        """The game as numbers, with the actions that its variants add."""
        encoding = self.make_encoding()
        added = [event for variant in self.variants for event in variant.make_actions(self.rules)]
        return evolve(encoding, events=tuple(dict.fromkeys([*encoding.events, *added])))

    def event_from_data(self, data: object) -> E:
        """The event for data such as `{"type": "run", "hat": 2}`, or a `RecordError`."""
        return cast(E, build(tagged(data, "type", self.event_types, "event type"), data, "type"))

    def diagram(self) -> str:
        """The chart, with the variants' changes, as a Mermaid state diagram."""
        return _machine.diagram(self.chart)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.seats, self.variants)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self.__reduce__())

    def __repr__(self) -> str:
        return f"{type(self).__name__}(seats={self.seats}, variants={list(self.variants)})"

    def _with_first_extras(self, table: T) -> T:
        extras = (variant.make_extra(self.rules) for variant in self.variants)
        return evolve(table, extras=tuple(extra for extra in extras if extra is not None))

    def _checked_viewer(self, seat: object) -> int | None:
        if seat is None or (type(seat) is int and 0 <= seat < self.seats):
            return seat
        raise UsageError(f"The seats are 0 to {self.seats - 1}, not {brief(seat)}.")

    def _checked_seats(self, seats: object) -> int:
        for needed in ("name", "seat_range", "chart", "_types"):
            if not hasattr(self, needed):
                raise ChartError(
                    f"{type(self).__name__} must subclass Game[Rules, Table, Event, View, Outcome] "
                    "with its own types, and set name, seat_range and chart."
                )
        low, high = self.seat_range[0], self.seat_range[-1]
        if seats is None:
            return low
        if type(seats) is not int or seats not in self.seat_range:
            allowed = f"{low} to {high}" if low < high else low
            raise UsageError(f"{self.name} takes {allowed} seats, not {brief(seats)}")
        return seats

    def _checked_variants(self, variants: Iterable[Variant[R, T]]) -> tuple[Variant[R, T], ...]:
        if not isinstance(variants, Iterable):
            raise UsageError(f"variants are given as a list, not as {brief(variants)}")
        named: dict[str, Variant[R, T]] = {}
        for variant in variants:
            if not isinstance(variant, Variant):
                raise UsageError(f"{brief(variant)} is no Variant instance; create() takes data")
            if not isinstance(self, variant.game):
                raise UsageError(
                    f"'{variant.name}' is a variant of {variant.game.__name__}; "
                    f"{self.name} takes only its own"
                )
            if variant.name in named:
                raise UsageError(f"the variant '{variant.name}' may be given only once")
            named[variant.name] = variant
        return tuple(named[name] for name in sorted(named))


#: For parameters that take any game at all.
AnyGame: TypeAlias = Game[Any, Any, Any, Any, Any]
#: A game that is known only at run time, as one made from its name is.
SomeGame: TypeAlias = Game[Rules, Table, Event, View, Outcome]


@lru_cache(maxsize=256)
def _assemble(
    cls: type[AnyGame], seats: int, variants: tuple[Variant[Any, Any], ...]
) -> tuple[Runner[Any, Any], Machine]:
    """Apply the variants. Equal games share the result, so each match does not carry its own."""
    rulebook = dict(cls.chart.rulebook)
    for variant in variants:
        for rule, text in variant.rulebook.items():
            if rulebook.setdefault(rule, text) != text:
                raise ChartError(f"The variant '{variant.name}' reuses the rule id '{rule}'.")
    rules = amended(cls._types[0](seats=seats), variants)
    chart = edited(cls.chart, {variant.name: variant.rechart for variant in variants}, rulebook)
    return Runner(chart, rules), _machine.build_machine(chart)
