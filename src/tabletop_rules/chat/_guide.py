"""What a host says of itself: its games, their rules, and what can be typed."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from attrs import frozen

from .. import catalog, text
from ..core import T_, SomeGame
from ..hosting._errors import Unplayable
from ..live._screen import how_to_play
from ..live._settings import Settings
from ..text._language import Translator, language, language_of
from ..text._names import own_name
from ..text._spelling import rule_named
from . import _choosing
from ._messages import Reply, joined
from ._request import PATTERNS, Command

_ALL = T_("all")


@frozen
class Guide:
    """`command` is what people put before their words, such as `/tabletop`."""

    settings: Settings
    command: str
    code: str

    @cached_property
    def language(self) -> Translator:
        return language(self.code)

    def in_language(self, code: str) -> "Guide":
        return self if code == self.code else Guide(self.settings, self.command, code)

    @property
    def languages(self) -> list[str]:
        """The codes of those in which the host, or one of its games, has words."""
        games = self.settings.games.values()
        return list(dict.fromkeys(code for game in games for code in text.languages(game)))

    def quote(self, command: str, more: str = "") -> str:
        """A command as it is typed in a room."""
        words = [self.command, self.language.spellings(PATTERNS[command])[0], more]
        return f"'{' '.join(filter(None, words))}'"

    def for_each_game(self, command: str) -> str:
        games = self.settings.games.values()
        quoted = [self.quote(command, language_of(g, self.code).name(g.name)) for g in games]
        return self.language.listed(quoted, "or")

    def answer(self, command: Command, game: SomeGame | None = None) -> Reply:
        """The answers that need no game in progress. `game` is the room's, if it has one."""
        _ = self.language.gettext
        new = self.for_each_game("new")
        if command.name == "rules":
            return self._rules(command, game)
        if command.name in ("help", "games"):
            return self._help(
                _(
                    "Say {new} in a room to open a table. There you can 'join', add a 'bot' and "
                    "'start', and then 'look', 'pause', 'leave', 'stop', or ask for 'rules', the "
                    "'score' and a 'rematch'.",
                    new=new,
                )
            )
        no_game = _("There is no game here. Say {new} in a room.", new=new)
        return Reply(joined(no_game, self._other_languages()))

    def offer(self, command: Command) -> tuple[str, _choosing.Choice] | Reply:
        """The game and the set-up that the words after `new` name, or else the answer."""
        if not (found := _choosing.game(self.settings, command.rests)):
            return self.say(self.for_each_game("new"))
        nothing = _choosing.Choice((), {})
        chosen = _choosing.set_up(self.settings, found[0], self.code, found[1], nothing)
        return Reply(chosen) if isinstance(chosen, str) else (found[0].name, chosen)

    def a_language(self, command: Command) -> str | Reply:
        """The language that the words after `language` name, or else the answer."""
        code = _choosing.a_language(command.rests, self.languages, self.language)
        return code or Reply(self._offers(self.languages))

    def in_a_lobby(self, game: SomeGame) -> Reply:
        variants = self.settings.variants(type(game))
        spoken = language_of(game, self.code, variants.values())
        _ = spoken.gettext
        levels = spoken.listed([*map(spoken.name, self.settings.levels(game))], "or")
        lines = [
            _("Say 'join', 'bot', 'no bot', 'seat N', 'deadline SECONDS', 'start' or 'leave'."),
            _("'bot LEVEL' adds a bot that is {levels}.", levels=levels),
        ]
        if names := ", ".join(map(spoken.name, variants)):
            lines.append(
                _(
                    "'variant NAME' or 'variant NAME=N' adds one of {names}; 'no NAME' drops it.",
                    names=names,
                )
            )
        lines += _choosing.how_to_set(game, spoken)
        return self._help(self.how_to_play(game), "\n" + joined(*lines))

    def in_a_match(self, game: SomeGame) -> Reply:
        commands = self.language.gettext(
            "Press a button or type your move; 'look' shows what you can see and type. You can "
            "also 'pause', 'resume', set a 'deadline', 'leave', 'join', 'stop', or ask for "
            "'rules' or the 'score'. 'leave game' and 'stop game' are never taken for a move."
        )
        return self._help(self.how_to_play(game), f"\n{commands}")

    def how_to_play(self, game: SomeGame) -> str:
        return how_to_play(game, self.code)

    def cannot_go_on(self, fault: Unplayable) -> str:
        _ = self.language.gettext
        advice = _("Anyone can say {stop} in the room to clear it.", stop=self.quote("stop"))
        return f"{self.language.tell(fault.summary)} {advice}"

    def say(self, choices: str) -> Reply:
        return Reply(self.language.gettext("Say {choices}.", choices=choices))

    def _help(self, *lines: str) -> Reply:
        last = [self._other_languages()]
        if self.command:
            example = self.quote("help")
            last.append(
                self.language.gettext(
                    "In a room, begin each command as in {example}.", example=example
                )
            )
        return Reply(joined(*lines, *last).strip())

    def _offers(self, codes: Iterable[str]) -> str:
        """Each language is offered in its own words, for those who can read no other."""
        offers = []
        for code in codes:
            guide = self.in_language(code)
            name = own_name(code)
            typed = guide.quote("language", code)
            _ = guide.language.gettext
            offers.append(_("For {language}, say {command}.", language=name, command=typed))
        return " ".join(offers)

    def _other_languages(self) -> str:
        return self._offers(code for code in self.languages if code != self.code)

    def _rules(self, command: Command, game: SomeGame | None) -> Reply:
        """How to play, or numbered rules: one, or all of a game that is named."""
        rests = list(command.rests)
        spoken = self.language
        if named := _choosing.game(self.settings, rests):
            game = named[0]()
            rests = named[1]
        if not game:
            return self.say(self.for_each_game("rules"))
        rulebook = catalog.rulebook(type(game), extra=self.settings.extra)
        translate = language_of(game, self.code).name
        numbered = {id: f"{id}: {translate(rule)}" for id, rule in rulebook.items()}
        if any(spoken.means(rest, _ALL) for rest in rests):
            return Reply(joined(*numbered.values()))
        if "" not in rests:
            return Reply(_one_rule(numbered, rests, spoken))
        if named and self.code == "en":
            return Reply(joined(*numbered.values(), f"\n{self.how_to_play(game)}"))
        name = translate(game.name) if named else ""
        every = self.quote("rules", f"{name} {spoken.spellings(_ALL)[0]}".strip())
        more = spoken.gettext("Say {every} for the numbered rules.", every=every)
        return Reply(joined(self.how_to_play(game), f"\n{more}").strip())


def _one_rule(numbered: dict[str, str], rests: Sequence[str], spoken: Translator) -> str:
    for rest in rests:
        if id := rule_named(rest, numbered):
            return numbered[id]
    return spoken.gettext("The rules are {ids}.", ids=", ".join(numbered))
