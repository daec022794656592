"""Hypothesis strategies for any game, and `check_game`, which tests all that must hold in one."""

import os
import warnings
from collections.abc import Callable, Iterator
from itertools import count, islice
from random import Random
from typing import Any, TypeVar, get_args, get_origin

import attrs

from .. import records
from ..core import AnyGame, Game, Pile, State
from ..core._errors import MissingExtra, as_int, check_function, check_kind, checked_count
from ..core._frozen.data import field_types
from ..core._frozen.values import E, O, R, T, V
from ..match import Match
from ..text import printable
from . import _hooks, _leaks
from ._reach import Reach
from ._run import Run, problem_of
from ._walk import walk

try:
    import hypothesis
    from hypothesis import strategies as st
except ImportError as error:
    raise MissingExtra.named("testing") from error

__all__ = ["Fault", "check_game", "events", "matches", "states"]

G = TypeVar("G", bound=AnyGame)

_SEEDS = st.integers(0, 2**32)
#: Of a strategy's games, so many are searched for what no match has reached.
_MOST_SET_UPS = 3
#: After a failure, so many more matches look for a shorter one.
_RETRIES = 9
#: A record's note has so many letters of the problem.
_NOTE = 500
_UNGUARDED = (
    "{game} has secret events ({events}), but nothing says what is secret, so no leak can be "
    "found. Declare who sees each field of its table, write make_disguise, or set "
    "secret = False."
)


def matches(
    game: G | st.SearchStrategy[G], *, max_events: int = 300, finished: bool = False
) -> st.SearchStrategy[Match[G]]:
    """A Hypothesis strategy for matches of a game, or of another strategy's games.

    Each stops at a random point. With `finished=True`, each is played to its end, or to
    `max_events`. They do not play chance by themselves. Each match favours some event types and
    choices over others, so that play reaches positions which even odds would seldom give.
    """

    def play(game: G, seed: int, share: float) -> Match[G]:
        match = Match(game, seed=seed, auto_chance=False)
        for _ in zip(range(max_events), walk(match, Random(seed)), strict=False):
            pass
        return match if finished else match.fork(round(share * len(match.entries)), seed=seed)

    return st.builds(play, _games(game), _SEEDS, st.floats(0, 1))


def states(
    game: Game[R, T, E, V, O] | st.SearchStrategy[Game[R, T, E, V, O]], *, max_events: int = 300
) -> st.SearchStrategy[State[T]]:
    """A Hypothesis strategy for states that play can reach."""
    return matches(game, max_events=max_events).map(lambda match: match.state)


def events(game: Game[R, T, E, V, O]) -> st.SearchStrategy[E]:
    """A Hypothesis strategy for well-formed events of a game. Most are illegal in any one state."""
    check_kind("game", game, Game, "a game")
    kinds: list[Any] = list(game.event_types.values())
    return st.one_of([_values(kind) for kind in kinds]).filter(lambda event: event is not None)


class Fault(AssertionError):
    """What `check_game` raises when it finds something wrong.

    `problem` says what, in words. `record` is a short record that leads there, as JSON.
    """

    def __init__(self, problem: str, record: str, events: int) -> None:
        super().__init__(problem, record, events)
        self.problem = problem
        self.record = record

    def __str__(self) -> str:
        end = "" if self.problem.endswith((".", "?")) else "."
        return f"{self.problem}{end} It shows after these {self.args[2]} events:\n{self.record}"


