"""All that one viewer is shown of a room, whatever the medium."""

import logging
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain
from operator import attrgetter
from typing import Any, cast

import attrs
from attrs import frozen

from .. import Match, Snapshot, text
from ..core import Ended, Event, Outcome, Picture, Report, Scene, SomeGame, State, View, evolve
from ..core._errors import check_kind
from ..core._frozen.evolve import quick_init
from ..core._game.artist import ids_of
from ..core._lazy import lazy
from ..match._match import checked_since
from ..pictures._drawing import picture_of
from ..text._language import Translator, language
from ..text._scenes import commands_of, deeds_of, scene_in, view_now
from ..text._telling import hint_in, told, view_lines
from . import _lobby, _stand_ins
from ._lobby import Lobby
from ._room import Room
from ._room_state import Topic
from ._seat_requests import SeatRequest, claims_to_be
from ._sight import Sight
from ._stages import Ending, RoomStage, Stage, why_ended

_log = logging.getLogger("tabletop_rules")


@quick_init
@frozen
class Chair:
    """A seat and who has it. `bot` is a level in words, and `own` says if it is this screen's.

    Its person may be the `host`, and is `connected` if `Room.note_presence` was told so.
    """

    name: str
    role: str | None
    emblem: str | None
    bot: str | None
    left: bool
    away: bool
    own: bool
    host: bool
    connected: bool


@quick_init
@frozen
class Sentence:
    """A report in words, with its number in the feed. The words may be empty.

    It is `by_bot` if it tells of a move that a bot made for one of the screen's own people.
    """

    number: int
    report: Report
    text: str
    by_bot: bool = False


@quick_init
@frozen
class Move:
    """A legal event, with what to type for it and what to touch in the picture.

    Each of `touches` is the id of a piece to tap, or of a piece and the one to put it on. `picks`
    are the name and value of each thing more to choose, and `label` says what the move does.
    """

    seat: int
    event: Event
    words: tuple[str, ...]
    touches: tuple[tuple[str, ...], ...]
    picks: tuple[tuple[str, str], ...]
    label: str


