"""A room's screens as the messages that bring each client up to date."""

import time
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from .. import text, to_data
from ..core import Picture, Piece
from ..core._lazy import lazy
from ..live import Ending, PastMatch, Player, Room, RoomStage, Screen, SeatRequest
from ..live._stages import why_ended
from ..text._language import language
from ._client import Client, Known
from ._messages import (
    Drawing,
    Line,
    Move,
    Notice,
    Past,
    Refusal,
    Score,
    Seated,
    Snapshot,
    Summary,
    Table,
    Wish,
    written,
)

#: For a table that an operator has removed.
_GONE = why_ended(RoomStage.CLOSED, Ending.STOPPED)
#: A client that has just come gets no more of the feed than this.
_MOST_LINES = 200
_NOTHING = Known()


#: A report goes to most of a table's screens, and an event is on offer many times.
_data = lru_cache(maxsize=4096)(to_data)


class Update(NamedTuple):
    """What a client is to be sent once the transaction has been committed, and knows then."""

    client: Client
    messages: list[str]
    known: Known
    news_cursor: int
    players: tuple[Player, ...]
    requests: tuple[SeatRequest, ...]

    def deliver(self, version: int) -> None:
        client = self.client
        if client.players != self.players:
            for seat, (old, player) in enumerate(zip_longest(client.players, self.players)):
                if old and old != player:
                    client.vacated[seat] = time.monotonic()
        if client.newcomer and any(player.user == client.newcomer for player in self.players):
            client.newcomer = None
        client.version = version
        client.known = self.known
        client.news_cursor = self.news_cursor
        client.players = self.players
        client.requests = self.requests
        for message in self.messages:
            client.send(message)


class Updates:
    """Those of a room at one moment. Clients that get the same, as watchers do, share the work."""

    def __init__(self, room: Room) -> None:
        state = room._inside.state
        self._room = room
        self._players = room.players
        self._requests = room.seat_requests
        self._news_cursor = state.news_count
        self._watcher = state.watcher
        settings = room.variants, room.options, room.deadline, state.speed, state.host
        self._facts = (
            state.token,
            state.stage,
            state.ending,
            self._players,
            self._requests,
            settings,
            tuple(state.connected),
        )
        self._has_match = state.stage in (RoomStage.PLAYING, RoomStage.FINISHED)
        # A bot's beginning to think changes a room, but not this.
        self._moment = room.referee._moment if state.stage is RoomStage.PLAYING else state.stage
        self._first: Screen | None = None
        self._made: dict[object, tuple[list[str], Known]] = {}

    def of(self, client: Client) -> Update:
        room = self._room
        seats = client.seats(room)
        since = self._news_cursor if client.news_cursor is None else client.news_cursor
        asking = tuple(map(client.is_asking, self._requests))
        is_watcher = self._watcher is not None and self._watcher in client.users
        who = tuple(seats), asking, is_watcher, client.language
        facts = self._facts, who
        known = client.known if client.known.facts == facts else _NOTHING
        key = who, known is _NOTHING, known.moment, since
        if not (made := self._made.get(key)):
            screen = self._screen(seats.values(), client.language)
            made = self._made[key] = self._messages(client, screen, known, facts, since)
        messages, known = made
        if client.newcomer and room.seat_of(client.newcomer) is not None:
            messages = [written(Seated(client.tokens(room))), *messages]
        if client.requests or since != self._news_cursor:
            messages = [*messages, *_of_seats(room, client, since)]
        return Update(client, messages, known, self._news_cursor, self._players, self._requests)

    def _screen(self, users: Iterable[str], code: str) -> Screen:
        if self._first:
            return self._first._beside(users, code)
        self._first = Screen(self._room, users, language=code, typed=False)
        return self._first

    def _messages(
        self, client: Client, screen: Screen, known: Known, facts: object, news_since: int
    ) -> tuple[list[str], Known]:
        room = self._room
        messages = [] if known.facts else [written(_table(room, client, screen, *self._past))]
        if not self._has_match:
            return messages, Known(facts)
        if known.moment == self._moment:
            return messages, known
        picture = screen.picture
        pieces = {piece.id: piece for piece in picture.pieces} if picture else {}
        drawing = _drawing(picture, pieces, known, screen.seats) if picture else None
        messages.append(written(_snapshot(screen, known, drawing, news_since)))
        return messages, Known(facts, self._moment, screen.snapshot.cursor, pieces)

    @lazy
    def _past(self) -> tuple[tuple[Score, ...], tuple[Past, ...]]:
        """The fields of a `table` message that grow with each match."""
        room = self._room
        standings = () if room.stage is RoomStage.CLOSED else room.score()
        score = tuple(Score(each.name, each.wins, each.played) for each in standings)
        return score, tuple(map(_past, room.past_matches()))


