"""Telling a room what has changed since it was last told."""

from collections.abc import Sequence

from ...live import Away, Late, Notice, Stage, Warned
from .._errors import Unplayable
from .._stages import Ending, RoomStage, why_ended
from .._stored_room import StoredRoom
from .line import Letter
from .messages import joined
from .outbox import Timing
from .reporting import Reporter
from .state import Chat
from .voice import Voice


class Narrator:
    def __init__(self, stored: StoredRoom, chat: Chat, voice: Voice, timing: Timing) -> None:
        self._stored = stored
        self._chat = chat
        self._voice = voice
        self._timing = timing
        self._reporter = Reporter(stored, chat, voice, timing)
        self._code = voice.code

    def catch_up(self, deed: str = "") -> None:
        """Post the letters for all that has changed. `deed` says what a person has just done."""
        state = self._stored.state
        chat = self._chat
        again = chat.outbox.paused and not state.paused
        if self._code != self._voice.code:
            self._code = self._voice.code
            again = True
            chat.present = []
            chat.parting = []
        if state.paused and not chat.outbox.paused:
            chat.outbox.pause(again=self._voice.language.gettext("As before the pause:"))
        chat.outbox.paused = state.paused
        if state.token != chat.token:
            chat.token = state.token
            chat.stage = RoomStage.CLOSED
            chat.lobby = ""
            chat.outbox.room.lobby = None
            chat.told = 0
            chat.present = []
            chat.unreachable = []
            chat.parting = []
        has_ended = state.ending is not None and state.stage is not chat.stage
        if deed and not (has_ended and state.ending is Ending.STOPPED):
            chat.outbox.tell(deed)
            deed = ""
        if state.stage is RoomStage.PLAYING:
            gone = [player.user for player in state.players if player.user and player.left]
            for user in [*gone, *state.barred]:
                chat.outbox.drop_all_for(user, self._timing.now)
        if state.stage is RoomStage.LOBBY and not state.stuck:
            self._tell_lobby()
        if self._stored.loaded:
            self._tell_match(again=again)
        if has_ended:
            self._tell_ending(deed)
        chat.stage = state.stage

    def tell_notices(self, notices: Sequence[Notice]) -> None:
        outbox = self._chat.outbox
        voice = self._voice
        for notice in notices:
            spoken = voice.language
            match notice:
                case Warned(seats, seconds):
                    who = voice.names(seats)
                    left = max(1, round(seconds))
                    warning = spoken.ngettext(
                        "{who}: {count} second left.", "{who}: {count} seconds left.", left, who=who
                    )
                    reminder = spoken.gettext("Waiting for {who}.", who=who)
                    outbox.post(Letter(warning, aside=True, reminder=reminder))
                case Late(seat, by_default=True):
                    outbox.tell(spoken.gettext("{who} is late.", who=voice.names([seat])))
                case Late(seat):
                    outbox.tell(
                        spoken.gettext("{who} is late, so a bot plays.", who=voice.names([seat]))
                    )
                case Away(seat):
                    away = spoken.gettext(
                        "{who} is away. A bot has the seat until they say {join}.",
                        who=voice.names([seat]),
                        join=voice.guide.quote("join"),
                    )
                    outbox.tell(away)

    def tell_fault(self, fault: Unplayable | None) -> None:
        """Say once that the game cannot go on."""
        if fault and not self._chat.stuck:
            self._chat.outbox.tell(self._voice.guide.cannot_go_on(fault))
        self._chat.stuck = bool(fault)

    def tell_unreachable(self, user: str) -> None:
        """Say once what a person whose private messages fail can do."""
        seat = self._stored.state.seat_of(user)
        voice = self._voice
        if seat is not None and seat not in self._chat.unreachable:
            self._chat.unreachable.append(seat)
            advice = voice.language.gettext(
                "{who}, I cannot message you privately. Open a private chat with me and say "
                "'look', or press '{button}'.",
                who=voice.names([seat]),
                button=voice.look_button().label,
            )
            self._chat.outbox.tell(advice)

    def _tell_lobby(self) -> None:
        lobby = self._voice.lobby()
        if lobby.text != self._chat.lobby:
            self._chat.lobby = lobby.text
            self._chat.outbox.set_footer(Letter(lobby.text, buttons=lobby.buttons, lobby=True))

    def _tell_beginning(self) -> None:
        voice = self._voice
        chat = self._chat
        _ = voice.language.gettext
        guide = voice.guide
        goal = guide.how_to_play(self._stored.match.game).partition("\n\n")[0]
        more = _("Say {rules} for how to play.", rules=guide.quote("rules"))
        chat.lobby = ""
        chat.outbox.room.footer = None
        chat.outbox.post(Letter(joined(_("{game} begins.", game=voice.title()), goal, more)))

    def _tell_ending(self, deed: str) -> None:
        state = self._stored.state
        chat = self._chat
        chat.showing = False
        chat.stuck = False
        chat.lobby = ""
        chat.doubts = {}
        chat.outbox.await_only(())
        chat.outbox.drop_warnings(self._timing.now)
        if self._stored.loaded:
            self._voice.keep_last_views()
        if state.ending and state.ending is not Ending.PLAYED_OUT:
            why = why_ended(state.stage, state.ending)
            chat.outbox.call_off()
            chat.outbox.post(Letter(deed or self._voice.language.tell(why)))

    def _tell_match(self, *, again: bool) -> None:
        """With `again`, how it stands is told even if that has not changed."""
        chat = self._chat
        referee = self._stored.referee
        players = self._stored.state.players
        steps = referee.match.steps(chat.told)
        begins = chat.stage is RoomStage.LOBBY
        present = [seat for seat in referee.people if players[seat].user]
        newcomers = [seat for seat in present if seat not in chat.present]
        chat.unreachable = [seat for seat in chat.unreachable if not players[seat].left]
        chat.doubts = {seat: line for seat, line in chat.doubts.items() if seat in present}
        chat.told = chat.told + len(steps)
        chat.present = present
        if begins:
            self._tell_beginning()
        opens = bool(begins or steps) and referee.stage is not Stage.OPEN
        if opens:
            chat.showing = True
            chat.race = self._voice.is_a_race()
            chat.doubts = {}
            chat.outbox.drop_warnings(self._timing.now)
        if begins or steps or newcomers:
            self._reporter.tell_the_room(steps, opens=opens)
            self._reporter.tell_each_person(steps, newcomers, opens=opens)
        if begins or steps or again or set(newcomers) & set(referee.awaited):
            self._reporter.set_footer()
        chat.outbox.await_only([players[seat].user for seat in referee.awaited])
