"""A locked room as each client is to see it."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import Factory, frozen

from .. import Snapshot as Page
from .. import text, to_data
from ..core import Event, Picture, Piece, Report, Scene, SomeGame
from ..core._game.artist import ids_of
from ..hosting import Ending, Room, RoomStage
from ..hosting._stages import why_ended
from ..live import Away, Late, Notice, Stage
from ..text._language import Translator, language, language_of
from ..text._scenes import commands_of, scene_of
from ..text._telling import told, view_lines
from . import _asking, _offers
from ._messages import Drawing, Line, Lobby, Move, Past, Score, Seat, Snapshot, Table, written
from ._offers import Offers
from ._visitor import Visitor

_log = logging.getLogger("tabletop_rules")

#: A client that has just come gets no more of the feed than this.
_MOST_LINES = 200


@frozen(eq=False)
class Told:
    """What one client has been sent."""

    #: All that its `table` message was made from.
    facts: object = None
    cursor: int = 0
    pieces: Mapping[str, Piece] = Factory(dict)


class Screens:
    """Clients that are to get the same share the work."""

    def __init__(self, room: Room, offers: Offers, notices: Sequence[Notice]) -> None:
        self._room = room
        self._offers = offers
        self._notices = notices
        self._requests = room.seat_requests
        settings = room.variants, room.deadline
        self._facts = room.stage, room.ending, room.players, self._requests, settings
        self._news: dict[object, tuple[list[str], Told]] = {}

    def news(self, visitor: Visitor, before: Told) -> tuple[list[str], Told]:
        """The messages that bring a client up to date, and what it has been told then."""
        users = visitor.seats(self._room)
        who = tuple(users), tuple(map(visitor.is_asking, self._requests)), visitor.language
        facts = self._facts, who
        key = who, before if before.facts == facts else None
        if key not in self._news:
            self._news[key] = self._made(visitor, users, facts, before)
        return self._news[key]

    def _made(
        self, visitor: Visitor, users: Mapping[int, str], facts: object, before: Told
    ) -> tuple[list[str], Told]:
        room = self._room
        messages = []
        if before.facts != facts:
            messages.append(written(_table(room, visitor, self._offers)))
            before = Told(facts)
        if room.stage not in (RoomStage.PLAYING, RoomStage.FINISHED):
            return messages, before
        snapshot, after = _snapshot(room, users, visitor.language, before, self._notices)
        return [*messages, written(snapshot)], after


def _table(room: Room, visitor: Visitor, offers: Offers) -> Table:
    code = visitor.language
    if room.stage is RoomStage.CLOSED:
        status = language(code).tell(why_ended(room.stage, room.ending or Ending.STOPPED))
        nothing = "", "", "", (), False, False, room.deadline, (), None, ()
        return Table(room.stage, status, *nothing, tuple(_past(room)))
    game = room.game
    lobby = None
    status = ""
    spoken = language_of(game, code)
    count = len(room.players)
    if room.stage is RoomStage.LOBBY:
        lobby = Lobby(
            levels=tuple(_offers.level(game, name, spoken) for name in _offers.levels(game)),
            variants=tuple(offers.options(game, code)),
            can_start=count in game.seat_range,
            is_full=count >= game.seat_range[-1],
        )
        status = _still_needed(game.seat_range, count, spoken)
    elif room.ending not in (None, Ending.PLAYED_OUT):
        status = spoken.tell(why_ended(room.stage, room.ending))
    return Table(
        stage=room.stage,
        status=status,
        game=game.name,
        title=text.title(game, language=code),
        how_to_play=_offers.how_to_play(game, code),
        seats=tuple(_seats(room, visitor.seats(room), spoken)),
        can_join=room.stage is not RoomStage.FINISHED and visitor.can_join(room),
        can_reclaim=visitor.can_join(room),
        deadline=room.deadline,
        score=tuple(Score(each.name, each.wins, each.played) for each in room.score()),
        lobby=lobby,
        requests=tuple(_asking.wishes(room, visitor)),
        matches=tuple(_past(room)),
    )


def _past(room: Room) -> Iterator[Past]:
    for match in room.past_matches():
        names = [player.name for player in match.players]
        winners = tuple(names[seat] for seat in match.outcome.winners) if match.outcome else None
        yield Past(match.id, winners)


def _still_needed(seats: range, count: int, spoken: Translator) -> str:
    if count in seats:
        return spoken.gettext("Ready to start.")
    return spoken.ngettext(
        "{count} more player or bot is needed.",
        "{count} more players or bots are needed.",
        min(each for each in seats if each > count) - count,
    )


def _seats(room: Room, own: Mapping[int, str], spoken: Translator) -> Iterator[Seat]:
    game = room.game
    roles = dict(enumerate(map(spoken.name, game.default_players)))
    for seat, player in enumerate(room.players):
        yield Seat(
            name=player.name,
            role=roles.get(seat),
            emblem=game.artist.emblem(seat),
            bot=None if player.user else _offers.level(game, player.bot, spoken).label,
            left=player.left,
            away=player.away,
            own=seat in own,
        )


def _snapshot(
    room: Room, users: Mapping[int, str], code: str, before: Told, notices: Sequence[Notice]
) -> tuple[Snapshot, Told]:
    """People who share a screen see what a spectator does, and each has their own moves."""
    pages = {seat: room.snapshot(user, since=0) for seat, user in users.items()}
    page = next(iter(pages.values())) if len(pages) == 1 else room.snapshot(None, since=0)
    legal = {seat: each.legal for seat, each in pages.items() if not room.players[seat].left}
    speaker = room.match
    scene = scene_of(speaker, page.view, page.view.seat, code)
    picture = _picture(speaker, scene, page.feed, [e for each in legal.values() for e in each])
    stage = room.referee.stage if room.stage is RoomStage.PLAYING else Stage.OVER
    awaited = page.view.to_act if stage is Stage.OPEN else ()
    seats = tuple(seat for seat in awaited if isinstance(seat, int))
    words, *notes = view_lines(speaker, scene)
    left = room.time_left
    snapshot = Snapshot(
        stage=stage,
        status=_status(speaker, scene, page, stage, seats),
        race=speaker.game.chart.phases[page.view.phase].race,
        awaited=seats,
        seconds_left=None if left is None else round(left, 3),
        prompt=page.prompt,
        view=to_data(page.view),
        outcome=to_data(page.outcome),
        since=before.cursor,
        feed=_lines(speaker, scene, page.feed, before.cursor),
        words=words,
        notes="\n".join(filter(None, notes)),
        picture=_drawing(picture, before.pieces) if picture else None,
        moves=tuple(
            move for seat in legal for move in _moves(speaker, scene, seat, legal[seat], picture)
        ),
        notices=tuple(_notices(scene, notices)),
    )
    pieces = {piece.id: piece for piece in picture.pieces} if picture else {}
    return snapshot, Told(before.facts, page.cursor, pieces)


def _picture(
    speaker: Any, scene: Scene[Any], feed: Sequence[Report], legal: Sequence[Event]
) -> Picture | None:
    game: SomeGame = speaker.game
    try:
        return game.artist.picture(scene, feed, legal)
    except Exception:
        _log.exception("The picture of %s failed, so the table has only words.", game.name)
        return None


def _drawing(picture: Picture, known: Mapping[str, Piece]) -> Drawing:
    order = tuple(piece.id for piece in picture.pieces)
    changed = tuple(piece for piece in picture.pieces if not _is_known(piece, known))
    return Drawing(picture.width, picture.height, picture.seconds, picture.hint, order, changed)


def _is_known(piece: Piece, known: Mapping[str, Piece]) -> bool:
    return known.get(piece.id) is piece or known.get(piece.id) == piece


def _lines(speaker: Any, scene: Scene[Any], feed: Sequence[Report], since: int) -> tuple[Line, ...]:
    """A fleeting report is on show only until the next, so no other is ever sent."""
    lines = []
    for number in range(max(since, len(feed) - _MOST_LINES), len(feed)):
        report = feed[number]
        if not report.fleeting or number == len(feed) - 1:
            words = told(speaker, report, scene)
            lines.append(Line(number, to_data(report), words, report.fleeting))
    return tuple(lines)


def _moves(
    speaker: Any, scene: Scene[Any], seat: int, legal: Sequence[Event], picture: Picture | None
) -> Iterator[Move]:
    ties = picture.ties if picture else {}
    for event, words in zip(legal, commands_of(speaker, scene, legal), strict=True):
        yield Move(seat, to_data(event), words, tuple(map(ids_of, ties.get(event, ()))))


def _status(
    speaker: Any,
    scene: Scene[Any],
    page: Page[Any, Any, Any],
    stage: Stage,
    seats: Sequence[int],
) -> str:
    if page.outcome:
        return told(speaker, page.outcome, scene)
    if stage is Stage.OVER:
        return ""
    if stage is Stage.PAUSED:
        return scene.gettext("The game is paused.")
    if scene.viewer in seats:
        return scene.gettext("Your move!")
    if seats:
        return scene.gettext("Waiting for {who}.", who=scene.names(seats))
    return scene.gettext("Watch the table.")


def _notices(scene: Scene[Any], notices: Sequence[Notice]) -> Iterator[str]:
    for notice in notices:
        if not (isinstance(notice, Late | Away) and notice.seat < len(scene.players)):
            continue
        if isinstance(notice, Late) and notice.by_default:
            yield scene.gettext("{who} is late.", who=scene.players[notice.seat])
        else:
            yield scene.gettext("{who} is late, so a bot plays.", who=scene.players[notice.seat])
