"""A game: the rules, with no memory."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, partial
from pathlib import Path
from random import Random
from types import MappingProxyType
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar, cast, get_origin

import attrs

from .._chart.chart import Chart
from .._chart.diagram import diagram
from .._derived.encoding import Encoding
from .._derived.memory import Memory
from .._derived.reports import default_reports
from .._derived.sample import sample
from .._derived.view import Seen, first_table
from .._errors import ChartError, IllegalEvent, Unsupported, UsageError, as_int, brief, check_kind
from .._frozen.data import build, tagged
from .._frozen.evolve import evolve
from .._frozen.values import (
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
from .._step import sealing
from .._step.machine import GameMachine
from .._step.runner import PhaseRunner, Runner
from . import encoded, guessing, telling
from .artist import Artist
from .assembly import assemble, check_view_fields, overrides
from .bots import Bot
from .setup import Setup, seat_range
from .types import classes_of, types_of
from .variant import Invariant, Variant
from .words import Words

F = TypeVar("F", bound=Callable[..., object])


class Game(ABC, Generic[R, T, E, V, O]):
    """A game for some number of seats, with some variants. It is immutable and keeps no state.

    To write one, subclass `SimpleGame[Table]`, or `Game[Rules, Table, Event, View, Outcome]` to
    have types of your own for all five. Set `name`, `seat_range` and `chart`, and write
    `make_outcome`. Every other `make_` method overrides what follows from the declarations.

    Its options are the fields of its `Rules` that have a default, but for functions and those that
    are `Fixed`. Give each by name, or all in `options`.
    """

    #: What `create` and records call it, such as `"tic-tac-toe"`.
    name: ClassVar[str]
    #: What people are shown. By default it is made from `name`.
    title: ClassVar[str]
    #: The numbers of seats that it takes: `range(2, 5)` for two to four.
    seat_range: ClassVar[range]
    #: Each record holds it. Raise it when a change to the rules would alter old records.
    rules_version: ClassVar[int] = 1
    #: A subclass for each earlier `rules_version`, to play the records that were made under it.
    earlier_versions: ClassVar[Sequence[type["AnyGame"]]] = ()
    #: How `play` seats a table when it is not told: the number of seats, and the person's seat.
    usual_table: ClassVar[tuple[int, int] | None] = None
    #: Whether people who share a screen can all play from the spectator's view, as they can when
    #: a seat's only secret is one that the others have seen and must remember. Its words and
    #: pictures then recall nothing.
    one_screen: ClassVar[bool] = False
    #: Seats that serve the others and cannot win, as a dealer does. No score counts their games.
    unscored_seats: ClassVar[Collection[int]] = ()
    #: Its bots' names, from the easiest to the hardest, if its own do not come just before `hard`.
    bot_levels: ClassVar[Sequence[str]] = ()
    #: Names for the seats, for a match that is given none.
    default_players: ClassVar[Sequence[str]] = ()
    #: A folder of gettext catalogs for its words, as `de/LC_MESSAGES/any.mo`.
    translations: ClassVar[Path | str | None] = None
    #: Every `reason` that its outcome can have, if the schema is to list them. A mapping gives
    #: the words that follow "Ann wins" for each, such as "after a fold".
    reasons: ClassVar[Collection[str]] = ()
    #: The least and the most that a seat's payoff can be.
    payoff_bounds: ClassVar[tuple[float, float]] = (0, 1)
    #: What the payoffs of every finished game add up to, if that is constant. With 0, the default
    #: payoffs are zero-sum: the winners share 1, the others share -1, and a draw pays nothing.
    payoff_sum: ClassVar[float | None] = None
    #: The derived encoding's bound on the seats' events in one game.
    max_moves: ClassVar[int] = 1000

    #: Its phases and rows. On an instance, they have the variants' changes.
    chart: Chart[R, T]
    #: Tests `invariant(rules, state)` that must hold in every state. The test kit checks them.
    invariants: Sequence[Invariant[R, T]] = ()
    #: The classes of the reports that its feeds can have.
    report_types: Sequence[type[Report]] = (Played, Ended)
    #: How it is told in words, and how typed lines are read.
    words: Words[V] = Words()
    #: How it is drawn.
    artist: Artist[V] = Artist()
    #: Its own bots, by name.
    bots: Mapping[str, Bot[V]] = MappingProxyType({})

    _types: ClassVar[tuple[Any, ...]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for base in vars(cls).get("__orig_bases__", ()):
            if isinstance(get_origin(base), type) and issubclass(get_origin(base), Game):
                cls._types = types_of(base)
        if "name" in vars(cls) and "title" not in vars(cls):
            cls.title = cls.name.replace("-", " ").capitalize()
        if cls.payoff_sum == 0 and cls.payoff_bounds is Game.payoff_bounds:
            cls.payoff_bounds = (-1, 1)
        listed = vars(cls).get("report_types")
        if isinstance(listed, Sequence) and not any(issubclass(each, Ended) for each in listed):
            cls.report_types = (*listed, Ended)

    def __init__(
        self,
        seats: int | None = None,
        variants: Iterable[Variant[R, T]] = (),
        *,
        options: Mapping[str, object] | None = None,
        **named: object,
    ) -> None:
        cls = type(self)
        classes_of(cls)
        self._setup = Setup.checked(cls, seats, variants, {**(options or {}), **named})
        self.seats: int = self._setup.seats
        self.variants: tuple[Variant[R, T], ...] = self._setup.variants
        # The class keeps the range that no variant narrows.
        vars(self)["seat_range"] = seat_range(cls, self.variants)
        self._assembly = assemble(self._setup)
        self._runner: Runner[R, T] = self._assembly.runner
        self._phases = self._runner.phases
        self._who = self._runner.who
        self._takes = self._runner.takes
        self._automatic = self._runner.automatic
        self._secrets = self._assembly.secrets
        self.rules: R = self._runner.rules
        self.chart = self._runner.chart
        self.event_types: Mapping[str, type[Event]] = {
            **type(self).chart.event_types,  # One that a variant removes still parses.
            **self.chart.event_types,
        }
        self.report_types = tuple(dict.fromkeys([*self.report_types, *telling.derived_types(self)]))
        for variant in self.variants:
            self._take_in(variant)
        if any(overrides(type(variant), "make_view") for variant in self.variants):
            with suppress(AttributeError):  # A subclass may not have set itself up yet.
                self.view(self._first_state(), 0)  # It checks the names of the variants' fields.

    # What a game's author writes.

    def make_table(self) -> T:
        """The table at the start. By default each field has its default, or else empty piles."""
        table: T = first_table(classes_of(type(self)).table, self.seats)
        return table

    def make_view(self, state: State[T], seat: int | None) -> V:
        """The game's own fields of a view, built from only what that seat may see.

        By default it is a `Seen`, with the table as its fields' types say that the seat sees it.
        """
        return cast(V, Seen(self._secrets.seen(state, seat)))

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
        """Each seat's payoff for a finished game. By default a winner gets 1, and others 0.

        If you override it, set `payoff_bounds` too.
        """
        if type(self).payoff_sum != 0:
            return [int(seat in outcome.winners) for seat in range(self.seats)]
        won = len(outcome.winners)
        lost = self.seats - won
        if not (won and lost):
            return [0] * self.seats
        return [1 / won if seat in outcome.winners else -1 / lost for seat in range(self.seats)]

    def make_roles(self, table: T) -> Sequence[str]:
        """Each seat's role, if the game has roles, for a simulation to count wins by."""
        return ()

    def make_sample(self, view: V, feed: Sequence[Report], rng: Random) -> T | None:
        """A guess at the whole table, secrets included, that fits one seat's view and feed.

        By default it follows the pieces through the feed, if the view is a `Seen`. If it returns
        `None`, the engine searches for a line of play. That is slow, and biased: it takes the first
        that fits, so a deal with many fitting lines is no likelier than one with few.
        """
        if not isinstance(view, Seen):
            return None
        try:
            known = self._memory.recall(view, feed).table
            table: T = sample(self._secrets, self._initial.table, known, feed, self.seats, rng)
        except Unsupported:
            return None
        return table

    def make_disguise(self, state: State[T], seat: int | None, rng: Random) -> T:
        """The table with all that the seat may not see changed at random.

        By default it shuffles what the table declares to be secret. The test kit checks that the
        seat cannot tell the two apart.
        """
        return self._secrets.disguised(state, seat, rng, self.seats, self._initial.table)

    def make_canonical(self, state: State[T]) -> State[T]:
        """One state to stand for all that differ from this one only by symmetry."""
        return state

    def make_encoding(self) -> Encoding[V]:
        """The game as numbers, for the adapters. It is derived if the view is a `Seen`."""
        if not self._assembly.shows_table:
            raise Unsupported(
                f"The game '{self.name}' has no encoding: give it a make_encoding method."
            )
        return encoded.derived(self)

    # What callers use.

    @cached_property
    def options(self) -> Mapping[str, object]:
        """The value of each option, by name."""
        return dict(self._setup.options)

    def initial(self) -> State[T]:
        """The first state."""
        return self._initial

    @cached_property
    def _initial(self) -> State[T]:
        return self._first_state()

    def _first_state(self) -> State[T]:
        table = self._with_first_extras(self.make_table())
        for variant in self.variants:
            table = variant.make_table(self.rules, table)
        self._secrets.check_by_seat(table)
        return self._runner.onwards(
            State(self.chart.initial.name, table), None, self._runner.automatic
        )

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
            legal = self._phases[state.phase].legal
        except (AttributeError, KeyError):
            raise self._no_state(state) from None
        return legal(state.table, seat)

    def forced(self, state: State[T], seat: Seat) -> E | None:
        """The seat's only legal event if that is a `last_resort`, and otherwise `None`.

        A front end may play it for the seat.
        """
        if not self._phase_of(state).has_a_resort:
            return None
        legal = self.legal(state, seat)
        row = self._runner.row(state.phase, legal[0]) if len(legal) == 1 else None
        return legal[0] if row and row.resort else None

    def odds(self, state: State[T]) -> tuple[tuple[E, Fraction], ...]:
        """Chance's events, each paired with its exact probability. Empty unless chance acts."""
        events, weights = self._phase_of(state).chances(state.table)
        weights = weights or [1] * len(events)
        total = sum(weights)
        odds = {weight: Fraction(weight, total) for weight in set(weights)}
        return tuple(zip(events, map(odds.__getitem__, weights), strict=True))

    def apply(self, state: State[T], seat: Seat, event: E) -> State[T]:
        """The next state. Raises `IllegalEvent` if the rules refuse the event."""
        try:
            take = self._takes[state.phase][type(event)]
        except (AttributeError, KeyError):
            take = self._phase_of(state).refuse
        after = take(state, seat, event, None)
        if after.phase in self._automatic:
            return self._runner.onwards(after, None, self._automatic)
        return after

    def trigger(self, state: State[T], seat: Seat, event: E) -> State[T]:
        """The same as `apply`, but through the `transitions` machine, as a `Match` plays."""
        self._phase_of(state)
        return self._assembly.machine.apply(state, seat, event, None)

    def check(self, state: State[T], seat: Seat, event: E) -> IllegalEvent | None:
        """The error that `apply` would raise, or `None` if the event is legal."""
        try:
            self.apply(state, seat, event)
        except IllegalEvent as refusal:
            return refusal.with_traceback(None)
        return None

    def view(self, state: State[T], seat: Seat | None = None) -> V:
        """What that seat sees now. `None` is a spectator."""
        viewer = checked_viewer(self, seat)
        acting = self.to_act(state)
        own = None
        if state.phase in self._runner.sealed:
            own = None if viewer is None else sealing.choices(state.table).get(viewer)
            state = sealing.without_choices(state)
        view = self.make_view(state, viewer)
        extras: tuple[object, ...] = ()
        if self.variants or own:
            added = [each.make_view(self.rules, state.table, viewer) for each in self.variants]
            if own:
                added.append(sealing.Choice(own))
            extras = tuple([extra for extra in added if extra is not None])
            check_view_fields(type(view), tuple(map(type, extras)))
        return evolve(view, phase=state.phase, seat=viewer, to_act=acting, extras=extras)

    def reports_of(self, step: Step[T], viewer: Seat | None = None) -> tuple[Report, ...]:
        """The reports that `viewer` gets of a step, such as one from `match.steps()`.

        It runs no guard or effect, unless the chart has sealed phases or steps with no event.
        """
        if not isinstance(step, Step):
            raise UsageError(f"step is a Step, as from match.steps, not {brief(step)}.")
        return tuple(telling.reports_of(self, step, checked_viewer(self, viewer)))

    def outcome(self, state: State[T]) -> O | None:
        """The winners and the reason, or `None` until the end."""
        if not self._phase_of(state).phase.final:
            return None
        decided = (variant.make_outcome(self.rules, state.table) for variant in self.variants)
        outcome = next(filter(None, decided), None) or self.make_outcome(state.table)
        if outcome is None:
            raise ChartError("make_outcome returns None, not an Outcome. Is a return missing?")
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
        """A random state that fits all that one seat knows: its view and its whole feed."""
        check_kind("view", view, View, "a seat's view")
        check_kind("feed", feed, Sequence, "a seat's reports")
        check_kind("rng", rng, Random, "a random.Random")
        return guessing.sample(self, view, feed, rng)

    def recall(self, view: V, feed: Sequence[Report]) -> V:
        """The view as a seat with a perfect memory has it, given that seat's whole feed.

        An unseen piece is shown if the feed makes its place certain. It stays known until an unseen
        move could have taken it. A view that is no `Seen` is returned as it is.
        """
        check_kind("view", view, View, "a seat's view")
        check_kind("feed", feed, Sequence, "a seat's reports")
        return self._memory.recall(view, feed)

    def disguise(self, state: State[T], seat: int | None, rng: Random) -> State[T]:
        """The state with all that the seat may not see changed at random, a variant's too."""
        self._phase_of(state)
        return guessing.disguise(self, state, checked_viewer(self, seat), rng)

    @property
    def symmetric(self) -> bool:
        """Whether the game has a canonical form, and all its variants keep to it."""
        has_form = overrides(type(self), "make_canonical")
        return has_form and all(variant.symmetric for variant in self.variants)

    def canonical(self, state: State[T]) -> State[T]:
        """The state's canonical form if the game is `symmetric`, and otherwise the state."""
        self._phase_of(state)
        return self.make_canonical(state) if self.symmetric else state

    def encoding(self) -> Encoding[V]:
        """The game as numbers, with the actions and the views that its variants add."""
        return encoded.with_variants(self, self.make_encoding())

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
        options: dict[str, Any] = dict(self.options)
        make = partial(type(self), **options) if options else type(self)
        return make, (self.seats, self.variants)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __repr__(self) -> str:
        usual = attrs.fields_dict(type(self.rules))
        changed = [
            (key, value) for key, value in self.options.items() if value != usual[key].default
        ]
        options = "".join(f", {name}={value!r}" for name, value in changed)
        return f"{type(self).__name__}(seats={self.seats}, variants={list(self.variants)}{options})"

    @cached_property
    def _identity(self) -> object:
        """A subclass with other arguments has a `__reduce__` of its own."""
        make, *arguments = self.__reduce__()
        return getattr(make, "func", make), *arguments, self._setup.options

    def _with_first_extras(self, table: T) -> T:
        extras = (variant.make_extra(self.rules) for variant in self.variants)
        return evolve(table, extras=tuple(extra for extra in extras if extra is not None))

    def _phase_of(self, state: State[T]) -> PhaseRunner[R, T]:
        try:
            return self._phases[state.phase]
        except (AttributeError, KeyError):
            raise self._no_state(state) from None

    def _no_state(self, state: object) -> UsageError:
        given = f"one in '{state.phase}'" if isinstance(state, State) else brief(state)
        return UsageError(f"state is a State of {self.name}, such as match.state, not {given}.")

    @cached_property
    def _memory(self) -> Memory:
        return Memory(self._secrets, self._initial)

    @cached_property
    def _has_one_feed(self) -> bool:
        """Whether every viewer is told the same."""
        changed = any(overrides(type(variant), "make_reports") for variant in self.variants)
        is_public = hasattr(type(self).make_reports, "_is_public") or self._assembly.hides_nothing
        return is_public and not changed

    def _take_in(self, variant: Variant[R, T]) -> None:
        self.invariants = (*self.invariants, *variant.invariants)
        self.report_types = (*self.report_types, *variant.report_types)
        if overrides(type(variant), "make_payoffs"):
            bounds = variant.payoff_bounds or self.payoff_bounds
            vars(self).update(payoff_bounds=bounds, payoff_sum=variant.payoff_sum)


