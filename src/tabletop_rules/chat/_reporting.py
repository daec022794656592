"""A match's steps as letters: for the room, and for each person what only they may know."""

from collections.abc import Sequence

from ..core import Ended, Report
from ..live import Screen
from ..live._screen import public_among, secrets
from ..live._showing import stay
from ..match._history import Told
from ._chat_room import ChatRoom
from ._line import BLANK, Letter
from ._messages import MAX_BUTTONS, joined


def tell_the_room(here: ChatRoom, steps: Sequence[Told], *, opens: bool) -> None:
    """If the steps `open` a decision, its clock awaits their letters."""
    screen = here.screen()
    frames = [frame for step in steps for frame in _frames(step.to(None))]
    letters = [_letter(screen, frame, here.timing.pace, awaited=opens) for frame in frames]
    if opens and here.chat.race and letters and not letters[-1].fleeting:
        letters[-1].fresh = True
    for letter in letters:
        here.chat.outbox.post(letter)


def tell_each_person(
    here: ChatRoom,
    steps: Sequence[Told],
    asked: Sequence[int],
    newcomers: Sequence[int],
    *,
    opens: bool,
) -> None:
    match = here.room.match
    players = here.room.players
    seats = [seat for seat, each in enumerate(players) if each.user and not each.left]
    news = {seat: _only_to(seat, steps) for seat in seats}
    own = secrets(match, match.state, seats)
    in_doubt = [seat for seat in seats if own[seat] and not news[seat]]
    known = secrets(match, steps[0].step.before, in_doubt) if steps and in_doubt else own
    coming = {seat: here.screen(players[seat].user).coming for seat in asked}
    choosing = [s for s in asked if len(public_among(match, coming[s])) < len(coming[s])]
    for seat in seats:
        is_new = seat in newcomers
        has_changed = seat in in_doubt and (is_new or own[seat] != known[seat])
        if news[seat] or has_changed or (seat in choosing and (opens or is_new)):
            screen = here.screen(players[seat].user)
            awaited = seat in asked and (here.chat.showing or is_new)
            letter = _letter(screen, news[seat], here.timing.pace, awaited=awaited)
            letter.user = players[seat].user
            letter.news = bool(news[seat])
            _tell_privately(here, screen, letter, bool(own[seat]), seat in choosing)
    here.chat.secrets = bool(choosing or any(own.values()))


def set_footer(here: ChatRoom, asked: Sequence[int]) -> None:
    """How the match stands, and whom it waits for."""
    chat = here.chat
    match = here.room.match
    players = here.room.players
    _ = here.language.gettext
    chat.outbox.room.footer = None
    if match.outcome:
        last = ""
        buttons = [here.rematch_button()]
    elif asked:
        last = _("Waiting for {who}.", who=here.names(asked))
        events = [event for seat in asked for event in here.screen(players[seat].user).coming]
        public = list(dict.fromkeys(public_among(match, events)))
        buttons = here.choices(public).buttons(most=MAX_BUTTONS - 1) if public else []
        if chat.secrets:
            buttons.append(here.look_button())
    else:
        return
    status = joined(here.screen().view, last) or _("The game is over.")
    footer = Letter(status, buttons=tuple(buttons), awaited=chat.showing, fresh=chat.race)
    chat.outbox.set_footer(footer)


def _only_to(seat: int, steps: Sequence[Told]) -> list[Report]:
    reports = []
    for step in steps:
        own, public = step.to(seat), step.reports[None]
        if own != public:
            reports += [report for report in own if report not in public]
    return reports


def _tell_privately(
    here: ChatRoom, screen: Screen, news: Letter, has_secrets: bool, chooses: bool
) -> None:
    outbox = here.chat.outbox
    assert news.user
    outbox.drop_views(news.user, here.timing)
    is_fleeting = news.fleeting
    lines = [] if is_fleeting else [news.text]
    letter = Letter(BLANK, news.user, awaited=news.awaited, news=news.news)
    if is_fleeting:  # It is shown first, and the rest overwrites it.
        outbox.post(news)
    if has_secrets:
        lines.append(screen.view)
    if chooses:
        lines.append(here.language.gettext("Your move. {hint}", hint=screen.hint))
        letter.buttons = tuple(here.choices(screen.coming).buttons())
    if any(lines):
        letter.text = joined(screen.title, *lines)
    if any(lines) or is_fleeting:
        outbox.post(letter)


def _letter(screen: Screen, reports: Sequence[Report], pace: float, *, awaited: bool) -> Letter:
    lines = []
    lasting = []
    for report in reports:
        if line := screen.tell(report):
            lines.append(line)
            if not report.fleeting:
                lasting.append(line)
    letter = Letter("\n".join(lines), awaited=awaited)
    if len(lasting) < len(lines):
        letter.lasting = "\n".join(lasting)
        letter.seconds = stay(reports, pace)
    return letter


def _frames(reports: Sequence[Report]) -> list[list[Report]]:
    """One event's reports. A run of one fleeting kind is a frame, with what lies between them."""
    frames: list[list[Report]] = []
    for report in reports:
        begins = report.fleeting or isinstance(report, Ended)
        if not frames or (begins and type(report) is not type(frames[-1][0])):
            frames.append([])
        frames[-1].append(report)
    return frames