def _table(
    room: Room, client: Client, screen: Screen, score: tuple[Score, ...], past: tuple[Past, ...]
) -> Table:
    is_open = room.stage is not RoomStage.CLOSED
    can_join = is_open and client.can_join(room)
    return Table(
        stage=room.stage,
        status=_status(room, screen, client.language),
        game=room.game.name if is_open else "",
        title=screen.title if is_open else "",
        how_to_play=screen.how_to_play if is_open else "",
        seats=screen.chairs if is_open else (),
        can_join=can_join and room.stage is not RoomStage.FINISHED,
        can_reclaim=can_join,
        deadline=room.deadline or 0,
        score=score,
        lobby=screen.lobby,
        requests=tuple(_wish(each, client, screen) for each in room.seat_requests),
        matches=past,
        is_host=is_open and bool(client.hosts(room)),
        can_reopen=_can_reopen(room),
        speed=room.speed,
    )


def summary(room: Room, client: Client) -> Summary:
    """A match that has ended is not read for it."""
    screen = Screen(room, client.seats(room).values(), language=client.language, typed=False)
    is_playing = room.stage is RoomStage.PLAYING
    status = screen.status if is_playing else _status(room, screen, client.language)
    game = room._inside.settings.games.get(room._inside.state.game)
    return Summary(
        stage=room.stage,
        game=game.name if game else "",
        title=text.title(game, language=client.language) if game else "",
        players=tuple(player.name for player in room.players),
        status=status or language(client.language).gettext("The game is over."),
        yours=is_playing and any(screen.legal.values()),
        can_reopen=_can_reopen(room),
    )


def _status(room: Room, screen: Screen, code: str) -> str:
    is_gone = room.stage is RoomStage.CLOSED and not room.ending
    return language(code).tell(_GONE) if is_gone else screen.room_status


def _can_reopen(room: Room) -> bool:
    return room.stage is RoomStage.CLOSED and room.ending is Ending.EXPIRED


def _wish(request: SeatRequest, client: Client, screen: Screen) -> Wish:
    own = client.is_asking(request)
    words = screen.request_in_words(request)
    return Wish(request.id, request.name, request.seat, request.awaited, own, words)


def _past(match: PastMatch) -> Past:
    if not match.outcome:
        return Past(match.id, None)
    return Past(match.id, tuple([match.players[seat].name for seat in match.outcome.winners]))


def _snapshot(screen: Screen, known: Known, drawing: Drawing | None, news_since: int) -> Snapshot:
    page = screen.snapshot
    words, *notes = screen.view_in_parts
    sentences = screen.sentences(max(known.cursor, page.cursor - _MOST_LINES))
    left = screen.time_left
    return Snapshot(
        stage=screen.stage,
        status=screen.status,
        race=screen.is_a_race,
        awaited=screen.to_act,
        seconds_left=None if left is None else round(left, 3),
        prompt=page.prompt,
        view=to_data(page.view),
        outcome=to_data(page.outcome),
        since=known.cursor,
        feed=tuple(
            [
                Line(s.number, _data(s.report), s.text, s.report.fleeting, s.by_bot)
                for s in sentences
            ]
        ),
        words=words,
        notes="\n".join(notes),
        picture=drawing,
        moves=tuple(
            [
                Move(m.seat, _data(m.event), m.words, m.touches, m.picks, m.label)
                for m in screen.moves
            ]
        ),
        notices=screen.news_of_time(news_since),
    )


def _drawing(
    picture: Picture, pieces: Mapping[str, Piece], known: Known, seats: tuple[int, ...]
) -> Drawing:
    """An artist that caches its pieces gives the same objects again, which are quick to compare."""
    before = known.pieces.get
    changed = [p for p in picture.pieces if (old := before(p.id)) is not p and old != p]
    racers = [seat for seat in seats if seat in picture.lanes] if len(seats) > 1 else ()
    return Drawing(
        width=picture.width,
        height=picture.height,
        seconds=picture.seconds,
        hint=picture.hint,
        order=tuple(pieces),
        pieces=tuple(changed),
        sound=tuple(picture.sound),
        aloud=picture.aloud,
        lanes=tuple([(seat, tuple(picture.lanes[seat])) for seat in racers]),
    )


def _of_seats(room: Room, client: Client, since: int) -> Iterator[str]:
    """Which seats have changed hands, and whether the client's own request has come to nothing."""
    for news in Screen(room, client.users, language=client.language).news_of_seats(since):
        yield written(Notice(news))
    asking = [request.user for request in room.seat_requests]
    for request in filter(client.is_asking, client.requests):
        if request.user not in asking and room.seat_of(request.user) is None:
            _ = language(client.language).gettext
            yield written(Refusal("declined", _("You were not given the seat.")))
