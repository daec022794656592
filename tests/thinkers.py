"""A game whose bots go wrong in every way. Each notes its process, in the working folder."""

import os
import time
from pathlib import Path

import tic_tac_toe


def note(name):
    Path(f"{name}-{os.getpid()}.pid").touch()


def quick(view, feed, legal, rng):
    note("quick")
    return legal[0]


def hanging(view, feed, legal, rng):
    note("hanging")
    while True:
        pass


def dying(view, feed, legal, rng):
    os._exit(1)


def raising(view, feed, legal, rng):
    raise LookupError("No idea.")


def waiting(view, feed, legal, rng):
    note("waiting")
    while not Path("go").exists():
        time.sleep(0.01)
    return legal[-1]


class Thinkers(tic_tac_toe.TicTacToe):
    name = "thinkers"
    bots = {bot.__name__: bot for bot in (quick, hanging, dying, raising, waiting)}
