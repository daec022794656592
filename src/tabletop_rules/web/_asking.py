"""What clients are told of requests for a seat."""

from collections.abc import Iterator, Sequence

from ..hosting import Room, SeatRequest
from ..hosting._seat_requests import claims_to_be
from ..text._language import Translator, language
from ._messages import Message, Notice, Refusal, Wish
from ._visitor import Visitor


def wishes(room: Room, visitor: Visitor) -> Iterator[Wish]:
    spoken = language(visitor.language)
    for request in room.seat_requests:
        yield Wish(
            id=request.id,
            name=request.name,
            seat=request.seat,
            awaited=request.awaited,
            own=visitor.is_asking(request),
            text=_in_words(room, request, spoken),
        )


def answers(room: Room, visitor: Visitor, before: Sequence[SeatRequest]) -> Iterator[Message]:
    """What has become of the requests that they were last told of."""
    _ = language(visitor.language).gettext
    asking = [request.user for request in room.seat_requests]
    for request in before:
        if (seat := room.seat_of(request.user)) is not None:
            yield Notice(_("{who} has been given the seat.", who=room.players[seat].name))
        elif request.user not in asking and visitor.is_asking(request):
            yield Refusal("declined", _("You were not given the seat."))


def _in_words(room: Room, request: SeatRequest, spoken: Translator) -> str:
    _ = spoken.gettext
    holder = room.players[request.seat]
    if claims_to_be(request.name, holder):
        asks = _("A new device asks for the seat of {whom}.", whom=holder.name)
    else:
        asks = _("{who} asks for the seat of {whom}.", who=request.name, whom=holder.name)
    if not request.awaited:
        return asks
    awaited = spoken.listed([room.players[seat].name for seat in request.awaited])
    return f"{asks} {_('Waiting for {who}.', who=awaited)}"
