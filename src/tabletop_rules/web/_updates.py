"""A room's screens as the messages that bring each client up to date."""

import time
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from .. import to_data
from ..core import Picture
from ..live import Player, Room, RoomStage, Screen, SeatRequest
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
    Table,
    Wish,
    written,
)

#: A client that has just come gets no more of the feed than this.
_MOST_LINES = 200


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


def updates(room: Room, clients: Iterable[Client]) -> Iterator[Update]:
    """Clients that are to get the same, as a table's watchers are, share the work."""
    players = room.players
    requests = room.seat_requests
    of_the_room = room.stage, room.ending, players, requests, room.variants, room.deadline
    moment = _moment(room)
    made: dict[object, tuple[list[str], Known]] = {}
    for client in clients:
        seats = client.seats(room)
        screen = Screen(room, seats.values(), language=client.language)
        since = screen.news_cursor if client.news_cursor is None else client.news_cursor
        who = tuple(seats), tuple(map(client.is_asking, requests)), client.language
        facts = of_the_room, who
        known = client.known if client.known.facts == facts else Known()
        key = who, known.facts is None, known.moment, since
        if key not in made:
            made[key] = _messages(room, client, screen, known, facts, moment, since)
        messages, known = made[key]
        if client.newcomer and room.seat_of(client.newcomer) is not None:
            messages = [written(Seated(client.tokens(room))), *messages]
        if client.requests or since != screen.news_cursor:
            messages = [*messages, *_of_seats(room, client, since)]
        yield Update(client, messages, known, screen.news_cursor, players, requests)


def _moment(room: Room) -> object:
    """It differs if a snapshot can. A bot's beginning to think changes a room, but not this."""
    if room.stage is not RoomStage.PLAYING:
        return room.stage
    return room.referee._moment


def _messages(
    room: Room,
    client: Client,
    screen: Screen,
    known: Known,
    facts: object,
    moment: object,
    since: int,
) -> tuple[list[str], Known]:
    messages = [] if known.facts else [written(_table(room, client, screen))]
    if room.stage not in (RoomStage.PLAYING, RoomStage.FINISHED):
        return messages, Known(facts)
    if known.moment == moment:
        return messages, known
    messages.append(written(_snapshot(room, screen, known, since)))
    pieces = {piece.id: piece for piece in screen.picture.pieces} if screen.picture else {}
    return messages, Known(facts, moment, screen.snapshot.cursor, pieces)


def _table(room: Room, client: Client, screen: Screen) -> Table:
    is_open = room.stage is not RoomStage.CLOSED
    can_join = is_open and client.can_join(room)
    return Table(
        stage=room.stage,
        status=screen.room_status,
        game=room.game.name if is_open else "",
        title=screen.title if is_open else "",
        how_to_play=screen.how_to_play if is_open else "",
        seats=screen.chairs if is_open else (),
        can_join=can_join and room.stage is not RoomStage.FINISHED,
        can_reclaim=can_join,
        deadline=room.deadline or 0,
        score=tuple(Score(each.name, each.wins, each.played) for each in room.score() if is_open),
        lobby=screen.lobby,
        requests=tuple(
            Wish(
                each.id,
                each.name,
                each.seat,
                each.awaited,
                client.is_asking(each),
                screen.request_in_words(each),
            )
            for each in room.seat_requests
        ),
        matches=tuple(_past(room)),
    )


def _past(room: Room) -> Iterator[Past]:
    for match in room.past_matches():
        winners = match.outcome.winners if match.outcome else None
        names = None if winners is None else tuple(match.players[seat].name for seat in winners)
        yield Past(match.id, names)


def _snapshot(room: Room, screen: Screen, known: Known, news_since: int) -> Snapshot:
    page = screen.snapshot
    words, *notes = screen.view_in_parts
    sentences = screen.sentences(max(known.cursor, page.cursor - _MOST_LINES))
    left = room.time_left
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
        feed=tuple(Line(s.number, to_data(s.report), s.text, s.report.fleeting) for s in sentences),
        words=words,
        notes="\n".join(notes),
        picture=_drawing(screen.picture, known) if screen.picture else None,
        moves=tuple(Move(m.seat, to_data(m.event), m.words, m.touches) for m in screen.moves),
        notices=screen.news_of_time(news_since),
    )


def _drawing(picture: Picture, known: Known) -> Drawing:
    before = known.pieces.get
    order = tuple([piece.id for piece in picture.pieces])
    changed = [p for p in picture.pieces if before(p.id) is not p and before(p.id) != p]
    return Drawing(
        picture.width, picture.height, picture.seconds, picture.hint, order, tuple(changed)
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
