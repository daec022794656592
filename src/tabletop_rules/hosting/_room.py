"""What can be done in a room."""

import secrets
from collections.abc import Iterable, Mapping
from typing import Any

from attrs import evolve

from .. import Match, RecordError, Snapshot, UsageError, bots, catalog
from ..core import N_, Event, Outcome, SomeGame, View
from ..core._errors import as_int, check_kind
from ..core._game.setup import variant_data
from ..live import Away, Late, Notice, Referee, Stage
from . import _seat_requests, _seating, _seats
from ._errors import Refused, check_id
from ._results import PastMatch
from ._seat_requests import SeatRequest
from ._settings import Settings
from ._stages import IN_USE, Ending, RoomStage
from ._state import Player, Standing, State
from ._stored_room import StoredRoom

#: A match stops after this many missed deadlines in a row, once every person has missed one.
_SILENCES = 4
DAY = 24 * 3600
SHORTEST_DEADLINE = 5


class Room:
    """One room, locked for one transaction. `Rooms.lock` gives it.

    A call that names a `user` is made on their behalf, and raises `Refused` if they may not.
    """

    def __init__(self, stored: StoredRoom, settings: Settings) -> None:
        self._locked = stored
        self._settings = settings

    @property
    def name(self) -> str:
        """The front end's own id of the room."""
        return self._stored.row.name

    @property
    def version(self) -> int:
        """As `Rooms.versions` gives it. Read after the block, it counts the block's changes."""
        return self._locked.version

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
    def deadline(self) -> float:
        """A person's seconds for a decision."""
        return self._stored.deadline

    @property
    def time_left(self) -> float | None:
        """As `Referee.time_left`, or `None` if no match is being played."""
        playing = self.stage is RoomStage.PLAYING
        return self.referee.time_left(self._stored.now) if playing else None

    @property
    def game(self) -> SomeGame:
        """The game and its variants. In a lobby it has the fewest seats that it takes."""
        self._require(RoomStage.LOBBY, RoomStage.PLAYING, RoomStage.FINISHED)
        return self._stored.game(None if self.stage is RoomStage.LOBBY else len(self.players))

    @property
    def variants(self) -> tuple[Mapping[str, object], ...]:
        """The variants, as `set_variants` takes them."""
        return tuple(dict(variant) for variant in self._state.variants)

    @property
    def match(self) -> Match[SomeGame]:
        """The match that is being played or has finished, with every secret. Only read it."""
        return self._stored.match

    @property
    def referee(self) -> Referee[SomeGame]:
        """The referee of the match being played, for its `stage` and `awaited`. Only read it."""
        return self._stored.referee

    def seat_of(self, user: str) -> int | None:
        """A user's seat, or `None`."""
        check_id("user", user)
        return self._state.seat_of(user)

    def score(self) -> tuple[Standing, ...]:
        """Everyone's wins over the room's matches, most first."""
        return tuple(self._stored.score())

    def past_matches(self) -> tuple[PastMatch, ...]:
        """The matches that have finished or were stopped, oldest first."""
        return tuple(self._stored.past_matches())

    def last_match(self, id: str | None = None) -> Match[SomeGame] | None:
        """A copy of the latest of the `past_matches`, or of the one with that id, if any."""
        ids = [each.id for each in self.past_matches() if id in (None, each.id)]
        return self._stored.replay(ids[-1]) if ids else None

    def snapshot(
        self, user: str | None, since: int | None = None
    ) -> Snapshot[Event, View, Outcome]:
        """What a user has been shown of the match. With no seat, or one left, as a spectator."""
        if user is not None:
            check_id("user", user)
        seat = self._state.viewer(user)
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
        self._open(State(game=game, variants=chosen, players=players, deadline=deadline))

    def rematch(self, user: str) -> None:
        """Open a lobby with everyone a seat further on. Bots replace any who left or are away."""
        self._require(RoomStage.FINISHED)
        self._check_user(user)
        old = self._state
        players = [evolve(p, left=False, away=False) if p.user == user else p for p in old.players]
        _seating.playing_seat(players, user)
        self._stored.game()
        state = State(game=old.game, variants=old.variants, deadline=old.deadline)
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
        game = catalog.create(state.game, variants=chosen, extra=self._settings.extra)
        most = game.seat_range[-1]
        if len(state.players) > most:
            raise UsageError(N_("Those variants take at most {count} players.", count=most))
        state.variants = chosen
        self._stirred()

    def add_bot(self, user: str, level: str | None = None) -> None:
        """Seat a bot of one of the game's levels, or its usual one."""
        self._in_lobby(user)
        game = self.game
        players = self._state.players
        if level is not None and level not in bots.names(game):
            raise UsageError(f"The bots are {', '.join(bots.names(game))}.")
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
        self._stored.started()
        self._review()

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
            own = _seats.sit_down(self._stored, user, name, seat)
        self._check_user(user)
        if self.stage is RoomStage.PLAYING:
            _seats.play_on(self._stored, own, is_new=is_new)
        self._stirred()
        return own

    def leave(self, user: str) -> None:
        """Give up a seat. In a match a bot stands in, and after one no rematch seats the user."""
        self._require(RoomStage.LOBBY, RoomStage.PLAYING, RoomStage.FINISHED)
        self._vacate(self._seat(user))

    def kick(self, seat: int) -> None:
        """Put a person out, for the rest of this game. The caller checks who may do this."""
        self._require(RoomStage.LOBBY, RoomStage.PLAYING, RoomStage.FINISHED)
        self._check_seat(seat)
        if not (user := self.players[seat].user):
            raise Refused("bot", N_("That is a bot."))
        _seats.bar(self._state, user)
        self._vacate(seat)

    def stop(self, user: str | None) -> None:
        """Close the lobby, or stop the match, which keeps any result. `None` is an admin."""
        if user is not None:
            self._seat(user)
        self._stored.ended(Ending.STOPPED)

    # Seats for users whom nobody vouches for.

    @property
    def seat_requests(self) -> tuple[SeatRequest, ...]:
        """The requests that wait for an answer, oldest first."""
        return tuple(_seat_requests.waiting(self._state, self._stored.now))

    def ask_for_seat(self, user: str, name: str, seat: int | None = None) -> None:
        """Ask for any seat in the match, or else for a bot's or a leaver's.

        The user gets it once everyone who is playing has agreed. Under its holder's name, they are
        the same person on another device, and can ask in a lobby or after a match too.
        """
        self._require(RoomStage.LOBBY, RoomStage.PLAYING, RoomStage.FINISHED)
        self._check_newcomer(user, name)
        if seat is not None:
            self._check_seat(seat)
        if seat is None or not _seat_requests.claims_to_be(name, self.players[seat]):
            self._require(RoomStage.PLAYING)
            _seats.check_undecided(self._stored)
        _seat_requests.add(self._state, user, name, as_int(seat), self._stored.now)

    def seat_lost_by(self, user: str) -> int | None:
        """The seat that a user lost to a request while they were gone, and may `take_back`."""
        check_id("user", user)
        return _seats.seat_lost_by(self._state, user)

    def take_back(self, user: str) -> None:
        """Return to the `seat_lost_by` that user, with nobody's agreement."""
        if (seat := self.seat_lost_by(user)) is None:
            raise Refused("no-seat", N_("You have no seat in this game."))
        _seats.take_back(self._stored, user, seat)
        self._moved(seat)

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
        _seats.settle_requests(self._stored)

    def note_presence(self, users: Iterable[str], *, connected: bool) -> None:
        """Say who is connected, or no longer is, whenever there are `seat_requests`.

        Those who are not count as gone after ten seconds. A request ends if its user is gone.
        """
        _seat_requests.note_presence(self._state, set(users), self._stored.now, connected=connected)

    def offer_seat(self, user: str) -> str:
        """A secret code with which to go on as another user. It is good once, for ten minutes."""
        self._require(RoomStage.LOBBY, RoomStage.PLAYING, RoomStage.FINISHED)
        self._seat(user)
        return _seats.offer(self._stored, user)

    def claim_seat(self, user: str, code: str) -> int:
        """Take the seat that a code was made for, with its name and wins, and return it."""
        self._require(RoomStage.LOBBY, RoomStage.PLAYING, RoomStage.FINISHED)
        self._check_newcomer(user, "")
        check_kind("code", code, str, "a string")
        seat = _seats.claim(self._stored, user, code)
        self._moved(seat)
        return seat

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
            played = referee.submit(seat, event, self._stored.now, key=key, prompt=prompt)
        except RecordError:
            self._stored.ended(Ending.RECORD_FULL)
            return False
        if played:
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
        referee.pause(self._stored.now)
        self._state.paused = True
        self._state.due = self._stored.now + DAY

    def resume(self, user: str) -> None:
        """Go on after a pause."""
        referee = self.referee
        self._seat(user)
        if not self._state.paused:
            raise Refused("not-paused", N_("The game is not paused."))
        referee.resume(self._stored.now)
        self._state.paused = False
        self._stirred()

    def advance(self) -> tuple[Notice, ...]:
        """Do what the passing of time has made due, as `Rooms.tick` does."""
        stored = self._stored
        if self.stage is RoomStage.PLAYING and not any(self._state.members().values()):
            stored.ended(Ending.ABANDONED)  # An operator has removed the last person.
        if stored.fault():
            return ()
        _seats.settle_requests(stored)
        if stored.due is None or stored.now < stored.due:
            return ()
        if not stored.is_running:
            stored.ended(Ending.EXPIRED)
            return ()
        try:
            notices = self.referee.advance(stored.now)
        except RecordError:
            stored.ended(Ending.RECORD_FULL)
            return ()
        if late := [notice.seat for notice in notices if isinstance(notice, Late | Away)]:
            self._state.silences.append(late)
        self._review()
        return notices

    @property
    def _stored(self) -> StoredRoom:
        if not self._locked.is_locked:
            raise UsageError("A room can be used only inside the block that has locked it.")
        return self._locked

    @property
    def _state(self) -> State:
        return self._stored.state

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
        return [variant_data(variant) for variant in made]

    def _open(self, state: State) -> None:
        state.token = secrets.token_hex(8)
        self._stored.opened(state)
        self._stirred()

    def _moved(self, seat: int) -> None:
        """A seat's person is there, as another user."""
        if self.stage is RoomStage.PLAYING:
            _seats.play_on(self._stored, seat, is_new=False)
        self._stirred()

    def _vacate(self, seat: int) -> None:
        players = self._state.players
        if self.stage is RoomStage.PLAYING:
            self.referee.leave(seat, self._stored.now)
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
            _seats.settle_requests(self._stored)
        if state.stage is RoomStage.PLAYING:
            self._review()
        elif state.stage is RoomStage.LOBBY and state.members():
            self._stored.restart_clock(afresh=True)
        elif state.stage is RoomStage.LOBBY:
            self._stored.ended(Ending.ABANDONED)

    def _review(self) -> None:
        """Note who is away or has been let in, and finish a match that is over or deserted."""
        state = self._state
        self._stored.keep_result()
        people = self.referee.people
        for seat, player in enumerate(state.players):
            away = bool(player.user) and not player.left and seat not in people
            state.players[seat] = evolve(player, away=away)
        if people:  # Or there would be nobody whose agreement is needed.
            _seats.settle_requests(self._stored)
        silent = {seat for late in state.silences for seat in late}
        deserted = not people or (len(state.silences) >= _SILENCES and silent >= set(people))
        if self.referee.stage is Stage.OVER:
            self._stored.ended(Ending.PLAYED_OUT)
        elif deserted:
            self._stored.ended(Ending.ABANDONED)
