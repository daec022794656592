"""Asking for a seat, and who must agree."""

import secrets
from collections.abc import Collection

from attrs import frozen

from ..core import N_
from ..text._spelling import look
from . import _seating
from ._errors import Refused
from ._room_state import Asking, Player, RoomState
from ._stages import RoomStage

#: One who is not connected counts as gone after so many seconds.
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


def waiting(state: RoomState, now: float) -> list[SeatRequest]:
    return [
        SeatRequest(a.id, a.user, a.name, a.seat, _awaited(state, a, now)) for a in state.asking
    ]


def claims_to_be(name: str, player: Player) -> bool:
    """Whether one who asks under that name says that they are that person, on another device."""
    return player.user is not None and look(player.name) == look(name)


def add(state: RoomState, user: str, name: str, seat: int | None, now: float) -> None:
    """A user has one request at most. Making the same one again keeps the answers to it."""
    name = _seating.free_name(name, [])
    others = [each for each in state.asking if each.user != user]
    own = next((each for each in state.asking if each.user == user), None)
    if own and own.name == name and seat in (None, own.seat):
        note_presence(state, [user], now, connected=True)
        return
    if len(others) >= _MOST:
        raise Refused("too-many-requests", N_("Too many are asking for a seat. Try again later."))
    if seat is None:
        wanted = [each.seat for each in others]
        seat = min(_seating.seats_to_take(state.players), key=wanted.count, default=None)
    if seat is None:
        raise Refused("full", N_("Every seat is taken."))
    state.asking = [*others, Asking(secrets.token_hex(8), user, name, seat, now + GRACE, [user])]


def note_presence(state: RoomState, users: Collection[str], now: float, *, connected: bool) -> None:
    for asking in state.asking:
        concerned = {asking.user, *state.members()} & set(users)
        if connected:
            asking.connected = sorted({*asking.connected, *concerned})
        elif concerned & set(asking.connected):
            asking.connected = sorted(set(asking.connected) - concerned)
            asking.lapses = now + GRACE


def forget_presence(state: RoomState, now: float) -> None:
    """After an outage, nobody knows who is connected."""
    for asking in state.asking:
        asking.connected = []
        asking.lapses = now + GRACE


def follow_holders(state: RoomState) -> None:
    """Outside a match seats shift, and the only requests are for one's own."""
    kept = []
    for asking in state.asking:
        for seat, player in enumerate(state.players):
            if claims_to_be(asking.name, player):
                asking.seat = seat
                kept.append(asking)
    state.asking = kept


def drop_abandoned(state: RoomState, now: float) -> None:
    state.asking = [each for each in state.asking if not _is_gone(each.user, each, now)]


def first_agreed(state: RoomState, now: float) -> Asking | None:
    there = (each for each in state.asking if each.user in each.connected)
    return next((each for each in there if not _awaited(state, each, now)), None)


def due(state: RoomState, now: float) -> float | None:
    """When a request can next be granted or dropped, with nobody's doing."""
    if not state.asking:
        return None
    if first_agreed(state, now) or any(_is_gone(each.user, each, now) for each in state.asking):
        return now
    return min((each.lapses for each in state.asking if each.lapses > now), default=None)


def _awaited(state: RoomState, asking: Asking, now: float) -> tuple[int, ...]:
    """Everyone who is playing, and the holder. A holder who asks is not held up by the gone."""
    people = {
        seat: player.user
        for seat, player in enumerate(state.players)
        if player.user and not player.left and (seat == asking.seat or not player.away)
    }
    gone = {seat for seat, user in people.items() if _is_gone(user, asking, now)}
    excused: set[int] = set()
    if asking.seat in people and claims_to_be(asking.name, state.players[asking.seat]):
        # In a match the others guard their game, unless all are gone, as with one shared screen.
        is_guarded = state.stage is RoomStage.PLAYING and gone != set(people)
        excused = gone & {asking.seat} if is_guarded else gone
    return tuple(s for s, user in people.items() if user not in asking.agreed and s not in excused)


def _is_gone(user: str, asking: Asking, now: float) -> bool:
    return asking.lapses <= now and user not in asking.connected
