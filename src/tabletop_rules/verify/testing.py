"""Hypothesis strategies for any game, and `check_game`, which tests all that must hold in one."""

import os
import warnings
from random import Random
from typing import Any, TypeVar, get_args, get_origin

import attrs

from ..core import AnyGame, Game, Pile, State
from ..core._errors import MissingExtra, as_int, check_kind, checked_count
from ..core._frozen.data import field_types
from ..core._frozen.values import E, O, R, T, V
from ..match import Match
from . import _hooks, _leaks
from ._properties import Broken
from ._run import Run
from ._walk import walk

try:
    import hypothesis
    from hypothesis import strategies as st
except ImportError as error:
    raise MissingExtra.named("testing") from error

__all__ = ["check_game", "events", "matches", "states"]

G = TypeVar("G", bound=AnyGame)

_SEEDS = st.integers(0, 2**32)
_UNGUARDED = (
    "{game} has secret events ({events}), but nothing says what is secret, so no leak can be "
    "found. Declare who sees each field of its table, write make_disguise, or set "
    "secret = False."
)


def matches(
    game: G | st.SearchStrategy[G], *, max_events: int = 300, finished: bool = False
) -> st.SearchStrategy[Match[G]]:
    """Matches of a game, or of a strategy's games, at any point; or played out, if `finished`.

    The caller plays chance in them. Each match favours some event types and choices over others,
    so that play reaches corners which even odds would not.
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
    """Reachable states of a game."""
    return matches(game, max_events=max_events).map(lambda match: match.state)


def events(game: Game[R, T, E, V, O]) -> st.SearchStrategy[E]:
    """Well-formed events of a game, most of them illegal."""
    check_kind("game", game, Game, "a game")
    kinds: list[Any] = list(game.event_types.values())
    return st.one_of([_values(kind) for kind in kinds]).filter(lambda event: event is not None)


def check_game(
    game: AnyGame | st.SearchStrategy[AnyGame], *, examples: int = 50, max_events: int = 300
) -> None:
    """Play `examples` seeded matches, and check every generic property along each.

    Raises an `AssertionError` that says what is wrong and gives a short record that leads there.
    The environment's `TABLETOP_EXAMPLES` takes the place of `examples`.

    >>> check_game(create("black-cat"), examples=1)
    """
    check_kind("max_events", as_int(max_events), int, "a whole number")
    failures: list[Run] = []
    doubts: set[str] = set()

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
        run = Run(game, seed, data.draw(st.lists(events(game), min_size=6, max_size=6)))
        doubts.update(_hooks.misspelt(game))
        if kinds := _leaks.unguarded(game):
            doubts.add(_UNGUARDED.format(game=game.name, events=", ".join(kinds)))
        try:
            # A seed does not shrink, so once there is a failure, look only for a shorter one.
            length = len(failures[-1].match.entries) - 1 if failures else max_events
            run.check(length, every_step=bool(failures))
        except Exception as error:
            run.shrink(error)
            failures.append(run)

    play()
    for doubt in sorted(doubts):
        warnings.warn(doubt, stacklevel=2)
    if failures:
        match = failures[-1].match
        error = failures[-1].error
        problem = str(error) if isinstance(error, Broken) else f"The game raises {error!r}"
        story = f"{problem}, after these {len(match.entries)} events:\n{match.dumps()}"
        raise AssertionError(story) from error


def _examples(usual: int) -> int:
    given = os.environ.get("TABLETOP_EXAMPLES", "").strip()
    count = int(given) if given.isdecimal() else given or usual
    return checked_count("TABLETOP_EXAMPLES" if given else "examples", count)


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
