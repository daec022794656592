"""A locked row as a `Room`, and back. It is that room's archive too."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from .. import Match, RecordError, UsageError
from ..core import Outcome, SomeGame
from ..live import Notice, PastMatch, Player, RoomStage, _sheet
from ..live._archive import as_successor
from ..live._proceedings import Proceedings
from ..live._referee import reopened
from ..live._room import around, put_away
from ..live._room_state import RoomState
from ..live._settings import Settings
from ..live._stages import IN_USE
from . import _matches
from ._columns import dump, load
from ._errors import Damaged, NotInstalled, Unplayable
from ._memory import Kept, Memory
from ._store import RoomRow, Transaction
from ._thinking import LEASE, Thinker, Thought

_log = logging.getLogger("tabletop_rules")

#: Each process gives a referee its own. That is no change, or two would wake each other for ever.
_OWN_OPTIONS = {"pace": None, "deadline": None}


class StoredRoom:
    """With `afresh`, what was stored is put aside."""

    def __init__(
        self,
        store: Transaction,
        row: RoomRow,
        settings: Settings,
        memory: Memory,
        now: float,
        *,
        afresh: bool = False,
    ) -> None:
        self.store = store
        self.row = row
        self._settings = settings
        self._memory = memory
        #: What the front end stores of its own, and when it next wants the room ticked for that.
        self.own_text = row.chat
        self.own_due: float | None = None
        #: Whether the front end keeps the room's clocks from running.
        self.is_held = False
        #: The seconds by which the clock has been set back since the room was saved.
        self.set_back = row.at - now if row.at - now > settings.pace else 0
        self._lease = None if self.set_back else row.lease
        self._heard: Thought | None = None

        earlier, _ = store.kept.pop(row.number, (None, None))  # From this transaction.
        kept = earlier or memory.take(row.number) or Kept("", None)
        if afresh or (kept.version, kept.text) != (row.version, row.state):
            kept = Kept(kept.token, kept.match)
        self._kept = kept
        self._past = kept.past
        #: `own_text` as an object, if the front end has left one here.
        self.own = kept.own
        state = RoomState() if afresh else kept.state or load(row.state, RoomState)
        self._members = None if afresh else state.members()
        self._token = state.token
        self._length = state.length
        self._was_begun = state.stage in (RoomStage.PLAYING, RoomStage.FINISHED)
        self.inside = Proceedings(settings, state, self, _sheet.seconds("now", now))
        self.room = around(self.inside, row.name, row.version)

    @property
    def state(self) -> RoomState:
        return self.inside.state

    @property
    def was_at_hand(self) -> bool:
        """Whether this process has its match in play in memory, as it stands."""
        return self._kept.referee is not None

    @property
    def fault(self) -> Unplayable | None:
        """Why the lobby or match cannot go on, if so."""
        fault = self.inside.fault
        return fault if isinstance(fault, Unplayable) and self.state.stage in IN_USE else None

    def load_match(self) -> None:
        """Give the room its match and referee, or else its fault."""
        kept = self._kept
        if kept.referee:
            self.inside.match = kept.match
            self.inside.referee = kept.referee
        elif self.state.stage is not RoomStage.CLOSED:
            try:
                self._load()
            except Unplayable as fault:
                self.inside.fault = fault

    def note_fault(self) -> None:
        """Log a fault once, however many processes find it."""
        if self.fault and not self.state.stuck:
            self._log(logging.ERROR, "cannot be played. %s", self.fault)
        self.state.stuck = bool(self.fault)

    def unseat_the_forgotten(self) -> None:
        """An operator cannot tell the referee, since it may lack the game."""
        referee = self.inside.referee
        if referee and not self.was_at_hand:
            for seat in referee.people:
                if not self.state.players[seat].user:
                    referee.leave(seat, self.inside.now)

    def save(self) -> None:
        """Write what has changed. The room is in memory again once that has been committed."""
        room = self.room
        state = self.state
        row = self.row
        now = self.inside.now
        referee = self.inside.referee if state.stage is RoomStage.PLAYING else None
        state.stuck = bool(self.fault)
        if referee:
            self._add_entries()
            sheet = _sheet.as_data(referee._sheet)
            if sheet | _OWN_OPTIONS != state.referee | _OWN_OPTIONS:
                state.referee = sheet
                state.due = state.due if state.paused else referee.due
        elif state.stage is not RoomStage.PLAYING:
            state.referee = {}
        text = dump(state)
        due, lease = self._next_tick()
        if self.set_back or text != row.state or self.own_text != row.chat:
            at = min(row.at, now) if state.stuck else now  # Such a room is idle.
            room.version = row.version + 1
            columns = {"state": text, "chat": self.own_text, "due": due, "lease": lease}
            self.store.save_room(row.number, **columns, version=room.version, at=at)
        elif (due, lease) != (row.due, row.lease):
            self.store.save_room(row.number, due=due, lease=lease)
        if (members := state.members()) != self._members:
            self.store.set_members(row.number, members, now)
        kept = Kept(
            state.token, self.inside.match, room.version, text, state, referee, self._past, self.own
        )
        self._keep(kept, is_playing=bool(referee))

    def give_back(self) -> None:
        """After a failure, keep the match in memory if nothing was played on it."""
        match = self.inside.match
        if (
            match
            and self._was_begun
            and self.state.token == self._token
            and not match.entries_since(self._length)
        ):
            kept = Kept(self._token, match)
            is_playing = self.inside.referee is not None
            if self.row.number in self.store.written:  # Its last moves are not committed yet.
                self._keep(kept, is_playing=is_playing)
            else:
                self._memory.keep(self.row.number, kept, is_playing=is_playing)

    def put_away(self) -> None:
        """It is its room's archive, and that cycle would wait for the collector."""
        put_away(self.room)
        del self.inside

    # Its bot.

    @property
    def is_about_to_ask(self) -> bool:
        """Whether a bot is due that nobody has asked yet."""
        return self._lease is None and self._is_asking()

    def hear_bot(self, thinker: Thinker, serving_since: float) -> tuple[Notice, ...]:
        """Play the move that has come back, or give up on a bot that has had a whole deadline."""
        room = self.room
        thought = thinker.thoughts.get(self.row.number)
        if not thought or not thought.is_about(room.question()):
            return ()
        is_done = thought.answer.done()
        if not thought.has_begun.is_set():
            thought.began = self.inside.now
        if not is_done and self.inside.now < max(thought.began, serving_since) + thought.patience:
            return ()
        self._heard = thought
        self.store.afterwards.append(partial(thinker.drop, self.row.number))
        self._lease = None
        if is_done:
            return room.answer_for_bot(thought.question, thought.answer.result())
        seat = thought.question.seat
        self._log(
            logging.ERROR, "has waited a deadline for seat %d, which now plays at random.", seat
        )
        return room.give_up(thought.question)

    def ask_bot(self, thinker: Thinker) -> bool:
        """Have the bot that is due think after the commit, unless one is at it. Says if it will."""
        room = self.room
        number = self.row.number
        question = room.question()
        thought = thinker.thoughts.get(number)
        if thought is self._heard:
            thought = None
        if thought and thought.is_about(question):
            thought.renewed = self.inside.now
            thought.began = min(thought.began, self.inside.now)
            self._lease = self.inside.now + LEASE
            return False
        if thought:
            thinker.drop(number)
            self._lease = None
        if not question or (self._lease is not None and self.inside.now < self._lease):
            return False
        assert room.deadline
        self._lease = self.inside.now + LEASE
        thought = Thought(question, self.inside.now, room.deadline)
        is_own = question.level in room.referee._deciding.own_bots
        self.store.afterwards.append(
            partial(thinker.start, number, thought, room.game, is_own=is_own)
        )
        return True

    # As an archive.

    def past(self) -> Sequence[PastMatch]:
        if self._past is None:
            self._past = self._results("room = ?", self.row.number)
        return self._past

    def replay(self, id: str) -> Match[SomeGame]:
        return _matches.replay(self.store, id, self._settings.extra)

    def changed_stage(self, state: RoomState) -> None:
        if state.stage is RoomStage.LOBBY:
            self.store.drop_old_keys(self.row.number, self.inside.now)
            self._log(logging.INFO, "opened for %s.", state.game)
        elif state.stage is RoomStage.PLAYING:
            self._log(logging.INFO, "started %s with %d seats.", state.game, len(state.players))
        else:
            self._log(logging.INFO, "ended %s: %s.", state.game, state.ending)

    def seated(self, id: str, player: Player) -> None:
        assert player.user
        self.store.add_name(self.row.number, id, player.user, player.name)

    def passed_on(self, user: str, successor: str) -> None:
        self._past = None
        self.store.change_user(self.row.number, user, successor)
        for match in self.store.matches_of(self.row.number):
            players = _matches.players_of(match)
            if any(player.user == user for player in players):
                after = list(as_successor(players, user, successor))
                self.store.save_match(match.token, players=dump(after))

    def begun(self, id: str, match: Match[SomeGame], now: float) -> None:
        self.store.add_match(self.row.number, id, _matches.head_of(match), now)

    def renamed(self, id: str, name: str, to: str) -> None:
        _matches.rename(self.store, id, {name: to})

    def decided(self, id: str, players: Sequence[Player], outcome: Outcome) -> None:
        self.store.save_undecided_match(id, players=dump(list(players)), outcome=dump(outcome))

    def ended(self, id: str, players: Sequence[Player], now: float) -> bool:
        self._add_entries()
        self.store.save_match(id, at=now, ended=now)
        was_decided = not self.store.save_undecided_match(id, players=dump(list(players)))
        if self._past is not None:
            self._past = [*self._past, *self._results("token = ?", id)]
        return was_decided

    def _results(self, where: str, value: object) -> list[PastMatch]:
        past = []
        for match in self.store.all_matches(f"{where} AND ended IS NOT NULL", value):
            with suppress(Damaged):
                past.append(_matches.past_match(match, self.row.name))
        return past

    def _load(self) -> None:
        room = self.room
        state = self.state
        settings = self._settings
        try:
            game = self.inside.game()
        except UsageError as error:
            raise NotInstalled(f"The room's game is not installed: {error}") from error
        match = self._kept.match if self._kept.token == state.token else None
        if match and _matches.catch_up(self.store, match, state):
            self.inside.match = match
        if state.stage is not RoomStage.PLAYING:
            return
        match = self.inside.match or self.replay(state.token)
        if len(match._entries) != state.length:
            raise Damaged("Some of the match's events are missing.")
        self.inside.match = match
        try:
            bots = settings.bots_for(game, [player.bot for player in state.players])
            self.inside.referee = reopened(match, _sheet.from_data(state.referee), bots)
        except RecordError as error:
            raise Damaged(f"The room's referee cannot be read: {error}") from error
        self.inside.referee.pace = settings.pace
        self.inside.referee.deadline = room.deadline

    def _add_entries(self) -> None:
        state = self.state
        if match := self.inside.match:
            lines = _matches.lines_of(match, state.length)
            self.store.add_entries(state.token, state.length, lines)
            state.length += len(lines)

    def _next_tick(self) -> tuple[float | None, float | None]:
        """When the room is next due, and until when its bot is left to whoever has asked it."""
        if self.fault:  # A host that can play it must find it at once.
            return min(self.row.at, self.inside.now), None
        lease = self._lease if self._lease is not None and self._is_asking() else None
        if self.is_held:
            return self.own_due, lease
        return _sheet.earliest(self.own_due, self.inside.due(think=lease is None), lease), lease

    def _is_asking(self) -> bool:
        is_running = self.inside.is_running and not self.fault
        return is_running and self.room.referee._thinking_for() is not None

    def _keep(self, kept: Kept, *, is_playing: bool) -> None:
        number = self.row.number
        publish = partial(self._memory.keep, number, kept, is_playing=is_playing)
        self.store.kept[number] = kept, publish

    def _log(self, level: int, what: str, *values: object) -> None:
        """Log a line, if the transaction commits. It names no user, and holds no secret."""
        line = partial(_log.log, level, f"The room %r {what}", self.row.name, *values)
        self.store.afterwards.append(line)
