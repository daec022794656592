"""What each request does in a room."""

from collections.abc import Iterable, Mapping

from .. import UsageError
from ..core import N_
from ..hosting import Refused, Room, RoomStage
from ..hosting._seat_requests import claims_to_be
from . import _offers
from . import _requests as r
from ._offers import Offers
from ._visitor import Visitor


def do(room: Room, visitor: Visitor, request: r.Request, offers: Offers) -> None:
    match request:
        case r.Join() | r.Claim():
            _sit_down(room, visitor, request)
        case r.Answer(id, agree):
            _answer(room, visitor, id, agree=agree)
        case r.Back(seat):
            room.join(own_user(room, visitor, seat), "")
        case r.Leave():
            room.leave(own_user(room, visitor, seat_meant(room, request)))
        case r.Swap():
            room.swap(own_user(room, visitor, seat_meant(room, request)), request.to)
        case r.AddBot(level, count):
            _add_bot(room, _anyone(room, visitor), level, count)
        case r.Remove():
            _remove(room, _anyone(room, visitor), seat_meant(room, request))
        case r.SetVariants(variants):
            _check_offered(variants, [kind.name for kind in offers.variants(room.game)])
            room.set_variants(_anyone(room, visitor), variants)
        case r.SetVariant():
            room.set_variants(_anyone(room, visitor), _with_variant(room, request, offers))
        case r.SetDeadline(seconds):
            room.set_deadline(_anyone(room, visitor), seconds)
        case r.Start():
            room.start(_anyone(room, visitor))
        case r.Play(seat, data, prompt, key):
            user = own_user(room, visitor, seat)
            room.play(user, room.match.game.event_from_data(data), key=key, prompt=prompt)
        case r.Pause():
            room.pause(_anyone(room, visitor))
        case r.Resume():
            room.resume(_anyone(room, visitor))
        case r.Stop(matches):
            if matches is not None and len(room.past_matches()) > matches:
                raise Refused("stale", N_("That button is out of date."))
            room.stop(_anyone(room, visitor))
        case r.Rematch():
            room.rematch(_anyone(room, visitor))


def seat_meant(room: Room, request: r.OfSeat) -> int | None:
    """`None` if the player that it names has gone."""
    if (request.seat is None) == (request.player is None):
        raise UsageError("Give either player or seat.")
    names = [player.name for player in room.players]
    return names.index(request.player) if request.player in names else request.seat


def own_user(room: Room, visitor: Visitor, seat: int | None) -> str:
    users = visitor.seats(room)
    if seat is None or seat not in users:
        raise Refused("no-seat", N_("That is not your seat."))
    return users[seat]


def _anyone(room: Room, visitor: Visitor) -> str:
    """One of their users, for what any player may do."""
    seats = visitor.seats(room)
    if not seats:
        raise Refused("no-seat", N_("You have no seat in this game."))
    return seats[min(seats, key=lambda seat: room.players[seat].left)]


def _sit_down(room: Room, visitor: Visitor, request: r.Join | r.Claim) -> None:
    """Anyone can be a new browser, so in a match it must ask."""
    user = visitor.expect(room, request.token)
    if user in visitor.seats(room).values():
        return
    if not visitor.can_join(room):
        raise Refused("seated", N_("This screen can take no more players."))
    if isinstance(request, r.Claim):
        room.claim_seat(user, request.code)
        return
    seat = request.seat
    holder = room.players[seat] if seat is not None and 0 <= seat < len(room.players) else None
    if former := visitor.lost_seats(room).get(seat):
        room.take_back(former)
        visitor.newcomer = former
    elif room.stage is RoomStage.PLAYING or (holder and claims_to_be(request.name, holder)):
        room.ask_for_seat(user, request.name, seat)
    else:
        room.join(user, request.name, seat)


def _answer(room: Room, visitor: Visitor, id: str, *, agree: bool) -> None:
    """For all at that screen. One who asks can only take the request back."""
    own = [each.user for each in room.seat_requests if each.id == id and visitor.is_asking(each)]
    playing = [user for seat, user in visitor.seats(room).items() if not room.players[seat].left]
    for user in playing or own or [_anyone(room, visitor)]:
        room.answer(user, id, agree=agree)


def _add_bot(room: Room, user: str, level: str | None, count: int | None) -> None:
    if level not in (None, *_offers.levels(room.game)):
        raise UsageError(f"The bots are {', '.join(_offers.levels(room.game))}.")
    bots = [player for player in room.players if not player.user]
    if count is None or len(bots) < count:
        room.add_bot(user, level)


def _remove(room: Room, user: str, seat: int | None) -> None:
    """Only in the lobby: in a match, a player could then take that seat and see its secrets."""
    if seat is None:
        return
    is_a_person = seat in range(len(room.players)) and room.players[seat].user
    if room.stage is RoomStage.LOBBY and is_a_person:
        room.kick(seat)
    else:
        room.remove_bot(user, seat)


def _with_variant(room: Room, request: r.SetVariant, offers: Offers) -> list[Mapping[str, object]]:
    """The room's variants, with that one alone changed."""
    options = {option.name: option for option in offers.options(room.game, "en")}
    _check_offered([{"name": request.name}], list(options))
    if not isinstance(request.values, Mapping | None):
        raise UsageError("values is an object.")
    others = [each for each in room.variants if each["name"] != request.name]
    if not request.chosen:
        return others
    shown = {each.name: each.value for each in options[request.name].parameters}
    return [*others, {**shown, **(request.values or {}), "name": request.name}]


def _check_offered(variants: Iterable[object], names: list[str]) -> None:
    for variant in variants:
        if not (isinstance(variant, Mapping) and variant.get("name") in names):
            raise UsageError(f"A variant is an object whose name is one of: {', '.join(names)}.")
