"""Language models as bots."""

import inspect
from collections.abc import Awaitable, Callable, Generator, Sequence
from random import Random
from typing import Any, TypeAlias

from attrs import define, field

from ..core import AnyGame, Event, Report
from ..core._errors import check_kind
from ..match import Match
from ..match._match import as_it_stands
from ..text._prompts import TRIES, by_default, judged, paragraphs, prompt, second_try

#: It takes a prompt, and gives a reply. It may be `async`.
Replier: TypeAlias = Callable[[str], str | Awaitable[str]]
_Talk: TypeAlias = Generator[str, str, Event]


@define(eq=False)
class Model:
    """A language model as a bot. Any function from a prompt to a reply will do, plain or `async`.

    For each move it is sent `text.prompt`. If its reply has no legal move, it is told why and gets
    one more try. After that the phase's default is played, or else a random move.

    Wherever a bot is expected, a function of one argument is wrapped in a `Model` for you.
    """

    #: The function that is asked.
    reply: Replier = field(
        validator=lambda _, __, f: check_kind("reply", f, Callable, "a function")
    )
    #: The number of replies that it has given.
    replies: int = field(default=0, init=False)
    #: How many of those named no clear, legal move.
    illegal: int = field(default=0, init=False)

    def _at(self, match: Match[AnyGame], seat: int) -> Callable[..., Event | Awaitable[Event]]:
        """A bot for the move that is due, which can think while the match goes on."""
        match = as_it_stands(match)

        def bot(view: object, feed: Sequence[Report], legal: object, rng: Random) -> Any:
            talk = self._talk(match, seat, rng)
            return self._carry_on(talk, self.reply(next(talk)))

        return bot

    def _talk(self, match: Match[AnyGame], seat: int, rng: Random) -> _Talk:
        first = asked = prompt(match, seat)
        for _ in range(TRIES):
            answer = judged(match, seat, (yield asked))
            self.replies += 1
            if isinstance(answer, Event):
                return answer
            self.illegal += 1
            asked = paragraphs(first, f"Your reply was refused. {second_try(match, seat, answer)}")
        event: Event = by_default(match, seat, rng)
        return event

    def _carry_on(self, talk: _Talk, reply: Any) -> Event | Awaitable[Event]:
        while not inspect.isawaitable(reply):
            try:
                asked = talk.send(reply)
            except StopIteration as end:
                event: Event = end.value
                return event
            reply = self.reply(asked)
        return self._once_it_has_come(talk, reply)

    async def _once_it_has_come(self, talk: _Talk, reply: Awaitable[str]) -> Event:
        answer = self._carry_on(talk, await reply)
        return answer if isinstance(answer, Event) else await answer


def as_a_bot(given: Any) -> Any:
    """A function that needs only one argument is a `Model`, unless it could be given `legal`."""
    try:
        signature = inspect.signature(given)
        signature.bind("")
    except (TypeError, ValueError):
        return given
    kinds = [each.kind for each in signature.parameters.values()]
    takes_any = inspect.Parameter.VAR_POSITIONAL in kinds
    return given if takes_any or "legal" in signature.parameters else Model(given)


def is_seatable(given: object) -> bool:
    return callable(given) or isinstance(given, Model)
