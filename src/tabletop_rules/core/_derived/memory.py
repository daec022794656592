"""What a viewer still knows of the places that they cannot see, from their feed."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from .._frozen.evolve import evolve
from .._frozen.pile import Pile, Where
from .._frozen.values import Report, State, V
from .._places.moving import with_pile
from .._places.secrets import Secrets
from .reports import Moved, Shown
from .view import Seen


class _Lot(NamedTuple):
    """So many pieces, of which those are certain. It is never changed."""

    size: int
    known: Counter[object]

    def joined(self, other: "_Lot") -> "_Lot":
        return _Lot(self.size + other.size, self.known + other.known)

    def after_losing(self, count: int) -> "_Lot":
        """Any of the pieces may be among those that have gone."""
        left = {piece: copies - count for piece, copies in self.known.items() if copies > count}
        return _Lot(max(0, self.size - count), Counter(left))


_NOTHING = _Lot(0, Counter())


class _Read(NamedTuple):
    feed: tuple[Report, ...]
    lots: dict[Where, _Lot]
    #: What the latest moves took, which the next cannot take if it is `together` with them.
    in_flight: tuple[tuple[Where, _Lot], ...]


class Memory:
    """It keeps each viewer's latest feed, so that a longer one costs only its new reports."""

    def __init__(self, secrets: Secrets, first: State[Any]) -> None:
        self._secrets = secrets
        self._first = first
        self._has_hiding_places = any(name in secrets.secret for name in secrets.piles)
        self._latest: dict[int | None, _Read] = {}

    def recall(self, view: V, feed: Sequence[Report]) -> V:
        """The view, with those unseen pieces in sight whose places are certain."""
        if not (self._has_hiding_places and isinstance(view, Seen)):
            return view
        lots = _landed(self._read(view.seat, tuple(feed)))
        table = view.table
        for where, pile in self._secrets.places(table).items():
            size, known = lots.get(where, _NOTHING)
            # The sizes differ if a game's own reports leave a move out.
            if known and pile.unseen == size == len(pile) and known.total() <= size:
                table = with_pile(table, where, Pile(known.elements(), size - known.total()))
        return view if table is view.table else evolve(view, table=table)

    def _read(self, viewer: int | None, feed: tuple[Report, ...]) -> _Read:
        read = self._latest.get(viewer)
        if not read or feed[: len(read.feed)] != read.feed:
            seen = self._secrets.places(self._secrets.seen(self._first, viewer))
            lots = {where: _Lot(len(pile), Counter(pile.pieces)) for where, pile in seen.items()}
            read = _Read((), lots, ())
        for report in feed[len(read.feed) :]:
            if isinstance(report, Moved):
                read = _moved(read, report)
            elif isinstance(report, Shown):
                lots = _landed(read)
                size, known = lots.get(report.place, _NOTHING)
                lots[report.place] = _Lot(size, known | Counter(report.pieces.pieces))
                read = _Read((), lots, ())
        self._latest[viewer] = read = read._replace(feed=feed)
        return read


def _landed(read: _Read) -> dict[Where, _Lot]:
    lots = dict(read.lots)
    for where, lot in read.in_flight:
        lots[where] = lots.get(where, _NOTHING).joined(lot)
    return lots


def _moved(read: _Read, move: Moved) -> _Read:
    source = move.source
    is_short = source is not None and read.lots.get(source, _NOTHING).size < len(move.pieces)
    if move.together and not is_short:
        lots = dict(read.lots)
        in_flight = read.in_flight
    else:
        lots = _landed(read)
        in_flight = ()
    seen = Counter(move.pieces.pieces)
    unseen = move.pieces.unseen
    taken = _Lot(len(move.pieces), seen)
    if source is not None:
        size, known = lots.get(source, _NOTHING)
        rest = _Lot(max(0, size - seen.total()), known - seen)
        lots[source] = rest.after_losing(unseen)
        taken = _Lot(taken.size, seen + rest.after_losing(lots[source].size).known)
    if move.target is not None:
        in_flight += ((move.target, taken),)
    return _Read((), lots, in_flight)
