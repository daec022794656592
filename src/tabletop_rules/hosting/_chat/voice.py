"""How a room stands, in words and buttons."""

from collections.abc import Sequence

from ... import text
from ...core import Event, listed
from ...live import Stage
from .._errors import Unplayable
from .._stages import RoomStage
from .._stored_room import StoredRoom
from .buttons import Choices, Press, button
from .guide import Guide
from .messages import Button, Reply, joined
from .state import Chat


class Voice:
    def __init__(self, stored: StoredRoom, chat: Chat, guide: Guide) -> None:
        self._stored, self._chat, self.guide = stored, chat, guide

    @property
    def game(self) -> str:
        """The name of the room's game, which need not be installed."""
        return self._stored.state.game

    def button(self, label: str, word: str) -> Button:
        """A button for a command word. It works until the room opens another lobby."""
        return button(label, Press(self._stored.row.number, self._stored.state.token, word))

    def is_current(self, press: Press) -> bool:
        """Whether a button is of this lobby, or of the decision that is open."""
        state = self._stored.state
        if press.is_a_word:
            return press.prompt == state.token
        return state.stage is RoomStage.PLAYING and press.prompt == self._stored.match.prompt

    def choices(self, events: Sequence[Event]) -> Choices:
        return Choices(self._stored.row.number, self._stored.match, events)

    def lobby(self) -> Reply:
        state, game = self._stored.state, self._stored.game()
        title = f"A table is open for {game.title}"
        if variants := ["=".join(map(str, variant.values())) for variant in state.variants]:
            title += f" with {listed(variants)}"
        lines = [title]
        for seat, player in enumerate(state.players):
            place = f" ({game.default_players[seat]})" if seat < len(game.default_players) else ""
            level = f" ({player.bot})" if player.bot else ""
            lines.append(f"Seat {seat}{place}: {player.name}{level}")
        if state.deadline:
            lines.append(f"Each decision has {state.deadline:g} seconds.")
        lines.append(f"Say {self.guide.quote('help')} for seats and variants.")
        words = {"Join": "join", "Add a bot": "bot", "Start": "start"}
        return Reply(joined(*lines), tuple(self.button(*pair) for pair in words.items()))

    def look(self, user: str) -> Reply:
        """A seat's view of the match in play, or a spectator's, and what it can do."""
        referee, seat = self._stored.referee, self._stored.state.viewer(user)
        match = referee.match
        if referee.stage is Stage.PAUSED and self.is_a_race():
            return Reply(f"The game is paused. A player can say {self.guide.quote('resume')}.")
        if referee.stage is not Stage.OPEN and self.is_a_race():
            return Reply("Watch the table: the race has not begun.")
        view = text.describe(match, match.view(seat))
        if seat is None:
            return Reply(view or "There is nothing to see.")
        buttons = tuple(self.choices(match.legal(seat)).buttons())
        return Reply(joined(view, text.hint(match, seat)), buttons, secret=True)

    def look_back(self, user: str) -> Reply:
        """As `look`, for a match that has finished."""
        seat = self._stored.state.viewer(user)
        if not self._chat.parting:
            self.keep_last_views()
        if seat is None:
            return Reply(self._chat.parting[0] or "There is nothing to see.")
        said = joined(self._chat.parting[seat + 1], "The game is over.")
        return Reply(said, (self.button("Rematch", "rematch"),), secret=True)

    def keep_last_views(self) -> None:
        """Put a finished match into words, so that no `look` has to replay it."""
        viewers = [None, *range(len(self._stored.state.players))]
        try:
            match = self._stored.match
        except Unplayable:
            self._chat.parting = [""] * len(viewers)
        else:
            self._chat.parting = [text.describe(match, match.view(seat)) for seat in viewers]

    def is_a_race(self) -> bool:
        match = self._stored.match
        return bool(match.game.chart.phases[match.state.phase].race)

    def names(self, seats: Sequence[int]) -> str:
        return listed([self._stored.state.players[seat].name for seat in seats])
