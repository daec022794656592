"""Hypothesis strategies for any game, and `check_game`, which tests all that must hold in one."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, TypeVar, get_args, get_origin

import attrs

from ..core import CHANCE, AnyGame, Event, Game, State
from ..core._data import field_types
from ..core._errors import MissingExtra
from ..core._values import E, O, R, Seat, T, V
from ..match import Match
from . import _properties

try:
    import hypothesis
    from hypothesis import strategies as st
except ImportError as error:
    raise MissingExtra.named("testing") from error

__all__ = ["check_game", "events", "matches", "states"]

G = TypeVar("G", bound=AnyGame)

_SEEDS = st.integers(0, 2**32)


def matches(
    game: G | st.SearchStrategy[G], *, max_events: int = 300, finished: bool = False
) -> st.SearchStrategy[Match[G]]:
    """Matches of a game, or of a strategy's games, at any point; or played out, if `finished`.

    The caller plays chance in them. Each match favours some event types and choices over others,
    so that play reaches corners which even odds would not.
    """

    def play(game: G, seed: int, share: float) -> Match[G]:
        match = Match(game, seed=seed, auto_chance=False)
        for _ in zip(range(max_events), _walk(match, Random(seed)), strict=False):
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
    kinds: list[Any] = list(game.event_types.values())
    return st.one_of([_values(kind) for kind in kinds]).filter(lambda event: event is not None)


def check_game(
    game: AnyGame | st.SearchStrategy[AnyGame], *, examples: int = 50, max_events: int = 300
) -> None:
    """Play `examples` seeded matches, and check every generic property along each.

    Raises an `AssertionError` that says what is wrong and gives a short record that leads there.
    """
    failures: list[tuple[int, str, str, Exception]] = []

    @hypothesis.settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(_games(game), _SEEDS, st.data())
    def run(game: AnyGame, seed: int, data: st.DataObject) -> None:
        strays = data.draw(st.lists(events(game), min_size=6, max_size=6))
        match = Match(game, seed=seed, auto_chance=False)
        try:
            # A seed does not shrink, so once there is a failure, look only for a shorter one.
            length = failures[-1][0] - 1 if failures else max_events
            _check_match(match, strays, length, Random(seed), every_step=bool(failures))
        except Exception as error:
            failures.append((len(match.entries), str(error), match.dumps(), error))

    run()
    if failures:
        length, problem, record, error = failures[-1]
        if not isinstance(error, _properties.Broken):
            problem = f"The game raises {error!r}"
        raise AssertionError(f"{problem}, after these {length} events:\n{record}") from error


def _check_match(
    match: Match[AnyGame], strays: Sequence[Event], length: int, rng: Random, every_step: bool
) -> None:
    game, walk = match.game, _walk(match, rng)
    met, phases = list(strays), set()
    told = dict.fromkeys([None, *range(game.seats)], 0)
    for position in range(length + 1):
        state = match.state
        _properties.check_state(game, state)
        # Events that were legal elsewhere are the likeliest to be accepted by mistake.
        met += [rng.choice(game.legal(state, seat)) for seat in game.to_act(state)]
        others = [*rng.sample(strays, 2), *rng.sample(met, 4)]
        _properties.check_legal(game, state, others)
        if every_step or state.phase not in phases or rng.random() < 0.15:
            phases.add(state.phase)
            acting = [seat for seat in game.to_act(state)[:1] if seat is not CHANCE]
            for seat in dict.fromkeys([*acting, rng.choice(list(told))]):
                _properties.check_secrets(match, seat, others, rng)
                _properties.check_picture(match, seat, rng)
                _properties.check_values(match, seat, reports := match.feed(seat, told[seat]))
                told[seat] += len(reports)
            _properties.check_symmetry(game, state)
        if rng.random() < 0.02:
            _properties.check_record(match, rng)
        if position == length or next(walk, None) is None:
            _properties.check_record(match, rng)
            return


def _games(game: G | st.SearchStrategy[G]) -> st.SearchStrategy[G]:
    return game if isinstance(game, st.SearchStrategy) else st.just(game)


def _walk(match: Match[AnyGame], rng: Random) -> Iterator[Event]:
    """Play one event after another, with tastes that last for the match."""
    liking = {kind: rng.random() ** 4 + 0.002 for kind in match.game.event_types.values()}
    habit, place = rng.choice([0, 0.5, 0.95]), rng.random()
    while acting := match.to_act:
        seat: Seat = acting[0] if rng.random() < habit else rng.choice(acting)
        legal = match.legal(seat)
        kinds = list(dict.fromkeys(map(type, legal)))
        (kind,) = rng.choices(kinds, [liking[kind] for kind in kinds])
        choices = [event for event in legal if type(event) is kind]
        by_habit = seat is not CHANCE and rng.random() < habit
        event: Any = choices[int(len(choices) * (place if by_habit else rng.random()))]
        match.play(seat, event)
        yield event


def _values(kind: Any) -> st.SearchStrategy[Any]:
    """Values of a field's type. Numbers stay near those that a table has."""
    parts = get_args(kind)
    if kind is int:
        return st.integers(-1, 10)
    if get_origin(kind) is tuple and parts[-1] is Ellipsis:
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
