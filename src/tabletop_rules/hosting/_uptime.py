"""When a room was being served, so that no outage counts as anyone's time.

A host knows since when it has served without a break. As it ticks, it notes that spell in the
database, with the games that it has. A room's outages are the times that no spell covers.
"""

import json
import math
import time
from collections import deque
from collections.abc import Callable
from functools import cached_property

from .. import UsageError, catalog
from ..core._errors import as_int
from ..core._frozen.data import fold
from ..live._room_state import RoomState
from ..live._settings import Settings
from ._database import Database
from ._store import Transaction

#: The seconds between two notes of a spell.
_BEAT = 1
#: A host that is so many seconds later than its own rhythm allows has been stopped or asleep.
_STALL = 1
#: Its rhythm is judged by so many gaps between ticks.
_GAPS = 20
#: A new host that ticks so soon after the last goes on with its spell, as if it were the same.
_RELAY = 1.5
#: A host that has ticked within so many seconds is running.
_RUNNING = 5


class Uptime:
    def __init__(
        self, front_end: str, settings: Settings, database: Database, clock: Callable[[], float]
    ) -> None:
        self._front_end = front_end
        self._settings = settings
        self._database = database
        self._clock = clock
        self._latest = read_clock(clock)
        #: When this spell began.
        self.since = self._latest
        self._failures = 0
        #: The longest silence that is no break.
        self._patience: float = _STALL
        self._ticked: float | None = None
        self._gaps = deque([0.0, 0.0], maxlen=_GAPS)
        self._noted: float | None = None
        #: Whether some rooms may have been saved at a time that has yet to come.
        self.may_be_behind = True

    def now(self) -> float:
        """The time. A new spell begins if the process has stood still, or the database failed."""
        now = read_clock(self._clock)
        # A caller's own clock may jump on purpose, as it does in a test.
        has_stalled = self._clock is time.time and now - self._latest > self._patience
        if has_stalled or self._failures != self._database.failures:
            self._failures = self._database.failures
            self.since = now
        if now < self._latest - self._settings.pace:
            self.may_be_behind = True
            self._latest = now
            self.since = min(self.since, now)
        self._latest = max(self._latest, now)
        if self._ticked is None:
            self._patience = math.inf  # One that does not tick has no rhythm to keep.
        return now

    def tick(self, store: Transaction) -> float:
        """As `now`, and tell other hosts that this one is at work."""
        if self._ticked is None:
            self._patience = _STALL
        now = self.now()
        if self._ticked is not None:
            self._gaps.append(abs(now - self._ticked))
        # A long gap that has come twice of late is the caller's rhythm, and no outage.
        self._patience = _STALL + sorted(self._gaps)[-2]
        self._ticked = now
        if self._noted is None or abs(now - self._noted) >= _BEAT:
            since = min(self.since, now)
            reach = min(since, now - _RELAY) if self._noted is None else since
            if store.has_rooms_in_use(self._front_end):
                games = json.dumps(sorted(self._playable))
                store.note_spell(self._front_end, games, since, now, reach=reach)
            store.afterwards.append(lambda: setattr(self, "_noted", now))
        return now

    def outages(
        self, store: Transaction, state: RoomState, since: float
    ) -> list[tuple[float, float]]:
        """From and until when no host could serve that room, after that time."""
        own = self.since
        if since >= own:
            return []
        gaps = []
        for began, ended in [*self._spells(store, state, since), (own, math.inf)]:
            if since < min(began, own):
                gaps.append((since, min(began, own)))
            since = max(since, began, ended)
        return gaps

    def is_for_another(self, store: Transaction, state: RoomState, now: float) -> bool:
        """Whether this host lacks the room's game or a variant, and one that is running has it."""
        if _needs(state) <= self._playable:
            return False
        return bool(self._spells(store, state, now - _RUNNING))

    def _spells(
        self, store: Transaction, state: RoomState, since: float
    ) -> list[tuple[float, float]]:
        spells = store.spells(self._front_end, since)
        needs = _needs(state)
        return [(began, ended) for began, ended, games in spells if needs <= set(json.loads(games))]

    @cached_property
    def _playable(self) -> set[str]:
        """A room may be playing a game that is installed, but no longer on offer."""
        names = set()
        for name, game in catalog.games(extra=self._settings.extra).items():
            names |= {name, *(f"{name} {variant}" for variant in self._settings.variants(game))}
        return names


def read_clock(clock: Callable[[], float]) -> float:
    now = as_int(clock()) if callable(clock) else None
    if not isinstance(now, int | float):
        raise UsageError("clock is a function that gives seconds, such as time.time.")
    return now


def _needs(state: RoomState) -> set[str]:
    game = fold(state.game)
    return {game, *(fold(f"{game} {variant.get('name')}") for variant in state.variants)}
