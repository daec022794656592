"""A game whose view, sample and encoding come from its table."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any, ClassVar, Generic

from attrs import frozen
from typing_extensions import TypeVar

from . import _sampler
from ._choices import every_event
from ._errors import Unsupported
from ._game import Game
from ._kinds import Kind, kinds_of
from ._numbers import Coders
from ._pile import Pile
from ._protocols import Encoding, one_hot
from ._rows import AnyRow, Auto, chance
from ._values import Event, Outcome, Report, Rules, State, T, View

R = TypeVar("R", bound=Rules, default=Rules)

#: How often a sample that breaks an invariant is drawn again.
_TRIES = 50


@frozen
class Seen(View, Generic[T]):
    """A derived view: the table, in which each pile has only a count of what is unseen."""

    table: T


class SimpleGame(Game[R, T, Event, Seen[T], Outcome], Generic[T, R]):
    """A game that names only its table, as `SimpleGame[Table]`, or its rules too.

    Each field of the table says who sees it. The view, reports, disguise, sample and encoding
    follow from that. Write `make_table` and `make_outcome`; any other `make_` hook overrides.
    """

    #: The encoding's bound on the seats' events in one game.
    max_moves: ClassVar[int] = 1000

    def make_view(self, state: State[T], seat: int | None) -> Seen[T]:
        return Seen(self._secrets.seen(state, seat))

    def make_sample(self, view: Seen[T], feed: Sequence[Report], rng: Random) -> T | None:
        first = self._first_table
        try:
            return _sampler.sample(self._secrets, first, view.table, feed, self.seats, rng)
        except Unsupported:
            return None

    def sample(self, view: Seen[T], feed: Sequence[Report], rng: Random) -> State[T]:
        for _ in range(_TRIES):
            state = super().sample(view, feed, rng)
            if all(invariant(self.rules, state) for invariant in self.invariants):
                break
        return state

    def make_encoding(self) -> Encoding[Seen[T]]:
        return _encoding(self)

    def _derives_view(self) -> bool:
        return type(self).make_view is SimpleGame.make_view


@lru_cache(maxsize=32)
def _encoding(game: SimpleGame[Any, Any]) -> Encoding[Seen[Any]]:
    first = game.initial().table
    seats = range(game.seats)
    pieces: dict[Kind, Pile[Any]] = {}
    for where, pile in game._secrets.places(first).items():
        kind = game._secrets.piece_kind(where)
        pieces[kind] = pieces.get(kind, Pile()) + pile
    coder = Coders(game.seats, pieces).of_class(type(first), first)

    def observe(view: Seen[Any], feed: Sequence[Report]) -> list[float]:
        acting = [float(seat in view.to_act) for seat in seats]
        about = [*one_hot(view.phase, game.chart.phases), *one_hot(view.seat, seats), *acting]
        return [*about, *coder.write(view.table)]

    own: dict[Event, None] = {}
    chances: dict[Event, None] = {}
    for row in game.chart.rows:
        if not row.bar and row.event is not Auto:
            listed = chances if row.phase.who is chance else own
            listed |= dict.fromkeys(_events(row, pieces, game.seats))
    return Encoding(
        events=tuple(own), chance_events=tuple(chances), observe=observe, max_moves=game.max_moves
    )


def _events(row: AnyRow[Any, Any], pieces: dict[Kind, Pile[Any]], seats: int) -> Sequence[Event]:
    kinds = kinds_of(row.event)
    move = row.move
    held = pieces.get(move.kind.piece) if move else None
    if move and held and (move.kind.origin is not Pile or move.kind.bounds):
        return move.events(held, seats)
    for name, kind in kinds.items():
        if kind.values(seats) is None:
            raise Unsupported(
                f"The values of {row.event.__name__}.{name} cannot be listed for an encoding. "
                "Bound them, as in Annotated[int, range(1, 4)], or write make_encoding."
            )
    return every_event(row.event, seats)
