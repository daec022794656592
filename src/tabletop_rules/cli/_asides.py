"""What can be typed at the terminal beside moves, in the players' language."""

from ..core import T_
from ..text._language import Translator
from ..text._spelling import squeeze
from ..text._tidying import tidier

QUIT = T_("quit|exit")
PAUSE = T_("pause")
HELP = T_("help")
RULES = T_("rules|rule|how to play")
ALL = T_("all")
YES = T_("y|yes|again")
NO = T_("n|no|q")


def says(line: str, language: Translator, *patterns: str) -> bool:
    """Whether a line, without its marks and polite words, is one of those."""
    lines = tidier(squeeze(line), language)
    return any(language.means(each, pattern) for each in lines for pattern in patterns)


def ends_with(line: str, language: Translator, pattern: str) -> bool:
    """As `says`, but stray keys may come first."""
    return any(language.means(line[at:], pattern) for at in range(min(len(line), 40)))
