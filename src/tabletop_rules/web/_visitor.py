"""Who is at the other end of a socket, and what they can do in a room."""

import re
import secrets
from collections.abc import Iterable, Mapping
from hashlib import sha256

from .. import UsageError
from ..core._internal import N_
from ..hosting import Refused, Room, RoomStage
from . import _offers
from . import _requests as r
from ._offers import Offers

#: The most people who can share a screen.
MOST_SEATS = 4
_TOKEN = re.compile("[A-Za-z0-9_-]{43}")


def new_token() -> str:
    return secrets.token_urlsafe(32)


def user_of(token: str) -> str:
    """Only this is stored, so neither the database nor a log can give a seat away."""
    return f"web:{sha256(token.encode()).hexdigest()[:32]}"


class Visitor:
    def __init__(self) -> None:
        self.language = "en"
        self._tokens: dict[str, str] = {}

    def present(self, tokens: Iterable[str]) -> None:
        self._tokens = {user_of(token): token for token in tokens if _TOKEN.fullmatch(token)}

    def seats(self, room: Room) -> dict[int, str]:
        """Their users, by seat. Only a game for one screen lets them have more than one."""
        found = [(room.seat_of(user), user) for user in self._tokens]
        own = [(seat, user) for seat, user in found if seat is not None]
        return dict(sorted(own[: _most_seats(room)] if len(own) > 1 else own))

    def tokens(self, room: Room) -> tuple[str, ...]:
        return tuple(self._tokens[user] for user in self.seats(room).values())

    def can_join(self, room: Room) -> bool:
        return len(self.seats(room)) < _most_seats(room)

    def ask(self, room: Room, request: r.Request, offers: Offers) -> None:
        match request:
            case r.Join(name, seat):
                self._join(room, name, seat)
            case r.Back(seat):
                room.join(self._user(room, seat), "")
            case r.Leave(seat):
                room.leave(self._user(room, seat))
            case r.Swap(seat, to):
                room.swap(self._user(room, seat), to)
            case r.AddBot(level):
                if level not in (None, *_offers.levels(room.game)):
                    raise UsageError(f"The bots are {', '.join(_offers.levels(room.game))}.")
                room.add_bot(self._anyone(room), level)
            case r.Remove(seat):
                _remove(room, self._anyone(room), seat)
            case r.SetVariants(variants):
                _check_offered(variants, [kind.name for kind in offers.variants(room.game)])
                room.set_variants(self._anyone(room), variants)
            case r.SetDeadline(seconds):
                room.set_deadline(self._anyone(room), seconds)
            case r.Start():
                room.start(self._anyone(room))
            case r.Play(seat, data, prompt, key):
                user = self._user(room, seat)
                event = room.match.game.event_from_data(data)
                room.play(user, event, key=key, prompt=prompt)
            case r.Pause():
                room.pause(self._anyone(room))
            case r.Resume():
                room.resume(self._anyone(room))
            case r.Stop():
                room.stop(self._anyone(room))
            case r.Rematch():
                room.rematch(self._anyone(room))

    def _join(self, room: Room, name: str, seat: int | None) -> None:
        if not self.can_join(room):
            raise Refused("seated", N_("This screen can take no more players."))
        token = new_token()
        room.join(user_of(token), name, seat)
        self.present([*self.tokens(room), token])

    def _user(self, room: Room, seat: int) -> str:
        if not (user := self.seats(room).get(seat)):
            raise Refused("no-seat", N_("That is not your seat."))
        return user

    def _anyone(self, room: Room) -> str:
        """One of their users, for what any player may do."""
        seats = self.seats(room)
        if not seats:
            raise Refused("no-seat", N_("You have no seat in this game."))
        return seats[min(seats, key=lambda seat: room.players[seat].left)]


def _most_seats(room: Room) -> int:
    return MOST_SEATS if room.stage is not RoomStage.CLOSED and room.game.one_screen else 1


def _remove(room: Room, user: str, seat: int) -> None:
    """Only in the lobby: in a match, a player could then take that seat and see its secrets."""
    is_a_person = seat in range(len(room.players)) and room.players[seat].user
    if room.stage is RoomStage.LOBBY and is_a_person:
        room.kick(seat)
    else:
        room.remove_bot(user, seat)


def _check_offered(variants: Iterable[object], names: list[str]) -> None:
    for variant in variants:
        if not (isinstance(variant, Mapping) and variant.get("name") in names):
            raise UsageError(f"A variant is an object whose name is one of: {', '.join(names)}.")
