"""One live game."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from random import Random
from threading import RLock
from typing import Any, Generic, TypeVar, overload

from attrs import evolve, frozen

from .. import records
from ..catalog import Extra, checked_extra
from ..core import CHANCE, AnyGame, Event, Game, Phase, Report, SomeGame, State, Step
from ..core._internal import (
    Chance,
    Data,
    E,
    O,
    R,
    RecordError,
    Seat,
    StalePrompt,
    T,
    UsageError,
    V,
    as_int,
    brief,
    check_kind,
    checked_viewer,
    to_data,
)
from ..records import Entry, Record
from ..records._internal import (
    MAX_BYTES,
    MAX_EVENTS,
    MAX_MEMORY,
    TOO_LARGE,
    TOO_LONG,
    TOO_MANY,
    Size,
    check_plain,
    checked_meta,
    checked_name,
    checked_note,
    checked_players,
    entry_size,
    head_size,
)
from . import _chance
from ._feeds import Feeds
from ._listeners import Listeners

G = TypeVar("G", bound=AnyGame)
G_co = TypeVar("G_co", bound=AnyGame, covariant=True)


@frozen
class Snapshot(Generic[E, V, O]):
    """All that a server sends one client, read at one instant. `cursor` is the next `since`."""

    view: V
    legal: tuple[E, ...]
    feed: tuple[Report, ...]
    prompt: str
    outcome: O | None
    cursor: int


class Match(Generic[G_co]):
    """A game in progress, with its record. It is safe to use from several threads.

    `players` are distinct names by seat. A chosen `seed` can be guessed, so leave it out unless
    this is a test or a simulation. `note` and `meta` are kept in the record. With
    `auto_chance=False` the caller plays chance's events.

    >>> match = Match(create("blame-the-cat"), players=["Ann", "Bo", "Cy", "Di"])
    >>> match.to_act, match.view(0).pile
    ((0,), 31)
    """

    _listeners: Listeners | None  # Made on first use, since most matches have none.

    def __init__(
        self,
        game: G_co,
        players: Sequence[str] | None = None,
        *,
        seed: int | str | None = None,
        note: str | None = None,
        meta: Mapping[str, Data] | None = None,
        auto_chance: bool = True,
    ) -> None:
        if not isinstance(game, Game):
            raise UsageError(f"A match takes a game instance, not {brief(game)}.")
        names = checked_players(default_players(game) if players is None else players)
        if len(names) != game.seats:
            raise UsageError(f"This game has {game.seats} seats, but {len(names)} players.")
        check_plain({"note": checked_note(note), "meta": checked_meta(meta)})
        self._open(Record(game, names, (), _seed(seed), note, _copied(meta)), auto_chance)

    @overload
    @staticmethod
    def loads(
        text: str | bytes, *, game: type[G], extra: Extra = (), auto_chance: bool = True
    ) -> "Match[G]": ...

    @overload
    @staticmethod
    def loads(
        text: str | bytes, *, game: None = None, extra: Extra = (), auto_chance: bool = True
    ) -> "Match[SomeGame]": ...

    @staticmethod
    def loads(
        text: str | bytes,
        *,
        game: type[AnyGame] | None = None,
        extra: Extra = (),
        auto_chance: bool = True,
    ) -> "Match[AnyGame]":
        """The match in a record, replayed through the guards, or a `RecordError`.

        `game` insists on that game and keeps its types. `extra` takes game and variant classes
        that are not installed.

        >>> saved = Match(create("black-cat")).dumps()
        >>> Match.loads(saved).state.phase
        'laying_out'
        """
        check_kind("game", game, type | None, "a game's class")
        extra = checked_extra(extra)
        record: Record | None
        try:
            record = records.read(text, extra=[game, *extra] if game else extra)
            if game and record.game.name != game.name:
                raise RecordError(f"game: expected {game.name}, not {record.game.name}")
            return _reopen(evolve(record, seed=_seed(record.seed)), auto_chance)
        except MemoryError:
            record = None  # Even the error needs memory.
        raise RecordError("there is not enough memory to load the record")

    @property
    def game(self) -> G_co:
        """The rules that the match is played by."""
        game: G_co = self._game
        return game

    @property
    def players(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return self._head.players

    @property
    def state(self: "Match[Game[R, T, E, V, O]]") -> State[T]:
        """The position now, secrets included."""
        return self._state

    @property
    def to_act(self) -> tuple[Seat, ...]:
        """The seats that may act."""
        return self.game.to_act(self._state)

    @property
    def outcome(self: "Match[Game[R, T, E, V, O]]") -> O | None:
        """The winners and the reason, or `None` until the end."""
        return self.game.outcome(self._state)

    @property
    def entries(self: "Match[Game[R, T, E, V, O]]") -> tuple[Entry[E], ...]:
        """The record's entries, secrets included."""
        return self.entries_since(0)

    @property
    def meta(self) -> Mapping[str, Data]:
        """A copy of the app's own data in the record."""
        return _copied(self._head.meta) or {}

    @property
    def prompt(self) -> str:
        """A short string for the decision now open. It lasts through a race or sealed phase."""
        return _chance.prompt(self._seed, self._opened)

    def legal(self: "Match[Game[R, T, E, V, O]]", seat: Seat | None) -> tuple[E, ...]:
        """The events that this seat may play now."""
        return self.game.legal(self._state, seat)

    def view(self: "Match[Game[R, T, E, V, O]]", seat: Seat | None = None) -> V:
        """What that seat sees now. `None` is a spectator."""
        return self.game.view(self._state, seat)

    def entries_since(self: "Match[Game[R, T, E, V, O]]", since: int) -> tuple[Entry[E], ...]:
        """The entries from the `since`-th on, for an app that stores a record as it grows."""
        with self._lock:
            return tuple(self._entries[_checked_since(since) :])

    def steps(self: "Match[Game[R, T, E, V, O]]", since: int = 0) -> tuple[Step[T], ...]:
        """A step for each entry from the `since`-th on, secrets included.

        `game.view(step.after, seat)` and `game.reports_of(step, seat)` give what a seat saw. The
        steps of the latest decision are at hand; earlier ones cost a replay of the record.
        """
        with self._lock:
            first_at_hand = len(self._entries) - len(self._latest)
            if _checked_since(since) >= first_at_hand:
                return self._latest[since - first_at_hand :]
            return (*islice(self._replay(first_at_hand), since, None), *self._latest)

    def rng(self) -> Random:
        """A generator for choices made at this point of the record. No player can predict it.

        It depends on the seed and the number of entries alone, and has no effect on chance.
        """
        return _chance.rng(self._seed, len(self._entries))

    def feed(self, seat: Seat | None = None, since: int = 0) -> tuple[Report, ...]:
        """The reports that this seat has seen, from the `since`-th on."""
        with self._lock:
            return tuple(self._reports(seat)[_checked_since(since) :])

    def snapshot(
        self: "Match[Game[R, T, E, V, O]]", seat: Seat | None = None, since: int | None = None
    ) -> Snapshot[E, V, O]:
        """All that a client needs. With no `since`, the feed leaves out fleeting reports."""
        with self._lock:
            if since is None:
                feed = tuple(report for report in self._reports(seat) if not report.fleeting)
            else:
                feed = self.feed(seat, since)
            cursor = len(self._reports(seat))
            view = self.view(seat)
            legal = self.legal(seat)
            return Snapshot(view, legal, feed, self.prompt, self.outcome, cursor)

    def play(
        self: "Match[Game[R, T, E, V, O]]",
        seat: Seat,
        event: E,
        *,
        key: str | None = None,
        prompt: str | None = None,
    ) -> bool:
        """Apply an event and any chance that follows, all or nothing, and return `True`.

        If this seat has already played this `key`, do nothing and return `False`. Raises
        `StalePrompt` if `prompt` is not the open one, and `IllegalEvent` if the rules refuse.

        >>> match = Match(create("black-cat"))
        >>> event = match.legal(0)[0]
        >>> match.play(0, event, key="click-1"), match.play(0, event, key="click-1")
        (True, False)
        """
        seat = as_int(seat)
        with self._lock:
            if key is not None:
                key = checked_name(key, "key")
                earlier = self._keys.get((seat, key)) if isinstance(seat, int | Chance) else None
                if earlier is not None:
                    if earlier != event:
                        raise UsageError(f"The key {brief(key)} was used for another event.")
                    return False
            if prompt is not None and prompt != self.prompt:
                raise StalePrompt("That decision is no longer open.")
            step = Step(self._state, seat, event, self.game.trigger(self._state, seat, event))
            self._commit(self._with_chance([step]), key)
        if self._listeners:
            self._listeners.call()
        return True

    def on_enter(
        self, phase: str | Phase[R, T], listener: "Callable[[Match[G_co]], object]"
    ) -> Callable[[], None]:
        """Call `listener(match)` each time the phase changes to that one. Returns its remover."""
        name = phase.name if isinstance(phase, Phase) else phase
        if not isinstance(name, str) or name not in self.game.chart.phases:
            phases = ", ".join(self.game.chart.phases)
            raise UsageError(f"{brief(name)} is not a phase; use one of {phases}.")
        with self._lock:
            self._listeners = self._listeners or Listeners()
            return self._listeners.add(listener, phase=name)

    def on_report(
        self, listener: Callable[[Report], object], seat: Seat | None = None
    ) -> Callable[[], None]:
        """Call `listener(report)` for each new report that the seat sees. Returns its remover."""
        viewer = checked_viewer(self.game, seat)
        with self._lock:
            self._listeners = self._listeners or Listeners()
            return self._listeners.add(listener, viewer=viewer)

    def fork(self, at: int | None = None, *, seed: int | str | None = None) -> "Match[G_co]":
        """A new match from the record's first `at` entries, with a fresh seed."""
        record = self._record()
        at = as_int(at)
        if at is not None and not (type(at) is int and 0 <= at <= len(record.entries)):
            raise UsageError(f"at is from 0 to {len(record.entries)}, not {brief(at)}.")
        fork = evolve(record, entries=record.entries[:at], seed=_seed(seed))
        return _reopen(fork, self._auto_chance)

    def dumps(self) -> str:
        """The record, to save as UTF-8. It holds the seed and every secret."""
        return records.write(self._record())

    def __reduce__(self) -> tuple[object, ...]:
        return _reopen, (self._record(), self._auto_chance)

    def __repr__(self) -> str:
        return f"<Match of {self.game.name}: {self._state.phase}, {len(self._entries)} events>"

    def _repr_svg_(self) -> str:
        """The spectator's picture, for a notebook."""
        from ..pictures import svg  # A later layer.

        return svg(self)

    def _open(self, record: Record, auto_chance: bool) -> None:
        assert record.seed is not None
        self._game: Any = record.game
        self._head = evolve(record, entries=())
        self._seed = record.seed
        self._auto_chance = auto_chance
        self._lock = RLock()
        self._state: State[Any] = record.game.initial()
        self._entries: list[Entry[Any]] = []
        self._keys: dict[tuple[Seat, str], Event] = {}
        self._opened = 0  # The position at which the open decision opened.
        self._latest: tuple[Step[Any], ...] = ()
        self._feeds = Feeds(record.game)
        # Loading leaves these entries out of the feeds, since many apps never read them.
        self._unreported = len(record.entries)
        self._listeners = None
        self._size = head_size(record)
        self._size = self._size_with(record.entries)
        for entry, step in zip(record.entries, records.replay(record), strict=True):
            self._append(entry, step)
            self._state = step.after
        try:
            self._commit(self._with_chance([]))
        except RecordError:
            # A record that is full still opens, with its chance left unplayed.
            if not record.entries:
                raise

    def _record(self) -> Record:
        with self._lock:
            return evolve(self._head, entries=tuple(self._entries))

    def _reports(self, seat: Seat | None) -> list[Report]:
        viewer = checked_viewer(self.game, seat)
        if self._unreported:
            feeds = Feeds(self.game, self._replay(self._unreported))
            feeds.extend(self._feeds)
            self._feeds = feeds
            self._unreported = 0
        return self._feeds[viewer]

    def _replay(self, count: int) -> Iterator[Step[Any]]:
        """The steps of the first `count` entries."""
        return islice(records.replay(self._record()), count)

    def _with_chance(self, steps: list[Step[Any]]) -> list[Step[Any]]:
        """Those steps, and then all of chance's that are due."""
        state = steps[-1].after if steps else self._state
        while self.game.to_act(state) == (CHANCE,) and self._auto_chance:
            event = _chance.event_at(self.game, state, self._seed, len(self._entries) + len(steps))
            steps.append(Step(state, CHANCE, event, self.game.trigger(state, CHANCE, event)))
            state = steps[-1].after
        return steps

    def _size_with(self, entries: Sequence[Entry[Event]]) -> Size:
        """The record's size with those entries added, if that keeps it within the limits."""
        if len(self._entries) + len(entries) > MAX_EVENTS:
            raise RecordError(TOO_LONG)
        sizes = [self._size, *map(entry_size, entries)]
        size = Size(*map(sum, zip(*sizes, strict=True)))
        if size.bytes > MAX_BYTES:
            raise RecordError(TOO_LARGE)
        if size.memory > MAX_MEMORY:
            raise RecordError(TOO_MANY)
        return size

    def _commit(self, steps: Sequence[Step[Any]], key: str | None = None) -> None:
        # All that can fail comes before the first change.
        entries = [Entry(s.seat, s.event, None if at else key) for at, s in enumerate(steps)]
        size = self._size_with(entries)
        news = Feeds(self.game, steps)
        calls = self._listeners.calls_for(self, self.game, steps) if self._listeners else ()
        self._size = size
        race_goes_on = self._opened < len(self._entries)
        self._latest = (*self._latest, *steps) if race_goes_on else tuple(steps)
        self._feeds.extend(news)
        for entry, step in zip(entries, steps, strict=True):
            self._append(entry, step)
        if steps:
            self._state = steps[-1].after  # Readers take no lock, so they see no step between.
        if self._listeners:
            self._listeners.owe(calls)

    def _append(self, entry: Entry[Event], step: Step[Any]) -> None:
        """Keep an entry and its key, and open a new prompt unless its race goes on."""
        self._entries.append(entry)
        if entry.key is not None:
            self._keys[entry.by, entry.key] = entry.event
        if not decision_goes_on(self.game, step.before, step.after):
            self._opened = len(self._entries)


