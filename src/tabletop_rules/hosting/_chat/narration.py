"""Telling a room, and each person in it, what has happened since they were last told."""

from collections.abc import Sequence

import attrs

from ... import Match, text
from ...core import Ended, Report, SomeGame, State, Step, Table
from ...live import Away, Late, Notice, Stage, Warned
from .._errors import Unplayable
from .._stages import Ending, RoomStage
from .._stored_room import StoredRoom
from .line import BLANK, Letter
from .messages import MAX_BUTTONS, joined
from .outbox import Timing
from .state import Chat
from .voice import Voice

_ENDINGS = {
    (RoomStage.CLOSED, Ending.STOPPED): "The table has been closed.",
    (RoomStage.CLOSED, Ending.ABANDONED): "Everyone has left, so the table is closed.",
    (RoomStage.CLOSED, Ending.EXPIRED): "Nobody started the game, so the table is closed.",
    (RoomStage.CLOSED, Ending.UNREACHABLE): "I could not post for a day, so the table is closed.",
    (RoomStage.FINISHED, Ending.STOPPED): "The game has been stopped.",
    (RoomStage.FINISHED, Ending.ABANDONED): "Nobody is playing any more, so the game has stopped.",
    (RoomStage.FINISHED, Ending.EXPIRED): "The pause has lasted a day, so the game has stopped.",
    (
        RoomStage.FINISHED,
        Ending.UNREACHABLE,
    ): "I could not post for a day, so the game has stopped.",
    (RoomStage.FINISHED, Ending.RECORD_FULL): "The record is full, so the game has stopped.",
}