class Screen:
    """What those `users` are shown of a room as it stands. It holds no secret of another's.

    A user with no seat is a spectator. So are several who share the screen, and they get their
    `moves` only in a game for `one_screen`. Each part is made when it is first read, so make a new
    screen after each change. The parts from `snapshot` on need a match, in play or finished.
    Unless moves are `typed` at it, its words have no short names, such as `2S` for a card.

    >>> room = Room()
    >>> room.open("u1", "Ann", "black-cat")
    >>> Screen(room, ["u1"]).room_status
    '2 more players or bots are needed.'
    """

    def __init__(
        self, room: Room, users: Iterable[str] = (), *, language: str = "en", typed: bool = True
    ) -> None:
        check_kind("room", room, Room, "a Room")
        self._room = room
        self._inside = inside = room._inside
        self._code = language
        self._is_typed = typed
        self._first: Screen | None = None
        self._users = _checked_users(users)
        self._own: list[int] = []
        self._playing: list[int] = []
        for seat, player in enumerate(inside.state.players):
            if player.user in self._users:
                self._own.append(seat)
                self._playing += [] if player.left else [seat]
        #: Whose secrets it shows.
        self._viewer = self._own[0] if len(self._own) == len(self._playing) == 1 else None

    # The room.

    @property
    def seats(self) -> tuple[int, ...]:
        """The seats of its users."""
        return tuple(self._own)

    @property
    def title(self) -> str:
        """The game's."""
        return self._spoken.name(self._room.game.title)

    @property
    def how_to_play(self) -> str:
        """As `text.how_to_play`."""
        return how_to_play(self._room.game, self._code)

    @property
    def room_status(self) -> str:
        """What a lobby waits for, or why a room has closed or a match was cut short."""
        room = self._room
        if room.stage is RoomStage.LOBBY:
            return _still_needed(room.game.seat_range, len(room.players), self._spoken)
        if room.ending is None or room.ending is Ending.PLAYED_OUT:
            return ""
        return language(self._code).tell(why_ended(room.stage, room.ending))

    @property
    def chairs(self) -> tuple[Chair, ...]:
        """Who has each seat."""
        room = self._room
        game = room.game
        state = self._inside.state
        roles = dict(enumerate(map(self._spoken.name, game.default_players)))
        host = state.hosts_seat()
        return tuple(
            Chair(
                name=player.name,
                role=roles.get(seat),
                emblem=game.artist.emblem(seat),
                bot=None if player.user else self._spoken.name(player.bot or room.levels[0]),
                left=player.left,
                away=player.away,
                own=seat in self._own,
                host=seat == host,
                connected=player.user in state.connected,
            )
            for seat, player in enumerate(room.players)
        )

    @lazy
    def lobby(self) -> Lobby | None:
        """What can be chosen, or `None` outside a lobby."""
        if self._first and self._first._code == self._code:
            return self._first.lobby
        return _lobby.lobby(self._room, self._code) if self._room.stage is RoomStage.LOBBY else None

    def request_in_words(self, request: SeatRequest) -> str:
        """One of the room's `seat_requests`, and whom it waits for, if that is others."""
        spoken = self._spoken
        _ = spoken.gettext
        players = self._room.players
        holder = players[request.seat]
        if claims_to_be(request.name, holder):
            asks = _("A new device asks for the seat of {whom}.", whom=holder.name)
        else:
            asks = _("{who} asks for the seat of {whom}.", who=request.name, whom=holder.name)
        if not request.awaited or set(request.awaited) & set(self._own):
            return asks
        awaited = spoken.listed([players[seat].name for seat in request.awaited])
        return f"{asks} {_('Waiting for {who}.', who=awaited)}"

    @property
    def news_cursor(self) -> int:
        """The next `since` for `news_of_seats` and `news_of_time`."""
        return self._inside.state.news_count

    def news_of_seats(self, since: int) -> tuple[str, ...]:
        """Which seats have changed hands of late, in any process."""
        return self._news(since, Topic.ADMITTED, Topic.MOVED, Topic.REMOVED)

    def news_of_time(self, since: int) -> tuple[str, ...]:
        """Who has been late of late, in any process."""
        return self._news(since, Topic.LATE, Topic.DEFAULTED)

    # The match.

    @lazy
    def snapshot(self) -> Snapshot[Event, View, Outcome]:
        """The match as far as it has been shown, with the whole feed."""
        return self._sight.snapshot(self._viewer, since=0)

    @lazy
    def scene(self) -> Scene[Any]:
        """What the game's words and pictures are made from."""
        sight = self._sight
        view = sight.match._recalled(sight.view(self._viewer), sight.feed(self._viewer))
        return scene_in(sight.match, view, self._viewer, self._spoken)

    @lazy
    def time_left(self) -> float | None:
        """As `Room.time_left`."""
        return self._first.time_left if self._first else self._room.time_left

    @property
    def stage(self) -> Stage:
        """The referee's, or `over` once the match has ended."""
        is_playing = self._inside.state.stage is RoomStage.PLAYING
        return self._sight.stage if is_playing else Stage.OVER

    @lazy
    def to_act(self) -> tuple[int, ...]:
        """The seats that may act now, be they people's or bots'."""
        return self._first.to_act if self._first else self._sight.seats

    @property
    def is_a_race(self) -> bool:
        """Whether the phase on show is one."""
        return self._sight.is_a_race

    @property
    def status(self) -> str:
        """Whom the match waits for, or how it has ended."""
        scene = self.scene
        sight = self._sight
        if sight.outcome:
            return told(sight.match, sight.outcome, scene)
        if sight.stage is Stage.OVER:
            return ""
        if sight.stage is Stage.PAUSED:
            return scene.gettext("The game is paused.")
        seats = self.to_act
        if scene.viewer in seats:
            return scene.gettext("Your move!")
        if own := [seat for seat in seats if seat in self._playing and self.legal.get(seat)]:
            return scene.gettext("{who}: your move!", who=scene.names(own))
        if seats:
            return scene.gettext("Waiting for {who}.", who=scene.names(seats))
        return scene.gettext("Watch the table.")

    @property
    def view_in_parts(self) -> tuple[str, ...]:
        """The view in words: the game's own, which may be empty, and then its variants' lines."""
        own, *added = view_lines(self._sight.match, self.scene)
        return (own, *filter(None, added))

    @property
    def view(self) -> str:
        """The view in words."""
        return "\n".join(filter(None, self.view_in_parts))

    def tell(self, report: Report, *, as_you: bool = True) -> str:
        """One of its reports, in words. Without `as_you`, its own seat is called by its name."""
        scene = self.scene if as_you else attrs.evolve(self.scene, viewer=None)
        return told(self._sight.match, report, scene)

    def sentences(self, since: int) -> tuple[Sentence, ...]:
        """The feed from that number on. A fleeting report is in it only while it is the last."""
        feed = self.snapshot.feed
        match = self._sight.match
        stood_in = _stand_ins.numbers_in_feed(self._inside.state, self._own, self._viewer)
        sentences = []
        for number in range(checked_since(since), len(feed)):
            report = feed[number]
            if not report.fleeting or number == len(feed) - 1:
                by_bot = number in stood_in and not isinstance(report, Ended)
                sentences.append(Sentence(number, report, told(match, report, self.scene), by_bot))
        return tuple(sentences)

    @lazy
    def legal(self) -> dict[int, tuple[Event, ...]]:
        """What each of its seats may play now."""
        if self._viewer is not None:
            return {self._viewer: self.snapshot.legal}
        shared = self._playing if self._playing and self._room.game.one_screen else ()
        return {seat: self._sight.legal(seat) for seat in shared}

    @property
    def moves(self) -> tuple[Move, ...]:
        """All that is `legal`, with its words and touches."""
        if not any(self.legal.values()):
            return ()
        ties = self.picture.ties if self.picture else {}
        picks = self.picture.picks if self.picture else {}
        moves = []
        for seat, legal in self.legal.items():
            labels = deeds_of(self._sight.match, self.scene, legal)
            for event, words, label in zip(legal, self.commands(legal), labels, strict=True):
                touches = tuple(map(ids_of, ties.get(event, ())))
                own = picks.get(event)
                if own is None:
                    own = [] if touches else [("", word) for word in words[1:]]
                moves.append(Move(seat, event, words, touches, tuple(own), label))
        return tuple(moves)

    @lazy
    def picture(self) -> Picture | None:
        """The table, or `None` if its artist fails."""
        game = self._sight.match._game
        legal = [*chain(*self.legal.values())]
        scene = self.scene
        try:
            picture = picture_of(game, scene, self.snapshot.feed, legal)
        except Exception:
            _log.exception("The picture of %s failed, so the table has only words.", game.name)
            return None
        speed = self._inside.state.speed
        return picture if speed == 1 else attrs.evolve(picture, seconds=picture.seconds / speed)

    @lazy
    def coming(self) -> tuple[Event, ...]:
        """What its one seat may play once the decision is open, for a front end that is slow."""
        room = self._room
        if self._viewer is None or room.stage is not RoomStage.PLAYING:
            return ()
        is_shown = room.referee._sheet.was_open or room.referee._showing.done
        return room.match.legal(self._viewer) if is_shown else ()

    @property
    def hint(self) -> str:
        """What its one seat can type, of what is `coming`."""
        return hint_in(self._sight.match, self.scene, self.coming, is_over=self.stage is Stage.OVER)

    def commands(self, events: Iterable[Event]) -> list[tuple[str, ...]]:
        """As `text.commands`."""
        scene = self.scene
        if not self._is_typed:
            scene = evolve(scene, language=self._inside.spoken(self._code))
        return commands_of(self._sight.match, scene, events)

    @property
    def has_secrets(self) -> bool:
        """Whether others must not see it: it has more than a spectator's, or a sealed choice."""
        match = self._room.match
        seats = self._playing
        if match._game.chart.phases[match.state.phase].sealed and {*seats} & {*match.to_act}:
            return True
        if any(secrets(match, match.state, seats).values()):
            return True
        public, *own = [getattr(view_now(match, seat), "table", None) for seat in (None, *seats)]
        return any(table != public for table in own)

    def _beside(self, users: Iterable[str], language: str) -> "Screen":
        """Another screen at the same moment. What is the same on both is worked out once."""
        other = Screen(self._room, users, language=language, typed=self._is_typed)
        other._first = self
        return other

    @lazy
    def _sight(self) -> Sight:
        return self._first._sight if self._first else self._inside.sight()

    @lazy
    def _spoken(self) -> Translator:
        spoken = self._inside.spoken(self._code)
        return spoken if self._is_typed else spoken.for_touch

    def _news(self, since: int, *topics: Topic) -> tuple[str, ...]:
        if since == self._inside.state.news_count:
            return ()
        news = [each for each in self._inside.state.news if each.number >= since]
        return tuple(
            news_in_words(each.topic, each.name, language(self._code))
            for each in news
            if each.topic in topics and each.user in (None, *self._users)
        )


