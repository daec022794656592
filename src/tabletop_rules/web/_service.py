"""The work on rooms. Each call blocks, and is one transaction."""

import math
import secrets
import time
from collections.abc import Sequence
from itertools import zip_longest

import segno
from attrs import Factory, define, frozen

from .. import Match
from ..core import N_, SomeGame
from ..hosting import Player, Refused, Room, Rooms, RoomStage, SeatRequest
from ..live import Notice
from ..text._language import language
from . import _asking, _deeds, _messages
from ._limits import Limits, too_many_sockets
from ._messages import Handover, Message, Seated, written
from ._offers import Offers
from ._refusals import NO_TABLE
from ._requests import HandOver, Hello, Open, Rematch, Remove, Request
from ._screens import Screens, Told
from ._visitor import MOST_SEATS, Visitor, new_token, user_of

#: No two of these look alike. Twelve of them are 59 bits.
LETTERS, LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 12
#: A request may have been sent so many seconds before a change reached its client.
_LAG = 2


@define(eq=False)
class Screen:
    """One client at one table. Only one call at a time may have a table's screens."""

    visitor: Visitor
    told: Told = Factory(Told)
    #: The room's version that it has been shown, or `None` before its `hello`.
    version: int | None = None
    players: tuple[Player, ...] = ()
    requests: tuple[SeatRequest, ...] = ()
    #: When it was last told that a seat's player had gone from there.
    vacated: dict[int, float] = Factory(dict)


@frozen
class _News:
    """What a screen is to be sent, and knows then."""

    messages: list[str]
    told: Told
    players: tuple[Player, ...]
    requests: tuple[SeatRequest, ...]


@frozen
class Service:
    rooms: Rooms
    offers: Offers
    limits: Limits
    #: How many calls are worth making at once.
    threads: int

    def open(self, request: Open) -> tuple[str, str]:
        """A new table's name, and its opener's token."""
        self._check_space()
        table = "".join(secrets.choice(LETTERS) for _ in range(LENGTH))
        token = new_token()
        with self.rooms.lock(table) as room:
            room.open(user_of(token), request.name, request.game)
        return table, token

    def check_exists(self, table: str) -> None:
        is_a_name = len(table) == LENGTH and set(table) <= set(LETTERS)
        if not (is_a_name and self.rooms.versions([table])[table]):
            raise Refused("no-table", NO_TABLE)

    def past_match(self, table: str, id: str | None) -> Match[SomeGame]:
        self.check_exists(table)
        with self.rooms.lock(table) as room:
            match = room.last_match(id)
        if not match and id is not None:
            raise Refused("no-match", N_("This table has no such game."))
        if not match:
            raise Refused("not-over", N_("A game can be replayed once it is over."))
        return match

    def ask(
        self, table: str, screens: Sequence[Screen], asker: Screen, request: Request
    ) -> dict[Screen, list[str]]:
        """Do what one of a table's screens asks, and give each its messages."""
        if isinstance(request, Hello):
            return self._greet(table, screens, asker, request)
        if isinstance(request, Rematch):
            self._check_space()
        replies = []
        with self.rooms.lock(table) as room:
            if isinstance(request, Remove) and room.stage is RoomStage.LOBBY:
                _check_still_there(room, asker, request.seat)
            if isinstance(request, HandOver):
                replies.append(written(_handover(room, asker.visitor, request)))
            else:
                _deeds.do(room, asker.visitor, request, self.offers)
            _note_presence(room, screens)
            news = self._news(room, [each for each in screens if each.version is not None])
        messages = _noted(news, room.version)
        return {**messages, asker: [*messages.get(asker, ()), *replies]}

    def part(self, table: str, screens: Sequence[Screen], gone: Screen) -> None:
        """A client has gone while a seat was asked for. The others hear of it by the version."""
        with self.rooms.lock(table) as room:
            room.note_presence(gone.visitor.users, connected=False)
            _note_presence(room, screens)

    def refresh(
        self, table: str, screens: Sequence[Screen], notices: Sequence[Notice]
    ) -> dict[Screen, list[str]]:
        """Messages for the screens that are behind."""
        with self.rooms.lock(table) as room:
            _note_presence(room, screens)
            behind = [each for each in screens if each.version not in (None, room.version)]
            news = self._news(room, behind, notices)
        return _noted(news, room.version)

    def _greet(
        self, table: str, screens: Sequence[Screen], new: Screen, hello: Hello
    ) -> dict[Screen, list[str]]:
        new.visitor.language = self.offers.language(hello.language)
        if len(hello.tokens) > MOST_SEATS:
            raise Refused("malformed", f"tokens: there are at most {MOST_SEATS}")
        self.check_exists(table)
        before = new.visitor.users
        new.visitor.present(hello.tokens, hello.spare)
        new.told = Told()
        with self.rooms.lock(table) as room:
            own = min(new.visitor.seats(room), default=None)
            others = [each for each in screens if each.version is not None and each is not new]
            seats = [min(each.visitor.seats(room), default=None) for each in others]
            if seats.count(own) >= self.limits.sockets_per_seat:
                raise too_many_sockets()
            room.note_presence(before, connected=False)
            _note_presence(room, screens)
            news = self._news(room, [new])
        return _noted(news, room.version)

    def _news(
        self, room: Room, screens: Sequence[Screen], notices: Sequence[Notice] = ()
    ) -> dict[Screen, _News]:
        shown = Screens(room, self.offers, notices)
        players = room.players
        requests = room.seat_requests
        news = {}
        for screen in screens:
            visitor = screen.visitor
            messages, told = shown.news(visitor, screen.told)
            if visitor.newcomer and room.seat_of(visitor.newcomer) is not None:
                messages = [written(Seated(visitor.tokens(room))), *messages]
            if screen.players != players or screen.requests != requests:
                messages = [*messages, *map(written, _changes_of_seat(room, screen))]
            news[screen] = _News(messages, told, players, requests)
        return news

    def _check_space(self) -> None:
        if self.rooms.in_use() >= self.limits.tables:
            raise Refused("too-many-tables", N_("Too many tables are open. Try again later."))


