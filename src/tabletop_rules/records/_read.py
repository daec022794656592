"""Reading a record."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from .. import catalog
from ..core import CHANCE, Event, SomeGame
from ..core._errors import RecordError, TabletopError, brief
from ..core._frozen.data import check_keys, fold
from ..core._frozen.values import Seat
from ..core._game.setup import AnyVariant
from ._json import MAX_EVENTS, TOO_LONG, check_plain, decode
from ._record import (
    FORMAT,
    Entry,
    Record,
    checked_meta,
    checked_name,
    checked_note,
    checked_players,
)


def read(text: str | bytes, *, extra: catalog.Extra = ()) -> Record:
    """The record in `text`, or a `RecordError` that names the place and the cause.

    This checks the form alone; `replay` checks the events against the rules.
    """
    extra = catalog.checked_extra(extra)
    data = decode(text)
    if not isinstance(data, dict):
        check_plain(data if isinstance(data, str) else None)  # An object that repeats a key.
        raise RecordError("the record: expected an object")
    # The checks that cost nothing come before the walk through all the data.
    if "format" in data:
        _check_version("format", data["format"], FORMAT)  # A newer one may have any keys.
    events = data.get("events")
    if isinstance(events, list) and len(events) > MAX_EVENTS:
        raise RecordError(f"events: {TOO_LONG}")
    try:
        needed = ("format", "game", "rules_version", "players", "events")
        newer = ["options"] if data.get("format") == FORMAT else []
        check_keys(data, needed, ("variants", *newer, "seed", "note", "meta"))
    except RecordError as error:
        raise RecordError(f"the record: {error}") from None
    players = checked_players(data["players"])
    check_plain(data)
    game = _game(data, len(players), extra)
    seed = None if data.get("seed") is None else checked_name(data["seed"], "seed")
    note = checked_note(data.get("note"))
    meta = checked_meta(data.get("meta"))
    return Record(game, players, _entries(game, events), seed, note, meta)


def _check_version(key: str, version: object, newest: int) -> None:
    if type(version) is not int or version < 1:
        raise RecordError(f"{key}: expected a whole number from 1, not {brief(version)}")
    if version > newest:
        raise RecordError(f"{key}: {brief(version)} is newer than {newest}; upgrade to read it")


def _at_version(newest: type[SomeGame], version: object) -> type[SomeGame]:
    _check_version("rules_version", version, newest.rules_version)
    for cls in (newest, *newest.earlier_versions):
        if cls.rules_version == version:
            return cls
    raise RecordError(f"rules_version: {newest.name} does not keep its version {version}")


@contextmanager
def _at(place: str) -> Iterator[None]:
    """What is wrong with a part of the record's head is told with its place."""
    try:
        yield
    except RecordError:
        raise
    except TabletopError as error:
        raise RecordError(f"{place}: {error}") from None


def _game(data: dict[str, Any], seats: int, extra: catalog.Extra) -> SomeGame:
    with _at("game"):
        cls = _at_version(catalog.find_game(data["game"], extra), data["rules_version"])
    with _at("players"):
        game = cls(seats)
    options = data.get("options")
    if options is not None:
        with _at("options"):
            game = catalog.make_game(cls, seats, (), options)
    if variants := _variants(cls, data.get("variants"), extra):
        with _at("variants"):  # One variant may need another, so not one by one.
            game = catalog.make_game(cls, seats, variants, options)
    return game


def _variants(cls: type[SomeGame], data: object, extra: catalog.Extra) -> list[AnyVariant]:
    if not isinstance(data, list | None):
        raise RecordError(f"variants: expected a list, not {brief(data)}")
    made: list[AnyVariant] = []
    for index, each in enumerate(data or ()):
        place = f"variants[{index}]"
        with _at(place):
            variant = catalog.make_variant(cls, each, extra)
        if variant.name in [other.name for other in made]:
            raise RecordError(f"{place}: the variant '{variant.name}' may be given only once")
        made.append(variant)
    return made


def _entries(game: SomeGame, events: object) -> tuple[Entry[Event], ...]:
    if not isinstance(events, list):
        raise RecordError(f"events: expected a list, not {brief(events)}")
    entries = []
    keys: set[tuple[Seat, str]] = set()
    for position, data in enumerate(events):
        try:
            entry = _entry(game, data)
            if entry.key is not None:
                if (entry.by, entry.key) in keys:
                    raise RecordError(f"key: this seat has already used {brief(entry.key)}")
                keys.add((entry.by, entry.key))
        except RecordError as error:
            raise RecordError(f"events[{position}]: {error}") from None
        entries.append(entry)
        events[position] = None  # Let a long record's data go as its entries grow.
    return tuple(entries)


def _entry(game: SomeGame, data: object) -> Entry[Event]:
    data = check_keys(data, ("by", "event"), ("key", "note", "meta"))
    by = data["by"]
    if isinstance(by, str) and fold(by) == CHANCE.value:
        by = CHANCE
    elif type(by) is not int or not 0 <= by < game.seats:
        raise RecordError(f'by: expected 0 to {game.seats - 1} or "chance", not {brief(by)}')
    try:
        event = _shared(game.event_from_data(data["event"]))
    except ValueError as error:  # An event's own validators raise plain ones.
        raise RecordError(f"event: {error}") from None
    key = None if data.get("key") is None else checked_name(data["key"], "key")
    return Entry(by, event, key, checked_note(data.get("note")), checked_meta(data.get("meta")))


@lru_cache(maxsize=4096)
def _shared(event: Event) -> Event:
    """One object for equal events, of which a long record has many."""
    return event
