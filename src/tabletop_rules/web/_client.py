"""Who is at the other end of a socket: their tokens, the seats that those hold, what they know."""

import re
import secrets
from collections.abc import Callable, Iterable, Mapping
from hashlib import sha256
from types import MappingProxyType
from typing import NamedTuple

from .. import UsageError
from ..core import Piece
from ..live import Player, Room, RoomStage, SeatRequest

#: The most people who can share a screen.
MOST_SEATS = 4
_TOKEN = re.compile("[A-Za-z0-9_-]{43}")


def new_token() -> str:
    return secrets.token_urlsafe(32)


def user_of(token: str) -> str:
    """Only this is stored, so neither the database nor a log can give a seat away."""
    return f"web:{sha256(token.encode()).hexdigest()[:32]}"


class Known(NamedTuple):
    """What a client has been sent of its match, which the next snapshot goes on from."""

    #: All that its `table` message was made from, and where the match stood at its last snapshot.
    facts: object = None
    moment: object = None
    cursor: int = 0
    pieces: Mapping[str, Piece] = MappingProxyType({})


class Client:
    """`address` is the one that links for them begin with. `send` takes a message for them."""

    def __init__(self, address: str, send: Callable[[str], None]) -> None:
        self.address = address
        self.send = send
        self.language = "en"
        self._tokens: dict[str, str] = {}
        #: The user of their next seat, until they have been told that they have it.
        self.newcomer: str | None = None
        self.is_let_in = False
        #: The room's version that they have been shown, or `None` until they have been greeted.
        self.version: int | None = None
        self.known = Known()
        self.news_cursor: int | None = None
        self.players: tuple[Player, ...] = ()
        self.requests: tuple[SeatRequest, ...] = ()
        #: When they were last told that a seat's player had gone from there.
        self.vacated: dict[int, float] = {}

    @property
    def users(self) -> list[str]:
        return list(self._tokens)

    @property
    def is_seated(self) -> bool:
        """As they were last shown the table."""
        return any(player.user in self._tokens for player in self.players)

    def present(self, tokens: Iterable[str], spare: str | None = None) -> None:
        if spare is not None and not _TOKEN.fullmatch(spare):
            raise UsageError("A token is 43 random letters, digits, - and _.")
        every = tokens if spare is None else [*tokens, spare]
        self._tokens = {user_of(token): token for token in every if _TOKEN.fullmatch(token)}
        self.newcomer = None if spare is None else user_of(spare)

    def expect(self, room: Room, token: str | None) -> str:
        """The user of a seat that they are after: by that token, their spare, or a new one."""
        token = token or self._tokens.get(self.newcomer or "") or new_token()
        lost = [self._tokens[user] for user in self.lost_seats(room).values()]
        self.present([*self.tokens(room), *lost], token)
        return user_of(token)

    def seats(self, room: Room) -> dict[int, str]:
        """Their users, by seat. Only a game for one screen lets them have more than one."""
        if not self._tokens:
            return {}
        own = {}
        for seat, player in enumerate(room._inside.state.players):
            if player.user in self._tokens:
                own[seat] = player.user
        if len(own) < 2:
            return own
        first = [user for user in self._tokens if user in own.values()][: _most_seats(room)]
        return {seat: user for seat, user in own.items() if user in first}

    def lost_seats(self, room: Room) -> dict[int | None, str]:
        """Their users who can take a seat back, by seat."""
        lost = {user: room.seat_lost_by(user) for user in self._tokens}
        return {seat: user for user, seat in lost.items() if seat is not None}

    def tokens(self, room: Room) -> tuple[str, ...]:
        """Those of their seats, and that of a table which they opened to watch."""
        users = dict.fromkeys([*self.seats(room).values(), *self.hosts(room)])
        return tuple(self._tokens[user] for user in users)[:MOST_SEATS]

    def hosts(self, room: Room) -> list[str]:
        """Their users who run the table."""
        return [user for user in self._tokens if room.is_run_by(user)]

    def can_join(self, room: Room) -> bool:
        return len(self.seats(room)) < _most_seats(room)

    def is_asking(self, request: SeatRequest) -> bool:
        return request.user in self._tokens


def _most_seats(room: Room) -> int:
    return MOST_SEATS if room.stage is not RoomStage.CLOSED and room.game.one_screen else 1