#: For parameters that take any game at all.
AnyGame: TypeAlias = Game[Any, Any, Any, Any, Any]
#: A game that is known only at run time, as one made from its name is.
SomeGame: TypeAlias = Game[Rules, Table, Event, View, Outcome]


def public_reports(make_reports: F) -> F:
    """A decorator for a game's `make_reports` that tells every viewer the same.

    The engine then calls it once for a step, and not once for each viewer.
    """
    vars(make_reports)["_is_public"] = True
    return make_reports


def rewards(game: AnyGame, state: State[Any]) -> Sequence[float]:
    """The payoffs, from 0 to 1. Unless somebody has won, each is a half."""
    outcome = game.outcome(state)
    if not (outcome and outcome.winners):
        return [0.5] * game.seats
    low, high = game.payoff_bounds
    return [(payoff - low) / (high - low) for payoff in game.payoffs(state)]


def checked_viewer(game: AnyGame, seat: object) -> int | None:
    viewer = as_int(seat)
    if viewer is None or (type(viewer) is int and 0 <= viewer < game.seats):
        return viewer
    raise UsageError(f"The seats are 0 to {game.seats - 1}, not {brief(seat)}.")


def check_game(game: object, name: str = "game") -> None:
    check_kind(name, game, Game, "a game, such as create(name) gives")


def check_game_class(game: object) -> None:
    """A game or its class will do."""
    if not issubclass(game if isinstance(game, type) else type(game), Game):
        raise UsageError(f"game is a game or its class, not {brief(game)}.")


def _as_seats(acting: object, phase: str) -> tuple[Seat, ...]:
    if not isinstance(acting, Iterable):
        raise ChartError(f"The phase '{phase}' must give a tuple of seats: (seat,).")
    return tuple(acting)
