"""A record in memory, and what its parts may hold."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Generic, TypeVar

from attrs import field, frozen

from ..core import Event, IllegalEvent, SomeGame, State, Step, Table
from ..core._errors import RecordError, brief, check_kind
from ..core._frozen.values import Data, Seat
from ._json import MAX_NAME, check_plain

#: The newest format, which adds `options`. A record with none is written in format 1.
FORMAT = 2
_MAX_PLAYERS = 1000

E_co = TypeVar("E_co", bound=Event, covariant=True)


@frozen(weakref_slot=False)
class Entry(Generic[E_co]):
    """One event of a record: who played it, its retry key, and any note and app's own data."""

    by: Seat
    event: E_co
    key: str | None = None
    note: str | None = None
    meta: Mapping[str, Data] | None = field(default=None, hash=False)


@frozen
class Record:
    """A record's contents. The seed and the entries are secrets, so `repr` leaves them out."""

    game: SomeGame
    players: tuple[str, ...]
    entries: tuple[Entry[Event], ...] = field(default=(), repr=False)
    seed: str | None = field(default=None, repr=False)
    note: str | None = None
    meta: Mapping[str, Data] | None = field(default=None, hash=False)


def replay(record: Record) -> Iterator[Step[Table]]:
    """Each step of a record, through the guards. An illegal event is a `RecordError`."""
    check_kind("record", record, Record, "a Record")
    state: State[Table] = record.game.initial()
    for position, entry in enumerate(record.entries):
        try:
            after = record.game.apply(state, entry.by, entry.event)
        except IllegalEvent as refusal:
            raise illegal(position, entry, refusal) from None
        yield Step(state, entry.by, entry.event, after)
        state = after


def illegal(position: int, entry: Entry[Event], refusal: IllegalEvent) -> RecordError:
    return RecordError(f"events[{position}]: illegal {entry.event.type}: {refusal}")


def checked_name(name: object, place: str) -> str:
    """A player's name, a key or a seed. The error never quotes it, since a seed is secret."""
    if not isinstance(name, str) or not 0 < len(name) <= MAX_NAME:
        raise RecordError(f"{place}: expected text of 1 to {MAX_NAME} characters")
    check_plain(name, place)
    return str(name)


def checked_players(players: object) -> tuple[str, ...]:
    """Distinct names, by seat."""
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise RecordError(f"players: expected a list of names, not {brief(players)}")
    if len(players) > _MAX_PLAYERS:
        raise RecordError(f"players: no game has {len(players):,} seats")
    names: dict[str, None] = {}
    for seat, player in enumerate(players):
        name = checked_name(player, f"players[{seat}]")
        if name.isspace() or name in names:
            raise RecordError(f"players[{seat}]: the name {brief(name)} is blank or taken")
        names[name] = None
    return tuple(names)


def checked_note(note: object) -> str | None:
    """Free text, or nothing."""
    if note is not None and not isinstance(note, str):
        raise RecordError(f"note: expected text, not {brief(note)}")
    return note


def checked_meta(meta: object) -> Mapping[str, Data] | None:
    """An app's own object, or nothing."""
    if meta is not None and not isinstance(meta, Mapping):
        raise RecordError(f"meta: expected an object, not {brief(meta)}")
    return meta
