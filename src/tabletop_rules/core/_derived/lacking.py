"""What an open move gives away: the pieces that its seat cannot have held, or it would be illegal.

The guards are asked about hands that are made up, on the table as a spectator sees it. No secret is
read, so none can leak.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from attrs import frozen

from .._chart.rows import AnyRow
from .._frozen.kinds import leaves
from .._frozen.pile import Pile, Where
from .._frozen.values import Report, Step, Table
from .._places.moving import name_of, pile_at, with_pile
from .._places.secrets import Secrets
from .._step.runner import PhaseRunner

_Pieces = Sequence[object]


@frozen
class Lacked(Report):
    """What the move just `Played` gives away: that `place` held none of those `pieces`.

    The rules would have refused the move otherwise, as when a player does not follow suit. It has
    no words, and is for bots and samples. It is inferred by trying the guards on some hands, so it
    can be wrong about a rule that turns on three or more unseen pieces together.
    """

    place: Where
    pieces: Pile[object]


class _Unreadable(Pile[object]):
    """It has a size. A guard that asks for more may have passed by what lies here."""

    def __len__(self) -> int:
        return self.unseen

    def _refuse(self, *arguments: object) -> Any:
        raise LookupError

    __iter__ = __contains__ = __getitem__ = __eq__ = __ne__ = __add__ = count = index = _refuse


def can_tell(row: AnyRow[Any, Any]) -> bool:
    """Whether others see its event, and it has some rule but that of holding the pieces."""
    of_move = (row.move.is_there, row.move.is_the_right_number) if row.move else ()
    has_a_rule = row.resort or any(guard.test not in of_move for guard in row.guards)
    return bool(has_a_rule) and not (row.event.secret or row.phase.sealed)


@lru_cache(maxsize=16)  # Every viewer is told the same.
def lacked(
    secrets: Secrets, phase: PhaseRunner[Any, Any], first: Table, step: Step[Any]
) -> tuple[Lacked, ...]:
    seat: Any = step.seat
    seen = secrets.seen(step.before, None)
    tried = seen
    for where, pile in secrets.places(seen).items():
        if pile.unseen:
            unreadable = tuple.__new__(_Unreadable)
            unreadable.unseen = pile.unseen
            tried = with_pile(tried, where, unreadable)
    reports = []
    for place in [(name, seat) for name in secrets.private]:
        size = pile_at(seen, place).unseen

        def allows(hand: _Pieces, place: Where = place) -> bool:
            return phase.allows(with_pile(tried, place, Pile(hand)), seat, step.event)

        try:
            unseen = _unseen(secrets, first, seen, place)
            held = _surely_held(phase.rows[type(step.event)], step, place, unseen, allows)
            pieces = _ruled_out(held, list((unseen - Counter(held)).elements()), size, allows)
        except Exception:  # A guard need not cope with a table that no game has.
            continue
        if pieces:
            reports.append(Lacked(place, Pile(pieces)))
    return tuple(reports)


def _unseen(secrets: Secrets, first: Table, seen: Table, place: Where) -> Counter[object]:
    """The pieces of that place's kind which are nowhere in sight."""
    names = [
        name for name in secrets.piles if secrets.piece_kind(name) == secrets.piece_kind(place)
    ]
    return Counter(_lying_in(first, names)) - Counter(_lying_in(seen, names))


def _lying_in(table: Table, names: Sequence[str]) -> Iterator[object]:
    for name in names:
        value = getattr(table, name)
        for pile in [value] if isinstance(value, Pile) else value:
            yield from pile.pieces


def _surely_held(
    row: AnyRow[Any, Any],
    step: Step[Any],
    place: Where,
    unseen: Counter[object],
    allows: Callable[[_Pieces], bool],
) -> _Pieces:
    """The pieces that the event names, if it needs them in that place."""
    move = row.move
    if move and move.source in (place, name_of(place)):
        return move.pieces(step.event)
    return () if allows(()) else [each for each in leaves(step.event) if each in unseen]


def _ruled_out(
    held: _Pieces, others: _Pieces, size: int, allows: Callable[[_Pieces], bool]
) -> _Pieces:
    """No hand that is tried is larger than the true one, since a guard may be slow on many."""
    room = size - len(held)
    if room < 1:
        return ()
    suspects = {p: None for run in _runs(others, room) if not allows([*held, *run]) for p in run}
    if not (suspects and allows(held)):
        return ()
    out = [piece for piece in suspects if not allows([*held, piece])]
    rest = [piece for piece in others if piece not in out]
    if len(rest) < room or not allows([*held, *rest[:room]]):
        return ()
    company = _runs(rest, room - 1) if room > 1 else []
    return [piece for piece in out if not any(allows([*held, piece, *run]) for run in company)]


def _runs(pieces: _Pieces, length: int) -> list[_Pieces]:
    return [pieces[at : at + length] for at in range(0, len(pieces), length)]
