"""Matches in the database, with the latest kept in memory so that a move replays nothing."""

import json
from collections import OrderedDict
from collections.abc import Sequence

from .. import CHANCE, Match, catalog, to_data
from ..core import Event, SomeGame
from ..records import Entry
from ._room import Room
from ._store import StorageError, Transaction

_IN_MEMORY = 10_000


class Damaged(StorageError):
    """A room or its match cannot be read."""


class Matches:
    def __init__(self, extra: catalog.Extra) -> None:
        self._extra = extra
        self._kept: OrderedDict[str, tuple[Match[SomeGame], int]] = OrderedDict()

    def take(self, store: Transaction, room: Room) -> Match[SomeGame]:
        """A room's match. It is out of memory until `keep`, so a failed move cannot linger."""
        match, known = self._kept.pop(room.token, (None, 0))
        if match and known == room.length:
            return match
        lines = store.entries(room.token, known) if match else ()
        if match and known + len(lines) == room.length and _caught_up(match, lines, known):
            return match
        match = self.load(store, room.token)
        if len(match.entries) != room.length:
            raise Damaged("Some of the match's events are missing.")
        return match

    def keep(self, room: Room, match: Match[SomeGame]) -> None:
        """Remember a match whose transaction has been committed."""
        self._kept[room.token] = match, room.length
        if len(self._kept) > _IN_MEMORY:
            self._kept.popitem(last=False)

    def load(self, store: Transaction, token: str) -> Match[SomeGame]:
        try:
            return Match.loads(record(store, token), extra=self._extra)
        except ValueError as error:
            raise Damaged(f"The match cannot be read: {error}") from error


def _caught_up(match: Match[SomeGame], lines: Sequence[str], known: int) -> bool:
    """Play what another process has stored, and say whether chance fell as it did there."""
    try:
        for entry in map(json.loads, lines):
            if entry["by"] != CHANCE.value:
                match.play(entry["by"], match.game.event_from_data(entry["event"]))
    except (ValueError, LookupError, TypeError):
        return False
    return list(map(_line, match.entries_since(known))) == list(lines)


def _line(entry: Entry[Event]) -> str:
    return json.dumps(to_data({"by": entry.by, "event": entry.event}), ensure_ascii=False)


def begin(store: Transaction, number: int, room: Room, game: SomeGame) -> Match[SomeGame]:
    """Store a new match's record, without its events, and let chance set it up."""
    head = Match(game, [player.name for player in room.players], auto_chance=False).dumps()
    store.add_match(number, room.token, head)
    return Match.loads(head, game=type(game), extra=[type(variant) for variant in game.variants])


def extend(store: Transaction, room: Room, entries: Sequence[Entry[Event]]) -> None:
    store.add_entries(room.token, room.length, list(map(_line, entries)))
    room.length += len(entries)


def record(store: Transaction, token: str) -> str:
    """A stored match as a record. Its head ends with an empty list of events."""
    head, _, tail = (store.head(token) or "").rpartition("[]")
    events = ",".join(f"\n    {entry}" for entry in store.entries(token))
    return f"{head}[{events}\n  ]{tail}" if events else f"{head}[]{tail}"
