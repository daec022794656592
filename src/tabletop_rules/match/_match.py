"""One live game."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from random import Random
from threading import RLock
from typing import Any, Generic, TypeVar, overload
from weakref import WeakMethod

from attrs import evolve, frozen

from .. import records
from .._moved import keep_old_names
from ..catalog import Extra, checked_extra
from ..core import AnyGame, Chance, Event, Game, IllegalEvent, Phase, Report, SomeGame, State, Step
from ..core._derived.memory import Memory
from ..core._derived.view import Seen
from ..core._errors import RecordError, StalePrompt, UsageError, as_int, brief, check_kind
from ..core._frozen.evolve import quick_init
from ..core._frozen.values import Data, E, O, R, Seat, T, V, to_data
from ..core._game.game import checked_viewer
from ..records import Entry, Record
from ..records._json import (
    MAX_BYTES,
    MAX_EVENTS,
    MAX_MEMORY,
    TOO_LARGE,
    TOO_LONG,
    TOO_MANY,
    check_plain,
)
from ..records._record import checked_meta, checked_name, checked_note, checked_players, illegal
from ..records._write import Size, head_size
from . import _chance
from ._history import History, Told
from ._listeners import Listeners

G = TypeVar("G", bound=AnyGame)
G_co = TypeVar("G_co", bound=AnyGame, covariant=True)


@quick_init
@frozen
class Snapshot(Generic[E, V, O]):
    """All that a server sends one client, read at one instant.

    Pass its `cursor` as the next call's `since`, to get only the reports that are new.
    """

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
    _followers: tuple[WeakMethod[Callable[[Sequence[Told]], None]], ...] = ()
    _memory: Memory | None = None
    _views: tuple[tuple[State[Any], dict[int | None, Any]], ...] = ()
    _legal: tuple[State[Any] | None, dict[int, tuple[Any, ...]]] = None, {}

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
            return reopened(evolve(record, seed=_seed(record.seed)), auto_chance)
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
        return self._history.state

    @property
    def to_act(self) -> tuple[Seat, ...]:
        """The seats that may act."""
        return self._history.to_act

    @property
    def outcome(self: "Match[Game[R, T, E, V, O]]") -> O | None:
        """The winners and the reason, or `None` until the end."""
        history = self._history
        return None if history.to_act else self.game.outcome(history.state)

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
        """A short id for the decision that is now open. Pass it to `play` to refuse stale moves.

        It stays the same through a race or a sealed phase.
        """
        return _chance.prompt(self._seed, self._history.opened)

    def legal(self: "Match[Game[R, T, E, V, O]]", seat: Seat | None) -> tuple[E, ...]:
        """The events that this seat may play now."""
        return self._legal_at(self._history.state, seat)

    def view(self: "Match[Game[R, T, E, V, O]]", seat: Seat | None = None) -> V:
        """What that seat sees now. `None` is a spectator."""
        view: V = self._view_at(self._history.state, checked_viewer(self.game, seat))
        return view

    def entries_since(self: "Match[Game[R, T, E, V, O]]", since: int) -> tuple[Entry[E], ...]:
        """The entries from the `since`-th on, for an app that stores a record as it grows."""
        with self._lock:
            return tuple(self._entries[checked_since(since) :])

    def steps(self: "Match[Game[R, T, E, V, O]]", since: int = 0) -> tuple[Step[T], ...]:
        """A step for each entry from the `since`-th on, secrets included.

        `game.view(step.after, seat)` and `game.reports_of(step, seat)` give what a seat saw. The
        steps of the latest decision are at hand; earlier ones cost a replay of the record.
        """
        with self._lock:
            return tuple(taken.step for taken in self._history.steps(checked_since(since)))

    def rng(self) -> Random:
        """A generator for choices made at this point of the record. No player can predict it.

        It depends on the seed and the number of entries alone, and has no effect on chance.
        """
        return _chance.rng(self._seed, len(self._entries))

    def feed(self, seat: Seat | None = None, since: int = 0) -> tuple[Report, ...]:
        """The reports that this seat has seen, from the `since`-th on."""
        with self._lock:
            return tuple(self._reports(seat)[checked_since(since) :])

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
            ahead = self._ahead()
            ahead.play(seat, event)
            self._commit(ahead, key)
        if self._listeners:
            self._listeners.call()
        return True

    def on_enter(
        self, phase: str | Phase[R, T], listener: "Callable[[Match[G_co]], object]"
    ) -> Callable[[], None]:
        """Call `listener(match)` each time the phase changes to that one.

        Returns a function that removes the listener.
        """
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
        """Call `listener(report)` for each new report that the seat sees.

        Returns a function that removes the listener.
        """
        viewer = checked_viewer(self.game, seat)
        with self._lock:
            self._listeners = self._listeners or Listeners()
            return self._listeners.add(listener, viewer=self._history.feed_of(viewer))

    def fork(self, at: int | None = None, *, seed: int | str | None = None) -> "Match[G_co]":
        """A new match from the record's first `at` entries, with a fresh seed."""
        record = self._record()
        at = as_int(at)
        if at is not None and not (type(at) is int and 0 <= at <= len(record.entries)):
            raise UsageError(f"at is from 0 to {len(record.entries)}, not {brief(at)}.")
        fork = evolve(record, entries=record.entries[:at], seed=_seed(seed))
        return reopened(fork, self._auto_chance)

    def dumps(self) -> str:
        """The record, to save as UTF-8. It holds the seed and every secret."""
        return records.write(self._record())

    def __getstate__(self) -> tuple[Record, bool]:
        return self._record(), self._auto_chance

    def __setstate__(self, state: tuple[Record, bool]) -> None:
        self._open(*state)

    def __repr__(self) -> str:
        return (
            f"<Match of {self.game.name}: {self._history.state.phase}, {len(self._entries)} events>"
        )

    def _open(self, record: Record, auto_chance: bool) -> None:
        assert record.seed is not None
        self._game: Any = record.game
        self._head = evolve(record, entries=())
        self._seed = record.seed
        self._auto_chance = auto_chance
        self._lock = RLock()
        self._history = history = History(record.game, is_read=False)
        self._entries: list[Entry[Any]] = []
        self._keys: dict[tuple[Seat, str], Event] = {}
        self._listeners = None
        self._size = head_size(record)
        self._size = self._size_with(record.entries)
        # Play makes every viewer's reports at once, so that no old state is kept. Loading makes
        # none, since many apps never read them.
        for position, entry in enumerate(record.entries):
            try:
                history.play(entry.by, entry.event)
            except IllegalEvent as refusal:
                raise illegal(position, entry, refusal) from None
        self._keep(record.entries)
        history.is_read = True
        history.seed = record.seed if auto_chance else None
        try:
            ahead = self._ahead()
            ahead.play_chance()
            self._commit(ahead)
        except RecordError:
            # A record that is full still opens, with its chance left unplayed.
            if not record.entries:
                raise

    def _view_at(self, state: State[Any], viewer: int | None) -> Any:
        """A live table asks for each view several times, so those of two positions are kept."""
        for known, views in self._views:  # noqa: B007
            if known is state:
                break
        else:
            views = {}
            self._views = ((state, views), *self._views[:1])
        if viewer not in views:
            views[viewer] = self._game.view(state, viewer)
        return views[viewer]

    def _legal_at(self, state: State[Any], seat: Seat | None) -> tuple[Any, ...]:
        """As for views, those of the latest position are kept."""
        game: AnyGame = self._game
        if type(seat) is not int:
            return game.legal(state, seat)
        known, legal = self._legal
        if known is not state:
            legal = {}
            self._legal = state, legal
        if seat not in legal:
            legal[seat] = game.legal(state, seat)
        return legal[seat]

    def _recalled(self, view: V, feed: Sequence[Report]) -> V:
        """A view as people are shown it. The memory is the match's own, so it stays in step."""
        game = self._game
        if game.one_screen or not isinstance(view, Seen):
            return view
        self._memory = self._memory or Memory(game._secrets, game.initial())
        return self._memory.recall(view, feed)

    def _follow(self, method: Callable[[Sequence[Told]], None]) -> None:
        """Tell a method what each move brings about, for as long as its object lives."""
        with self._lock:
            self._followers = (*[each for each in self._followers if each()], WeakMethod(method))

    def _told_since(self, since: int) -> list[Told]:
        with self._lock:
            return [self._history.tell(taken) for taken in self._history.steps(since)]

    def _rename(self, players: Sequence[str]) -> None:
        with self._lock:
            self._head = evolve(self._head, players=checked_players(players))
            self._size = head_size(self._head).plus(self._entries)

    def _record(self) -> Record:
        with self._lock:
            return evolve(self._head, entries=tuple(self._entries))

    def _reports(self, seat: Seat | None) -> Sequence[Report]:
        return self._history.told(checked_viewer(self.game, seat))

    def _ahead(self) -> History:
        """Where steps are taken until they are committed. They go through `transitions`."""
        return self._history.ahead(self.game._assembly.machine.apply)

    def _size_with(self, entries: Sequence[Entry[Event]]) -> Size:
        """The record's size with those entries added, if that keeps it within the limits."""
        if len(self._entries) + len(entries) > MAX_EVENTS:
            raise RecordError(TOO_LONG)
        size = self._size.plus(entries)
        if size.bytes > MAX_BYTES:
            raise RecordError(TOO_LARGE)
        if size.memory > MAX_MEMORY:
            raise RecordError(TOO_MANY)
        return size

    def _commit(self, ahead: History, key: str | None = None) -> None:
        history = self._history
        # All that can fail comes before the first change.
        entries = [Entry(*move, None if at else key) for at, move in enumerate(ahead.moves())]
        size = self._size_with(entries)
        told = [ahead.tell(taken) for taken in ahead.steps(history.length)]
        self._size = size
        self._keep(entries)
        history.forget(until=history.opened)
        history.extend(ahead, told)
        if self._listeners:
            for each in told:
                self._listeners.owe(self, each.step, each.reports)
        for follower in self._followers:
            if method := follower():
                method(told)

    def _keep(self, entries: Sequence[Entry[Event]]) -> None:
        self._entries += entries
        for entry in entries:
            if entry.key is not None:
                self._keys[entry.by, entry.key] = entry.event


def default_players(game: AnyGame) -> tuple[str, ...]:
    named = game.default_players[: game.seats]
    return (*named, *[f"Player {seat + 1}" for seat in range(len(named), game.seats)])


def match_of(history: History) -> Match[Any]:
    """A match that has played as a history with a seed has."""
    game = history.game
    entries = tuple(Entry(seat, event) for seat, event in history.moves())
    return reopened(Record(game, default_players(game), entries, history.seed), True)


def as_it_stands(match: Match[G]) -> Match[G]:
    """A copy to read, which the match's later moves do not change. It costs no replay."""
    copy: Match[G] = Match.__new__(Match)
    with match._lock:
        vars(copy).update(vars(match), _history=match._history.copy(), _entries=[*match._entries])
    vars(copy).update(_lock=RLock(), _listeners=None, _followers=(), _keys={})
    return copy


def with_meta(match: Match[G], meta: Mapping[str, Data]) -> Match[G]:
    return reopened(evolve(match._record(), meta=_copied(meta)), match._auto_chance)


def reopened(record: Record, auto_chance: bool) -> Match[Any]:
    match: Match[Any] = Match.__new__(Match)
    match._open(record, auto_chance)
    return match


def checked_since(since: object) -> int:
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


keep_old_names(__name__)
