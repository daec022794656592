"""Asking for a seat in a match that is under way, and who must agree."""

import secrets
from collections.abc import Collection

from attrs import evolve, frozen

from ..core._internal import N_
from . import _seating
from ._errors import Refused
from ._state import Asking, State

#: A seat's holder has a say for so many seconds after they were last known to be connected.
GRACE = 10
_MOST = 8


@frozen
class SeatRequest:
    """A user with no seat asks for one. The people in the `awaited` seats have yet to agree."""

    id: str
    user: str
    name: str
    seat: int
    awaited: tuple[int, ...]


def waiting(state: State, now: float) -> list[SeatRequest]:
    return [
        SeatRequest(a.id, a.user, a.name, a.seat, _awaited(state, a, now)) for a in state.asking
    ]


def add(state: State, user: str, name: str, seat: int | None, now: float) -> None:
    """A user has one request at most. Making the same one again keeps the answers to it."""
    name = _seating.free_name(name, [])
    others = [each for each in state.asking if each.user != user]
    own = next((each for each in state.asking if each.user == user), None)
    if own and own.name == name and seat in (None, own.seat):
        own.lapses = now + GRACE
        return
    if len(others) >= _MOST:
        raise Refused("too-many-requests", N_("Too many are asking for a seat. Try again later."))
    if seat is None:
        wanted = [each.seat for each in others]
        seat = min(_seating.seats_to_take(state.players), key=wanted.count, default=None)
    if seat is None:
        raise Refused("full", N_("Every seat is taken."))
    state.asking = [*others, Asking(secrets.token_hex(8), user, name, seat, lapses=now + GRACE)]


def note_presence(state: State, users: Collection[str], now: float, *, connected: bool) -> None:
    for asking in state.asking:
        if state.players[asking.seat].user not in users:
            continue
        if connected:
            asking.lapses = None
        elif asking.lapses is None:
            asking.lapses = now + GRACE


def due(state: State, now: float) -> float | None:
    """When a holder's say next lapses."""
    times = [each.lapses for each in state.asking if each.lapses is not None]
    return min((time for time in times if time > now), default=None)


def put_off(state: State, seconds: float) -> None:
    state.asking = [
        each if each.lapses is None else evolve(each, lapses=each.lapses + seconds)
        for each in state.asking
    ]


def _awaited(state: State, asking: Asking, now: float) -> tuple[int, ...]:
    is_gone = asking.lapses is not None and asking.lapses <= now
    return tuple(
        seat
        for seat, player in enumerate(state.players)
        if player.user and not (player.left or player.away)
        if player.user not in asking.agreed and not (seat == asking.seat and is_gone)
    )
