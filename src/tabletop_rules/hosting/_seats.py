"""A seat going from one holder to another."""

import secrets
from hashlib import sha256

from attrs import evolve

from ..core import N_
from . import _seat_requests, _seating
from ._errors import Refused
from ._stages import RoomStage
from ._state import Displaced, Handover, Player, State
from ._stored_room import StoredRoom

#: The seconds for which a code for a seat is good.
CODE_LIFE = 600


def sit_down(stored: StoredRoom, user: str, name: str, seat: int | None) -> int:
    """Seat a newcomer: in a free chair, or else in a bot's or a leaver's."""
    players = stored.state.players
    if stored.state.stage is RoomStage.LOBBY and len(players) < stored.game().seat_range[-1]:
        players.append(Player(_seating.free_name(name, players), user))
        displaced = stored.state.displaced
        stored.state.displaced = [each for each in displaced if each.name != players[-1].name]
        stored.seated(len(players) - 1)
        return len(players) - 1
    check_undecided(stored)
    free = [each for each in _seating.seats_to_take(players) if seat in (None, each)]
    if not free and seat is None:
        raise Refused("full", N_("Every seat is taken."))
    if not free:
        raise Refused("full", N_("That seat is taken."))
    _replace(stored, free[0], user, name)
    return free[0]


def play_on(stored: StoredRoom, seat: int, *, is_new: bool) -> None:
    """Have a seat's person play it. A decision that awaits one who `is_new` starts afresh."""
    state = stored.state
    state.players[seat] = evolve(state.players[seat], left=False, away=False)
    stored.referee.join(seat, stored.now)
    if is_new and seat in stored.referee.awaited:
        stored.restart_clock(afresh=True)


def settle_requests(stored: StoredRoom) -> None:
    """Seat those to whom everyone has agreed, and drop the requests that can come to nothing."""
    state = stored.state
    if not state.asking:
        return
    is_playing = state.stage is RoomStage.PLAYING
    if not is_playing or stored.match.outcome:
        _seat_requests.follow_holders(state)
    _seat_requests.drop_abandoned(state, stored.now)
    while asking := _seat_requests.first_agreed(state, stored.now):
        holder = state.players[asking.seat]
        if not _seat_requests.claims_to_be(asking.name, holder):
            _replace(stored, asking.seat, asking.user, asking.name)
        else:
            _pass_on(stored, asking.seat, asking.user)
            if holder.user and not holder.left and holder.user not in asking.agreed:
                state.displaced.append(Displaced(holder.user, holder.name))
        if is_playing:
            play_on(stored, asking.seat, is_new=True)


def seat_lost_by(state: State, user: str) -> int | None:
    """The seat that a user was displaced from, if the same person still seems to have it."""
    names = [each.name for each in state.displaced if each.user == user]
    seats = (seat for seat, each in enumerate(state.players) if each.user and each.name in names)
    return next(seats, None)


def take_back(stored: StoredRoom, user: str, seat: int) -> None:
    """Whoever had it after them loses it for good."""
    state = stored.state
    name = state.players[seat].name
    at = state.displaced.index(Displaced(user, name))
    state.displaced[at:] = [each for each in state.displaced[at:] if each.name != name]
    state.barred = [other for other in state.barred if other != user]
    _pass_on(stored, seat, user)


def offer(stored: StoredRoom, user: str) -> str:
    """A new code for a user's seat, in place of any earlier one."""
    state = stored.state
    code = secrets.token_urlsafe(16)
    others = [each for each in state.handovers if each.user != user]
    state.handovers = [*others, Handover(user, _digest(code), stored.now + CODE_LIFE)]
    return code


def claim(stored: StoredRoom, user: str, code: str) -> int:
    state = stored.state
    for handover in state.handovers:
        seat = state.viewer(handover.user)
        if handover.digest == _digest(code) and stored.now < handover.until and seat is not None:
            _pass_on(stored, seat, user)
            return seat
    raise Refused("bad-code", N_("That link has been used, or is too old. Ask for a new one."))


def check_undecided(stored: StoredRoom) -> None:
    if stored.state.stage is RoomStage.PLAYING and stored.match.outcome:
        raise Refused("finished", N_("The game is over."))


def bar(state: State, user: str) -> None:
    """They know a seat's secrets, so they can have no other."""
    if user not in state.barred:
        state.barred.append(user)


def _replace(stored: StoredRoom, seat: int, user: str, name: str) -> None:
    state = stored.state
    former = state.players[seat]
    newcomer = Player(_seating.free_name(name, state.players), user)
    if state.stage is RoomStage.PLAYING:
        stored.renamed(seat, newcomer.name)
    state.displaced = [each for each in state.displaced if each.name != former.name]
    _put(stored, seat, newcomer)


def _pass_on(stored: StoredRoom, seat: int, user: str) -> None:
    """The same person goes on as another user, with their name and their wins."""
    holder = stored.state.players[seat]
    assert holder.user
    stored.continued_as(holder.user, user)
    _put(stored, seat, evolve(holder, user=user))


def _put(stored: StoredRoom, seat: int, player: Player) -> None:
    state = stored.state
    if former := state.players[seat].user:
        bar(state, former)
    state.players[seat] = player
    state.asking = [each for each in state.asking if each.user != player.user and each.seat != seat]
    state.handovers = [each for each in state.handovers if each.user != former]
    stored.seated(seat)


def _digest(code: str) -> str:
    return sha256(code.encode(errors="replace")).hexdigest()