def decision_goes_on(game: AnyGame, before: State[Any], after: State[Any]) -> bool:
    """Whether a step leaves its race or sealed phase open for the others."""
    phase = game.chart.phases[before.phase]
    return (
        before.phase == after.phase
        and (phase.race or phase.sealed)
        and set(game.to_act(after)) < set(game.to_act(before))
    )


def default_players(game: AnyGame) -> tuple[str, ...]:
    named = game.default_players[: game.seats]
    return (*named, *[f"Player {seat + 1}" for seat in range(len(named), game.seats)])


def with_meta(match: Match[G], meta: Mapping[str, Data]) -> Match[G]:
    return _reopen(evolve(match._record(), meta=_copied(meta)), match._auto_chance)


def _reopen(record: Record, auto_chance: bool) -> Match[Any]:
    match: Match[Any] = Match.__new__(Match)
    match._open(record, auto_chance)
    return match


def _checked_since(since: object) -> int:
    since = as_int(since)
    if type(since) is not int or since < 0:
        raise UsageError(f"since is a whole number from 0, not {brief(since)}.")
    return since


def _seed(seed: object) -> str:
    if seed is None:
        return secrets.token_hex(16)
    seed = as_int(seed)
    whole = type(seed) is int and seed.bit_length() <= 1024
    return checked_name(str(seed) if whole else seed, "seed")


def _copied(meta: Mapping[str, Data] | None) -> dict[str, Data] | None:
    return None if meta is None else {key: to_data(value) for key, value in meta.items()}
