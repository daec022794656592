"""Asking a game and its variants for their words, and the default words for what they leave out."""

from collections.abc import Iterable, Iterator
from typing import Any

from ..core import AnyGame, Event, Scene, View
from ..core._language import language_of
from ..core._values import CHANCE, Data, Seat, fields_to_data
from ..match import Match
from ._names import printable, shown_names


class Speaker:
    """The words of one match, in one language."""

    def __init__(self, match: Match[AnyGame], language: str) -> None:
        game = match.game
        self.match, self.language = match, language_of(game, language)
        self.players = shown_names(match.players, tuple(game.default_players), self.language)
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
        if not (events := list(events)):
            return []
        scene = self.scene()
        return [self._command(event, scene) for event in events]

    def typed(self, events: Iterable[Event], skip: int = 0) -> list[str]:
        return [" ".join(parts[skip:]) for parts in self.commands(events)]

    def plain(self, data: Data) -> str:
        """A value's default words, made from its data."""
        if isinstance(data, dict):
            kind = [_capital(self.label(str(data["type"])))] if "type" in data else []
            rest = [(k, v) for k, v in data.items() if k not in ("type", "fleeting")]
            return ", ".join([*kind, *(f"{self.label(k)} {self.plain(v)}" for k, v in rest)])
        if isinstance(data, list):
            return " ".join(map(self.plain, data)) or self.language.gettext("none")
        if isinstance(data, bool):
            return self.language.gettext("yes") if data else self.language.gettext("no")
        return "-" if data is None else printable(self.language.name(str(data)))

    def fields(self, value: object) -> str:
        """A view's default words."""
        data = fields_to_data(value)
        shown = [key for key in data if key not in ("phase", "seat", "to_act")]
        return "\n".join(f"{_capital(self.label(key))}: {self.plain(data[key])}" for key in shown)

    def label(self, name: str) -> str:
        return self.language.name(name.replace("_", " "))

    def _command(self, event: Event, scene: Scene[Any]) -> tuple[str, ...]:
        for words in self._words:
            if said := words.command(event, scene):
                return tuple(said)
        _, *values = fields_to_data(event).values()
        return (self.label(event.type), *map(self.plain, values))


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
