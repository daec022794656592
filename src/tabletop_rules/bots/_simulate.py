"""Many games between bots."""

import hashlib
import os
import pickle
import secrets
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, closing
from random import Random
from typing import Any, TextIO, TypeAlias

from attrs import frozen

from ..core import AnyGame, Bot, Game
from ..core._errors import UsageError, brief, check_function, checked_count
from ..core._frozen.values import E, O, R, T, V, X
from ..core._game.game import check_game
from ..match import Match
from ..match._match import match_of
from ._models import Model, Replier
from ._playing import MAX_EVENTS, history_of, new_table, play_on, seat_bots
from ._results import Results, Tally
from ._rows import GameRow, written

_BATCH = 50
_MAX_WORKERS = 1024
#: A `ProcessPoolExecutor` takes no more there.
_MAX_WORKERS_ON_WINDOWS = 61

Tags: TypeAlias = Callable[[Match[Any]], Iterable[str] | str]


@frozen
class Plan:
    game: AnyGame
    names: tuple[str, ...]
    bots: tuple[Bot[Any] | Model, ...]
    seed: str
    max_events: int
    tags: Tags | None
    records: bool


def simulate(
    game: Game[R, T, E, V, O],
    bots: Sequence[str | Bot[V] | Model | Replier] = (),
    games: int = 1000,
    *,
    seed: int | str | None = None,
    max_events: int = MAX_EVENTS,
    workers: int | None = None,
    executor: Executor | None = None,
    tags: Tags | None = None,
    progress: Callable[[int], object] | None = None,
    csv: TextIO | None = None,
    save: Callable[[GameRow], object] | None = None,
) -> Results:
    """Have bots play many games, and count wins and endings. The same `seed` repeats the result.

    - `bots` are names or bots: one for each seat, or one for all. With none, all seats get the
      first of the game's own bots, or else `random`.
    - A game that reaches `max_events` is stopped, and counts as unfinished.
    - `tags(match)` gives labels for a finished match, which are counted too.
    - `progress(done)` is called now and then with the number of games played.
    - `csv` is an open file, which gets a row for each game.
    - `save(row)` is called with each game's `GameRow`, which then has its record.

    The work goes to `executor`, or else to a pool of `workers` processes, one a core by default.
    Bots and `tags` must then be picklable. With `workers=1` it stays in this process.

    >>> results = simulate(create("black-cat"), ["easy"], games=20, workers=1)
    >>> results.games, results.roles["cat"].wins
    (20, 0)
    """
    plan = make_plan(game, bots, seed, max_events, tags, records=bool(save))
    tally = Tally()
    check_function("save", save)
    if csv is not None and not hasattr(csv, "write"):
        raise UsageError(f"csv is a file that is open for writing, not {brief(csv)}")
    with closing(played([plan], games, workers, executor, progress)) as each:
        made = (row for (row,) in each)
        for row in made if csv is None else written(made, plan.names, csv):
            tally.add(row)
            if save:
                save(row)
    return tally.results(plan.names, plan.seed)


def rows(
    game: Game[R, T, E, V, O],
    bots: Sequence[str | Bot[V] | Model | Replier] = (),
    games: int = 1000,
    *,
    seed: int | str | None = None,
    max_events: int = MAX_EVENTS,
    workers: int | None = None,
    executor: Executor | None = None,
    tags: Tags | None = None,
    records: bool = False,
) -> Iterator[GameRow]:
    """Play the games that `simulate` would, and yield a `GameRow` for each, in order.

    With `records=True`, each row has its game's record.
    """
    plan = make_plan(game, bots, seed, max_events, tags, records=records)
    return (row for (row,) in played([plan], games, workers, executor, None))


def make_plan(
    game: AnyGame,
    bots: Sequence[Any],
    seed: int | str | None,
    max_events: int,
    tags: Tags | None,
    *,
    records: bool = False,
) -> Plan:
    check_game(game)
    max_events = checked_count("max_events", max_events)
    check_function("tags", tags)
    usual = next(iter(game.bots), "random")  # A search would take minutes.
    names, seated = zip(*seat_bots(game, bots, game.seats, usual), strict=True)
    chosen = secrets.randbelow(10**15) if seed is None else seed
    return Plan(game, names, seated, str(chosen), max_events, tags, records)


