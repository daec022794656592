"""A match's steps as letters: for the room, and for each person what only they may know."""

from collections.abc import Sequence

import attrs

from ... import Match, text
from ...core import Ended, Event, Report, SomeGame, State, Step, Table
from .._stored_room import StoredRoom
from .line import BLANK, Letter
from .messages import MAX_BUTTONS, joined
from .outbox import Timing
from .state import Chat
from .voice import Voice


class Reporter:
    def __init__(self, stored: StoredRoom, chat: Chat, voice: Voice, timing: Timing) -> None:
        self._stored = stored
        self._chat = chat
        self._voice = voice
        self._timing = timing

    def tell_the_room(self, steps: Sequence[Step[Table]], *, opens: bool) -> None:
        """If the steps `open` a decision, its clock awaits their letters."""
        game = self._stored.match.game
        frames = [frame for step in steps for frame in _frames(game.reports_of(step))]
        letters = [self._letter(frame, None, awaited=opens) for frame in frames]
        if opens and self._chat.race and letters and not letters[-1].fleeting:
            letters[-1].fresh = True
        for letter in letters:
            self._chat.outbox.post(letter)

    def tell_each_person(
        self, steps: Sequence[Step[Table]], newcomers: Sequence[int], *, opens: bool
    ) -> None:
        match = self._stored.match
        players = self._stored.state.players
        game = match.game
        asked = self._stored.referee.awaited
        seats = [seat for seat, each in enumerate(players) if each.user and not each.left]
        news: dict[int, list[Report]] = {seat: [] for seat in seats}
        for step in steps:
            public = game.reports_of(step)
            for seat in seats:
                news[seat] += [each for each in game.reports_of(step, seat) if each not in public]

        secrets = _secrets(game, match.state, seats)
        in_doubt = [seat for seat in seats if secrets[seat] and not news[seat]]
        known = _secrets(game, steps[0].before, in_doubt) if steps and in_doubt else secrets
        choosing = [s for s in asked if any(_is_private(match, e) for e in match.legal(s))]
        for seat in seats:
            is_new = seat in newcomers
            has_changed = seat in in_doubt and (is_new or secrets[seat] != known[seat])
            if news[seat] or has_changed or (seat in choosing and (opens or is_new)):
                awaited = seat in asked and (self._chat.showing or is_new)
                letter = self._letter(news[seat], seat, awaited=awaited)
                letter.user = players[seat].user
                letter.news = bool(news[seat])
                self._tell_privately(seat, letter, bool(secrets[seat]), seat in choosing)
        self._chat.secrets = bool(choosing or any(secrets.values()))

    def set_footer(self) -> None:
        """How the match stands, and whom it waits for."""
        chat = self._chat
        voice = self._voice
        match = self._stored.match
        _ = voice.language.gettext
        chat.outbox.room.footer = None
        if match.outcome:
            last = ""
            buttons = [voice.rematch_button()]
        elif asked := self._stored.referee.awaited:
            last = _("Waiting for {who}.", who=voice.names(asked))
            events = {event: None for seat in asked for event in match.legal(seat)}
            public = [event for event in events if not _is_private(match, event)]
            buttons = voice.choices(public).buttons(most=MAX_BUTTONS - 1)
            if chat.secrets:
                buttons.append(voice.look_button())
        else:
            return
        status = joined(voice.view(None), last) or _("The game is over.")
        footer = Letter(status, buttons=tuple(buttons), awaited=chat.showing, fresh=chat.race)
        chat.outbox.set_footer(footer)

    def _tell_privately(self, seat: int, news: Letter, has_secrets: bool, chooses: bool) -> None:
        voice = self._voice
        outbox = self._chat.outbox
        assert news.user
        outbox.drop_views(news.user, self._timing)
        lines = [] if news.fleeting else [news.text]
        if news.fleeting:  # It is shown first, and the rest overwrites it.
            outbox.post(news)
        letter = attrs.evolve(news, lasting=None)
        if has_secrets:
            lines.append(voice.view(seat))
        if chooses:
            lines.append(voice.language.gettext("Your move. {hint}", hint=voice.hint(seat)))
            letter.buttons = tuple(voice.choices(self._stored.match.legal(seat)).buttons())
        if any(lines):
            outbox.post(attrs.evolve(letter, text=joined(voice.title(), *lines)))
        elif news.fleeting:
            outbox.post(attrs.evolve(letter, text=BLANK))

    def _letter(self, reports: Sequence[Report], viewer: int | None, *, awaited: bool) -> Letter:
        match = self._stored.match
        code = self._voice.code
        lines = [
            (report.fleeting, text.describe(match, report, viewer=viewer, language=code))
            for report in reports
        ]
        letter = Letter(joined(*[line for _, line in lines]), awaited=awaited)
        if any(fleeting and line for fleeting, line in lines):
            letter.lasting = joined(*[line for fleeting, line in lines if not fleeting])
        return letter


def _is_private(match: Match[SomeGame], event: Event) -> bool:
    return event.secret_choice or match.game.chart.phases[match.state.phase].sealed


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
