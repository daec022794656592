"""A room: what the people at one table may ask for, from its lobby to the last rematch."""

from collections.abc import Iterable, Mapping
from typing import Any, NoReturn, cast

from attrs import evolve

from .. import Match, Snapshot, UsageError, catalog, to_data
from ..core import N_, Event, Outcome, SomeGame, View
from ..core._errors import as_int, check_kind
from ..core._game.setup import variant_data
from ..records._json import check_plain
from . import _archive, _options, _seat_requests, _seating, _seats
from ._archive import InMemory, PastMatch, Standing
from ._errors import Refused, check_id
from ._notices import Notice
from ._proceedings import Proceedings
from ._question import Question
from ._referee import Referee
from ._room_state import Player, RoomState
from ._seat_requests import SeatRequest
from ._settings import BotOffers, Offer, settings
from ._sheet import checked_speed, seconds
from ._stages import IN_USE, Ending, RoomStage

DAY = 24 * 3600
SHORTEST_DEADLINE = 5
_WITH_SEATS = (*IN_USE, RoomStage.FINISHED)


class _PutAway:
    """The inside of a stored room outside its block."""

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

    def __init__(
        self,
        *,
        games: Iterable[Offer] | None = None,
        deadline: float | None = 120,
        pace: float = 3,
        own_bots: BotOffers | None = None,
        now: float = 0,
        lag: float = 0,
        draws: bool = False,
    ) -> None:
        options = settings(games, deadline, pace, own_bots, lag=lag, draws=draws)
        self._inside = Proceedings(options, RoomState(), InMemory(), seconds("now", now))
        self.name = ""
        self.version = 0

    @property
    def now(self) -> float:
        """The time of the calls that follow, in seconds. `Rooms` sets it for you."""
        return self._inside.now

    @now.setter
    def now(self, now: float) -> None:
        self._inside.now = seconds("now", now)

    @property
    def stage(self) -> RoomStage:
        """Whether it is closed, a lobby, playing or finished."""
        return self._inside.state.stage

    @property
    def ending(self) -> Ending | None:
        """Why it is closed or finished."""
        return self._inside.state.ending

    @property
    def players(self) -> tuple[Player, ...]:
        """Who has each seat."""
        return tuple(self._inside.state.players)

    @property
    def deadline(self) -> float | None:
        """A person's seconds for a decision, or `None` if they may take for ever."""
        return self._inside.deadline

    @property
    def speed(self) -> float:
        """As `Referee.speed`."""
        return self._inside.state.speed

    @property
    def due(self) -> float | None:
        """When `advance` next has work, or `None` if only another call can give it some."""
        return self._inside.due(think=True)

    @property
    def time_left(self) -> float | None:
        """As `Referee.time_left`, or `None` if no match is being played."""
        inside = self._inside
        playing = inside.state.stage is RoomStage.PLAYING
        return inside.in_play().time_left(inside.now) if playing else None

    @property
    def game(self) -> SomeGame:
        """The game and its variants. In a lobby it has the fewest seats that it takes."""
        if match := self._inside.match:
            return match.game
        self._require(*_WITH_SEATS)
        return self._inside.game()

    @property
    def levels(self) -> tuple[str, ...]:
        """The bots that `add_bot` takes: the game's, with its usual one first, and the app's."""
        return self._inside.settings.levels(self.game)

    @property
    def variants(self) -> tuple[Mapping[str, object], ...]:
        """The variants, as `set_variants` takes them."""
        return tuple(dict(variant) for variant in self._inside.state.variants)

    @property
    def options(self) -> Mapping[str, object]:
        """The options that are not at their defaults, as `set_options` takes them."""
        return dict(self._inside.state.options)

    @property
    def match(self) -> Match[SomeGame]:
        """The match that is being played or has finished, with every secret. Only read it."""
        return self._inside.latest_match()

    @property
    def referee(self) -> Referee[SomeGame]:
        """The referee of the match being played, for its `stage` and `awaited`. Only read it."""
        return self._inside.in_play()

    def seat_of(self, user: str) -> int | None:
        """A user's seat, or `None`."""
        check_id("user", user)
        return self._inside.state.seat_of(user)

    def is_run_by(self, user: str) -> bool:
        """Whether a user is the host: the opener, or the next person once they have left."""
        state = self._inside.state
        seat = self.seat_of(user)
        return user == state.watcher or (seat is not None and seat == state.hosts_seat())

    def score(self) -> tuple[Standing, ...]:
        """Everyone's wins over the room's matches, most first. No `unscored_seats` count."""
        return tuple(_archive.score(self.past_matches(), self._inside.settings.games))

    def past_matches(self) -> tuple[PastMatch, ...]:
        """The matches that have finished or were stopped, oldest first."""
        return tuple(self._inside.archive.past())

    def last_match(self, id: str | None = None) -> Match[SomeGame] | None:
        """A copy of the latest of the `past_matches`, or of the one with that id, if any."""
        ids = [each.id for each in self.past_matches() if id in (None, each.id)]
        return self._inside.archive.replay(ids[-1]) if ids else None

    def snapshot(
        self, user: str | None, since: int | None = None
    ) -> Snapshot[Event, View, Outcome]:
        """What a user has been shown of the match. With no seat, or one left, as a spectator."""
        if user is not None:
            check_id("user", user)
        return self._inside.sight().snapshot(self._inside.state.viewer(user), since)

    # The lobby.

    def open(
        self,
        user: str,
        name: str,
        game: str,
        variants: Iterable[Mapping[str, object] | str] = (),
        options: Mapping[str, object] | None = None,
        *,
        watch: bool = False,
    ) -> None:
        """Open a lobby, with the user in seat 0, or with no seat if they only `watch`.

        Variants and options are as for `create`.
        """
        check_id("user", user)
        check_kind("game", game, str, "a game's name")
        old = self._inside.state
        if old.stage is RoomStage.LOBBY and {*old.members(), old.watcher or user} != {user}:
            raise Refused("lobby", "A table is open here.")
        if game not in self._inside.settings.games:
            raise UsageError(f"The games on offer are {', '.join(self._inside.settings.games)}.")
        check_kind("name", name, str, "a string")
        players = [] if watch else [Player(_seating.free_name(name, []), user)]
        chosen = self._variants(game, variants)
        deadline = old.deadline if user in old.members() else None
        state = RoomState(game=game, variants=chosen, players=players, deadline=deadline)
        state.options = self._options(game, chosen, options) if options is not None else {}
        state.watcher = user if watch else None
        self._inside.open(state)

    def reopen(self) -> None:
        """Open a lobby that has `expired` again, as it was."""
        old = self._inside.state
        if self.stage is RoomStage.LOBBY:
            return
        self._require(RoomStage.CLOSED)
        if old.ending is not Ending.EXPIRED:
            raise Refused("closed", N_("The table has been closed."))
        self._inside.game_for(None)
        players = [player for player in old.players if not player.left]
        self._inside.open(evolve(old.again(players), barred=old.barred))

    def rematch(self, user: str, *, same_seats: bool = False) -> None:
        """Open a lobby with everyone a seat further on, or in the `same_seats`.

        Bots replace any who left or are away.
        """
        self._require(RoomStage.FINISHED)
        self._check_user(user)
        old = self._inside.state
        players = [evolve(p, left=False, away=False) if p.user == user else p for p in old.players]
        if user != old.watcher:
            _seating.playing_seat(players, user)
        self._inside.game_for(None)
        players = players if same_seats else [players[-1], *players[:-1]]
        self._inside.open(old.again(_seating.staying(players)))

    def set_variants(self, user: str, variants: Iterable[Mapping[str, object] | str]) -> None:
        """Replace the lobby's variants."""
        self._in_lobby(user)
        state = self._inside.state
        chosen = self._variants(self._inside.state.game, variants)
        most = self._inside.settings.game(state.game, None, chosen, state.options).seat_range[-1]
        if len(state.players) > most:
            raise UsageError(N_("Those variants take at most {count} players.", count=most))
        state.variants = chosen
        self._inside.languages = {}
        self._inside.stirred()

    def set_options(self, user: str, options: Mapping[str, object]) -> None:
        """Replace the lobby's options. Those that are left out have their defaults."""
        self._in_lobby(user)
        state = self._inside.state
        state.options = self._options(state.game, state.variants, options)
        self._inside.stirred()

    def add_bot(self, user: str, level: str | None = None) -> None:
        """Seat a bot of one of the `levels`, or the usual one."""
        self._in_lobby(user)
        game = self.game
        players = self._inside.state.players
        if level is not None and level not in self.levels:
            raise UsageError(f"The bots are {', '.join(self.levels)}.")
        if len(players) >= game.seat_range[-1]:
            raise Refused("full", N_("Every seat is taken."))
        players.append(_seating.new_bot(level, players))
        self._inside.stirred()

    def remove_bot(self, user: str, seat: int | None = None) -> None:
        """Take a bot out of the lobby: the one in that seat, or the last."""
        self._in_lobby(user)
        seats = [each for each in _seating.bots_seats(self.players) if seat in (None, each)]
        if not seats:
            raise Refused("no-bot", N_("There is no bot to remove."))
        del self._inside.state.players[seats[-1]]
        self._inside.stirred()

    def swap(self, user: str, seat: int) -> None:
        """Change places in the lobby with whoever has that seat."""
        self._in_lobby(user)
        own = self._seat(user)
        players = self._inside.state.players
        self._check_seat(seat)
        players[own], players[seat] = players[seat], players[own]
        self._inside.stirred()

    def start(self, user: str) -> None:
        """Begin the match."""
        self._in_lobby(user)
        seats = self.game.seat_range
        if len(self.players) not in seats:
            more = min(count for count in seats if count > len(self.players))
            raise Refused("too-few", N_("It takes {count} players.", count=more))
        names = [player.name for player in self.players]
        self._inside.begin(Match(self._inside.game_for(len(names)), names))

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
            own = self._inside.sit_down(user, name, seat)
        self._check_user(user)
        self._inside.play_on(own, is_new=is_new)
        self._inside.stirred()
        return own

    def leave(self, user: str) -> None:
        """Give up a seat. In a match a bot stands in, and after one no rematch seats the user."""
        self._require(*_WITH_SEATS)
        self._inside.vacate(self._seat(user))

    def kick(self, seat: int) -> None:
        """Put a person out, for the rest of this game. The caller checks who may do this."""
        self._require(*_WITH_SEATS)
        self._check_seat(seat)
        if not self.players[seat].user:
            raise Refused("bot", N_("That is a bot."))
        self._inside.put_out(seat)

    def stop(self, user: str | None) -> None:
        """Close the lobby, or stop the match, which keeps any result. `None` is an admin."""
        if user is not None:
            self._check_part(user)
        self._inside.end(Ending.STOPPED)

    # Seats for users whom nobody vouches for.

    @property
    def seat_requests(self) -> tuple[SeatRequest, ...]:
        """The requests that wait for an answer, oldest first."""
        return tuple(_seat_requests.waiting(self._inside.state, self.now))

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
            self._inside.check_undecided()
        _seat_requests.add(self._inside.state, user, name, as_int(seat), self.now)

    def seat_lost_by(self, user: str) -> int | None:
        """The seat that a user lost to a request while they were gone, and may `take_back`."""
        check_id("user", user)
        return _seats.seat_lost_by(self._inside.state, user)

    def take_back(self, user: str) -> None:
        """Return to the `seat_lost_by` that user, with nobody's agreement."""
        if (seat := self.seat_lost_by(user)) is None:
            raise Refused("no-seat", N_("You have no seat in this game."))
        self._inside.moved(_seats.take_back(self._inside.state, user, seat))

    def answer(self, user: str, request: str, *, agree: bool) -> None:
        """Agree to the request of that id, or turn it down, as its own user may too."""
        state = self._inside.state
        asking = next((each for each in state.asking if each.id == request), None)
        if not asking:
            return
        if agree or user != asking.user:
            self._seat(user)
        if not agree:
            state.asking.remove(asking)
        elif user not in asking.agreed:
            asking.agreed.append(user)
        self._inside.settle_requests()

    def note_presence(self, users: Iterable[str], *, connected: bool) -> None:
        """Say who is connected, or no longer is. Say it again after each change to the room.

        Those who are not count as gone after ten seconds. A request ends if its user is gone.
        """
        state = self._inside.state
        told = set(users)
        there = {*state.connected, *told} if connected else set(state.connected) - told
        state.connected = sorted(there.intersection(state.members()))
        _seat_requests.note_presence(state, told, self.now, connected=connected)

    def offer_seat(self, user: str) -> str:
        """A secret code with which to go on as another user. It is good once, for ten minutes."""
        self._require(*_WITH_SEATS)
        self._seat(user)
        return _seats.offer(self._inside.state, user, self.now)

    def claim_seat(self, user: str, code: str) -> int:
        """Take the seat that a code was made for, with its name and wins, and return it."""
        self._require(*_WITH_SEATS)
        self._check_newcomer(user, "")
        check_kind("code", code, str, "a string")
        seated = _seats.claim(self._inside.state, user, code, self.now)
        self._inside.moved(seated)
        return seated.seat

    # The match.

    def play(
        self,
        user: str,
        event: Event,
        *,
        key: str | None = None,
        prompt: str | None = None,
        took: float | None = None,
    ) -> bool:
        """A person's move, as `Referee.submit`."""
        self._inside.in_play()
        seat = self._seat(user)
        if key is not None:
            check_id("key", key)
        return self._inside.play(seat, event, key, prompt, took)

    def set_deadline(self, user: str, seconds: float) -> None:
        """Set a person's time, up to a day, from the next decision on. A rematch keeps it."""
        self._require(*IN_USE)
        self._check_part(user)
        seconds = as_int(seconds)
        if not (isinstance(seconds, int | float) and SHORTEST_DEADLINE <= seconds <= DAY):
            raise UsageError(
                N_(
                    "A deadline is from {least} to {most} seconds.",
                    least=SHORTEST_DEADLINE,
                    most=DAY,
                )
            )
        self._inside.state.deadline = seconds
        if self.stage is RoomStage.PLAYING:
            self.referee.deadline = seconds
        self._inside.stirred()

    def set_speed(self, user: str, speed: float) -> None:
        """Set the table's `speed`, at once. A rematch keeps it."""
        self._require(*IN_USE)
        self._check_part(user)
        self._inside.state.speed = checked_speed(speed)
        if self.stage is RoomStage.PLAYING:
            self.referee.speed = speed
        self._inside.stirred()

    def pause(self, user: str) -> None:
        """Stop every clock. A match that stays paused for a day is stopped."""
        referee = self.referee
        self._check_part(user)
        if self._inside.state.paused:
            raise Refused("paused", N_("The game is paused."))
        referee.pause(self.now)
        self._inside.state.paused = True
        self._inside.state.due = self.now + DAY

    def resume(self, user: str) -> None:
        """Go on after a pause."""
        referee = self.referee
        self._check_part(user)
        if not self._inside.state.paused:
            raise Refused("not-paused", N_("The game is not paused."))
        referee.resume(self.now)
        self._inside.state.paused = False
        self._inside.stirred()

    def advance(self, *, think: bool = True) -> tuple[Notice, ...]:
        """Do what the passing of time has made due, as `Referee.advance`.

        A bot thinks in this call, unless `think` is false. A tick of `Rooms` never waits for one.
        """
        return self._inside.advance(think=think)

    def question(self) -> Question | None:
        """As `Referee.question`. Meanwhile, `advance` at the referee's `due_while_thinking`."""
        inside = self._inside
        return self.referee.question() if inside.is_running and not inside.fault else None

    def answer_for_bot(self, question: Question, event: Event | None) -> tuple[Notice, ...]:
        """As `Referee.answer`."""
        return self._inside.refereed(lambda referee: referee.answer(question, event, self.now))

    def give_up(self, question: Question) -> tuple[Notice, ...]:
        """As `Referee.give_up`."""
        return self._inside.refereed(lambda referee: referee.give_up(question, self.now))

    def stand_still(self, since: float, until: float) -> None:
        """Let none of the time between count against anyone, as after an outage.

        If `until` is the earlier, the clock has been set back.
        """
        self._inside.stand_still(since, until)

    # The checks that those share.

    def _require(self, *stages: RoomStage) -> None:
        if self.stage not in stages:
            raise Refused(self.stage.value, f"That cannot be done while the room is {self.stage}.")

    def _seat(self, user: str) -> int:
        self._check_user(user)
        return _seating.playing_seat(self.players, user)

    def _check_user(self, user: str) -> None:
        check_id("user", user)
        if user in self._inside.state.barred:
            raise Refused("barred", N_("You have no seat in this game, and cannot join it again."))

    def _check_newcomer(self, user: str, name: str) -> None:
        self._check_user(user)
        check_kind("name", name, str, "a string")
        if (own := self.seat_of(user)) is not None:
            raise Refused("seated", N_("You have seat {seat}.", seat=own))

    def _check_part(self, user: str) -> None:
        """They have a seat, or have opened the table to watch."""
        check_id("user", user)
        if user != self._inside.state.watcher:
            self._seat(user)

    def _in_lobby(self, user: str) -> None:
        self._require(RoomStage.LOBBY)
        self._check_part(user)

    def _check_seat(self, seat: object) -> None:
        if type(as_int(seat)) is not int or seat not in range(len(self.players)):
            raise UsageError(f"The seats are 0 to {len(self.players) - 1}.")

    def _variants(self, game: str, given: Iterable[Any]) -> list[dict[str, Any]]:
        """Variants as they are stored, once they are known to go together."""
        made = catalog.create(game, variants=given, extra=self._inside.settings.extra).variants
        stored = [variant_data(variant) for variant in made]
        check_plain(stored, "variants")
        return stored

    def _options(
        self, game: str, variants: Iterable[Mapping[str, object]], given: Mapping[str, object]
    ) -> dict[str, Any]:
        """Options as they are stored, once it is known that a table can be laid with them."""
        settings = self._inside.settings
        _options.check(settings.games[game], given)
        try:
            made = catalog.create(game, None, variants, extra=settings.extra, options=given)
            made.initial()
        except (ArithmeticError, LookupError, ValueError) as error:
            if isinstance(error, UsageError):
                raise
            raise UsageError(N_("The game cannot be played with those options.")) from error
        stored: Any = to_data(made._setup.changed_options)
        check_plain(stored, "options")
        return dict(stored)


def around(inside: Proceedings, name: str, version: int) -> Room:
    """A room that storage has loaded."""
    room = Room.__new__(Room)
    room._inside = inside
    room.name = name
    room.version = version
    return room


def put_away(room: Room) -> None:
    """Whoever still has that object can reach nothing through it, nor keep it alive."""
    room._inside = cast(Proceedings, _PutAway())
