"""Making a `Scene`, and asking a game and its variants for their words with it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from ..core import CHANCE, AnyGame, Event, Scene, View, Words
from ..core._errors import check_kind
from ..core._frozen.values import Seat
from ..match import Match
from ._defaults import Defaults
from ._language import Translator, language_of
from ._names import shown_names
from ._outline import outline_of

_defaults: Callable[..., Defaults] = lru_cache(maxsize=1024)(Defaults)


def scene_of(match: Match[AnyGame], view: View, viewer: int | None, code: str) -> Scene[Any]:
    return scene_in(match, view, viewer, language_of(match._game, code))


def scene_in(
    match: Match[AnyGame], view: View, viewer: int | None, language: Translator
) -> Scene[Any]:
    game = match._game
    players = shown_names(match.players, tuple(game.default_players), language)
    return Scene(view, players, viewer=viewer, rules=game.rules, language=language)


def scene_now(
    match: Match[AnyGame], code: str, seat: Seat | None = None, *, viewer: int | None = None
) -> Scene[Any]:
    check_kind("match", match, Match, "a Match")
    return scene_of(match, match.view(None if seat is CHANCE else seat), viewer, code)


def view_now(match: Match[AnyGame], seat: int | None) -> View:
    """With what the seat recalls."""
    view: View = match._recalled(match.view(seat), match.feed(seat))
    return view


def spoken(scene: Scene[Any]) -> Translator:
    assert isinstance(scene.language, Translator)
    return scene.language


def defaults_for(game: AnyGame, scene: Scene[Any]) -> Defaults:
    return _defaults(scene.language, scene.players, outline_of(game))


def said(game: AnyGame, topic: str, *about: object) -> Iterator[Any]:
    """What the variants, and then the game, have to say."""
    for words in [*[variant.words for variant in game.variants], game.words]:
        answer = getattr(words, topic)(*about)
        if answer is not None:
            yield answer


def own_words(game: AnyGame) -> list[Words[Any]]:
    """Those of its variants, and then its own, unless they are the default."""
    own = [] if type(game.words) is Words else [game.words]
    if not game.variants:
        return own
    return [each.words for each in game.variants if type(each.words) is not Words] + own


def commands_of(
    match: Match[AnyGame], scene: Scene[Any], events: Iterable[Event]
) -> list[tuple[str, ...]]:
    if not (events := list(events)):
        return []
    own = own_commands(match, scene, events)
    if all(own):
        return own
    plain = defaults_for(match._game, scene).command
    return [parts or plain(event) for event, parts in zip(events, own, strict=True)]


def deeds_of(match: Match[AnyGame], scene: Scene[Any], events: Sequence[Event]) -> list[str]:
    """What each event does, as a button says it."""
    if not (every := own_words(match._game)):
        return list(map(defaults_for(match._game, scene).deed, events))
    own = [_deed(every, event, scene) for event in events]
    if all(own):
        return own
    plain = iter(plain_deeds(match, scene, [e for e, d in zip(events, own, strict=True) if not d]))
    return [deed or next(plain) for deed in own]


def plain_deeds(match: Match[AnyGame], scene: Scene[Any], events: Sequence[Event]) -> list[str]:
    """Each event's own command, or else what it does in default words."""
    deed = defaults_for(match._game, scene).deed
    own = own_commands(match, scene, events)
    return [" ".join(parts) or deed(event) for event, parts in zip(events, own, strict=True)]


def own_commands(
    match: Match[AnyGame], scene: Scene[Any], events: Sequence[Event]
) -> list[tuple[str, ...]]:
    """They are made from a spectator's scene, since all are shown the same. Some may be empty."""
    every = own_words(match._game)
    if not (every and events):
        return [()] * len(events)
    if scene.view.seat is not None or scene.viewer is not None:
        scene = Scene(match.view(), scene.players, rules=scene.rules, language=scene.language)
    return [_command(every, event, scene) for event in events]


def typed(match: Match[AnyGame], scene: Scene[Any], events: Iterable[Event]) -> list[str]:
    return [" ".join(parts) for parts in commands_of(match, scene, events)]


def _deed(every: Iterable[Words[Any]], event: Event, scene: Scene[Any]) -> str:
    for words in every:
        if deed := words.deed(event, scene):
            return deed
    return ""


def _command(every: Iterable[Words[Any]], event: Event, scene: Scene[Any]) -> tuple[str, ...]:
    for words in every:
        if parts := words.command(event, scene):
            return tuple(parts)
    return ()