def played(
    plans: Sequence[Plan],
    games: int,
    workers: int | None,
    executor: Executor | None,
    progress: Callable[[int], object] | None,
) -> Generator[list[GameRow], None, None]:
    """For each game's number, its row under each plan."""
    games = checked_count("games", games)
    count = min(os.cpu_count() or 1, _MAX_WORKERS)
    if workers is not None:
        count = checked_count("workers", workers)
    check_function("progress", progress)
    if not (executor is None or hasattr(executor, "submit")):
        raise UsageError(f"executor is a concurrent.futures.Executor, not {brief(executor)}.")
    size = max(1, min(_BATCH, games // (4 * count)))

    def batches() -> Generator[list[GameRow], None, None]:
        running = deque[tuple[int, Future[list[list[GameRow]]]]]()
        with ExitStack() as stack:
            pool = executor or stack.enter_context(_pool(plans, count) if count > 1 else _InPlace())
            stack.callback(lambda: [future.cancel() for _, future in running])
            for first in range(0, games, size):
                numbers = range(first, min(first + size, games))
                running.append((numbers.stop, pool.submit(_play_batch, plans, numbers)))
                # Few are in flight, so that memory does not grow with the games.
                in_flight = 0 if numbers.stop == games or isinstance(pool, _InPlace) else 4 * count
                while len(running) > in_flight:
                    done, future = running.popleft()
                    yield from future.result()
                    if progress:
                        progress(done)

    return batches()


def _play_batch(plans: Sequence[Plan], numbers: range) -> list[list[GameRow]]:
    return [[_play(plan, number) for plan in plans] for number in numbers]


def _play(plan: Plan, number: int) -> GameRow:
    game = plan.game
    seed = hashlib.sha256(f"{plan.seed}:{number}".encode()).hexdigest()
    # Each seat of each game counts its own replies.
    models = {s: Model(bot.reply) for s, bot in enumerate(plan.bots) if isinstance(bot, Model)}
    seated = [models.get(seat, bot) for seat, bot in enumerate(plan.bots)]
    played_at = new_table(game, seed[:32], seated)
    play_on(played_at, seated, Random(seed[32:]), plan.max_events)
    table = history_of(played_at)
    outcome = game.outcome(table.state)
    match = match_of(table) if plan.records or (plan.tags and outcome) else None
    tags = plan.tags(match) if match and plan.tags and outcome else ()
    return GameRow(
        number=number,
        seed=seed[:32],
        reason=outcome.reason if outcome else None,
        events=table.length,
        winners=outcome.winners if outcome else (),
        payoffs=game.payoffs(table.state) if outcome else (),
        roles=tuple(game.make_roles(table.state.table)),
        tags=(tags,) if isinstance(tags, str) else tuple(sorted(set(tags))),
        record=match.dumps() if match and plan.records else None,
        replies=tuple((seat, each.replies, each.illegal) for seat, each in models.items()),
    )


class _InPlace(Executor):
    """Runs each call as it is submitted, where Ctrl-C and a debugger can reach it."""

    def submit(self, fn: Callable[..., X], /, *args: object, **kwargs: object) -> Future[X]:
        future = Future[X]()
        future.set_result(fn(*args, **kwargs))
        return future


def _pool(plans: Sequence[Plan], workers: int) -> Executor:
    if workers > _MAX_WORKERS:
        raise UsageError(f"workers is at most {_MAX_WORKERS:,}, not {brief(workers)}")
    try:
        pickle.dumps(plans)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise UsageError(
            f"Other processes cannot get this game, bot or tags ({error}). "
            "Define it at the top level of a module, or pass workers=1."
        ) from None
    if sys.platform == "win32":
        workers = min(workers, _MAX_WORKERS_ON_WINDOWS)
    # Ctrl-C reaches the workers too. They end at once, and leave the message to the caller.
    quiet = (signal.SIGINT, signal.SIG_DFL)
    return ProcessPoolExecutor(workers, initializer=signal.signal, initargs=quiet)
