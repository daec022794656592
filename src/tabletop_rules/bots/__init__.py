"""Players that are programs, and `simulate`, which has them play many games."""

from ..core import Bot
from ._results import Results, SeatResult, Share
from ._roster import arrivals, choose, create, delay, names, random
from ._search import Search
from ._simulate import play_out, simulate

__all__ = [
    "Bot",
    "Results",
    "Search",
    "SeatResult",
    "Share",
    "arrivals",
    "choose",
    "create",
    "delay",
    "names",
    "play_out",
    "random",
    "simulate",
]
