"""Processes in which a game's bots think, so that a server keeps its own core.

A pool of a fixed size would let a few bots that hang hold up all the others, and the standard one
cannot kill a single worker. So a worker is started when all are busy, and is lent to one thread.
"""

import multiprocessing
import os
import signal
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import Empty, LifoQueue
from threading import BoundedSemaphore, Event, Lock, Thread
from typing import Any, TypeAlias, cast

from ..core import AnyGame
from ._roster import create

MOST_WORKERS = 16
#: The seconds to wait for a busy worker before starting another, and between looks at `stop`.
_GLANCE = 0.1
#: A worker that has had no work for so many seconds ends.
_IDLE = 300
_NICENESS = 10

#: A bot's answer, and its traceback if it has failed.
_Reply: TypeAlias = tuple[object, str]


class BotFailed(Exception):
    """It has the traceback from the worker."""


class Workers:
    def __init__(self) -> None:
        self._idle: LifoQueue[_Worker] = LifoQueue()
        self._places = BoundedSemaphore(MOST_WORKERS)
        self._starting = Lock()

    def ask(
        self,
        game: AnyGame,
        level: str | None,
        arguments: tuple[Any, ...],
        stop: Event,
        begun: Event,
    ) -> Any:
        """The answer of the game's bot of that name, or `None` once `stop` is set.

        `begun` is set once it has a worker. If that dies under it, the bot gets one more try.
        """
        has_died = False
        while worker := self._borrow(stop):
            begun.set()
            try:
                reply = worker.ask((game, level, arguments), stop)
            except (EOFError, OSError):
                self._end(worker)
                if has_died:
                    raise BotFailed("Its process has died.") from None
                has_died = True
                continue
            except BaseException:
                self._end(worker)
                raise
            if reply is None:
                self._end(worker)
                return None
            answer, failure = reply
            self._idle.put(worker)
            if failure:
                raise BotFailed(failure)
            return answer
        return None

    def close(self) -> None:
        with suppress(Empty):
            while True:
                self._end(self._idle.get_nowait())

    def _borrow(self, stop: Event) -> "_Worker | None":
        while not stop.is_set():
            try:
                worker = self._idle.get(timeout=_GLANCE)
            except Empty:
                if started := self._start():
                    return started
                continue
            if worker.process.is_alive():
                return worker
            self._end(worker)
        return None

    def _start(self) -> "_Worker | None":
        """One at a time, since a burst of quick moves is over before the first has started."""
        if not self._starting.acquire(blocking=False):
            return None
        try:
            if not self._places.acquire(blocking=False):
                return None
            try:
                return _Worker()
            except BaseException:
                self._places.release()
                raise
        finally:
            self._starting.release()

    def _end(self, worker: "_Worker") -> None:
        worker.process.kill()
        worker.process.join()
        worker.connection.close()
        self._places.release()


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # A fork would copy the server's sockets.
        self.connection, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()
        self.connection.poll(None)  # It speaks once it has started, or else has died.

    def ask(self, work: object, stop: Event) -> _Reply | None:
        """Its reply, or `None` once `stop` is set."""
        self.connection.send(work)
        while not stop.is_set():
            if self.connection.poll(_GLANCE) and (reply := self.connection.recv()):
                return cast(_Reply, reply)
        return None


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends this.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    Thread(target=_end_with_the_server, daemon=True).start()
    with suppress(EOFError, OSError):
        connection.send(None)
        while connection.poll(_IDLE):
            connection.send(_answer(connection.recv()))


def _answer(work: tuple[AnyGame, str | None, tuple[Any, ...]]) -> _Reply:
    game, level, arguments = work
    try:
        return create(game, level)(*arguments), ""
    except Exception:
        return None, traceback.format_exc()


def _end_with_the_server() -> None:
    """Even if that is killed while a bot hangs here."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
