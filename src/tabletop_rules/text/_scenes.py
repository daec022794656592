"""Asking a game and its variants for their words."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..core import CHANCE, AnyGame, Event, Scene, View
from ..core._errors import check_kind
from ..core._frozen.values import Seat
from ..match import Match
from ._defaults import Defaults
from ._language import language_of
from ._names import shown_names


class Speaker:
    """The words of one match, in one language."""

    def __init__(self, match: Match[AnyGame], language: str) -> None:
        check_kind("match", match, Match, "a Match")
        game = match.game
        self.match = match
        self.language = language_of(game, language)
        self.players = shown_names(match.players, tuple(game.default_players), self.language)
        self.defaults = Defaults(self.language, self.players, type(match.state.table))
        self._words = [*(variant.words for variant in game.variants), game.words]

    def scene(self, seat: Seat | None = None, *, viewer: int | None = None) -> Scene[Any]:
        return self.scene_of(self.match.view(None if seat is CHANCE else seat), viewer)

    def scene_of(self, view: View, viewer: int | None) -> Scene[Any]:
        rules = self.match.game.rules
        return Scene(view, self.players, viewer=viewer, rules=rules, language=self.language)

    def said(self, topic: str, *about: object) -> Iterator[Any]:
        """What the variants, and then the game, have to say."""
        for words in self._words:
            said = getattr(words, topic)(*about)
            if said is not None:
                yield said

    def commands(self, events: Iterable[Event]) -> list[tuple[str, ...]]:
        check_kind("events", events, Iterable, "a list of events")
        if not (events := list(events)):
            return []
        check_kind("each of events", events[0], Event, "an event")
        scene = self.scene()
        return [self._command(event, scene) for event in events]

    def typed(self, events: Iterable[Event], skip: int = 0) -> list[str]:
        return [" ".join(parts[skip:]) for parts in self.commands(events)]

    def _command(self, event: Event, scene: Scene[Any]) -> tuple[str, ...]:
        for words in self._words:
            if said := words.command(event, scene):
                return tuple(said)
        return self.defaults.command(event)
