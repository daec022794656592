"""Bots at work outside every transaction: one thought for a room at most, each in a thread."""

import asyncio
import inspect
from collections.abc import Callable
from concurrent import futures
from contextvars import ContextVar, copy_context
from functools import partial
from threading import Event, Thread
from typing import Any, TypeVar

from ..bots._awaiting import awaited, without_exit
from ..bots._workers import Workers
from ..core import SomeGame
from ..live import Question
from ..live._question import checked, log_failure

X = TypeVar("X")

#: The app's event loop, if the call has come from one.
_LOOP: ContextVar[asyncio.AbstractEventLoop | None] = ContextVar("loop", default=None)

#: Other processes leave a room's bot to this one for so many seconds, which it keeps renewing.
LEASE = 3
_RENEWAL = 1
#: The seconds between looks at whether an `async` bot has been given up.
_GLANCE = 0.1


def on_this_loop(call: Callable[..., X]) -> Callable[..., X]:
    """A call for another thread, whose `async` bots will run on the event loop that runs now."""
    context = copy_context()
    context.run(_LOOP.set, asyncio.get_running_loop())
    return partial(context.run, call)


class Thought:
    def __init__(self, question: Question, now: float, patience: float) -> None:
        self.question = question
        self.began = now
        self.renewed = now
        self.patience = patience
        #: The bot's event, or `None` if it has failed.
        self.answer: futures.Future[Any] = futures.Future()
        self.stop = Event()
        #: It is clear while the bot waits for a worker, which is not held against it.
        self.has_begun = Event()

    def is_about(self, question: Question | None) -> bool:
        own = self.question
        return question is not None and (own.seat, own.prompt) == (question.seat, question.prompt)

    def is_due(self, now: float) -> bool:
        """Whether its room must be looked at."""
        return self.answer.done() or abs(now - self.renewed) >= min(_RENEWAL, self.patience)


class Thinker:
    """With `processes`, the games' own bots think in other processes. An app's never do."""

    def __init__(self, *, processes: bool) -> None:
        self._workers = Workers() if processes else None
        #: By the room's number.
        self.thoughts: dict[int, Thought] = {}

    def start(self, room: int, thought: Thought, game: SomeGame, *, is_own: bool) -> None:
        self.drop(room)
        self.thoughts[room] = thought
        arguments = thought, game, None if is_own else self._workers, _LOOP.get()
        Thread(target=_think, args=arguments, name="tabletop-rules bot", daemon=True).start()

    def drop(self, room: int) -> None:
        """Kill its process or cancel its task. A thread cannot be stopped, and is left to run."""
        if thought := self.thoughts.pop(room, None):
            thought.stop.set()

    def drop_unless_done(self, room: int) -> None:
        if (thought := self.thoughts.get(room)) and not thought.answer.done():
            self.drop(room)

    def due(self, now: float) -> list[int]:
        return [room for room, thought in self.thoughts.copy().items() if thought.is_due(now)]

    def wait(self, rooms: list[int], seconds: float) -> list[int]:
        """Those of the rooms whose bots have answered, once all have or the time is up."""
        thoughts = self.thoughts.copy()
        answers = {room: thoughts[room].answer for room in rooms if room in thoughts}
        futures.wait(answers.values(), seconds)
        return [room for room, answer in answers.items() if answer.done()]

    def close(self) -> None:
        for room in self.thoughts.copy():
            self.drop(room)
        if self._workers:
            self._workers.close()


def _think(
    thought: Thought,
    game: SomeGame,
    workers: Workers | None,
    loop: asyncio.AbstractEventLoop | None,
) -> None:
    question = thought.question
    event = None
    try:
        if workers:
            arguments = question.view, question.feed, [*question.legal], question.rng
            answer = workers.ask(game, question.level, arguments, thought.stop, thought.has_begun)
        else:
            thought.has_begun.set()
            answer = question.ask()
        if inspect.isawaitable(answer):
            answer = awaited(_until_stopped(answer, thought.stop), loop)
        event = checked(question, answer)
    except BaseException as error:  # A bot may even call `exit`.
        if not thought.stop.is_set():
            log_failure(question, error)
    thought.answer.set_result(event)


async def _until_stopped(answer: Any, stop: Event) -> Any:
    task = asyncio.ensure_future(without_exit(answer))
    try:
        while not (task.done() or stop.is_set()):
            await asyncio.wait([task], timeout=_GLANCE)
        return task.result() if task.done() else None
    finally:
        task.cancel()
