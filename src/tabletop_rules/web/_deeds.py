"""What each request does in a room."""

import math
import time
from collections.abc import Iterable, Mapping, Sequence

import segno

from .. import UsageError
from ..core import N_
from ..live import Refused, Room, RoomStage
from ..live._lobby import variants_on_offer
from ..live._seat_requests import claims_to_be
from . import _requests as r
from ._client import MOST_SEATS, Client, Known
from ._limits import too_many_sockets
from ._messages import Handover, written

#: A request may have been sent so many seconds before a change reached its client.
_CROSSING = 2


def greet(client: Client, hello: r.Hello, most: int, room: Room, clients: Sequence[Client]) -> None:
    """A seat can have at `most` so many clients."""
    if len(hello.tokens) > MOST_SEATS:
        raise Refused("malformed", f"tokens: there are at most {MOST_SEATS}")
    before = client.users
    client.present(hello.tokens, hello.spare)
    client.known = Known()
    own = min(client.seats(room), default=None)
    others = [each for each in clients if each.is_let_in and each is not client]
    if [min(each.seats(room), default=None) for each in others].count(own) >= most:
        raise too_many_sockets()
    client.is_let_in = True
    room.note_presence(set(before) - set(client.users), connected=False)
    # A killed process has not said who went with it, so the living ones say again who is there.
    room._inside.state.connected = []


def part(client: Client, room: Room, clients: Sequence[Client]) -> None:
    """A client has gone. Any other of the same users is noted when the table is shown."""
    room.note_presence(client.users, connected=False)


def note_presence(room: Room, clients: Sequence[Client]) -> None:
    room.note_presence([user for client in clients for user in client.users], connected=True)


def do(client: Client, request: r.Request, room: Room, clients: Sequence[Client]) -> str | None:
    """Returns the reply, if the request has one."""
    match request:
        case r.Join() | r.Claim():
            _sit_down(room, client, request)
        case r.Answer(id, agree):
            _answer(room, client, id, agree=agree)
        case r.Back(seat):
            room.join(_own_user(room, client, seat), "")
        case r.Leave():
            room.leave(_own_user(room, client, _seat_meant(room, request)))
        case r.Swap():
            room.swap(_own_user(room, client, _seat_meant(room, request)), request.to)
        case r.AddBot(level, count):
            _add_bot(room, _anyone(room, client), level, count)
        case r.HandOver():
            return written(_handover(room, client, request))
        case r.Remove():
            _check_still_there(room, client, request.seat)
            _remove(room, client, _seat_meant(room, request))
        case r.SetVariants(variants):
            _check_offered(variants, [option.name for option in variants_on_offer(room, "en")])
            room.set_variants(_anyone(room, client), variants)
        case r.SetVariant():
            room.set_variants(_anyone(room, client), _with_variant(room, request))
        case r.SetOptions(chosen):
            room.set_options(_anyone(room, client), chosen)
        case r.SetDeadline(seconds):
            room.set_deadline(_anyone(room, client), seconds)
        case r.SetSpeed(speed):
            room.set_speed(_anyone(room, client), speed)
        case r.Start():
            room.start(_anyone(room, client))
        case r.Play(seat, data, prompt, key, took):
            user = _own_user(room, client, seat)
            event = room.match.game.event_from_data(data)
            room.play(user, event, key=key, prompt=prompt, took=took)
        case r.Pause():
            room.pause(_anyone(room, client))
        case r.Resume():
            room.resume(_anyone(room, client))
        case r.Stop(matches):
            if matches is not None and len(room.past_matches()) > matches:
                raise Refused("stale", N_("That button is out of date."))
            room.stop(_host(room, client))
        case r.Rematch(same_seats):
            room.rematch(_anyone(room, client), same_seats=same_seats)
        case r.Reopen():
            room.reopen()
    return None


def _seat_meant(room: Room, request: r.OfSeat) -> int | None:
    """`None` if the player that it names has gone."""
    if (request.seat is None) == (request.player is None):
        raise UsageError("Give either player or seat.")
    names = [player.name for player in room.players]
    return names.index(request.player) if request.player in names else request.seat


def _own_user(room: Room, client: Client, seat: int | None) -> str:
    users = client.seats(room)
    if seat is None or seat not in users:
        raise Refused("no-seat", N_("That is not your seat."))
    return users[seat]


