"""An MCP server, at which an assistant plays one seat against bots, and sees only that seat's."""

import inspect
from collections.abc import Callable
from functools import wraps
from importlib.metadata import version
from itertools import count
from random import Random
from threading import Lock
from typing import Any

from attrs import define

from ..core._errors import MissingExtra, TabletopError, UsageError, brief

try:
    from mcp.server import MCPServer
    from mcp.server.mcpserver.exceptions import ToolError
except ImportError as error:
    raise MissingExtra.named("mcp") from error

from .. import bots, catalog, text
from ..bots._playing import MAX_EVENTS, play_on, seat_bots
from ..core import Event
from ..core._game.game import checked_viewer
from ..core._game.setup import option_defaults
from ..match import Match
from ..text import _prompts

#: The match that was used longest ago makes way for a new one.
_MOST_MATCHES = 100
_INSTRUCTIONS = (
    "Play tabletop games against bots. Call list_games, then start_match, then play for each move."
)


@define
class _Sitting:
    match: Match[Any]
    seat: int
    #: By seat, with `None` for the assistant's.
    bots: list[Any]
    #: The number of reports that the assistant has been told.
    told: int = 0

    def go_on(self) -> str:
        """Let the bots play, and say what has happened since the last time."""
        match = self.match
        play_on(match, self.bots, Random(), len(match.entries) + MAX_EVENTS)
        news = _prompts.news(match, self.seat, self.told)
        self.told = len(match.feed(self.seat))
        return _prompts.paragraphs(news, _prompts.situation(match, self.seat, is_a_reply=False))


class _Tools:
    """The docstrings are for the assistant. No tool takes a seed, which would give secrets away."""

    def __init__(self, extra: catalog.Extra) -> None:
        self._extra = extra
        self._sittings: dict[int, _Sitting] = {}
        self._numbers = count(1)

    def list_games(self) -> str:
        """The games that can be played, with their seats, bots, variants and options."""
        lines = []
        for name, game in catalog.games(extra=self._extra).items():
            low = game.seat_range[0]
            high = game.seat_range[-1]
            about = {
                "Seats": [f"{low} to {high}" if low < high else str(low)],
                "Bots": bots.names(game),
                "Variants": catalog.variants(game, extra=self._extra),
                "Options": [f"{key}={value}" for key, value in option_defaults(game).items()],
            }
            lines.append(f"{name}: {game.title}")
            lines += [f"  {topic}: {', '.join(each)}" for topic, each in about.items() if each]
        return "\n".join(lines)

    def read_rules(self, game: str, variants: list[str] | None = None) -> str:
        """All the rules of a game, each with the id that a refusal cites."""
        made = catalog.create(game, variants=variants or (), extra=self._extra)
        return "\n".join(f"{id}: {rule}" for id, rule in made.chart.rulebook.items())

    def start_match(
        self,
        game: str,
        seats: int | None = None,
        seat: int | None = None,
        level: str | None = None,
        variants: list[str] | None = None,
        options: dict[str, Any] | None = None,
    ) -> str:
        """Start a match in which you have one `seat`, from 0, and bots of a `level` the others.

        It gives the match's number, how to play, and your first legal moves.
        """
        made = catalog.create(game, seats, variants or (), extra=self._extra, options=options)
        usual_seats, usual_seat = made.usual_table or (made.seats, 0)
        if seats is None and usual_seats in made.seat_range:
            made = catalog.create(
                game, usual_seats, variants or (), extra=self._extra, options=options
            )
        own = checked_viewer(made, usual_seat if seat is None else seat) or 0
        levels = bots.names(made)
        if level is not None and level not in levels:
            raise UsageError(f"{brief(level)} is no level. Use one of: {', '.join(levels)}.")
        seated = [bot for _, bot in seat_bots(made, (), made.seats, level or levels[0])]
        seated[own] = None
        sitting = _Sitting(Match(made), own, seated)
        number = next(self._numbers)
        self._sittings[number] = sitting
        if len(self._sittings) > _MOST_MATCHES:
            del self._sittings[next(iter(self._sittings))]
        introduction = _prompts.introduction(sitting.match, own)
        return _prompts.paragraphs(f"This is match {number}.", introduction, sitting.go_on())

    def look(self, match: int) -> str:
        """All that you have seen of a match, your view of it now, and your legal moves."""
        sitting = self._sitting(match)
        sitting.told = 0
        return sitting.go_on()

    def play(self, match: int, move: str) -> str:
        """Play one of your legal moves, as it is listed. It gives what happens until your next."""
        sitting = self._sitting(match)
        if sitting.match.outcome:
            raise UsageError(text.describe(sitting.match, sitting.match.outcome) + " It is over.")
        answer = _prompts.judged(sitting.match, sitting.seat, move)
        if not isinstance(answer, Event):
            raise UsageError(answer)
        sitting.match.play(sitting.seat, answer)
        return sitting.go_on()

    def _sitting(self, number: int) -> _Sitting:
        if number not in self._sittings:
            raise UsageError(f"There is no match {brief(number)}. Call start_match.")
        self._sittings[number] = sitting = self._sittings.pop(number)
        return sitting


def server(extra: catalog.Extra = ()) -> MCPServer[Any]:
    made: MCPServer[Any] = MCPServer(
        "tabletop-rules",
        instructions=_INSTRUCTIONS,
        version=version("tabletop-rules"),
        log_level="WARNING",
    )
    tools = _Tools(extra)
    lock = Lock()
    for tool in tools.list_games, tools.read_rules, tools.start_match, tools.look, tools.play:
        made.add_tool(
            _served(tool, lock), description=inspect.getdoc(tool), structured_output=False
        )
    return made


def _served(tool: Callable[..., str], lock: Lock) -> Callable[..., str]:
    """Calls come in several threads. The assistant gets the words of our own errors alone."""

    @wraps(tool)
    def served(**arguments: object) -> str:
        try:
            with lock:
                return tool(**arguments)
        except TabletopError as error:
            raise ToolError(str(error)) from None

    return served
