"""How the fields of a table look to people, in words and in a picture."""

from typing import Any, Literal, get_args

from attrs import field, frozen

from .._errors import ChartError
from .._frozen.kinds import Kind, Mark, cached, is_a_seat, kinds_of
from .._frozen.values import View
from .view import Seen

Spot = Literal["top", "middle", "bottom", "nowhere"]

#: A field with such a name says whose turn it is, which every front end shows by itself.
TURNS = ("turn", "to_move", "to_play", "current", "current_player", "active_player", "player")
_ENGINES = ("phase", "seat", "to_act")


@frozen
class Look:
    """Adjusts how a field is shown: `Annotated[Public[Pile[Card]], Look("stock", lies="top")]`.

    A field `lies` in a row between the seats, or with its seat if it has a value for each. One that
    lies `"nowhere"` is left out of pictures and words, though it stays in the view. `colour` is for
    a number's plate, a board's squares, or the backs and plain cards of a pile.
    """

    label: str | None = None
    lies: Spot | None = field(default=None, kw_only=True)
    colour: str | None = field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.lies not in (None, *get_args(Spot)):
            raise ChartError(f"lies is one of {', '.join(get_args(Spot))}, not {self.lies!r}.")


def look_of(kind: Kind) -> Look:
    return next((mark for mark in kind.marks if isinstance(mark, Look)), Look())


@frozen(eq=False)
class Field:
    """One that people are shown."""

    name: str
    kind: Kind
    look: Look
    is_by_seat: bool
    #: The kind of one seat's value, or else of the whole.
    each: Kind
    #: Whether that is a seat, or `None`.
    is_a_seat: bool

    @property
    def label(self) -> str:
        return self.look.label or self.name.replace("_", " ")


@cached
def every_field(cls: Any) -> dict[str, Field]:
    """Those of a table, of a game's own view, or of what a variant adds to one."""
    fields = {}
    for name, kind in kinds_of(cls).items():
        if name != "extras" and not (issubclass(cls, View) and name in _ENGINES):
            is_by_seat = Mark.BY_SEAT in kind.marks
            each = kind.item if is_by_seat else kind
            fields[name] = Field(name, kind, look_of(kind), is_by_seat, each, is_a_seat(each))
    return fields


@cached
def shown_fields(cls: Any) -> list[Field]:
    return [each for each in every_field(cls).values() if each.look.lies != "nowhere"]


def subject(view: object) -> Any:
    """What has a view's fields: its table, or a view of the game's own itself."""
    return view.table if isinstance(view, Seen) else view
