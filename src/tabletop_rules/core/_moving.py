"""Moving pieces from one place on a table to another."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from math import comb, prod
from typing import Any

import attrs
from attrs import frozen

from ._errors import ChartError, brief
from ._evolve import evolve
from ._kinds import Kind, cached, kinds_of, made
from ._pile import Pile, Where
from ._values import CHANCE, Event, Rules, T, Table


def move(table: T, source: Where, target: Where, pieces: Iterable[object] | None = None) -> T:
    """The table after those pieces, or all of the source's, have gone to the target.

    A place is a field's name, or that with a seat: `move(table, "deck", ("hand", 2), [card])`.
    With no seat and no pieces, a source gives all that lies before every seat.
    """
    piles = getattr(table, source, None) if isinstance(source, str) else None
    if isinstance(source, str) and isinstance(piles, tuple) and pieces is None:
        for seat in range(len(piles)):
            table = move(table, (source, seat), target)
        return table
    before = pile_at(table, source)
    if pieces is None:
        pieces = before
    elif isinstance(pieces, Iterator):
        pieces = list(pieces)
    table = with_pile(table, source, before - pieces)
    return with_pile(table, target, pile_at(table, target) + pieces)


def pile_at(table: Table, where: Where) -> Pile[Any]:
    name, seat = (where, None) if isinstance(where, str) else where
    found = getattr(table, name, None)
    if isinstance(found, tuple) and type(seat) is int and 0 <= seat < len(found):
        found = found[seat]
        seat = None
    if isinstance(found, Pile) and seat is None:
        return found
    if isinstance(found, tuple) and type(seat) is int:
        raise ChartError(f"{brief(where)} is no place on the table: there is no seat {seat}.")
    if isinstance(found, list):
        raise ChartError(f"The table's '{name}' is a list. Make it a Pile, or a tuple of them.")
    raise ChartError(
        f"{brief(where)} is no place on the table. A place is a field that holds a Pile, "
        "or (field, seat) if it has one for each seat."
    )


def with_pile(table: T, where: Where, pile: Any) -> T:
    if isinstance(where, str):
        return evolve(table, **{where: pile})
    name, seat = where
    piles = getattr(table, name)
    return evolve(table, **{name: (*piles[:seat], pile, *piles[seat + 1 :])})


@frozen
class Moving:
    """What `Row.moving` makes of a row: its guard, candidates, effect and odds."""

    event: type[Event]
    source: str | Callable[..., Where]
    target: str | Callable[..., Where]

    def __attrs_post_init__(self) -> None:
        if not attrs.fields(self.event):
            raise ChartError(f"To be moving, {self.event.__name__} needs a field for its piece.")

    @property
    def kind(self) -> Kind:
        return _last_kind(self.event)

    def pieces(self, event: Event) -> Sequence[object]:
        last = getattr(event, attrs.fields(self.event)[-1].name)
        return last.pieces if isinstance(last, Pile) else (last,)

    def is_there(self, rules: Rules, table: Table, seat: int, event: Event) -> bool:
        held = self._held(rules, table, seat).pieces
        pieces = self.pieces(event)
        return all(held.count(piece) >= pieces.count(piece) for piece in pieces)

    def candidates(self, rules: Rules, table: Table, seat: int) -> Sequence[Any]:
        return self.events(self._held(rules, table, seat), rules.seats)

    def events(self, held: Pile[Any], seats: int) -> Sequence[Any]:
        """Every event that moves some of those pieces."""
        event: Any = self.event
        return _moving_some(event, held, seats)

    def effect(self, rules: Rules, table: T, seat: Any, event: Event) -> T:
        target = self.target(rules, table, seat, event) if callable(self.target) else self.target
        piles = getattr(table, target, None) if isinstance(target, str) else None
        if isinstance(target, str) and isinstance(piles, tuple):
            fewest = min(range(len(piles)), key=lambda each: len(piles[each]), default=0)
            target = target, fewest if seat is CHANCE else seat
        return move(table, self._where(rules, table, seat), target, self.pieces(event))

    def is_a_deal(self, table: Table) -> bool:
        return isinstance(self.target, str) and isinstance(getattr(table, self.target), tuple)

    def ways(self, rules: Rules, table: Table, event: Event) -> int:
        """In how many ways chance can pick the event's pieces."""
        held = self._held(rules, table, CHANCE).pieces
        picked = Counter(self.pieces(event))
        return prod(comb(held.count(piece), count) for piece, count in picked.items())

    def _held(self, rules: Rules, table: Table, seat: Any) -> Pile[Any]:
        return pile_at(table, self._where(rules, table, seat))

    def _where(self, rules: Rules, table: Table, seat: Any) -> Where:
        source = self.source(rules, table, seat) if callable(self.source) else self.source
        if isinstance(source, str) and isinstance(getattr(table, source, None), tuple):
            return source, seat
        return source


def _last_kind(event: type[Event]) -> Kind:
    return [*kinds_of(event).values()][-1]


@lru_cache(maxsize=256)
def _moving_some(event: Any, held: Pile[Any], seats: int) -> Sequence[Event]:
    kind = _last_kind(event)
    if kind.origin is not Pile:
        choices: Iterable[object] = dict.fromkeys(held)
    else:
        sizes = kind.bounds or range(len(held) + 1)
        choices = [Pile(each) for size in sizes for each in _handfuls(held.pieces, size)]
    return tuple([each for choice in choices for each in _events(event, choice, seats)])


@cached
def _events(event: type[Event], last: object, seats: int) -> Sequence[Event]:
    *others, _ = kinds_of(event).values()
    return list(made(event, [*(kind.values(seats) or () for kind in others), [last]]))


def _handfuls(pieces: Sequence[object], size: int) -> Iterator[tuple[object, ...]]:
    """Each distinct choice of so many, from pieces that are in order."""
    if not size:
        yield ()
        return
    for at in range(len(pieces) - size + 1):
        if not at or pieces[at] != pieces[at - 1]:
            yield from ((pieces[at], *rest) for rest in _handfuls(pieces[at + 1 :], size - 1))
