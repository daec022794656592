"""Who sees what on a table, as its fields declare it."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from random import Random
from typing import Annotated, Any, TypeAlias, TypeVar

from attrs import frozen

from .._errors import ChartError
from .._frozen.evolve import evolve
from .._frozen.kinds import Kind, Mark, kinds_of, pieces_in
from .._frozen.pile import Pile, Where, order
from .._frozen.values import State, T, Table
from .moving import name_of, with_pile

X = TypeVar("X")


@frozen
class SeenBy:
    """Says who sees a field of a table, as in `Annotated[Pile[Card], SeenBy(test)]`.

    A viewer sees the field if `test(state, viewer)` holds. A spectator is `None`. On a `Private`
    field, each seat still sees its own part too.
    """

    test: Callable[[State[Any], int | None], bool]


_ALL = SeenBy(lambda state, viewer: True)
_NONE = SeenBy(lambda state, viewer: False)

#: A field of a table that everyone sees.
Public: TypeAlias = Annotated[X, _ALL]
#: A field that nobody sees, though all see how many pieces it holds.
Hidden: TypeAlias = Annotated[X, _NONE]
#: A tuple with one value for each seat, which only that seat sees.
Private: TypeAlias = Annotated[tuple[X, ...], Mark.BY_SEAT, Mark.OWNER]


def _sight(kind: Kind) -> list[Any]:
    return [mark for mark in kind.marks if isinstance(mark, SeenBy) or mark is Mark.OWNER]


class Secrets:
    """One class of table. `changes` are variants' declarations, in place of its own."""

    def __init__(self, cls: type[Table], changes: Mapping[str, object]) -> None:
        self._cls = cls
        self.kinds = {name: kind for name, kind in kinds_of(cls).items() if name != "extras"}
        self._sights = {name: seen for name, kind in self.kinds.items() if (seen := _sight(kind))}
        for name, said in changes.items():
            seen = [said] if isinstance(said, SeenBy) else _sight(Kind.of(said))
            if name not in self._sights or not seen:
                raise ChartError(
                    f"A variant's secrets give Public, Private, Hidden or a SeenBy for fields that "
                    f"the table declares: {', '.join(self._sights) or 'none'}. See '{name}'."
                )
            if Mark.OWNER in seen and self.kinds[name].origin is not tuple:
                raise ChartError(f"'{name}' cannot be Private: it has no part for each seat.")
            self._sights[name] = seen
        #: The fields that hold a pile, or a tuple of them.
        self.piles = [name for name, kind in self.kinds.items() if _holds_piles(kind)]
        self.secret = [name for name, sight in self._sights.items() if _ALL not in sight]
        #: The piles of which each seat has one that it alone is sure to see.
        self.private = [name for name in self.piles if Mark.OWNER in self._sights.get(name, ())]
        self._piece_kinds = {name: kind.piece for name, kind in self.kinds.items()}
        self._nested = [name for name, kind in self.kinds.items() if _has_secrets_inside(kind)]
        self._by_seat = [name for name, kind in self.kinds.items() if Mark.BY_SEAT in kind.marks]
        self.declared = bool(self._sights)

    def check(self, *, view_is_derived: bool) -> None:
        """Nothing may be public by oversight. A class that says nothing is left to `make_view`."""
        for owner in self._cls.__mro__:
            own = [name for name in inspect.get_annotations(owner) if name in self.kinds]
            says = any(name in self._sights or name in self.piles for name in own)
            silent = [name for name in own if name not in self._sights]
            if silent and (says or view_is_derived):
                raise ChartError(
                    f"{owner.__name__} must say who sees '{silent[0]}': give it a type such as "
                    "Public[int], Private[Pile[Card]] or Hidden[Pile[Card]]."
                )
        for name in self.kinds if view_is_derived else ():
            if (name in self.secret and name not in self.piles) or name in self._nested:
                raise ChartError(
                    f"A view can keep back only the pieces of a Pile, and '{name}' is secret but "
                    "holds none. Put its value in a Pile, or write make_view."
                )

    def check_by_seat(self, table: Table) -> None:
        for name in self._by_seat:
            value = getattr(table, name)
            if isinstance(value, Pile) or not isinstance(value, tuple):
                raise ChartError(
                    f"The table's '{name}' is a {type(value).__name__}, but is declared with one "
                    "value for each seat. Make it a tuple, such as (Pile(),) * self.seats. "
                    "In the class itself, give it no default: each seat then has an empty pile."
                )

    def sees(self, state: State[Any], where: Where | None, viewer: int | None) -> bool:
        if where is None:
            return False
        is_own = not isinstance(where, str) and where[1] == viewer
        return any(
            is_own if mark is Mark.OWNER else mark.test(state, viewer)
            for mark in self._sights.get(name_of(where), [_ALL])
        )

    def places(self, table: Table) -> dict[Where, Pile[Any]]:
        return {where: pile for name in self.piles for where, pile in self._parts(table, name)}

    @property
    def pile_kinds(self) -> dict[str, Kind]:
        """The kind of piece in each field that holds piles."""
        return {name: self._piece_kinds[name] for name in self.piles}

    def piece_kind(self, where: Where) -> Kind:
        return self._piece_kinds[name_of(where)]

    def seen(self, state: State[T], viewer: int | None) -> T:
        """The table, with only a count of the pieces that the viewer does not see."""
        table = evolve(state.table, extras=()) if state.table.extras else state.table
        for where, pile in self._unseen(state, viewer):
            table = with_pile(table, where, Pile((), len(pile)))
        return table

    def disguised(
        self, state: State[T], viewer: int | None, rng: Random, seats: int, first: Table
    ) -> T:
        """The table, with the pieces of each kind shuffled among the places that are unseen."""
        unseen = [
            (where, value, self.piece_kind(where), list(pieces_in(value)))
            for where, value in self._unseen(state, viewer)
        ]
        table = state.table
        pools: dict[Kind, list[object]] = {}
        for _, _, kind, pieces in unseen:
            pools.setdefault(kind, []).extend(pieces)
        boxed = {self.piece_kind(where) for where, pile in self.places(first).items() if pile}
        piled = set(map(self.piece_kind, self.piles))
        for kind, pool in pools.items():
            rng.shuffle(pool)
            # A roll of dice, or a lone secret such as a number, has nothing to change places with.
            is_made = kind not in boxed if kind in piled else len(pool) == 1
            if is_made and (values := kind.values(seats)):
                pool[:] = rng.choices(values, k=len(pool))
        kinds = [kind for _, _, kind, _ in unseen]
        swaps: dict[object, object] = {}
        for where, value, kind, pieces in unseen:
            pool = pools[kind]
            new = [pool.pop() for _ in pieces]
            swaps |= zip(pieces, new, strict=True)
            # Where pieces have several places, a tuple that was in order stays so.
            is_shared = type(value) is tuple and kinds.count(kind) > 1
            if is_shared and sorted(pieces, key=order) == pieces:
                new.sort(key=order)
            table = with_pile(table, where, _refilled(value, iter(new)))
        for name in self._nested:
            if name not in self.secret and getattr(table, name):
                table = with_pile(table, name, _swapped(getattr(table, name), state, viewer, swaps))
        return table

    def _unseen(self, state: State[Any], viewer: int | None) -> Iterator[tuple[Where, Any]]:
        for name in self.secret:
            for where, value in self._parts(state.table, name):
                if not self.sees(state, where, viewer):
                    yield where, value

    def _parts(self, table: Table, name: str) -> Iterator[tuple[Where, Any]]:
        value = getattr(table, name)
        is_split = name in self.piles or Mark.OWNER in self._sights[name]
        if is_split and type(value) is tuple:
            yield from (((name, seat), each) for seat, each in enumerate(value))
        else:
            yield name, value


