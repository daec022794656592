"""A locked room as it is loaded and saved: its state, its referee and its clock."""

import logging
from contextlib import suppress
from functools import partial

from attrs import evolve

from .. import Match
from ..core import SomeGame
from ..live import Referee
from . import _matches, _results, _seat_requests
from ._errors import Damaged, Refused, Unplayable
from ._matches import Matches
from ._results import PastMatch
from ._settings import Settings
from ._stages import STAGES, Ending, RoomStage
from ._state import Standing, State, dump, load
from ._store import RoomRow, Transaction

_log = logging.getLogger("tabletop_rules")

#: A lobby in which nothing happens closes after this many deadlines.
_LINGER = 10
#: After an outage of this many seconds, the players need all their time again.
LONG_OUTAGE = 120


class StoredRoom:
    """With `afresh`, what was stored is put aside."""

    def __init__(
        self,
        store: Transaction,
        row: RoomRow,
        settings: Settings,
        matches: Matches,
        now: float,
        *,
        afresh: bool = False,
    ) -> None:
        self.row = row
        self.now = now
        self.version = row.version
        #: Whether its transaction is still open.
        self.is_locked = True
        self._store = store
        self._settings = settings
        self._matches = matches
        self.state = State() if afresh else load(row.state, State)
        self._members = None if afresh else self.state.members()
        self._length = self.state.length
        self._referee: Referee[SomeGame] | None = None
        self._finished: Match[SomeGame] | None = None
        #: The seconds by which the clock has been set back since the room was saved.
        self.set_back = row.at - now if row.at - now > settings.pace else 0
        if self.set_back and self.state.due is not None:
            self.state.due -= self.set_back
        if self.set_back:
            _seat_requests.forget_presence(self.state, now)
        if self.set_back and self.is_running and not self.fault():
            self.restart_clock(afresh=False)

    @property
    def is_running(self) -> bool:
        return self.state.stage is RoomStage.PLAYING and not self.state.paused

    @property
    def referee(self) -> Referee[SomeGame]:
        """That of the match being played, or of one that has finished in this transaction."""
        if not self._referee:
            if self.state.stage is not RoomStage.PLAYING:
                raise Refused("not-playing", "No game is being played here.")
            self._referee = self._matches.take(self._store, self.state)
            self._referee.pace = self._settings.pace
            self._referee.deadline = self.deadline
            for seat in self._referee.people:
                if not self.state.players[seat].user:  # An operator has removed them.
                    self._referee.leave(seat, self.now)
        return self._referee

    @property
    def loaded(self) -> Referee[SomeGame] | None:
        """The referee, if it is at hand without a replay."""
        return self._referee

    @property
    def match(self) -> Match[SomeGame]:
        if self._referee or self.state.stage is not RoomStage.FINISHED:
            return self.referee.match
        if not self._finished:
            self._finished = self._matches.load(self._store, self.state)
        return self._finished

    def past_matches(self) -> list[PastMatch]:
        rows = [row for row in self._store.matches_of(self.row.number) if row.ended is not None]
        past = []
        for row in rows:
            with suppress(Damaged):
                past.append(_results.past_match(row, self.row.name))
        return past

    def replay(self, token: str) -> Match[SomeGame]:
        return self._matches.replay(self._store, token)

    @property
    def deadline(self) -> float:
        return self.state.deadline or self._settings.deadline

    @property
    def due(self) -> float | None:
        if self.state.stuck:
            return min(self.row.at, self.now)  # A host that can play it must find it at once.
        if self._referee and self.is_running:
            return self._referee.due
        return self.state.due

    @property
    def next_tick(self) -> float | None:
        times = self.due, _seat_requests.due(self.state, self.now)
        return min((time for time in times if time is not None), default=None)

    def game(self, seats: int | None = None) -> SomeGame:
        return self._matches.game(self.state, seats)

    def score(self) -> list[Standing]:
        in_play = self.state.token if self.state.stage is RoomStage.PLAYING else None
        return _results.score(self._store, self.row.number, in_play)

    def fault(self) -> Unplayable | None:
        """Why the lobby or match cannot go on, if so. It is logged once."""
        state = self.state
        try:
            if state.stage is RoomStage.LOBBY:
                self.game()
            elif state.stage is RoomStage.PLAYING:
                self.referee  # noqa: B018
        except Unplayable as fault:
            if not state.stuck:
                self._tell(logging.ERROR, "cannot be played. %s", fault)
            state.stuck = True
            return fault
        state.stuck = False
        return None

    def restart_clock(self, *, afresh: bool) -> None:
        """Go on from now with the time that was left, or `afresh` with all of it."""
        if self.state.stage is RoomStage.LOBBY and afresh:
            self.state.due = self.now + _LINGER * self._settings.deadline
        elif self.is_running:
            self.referee.pause(self.now)
            self.referee.resume(self.now, afresh=afresh)
        elif self.state.paused and afresh:
            self.referee.resume(self.now, afresh=True)
            self.referee.pause(self.now)

    def stand_still(self, since: float, until: float) -> None:
        """Let none of the time between count against anyone."""
        if until <= since or self.fault():
            return
        _seat_requests.forget_presence(self.state, until)
        if self.is_running:
            self.referee.pause(since)
            self.referee.resume(until, afresh=until - since >= LONG_OUTAGE)
        elif self.state.due is not None:
            self.state.due += until - since

    def opened(self, state: State) -> None:
        """Put a new lobby in place of what was there."""
        state.stage = self.state.stage
        if not STAGES.fire("open", state):
            raise Refused("playing", "A game is being played here.")
        self.state = state
        self._length = 0
        self._referee = self._finished = None
        for seat in range(len(state.players)):
            self.seated(seat)
        self._store.drop_old_keys(self.row.number, self.now)
        self._tell(logging.INFO, "opened for %s.", state.game)

    def seated(self, seat: int) -> None:
        """Note under which name a user has sat down."""
        player = self.state.players[seat]
        if player.user:
            self._store.add_name(self.row.number, self.state.token, player.user, player.name)

    def continued_as(self, user: str, successor: str) -> None:
        """Make a user's past in this room another's."""
        self._store.change_user(self.row.number, user, successor)
        _results.change_user(self._store, self.row.number, user, successor)

    def started(self) -> None:
        state = self.state
        settings = self._settings
        game = self.game(len(state.players))
        STAGES.fire("start", state)
        match = _matches.begin(self._store, self.row.number, state, game, self.now)
        bots = {seat: player.bot for seat, player in enumerate(state.players) if not player.user}
        self._referee = Referee(
            match,
            bots,
            now=self.now,
            deadline=self.deadline,
            pace=settings.pace,
            self_paced=settings.self_paced,
        )
        self._tell(logging.INFO, "started %s with %d seats.", state.game, game.seats)

    def renamed(self, seat: int, name: str) -> None:
        """Give a seat of the match in play another name."""
        self._flush()
        state = self.state
        player = self.state.players[seat]
        _matches.rename(self._store, state.token, {player.name: name})
        state.players[seat] = evolve(player, name=name)
        self._referee = None

    def keep_result(self) -> None:
        """Store the result, if the rules have decided the match in play."""
        if outcome := self.referee.match.outcome:
            _results.decide(self._store, self.state.token, self.state.players, outcome)

    def ended(self, ending: Ending) -> None:
        """A match that has been decided is played out, whatever cuts its showing short."""
        state = self.state
        if state.stage is RoomStage.PLAYING:
            with suppress(Unplayable):
                self.keep_result()
            if _results.end(self._store, state.token, state.players, self.now):
                ending = Ending.PLAYED_OUT
        self._flush()
        if not STAGES.fire("end", state):
            raise Refused("not-open", "There is no game here.")
        state.ending = ending
        state.due = None
        state.referee = ""
        state.paused = False
        state.stuck = False
        state.silences = []
        if state.stage is RoomStage.CLOSED:
            state.asking = []
        _seat_requests.follow_holders(state)
        self._tell(logging.INFO, "ended %s: %s.", state.game, ending)

    def save(self, due: float | None, chat: str | None = None) -> None:
        """Write what has changed. `due` is when the front end next wants the room ticked."""
        state = self.state
        row = self.row
        self._flush()
        columns = {"state": dump(state), "due": due, "chat": row.chat if chat is None else chat}
        if self.set_back or any(getattr(row, name) != value for name, value in columns.items()):
            at = min(row.at, self.now) if state.stuck else self.now  # Such a room is idle.
            self.version = row.version + 1
            self._store.save_room(row.number, **columns, version=self.version, at=at)
        if state.members() != self._members:
            self._store.set_members(row.number, state.members(), self.now)
        if self._referee and state.stage is RoomStage.PLAYING:
            kept = state.token, self._referee, state.length, state.referee
            self._store.afterwards.append(partial(self._matches.keep, *kept))

    def give_back(self) -> None:
        """After a failure, keep the match in memory if nothing was played on it."""
        if self._referee and not self._referee.match.entries_since(self._length):
            self._matches.keep(self.state.token, self._referee, self._length, saved="")

    def _flush(self) -> None:
        state = self.state
        if self._referee and state.stage is RoomStage.PLAYING:
            _matches.extend(self._store, state, self._referee.match)
            state.referee = self._referee.dumps(record=False)
            state.due = self._referee.due if self.is_running else state.due

    def _tell(self, level: int, what: str, *values: object) -> None:
        """Log a line, if the transaction commits. It names no user, and holds no secret."""
        line = partial(_log.log, level, f"The room %r {what}", self.row.name, *values)
        self._store.afterwards.append(line)
