"""A game: the rules, with no memory."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, partial
from pathlib import Path
from random import Random
from types import MappingProxyType
from typing import Any, ClassVar, Generic, TypeAlias, cast, get_origin

from . import _assembly, _machine, _sealing
from ._artist import Artist
from ._chart import Chart
from ._data import build, tagged
from ._diagram import diagram
from ._errors import ChartError, IllegalEvent, Unsupported, UsageError, as_int, brief, check_kind
from ._evolve import evolve
from ._kinds import returned_class
from ._moves import Moved, Shown, default_reports
from ._numbers import with_extras
from ._own_machine import GameMachine
from ._protocols import Bot, Encoding, Words
from ._retrace import retrace
from ._rows import Phase
from ._runner import Runner
from ._values import (
    CHANCE,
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
from ._variant import Invariant, Variant


class Game(ABC, Generic[R, T, E, V, O]):
    """A game for some number of seats, with some variants. It is immutable and keeps no state.

    To write one, subclass `Game[Rules, Table, Event, View, Outcome]` with your own types. Set
    `name`, `seat_range` and `chart`, and write `make_table`, `make_view` and `make_outcome`. The
    other class attributes and `make_` methods are optional. `SimpleGame` needs less.

    A game with `options` takes each as a keyword argument, and passes them on to this `__init__`.
    They are fields of its `Rules`.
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
    #: Every `reason` that its outcome can have, if the schema is to list them.
    reasons: ClassVar[Sequence[str]] = ()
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
            if isinstance(get_origin(base), type) and issubclass(get_origin(base), Game):
                cls._types = _assembly.types_of(base)
        if "name" in vars(cls) and "title" not in vars(cls):
            cls.title = cls.name.replace("-", " ").capitalize()
        listed = vars(cls).get("report_types")
        if isinstance(listed, Sequence) and not any(issubclass(each, Ended) for each in listed):
            cls.report_types = (*listed, Ended)

    def __init__(
        self,
        seats: int | None = None,
        variants: Iterable[Variant[R, T]] = (),
        *,
        options: Mapping[str, object] | None = None,
    ) -> None:
        if not hasattr(self, "_types"):
            raise ChartError(
                f"{type(self).__name__} must subclass Game[Rules, Table, Event, View, Outcome] "
                "with its own types, or SimpleGame[Table], and set name, seat_range and chart."
            )
        if missing := [each for each in ("name", "seat_range", "chart") if not hasattr(self, each)]:
            raise ChartError(f"{type(self).__name__} must set {' and '.join(missing)}.")
        self.variants: tuple[Variant[R, T], ...] = _assembly.checked_variants(self, variants)
        self.seats, allowed = _assembly.checked_seats(self, seats, self.variants)
        vars(self)["seat_range"] = allowed  # The class keeps the range that no variant narrows.
        self._options = _assembly.checked_options(self, options) if options else ()
        self._runner: Runner[R, T]
        self._runner, self._machine, self._secrets = _assembly.assemble(
            type(self), self.seats, self.variants, self._options, self._derives_view()
        )
        self.rules: R = self._runner.rules
        self.chart = self._runner.chart
        self._who = self._runner.who
        self._legals = self._runner.legals
        self._steps = self._runner.steps
        self.event_types: Mapping[str, type[Event]] = {
            **type(self).chart.event_types,  # One that a variant removes still parses.
            **self.chart.event_types,
        }
        self.report_types = tuple(dict.fromkeys([*self.report_types, *self._derived_reports()]))
        for variant in self.variants:
            self._take_in(variant)
        if any(type(variant).make_view is not Variant.make_view for variant in self.variants):
            with suppress(AttributeError):  # A subclass may not have set itself up yet.
                self.view(self.initial(), 0)  # It checks the names of the variants' fields.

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
        """What `viewer` sees of a step. By default: who played, and what unless it is secret.

        Pieces that change their pile are `Moved`. Each effect is a step of its own here: a sealed
        choice once all are in, and a step that needs no event.
        """
        row = self._runner.row(step.before.phase, step.event)
        return tuple(default_reports(self._secrets, self.rules, row, step, viewer))

    def make_ended(self, table: T, outcome: O) -> Ended:
        """The report that follows those of the last step."""
        return Ended(outcome)

    def make_payoffs(self, table: T, outcome: O) -> Sequence[float]:
        """The stakes of a finished game. Set `payoff_bounds` along with it."""
        return [int(seat in outcome.winners) for seat in range(self.seats)]

    def make_roles(self, table: T) -> Sequence[str]:
        """Each seat's role, if the game has roles, for a simulation to count wins by."""
        return ()

    def make_sample(self, view: V, feed: Sequence[Report], rng: Random) -> T | None:
        """A table that fits a view and feed.

        By default the engine searches for a line of play. That is slow, and biased: it takes the
        first that fits, so a deal with many fitting lines is no likelier than one with few.
        """
        return None

    def make_disguise(self, state: State[T], seat: int | None, rng: Random) -> T:
        """The table with all that the seat may not see changed at random.

        By default it shuffles what the table declares to be secret. The test kit checks that the
        seat cannot tell the two apart.
        """
        return self._secrets.disguised(state, seat, rng, self.seats, self._first_table)

    def make_canonical(self, state: State[T]) -> State[T]:
        """One state to stand for all that differ from this one only by symmetry."""
        return state

    def make_encoding(self) -> Encoding[V]:
        """The game as numbers, for the adapters."""
        raise Unsupported(
            f"The game '{self.name}' has no encoding: give it a make_encoding method."
        )

    # What callers use.

    @cached_property
    def options(self) -> Mapping[str, object]:
        """The value of each option, by name."""
        return dict(self._options)

    def initial(self) -> State[T]:
        """The first state."""
        table = self._with_first_extras(self.make_table())
        for variant in self.variants:
            table = variant.make_table(self.rules, table)
        self._secrets.check_by_seat(table)
        return self._runner.onwards(State(self.chart.initial.name, table))

    def to_act(self, state: State[T]) -> tuple[Seat, ...]:
        """The seats that may act, ascending: `(CHANCE,)` for chance, and none at the end."""
        try:
            who = self._who[state.phase]
        except (AttributeError, KeyError):
            raise self._no_state(state) from None
        acting = who(self.rules, state.table)
        return acting if type(acting) is tuple else _as_seats(acting, state.phase)

    def legal(self, state: State[T], seat: Seat | None) -> tuple[E, ...]:
        """Exactly the events that `apply` accepts from that seat, each once, in a stable order."""
        try:
            legal = self._legals[state.phase]
        except (AttributeError, KeyError):
            raise self._no_state(state) from None
        return legal(state.table, seat)

    def forced(self, state: State[T], seat: Seat) -> E | None:
        """The seat's only event if that is a last resort, which a front end may play for it."""
        legal = self.legal(state, seat)
        row = self._runner.row(state.phase, legal[0]) if len(legal) == 1 else None
        return legal[0] if row and row.resort else None

    def odds(self, state: State[T]) -> tuple[tuple[E, Fraction], ...]:
        """Chance's events, each paired with its exact probability. Empty unless chance acts."""
        return self._runner.odds(state) if CHANCE in self.to_act(state) else ()

    def apply(self, state: State[T], seat: Seat, event: E) -> State[T]:
        """The next state. Raises `IllegalEvent` if the rules refuse the event."""
        try:
            step = self._steps[state.phase].get(type(event))
        except (AttributeError, KeyError):
            raise self._no_state(state) from None
        return step(state, seat, event) if step else self._runner.apply(state, seat, event)

    def trigger(self, state: State[T], seat: Seat, event: E) -> State[T]:
        """The same as `apply`, but through the `transitions` machine, as a `Match` plays."""
        self._phase_of(state)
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
        acting = self.to_act(state)
        own = None
        if state.phase in self._runner.sealed:
            own = None if viewer is None else _sealing.choices(state.table).get(viewer)
            state = _sealing.without_choices(state)
        view = self.make_view(state, viewer)
        extras: tuple[object, ...] = ()
        if self.variants or own:
            added = [each.make_view(self.rules, state.table, viewer) for each in self.variants]
            if own:
                added.append(_sealing.Choice(own))
            extras = tuple([extra for extra in added if extra is not None])
            _assembly.check_view_fields(type(view), tuple(map(type, extras)))
        return evolve(view, phase=state.phase, seat=viewer, to_act=acting, extras=extras)

    def reports(
        self, state: State[T], seat: Seat, event: E, viewer: Seat | None = None
    ) -> tuple[Report, ...]:
        """What `viewer` sees happen when `seat` plays that event."""
        step = Step(state, as_int(seat), event, self.apply(state, seat, event))
        return self.reports_of(step, viewer)

    def reports_of(self, step: Step[T], viewer: Seat | None = None) -> tuple[Report, ...]:
        """What `viewer` sees of a step that has been worked out.

        It runs no guard or effect, unless the chart has sealed phases or steps with no event.
        """
        if not isinstance(step, Step):
            raise UsageError(f"step is a Step, as from match.steps, not {brief(step)}.")
        viewer = self._checked_viewer(viewer)
        reports = self._teller(step, viewer)
        outcome = self.outcome(step.after)
        return (*reports, self.make_ended(step.after.table, outcome)) if outcome else tuple(reports)

    def outcome(self, state: State[T]) -> O | None:
        """The winners and the reason, or `None` until the end."""
        if not self._phase_of(state).final:
            return None
        decided = (variant.make_outcome(self.rules, state.table) for variant in self.variants)
        outcome = next(filter(None, decided), None) or self.make_outcome(state.table)
        winners = getattr(outcome, "winners", ())
        if isinstance(winners, int):
            raise ChartError("An outcome's winners are a tuple of seats, such as (seat,).")
        if isinstance(winners, list):
            outcome = evolve(outcome, winners=tuple(winners))
        return cast(O, outcome)

    def payoffs(self, state: State[T]) -> tuple[float, ...]:
        """A number for each seat, within `payoff_bounds`. All are 0 until the end."""
        if not (outcome := self.outcome(state)):
            return (0,) * self.seats
        payoffs = self.make_payoffs(state.table, outcome)
        for variant in self.variants:
            payoffs = variant.make_payoffs(self.rules, state.table, outcome, payoffs)
        return tuple(payoffs)

    def sample(self, view: V, feed: Sequence[Report], rng: Random) -> State[T]:
        """A state that could lie behind one seat's view and its whole feed."""
        check_kind("view", view, View, "a seat's view")
        check_kind("feed", feed, Sequence, "a seat's reports")
        check_kind("rng", rng, Random, "a random.Random")
        table = self.make_sample(view, feed, rng)
        if table is None:
            return retrace(self, view, feed, rng)
        table = self._with_first_extras(table)
        shown = {type(extra): extra for extra in view.extras}
        table = evolve(table, extras=tuple(shown.get(type(x), x) for x in table.extras))
        for variant in self.variants:
            table = variant.make_sample(self.rules, table, view, feed, rng)
        if view.phase in self._runner.sealed:
            opened = State(view.phase, table)
            done = [s for s in self.to_act(opened) if isinstance(s, int) and s not in view.to_act]
            own = {s: view.extra(_sealing.Choice).chosen for s in done if s == view.seat}
            table = self._resealed(opened, done, own, rng)
        return State(view.phase, table)

    def disguise(self, state: State[T], seat: int | None, rng: Random) -> State[T]:
        """The state with all that the seat may not see changed at random, a variant's too."""
        self._phase_of(state)
        chosen = _sealing.choices(state.table)
        opened = _sealing.without_choices(state)
        table = self.make_disguise(opened, self._checked_viewer(seat), rng)
        for variant in self.variants:
            table = variant.make_disguise(self.rules, table, seat, rng)
        if chosen:
            own = {each: event for each, event in chosen.items() if each == seat}
            table = self._resealed(State(state.phase, table), list(chosen), own, rng)
        return State(state.phase, table)

    @property
    def symmetric(self) -> bool:
        """Whether the game has a canonical form, and all its variants keep to it."""
        has_form = type(self).make_canonical is not Game.make_canonical
        return has_form and all(variant.symmetric for variant in self.variants)

    def canonical(self, state: State[T]) -> State[T]:
        """The state's canonical form if the game is `symmetric`, and otherwise the state."""
        self._phase_of(state)
        return self.make_canonical(state) if self.symmetric else state

    def encoding(self) -> Encoding[V]:
        """The game as numbers, with the actions and the views that its variants add."""
        encoding = self.make_encoding()
        added = [event for variant in self.variants for event in variant.make_actions(self.rules)]
        encoding = evolve(encoding, events=tuple(dict.fromkeys([*encoding.events, *added])))
        if shown := self._variants_views():
            encoding = evolve(encoding, observe=with_extras(encoding.observe, shown, self.seats))
        for variant in self.variants:
            encoding = variant.make_encoding(self.rules, encoding)
        return encoding

    def event_from_data(self, data: object) -> E:
        """The event for data such as `{"type": "run", "hat": 2}`, or a `RecordError`."""
        return cast(E, build(tagged(data, "type", self.event_types, "event type"), data, "type"))

    def diagram(self) -> str:
        """The chart, with the variants' changes, as a Mermaid state diagram."""
        return diagram(self.chart)

    def machine(self, state: State[T] | None = None, **options: object) -> GameMachine[R, T]:
        """A new `transitions.Machine` at the start or at that state, made with those options.

        Its states, triggers and conditions bear the chart's names. A trigger takes a seat, and an
        event or its fields. Its `position` is the game's state.
        """
        check_kind("state", state, State | None, "a State, such as match.state")
        return GameMachine(self._runner, state or self.initial(), **options)

    def __reduce__(self) -> tuple[object, ...]:
        make = partial(type(self), **dict(self._options)) if self._options else type(self)  # type: ignore[arg-type]
        return make, (self.seats, self.variants)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        options = "".join(f", {name}={value!r}" for name, value in self._options)
        return f"{type(self).__name__}(seats={self.seats}, variants={list(self.variants)}{options})"

    def _identity(self) -> object:
        """A subclass with other arguments has a `__reduce__` of its own."""
        make, *arguments = self.__reduce__()
        return getattr(make, "func", make), *arguments, self._options

    def _resealed(
        self, opened: State[T], seats: Sequence[int], known: Mapping[int, Event], rng: Random
    ) -> T:
        """The table with a sealed choice by each of those seats: the known one, or any."""
        chosen = {seat: known.get(seat) or rng.choice(self.legal(opened, seat)) for seat in seats}
        return _sealing.with_choices(opened.table, chosen)

    def _with_first_extras(self, table: T) -> T:
        extras = (variant.make_extra(self.rules) for variant in self.variants)
        return evolve(table, extras=tuple(extra for extra in extras if extra is not None))

    def _phase_of(self, state: State[T]) -> Phase[R, T]:
        try:
            return self.chart.phases[state.phase]
        except (AttributeError, KeyError):
            raise self._no_state(state) from None

    def _no_state(self, state: object) -> UsageError:
        given = f"one in '{state.phase}'" if isinstance(state, State) else brief(state)
        return UsageError(f"state is a State of {self.name}, such as match.state, not {given}.")

    def _checked_viewer(self, seat: object) -> int | None:
        if seat is None:
            return None
        viewer = as_int(seat)
        if type(viewer) is int and 0 <= viewer < self.seats:
            return viewer
        raise UsageError(f"The seats are 0 to {self.seats - 1}, not {brief(seat)}.")

    def _told(self, step: Step[T], viewer: int | None) -> Sequence[Report]:
        reports: Sequence[Report] = tuple(self.make_reports(step, viewer))
        for variant in self.variants:
            reports = variant.make_reports(self.rules, step, viewer, reports)
        return reports

    def _told_in_parts(self, step: Step[T], viewer: int | None) -> Sequence[Report]:
        sealed = self._runner.sealed
        reports = list[Report]()
        if step.before.phase in sealed and isinstance(step.seat, int):
            reports.append(_sealing.Chose(step.seat))
        for part in self._runner.parts(step):
            for report in self._told(part.step, viewer):
                at_once = part.step.before.phase in sealed and isinstance(report, Moved)
                if at_once and any(isinstance(each, Moved) for each in reports):
                    report = evolve(cast(Moved, report), together=True)
                reports.append(report)
        return reports

    @property
    def _teller(self) -> Callable[[Step[T], int | None], Iterable[Report]]:
        """What gives a step's reports, but for the last of a game."""
        if self._runner.sealed or self._runner.automatic:
            return self._told_in_parts
        return self._told if self.variants else self.make_reports

    @cached_property
    def _first_table(self) -> T:
        return self.initial().table

    def _derives_view(self) -> bool:
        return False

    def _derived_reports(self) -> Iterable[type[Report]]:
        is_default = type(self).make_reports is Game.make_reports or self._derives_view()
        if is_default:
            yield Played
        if self._secrets.piles:
            yield Moved
        if self._secrets.piles or (is_default and any(row.showing for row in self.chart.rows)):
            yield Shown
        if self._runner.sealed:
            yield _sealing.Chose

    def _variants_views(self) -> dict[type, object]:
        """The class of what each variant adds to a view, with its first value if it has one."""
        shown: dict[type, object] = {}
        for variant in self.variants:
            first = variant.make_view(self.rules, self._first_table, 0)
            if kind := returned_class(variant.make_view) if first is None else type(first):
                shown[kind] = first
        return shown

    def _take_in(self, variant: Variant[R, T]) -> None:
        self.invariants = (*self.invariants, *variant.invariants)
        self.report_types = (*self.report_types, *variant.report_types)
        if type(variant).make_payoffs is not Variant.make_payoffs:
            bounds = variant.payoff_bounds or self.payoff_bounds
            vars(self).update(payoff_bounds=bounds, payoff_sum=variant.payoff_sum)


#: For parameters that take any game at all.
AnyGame: TypeAlias = Game[Any, Any, Any, Any, Any]
#: A game that is known only at run time, as one made from its name is.
SomeGame: TypeAlias = Game[Rules, Table, Event, View, Outcome]


def _as_seats(acting: object, phase: str) -> tuple[Seat, ...]:
    if not isinstance(acting, Iterable):
        raise ChartError(f"The phase '{phase}' must give a tuple of seats: (seat,).")
    return tuple(acting)
