"""A room: the people at one table, from its lobby to the last rematch."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NoReturn, cast

from attrs import evolve

from .. import Match, RecordError, Snapshot, UsageError, catalog, to_data
from ..core import N_, Event, Outcome, SomeGame, View
from ..core._errors import as_int, check_kind
from ..core._game.setup import variant_data
from ..match._history import Told
from ..records._json import check_plain
from ..text._language import Translator, language_of
from . import _archive, _seat_requests, _seating, _seats
from ._archive import Archive, InMemory, PastMatch, Standing
from ._errors import Refused, check_id
from ._notices import Away, Late, Notice
from ._question import Question
from ._referee import Referee
from ._room_state import News, Player, RoomState, Topic
from ._seat_requests import SeatRequest
from ._seats import Seated
from ._settings import BotOffers, Offer, Settings, settings
from ._sheet import earliest, seconds
from ._stages import IN_USE, ROOM_STAGES, Ending, RoomStage, Stage

DAY = 24 * 3600
SHORTEST_DEADLINE = 5
#: After an outage of this many seconds, the players need all their time again.
LONG_OUTAGE = 120
#: A match stops after this many missed deadlines in a row, once every person has missed one.
_SILENCES = 4
#: A lobby in which nothing happens closes after this many deadlines.
_LINGER = 10
#: The seconds for which news waits for screens that are behind.
_NEWS_LIFE = 60
_NO_ARCHIVE = InMemory()
_WITH_SEATS = (*IN_USE, RoomStage.FINISHED)


class _PutAway:
    """The state of a stored room outside its block."""

    def __getattr__(self, name: str) -> NoReturn:
        raise UsageError("A room can be used only inside the block that has locked it.")


class Room:
    """A lobby, its seats and its matches. It has no clock and no database: you set `now`.

    A call that names a `user` is made on their behalf, and raises `Refused` if they may not.
    `hosting.Rooms` has the same options, and keeps rooms in a database.

    >>> room = Room()
    >>> room.open("u1", "Ann", "black-cat")
    >>> room.join("u2", "Bo")
    1
    """

    #: The front end's own id of it, if it is stored.
    name: str
    #: As `Rooms.versions` gives it. Read after the block, it counts the block's changes.
    version: int
    _match: Match[SomeGame] | None
    _languages: dict[str, Translator]

    def __init__(
        self,
        *,
        games: Iterable[Offer] | None = None,
        deadline: float | None = 120,
        pace: float = 3,
        own_bots: BotOffers | None = None,
        now: float = 0,
    ) -> None:
        options = settings(games, deadline, pace, own_bots)
        self._hold(options, RoomState(), InMemory(), now)

    @property
    def now(self) -> float:
        """The time of the calls that follow, in seconds. `Rooms` sets it for you."""
        return self._now

    @now.setter
    def now(self, now: float) -> None:
        self._now = seconds("now", now)

    @property
    def stage(self) -> RoomStage:
        """Whether it is closed, a lobby, playing or finished."""
        return self._state.stage

    @property
    def ending(self) -> Ending | None:
        """Why it is closed or finished."""
        return self._state.ending

    @property
    def players(self) -> tuple[Player, ...]:
        """Who has each seat."""
        return tuple(self._state.players)

    @property
    def deadline(self) -> float | None:
        """A person's seconds for a decision, or `None` if they may take for ever."""
        return self._state.deadline or self._settings.deadline

    @property
    def due(self) -> float | None:
        """When `advance` next has work, or `None` if only another call can give it some."""
        return earliest(self._clock_due, _seat_requests.due(self._state, self._now))

    @property
    def time_left(self) -> float | None:
        """As `Referee.time_left`, or `None` if no match is being played."""
        playing = self.stage is RoomStage.PLAYING
        return self.referee.time_left(self._now) if playing else None

    @property
    def game(self) -> SomeGame:
        """The game and its variants. In a lobby it has the fewest seats that it takes."""
        if self._match:
            return self._match.game
        self._require(*_WITH_SEATS)
        return self._game(None if self.stage is RoomStage.LOBBY else len(self.players))

    @property
    def levels(self) -> tuple[str, ...]:
        """The bots that `add_bot` takes: the game's, with its usual one first, and the app's."""
        return self._settings.levels(self.game)

    @property
    def variants(self) -> tuple[Mapping[str, object], ...]:
        """The variants, as `set_variants` takes them."""
        return tuple(dict(variant) for variant in self._state.variants)

    @property
    def match(self) -> Match[SomeGame]:
        """The match that is being played or has finished, with every secret. Only read it."""
        if self._match and not self._fault:
            return self._match
        if self.stage is not RoomStage.FINISHED:
            return self.referee.match
        self._game(len(self.players))
        self._match = self._match or self._archive.replay(self._state.token)
        return self._match

    @property
    def referee(self) -> Referee[SomeGame]:
        """The referee of the match being played, for its `stage` and `awaited`. Only read it."""
        if self._state.stage is not RoomStage.PLAYING:
            raise Refused("not-playing", "No game is being played here.")
        if not self._referee:
            assert self._fault
            raise self._fault
        return self._referee

    def seat_of(self, user: str) -> int | None:
        """A user's seat, or `None`."""
        check_id("user", user)
        return self._state.seat_of(user)

    def score(self) -> tuple[Standing, ...]:
        """Everyone's wins over the room's matches, most first."""
        return tuple(_archive.score(self.past_matches()))

    def past_matches(self) -> tuple[PastMatch, ...]:
        """The matches that have finished or were stopped, oldest first."""
        self._require(*RoomStage)  # Any will do, but a room that has been put away has none.
        return tuple(self._archive.past())

    def last_match(self, id: str | None = None) -> Match[SomeGame] | None:
        """A copy of the latest of the `past_matches`, or of the one with that id, if any."""
        ids = [each.id for each in self.past_matches() if id in (None, each.id)]
        return self._archive.replay(ids[-1]) if ids else None

    def snapshot(
        self, user: str | None, since: int | None = None
    ) -> Snapshot[Event, View, Outcome]:
        """What a user has been shown of the match. With no seat, or one left, as a spectator."""
        if user is not None:
            check_id("user", user)
        return self._snapshot(self._state.viewer(user), since)

    def _snapshot(self, seat: int | None, since: int | None) -> Snapshot[Event, View, Outcome]:
        if self.stage is RoomStage.PLAYING:
            return self.referee.snapshot(seat, since)
        return evolve(self.match.snapshot(seat, since), legal=())

    # The lobby.

    def open(
        self, user: str, name: str, game: str, variants: Iterable[Mapping[str, object] | str] = ()
    ) -> None:
        """Open a lobby, with the user in seat 0. Variants are as for `create`."""
        check_id("user", user)
        check_kind("game", game, str, "a game's name")
        old = self._state
        if old.stage is RoomStage.LOBBY and set(old.members()) != {user}:
            raise Refused("lobby", "A table is open here.")
        if game not in self._settings.games:
            raise UsageError(f"The games on offer are {', '.join(self._settings.games)}.")
        check_kind("name", name, str, "a string")
        players = [Player(_seating.free_name(name, []), user)]
        chosen = self._variants(game, variants)
        deadline = old.deadline if user in old.members() else None
        self._open(RoomState(game=game, variants=chosen, players=players, deadline=deadline))

    def rematch(self, user: str) -> None:
        """Open a lobby with everyone a seat further on. Bots replace any who left or are away."""
        self._require(RoomStage.FINISHED)
        self._check_user(user)
        old = self._state
        players = [evolve(p, left=False, away=False) if p.user == user else p for p in old.players]
        _seating.playing_seat(players, user)
        self._game()
        state = RoomState(game=old.game, variants=old.variants, options=old.options)
        state.deadline = old.deadline
        state.players = _seating.moved_on(players)
        state.asking = old.asking
        state.handovers = old.handovers
        state.displaced = old.displaced
        self._open(state)

    def set_variants(self, user: str, variants: Iterable[Mapping[str, object] | str]) -> None:
        """Replace the lobby's variants."""
        self._in_lobby(user)
        state = self._state
        chosen = self._variants(self._state.game, variants)
        most = self._settings.game(state.game, None, chosen, state.options).seat_range[-1]
        if len(state.players) > most:
            raise UsageError(N_("Those variants take at most {count} players.", count=most))
        state.variants = chosen
        self._languages = {}
        self._stirred()

    def add_bot(self, user: str, level: str | None = None) -> None:
        """Seat a bot of one of the `levels`, or the usual one."""
        self._in_lobby(user)
        game = self.game
        players = self._state.players
        if level is not None and level not in self.levels:
            raise UsageError(f"The bots are {', '.join(self.levels)}.")
        if len(players) >= game.seat_range[-1]:
            raise Refused("full", N_("Every seat is taken."))
        players.append(_seating.new_bot(level, players))
        self._stirred()

    def remove_bot(self, user: str, seat: int | None = None) -> None:
        """Take a bot out of the lobby: the one in that seat, or the last."""
        self._in_lobby(user)
        seats = [each for each in _seating.bots_seats(self.players) if seat in (None, each)]
        if not seats:
            raise Refused("no-bot", N_("There is no bot to remove."))
        del self._state.players[seats[-1]]
        self._stirred()

    def swap(self, user: str, seat: int) -> None:
        """Change places in the lobby with whoever has that seat."""
        own = self._in_lobby(user)
        players = self._state.players
        self._check_seat(seat)
        players[own], players[seat] = players[seat], players[own]
        self._stirred()

    def start(self, user: str) -> None:
        """Begin the match."""
        self._in_lobby(user)
        seats = self.game.seat_range
        if len(self.players) not in seats:
            more = min(count for count in seats if count > len(self.players))
            raise Refused("too-few", N_("It takes {count} players.", count=more))
        self._begin(Match(self._game(len(self.players)), [each.name for each in self.players]))

    # Coming and going.

    def join(self, user: str, name: str, seat: int | None = None) -> int:
        """Sit down, or come back, and return the seat.

        A bot gives way at a full table. During a match a latecomer takes a bot's or a leaver's
        seat: `seat`, if that is given. If anyone can be a new user, call `ask_for_seat` then.
        """
        self._require(*IN_USE)
        own = self.seat_of(user)
        is_new = own is None
        if own is None or not (self.players[own].left or self.players[own].away):
            self._check_newcomer(user, name)
            own = self._sit_down(user, name, seat)
        self._check_user(user)
        if self.stage is RoomStage.PLAYING:
            self._play_on(own, is_new=is_new)
        self._stirred()
        return own

    def leave(self, user: str) -> None:
        """Give up a seat. In a match a bot stands in, and after one no rematch seats the user."""
        self._require(*_WITH_SEATS)
        self._vacate(self._seat(user))

    def kick(self, seat: int) -> None:
        """Put a person out, for the rest of this game. The caller checks who may do this."""
        self._require(*_WITH_SEATS)
        self._check_seat(seat)
        if not (user := self.players[seat].user):
            raise Refused("bot", N_("That is a bot."))
        _seats.bar(self._state, user)
        self._vacate(seat)

    def stop(self, user: str | None) -> None:
        """Close the lobby, or stop the match, which keeps any result. `None` is an admin."""
        if user is not None:
            self._seat(user)
        self._end(Ending.STOPPED)

    # Seats for users whom nobody vouches for.

    @property
    def seat_requests(self) -> tuple[SeatRequest, ...]:
        """The requests that wait for an answer, oldest first."""
        return tuple(_seat_requests.waiting(self._state, self.now))

    def ask_for_seat(self, user: str, name: str, seat: int | None = None) -> None:
        """Ask for any seat in the match, or else for a bot's or a leaver's.

        The user gets it once everyone who is playing has agreed. Under its holder's name, they are
        the same person on another device, and can ask in a lobby or after a match too.
        """
        self._require(*_WITH_SEATS)
        self._check_newcomer(user, name)
        if seat is not None:
            self._check_seat(seat)
        if seat is None or not _seat_requests.claims_to_be(name, self.players[seat]):
            self._require(RoomStage.PLAYING)
            self._check_undecided()
        _seat_requests.add(self._state, user, name, as_int(seat), self.now)

    def seat_lost_by(self, user: str) -> int | None:
        """The seat that a user lost to a request while they were gone, and may `take_back`."""
        check_id("user", user)
        return _seats.seat_lost_by(self._state, user)

    def take_back(self, user: str) -> None:
        """Return to the `seat_lost_by` that user, with nobody's agreement."""
        if (seat := self.seat_lost_by(user)) is None:
            raise Refused("no-seat", N_("You have no seat in this game."))
        self._moved(_seats.take_back(self._state, user, seat))

    def answer(self, user: str, request: str, *, agree: bool) -> None:
        """Agree to the request of that id, or turn it down, as its own user may too."""
        state = self._state
        asking = next((each for each in state.asking if each.id == request), None)
        if not asking:
            return
        if agree or user != asking.user:
            self._seat(user)
        if not agree:
            state.asking.remove(asking)
        elif user not in asking.agreed:
            asking.agreed.append(user)
        self._settle_requests()

    def note_presence(self, users: Iterable[str], *, connected: bool) -> None:
        """Say who is connected, or no longer is, whenever there are `seat_requests`.

        Those who are not count as gone after ten seconds. A request ends if its user is gone.
        """
        _seat_requests.note_presence(self._state, set(users), self.now, connected=connected)

    def offer_seat(self, user: str) -> str:
        """A secret code with which to go on as another user. It is good once, for ten minutes."""
        self._require(*_WITH_SEATS)
        self._seat(user)
        return _seats.offer(self._state, user, self.now)

    def claim_seat(self, user: str, code: str) -> int:
        """Take the seat that a code was made for, with its name and wins, and return it."""
        self._require(*_WITH_SEATS)
        self._check_newcomer(user, "")
        check_kind("code", code, str, "a string")
        seated = _seats.claim(self._state, user, code, self.now)
        self._moved(seated)
        return seated.seat

    # The match.

    def play(
        self, user: str, event: Event, *, key: str | None = None, prompt: str | None = None
    ) -> bool:
        """A person's move, as `Referee.submit`."""
        referee = self.referee
        seat = self._seat(user)
        if key is not None:
            check_id("key", key)
        try:
            played = referee.submit(seat, event, self.now, key=key, prompt=prompt)
        except RecordError:
            self._end(Ending.RECORD_FULL)
            return False
        if played:
            self._played += referee._latest
            self._stirred()
        return played

    def set_deadline(self, user: str, seconds: float) -> None:
        """Set a person's time, up to a day, from the next decision on. A rematch keeps it."""
        self._require(*IN_USE)
        self._seat(user)
        seconds = as_int(seconds)
        if not (isinstance(seconds, int | float) and SHORTEST_DEADLINE <= seconds <= DAY):
            raise UsageError(
                N_(
                    "A deadline is from {least} to {most} seconds.",
                    least=SHORTEST_DEADLINE,
                    most=DAY,
                )
            )
        self._state.deadline = seconds
        if self.stage is RoomStage.PLAYING:
            self.referee.deadline = seconds
        self._stirred()

    def pause(self, user: str) -> None:
        """Stop every clock. A match that stays paused for a day is stopped."""
        referee = self.referee
        self._seat(user)
        if self._state.paused:
            raise Refused("paused", N_("The game is paused."))
        referee.pause(self.now)
        self._state.paused = True
        self._state.due = self.now + DAY

    def resume(self, user: str) -> None:
        """Go on after a pause."""
        referee = self.referee
        self._seat(user)
        if not self._state.paused:
            raise Refused("not-paused", N_("The game is not paused."))
        referee.resume(self.now)
        self._state.paused = False
        self._stirred()

    def advance(self, *, think: bool = True) -> tuple[Notice, ...]:
        """Do what the passing of time has made due, as `Referee.advance`.

        A bot thinks in this call, unless `think` is false. A tick of `Rooms` never waits for one.
        """
        if self.stage is RoomStage.PLAYING and self._is_deserted():
            self._end(Ending.ABANDONED)  # An operator has removed the last person.
        if self._fault and self.stage in IN_USE:
            return ()
        self._settle_requests()
        if (due := self._clock_due) is None or self.now < due:
            return ()
        if not self._is_running:
            self._end(Ending.EXPIRED)
            return ()
        return self._refereed(lambda: self.referee.advance(self.now, think=think and self._thinks))

    def question(self) -> Question | None:
        """As `Referee.question`. Meanwhile, `advance` at the referee's `due_while_thinking`."""
        return self.referee.question() if self._is_running and not self._fault else None

    def answer_for_bot(self, question: Question, event: Event | None) -> tuple[Notice, ...]:
        """As `Referee.answer`."""
        if not self._is_running:
            return ()
        return self._refereed(lambda: self.referee.answer(question, event, self.now))

    def give_up(self, question: Question) -> tuple[Notice, ...]:
        """As `Referee.give_up`."""
        if not self._is_running:
            return ()
        return self._refereed(lambda: self.referee.give_up(question, self.now))

    def stand_still(self, since: float, until: float) -> None:
        """Let none of the time between count against anyone, as after an outage.

        If `until` is the earlier, the clock has been set back.
        """
        state = self._state
        if until == since or self._fault:
            return
        _seat_requests.forget_presence(state, until)
        is_long = until - since >= LONG_OUTAGE
        if self._is_running:
            self.referee.pause(min(since, until))
            self.referee.resume(until, afresh=is_long)
        elif is_long and state.stage is RoomStage.LOBBY:
            self._linger_from(until)
        elif state.due is not None:
            state.due += until - since

    # For the library's own front ends and storage.

    def _hold(self, options: Settings, state: RoomState, archive: Archive, now: float) -> None:
        self.name = ""
        self.version = 0
        self.now = now
        self._settings = options
        self._state = state
        self._archive = archive
        #: It stays after its match has ended, for chat to tell the last steps.
        self._referee: Referee[SomeGame] | None = None
        self._match = None
        #: Why the game cannot be played here, if so.
        self._fault: Exception | None = None
        #: Whether `advance` asks the bots, or leaves their questions open.
        self._thinks = True
        #: What has been played since the match began, or the room was loaded.
        self._played: list[Told] = []
        self._languages = {}

    def _put_away(self) -> None:
        """Whoever still has this object can reach nothing through it, nor keep it alive."""
        self._state = cast(RoomState, _PutAway())
        self._referee = None
        self._match = None
        self._played = []
        self._archive = _NO_ARCHIVE

    def _take_up(self, match: Match[SomeGame], players: Sequence[Player], seed: int | None) -> None:
        """Begin with a match that has been made elsewhere. It may have bots alone."""
        game = match.game
        if self.stage is not RoomStage.LOBBY:
            variants = [variant_data(variant) for variant in game.variants]
            options: Any = to_data(game._setup.changed_options)
            self._enter(RoomState(game=game.name, variants=variants, options=options))
        self._state.players = list(players)
        self._begin(match, seed)

    def _spoken(self, code: str) -> Translator:
        """A language with the game's catalogs, which all its screens ask for."""
        if code not in self._languages:
            self._languages[code] = language_of(self.game, code)
        return self._languages[code]

    def _start_afresh(self) -> None:
        """Give the open decision all its time again."""
        if self.stage is RoomStage.LOBBY:
            self._linger_from(self.now)
        elif self._is_running:
            self.referee.pause(self.now)
            self.referee.resume(self.now, afresh=True)
        elif self._state.paused:
            self.referee.resume(self.now, afresh=True)
            self.referee.pause(self.now)

    def _end(self, ending: Ending) -> None:
        """A match that has been decided is played out, whatever cuts its showing short."""
        state = self._state
        if state.stage is RoomStage.PLAYING:
            self._keep_result()
            if self._archive.ended(state.token, state.players, self.now):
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
        self._archive.changed_stage(state)

    # The steps that those share.

    @property
    def _is_running(self) -> bool:
        return self._state.stage is RoomStage.PLAYING and not self._state.paused

    @property
    def _clock_due(self) -> float | None:
        if not (self._is_running and self._referee):
            return self._state.due
        return self._referee.due if self._thinks else self._referee.due_while_thinking

    def _linger_from(self, now: float) -> None:
        if self._settings.deadline:
            self._state.due = now + _LINGER * self._settings.deadline

    def _game(self, seats: int | None = None) -> SomeGame:
        state = self._state
        try:
            return self._settings.game(state.game, seats, state.variants, state.options)
        except UsageError as error:
            raise self._fault or error from None

    def _require(self, *stages: RoomStage) -> None:
        if self.stage not in stages:
            raise Refused(self.stage.value, f"That cannot be done while the room is {self.stage}.")

    def _seat(self, user: str) -> int:
        self._check_user(user)
        return _seating.playing_seat(self.players, user)

    def _check_user(self, user: str) -> None:
        check_id("user", user)
        if user in self._state.barred:
            raise Refused("barred", N_("You have no seat in this game, and cannot join it again."))

    def _check_newcomer(self, user: str, name: str) -> None:
        self._check_user(user)
        check_kind("name", name, str, "a string")
        if (own := self.seat_of(user)) is not None:
            raise Refused("seated", N_("You have seat {seat}.", seat=own))

    def _in_lobby(self, user: str) -> int:
        self._require(RoomStage.LOBBY)
        return self._seat(user)

    def _check_seat(self, seat: object) -> None:
        if type(as_int(seat)) is not int or seat not in range(len(self.players)):
            raise UsageError(f"The seats are 0 to {len(self.players) - 1}.")

    def _variants(self, game: str, given: Iterable[Any]) -> list[dict[str, Any]]:
        """Variants as they are stored, once they are known to go together."""
        made = catalog.create(game, variants=given, extra=self._settings.extra).variants
        stored = [variant_data(variant) for variant in made]
        check_plain(stored, "variants")
        return stored

    def _check_undecided(self) -> None:
        if self.stage is RoomStage.PLAYING and self.match.outcome:
            raise Refused("finished", N_("The game is over."))

    def _enter(self, lobby: RoomState) -> None:
        """Put a new lobby in place of what was there."""
        old = self._state
        lobby.stage = old.stage
        if not ROOM_STAGES.fire("open", lobby):
            raise Refused("playing", "A game is being played here.")
        lobby.token = secrets.token_hex(8)
        lobby.news = old.news
        lobby.news_count = old.news_count
        self._state = lobby
        self._referee = None
        self._match = None
        self._fault = None
        self._languages = {}
        self._archive.changed_stage(lobby)

    def _open(self, lobby: RoomState) -> None:
        self._enter(lobby)
        for player in lobby.players:
            if player.user:
                self._archive.seated(lobby.token, player)
        self._stirred()

    def _begin(self, match: Match[SomeGame], seed: int | None = None) -> None:
        state = self._state
        options = self._settings
        bots = {seat: player.bot for seat, player in enumerate(state.players) if not player.user}
        self._referee = Referee(
            match,
            bots,
            now=self.now,
            deadline=self.deadline,
            pace=options.pace,
            self_paced=options.self_paced,
            seed=seed,
            own_bots=options.bots_for(match.game, bots.values()),
        )
        self._match = match
        self._played = list(self._referee._latest)
        ROOM_STAGES.fire("start", state)
        self._archive.begun(state.token, match, self.now)
        self._archive.changed_stage(state)
        self._review()

    def _sit_down(self, user: str, name: str, seat: int | None) -> int:
        """Seat a newcomer: in a free chair, or else in a bot's or a leaver's."""
        state = self._state
        if state.stage is RoomStage.LOBBY and len(state.players) < self.game.seat_range[-1]:
            seated = _seats.in_a_free_chair(state, user, name)
        else:
            self._check_undecided()
            seated = _seats.in_anothers_chair(state, user, name, seat)
        self._note(seated)
        return seated.seat

    def _note(self, seated: Seated) -> None:
        """Bring the match and the archive into line with a seat's new holder."""
        state = self._state
        player = state.players[seated.seat]
        former = seated.former
        is_playing = state.stage is RoomStage.PLAYING
        if former and former.user and player.user and former.name == player.name:
            self._archive.passed_on(former.user, player.user)
        elif former and is_playing:
            self.match._rename([each.name for each in state.players])
            self._archive.renamed(state.token, former.name, player.name)
        if former and former.user and is_playing:
            self._tell(Topic.MOVED, former.name, former.user)
        self._archive.seated(state.token, player)

    def _play_on(self, seat: int, *, is_new: bool) -> None:
        """Have a seat's person play it. A decision that awaits one who `is_new` starts afresh."""
        players = self._state.players
        players[seat] = evolve(players[seat], left=False, away=False)
        self.referee.join(seat, self.now)
        if is_new and seat in self.referee.awaited:
            self._start_afresh()

    def _moved(self, seated: Seated) -> None:
        """A seat's person is there, as another user."""
        self._note(seated)
        if self.stage is RoomStage.PLAYING:
            self._play_on(seated.seat, is_new=False)
        self._stirred()

    def _settle_requests(self) -> None:
        """Seat those to whom everyone has agreed, and drop the requests that come to nothing."""
        state = self._state
        if not state.asking:
            return
        is_playing = state.stage is RoomStage.PLAYING
        if not is_playing or self.match.outcome:
            _seat_requests.follow_holders(state)
        _seat_requests.drop_abandoned(state, self.now)
        while seated := _seats.grant_a_request(state, self.now):
            self._tell(Topic.ADMITTED, state.players[seated.seat].name)
            self._note(seated)
            if is_playing:
                self._play_on(seated.seat, is_new=True)

    def _tell(self, topic: Topic, name: str, user: str | None = None) -> None:
        state = self._state
        recent = [each for each in state.news if abs(self.now - each.at) < _NEWS_LIFE]
        state.news = [*recent, News(state.news_count, self.now, topic, name, user)]
        state.news_count += 1

    def _refereed(self, call: Callable[[], tuple[Notice, ...]]) -> tuple[Notice, ...]:
        """Make a call in which the referee may play for a seat."""
        state = self._state
        try:
            notices = call()
        except RecordError:
            self._played += self.referee._latest
            self._end(Ending.RECORD_FULL)
            return ()
        self._played += self.referee._latest
        late = [notice for notice in notices if isinstance(notice, Late | Away)]
        for notice in late:
            by_default = isinstance(notice, Late) and notice.by_default
            self._tell(
                Topic.DEFAULTED if by_default else Topic.LATE, self.players[notice.seat].name
            )
        if late:
            state.silences.append([notice.seat for notice in late])
        self._review()
        return notices

    def _vacate(self, seat: int) -> None:
        players = self._state.players
        if self.stage is RoomStage.PLAYING:
            self.referee.leave(seat, self.now)
        if self.stage is RoomStage.LOBBY:
            del players[seat]
        else:
            players[seat] = evolve(players[seat], left=True)
        self._stirred()

    def _stirred(self) -> None:
        """A person has done something."""
        state = self._state
        state.silences = []
        if state.stage is not RoomStage.PLAYING:
            self._settle_requests()
        if state.stage is RoomStage.PLAYING:
            self._review()
        elif state.stage is RoomStage.LOBBY and state.members():
            self._start_afresh()
        elif state.stage is RoomStage.LOBBY:
            self._end(Ending.ABANDONED)

    def _review(self) -> None:
        """Note who is away or has been let in, and finish a match that is over or deserted."""
        state = self._state
        self._keep_result()
        people = self.referee.people
        for seat, player in enumerate(state.players):
            away = bool(player.user) and not player.left and seat not in people
            if away != player.away:
                state.players[seat] = evolve(player, away=away)
        if people:  # Or there would be nobody whose agreement is needed.
            self._settle_requests()
        silent = {seat for late in state.silences for seat in late}
        are_silent = len(state.silences) >= _SILENCES and silent >= set(people)
        if self.referee.stage is Stage.OVER:
            self._end(Ending.PLAYED_OUT)
        elif (are_silent or not people) and not self._is_a_show():
            self._end(Ending.ABANDONED)

    def _is_deserted(self) -> bool:
        return not any(self._state.members().values()) and not self._is_a_show()

    def _is_a_show(self) -> bool:
        """Whether no person has ever had a seat in the match."""
        return not any(player.user or player.left for player in self._state.players)

    def _keep_result(self) -> None:
        if self._match and (outcome := self._match.outcome):
            plain = Outcome(outcome.winners, outcome.reason)
            self._archive.decided(self._state.token, self._state.players, plain)
