"""The view and the first table that follow from a table's declarations."""

from typing import Any, Generic

import attrs
from attrs import frozen

from .._errors import ChartError
from .._frozen.kinds import Mark, kinds_of
from .._frozen.pile import Pile
from .._frozen.values import T, View


@frozen
class Seen(View, Generic[T]):
    """The default view. Its `table` is the game's, but each pile only counts its unseen pieces."""

    table: T


def first_table(cls: type[T], seats: int) -> T:
    """Each field has its default. Piles that have none are empty."""
    empty: dict[str, Any] = {}
    for field in attrs.fields(cls):
        kind = kinds_of(cls)[field.name]
        if field.default is not attrs.NOTHING:
            continue
        if kind.origin is Pile:
            empty[field.alias] = Pile()
        elif Mark.BY_SEAT in kind.marks and kind.item.origin is Pile:
            empty[field.alias] = (Pile(),) * seats
        else:
            raise ChartError(f"Give {cls.__name__}.{field.name} a default, or write make_table.")
    return cls(**empty)
