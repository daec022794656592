"""What `Row.moving` says: which of an event's fields names pieces, and where they go."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import comb, prod
from operator import attrgetter
from typing import Any

from attrs import evolve, frozen

from .._errors import ChartError
from .._frozen.handfuls import handfuls
from .._frozen.kinds import Kind, Mark, kinds_of
from .._frozen.pile import Pile, Where, distinct, holds
from .._frozen.values import CHANCE, Event, Rules, Table
from .._places.moving import name_of, pile_at


@frozen
class Moving:
    """A row's move. Until its game is made, `piece` is `None` if only the table can tell it."""

    source: Where | Callable[..., Where]
    target: Where | Callable[..., Where]
    piece: str | None
    #: Whether that field holds several pieces, and if its type says so, how many.
    several: bool = False
    sizes: range | None = None

    def of(self, event: type[Event], piles: Mapping[str, Kind]) -> "Moving":
        """The move with its field settled, given the kind of piece in each of a table's piles."""
        places = [name_of(place) for place in (self.source, self.target) if not callable(place)]
        for place in places:
            if place not in piles:
                known = ", ".join(piles) or "none"
                raise ChartError(f"moves by '{place}', but the piles are: {known}.")
        held = [piles[places[0]]] if places else list(piles.values())
        return self.naming(event, self.piece or _piece_field(event, held), held)

    def naming(self, event: type[Event], piece: str, held: Sequence[Kind] = ()) -> "Moving":
        kind = kinds_of(event)[piece]
        is_a_list = kind.is_run and kind.origin is not frozenset
        several = is_a_list and all(kind.type != each.type for each in held)
        return evolve(self, piece=piece, several=several, sizes=kind.bounds if several else None)

    def pieces(self, event: Event) -> Sequence[object]:
        named: Sequence[object] = getattr(event, self.piece or "")
        return named if self.several else (named,)

    def is_there(self, rules: Rules, table: Table, seat: int, event: Event) -> bool:
        return holds(self.held(rules, table, seat), self.pieces(event))

    def is_the_right_number(self, rules: Rules, table: Table, seat: int, event: Event) -> bool:
        return len(self.pieces(event)) in (self.sizes or ())

    def values(self, rules: Rules, table: Table, seat: int) -> Iterable[object]:
        """All that the field can name now."""
        return self.values_in(self.held(rules, table, seat))

    def values_in(self, pile: Pile[object]) -> Iterable[object]:
        if self.several:
            return handfuls(pile, self.sizes or range(len(pile) + 1))
        return distinct(pile)

    def is_a_deal(self, table: Table) -> bool:
        return isinstance(self.target, str) and type(getattr(table, self.target)) is tuple

    def ways(self, rules: Rules, table: Table, events: Sequence[Event]) -> list[int] | None:
        """In how many ways chance can pick each event's pieces, unless that is one for all."""
        held = self.held(rules, table, CHANCE)
        if len(distinct(held)) == len(held):
            return None
        if not self.several:
            return [*map(held.count, map(attrgetter(self.piece or ""), events))]
        copies = Counter(held)
        picks = [Counter(self.pieces(event)).items() for event in events]
        return [prod(comb(copies[piece], count) for piece, count in pick) for pick in picks]

    def held(self, rules: Rules, table: Table, seat: Any) -> Pile[Any]:
        where = self.source(rules, table, seat) if callable(self.source) else self.source
        return pile_at(table, own(table, where, seat))


def own(table: Table, where: Where, seat: Any) -> Where:
    """The name of a field with a pile for each seat means that seat's."""
    is_by_seat = type(where) is str and type(getattr(table, where, None)) is tuple
    return (where, seat) if is_by_seat else where  # type: ignore[return-value]


def own_or_dealt(table: Table, where: Where, seat: Any) -> Where:
    if seat is CHANCE and isinstance(where, str) and own(table, where, seat) != where:
        return where, fewest(getattr(table, where))
    return own(table, where, seat)


def fewest(piles: Sequence[Pile[Any]]) -> int:
    """The seat that a deal goes to."""
    seat = 0
    least = len(piles[0])
    for each, pile in enumerate(piles):
        if len(pile) < least:
            seat = each
            least = len(pile)
    return seat


def _piece_field(event: type[Event], held: Sequence[Kind]) -> str:
    """The one field that has the type of the pieces."""
    fields = {name: kind.item if kind.is_run else kind for name, kind in kinds_of(event).items()}
    if not any(Mark.SEAT in kind.marks for kind in held):
        fields = {name: kind for name, kind in fields.items() if Mark.SEAT not in kind.marks}
    types = [kind.type for kind in held]
    fitting = [name for name, kind in fields.items() if kind.type in types] or list(fields)
    last = [*fields][-1:]
    if last and last[0] not in fitting and _could_be(fields[last[0]], types):
        fitting += last
    if not fitting:
        raise ChartError(f"moves a piece, so {event.__name__} needs a field for it.")
    if len(fitting) > 1:
        names = " or ".join(f"'{name}'" for name in fitting)
        raise ChartError(f'could move {names}. Say which, as in piece="{fitting[0]}".')
    return fitting[0]


def _could_be(kind: Kind, types: Sequence[Any]) -> bool:
    """Whether a field of another type, such as a `Literal` of numbers, may hold such pieces."""
    own = {*map(type, kind.values(1) or ()), kind.type, *[part.type for part in kind.parts]}
    classes = [cls for cls in own if isinstance(cls, type) and cls is not bool]
    pieces = [cls for cls in types if isinstance(cls, type)]
    return any(issubclass(a, b) or issubclass(b, a) for a in classes for b in pieces)
