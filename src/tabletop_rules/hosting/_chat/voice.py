"""How a room stands, in words and buttons."""

from collections.abc import Sequence

from ... import text
from ...core import Event, Scene, SomeGame
from ...live import Stage
from ...text._language import Translator, language, language_of
from .._errors import Unplayable
from .._stages import RoomStage
from .._stored_room import StoredRoom
from .buttons import Choices, Press, button
from .guide import Guide
from .messages import Button, Reply, joined
from .state import Chat


class Voice:
    """It speaks the room's own language, or else that of the host's `guide`."""

    def __init__(self, stored: StoredRoom, chat: Chat, guide: Guide) -> None:
        self._stored = stored
        self._chat = chat
        self._guide = guide

    @property
    def code(self) -> str:
        return self._chat.language or self._guide.code

    @property
    def guide(self) -> Guide:
        return Guide(self._guide.settings, self._guide.command, self.code)

    @property
    def language(self) -> Translator:
        return language(self.code)

    @property
    def game(self) -> SomeGame | None:
        """The room's game or last game, if it has one that is installed."""
        try:
            return self._stored.game() if self._stored.state.game else None
        except Unplayable:
            return None

    @property
    def doubts(self) -> dict[int, str]:
        """The line that each seat has been asked a question about."""
        return self._chat.doubts

    def speak(self, code: str) -> None:
        self._chat.language = code

    def button(self, label: str, word: str) -> Button:
        """A button for a command word. It works until the room opens another lobby."""
        return button(label, Press(self._stored.row.number, self._stored.state.token, word))

    def rematch_button(self) -> Button:
        return self.button(self.language.gettext("Rematch"), "rematch")

    def look_button(self) -> Button:
        """For what only one seat sees, under the game's name for that."""
        label = None
        if self._stored.state.stage is RoomStage.PLAYING and not self._stored.fault():
            match = self._stored.match
            game = match.game
            names = text.names(match, language=self.code)
            spoken = language_of(game, self.code)
            label = game.words.secrets(
                Scene(match.view(), names, rules=game.rules, language=spoken)
            )
        return self.button(label or self.language.gettext("My view"), "look")

    def is_current(self, press: Press) -> bool:
        """Whether a button is of this lobby, or of the decision that is open."""
        state = self._stored.state
        if press.is_a_word:
            return press.prompt == state.token
        return state.stage is RoomStage.PLAYING and press.prompt == self._stored.match.prompt

    def choices(self, events: Sequence[Event]) -> Choices:
        return Choices(self._stored.row.number, self._stored.match, events, self.code)

    def title(self) -> str:
        game = self._stored.loaded.match.game if self._stored.loaded else self.game
        return text.title(game, language=self.code) if game else ""

    def view(self, seat: int | None) -> str:
        match = self._stored.match
        return text.describe(match, match.view(seat), language=self.code)

    def hint(self, seat: int) -> str:
        return text.hint(self._stored.match, seat, language=self.code)

    def lobby(self) -> Reply:
        state = self._stored.state
        game = self._stored.game()
        spoken = language_of(game, self.code)
        _ = spoken.gettext
        title = self.title()
        variants = []
        for variant in state.variants:
            name, *values = variant.values()
            variants.append("=".join([spoken.name(name), *map(str, values)]))
        lines = [_("A table is open for {game}", game=title)]
        if variants:
            lines = [
                _(
                    "A table is open for {game} with {variants}",
                    game=title,
                    variants=spoken.listed(variants),
                )
            ]
        for seat, player in enumerate(state.players):
            place = _("Seat {seat}", seat=seat)
            if seat < len(game.default_players):
                place += f" ({spoken.name(game.default_players[seat])})"
            level = f" ({spoken.name(player.bot)})" if player.bot else ""
            lines.append(f"{place}: {player.name}{level}")
        if state.deadline:
            lines.append(_("Each decision has {seconds:g} seconds.", seconds=state.deadline))
        lines.append(
            _("Say {help} for how to play, seats and variants.", help=self.guide.quote("help"))
        )
        words = {
            _("Join"): "join",
            _("Add a bot"): "bot",
            _("Start"): "start",
            _("How to play"): "rules",
        }
        return Reply(joined(*lines), tuple(self.button(*pair) for pair in words.items()))

    def look(self, user: str) -> Reply:
        """A seat's view of the match in play, or a spectator's, and what it can do."""
        referee = self._stored.referee
        seat = self._stored.state.viewer(user)
        _ = self.language.gettext
        if referee.stage is Stage.PAUSED and self.is_a_race():
            return Reply(
                _(
                    "The game is paused. A player can say {resume}.",
                    resume=self.guide.quote("resume"),
                )
            )
        if referee.stage is not Stage.OPEN and self.is_a_race():
            return Reply(_("Watch the table: the race has not begun."))
        if seat is None:
            return Reply(self.view(None) or _("There is nothing to see."))
        buttons = tuple(self.choices(referee.match.legal(seat)).buttons())
        return Reply(joined(self.title(), self.view(seat), self.hint(seat)), buttons, secret=True)

    def look_back(self, user: str) -> Reply:
        """As `look`, for a match that has finished."""
        seat = self._stored.state.viewer(user)
        _ = self.language.gettext
        if not self._chat.parting:
            self.keep_last_views()
        if seat is None:
            return Reply(self._chat.parting[0] or _("There is nothing to see."))
        said = joined(self.title(), self._chat.parting[seat + 1], _("The game is over."))
        return Reply(said, (self.rematch_button(),), secret=True)

    def keep_last_views(self) -> None:
        """Put a finished match into words, so that no `look` has to replay it."""
        viewers = [None, *range(len(self._stored.state.players))]
        try:
            match = self._stored.match
        except Unplayable:
            self._chat.parting = [""] * len(viewers)
        else:
            views = [match.view(seat) for seat in viewers]
            self._chat.parting = [text.describe(match, view, language=self.code) for view in views]

    def is_a_race(self) -> bool:
        match = self._stored.match
        return bool(match.game.chart.phases[match.state.phase].race)

    def names(self, seats: Sequence[int]) -> str:
        return self.language.listed([self._stored.state.players[seat].name for seat in seats])
