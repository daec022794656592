"""A table as 0.2.0 pickled it, within an OpenSpiel state."""

from typing import Any

from ...core import Pile
from ._rules import Table


class TableOfTuples(Table):
    """As it loads, it becomes a `Table`, with its cards in piles."""

    __slots__ = ()

    def __setstate__(self, fields: dict[str, Any]) -> None:
        piles = {
            **{name: Pile(fields[name]) for name in ("pile", "aside", "played")},
            "hidden": Pile([fields["hidden"]] if fields["hidden"] else []),
            "hands": tuple(map(Pile, fields["hands"])),
        }
        for name, value in (fields | piles).items():
            object.__setattr__(self, name, value)
        object.__setattr__(self, "__class__", Table)
