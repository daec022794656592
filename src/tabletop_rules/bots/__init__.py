"""Players that are programs, and `simulate`, which has them play many games."""

from ..core import Bot, publish
from ._comparison import Comparison, Difference, compare
from ._models import Model
from ._playing import play_out
from ._results import Results, RoleResult, SeatResult, Share
from ._roster import arrivals, choose, create, delay, names, random
from ._rows import GameRow
from ._search import Search
from ._simulate import rows, simulate

__all__ = [
    "Bot",
    "Comparison",
    "Difference",
    "GameRow",
    "Model",
    "Results",
    "RoleResult",
    "Search",
    "SeatResult",
    "Share",
    "arrivals",
    "choose",
    "compare",
    "create",
    "delay",
    "names",
    "play_out",
    "random",
    "rows",
    "simulate",
]

publish(__name__)
