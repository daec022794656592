"""What follows in a room from what people do, and from the passing of time."""

import secrets
from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve

from .. import Match, RecordError, UsageError, to_data
from ..core import N_, Event, Outcome, SomeGame
from ..core._game.setup import variant_data
from ..match._history import Told
from ..text._language import Translator, language_of
from . import _seat_requests, _seats, _sight, _stand_ins
from ._archive import Archive
from ._errors import Refused
from ._notices import Away, Late, Notice
from ._referee import Referee
from ._room_state import News, Player, RoomState, Topic
from ._seats import Seated
from ._settings import Settings
from ._sheet import earliest
from ._sight import Sight
from ._stages import IN_USE, ROOM_STAGES, Ending, RoomStage, Stage

#: After an outage of this many seconds, the players need all their time again.
LONG_OUTAGE = 120
#: A match stops after this many missed deadlines in a row, once every person has missed one.
_SILENCES = 4
#: A lobby in which nothing happens closes after this many deadlines.
_LINGER = 10
#: The seconds for which news waits for screens that are behind.
_NEWS_LIFE = 60


class Proceedings:
    """The inside of a `Room`, which checks who may ask for what. Storage fills it and saves it."""

    def __init__(self, settings: Settings, state: RoomState, archive: Archive, now: float) -> None:
        self.settings = settings
        self.state = state
        self.archive = archive
        self.now = now
        #: It stays after its match has ended, for chat to tell the last steps.
        self.referee: Referee[SomeGame] | None = None
        self.match: Match[SomeGame] | None = None
        #: Why the game cannot be played here, if so.
        self.fault: Exception | None = None
        #: What has been played since the match began, or the room was loaded.
        self.played: list[Told] = []
        self.languages: dict[str, Translator] = {}

    # How things stand.

    @property
    def deadline(self) -> float | None:
        return self.state.deadline or self.settings.deadline

    @property
    def is_running(self) -> bool:
        return self.state.stage is RoomStage.PLAYING and not self.state.paused

    def game(self) -> SomeGame:
        """In a lobby it has the fewest seats that it takes."""
        state = self.state
        seats = None if state.stage in (RoomStage.CLOSED, RoomStage.LOBBY) else len(state.players)
        return self.game_for(seats)

    def game_for(self, seats: int | None) -> SomeGame:
        state = self.state
        try:
            return self.settings.game(state.game, seats, state.variants, state.options)
        except UsageError as error:
            raise self.fault or error from None

    def in_play(self) -> Referee[SomeGame]:
        if self.state.stage is not RoomStage.PLAYING:
            raise Refused("not-playing", "No game is being played here.")
        if not self.referee:
            assert self.fault
            raise self.fault
        return self.referee

    def latest_match(self) -> Match[SomeGame]:
        if self.match and not self.fault:
            return self.match
        if self.state.stage is not RoomStage.FINISHED:
            return self.in_play().match
        self.game()
        self.match = self.match or self.archive.replay(self.state.token)
        return self.match

    def sight(self) -> Sight:
        if self.state.stage is RoomStage.PLAYING:
            return self.in_play()._sight()
        return _sight.of_an_ended(self.latest_match())

    def spoken(self, code: str) -> Translator:
        """A language with the game's catalogs, which all its screens ask for."""
        if code not in self.languages:
            self.languages[code] = language_of(self.match.game if self.match else self.game(), code)
        return self.languages[code]

    def due(self, *, think: bool) -> float | None:
        """Without `think`, a bot's move that is left to another is not due."""
        return earliest(self._clock_due(think=think), _seat_requests.due(self.state, self.now))

    def check_undecided(self) -> None:
        if self.state.stage is RoomStage.PLAYING and self.latest_match().outcome:
            raise Refused("finished", N_("The game is over."))

    # From stage to stage.

    def open(self, lobby: RoomState) -> None:
        self._enter(lobby)
        for player in lobby.players:
            if player.user:
                self.archive.seated(lobby.token, player)
        self.stirred()

    def begin(self, match: Match[SomeGame], seed: int | None = None) -> None:
        state = self.state
        options = self.settings
        bots = {seat: player.bot for seat, player in enumerate(state.players) if not player.user}
        self.referee = Referee(
            match,
            bots,
            now=self.now,
            deadline=self.deadline,
            pace=options.pace,
            self_paced=options.self_paced,
            seed=seed,
            own_bots=options.bots_for(match.game, bots.values()),
            speed=state.speed,
            lag=options.lag,
            draws=options.draws,
        )
        self.match = match
        self.played = list(self.referee._latest)
        ROOM_STAGES.fire("start", state)
        self.archive.begun(state.token, match, self.now)
        self.archive.changed_stage(state)
        self._review()

    def take_up(self, match: Match[SomeGame], players: Sequence[Player], seed: int | None) -> None:
        """Begin with a match that has been made elsewhere. It may have bots alone."""
        game = match.game
        if self.state.stage is not RoomStage.LOBBY:
            variants = [variant_data(variant) for variant in game.variants]
            options: Any = to_data(game._setup.changed_options)
            self._enter(RoomState(game=game.name, variants=variants, options=options))
        self.state.players = list(players)
        self.begin(match, seed)

    def end(self, ending: Ending) -> None:
        """A match that has been decided is played out, whatever cuts its showing short."""
        state = self.state
        if state.stage is RoomStage.PLAYING:
            self._keep_result()
            if self.archive.ended(state.token, state.players, self.now):
                ending = Ending.PLAYED_OUT
        if not ROOM_STAGES.fire("end", state):
            raise Refused("not-open", "There is no game here.")
        state.ending = ending
        state.due = None
        state.paused = False
        state.silences = []
        if state.stage is RoomStage.CLOSED:
            state.asking = []
        _seat_requests.follow_holders(state)
        self.archive.changed_stage(state)

    # What people do.

    def play(
        self, seat: int, event: Event, key: str | None, prompt: str | None, took: float | None
    ) -> bool:
        referee = self.in_play()
        try:
            played = referee.submit(seat, event, self.now, key=key, prompt=prompt, took=took)
        except RecordError:
            self.end(Ending.RECORD_FULL)
            return False
        if played:
            self.played += referee._latest
            self.stirred()
        return played

    def sit_down(self, user: str, name: str, seat: int | None) -> int:
        """Seat a newcomer: in a free chair, or else in a bot's or a leaver's."""
        state = self.state
        if state.stage is RoomStage.LOBBY and len(state.players) < self.game().seat_range[-1]:
            seated = _seats.in_a_free_chair(state, user, name)
        else:
            self.check_undecided()
            seated = _seats.in_anothers_chair(state, user, name, seat)
        self._note(seated)
        return seated.seat

    def play_on(self, seat: int, *, is_new: bool) -> None:
        """Have a seat's person play it. A decision that awaits one who `is_new` starts afresh."""
        if self.state.stage is not RoomStage.PLAYING:
            return
        players = self.state.players
        players[seat] = evolve(players[seat], left=False, away=False)
        referee = self.in_play()
        referee.join(seat, self.now)
        if is_new and seat in referee.awaited:
            self.start_afresh()

    def moved(self, seated: Seated) -> None:
        """A seat's person is there, as another user."""
        self._note(seated)
        self.play_on(seated.seat, is_new=False)
        self.stirred()

    def vacate(self, seat: int) -> None:
        state = self.state
        if state.stage is RoomStage.PLAYING:
            self.in_play().leave(seat, self.now)
        if state.stage is RoomStage.LOBBY:
            del state.players[seat]
        else:
            state.players[seat] = evolve(state.players[seat], left=True)
        self.stirred()

    def put_out(self, seat: int) -> None:
        player = self.state.players[seat]
        assert player.user
        _seats.bar(self.state, player.user)
        if self.state.watcher == player.user:
            self.state.watcher = None
        self._tell(Topic.REMOVED, player.name, player.user)
        self.vacate(seat)

    def settle_requests(self) -> None:
        """Seat those to whom everyone has agreed, and drop the requests that come to nothing."""
        state = self.state
        if not state.asking:
            return
        if state.stage is not RoomStage.PLAYING or self.latest_match().outcome:
            _seat_requests.follow_holders(state)
        _seat_requests.drop_abandoned(state, self.now)
        while seated := _seats.grant_a_request(state, self.now):
            self._tell(Topic.ADMITTED, state.players[seated.seat].name)
            self._note(seated)
            self.play_on(seated.seat, is_new=True)

    def stirred(self) -> None:
        """A person has done something."""
        state = self.state
        state.silences = []
        if state.viewer(state.host) is None:
            seat = state.hosts_seat()
            state.host = None if seat is None else state.players[seat].user
        if state.stage is RoomStage.PLAYING:
            self._review()
            return
        self.settle_requests()
        if state.stage is RoomStage.LOBBY and (state.members() or state.watcher):
            self.start_afresh()
        elif state.stage is RoomStage.LOBBY:
            self.end(Ending.ABANDONED)

    # What time does.

    def advance(self, *, think: bool) -> tuple[Notice, ...]:
        if self.state.stage is RoomStage.PLAYING and self._is_deserted():
            self.end(Ending.ABANDONED)  # An operator has removed the last person.
        if self.fault and self.state.stage in IN_USE:
            return ()
        self.settle_requests()
        if (due := self._clock_due(think=think)) is None or self.now < due:
            return ()
        if not self.is_running:
            self.end(Ending.EXPIRED)
        return self.refereed(lambda referee: referee.advance(self.now, think=think))

    def refereed(
        self, call: Callable[[Referee[SomeGame]], tuple[Notice, ...]]
    ) -> tuple[Notice, ...]:
        """Make a call in which the referee may play for a seat, if the match is running."""
        if not self.is_running:
            return ()
        state = self.state
        referee = self.in_play()
        try:
            notices = call(referee)
        except RecordError:
            self.played += referee._latest
            self.end(Ending.RECORD_FULL)
            return ()
        self.played += referee._latest
        late = [notice for notice in notices if isinstance(notice, Late | Away)]
        for notice in late:
            by_default = isinstance(notice, Late) and notice.by_default
            topic = Topic.DEFAULTED if by_default else Topic.LATE
            self._tell(topic, state.players[notice.seat].name)
        _stand_ins.note(state, referee, late)
        if missing := [each.seat for each in late if referee._sheet.places[each.seat].misses]:
            state.silences.append(missing)
        self._review()
        return notices

    def stand_still(self, since: float, until: float) -> None:
        state = self.state
        if until == since or self.fault:
            return
        state.connected = []
        _seat_requests.forget_presence(state, until)
        is_long = until - since >= LONG_OUTAGE
        if self.is_running:
            referee = self.in_play()
            referee.pause(min(since, until))
            referee.resume(until, afresh=is_long)
        elif is_long and state.stage is RoomStage.LOBBY:
            self._linger_from(until)
        elif state.due is not None:
            state.due += until - since

    def start_afresh(self) -> None:
        """Give the lobby, or the open decision, all its time again."""
        if self.state.stage is RoomStage.LOBBY:
            self._linger_from(self.now)
        elif self.state.stage is RoomStage.PLAYING:
            referee = self.in_play()
            referee.pause(self.now)
            referee.resume(self.now, afresh=True)
            if self.state.paused:
                referee.pause(self.now)

    # The steps that those share.

    def _clock_due(self, *, think: bool) -> float | None:
        if not (self.is_running and self.referee):
            return self.state.due
        return self.referee.due if think else self.referee.due_while_thinking

    def _linger_from(self, now: float) -> None:
        if self.settings.deadline:
            self.state.due = now + _LINGER * self.settings.deadline

    def _enter(self, lobby: RoomState) -> None:
        """Put a new lobby in place of what was there."""
        old = self.state
        lobby.stage = old.stage
        if not ROOM_STAGES.fire("open", lobby):
            raise Refused("playing", "A game is being played here.")
        lobby.token = secrets.token_hex(8)
        lobby.news = old.news
        lobby.news_count = old.news_count
        self.state = lobby
        self.referee = None
        self.match = None
        self.fault = None
        self.languages = {}
        self.archive.changed_stage(lobby)

    def _note(self, seated: Seated) -> None:
        """Bring the match and the archive into line with a seat's new holder."""
        state = self.state
        player = state.players[seated.seat]
        former = seated.former
        is_playing = state.stage is RoomStage.PLAYING
        if former and former.user and player.user and former.name == player.name:
            self.archive.passed_on(former.user, player.user)
        elif former and is_playing:
            self.latest_match()._rename([each.name for each in state.players])
            self.archive.renamed(state.token, former.name, player.name)
        if former and former.user and is_playing:
            self._tell(Topic.MOVED, former.name, former.user)
        self.archive.seated(state.token, player)

    def _tell(self, topic: Topic, name: str, user: str | None = None) -> None:
        state = self.state
        recent = [each for each in state.news if abs(self.now - each.at) < _NEWS_LIFE]
        state.news = [*recent, News(state.news_count, self.now, topic, name, user)]
        state.news_count += 1

    def _review(self) -> None:
        """Note who is away or has been let in, and finish a match that is over or deserted."""
        state = self.state
        referee = self.in_play()
        self._keep_result()
        people = referee.people
        for seat, player in enumerate(state.players):
            away = bool(player.user) and not player.left and seat not in people
            if away != player.away:
                state.players[seat] = evolve(player, away=away)
        if people:  # Or there would be nobody whose agreement is needed.
            self.settle_requests()
        if referee.stage is Stage.OVER:
            self.end(Ending.PLAYED_OUT)
        elif (not people or self._are_silent(people)) and not self._is_a_show():
            self.end(Ending.ABANDONED)

    def _are_silent(self, people: Sequence[int]) -> bool:
        silences = self.state.silences
        return len(silences) >= _SILENCES and set().union(*silences) >= set(people)

    def _is_deserted(self) -> bool:
        return not any(self.state.members().values()) and not self._is_a_show()

    def _is_a_show(self) -> bool:
        """Whether no person has ever had a seat in the match."""
        return not any(player.user or player.left for player in self.state.players)

    def _keep_result(self) -> None:
        if self.match and (outcome := self.match.outcome):
            plain = Outcome(outcome.winners, outcome.reason)
            self.archive.decided(self.state.token, self.state.players, plain)
