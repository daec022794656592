"""What a bot is asked, so that it can think anywhere while its table goes on."""

import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from random import Random
from typing import Any, TypeAlias

from attrs import field, frozen

from .. import UsageError, bots
from ..bots._awaiting import awaited
from ..bots._models import Model, Replier, as_a_bot, is_seatable
from ..core import AnyGame, Event, Report
from ..core._errors import brief
from ..text._spelling import keys

_log = logging.getLogger("tabletop_rules")

#: A `Bot`, or an `async` function of the same shape.
AnyBot: TypeAlias = Callable[[Any, Sequence[Report], Any, Random], Event | Awaitable[Event]]
#: What an app can seat: that, or a language model.
OwnBot: TypeAlias = AnyBot | Model | Replier
#: An app's own bots, by name.
OwnBots: TypeAlias = Mapping[str, OwnBot]


@frozen(eq=False)
class Question:
    """A move that a bot is to make for a `seat`, at a `prompt`. It holds only what that seat sees.

    `level` is the bot's name, or `None` for the game's usual one.
    """

    seat: int
    prompt: str
    level: str | None
    bot: AnyBot = field(repr=False)
    view: Any = field(repr=False)
    feed: Sequence[Report] = field(repr=False)
    legal: Sequence[Event] = field(repr=False)
    rng: Random = field(repr=False)

    def ask(self) -> Event | Awaitable[Event]:
        """Call the bot, in any thread. Await the result if the bot is `async`."""
        return self.bot(self.view, self.feed, self.legal, self.rng)


def think(question: Question) -> Event | None:
    """The bot's answer, here and now, or `None` if it fails."""
    try:
        return checked(question, awaited(question.ask()))
    except Exception as error:
        log_failure(question, error)
        return None


def checked(question: Question, answer: Event) -> Event:
    if answer not in question.legal:
        raise UsageError("It chose no legal event.")
    return answer


def log_failure(question: Question, error: BaseException) -> None:
    _log.error("The bot in seat %d failed, so it plays at random.", question.seat, exc_info=error)


def checked_bots(own: object, game: AnyGame | type[AnyGame]) -> OwnBots:
    """No two names may be typed alike, or one would seat the other's bot."""
    if own is None or own == {}:
        return {}
    if not (isinstance(own, Mapping) and all(_is_a_bot(*pair) for pair in own.items())):
        raise UsageError(f"own_bots are by name, such as {{'mine': my_bot}}, not {brief(own)}.")
    taken = {key for name in bots.names(game) for key in keys(name)}
    for name in own:
        if not keys(name) or taken & keys(name):
            raise UsageError(
                f"own_bots: {brief(name)} has no letters, or is typed as another bot is."
            )
        taken |= keys(name)
    return {name: as_a_bot(bot) for name, bot in own.items()}


def _is_a_bot(name: object, bot: object) -> bool:
    return isinstance(name, str) and name.isprintable() and is_seatable(bot)


def bot_named(game: AnyGame, own: OwnBots, name: str | None) -> Any:
    """Raises `UsageError` if neither the app nor the game has one of that name."""
    return own[name] if name and name in own else bots.create(game, name)