def _checked_users(users: Any) -> list[str]:
    given = list(users) if hasattr(users, "__iter__") and not isinstance(users, str) else [users]
    for user in given:
        check_kind("each of users", user, str, "a user's id")
    return given


def news_in_words(topic: Topic, name: str, spoken: Translator) -> str:
    _ = spoken.gettext
    match topic:
        case Topic.LATE:
            return _("{who} is late, so a bot plays.", who=name)
        case Topic.DEFAULTED:
            return _("{who} says nothing.", who=name)
        case Topic.ADMITTED:
            return _("{who} has been given the seat.", who=name)
        case Topic.MOVED:
            return _("The seat of {whom} is now on another device.", whom=name)
        case Topic.REMOVED:
            return _("{who} has been removed from the table by its host.", who=name)


def secrets(
    match: Match[SomeGame], state: State[Any], seats: Sequence[int]
) -> dict[int, list[tuple[str, object]]]:
    """For each seat, the fields of its view that are not as a spectator sees them."""
    public = match._view_at(state, None)
    names, values_of = _fields_of(cast(type, type(public)))
    known = values_of(public)
    found: dict[int, list[tuple[str, object]]] = {}
    for seat in seats:
        view = match._view_at(state, seat)
        if type(view) is not type(public):
            found[seat] = [("view", view)]
        elif (own := values_of(view)) == known:
            found[seat] = []
        else:
            found[seat] = [(names[at], each) for at, each in enumerate(own) if each != known[at]]
    return found


@cache
def _fields_of(view: Any) -> tuple[list[str], Callable[[View], tuple[object, ...]]]:
    names = [field.name for field in attrs.fields(view) if field.name != "seat"]
    return names, attrgetter(*names)


def public_among(match: Match[SomeGame], events: Iterable[Event]) -> list[Event]:
    """Those of which others may see that they are on offer."""
    is_sealed = match._game.chart.phases[match.state.phase].sealed
    return [] if is_sealed else [event for event in events if not event.secret_choice]


@lru_cache(maxsize=256)
def how_to_play(game: SomeGame, code: str) -> str:
    return text.how_to_play(game, language=code)


def _still_needed(seats: range, count: int, spoken: Translator) -> str:
    if count in seats:
        return spoken.gettext("Ready to start.")
    return spoken.ngettext(
        "{count} more player or bot is needed.",
        "{count} more players or bots are needed.",
        min(each for each in seats if each > count) - count,
    )