class Narrator:
    def __init__(self, stored: StoredRoom, chat: Chat, voice: Voice, timing: Timing) -> None:
        self._stored, self._chat, self._voice, self._timing = stored, chat, voice, timing

    def catch_up(self, deed: str = "") -> None:
        """Post the letters for all that has changed. `deed` says what a person has just done."""
        state, chat = self._stored.state, self._chat
        resumes = chat.outbox.paused and not state.paused
        if state.paused and not chat.outbox.paused:
            chat.outbox.pause(again="As before the pause:")
        chat.outbox.paused = state.paused
        if state.token != chat.token:
            chat.token, chat.stage = state.token, RoomStage.CLOSED
            chat.lobby, chat.outbox.room.lobby = "", None
            chat.told, chat.present, chat.unreachable, chat.parting = 0, [], [], []
        has_ended = state.ending is not None and state.stage is not chat.stage
        if deed and not (has_ended and state.ending is Ending.STOPPED):
            chat.outbox.tell(deed)
            deed = ""
        if state.stage is RoomStage.LOBBY and not state.stuck:
            self._tell_lobby()
        if self._stored.loaded:
            self._tell_match(resumes=resumes)
        if has_ended:
            self._tell_ending(deed)
        chat.stage = state.stage

    def tell_notices(self, notices: Sequence[Notice]) -> None:
        outbox, names, join = self._chat.outbox, self._voice.names, self._voice.guide.quote("join")
        for notice in notices:
            match notice:
                case Warned(seats, seconds):
                    left = max(1, round(seconds))
                    warning = f"{names(seats)}: {left} {'second' if left == 1 else 'seconds'} left."
                    outbox.post(
                        Letter(warning, aside=True, reminder=f"Waiting for {names(seats)}.")
                    )
                case Late(seat):
                    outbox.tell(f"{names([seat])} is late, so a bot plays.")
                case Away(seat):
                    outbox.tell(
                        f"{names([seat])} is away. A bot has the seat until they say {join}."
                    )

    def tell_fault(self, fault: Unplayable | None) -> None:
        """Say once that the game cannot go on."""
        if fault and not self._chat.stuck:
            self._chat.outbox.tell(self._voice.guide.cannot_go_on(fault))
        self._chat.stuck = bool(fault)

    def tell_unreachable(self, user: str) -> None:
        """Say once what a person whose private messages fail can do."""
        seat = self._stored.state.seat_of(user)
        if seat is not None and seat not in self._chat.unreachable:
            self._chat.unreachable.append(seat)
            self._chat.outbox.tell(
                f"{self._voice.names([seat])}, I cannot message you privately. Open a private chat "
                "with me and say 'look', or press 'My hand'."
            )

    def _tell_lobby(self) -> None:
        lobby = self._voice.lobby()
        if lobby.text != self._chat.lobby:
            self._chat.lobby = lobby.text
            self._chat.outbox.set_footer(Letter(lobby.text, buttons=lobby.buttons, lobby=True))

    def _tell_ending(self, deed: str) -> None:
        state, chat = self._stored.state, self._chat
        chat.showing, chat.stuck, chat.lobby = False, False, ""
        chat.outbox.await_only(())
        chat.outbox.drop_warnings(self._timing.now)
        if self._stored.loaded:
            self._voice.keep_last_views()
        if state.ending and state.ending is not Ending.PLAYED_OUT:
            chat.outbox.call_off()
            chat.outbox.post(Letter(deed or _ENDINGS[state.stage, state.ending]))

    def _tell_match(self, *, resumes: bool) -> None:
        chat, referee, players = self._chat, self._stored.referee, self._stored.state.players
        match, begins = referee.match, chat.stage is RoomStage.LOBBY
        steps = match.steps(chat.told)
        present = [seat for seat in referee.people if players[seat].user]
        newcomers = [seat for seat in present if seat not in chat.present]
        chat.unreachable = [seat for seat in chat.unreachable if not players[seat].left]
        chat.told, chat.present = chat.told + len(steps), present
        if begins:
            chat.lobby, chat.outbox.room.footer = "", None
            chat.outbox.post(Letter(f"{match.game.title} begins."))
        opens = bool(begins or steps) and referee.stage is not Stage.OPEN
        if opens:
            chat.showing, chat.race = True, self._voice.is_a_race()
            chat.outbox.drop_warnings(self._timing.now)
        if begins or steps or newcomers:
            self._tell_steps(steps, newcomers, opens=opens)
        if begins or steps or resumes or set(newcomers) & set(referee.awaited):
            self._set_footer()
        chat.outbox.await_only([players[seat].user for seat in referee.awaited])

    def _tell_steps(
        self, steps: Sequence[Step[Table]], newcomers: Sequence[int], *, opens: bool
    ) -> None:
        """If the steps `open` a decision, its clock awaits their letters."""
        match, state = self._stored.match, self._stored.state
        game, asked = match.game, self._stored.referee.awaited
        users = {seat: each.user for seat, each in enumerate(state.players) if not each.left}
        news: dict[int, list[Report]] = {seat: [] for seat in users if users[seat]}
        letters = []
        for step in steps:
            public = game.reports_of(step)
            letters += [_letter(match, frame, opens) for frame in _frames(public)]
            for seat in news:
                news[seat] += [each for each in game.reports_of(step, seat) if each not in public]
        if opens and self._chat.race and letters and not letters[-1].fleeting:
            letters[-1].fresh = True
        for letter in letters:
            self._chat.outbox.post(letter)

        known = _secrets(game, steps[0].before if steps else match.state, list(news))
        secrets = _secrets(game, match.state, list(news))
        choosing = [s for s in asked if any(event.secret_choice for event in match.legal(s))]
        for seat in news:
            is_new = seat in newcomers
            has_changed = secrets[seat] and (is_new or secrets[seat] != known[seat])
            if news[seat] or has_changed or (seat in choosing and (opens or is_new)):
                letter = _letter(
                    match, news[seat], awaited=(self._chat.showing or is_new) and seat in asked
                )
                letter.user, letter.news = users[seat], bool(news[seat])
                self._tell_privately(seat, letter, bool(secrets[seat]), seat in choosing)
        self._chat.secrets = bool(choosing or any(secrets.values()))

    def _tell_privately(self, seat: int, news: Letter, has_secrets: bool, chooses: bool) -> None:
        match, outbox = self._stored.match, self._chat.outbox
        assert news.user
        outbox.drop_views(news.user, self._timing)
        view = text.describe(match, match.view(seat)) if has_secrets else ""
        letter = attrs.evolve(news, text=joined(news.text, view), lasting=None)
        if news.fleeting:  # It is shown first, and the rest overwrites it.
            outbox.post(news)
            letter.text = view or BLANK
        if chooses:
            letter.text = joined(letter.text, f"Your move. {text.hint(match, seat)}")
            letter.buttons = tuple(self._voice.choices(match.legal(seat)).buttons())
        outbox.post(letter)

    def _set_footer(self) -> None:
        chat, voice, match = self._chat, self._voice, self._stored.match
        chat.outbox.room.footer = None
        if match.outcome:
            last, buttons = "", [voice.button("Rematch", "rematch")]
        elif asked := self._stored.referee.awaited:
            last = f"Waiting for {voice.names(asked)}."
            events = {e: None for seat in asked for e in match.legal(seat) if not e.secret_choice}
            buttons = voice.choices(list(events)).buttons(most=MAX_BUTTONS - 1)
            if chat.secrets:
                buttons.append(voice.button("My hand", "look"))
        else:
            return
        status = joined(text.describe(match, match.view()), last) or "The game is over."
        footer = Letter(status, buttons=tuple(buttons), awaited=chat.showing, fresh=chat.race)
        chat.outbox.set_footer(footer)


def _secrets(
    game: SomeGame, state: State[Table], seats: Sequence[int]
) -> dict[int, dict[str, object]]:
    """For each seat, the fields of its view that are not as a spectator sees them."""
    public = attrs.asdict(game.view(state, None), recurse=False)
    secrets = {}
    for seat in seats:
        fields = attrs.asdict(game.view(state, seat), recurse=False)
        del fields["seat"]
        secrets[seat] = {key: own for key, own in fields.items() if own != public.get(key)}
    return secrets


def _frames(reports: Sequence[Report]) -> list[list[Report]]:
    """One event's reports. A run of one fleeting kind is a frame, with what lies between them."""
    frames: list[list[Report]] = []
    for report in reports:
        begins = report.fleeting or isinstance(report, Ended)
        if not frames or (begins and type(report) is not type(frames[-1][0])):
            frames.append([])
        frames[-1].append(report)
    return frames


def _letter(match: Match[SomeGame], reports: Sequence[Report], awaited: bool) -> Letter:
    lines = [(report.fleeting, text.describe(match, report)) for report in reports]
    letter = Letter(joined(*[line for _, line in lines]), awaited=awaited)
    if any(fleeting and line for fleeting, line in lines):
        letter.lasting = joined(*[line for fleeting, line in lines if not fleeting])
    return letter
