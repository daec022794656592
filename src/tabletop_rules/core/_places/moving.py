"""Moving pieces from one place on a table to another."""

from collections.abc import Callable, Iterable
from typing import Any

import attrs

from .._errors import ChartError, brief
from .._frozen.evolve import drafter_of, drafters, evolve
from .._frozen.pile import EMPTY, Pile, Where, minus, plus, several
from .._frozen.values import T

A_PLACE = "A place is a field that holds a Pile, or (field, seat) if it has one for each seat."


def move(table: T, source: Where, target: Where, pieces: Iterable[object] | None = None) -> T:
    """The table after those pieces, or all of the source's, have gone to the target.

    A place is a field's name, or that with a seat: `move(table, "deck", ("hand", 2), [card])`. If
    the source has a pile for each seat, and no seat and no pieces are given, all its piles move.
    """
    taken: Any = pieces
    if pieces is None:
        taken = getattr(table, source, None) if type(source) is str else None
        if type(taken) is tuple:
            taken = [piece for pile in taken for piece in pile]
        elif not isinstance(taken, Pile):
            taken = pile_at(table, source)
    elif type(pieces) is not list:
        taken = list(several(pieces))
    if not taken:
        pile_at(table, target)  # It must be a place all the same.
        return table
    cls = type(table)
    drafter, is_plain = drafters.get(cls) or drafter_of(cls)
    draft = drafter(table)
    if pieces is None and type(source) is str:
        piles = getattr(table, source)
        setattr(draft, source, (EMPTY,) * len(piles) if type(piles) is tuple else EMPTY)
    else:
        change(draft, source, minus, taken)
    change(draft, target, plus, taken)
    draft.__class__ = cls
    return draft if is_plain else attrs.evolve(draft)  # type: ignore[no-any-return]


def change(draft: object, where: Any, how: Callable[[Any, Any], object], pieces: object) -> None:
    """Change one pile of a table's draft."""
    try:
        if type(where) is tuple and where[1] >= 0:
            name, seat = where
            piles = [*getattr(draft, name)]
            piles[seat] = how(piles[seat], pieces)
            setattr(draft, name, tuple(piles))
        else:
            setattr(draft, where, how(getattr(draft, where), pieces))
    except (AttributeError, LookupError, TypeError, ValueError):
        pile_at(draft, where)  # If it is no place, this says why.
        raise


def with_pile(table: T, where: Where, pile: object) -> T:
    if isinstance(where, str):
        return evolve(table, **{where: pile})  # type: ignore[arg-type]
    name, seat = where
    piles = getattr(table, name)
    return with_pile(table, name, (*piles[:seat], pile, *piles[seat + 1 :]))


def pile_at(table: object, where: Any) -> Pile[Any]:
    try:
        if type(where) is tuple:
            name, seat = where
            found = getattr(table, name)[seat] if seat >= 0 else None
        else:
            found = getattr(table, where)
        if isinstance(found, Pile):
            return found
    except (AttributeError, LookupError, TypeError, ValueError):
        pass
    raise _no_place(table, where)


def _no_place(table: object, where: Where) -> ChartError:
    is_shaped_as_one = isinstance(where, str) or (isinstance(where, tuple) and len(where) == 2)
    found = getattr(table, str(name_of(where)), None) if is_shaped_as_one else None
    if type(found) is tuple and type(where) is tuple and type(where[1]) is int:
        return ChartError(f"{brief(where)} is no place on the table: there is no seat {where[1]}.")
    if isinstance(found, Pile) and type(where) is tuple:
        return ChartError(
            f"{brief(where)} is no place on the table: that field is one Pile, not one for each "
            "seat. Make it a tuple, such as (Pile(),) * self.seats, or name the place with no seat."
        )
    if isinstance(found, list):
        name = name_of(where)
        return ChartError(f"The table's '{name}' is a list. Make it a Pile, or a tuple of them.")
    return ChartError(f"{brief(where)} is no place on the table. {A_PLACE}")


def name_of(where: Where) -> str:
    return where if isinstance(where, str) else where[0]
