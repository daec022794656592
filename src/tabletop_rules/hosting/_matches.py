"""Matches in the database, with the latest kept in memory so that a move replays nothing."""

import json
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from threading import Lock
from typing import Any

from .. import CHANCE, Match, RecordError, UsageError, catalog, records, to_data
from ..core import Event, SomeGame
from ..live import Referee
from ..records import Entry
from ._errors import Damaged, NotInstalled
from ._stages import RoomStage
from ._state import State, load
from ._store import RoomRow, Transaction

_IN_MEMORY = 10_000


class Matches:
    def __init__(self, extra: catalog.Extra) -> None:
        self._extra = extra
        #: By token: a referee, the number of entries of its match, and what it was saved as.
        self._kept: OrderedDict[str, tuple[Referee[SomeGame], int, str]] = OrderedDict()
        self._lock = Lock()

    def game(self, state: State, seats: int | None = None) -> SomeGame:
        """A room's game, with its variants."""
        try:
            return catalog.create(state.game, seats, state.variants, extra=self._extra)
        except UsageError as error:
            raise NotInstalled(f"The room's game is not installed: {error}") from error

    def take(self, store: Transaction, state: State) -> Referee[SomeGame]:
        """A room's referee. It is out of memory until `keep`, so a failed move cannot linger."""
        with self._lock:
            kept, known, saved = self._kept.pop(state.token, (None, 0, ""))
        match = None
        if kept and kept.match.players == tuple(player.name for player in state.players):
            if known == state.length and saved == state.referee:
                return kept
            lines = store.entries(state.token, known) if known < state.length else ()
            if known + len(lines) == state.length and _caught_up(kept.match, lines, known):
                match = kept.match
        if not match:
            match = self.load(store, state)
            if len(match.entries) != state.length:
                raise Damaged("Some of the match's events are missing.")
        try:
            return Referee.loads(state.referee, match=match)
        except RecordError as error:
            raise Damaged(f"The room's referee cannot be read: {error}") from error

    def keep(self, token: str, referee: Referee[SomeGame], length: int, saved: str) -> None:
        """Remember a referee whose match has those entries in the database, and no others."""
        with self._lock:
            self._kept[token] = referee, length, saved
            if len(self._kept) > _IN_MEMORY:
                self._kept.popitem(last=False)

    def load(self, store: Transaction, state: State) -> Match[SomeGame]:
        """A new copy of a room's match."""
        self.game(state, len(state.players))
        return self.replay(store, state.token)

    def replay(self, store: Transaction, token: str) -> Match[SomeGame]:
        try:
            return Match.loads(stored(store, token), extra=self._extra)
        except ValueError as error:
            raise Damaged(f"The match cannot be read: {error}") from error

    def records(self, store: Transaction, row: RoomRow, *, in_play: bool) -> list[str]:
        """The records of a room's matches, oldest first, with or without the one `in_play`."""
        left_out = None if in_play else token_in_play(row.state)
        tokens = [match.token for match in store.matches_of(row.number)]
        return [self.record(store, token) for token in tokens if token != left_out]

    def record(self, store: Transaction, token: str) -> str:
        """A match's record. One that cannot be read here is given as it is stored."""
        text = stored(store, token)
        try:
            return records.write(records.read(text, extra=self._extra))
        except RecordError:
            return text


def token_in_play(stored_state: str) -> str | None:
    try:
        state = load(stored_state, State)
    except Damaged:
        return None
    return state.token if state.stage is RoomStage.PLAYING else None


def stored(store: Transaction, token: str) -> str:
    """A match's head and entries as one JSON value, or a line each if they are not JSON."""
    head = store.head(token) or ""
    lines = store.entries(token)
    try:
        return json.dumps({**json.loads(head), "events": list(map(json.loads, lines))})
    except (ValueError, TypeError, RecursionError):
        return "\n".join([head, *lines])


def begin(
    store: Transaction, room: int, state: State, game: SomeGame, now: float
) -> Match[SomeGame]:
    """A new match, of which the head is stored."""
    match = Match(game, [player.name for player in state.players])
    head = {**json.loads(match.dumps()), "events": []}
    store.add_match(room, state.token, json.dumps(head), now)
    return match


def extend(store: Transaction, state: State, match: Match[SomeGame]) -> None:
    """Store the entries that are new."""
    lines = [json.dumps(_data(entry)) for entry in match.entries_since(state.length)]
    store.add_entries(state.token, state.length, lines)
    state.length += len(lines)


def players_in(head: str) -> list[str]:
    """The names in a stored head, or none if it is damaged."""
    try:
        return list(json.loads(head)["players"])
    except (ValueError, TypeError, LookupError, RecursionError):
        return []


def rename(store: Transaction, token: str, renamed: Mapping[str, str]) -> None:
    """Change players' names in a stored match. Its game need not be installed."""
    head = store.head(token) or ""
    if players := [renamed.get(name, name) for name in players_in(head)]:
        store.save_match(token, head=json.dumps({**json.loads(head), "players": players}))


def _data(entry: Entry[Event]) -> dict[str, Any]:
    fields: Any = to_data(entry)
    return {name: value for name, value in fields.items() if value is not None}


def _caught_up(match: Match[SomeGame], lines: Sequence[str], known: int) -> bool:
    """Play what another process has stored, and say whether chance fell as it did there."""
    try:
        entries = list(map(json.loads, lines))
        for entry in entries:
            if entry["by"] != CHANCE.value:
                event = match.game.event_from_data(entry["event"])
                match.play(entry["by"], event, key=entry.get("key"))
    except (ValueError, LookupError, TypeError):
        return False
    return list(map(_data, match.entries_since(known))) == entries
