"""A game as numbers: the encoding that follows from its rows and its table."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic

from attrs import define, evolve, frozen

from .._chart.choices import sources_of
from .._chart.rows import AnyRow, Auto, chance
from .._errors import Unsupported
from .._frozen.kinds import Kind, kinds_of
from .._frozen.pile import Pile
from .._frozen.values import Event, Played, Report, Table, V, View
from .._places.secrets import Secrets
from .._step.events import events_of
from .._step.legal import fixed_values
from .numbers import Coder, Coders, optional

Observe = Callable[[Any, Sequence[Report]], Sequence[float]]
#: All the pieces of each kind.
Box = Mapping[Kind, Pile[Any]]


@frozen(kw_only=True)
class Encoding(Generic[V]):
    """A game as numbers, for learning frameworks.

    An action is an index into `events`, or into `chance_events` for chance. `observe(view, feed)`
    gives a fixed count of numbers from 0 to 1. `max_moves` bounds the seats' events in one game;
    a game that can go on for ever is cut off there.
    """

    events: tuple[Event, ...]
    chance_events: tuple[Event, ...] = ()
    observe: Callable[[V, Sequence[Report]], Sequence[float]]
    max_moves: int


def one_hot(value: object, among: Iterable[object]) -> list[float]:
    """For an observation: a 1 at the place of `value`, and a 0 at every other."""
    return [float(value == other) for other in among]


def box_of(secrets: Secrets, first: Table) -> Box:
    box: dict[Kind, Pile[Any]] = {}
    for where, pile in secrets.places(first).items():
        kind = secrets.piece_kind(where)
        box[kind] = box.get(kind, Pile()) + pile
    return box


def with_rows(
    encoding: Encoding[V], rows: Iterable[AnyRow[Any, Any]], rules: Any, box: Box
) -> Encoding[V]:
    """The encoding with every event of those rows. Raises `Unsupported` if one cannot be listed."""
    own = dict.fromkeys(encoding.events)
    chances = dict.fromkeys(encoding.chance_events)
    for row in rows:
        if not row.bar and row.event is not Auto:
            listed = chances if row.phase.who is chance else own
            listed |= dict.fromkeys(_every_event(row, rules, box))
    return evolve(encoding, events=tuple(own), chance_events=tuple(chances))


def can_list(row: AnyRow[Any, Any], rules: Any, box: Box) -> bool:
    try:
        _every_event(row, rules, box)
    except Unsupported:
        return False
    return True


def observation_size(game: Any, encoding: Encoding[Any]) -> int:
    return len(encoding.observe(game.view(game.initial(), 0), ()))


def lacking(encoding: Encoding[V], rows: Iterable[AnyRow[Any, Any]]) -> Iterator[AnyRow[Any, Any]]:
    """The rows for whose type of event an encoding has no action."""
    own = set(map(type, encoding.events))
    chances = set(map(type, encoding.chance_events))
    for row in rows:
        if row.event not in (chances if row.phase.who is chance else own):
            yield row


def _every_event(row: AnyRow[Any, Any], rules: Any, box: Box) -> Sequence[Event]:
    kinds = kinds_of(row.event)
    values: dict[str, Iterable[object]] = {}
    if (move := row.move) and move.piece and (move.sizes or not move.several):
        kind = kinds[move.piece]
        if held := box.get(kind.item if move.several else kind.piece):
            values[move.piece] = move.values_in(held)
    lists = {} if row.candidates else sources_of(row).fields
    for name in [name for name in kinds if name not in values]:
        every = kinds[name].values(rules.seats)
        if every is None and name in lists:
            every = fixed_values(row, rules, lists[name])
        if every is None:
            raise Unsupported(
                f"The values of {row.event.__name__}.{name} cannot be listed for an encoding. "
                "Bound them, as in Annotated[int, range(1, 4)], or write make_encoding."
            )
        values[name] = every
    return events_of(row.event, list(values), list(values.values()))


class _Observer:
    """Its coders are closures, so a pickle leaves them out, and they are made anew."""

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_coders"}


@define(slots=False, eq=False)
class TableObserver(_Observer):
    """The phase, the seat, who may act, and each field of the table as the view has it."""

    phases: Sequence[str]
    seats: int
    first: Table
    #: Each pile's field, with all the pieces of its kind.
    pieces: Mapping[str, Pile[Any]]

    def __attrs_post_init__(self) -> None:
        assert self._coders  # It raises `Unsupported` now, if it is going to.

    @property
    def box(self) -> Box:
        kinds = kinds_of(type(self.first))
        return {kinds[name].piece: pile for name, pile in self.pieces.items()}

    @cached_property
    def _coders(self) -> Coder:
        return Coders(self.seats, self.box).of_class(type(self.first), self.first)

    def __call__(self, view: Any, feed: Sequence[Report]) -> list[float]:
        seats = range(self.seats)
        acting = [float(seat in view.to_act) for seat in seats]
        about = [*one_hot(view.phase, self.phases), *one_hot(view.seat, seats), *acting]
        return [*about, *self._coders.write(view.table)]


@define(slots=False, eq=False)
class MemoryObserver(_Observer):
    """A table's observation, then its `secret` fields as the seat recalls them, and the last moves.

    A move is its seat, and its type and fields if it is one of the `public` events. The latest
    comes first.
    """

    observe: TableObserver
    recall: Callable[[Any, Sequence[Report]], Any]
    secret: Sequence[str]
    public: Sequence[type[Event]]
    moves: int

    @cached_property
    def _coders(self) -> tuple[dict[str, Coder], dict[type, Coder]]:
        first = self.observe.first
        coders = Coders(self.observe.seats, self.observe.box, lenient=True)
        kinds = kinds_of(type(first))
        places = {name: coders.of(kinds[name], getattr(first, name), name) for name in self.secret}
        return places, {event: optional(coders.of_class(event)) for event in self.public}

    def __call__(self, view: Any, feed: Sequence[Report]) -> list[float]:
        places, events = self._coders
        numbers = self.observe(view, feed)
        table = self.recall(view, feed).table
        for name, coder in places.items():
            numbers += coder.write(getattr(table, name))
        played = (r for r in reversed(feed) if isinstance(r, Played) and isinstance(r.seat, int))
        for _ in range(self.moves):
            move = next(played, None)
            numbers += one_hot(move.seat if move else None, range(self.observe.seats))
            event = move.event if move else None
            for kind, coder in events.items():
                numbers += coder.write(event if type(event) is kind else None)
        return numbers


@define(slots=False, eq=False)
class ExtrasObserver(_Observer):
    """An observation, and then the numbers of what variants add to its view."""

    observe: Observe
    seats: int
    #: The class of each addition, with its first value if it has one.
    firsts: Mapping[type, object]

    @cached_property
    def _coders(self) -> dict[type, Coder]:
        coders = Coders(self.seats, {}, lenient=True)
        return {
            cls: optional(coders.of(Kind(cls), first, "")) for cls, first in self.firsts.items()
        }

    def __call__(self, view: View, feed: Sequence[Report]) -> list[float]:
        numbers = list(self.observe(view, feed))
        extras = {type(each): each for each in view.extras}
        for cls, coder in self._coders.items():
            numbers += coder.write(extras.get(cls))
        return numbers
