"""Many games between bots."""

import hashlib
import os
import pickle
import secrets
import signal
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack
from random import Random
from typing import Any, TypeAlias

from attrs import frozen

from ..core import AnyGame, Bot, Game
from ..core._errors import UsageError, brief, check_count
from ..core._values import E, O, R, T, V, X
from ..match import Match
from ._results import Results, Tally
from ._roster import arrivals, choose, create, names

MAX_EVENTS = 2000
_BATCH = 50
_MAX_WORKERS = 1024

Tags: TypeAlias = Callable[[Match[Any]], Iterable[str]]


def play_out(
    match: Match[Game[R, T, E, V, O]],
    bots: Sequence[Bot[V]],
    rng: Random,
    max_events: int = MAX_EVENTS,
) -> None:
    """Have a bot for each seat play until the end, or until the record has `max_events`.

    Each bot gets a generator of its own, seeded from `rng`. The quickest goes first in a race.
    """
    rngs = [Random(rng.getrandbits(128)) for _ in bots]
    while seats := [seat for seat in match.to_act if isinstance(seat, int)]:
        if len(seats) > 1:
            seats = list(arrivals({seat: (bots[seat], rngs[seat]) for seat in seats}))
        prompt = match.prompt
        for seat in seats:
            if match.entries_since(max_events - 1):
                return
            if match.prompt == prompt and seat in match.to_act:
                match.play(seat, choose(bots[seat], match, seat, rngs[seat]))


@frozen
class _Plan:
    game: AnyGame
    bots: tuple[Bot[Any], ...]
    seed: str
    max_events: int
    tags: Tags | None


def _play_batch(plan: _Plan, numbers: range) -> Tally:
    tally = Tally()
    for number in numbers:
        seed = hashlib.sha256(f"{plan.seed}:{number}".encode()).hexdigest()
        match = Match(plan.game, seed=seed[:32])
        play_out(match, plan.bots, Random(seed[32:]), plan.max_events)
        if outcome := match.outcome:
            tally.reasons[outcome.reason] += 1
            tally.wins.update(outcome.winners)
            tally.lengths[len(match.entries)] += 1
            tally.tags.update(set(plan.tags(match)) if plan.tags else ())
    return tally


def simulate(
    game: Game[R, T, E, V, O],
    bots: Sequence[str | Bot[V]] = (),
    games: int = 1000,
    *,
    seed: int | str | None = None,
    max_events: int = MAX_EVENTS,
    workers: int | None = None,
    executor: Executor | None = None,
    tags: Tags | None = None,
    progress: Callable[[int], object] | None = None,
) -> Results:
    """Play `games` games, and count how they end. One `seed` gives one result.

    `bots` are names or bots: one for each seat, one for all, or none for the game's usual bot. A
    game that reaches `max_events` is unfinished. `tags(match)` names whatever else should be
    counted of a finished match, and `progress(done)` follows the work.

    The work goes to `executor`, or else to a pool of `workers` processes, one a core by default.
    Bots and `tags` must then be picklable. With `workers=1` it stays in this process.
    """
    workers = min(os.cpu_count() or 1, _MAX_WORKERS) if workers is None else workers
    for name, number in (("games", games), ("max_events", max_events), ("workers", workers)):
        check_count(name, number)
    seated = seat_bots(game, bots)
    seed = secrets.token_hex(16) if seed is None else str(seed)
    plan = _Plan(game, tuple(bot for _, bot in seated), seed, max_events, tags)
    size = max(1, min(_BATCH, games // (4 * workers)))
    tally, running = Tally(), deque[tuple[int, Future[Tally]]]()

    def collect(leaving: int) -> None:
        while len(running) > leaving:
            done, future = running.popleft()
            tally.add(future.result())
            if progress:
                progress(done)

    with ExitStack() as stack:
        pool = executor or stack.enter_context(_pool(plan, workers) if workers > 1 else _InPlace())
        stack.callback(lambda: [future.cancel() for _, future in running])
        for first in range(0, games, size):
            numbers = range(first, min(first + size, games))
            running.append((numbers.stop, pool.submit(_play_batch, plan, numbers)))
            collect(leaving=4 * workers)  # So that memory does not grow with the games.
        collect(leaving=0)
    return tally.results(games, [name for name, _ in seated])


def seat_bots(game: Game[R, T, E, V, O], bots: Sequence[str | Bot[V]]) -> list[tuple[str, Bot[V]]]:
    """A name and a bot for each seat."""
    given = [bots] if isinstance(bots, str) else list(bots) or [names(game)[0]]
    if len(given) not in (1, game.seats):
        raise UsageError(f"give one bot, or one for each of {game.seats} seats, not {len(given)}")
    return [
        (bot, create(game, bot))
        if isinstance(bot, str)
        else (getattr(bot, "__name__", type(bot).__name__), bot)
        for bot in given * (game.seats // len(given))
    ]


class _InPlace(Executor):
    """Runs each call as it is submitted, where Ctrl-C and a debugger can reach it."""

    def submit(self, fn: Callable[..., X], /, *args: object, **kwargs: object) -> Future[X]:
        future = Future[X]()
        future.set_result(fn(*args, **kwargs))
        return future


def _pool(plan: _Plan, workers: int) -> Executor:
    if workers > _MAX_WORKERS:
        raise UsageError(f"workers is at most {_MAX_WORKERS:,}, not {brief(workers)}")
    try:
        pickle.dumps(plan)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise UsageError(
            f"Other processes cannot get this game, bot or tags ({error}). "
            "Define it at the top level of a module, or pass workers=1."
        ) from None
    # Ctrl-C reaches the workers too. They end at once, and leave the message to the caller.
    quiet = (signal.SIGINT, signal.SIG_DFL)
    return ProcessPoolExecutor(workers, initializer=signal.signal, initargs=quiet)
