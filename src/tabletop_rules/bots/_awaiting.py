"""Waiting for an `async` bot, where the caller has no event loop to run it on."""

import asyncio
import inspect
import os
from collections.abc import Awaitable
from functools import cache
from threading import Thread
from typing import Any


def awaited(answer: Any, loop: asyncio.AbstractEventLoop | None = None) -> Any:
    """A bot's answer, once it has come."""
    if not inspect.isawaitable(answer):
        return answer
    coming = asyncio.run_coroutine_threadsafe(without_exit(answer), loop or _own_loop(os.getpid()))
    try:
        return coming.result()
    finally:
        coming.cancel()  # After Ctrl-C.


async def without_exit(answer: Awaitable[Any]) -> Any:
    """In a task, these would end the event loop."""
    try:
        return await answer
    except (SystemExit, KeyboardInterrupt) as error:
        raise RuntimeError("It has tried to end the program.") from error


@cache
def _own_loop(process: int) -> asyncio.AbstractEventLoop:
    """It lasts, since a model's client keeps connections that belong to one loop."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="tabletop-rules bots", daemon=True).start()
    return loop