def _holds_piles(kind: Kind) -> bool:
    return kind.origin is Pile or (kind.origin is tuple and kind.item.origin is Pile)


def _has_secrets_inside(kind: Kind) -> bool:
    inner = kinds_of(kind.piece.type).values() if kind.piece.is_class else ()
    return any(sight and _ALL not in sight for sight in map(_sight, inner))


def _refilled(value: object, new: Iterator[object]) -> object:
    """A value of the same shape, with other pieces."""
    if isinstance(value, Pile):
        return Pile(islice(new, len(value)))
    if isinstance(value, tuple | frozenset):
        return type(value)([_refilled(item, new) for item in value])
    return None if value is None else next(new)


def _swapped(
    value: Any, state: State[Any], viewer: int | None, swaps: Mapping[object, object]
) -> object:
    """A secret within a public value names a piece that lies elsewhere, and so follows it."""
    if isinstance(value, tuple):
        items = [_swapped(item, state, viewer, swaps) for item in value]
        return Pile(items) if isinstance(value, Pile) else tuple(items)
    for name, kind in kinds_of(type(value)).items():
        sight = [mark for mark in kind.marks if isinstance(mark, SeenBy)]
        old = getattr(value, name)
        if sight and not any(mark.test(state, viewer) for mark in sight):
            new = (swaps.get(piece, piece) for piece in pieces_in(old))
            value = evolve(value, **{name: _refilled(old, new)})
    return value
