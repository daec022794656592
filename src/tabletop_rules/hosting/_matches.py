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
        self._kept: OrderedDict[str, Match[SomeGame]] = OrderedDict()

    def take(self, store: Transaction, room: Room) -> Match[SomeGame]:
        """A room's match. It is out of memory until `keep`, so a failed move cannot linger."""
        match = self._kept.pop(room.token, None)
        try:
            if match and (known := len(match.entries)) < room.length:
                # Another process has played. Chance follows from the seed.
                for entry in map(json.loads, store.entries(room.token, known)):
                    if entry["by"] != CHANCE.value:
                        match.play(entry["by"], match.game.event_from_data(entry["event"]))
        except (ValueError, LookupError, TypeError):
            match = None
        if not match or len(match.entries) != room.length:
            match = self.load(store, room.token)
        if len(match.entries) != room.length:
            raise Damaged("Some of the match's events are missing.")
        return match

    def keep(self, token: str, match: Match[SomeGame]) -> None:
        """Remember a match whose transaction has been committed."""
        self._kept[token] = match
        if len(self._kept) > _IN_MEMORY:
            self._kept.popitem(last=False)

    def load(self, store: Transaction, token: str) -> Match[SomeGame]:
        try:
            return Match.loads(record(store, token), extra=self._extra)
        except ValueError as error:
            raise Damaged(f"The match cannot be read: {error}") from error


def begin(store: Transaction, number: int, room: Room, game: SomeGame) -> Match[SomeGame]:
    """Store a new match's record, without its events, and let chance set it up."""
    head = Match(game, [player.name for player in room.players], auto_chance=False).dumps()
    store.add_match(number, room.token, head)
    return Match.loads(head, game=type(game), extra=[type(variant) for variant in game.variants])


def extend(store: Transaction, room: Room, entries: Sequence[Entry[Event]]) -> None:
    lines = [
        json.dumps(to_data({"by": e.by, "event": e.event}), ensure_ascii=False) for e in entries
    ]
    store.add_entries(room.token, room.length, lines)
    room.length += len(lines)


def record(store: Transaction, token: str) -> str:
    """A stored match as a record. Its head ends with an empty list of events."""
    head, _, tail = (store.head(token) or "").rpartition("[]")
    events = ",".join(f"\n    {entry}" for entry in store.entries(token))
    return f"{head}[{events}\n  ]{tail}" if events else f"{head}[]{tail}"
