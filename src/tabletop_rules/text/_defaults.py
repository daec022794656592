"""The words for what a game has none of its own for, each wholly in one language."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from ..core import Event, Outcome, Report
from . import _moves, _views
from ._language import ENGLISH, Translator
from ._outline import Outline
from ._sentences import Teller
from ._values import Namer, Untranslated

X = TypeVar("X")


class Defaults:
    def __init__(self, language: Translator, players: tuple[str, ...], outline: Outline) -> None:
        self.outline = outline
        self.players = players
        #: In the reader's language, and then in English.
        english = ENGLISH if language.is_typed else ENGLISH.for_touch
        self.namers = Namer(language, players, outline), Namer(english, players, outline)

    def said(self, say: Callable[[Namer], X]) -> X:
        """In the reader's language if that has all the words, and otherwise in English."""
        own, english = self.namers
        try:
            return say(own)
        except Untranslated:
            return say(english)

    def command(self, event: Event) -> tuple[str, ...]:
        return _command(self, event)

    def deed(self, event: Event) -> str:
        return _deed(self, event)

    def choice(self, event: Event, command: tuple[str, ...]) -> str:
        def say(namer: Namer) -> str:
            move = " ".join(command or _moves.command(event, namer))
            return namer.gettext("Your choice: {move}.", move=move)

        return self.said(say)

    def view(self, view: object) -> str:
        return self.said(lambda namer: "\n".join(filter(None, _views.lines(view, namer))))

    def report(self, report: Report, viewer: int | None, command: tuple[str, ...]) -> str:
        """`command` is the game's own for an event that has been played, if it has one."""
        return _report(self, report, viewer, command)

    def outcome(self, outcome: Outcome, viewer: int | None) -> str:
        return self.said(lambda namer: Teller(namer, viewer).outcome(outcome))


# A table's screens have most of their words in common, with each other and with a move ago.


@lru_cache(maxsize=4096)
def _command(defaults: Defaults, event: Event) -> tuple[str, ...]:
    return defaults.said(lambda namer: _moves.command(event, namer))


@lru_cache(maxsize=4096)
def _deed(defaults: Defaults, event: Event) -> str:
    return defaults.said(lambda namer: _moves.deed(event, namer))


@lru_cache(maxsize=4096)
def _report(
    defaults: Defaults, report: Report, viewer: int | None, command: tuple[str, ...]
) -> str:
    return defaults.said(lambda namer: Teller(namer, viewer).report(report, command))
