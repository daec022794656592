"""Writing a record, and knowing its size before it is written."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from attrs import evolve

from ..core import Event
from ..core._errors import check_kind
from ..core._frozen.values import Data, Seat, to_data
from ..core._game.setup import variant_data
from ._json import check_plain, encode, memory_of, size
from ._record import FORMAT, Entry, Record


def write(record: Record) -> str:
    """The record as text, one event a line. Save it as UTF-8."""
    check_kind("record", record, Record, "a Record")
    game = record.game
    options = game._setup.changed_options
    head: dict[str, Data] = {
        "format": FORMAT if options else 1,
        "game": game.name,
        "rules_version": game.rules_version,
        "players": record.players,
        "variants": [variant_data(variant) for variant in game.variants],
        "options": to_data(options) if options else None,
        "seed": record.seed,
        "note": record.note,
        "meta": record.meta,
    }
    parts = ["{\n"]
    for key, value in head.items():
        if value is not None:
            parts += [f'  "{key}": ', encode(value), ",\n"]
    events = ",\n".join([f"    {line_of(entry)}" for entry in record.entries])
    parts += ['  "events": [\n', events, "\n  ]"] if events else ['  "events": []']
    return "".join([*parts, "\n}\n"])


class Size(NamedTuple):
    """What the limits count."""

    bytes: int
    memory: int

    def plus(self, entries: Iterable[Entry[Event]]) -> "Size":
        return Size(*map(sum, zip(self, *map(entry_size, entries), strict=True)))


def head_size(record: Record) -> Size:
    """With `entry_size` for each entry, that of what `write` gives."""
    text = write(evolve(record, entries=()))
    return Size(size(text) + len("\n\n  ") - len(",\n"), memory_of(text))


def entry_size(entry: Entry[Event]) -> Size:
    """What one entry adds to a record."""
    if entry.key is None and entry.note is None and entry.meta is None:
        return _plain_size(entry.by, entry.event)
    return _size(line_of(entry))


@lru_cache(maxsize=4096)
def _plain_size(by: Seat, event: Event) -> Size:
    return _size(line_of(Entry(by, event)))


def _size(line: str) -> Size:
    return Size(size(line) + len("    ,\n"), memory_of(line))


def line_of(entry: Entry[Event]) -> str:
    line = f'{{"by": {entry.by if isinstance(entry.by, int) else encode(entry.by.value)}'
    line += f', "event": {_event(entry.event)}'
    for key, value in (("key", entry.key), ("note", entry.note), ("meta", entry.meta)):
        if value is not None:
            line += f', "{key}": {encode(value)}'
    return line + "}"


@lru_cache(maxsize=4096)
def _event(event: Event) -> str:
    data = to_data(event)
    check_plain(data, "event", depth=4)
    return encode(data)
