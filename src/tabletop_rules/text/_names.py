"""What a game and its players are called, and in which languages."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ..core import T_, AnyGame
from ..core._errors import check_kind
from ..core._game.game import check_game_class
from ..match import Match
from ._language import Translator, folders_of, language_of
from ._language import language as language_named
from ._language import languages as languages_in
from ._spelling import look

#: In a catalog this is the name of its own language.
OWN_NAME = T_("english")
# Control characters, line breaks, lone surrogates and the marks that reverse the text after them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def own_name(code: str) -> str:
    """What a language calls itself, or its code if its catalog does not say."""
    name = language_named(code).spellings(OWN_NAME)[0]
    return code if name == OWN_NAME and code != "en" else name.capitalize()


def printable(text: str) -> str:
    """The text, made safe to show on one line of a terminal or a log.

    Control characters, line breaks and marks that reverse text are each replaced with U+FFFD.
    """
    check_kind("text", text, str, "a string")
    return text if text.isprintable() else _UNPRINTABLE.sub("\ufffd", text)


def languages(game: AnyGame | type[AnyGame] | None = None) -> tuple[str, ...]:
    """The codes of the available languages, with `"en"` first.

    Given a game, it adds those that the game and its variants bring translations for.
    """
    if game is not None:
        check_game_class(game)
    return tuple(languages_in(folders_of(game) if game else ()))


def title(game: AnyGame | type[AnyGame], *, language: str = "en") -> str:
    """A game's title, in that language."""
    check_game_class(game)
    return language_of(game, language).name(game.title)


def names(match: Match[AnyGame], *, language: str = "en") -> tuple[str, ...]:
    """The players' names as they are shown and typed, by seat.

    Each is safe to print, and if two look alike, all get their seat's number. A name that the game
    gave its seat is translated.
    """
    check_kind("match", match, Match, "a Match")
    game = match.game
    return shown_names(match.players, tuple(game.default_players), language_of(game, language))


@lru_cache(maxsize=1024)
def shown_names(
    players: Sequence[str], usual: Sequence[str], language: Translator
) -> tuple[str, ...]:
    shown = []
    for seat, name in enumerate(players):
        if seat < len(usual) and name == usual[seat]:
            shown.append(language.name(name))
        elif name == f"Player {seat + 1}" or not look(printable(name)):
            shown.append(language.gettext("Player {number}", number=seat + 1))
        else:
            shown.append(printable(name))
    if len(set(map(look, shown))) == len(shown):
        return tuple(shown)
    return tuple(
        language.gettext("{name} (seat {seat})", name=name, seat=seat)
        for seat, name in enumerate(shown)
    )
