"""A seat going from one holder to another. Each call says what it has changed."""

import secrets
from hashlib import sha256
from typing import NamedTuple

from attrs import evolve

from ..core import N_
from . import _seat_requests, _seating
from ._errors import Refused
from ._room_state import Displaced, Handover, Player, RoomState

#: The seconds for which a code for a seat is good.
CODE_LIFE = 600


class Seated(NamedTuple):
    """A user has a seat. If its `former` holder had the same name, they are the same person."""

    seat: int
    former: Player | None


def in_a_free_chair(state: RoomState, user: str, name: str) -> Seated:
    player = Player(_seating.free_name(name, state.players), user)
    state.players.append(player)
    state.displaced = [each for each in state.displaced if each.name != player.name]
    return Seated(len(state.players) - 1, None)


def in_anothers_chair(state: RoomState, user: str, name: str, seat: int | None) -> Seated:
    """Seat a newcomer in a bot's or a leaver's place."""
    free = [each for each in _seating.seats_to_take(state.players) if seat in (None, each)]
    if not free and seat is None:
        raise Refused("full", N_("Every seat is taken."))
    if not free:
        raise Refused("full", N_("That seat is taken."))
    return _replace(state, free[0], user, name)


def grant_a_request(state: RoomState, now: float) -> Seated | None:
    """Seat the first to whom everyone has agreed."""
    if not (asking := _seat_requests.first_agreed(state, now)):
        return None
    holder = state.players[asking.seat]
    if not _seat_requests.claims_to_be(asking.name, holder):
        return _replace(state, asking.seat, asking.user, asking.name)
    if holder.user and not holder.left and holder.user not in asking.agreed:
        state.displaced.append(Displaced(holder.user, holder.name))
    return _pass_on(state, asking.seat, asking.user)


def seat_lost_by(state: RoomState, user: str) -> int | None:
    """The seat that a user was displaced from, if the same person still seems to have it."""
    names = [each.name for each in state.displaced if each.user == user]
    seats = (seat for seat, each in enumerate(state.players) if each.user and each.name in names)
    return next(seats, None)


def take_back(state: RoomState, user: str, seat: int) -> Seated:
    """Whoever had it after them loses it for good."""
    name = state.players[seat].name
    at = state.displaced.index(Displaced(user, name))
    state.displaced[at:] = [each for each in state.displaced[at:] if each.name != name]
    state.barred = [other for other in state.barred if other != user]
    return _pass_on(state, seat, user)


def offer(state: RoomState, user: str, now: float) -> str:
    """A new code for a user's seat, in place of any earlier one."""
    code = secrets.token_urlsafe(16)
    others = [each for each in state.handovers if each.user != user]
    state.handovers = [*others, Handover(user, _digest(code), now + CODE_LIFE)]
    return code


def claim(state: RoomState, user: str, code: str, now: float) -> Seated:
    for handover in state.handovers:
        seat = state.viewer(handover.user)
        if handover.digest == _digest(code) and now < handover.until and seat is not None:
            return _pass_on(state, seat, user)
    raise Refused("bad-code", N_("That link has been used, or is too old. Ask for a new one."))


def bar(state: RoomState, user: str) -> None:
    """They know a seat's secrets, so they can have no other."""
    if user not in state.barred:
        state.barred.append(user)


def _replace(state: RoomState, seat: int, user: str, name: str) -> Seated:
    former = state.players[seat]
    state.displaced = [each for each in state.displaced if each.name != former.name]
    return _put(state, seat, Player(_seating.free_name(name, state.players), user))


def _pass_on(state: RoomState, seat: int, user: str) -> Seated:
    """The same person goes on as another user, with their name and their wins."""
    return _put(state, seat, evolve(state.players[seat], user=user))


def _put(state: RoomState, seat: int, player: Player) -> Seated:
    former = state.players[seat]
    if former.user:
        bar(state, former.user)
    if former.user == state.host and former.name == player.name:
        state.host = player.user
    state.players[seat] = player
    state.asking = [each for each in state.asking if each.user != player.user and each.seat != seat]
    state.handovers = [each for each in state.handovers if each.user != former.user]
    return Seated(seat, former)


def _digest(code: str) -> str:
    return sha256(code.encode(errors="replace")).hexdigest()