def _anyone(room: Room, client: Client) -> str:
    """One of their users, for what any player may do."""
    seats = client.seats(room)
    playing = [user for seat, user in seats.items() if not room.players[seat].left]
    if not (users := [*playing, *client.hosts(room), *seats.values()]):
        raise Refused("no-seat", N_("You have no seat in this game."))
    return users[0]


def _host(room: Room, client: Client) -> str:
    """Their user who runs the table, for what would spoil another's game."""
    _anyone(room, client)
    if not (hosts := client.hosts(room)):
        raise Refused("not-host", N_("Only the table's host can do that."))
    return hosts[0]


def _sit_down(room: Room, client: Client, request: r.Join | r.Claim) -> None:
    """Anyone can be a new browser, so in a match it must ask."""
    user = client.expect(room, request.token)
    if user in client.seats(room).values():
        return
    if not client.can_join(room):
        raise Refused("seated", N_("This screen can take no more players."))
    if isinstance(request, r.Claim):
        room.claim_seat(user, request.code)
        return
    seat = request.seat
    holder = room.players[seat] if seat is not None and 0 <= seat < len(room.players) else None
    if former := client.lost_seats(room).get(seat):
        room.take_back(former)
        client.newcomer = former
    elif room.stage is RoomStage.PLAYING or (holder and claims_to_be(request.name, holder)):
        room.ask_for_seat(user, request.name, seat)
    else:
        room.join(user, request.name, seat)


def _answer(room: Room, client: Client, id: str, *, agree: bool) -> None:
    """For all at that screen. One who asks can only take the request back."""
    own = [each.user for each in room.seat_requests if each.id == id and client.is_asking(each)]
    playing = [user for seat, user in client.seats(room).items() if not room.players[seat].left]
    for user in playing or own or [_anyone(room, client)]:
        room.answer(user, id, agree=agree)


def _add_bot(room: Room, user: str, level: str | None, count: int | None) -> None:
    bots = [player for player in room.players if not player.user]
    if count is None or len(bots) < count:
        room.add_bot(user, level)


def _remove(room: Room, client: Client, seat: int | None) -> None:
    """Only in the lobby: in a match, a player could then take that seat and see its secrets."""
    user = _anyone(room, client)
    if seat is None:
        return
    is_a_person = seat in range(len(room.players)) and room.players[seat].user
    if room.stage is RoomStage.LOBBY and is_a_person:
        _host(room, client)
        room.kick(seat)
    else:
        room.remove_bot(user, seat)


def _with_variant(room: Room, request: r.SetVariant) -> list[Mapping[str, object]]:
    """The room's variants, with that one alone changed."""
    offered = {option.name: option for option in variants_on_offer(room, "en")}
    _check_offered([{"name": request.name}], list(offered))
    if not isinstance(request.values, Mapping | None):
        raise UsageError("values is an object.")
    others = [each for each in room.variants if each["name"] != request.name]
    if not request.chosen:
        return others
    shown = {each.name: each.value for each in offered[request.name].parameters}
    return [*others, {**shown, **(request.values or {}), "name": request.name}]


def _check_offered(variants: Iterable[object], names: list[str]) -> None:
    for variant in variants:
        if not (isinstance(variant, Mapping) and variant.get("name") in names):
            raise UsageError(f"A variant is an object whose name is one of: {', '.join(names)}.")


def _check_still_there(room: Room, client: Client, seat: int | None) -> None:
    """A number must not put out a person who has only just moved up into that seat."""
    players = room.players if room.stage is RoomStage.LOBBY else ()
    if seat is None or seat not in range(len(players)) or not players[seat].user:
        return
    is_known = client.players[seat : seat + 1] == players[seat : seat + 1]
    if not is_known or time.monotonic() < client.vacated.get(seat, -math.inf) + _CROSSING:
        raise Refused("stale", "That seat has just changed hands. Name its player.")


def _handover(room: Room, client: Client, request: r.HandOver) -> Handover:
    seat = _seat_meant(room, request)
    code = room.offer_seat(_own_user(room, client, seat))
    assert seat is not None
    link = f"{client.address}tables/{room.name}#{code}"
    qr = segno.make_qr(link).svg_inline(light="#fff", omitsize=True)
    return Handover(room.players[seat].name, code, link, qr)
