"""The five types that a game names in its base class."""

from typing import Any, NamedTuple, TypeVar, get_args, get_origin

from .._errors import ChartError
from .._frozen.values import Event, Outcome, Rules, Table, View

_BASES = (Rules, Table, Event, View, Outcome)


class Classes(NamedTuple):
    rules: Any
    table: Any
    event: Any
    view: Any
    outcome: Any


def types_of(base: Any) -> tuple[Any, ...]:
    """Those of a base class such as `Game[…]` or `SimpleGame[Table]`."""
    origin = get_origin(base)
    defaults = [getattr(each, "__default__", Any) for each in origin.__parameters__]
    arguments = [*get_args(base), *defaults[len(get_args(base)) :]]
    given = dict(zip(origin.__parameters__, arguments, strict=True))

    def filled(kind: Any) -> Any:
        if isinstance(kind, TypeVar):
            return given.get(kind, kind)
        blanks = getattr(kind, "__parameters__", ()) if get_origin(kind) else ()
        return kind[tuple(map(filled, blanks))] if blanks else kind

    return tuple(map(filled, getattr(origin, "_types", origin.__parameters__)))


def classes_of(game: Any) -> Classes:
    """The classes of a game's types. One that is left open is the base class."""
    if not hasattr(game, "_types"):
        raise ChartError(
            f"{game.__name__} must subclass Game[Rules, Table, Event, View, Outcome] "
            "with its own types, or SimpleGame[Table], and set name, seat_range and chart."
        )
    named = [get_origin(kind) or getattr(kind, "__bound__", kind) for kind in game._types]
    return Classes(
        *[
            cls if isinstance(cls, type) and issubclass(cls, base) else base
            for cls, base in zip(named, _BASES, strict=True)
        ]
    )