def check_game(
    game: AnyGame | st.SearchStrategy[AnyGame],
    *,
    examples: int = 50,
    max_events: int = 300,
    progress: Callable[[], object] | None = None,
) -> None:
    """Play `examples` seeded matches, and check in each what must hold in any game.

    Among other things: the invariants hold, play is never stuck, no secret leaks, and a record
    loads as it was saved. Raises a `Fault`, which is an `AssertionError`, if something does not
    hold. What may be luck or intended, such as a row that no match took, is a warning.

    `progress()` is called after each match. The environment variable `TABLETOP_EXAMPLES` overrides
    `examples`.

    >>> check_game(create("black-cat"), examples=1)
    """
    check_kind("max_events", as_int(max_events), int, "a whole number")
    check_function("progress", progress)
    failures: list[Run] = []
    retries = count()
    #: By set-up, whatever its number of seats.
    reached: dict[object, tuple[AnyGame, Reach]] = {}

    @hypothesis.settings(
        max_examples=_examples(examples),
        derandomize=True,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(_games(game), _SEEDS, st.data())
    def play(game: AnyGame, seed: int, data: st.DataObject) -> None:
        strays = data.draw(st.lists(events(game), min_size=6, max_size=6))
        if failures and next(retries) >= _RETRIES:
            return
        _, reach = reached.setdefault(
            (type(game), game.variants, game._setup.options), (game, Reach())
        )
        run = Run(game, seed, strays, reach)
        try:
            # A seed does not shrink, so once there is a failure, look only for a shorter one.
            length = len(failures[-1].match.entries) - 1 if failures else max_events
            run.check(length, suspect=failures[-1].suspect if failures else None)
        except Exception as error:
            run.shrink(error)
            failures.append(run)
        if progress:
            progress()

    play()
    games = [each for each, _ in reached.values()]
    for doubt in sorted({doubt for each in games for doubt in _doubts(each)}):
        warnings.warn(doubt, stacklevel=2)
    if failures:
        raise _fault(problem_of(failures[-1].error), failures[-1].match) from failures[-1].error
    for each, reach in list(reached.values())[:_MOST_SET_UPS]:
        gaps = reach.gaps(each)
        for gap in [gap for gap in gaps if gap.is_certain]:
            raise _fault(gap.words, _up_to(each, gap.phase, max_events))
        for gap in gaps:
            warnings.warn(f"{gap.words}.", stacklevel=2)


def _doubts(game: AnyGame) -> Iterator[str]:
    yield from _hooks.misspelt(type(game))
    if kinds := _leaks.unguarded(game):
        yield _UNGUARDED.format(game=game.name, events=", ".join(kinds))


def _fault(problem: str, match: Match[AnyGame]) -> Fault:
    record = attrs.evolve(match._record(), note=printable(problem)[:_NOTE])
    return Fault(problem, records.write(record), len(match.entries))


def _up_to(game: AnyGame, phase: str, max_events: int) -> Match[AnyGame]:
    """A match that has come to that phase, or else one at its start."""
    match = Match(game, seed=0, auto_chance=False)
    steps = islice(walk(match, Random(0)), max_events)
    while match.state.phase != phase:
        if next(steps, None) is None:
            return match.fork(0, seed=0)
    return match


def _examples(usual: int) -> int:
    given = os.environ.get("TABLETOP_EXAMPLES", "").strip()
    number = int(given) if given.isdecimal() else given or usual
    return checked_count("TABLETOP_EXAMPLES" if given else "examples", number)


def _games(game: G | st.SearchStrategy[G]) -> st.SearchStrategy[G]:
    if isinstance(game, st.SearchStrategy):
        return game
    check_kind("game", game, Game, "a game, or a strategy for games")
    return st.just(game)


def _values(kind: Any) -> st.SearchStrategy[Any]:
    """Values of a field's type. Numbers stay near those that a table has."""
    parts = get_args(kind)
    if kind is int:
        return st.integers(-1, 10)
    if get_origin(kind) is Pile or (get_origin(kind) is tuple and parts[-1] is Ellipsis):
        return st.lists(_values(parts[0]), max_size=6).map(tuple)
    if attrs.has(kind):
        fields = st.fixed_dictionaries({k: _values(v) for k, v in field_types(kind).items()})
        return fields.map(lambda given: _made(kind, given))
    return st.from_type(kind)


def _made(kind: Any, fields: dict[str, Any]) -> object:
    try:
        return kind(**fields)
    except ValueError:  # Its own validators refuse those values.
        return None
