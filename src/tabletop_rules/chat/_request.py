"""What someone has typed or pressed, and which command that is in a language."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from attrs import frozen

from ..core import T_
from ..text._language import Translator, language, languages
from ..text._spelling import keys, squeeze
from ..text._tidying import tidier
from . import _buttons
from ._buttons import Press

_MAX_TEXT = 500
#: The most words in a command's name.
_LONGEST = 3

#: How each command is typed. These stand alone.
_BARE = {
    "start": T_("start|begin"),
    "look": T_("look|[my] hand|my view"),
    "games": T_("games"),
    "score": T_("score"),
    "pause": T_("pause"),
    "resume": T_("resume"),
    "rematch": T_("rematch"),
    "stop": T_("stop"),
    "stop game": T_("stop [the] game"),
    "leave": T_("leave"),
    "leave game": T_("leave [the] game"),
    "no bot": T_("no bot"),
}
#: And these can have more words after them.
_OPEN = {
    "new": T_("new [game]"),
    "help": T_("help"),
    "rules": T_("rules|rule|how to play"),
    "join": T_("join"),
    "bot": T_("bot|add [a] bot"),
    "seat": T_("seat"),
    "variant": T_("variant|variants|option|options|set"),
    "no": T_("no"),
    "deadline": T_("deadline"),
    "kick": T_("kick"),
    "language": T_("language"),
}
PATTERNS = _BARE | _OPEN


@frozen
class Command:
    """`rests` is the words after its `name`: as typed, and then with ever less added to them."""

    name: str
    rests: tuple[str, ...] = ("",)

    @property
    def is_bare(self) -> bool:
        return "" in self.rests

    @property
    def number(self) -> int | None:
        """The number after it, if any. It may have its unit, as in "deadline 60 seconds"."""
        found = (re.fullmatch(r"([0-9]+)(?: ?(?:s|se[ck]\w*))?", rest) for rest in self.rests)
        return next((int(each[1]) for each in found if each), None)


#: For a line that is no command, and so may be a move.
NO_COMMAND = Command("")


class Request(NamedTuple):
    user: str
    name: str
    line: str
    press: Press | None
    admin: bool
    private: bool

    @classmethod
    def read(
        cls, user: str, name: str, text: str, *, admin: bool = False, private: bool
    ) -> "Request":
        """A text that is too long says nothing. Nobody is an admin in private."""
        line = text.strip() if len(text) <= _MAX_TEXT else ""
        return cls(user, name, line, _buttons.read(line), admin and not private, private)

    def command(self, spoken: Translator) -> Command:
        if self.press:
            return Command(self.press.action) if self.press.is_a_word else NO_COMMAND
        return _command(self.line, spoken)


@lru_cache(maxsize=1024)
def _command(typed: str, spoken: Translator) -> Command:
    known = _names(spoken)
    rests = dict[str, list[str]]()
    for line in tidier(squeeze(typed), spoken):
        words = line.split()
        for length in range(min(_LONGEST, len(words)), 0, -1):
            rest = " ".join(words[length:])
            said = " ".join(words[:length])
            name = next((known[key] for key in keys(said) if key in known), None)
            if name and words[length - 1][-1].isalnum() and (name in _OPEN or not rest):
                rests.setdefault(name, []).append(rest)
                break
    # "no bot!" is "no" with more words, until it has been tidied.
    name = next((name for name in rests if name in _BARE), next(iter(rests), None))
    return Command(name, tuple(rests[name])) if name else NO_COMMAND


@lru_cache(maxsize=64)
def _names(spoken: Translator) -> Mapping[str, str]:
    """Each command by its spellings. People can ask for help, or a language, in any."""
    patterns = [(language(code), name) for code in languages() for name in ("language", "help")]
    patterns += [(spoken, name) for name in PATTERNS]
    return {
        key: name
        for each, name in patterns
        for spelling in each.spellings(PATTERNS[name])
        for key in keys(spelling)
    }
