"""A locked room together with what chat stores of it, and how it stands in words and buttons."""

import logging
from collections.abc import Sequence

from .. import UsageError, text
from ..core import Event, SomeGame
from ..hosting._columns import load
from ..hosting._errors import Damaged, Unplayable
from ..hosting._stored_room import StoredRoom
from ..live import RoomStage, Screen, Stage
from ..live._options import in_words, offered
from ..text import printable
from ..text._language import Translator, language_of
from ._buttons import Choices, Press, button
from ._guide import Guide
from ._messages import Button, Reply, joined
from ._outbox import Timing
from ._state import Chat

_log = logging.getLogger("tabletop_rules")


class ChatRoom:
    """It speaks the room's own language, or else that of the host's `guide`."""

    def __init__(self, stored: StoredRoom, guide: Guide) -> None:
        self.stored = stored
        self.room = room = stored.room
        self.inside = inside = stored.inside
        self.timing = Timing(room.now, guide.settings.pace)
        #: How many of the room's latest steps it has been told of, and who was playing then.
        self.told = 0
        self._screens: dict[str | None, Screen] = {}
        self.present = inside.referee.people if inside.referee else ()
        try:
            self.chat: Chat = stored.own or load(stored.row.chat, Chat)
        except Damaged:
            _log.error("The messages of the room %r cannot be read.", room.name)
            self.chat = Chat.abreast_of(stored.state)
            self.present = ()
        self.guide = guide.in_language(self.chat.language or guide.code)
        #: The language in which it was last told how things stand.
        self.told_in = self.code
        if stored.set_back:
            self.chat.outbox.shift(-stored.set_back)
        if self.chat.outbox.is_held() and stored.row.at < room.now:
            room.stand_still(stored.row.at, room.now)

    @property
    def code(self) -> str:
        return self.guide.code

    @property
    def language(self) -> Translator:
        return self.guide.language

    @property
    def game(self) -> SomeGame | None:
        """The room's game or last game, if it has one that is installed."""
        try:
            return self.inside.game_for(None) if self.stored.state.game else None
        except (Unplayable, UsageError):
            return None

    def speak(self, code: str) -> None:
        self.chat.language = code
        self.guide = self.guide.in_language(code)

    def screen(self, user: str | None = None) -> Screen:
        """It is shared until the room is next changed, which must be followed by `look_again`."""
        screens = self._screens
        if not screens:
            screens[None] = Screen(self.room, language=self.code)
        if user and user not in screens:
            screens[user] = screens[None]._beside([user], self.code)
        return screens[user or None]

    def look_again(self) -> None:
        self._screens = {}

    def title(self) -> str:
        game = self.inside.match.game if self.inside.match else self.game
        return text.title(game, language=self.code) if game else ""

    def names(self, seats: Sequence[int]) -> str:
        return self.language.listed([self.room.players[seat].name for seat in seats])

    def button(self, label: str, word: str) -> Button:
        """A button for a command word. It works until the room opens another lobby."""
        return button(label, Press(self.stored.row.number, self.stored.state.token, word))

    def rematch_button(self) -> Button:
        return self.button(self.language.gettext("Rematch"), "rematch")

    def look_button(self) -> Button:
        """For what only one seat sees, under the game's name for that."""
        label = None
        if self.room.stage is RoomStage.PLAYING and not self.stored.fault:
            label = self.room.game.words.secrets(self.screen().scene)
        return self.button(label or self.language.gettext("My view"), "look")

    def choices(self, events: Sequence[Event]) -> Choices:
        screen = self.screen()
        commands = list(zip(screen.commands(events), events, strict=True))
        return Choices(self.stored.row.number, self.room.match.prompt, commands, self.language)

    def is_current(self, press: Press) -> bool:
        """Whether a button is of this lobby, or of the decision that is open."""
        if press.is_a_word:
            return press.prompt == self.stored.state.token
        return self.room.stage is RoomStage.PLAYING and press.prompt == self.room.match.prompt

    def lobby(self) -> Reply:
        state = self.stored.state
        screen = self.screen()
        spoken = language_of(self.room.game, self.code)
        _ = spoken.gettext
        variants = []
        for variant in state.variants:
            name, *values = variant.values()
            variants.append("=".join([spoken.name(name), *map(str, values)]))
        lines = [_("A table is open for {game}", game=screen.title)]
        if variants:
            lines = [
                _(
                    "A table is open for {game} with {variants}",
                    game=screen.title,
                    variants=spoken.listed(variants),
                )
            ]
        for option in offered(self.room.game, spoken):
            lines.append(f"{option.label}: {printable(in_words(option, spoken))}")
        for seat, chair in enumerate(screen.chairs):
            place = _("Seat {seat}", seat=seat)
            role = f" ({chair.role})" if chair.role else ""
            level = f" ({chair.bot})" if state.players[seat].bot else ""
            lines.append(f"{place}{role}: {chair.name}{level}")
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
        screen = self.screen(user)
        seat = screen.scene.viewer
        _ = self.language.gettext
        if screen.stage is Stage.PAUSED and screen.is_a_race:
            resume = self.guide.quote("resume")
            return Reply(_("The game is paused. A player can say {resume}.", resume=resume))
        if screen.stage is not Stage.OPEN and screen.is_a_race:
            return Reply(_("Watch the table: the race has not begun."))
        if seat is None:
            return Reply(screen.view or _("There is nothing to see."))
        buttons = tuple(self.choices(screen.coming).buttons())
        return Reply(joined(screen.title, screen.view, screen.hint), buttons, secret=True)

    def look_back(self, user: str) -> Reply:
        """As `look`, for a match that has finished."""
        seat = self.stored.state.viewer(user)
        _ = self.language.gettext
        if not self.chat.parting:
            self.keep_last_views()
        if seat is None:
            return Reply(self.chat.parting[0] or _("There is nothing to see."))
        said = joined(self.title(), self.chat.parting[seat + 1], _("The game is over."))
        return Reply(said, (self.rematch_button(),), secret=True)

    def keep_last_views(self) -> None:
        """Put a finished match into words, so that no `look` has to replay it."""
        users = [None, *[player.user for player in self.room.players]]
        try:
            self.chat.parting = [self.screen(user).view for user in users]
        except Unplayable:
            self.chat.parting = [""] * len(users)
