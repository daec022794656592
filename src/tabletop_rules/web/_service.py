"""The work on rooms. Each call blocks, and is one transaction."""

import secrets
from collections.abc import Sequence

from attrs import Factory, define, frozen

from .. import Match
from ..core import SomeGame
from ..core._internal import N_
from ..hosting import Refused, Room, Rooms, RoomStage
from ..live import Notice
from ._limits import Limits, too_many_sockets
from ._messages import Seated, written
from ._offers import Offers
from ._refusals import NO_TABLE
from ._requests import Hello, Join, Open, Rematch, Request
from ._screens import Screens, Told
from ._visitor import MOST_SEATS, Visitor, new_token, user_of

#: No two of these look alike. Twelve of them are 59 bits.
LETTERS, LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 12


@define(eq=False)
class Screen:
    """One client at one table. Only one call at a time may have a table's screens."""

    visitor: Visitor = Factory(Visitor)
    told: Told = Factory(Told)
    #: The room's version that it has been shown, or `None` before its `hello`.
    version: int | None = None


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

    def last_match(self, table: str) -> Match[SomeGame]:
        self.check_exists(table)
        with self.rooms.lock(table) as room:
            match = None if room.stage is RoomStage.PLAYING else room.last_match()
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
        with self.rooms.lock(table) as room:
            asker.visitor.ask(room, request, self.offers)
            tokens = asker.visitor.tokens(room) if isinstance(request, Join) else None
            news = self._news(room, [each for each in screens if each.version is not None])
        messages = _noted(news, room.version)
        if tokens:
            messages[asker] = [written(Seated(tokens)), *messages[asker]]
        return messages

    def refresh(
        self, table: str, screens: Sequence[Screen], notices: Sequence[Notice]
    ) -> dict[Screen, list[str]]:
        """Messages for the screens that are behind."""
        with self.rooms.lock(table) as room:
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
        new.visitor.present(hello.tokens)
        new.told = Told()
        with self.rooms.lock(table) as room:
            own = min(new.visitor.seats(room), default=None)
            others = [each for each in screens if each.version is not None and each is not new]
            seats = [min(each.visitor.seats(room), default=None) for each in others]
            if seats.count(own) >= self.limits.sockets_per_seat:
                raise too_many_sockets()
            news = self._news(room, [new])
        return _noted(news, room.version)

    def _news(
        self, room: Room, screens: Sequence[Screen], notices: Sequence[Notice] = ()
    ) -> dict[Screen, tuple[list[str], Told]]:
        shown = Screens(room, self.offers, notices)
        return {screen: shown.news(screen.visitor, screen.told) for screen in screens}

    def _check_space(self) -> None:
        if self.rooms.in_use() >= self.limits.tables:
            raise Refused("too-many-tables", N_("Too many tables are open. Try again later."))


def _noted(news: dict[Screen, tuple[list[str], Told]], version: int) -> dict[Screen, list[str]]:
    """Once the transaction has been committed, its messages count as told."""
    for screen, (_, told) in news.items():
        screen.told = told
        screen.version = version
    return {screen: messages for screen, (messages, _) in news.items()}
