"""Visiting every reachable state of a game."""

import gc
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from attrs import field, frozen

from .. import records
from ..core import CHANCE, AnyGame, Event, IllegalEvent, State, Step
from ..core._errors import check_function, checked_count
from ..core._frozen.values import Seat
from ..core._game.assembly import overrides
from ..core._game.game import check_game
from ..core._game.telling import parts_of
from ..core._step.runner import branches_taken
from ..match import Match
from ._graph import Graph

_PROGRESS_EVERY = 20_000
_FULL = "The limit is reached"


@frozen
class Violation:
    """Something wrong that `explore` has found."""

    #: What is wrong, in words.
    problem: str
    #: A shortest record that leads to it, as JSON.
    record: str = field(repr=False)


@frozen
class Exploration:
    """What `explore` found."""

    #: The number of states found.
    states: int
    #: Whether it visited every reachable state.
    complete: bool
    #: One of each kind.
    violations: tuple[Violation, ...]
    #: Whether symmetric states were counted as one.
    symmetry: bool
    #: The chart's branches that some step took, each as `phase, event [condition] -> phase`.
    taken: tuple[str, ...]
    #: The branches that no step took.
    untaken: tuple[str, ...]


def explore(
    start: AnyGame | Match[AnyGame],
    *,
    limit: int | None = None,
    symmetry: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> Exploration:
    """Visit every state that can follow a game's start, or a match's position, nearest first.

    It checks the invariants, that each seat to act has a legal event and that `apply` accepts
    them all, and that an ending stays reachable. Each kind of violation is reported once, and
    nothing is visited beyond a state that breaks an invariant.

    The search stops at `limit` states. With `symmetry`, states with the same canonical form count
    as one. `progress(visited, found)` is called now and then.

    >>> found = explore(create("black-cat"), symmetry=True)
    >>> found.states, found.complete, found.violations
    (1425, True, ())
    """
    check_function("progress", progress)
    if limit is not None:
        limit = checked_count("limit", limit)
    if not isinstance(start, Match):
        check_game(start, "start")
    match = start if isinstance(start, Match) else Match(start, auto_chance=False)
    breaking = [variant.name for variant in match.game.variants if not variant.symmetric]
    if symmetry and breaking and overrides(type(match.game), "make_canonical"):
        names = ", ".join(breaking)
        warnings.warn(f"Symmetry is off, since a variant is not symmetric: {names}", stacklevel=2)
    search = _Search(match, symmetry)
    with _no_collection():
        complete = search.run(limit, progress)
    if (trapped := search.graph.first_trapped()) is not None:
        search.found("No ending can be reached", trapped)
    search.note_shared_exits()
    return Exploration(
        states=len(search.graph.parents),
        complete=complete,
        violations=tuple(search.violation(*found) for found in search.problems.items()),
        symmetry=search.merges,
        taken=tuple(name for name, taken in search.branches.items() if taken),
        untaken=tuple(name for name, taken in search.branches.items() if not taken),
    )


@contextmanager
def _no_collection() -> Iterator[None]:
    """Millions of states with no cycles would only keep the collector busy."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def broken_invariant(game: AnyGame, state: State[Any]) -> str | None:
    """The first of the game's invariants that fails, in words."""
    for invariant in game.invariants:
        if not invariant(game.rules, state):
            return f"The invariant '{getattr(invariant, '__name__', invariant)}' does not hold"
    return None


class _Search:
    def __init__(self, match: Match[AnyGame], symmetry: bool) -> None:
        self.match = match
        self.game = match.game
        self.merges = symmetry and self.game.symmetric
        self.graph = Graph(self._form(match.state))
        #: The first state with each problem.
        self.problems: dict[str, int] = {}
        self.branches: dict[str, bool] = {}
        self._watched: dict[tuple[str, type, str], list[str]] = {}
        phases = self.game.chart.phases.values()
        #: Whether an event's branch is the only one that it takes, and so tells where it leads.
        self._is_plain = not any(phase.automatic or phase.sealed for phase in phases)
        for row in self.game.chart.rows:
            for branch in row.branches:
                self.branches[row.arrow(branch)] = False
                step = row.phase.name, row.event, branch.target.name
                self._watched.setdefault(step, []).append(row.arrow(branch))

    def run(self, limit: int | None, progress: Callable[[int, int], object] | None) -> bool:
        """Search, and say whether every state was visited."""
        queue = deque([self._form(self.match.state)])
        parents = self.graph.parents
        number = 0
        whole = True
        while queue:
            if progress and not number % _PROGRESS_EVERY:
                progress(number, len(parents))
            state = queue.popleft()
            try:
                problem = broken_invariant(self.game, state)
                if not problem:
                    problem = self._expand(state, number, queue, limit)
            except Exception as error:
                problem = f"In '{state.phase}' the game raises {type(error).__name__}"
                problem = next((p for p in self.problems if problem in p), f"{problem}: {error}")
            if problem is _FULL:
                return False
            if problem:
                self.found(problem, number)
                whole = False
            # A state with a problem of its own is not reported again as a trap.
            self.graph.close(bool(problem) or self.game.chart.phases[state.phase].final)
            number += 1
        return whole

    def _expand(
        self, state: State[Any], number: int, queue: deque[State[Any]], limit: int | None
    ) -> str | None:
        """Add the steps out of a state, or say what is wrong with it."""
        game = self.game
        graph = self.graph
        watched = self._watched
        phase = state.phase
        numbers = graph.numbers
        parents = graph.parents
        key = graph.key
        add = graph.targets.append
        acting = game.to_act(state)
        if not acting and game.outcome(state) is None:
            return f"The game is stuck in '{phase}': nobody may act"
        # Sealed choices commute, so one order of them stands for all.
        for seat in acting[:1] if game.chart.phases[phase].sealed else acting:
            legal = (
                game._phases[phase].chances(state.table)[0]
                if seat is CHANCE
                else game.legal(state, seat)
            )
            if not legal:
                return f"The game is stuck in '{phase}': a seat that may act has no legal event"
            for event in legal:
                try:
                    after = game.apply(state, seat, event)
                except IllegalEvent as refusal:
                    return f"A legal '{event.type}' is refused by {refusal.rule}"
                if (phase, type(event), after.phase) in watched or (watched and not self._is_plain):
                    self._note_branch(state, seat, event, after)
                if self.merges:
                    after = self._form(after)
                count = len(parents)
                target = numbers.setdefault(key(after), count)
                if target == count:
                    if count == limit:
                        return _FULL
                    parents.append(number)
                    queue.append(after)
                add(target)
        return None

    def _note_branch(self, state: State[Any], seat: Seat, event: Event, after: State[Any]) -> None:
        for row, branch in branches_taken(parts_of(self.game, Step(state, seat, event, after))):
            self.branches[row.arrow(branch)] = True
            step = row.phase.name, row.event, branch.target.name
            if all(self.branches[name] for name in self._watched.get(step, ())):
                self._watched.pop(step, None)

    def note_shared_exits(self) -> None:
        """A group's exit is one arrow, which any of its rows may take."""
        for row in self.game.chart.rows:
            for branch in filter(lambda branch: branch.group, row.branches):
                assert branch.group
                name = f"{branch.group.name} [{row.condition(branch)}] -> {branch.target.name}"
                taken = self.branches.pop(row.arrow(branch), False)
                self.branches[name] = self.branches.get(name, False) or taken

    def _form(self, state: State[Any]) -> State[Any]:
        """A state that breaks an invariant is kept as it is, since its form might mend it."""
        merge = self.merges and not broken_invariant(self.game, state)
        return self.game.make_canonical(state) if merge else state

    def found(self, problem: str, number: int) -> None:
        self.problems.setdefault(problem, number)

    def violation(self, problem: str, number: int) -> Violation:
        """Play the way to a state. Canonical forms are not real play, so each step is sought."""
        state = self.match.state
        entries = list(self.match.entries)
        for target in self.graph.path(number):
            for entry, after in self._steps(state):
                reached = self.graph.numbers.get(self.graph.key(self._form(after)))
                if reached == target or broken_invariant(self.game, after) == problem:
                    state = after
                    entries.append(entry)
                    break
            else:
                problem += ", by a way that the canonical form allows but the game does not"
                break
        record = records.Record(self.game, self.match.players, tuple(entries), note=problem)
        return Violation(problem, records.write(record))

    def _steps(self, state: State[Any]) -> Iterator[tuple[records.Entry[Event], State[Any]]]:
        for seat in self.game.to_act(state):
            for event in self.game.legal(state, seat):
                with suppress(IllegalEvent):
                    yield records.Entry(seat, event), self.game.apply(state, seat, event)
