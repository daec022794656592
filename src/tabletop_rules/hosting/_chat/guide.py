"""What a host says of itself: its games, their rules, and what can be typed."""

from collections.abc import Sequence

from attrs import frozen

from ... import catalog
from ...core import SomeGame, listed
from .._errors import Unplayable
from .._settings import Settings
from .messages import Reply, joined


@frozen
class Guide:
    """`command` is what people put before their words, such as `/tabletop`."""

    settings: Settings
    command: str

    def quote(self, words: str) -> str:
        """Words as they are typed in a room."""
        return f"'{self.command} {words}'" if self.command else f"'{words}'"

    def for_each_game(self, word: str) -> str:
        return listed([self.quote(f"{word} {name}") for name in self.settings.games], "or")

    def answer(self, words: Sequence[str], game: str = "") -> Reply:
        """The answers that need no game in progress. `game` is the room's, if it has one."""
        games = self.settings.games
        match words:
            case ["rules", name, *rest] if name in games:
                return self._rules(name, rest)
            case ["rules", *rest] if game in games:
                return self._rules(game, rest)
            case ["rules", *_]:
                return Reply(f"Say {self.for_each_game('rules')}.")
            case ["help" | "games"]:
                return self._help(
                    f"Say {self.for_each_game('new')} in a room to open a table. There you can "
                    "'join', add a 'bot' and 'start', and then 'look', 'pause', 'leave', 'stop', "
                    "or ask for 'rules', the 'score' and a 'rematch'."
                )
        return Reply(f"There is no game here. Say {self.for_each_game('new')} in a room.")

    def in_a_lobby(self, game: SomeGame, levels: Sequence[str]) -> Reply:
        lines = [
            "Say 'join', 'bot', 'no bot', 'seat N', 'deadline SECONDS', 'start' or 'leave'.",
            f"'bot LEVEL' adds a bot that is {listed(levels, 'or')}.",
        ]
        if variants := catalog.variants(type(game), extra=self.settings.extra):
            lines.append(
                f"'variant NAME' or 'variant NAME=N' adds one of {', '.join(variants)}; "
                "'no NAME' drops it."
            )
        return self._help(*lines)

    def in_a_match(self) -> Reply:
        return self._help(
            "Press a button or type your move; 'look' shows your hand and what you can type. "
            "You can also 'pause', 'resume', set a 'deadline', 'leave', 'join', 'stop', or ask for "
            "'rules' or the 'score'. 'leave game' and 'stop game' are never taken for a move."
        )

    def cannot_go_on(self, fault: Unplayable) -> str:
        return f"{fault.summary} Anyone can say {self.quote('stop')} in the room to clear it."

    def _help(self, *lines: str) -> Reply:
        if self.command:
            lines = (*lines, f"In a room, begin each command as in {self.quote('help')}.")
        return Reply(joined(*lines))

    def _rules(self, game: str, wanted: Sequence[str]) -> Reply:
        rulebook = catalog.rulebook(self.settings.games[game], extra=self.settings.extra)
        rules = [
            f"{id}: {rule}" for id, rule in rulebook.items() if wanted in ([], [id.casefold()])
        ]
        return Reply(joined(*rules) or f"The rules are {', '.join(rulebook)}.")
