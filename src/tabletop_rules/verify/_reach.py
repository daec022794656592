"""Which rows, branches and rules no game has reached, and which guards have never passed."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from ..core import AnyGame, Event, State
from ..core._chart.guards import AnyGuard
from ..core._chart.rows import AnyRow, Branch
from ..core._errors import TabletopError
from ..core._frozen.values import Seat
from ..core._step.runner import branches_taken
from ..core._step.taking import Part
from ._refusals import obstacles
from ._walk import Tastes

#: While anything is unreached, so many more steps are taken with no check.
_STEPS = 40_000
#: The most of those steps in one match.
_LONGEST = 1000
#: A game with fewer states is searched through.
_SMALL = 8000
#: A guard is a fault once it has refused all that it was asked in so many positions.
_ASKED = 200


class Gap(NamedTuple):
    """Something unreached. It `is_certain` if that cannot be luck. `phase` is where it shows."""

    words: str
    is_certain: bool
    phase: str
    is_a_guard: bool = False


class Reach:
    """What has been reached in the set-ups of one game."""

    def __init__(self) -> None:
        #: How often each row has been taken.
        self.rows: Counter[str] = Counter()
        self._branches: set[object] = set()
        self._phases: set[str] = set()
        self._legal: set[str] = set()
        #: For a row that has never been legal, how often each guard was the last in its way.
        self._stopped: dict[str, Counter[AnyGuard]] = {}

    def note(self, parts: Sequence[Part]) -> None:
        for row, branch in branches_taken(parts):
            self.rows[str(row)] += 1
            self._branches.add(_key(row, branch))
            self._phases |= {row.phase.name, branch.target.name}

    def gaps(self, game: AnyGame) -> list[Gap]:
        """It first looks further, at each number of seats."""
        if not any(self._unreached(game)):
            return []
        games = list(_at_each_size(game))
        # Options and variants may rule out what other set-ups need.
        is_whole = not (game.options or game.variants)
        is_proved = all(map(self._search, games))
        if not is_proved:
            self._wander(games)
        gaps = [self._gap(*each, is_whole, is_proved) for each in self._unreached(game)]
        gaps.sort(key=lambda gap: not gap.is_a_guard)  # It may be the others' cause.
        if not any(game.chart.phases[name].final for name in self._phases & {*game.chart.phases}):
            gaps.append(Gap("No game came to an end", False, ""))
        return gaps + [Gap(words, False, "") for words in self._unreached_rules(game)]

    def _unreached(
        self, game: AnyGame
    ) -> Iterator[tuple[AnyRow[Any, Any], Branch[Any, Any] | None]]:
        for row in _own_rows(game):
            if not self.rows[str(row)]:
                yield row, None
                continue
            yield from ((row, b) for b in row.branches if _key(row, b) not in self._branches)

    def _gap(
        self,
        row: AnyRow[Any, Any],
        branch: Branch[Any, Any] | None,
        is_whole: bool,
        is_proved: bool,
    ) -> Gap:
        rare = "If it is only rare, add .rare() to the row"
        phase = row.phase.name
        is_certain = is_whole and is_proved
        if branch:
            return Gap(f"No game took the branch '{row.arrow(branch)}'. {rare}", is_certain, phase)
        stopped = self._stopped.get(str(row))
        if not stopped or str(row) in self._legal:
            return Gap(f"No game took the row '{row}'. {rare}", is_certain, phase)
        guard = max(stopped, key=row.guards.index)
        words = f"The guard '{guard.name}' ({guard.rule}) of the row '{row}' never passed. {rare}"
        is_certain = is_certain or (is_whole and stopped[guard] >= _ASKED)
        return Gap(words, is_certain, phase, is_a_guard=True)

    def _unreached_rules(self, game: AnyGame) -> Iterator[str]:
        """One that the chart never cites is in an effect, where it cannot be followed."""
        missed = [row for row, branch in self._unreached(game) if not branch]
        others = [row for row in game.chart.rows if row not in missed]
        reached = {rule for row in others for rule in _cited(row)}
        reached |= {game.chart.phases[name].rule for name in self._phases & {*game.chart.phases}}
        for rule in dict.fromkeys(rule for row in missed for rule in _cited(row)):
            if rule not in reached:
                yield f"No game reached the rule {rule}"

    def _search(self, game: AnyGame) -> bool:
        """Says whether it has visited every state."""
        seen = {game.initial()}
        waiting = deque(seen)
        steps = 0
        with suppress(Exception):  # The checked matches are there to find such faults.
            while waiting and len(seen) < _SMALL and steps < _STEPS:
                state = waiting.popleft()
                for seat in game.to_act(state):
                    for event in self._legal_events(game, state, seat):
                        steps += 1
                        if (after := self._take(game, state, seat, event)) not in seen:
                            seen.add(after)
                            waiting.append(after)
            return not waiting
        return False

    def _wander(self, games: Sequence[AnyGame]) -> None:
        """Each match takes a row that none has as soon as it can."""
        rng = Random(0)
        left = _STEPS
        while left > 0 and any(self._unreached(games[0])):
            game = rng.choice(games)
            state = game.initial()
            tastes = Tastes(game, rng)
            left -= 1
            with suppress(Exception):
                for _ in range(_LONGEST):
                    if not game.to_act(state):
                        break
                    left -= 1
                    seat, event = tastes.move(state)
                    rows = game._phases[state.phase].rows
                    legal = self._legal_events(game, state, seat)
                    new = [each for each in legal if not self.rows[str(rows[type(each)])]]
                    state = self._take(game, state, seat, next(iter(new), event))

    def _legal_events(self, game: AnyGame, state: State[Any], seat: Seat) -> Sequence[Event]:
        """It notes what stands in the way of each row that has yet to be legal."""
        legal = game.legal(state, seat)
        for row in game._phases[state.phase].rows.values():
            name = str(row)
            if row.bar or row.resort or self.rows[name] or name in self._legal:
                continue
            if any(type(event) is row.event for event in legal):
                self._legal.add(name)
            elif self._stopped.setdefault(name, Counter()).total() < 20 * _ASKED:
                self._stopped[name].update(obstacles(game, state, seat, row)[-1:])
        return legal

    def _take(self, game: AnyGame, state: State[Any], seat: Seat, event: Event) -> State[Any]:
        parts: list[Part] = []
        after: State[Any] = game._runner.apply(state, seat, event, parts)
        self.note(parts)
        return after


def _key(row: AnyRow[Any, Any], branch: Branch[Any, Any]) -> object:
    """Rows that share a condition, as a group's do, share its branch. So do sealed choices."""
    return branch.when or (row.phase.name if row.phase.sealed else str(row)), branch.target.name


def _own_rows(game: AnyGame) -> list[AnyRow[Any, Any]]:
    """With variants, those that they have changed. A last resort is rare by nature."""
    rows = [row for row in game.chart.rows if not (row.bar or row.resort or row.is_rare)]
    if not game.variants:
        return rows
    usual = {(str(row), _shape(row)) for row in type(game).chart.rows}
    return [row for row in rows if (str(row), _shape(row)) not in usual]


def _shape(row: AnyRow[Any, Any]) -> object:
    return tuple(guard.name for guard in row.guards), tuple(map(row.arrow, row.branches))


def _cited(row: AnyRow[Any, Any]) -> Iterable[str]:
    guards = [guard.rule for guard in (*row.guards, row.resort, row.bar) if guard]
    return [row.phase.rule, row.phase.rule_for_events, *guards]


def _at_each_size(game: AnyGame) -> Iterator[AnyGame]:
    yield game
    for seats in game.seat_range:
        if seats != game.seats:
            with suppress(TabletopError, TypeError):  # It may have arguments of its own.
                options: dict[str, Any] = dict(game.options)
                yield type(game)(seats, game.variants, **options)