def _noted(news: dict[Screen, _News], version: int) -> dict[Screen, list[str]]:
    """Once the transaction has been committed, its messages count as told."""
    for screen, new in news.items():
        for seat, (old, player) in enumerate(zip_longest(screen.players, new.players)):
            if old and old != player:
                screen.vacated[seat] = time.monotonic()
        if any(player.user == screen.visitor.newcomer for player in new.players):
            screen.visitor.newcomer = None
        screen.told = new.told
        screen.version = version
        screen.players = new.players
        screen.requests = new.requests
    return {screen: list(new.messages) for screen, new in news.items()}


def _note_presence(room: Room, screens: Sequence[Screen]) -> None:
    if room.seat_requests:
        users = [user for screen in screens for user in screen.visitor.users]
        room.note_presence(users, connected=True)


def _changes_of_seat(room: Room, screen: Screen) -> list[Message]:
    visitor = screen.visitor
    messages = list(_asking.answers(room, visitor, screen.requests))
    if room.stage is not RoomStage.PLAYING:
        return messages
    _ = language(visitor.language).gettext
    for player in screen.players:
        if player.user in visitor.users and room.seat_of(player.user) is None:
            said = _("The seat of {whom} is now on another device.", whom=player.name)
            messages.append(_messages.Notice(said))
    return messages


def _check_still_there(room: Room, screen: Screen, seat: int | None) -> None:
    """A number must not put out a person who has only just moved up into that seat."""
    if seat is None or seat not in range(len(room.players)) or not room.players[seat].user:
        return
    is_known = screen.players[seat : seat + 1] == room.players[seat : seat + 1]
    if not is_known or time.monotonic() < screen.vacated.get(seat, -math.inf) + _LAG:
        raise Refused("stale", "That seat has just changed hands. Name its player.")


def _handover(room: Room, visitor: Visitor, request: HandOver) -> Handover:
    seat = _deeds.seat_meant(room, request)
    code = room.offer_seat(_deeds.own_user(room, visitor, seat))
    assert seat is not None
    link = f"{visitor.address}tables/{room.name}#{code}"
    qr = segno.make_qr(link).svg_inline(light="#fff", omitsize=True)
    return Handover(room.players[seat].name, code, link, qr)
