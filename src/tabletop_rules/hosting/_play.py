"""A match in a room: moves go to its referee, and what comes of them is stored and told."""

from .. import IllegalEvent, RecordError, text
from ..core import Event, SomeGame, listed
from ..live import Away, Late, Notice, NotOpen, Referee, Warned
from . import _matches
from ._buttons import Press
from ._messages import Reply
from ._narration import Narrator, choices
from ._outbox import Letter
from ._visit import Visit

STALE = Reply("That button is out of date.")
_FULL = "The record is full, so the game has stopped."


def begin(visit: Visit, game: SomeGame) -> None:
    room = visit.room
    visit.loaded = _matches.begin(visit.store, visit.row.number, room, game)
    bots = {seat: None for seat, player in enumerate(room.players) if player.user is None}
    visit.refereed = Referee(visit.match, bots, now=visit.now, self_paced=True)
    visit.apply_settings(visit.refereed)
    room.stage, room.length, room.outbox.room.footer = "playing", 0, None
    room.outbox.post(Letter(f"{game.title} begins."))
    _record(visit, Narrator(visit, game.initial()), prompt="")


def typed(visit: Visit, seat: int, line: str) -> Reply | None:
    try:
        return _submit(visit, seat, text.parse(visit.match, seat, line))
    except text.NotUnderstood as error:
        return Reply(str(error), secret=True)


def pressed(visit: Visit, seat: int, press: Press) -> Reply | None:
    if press.prompt != visit.match.prompt:
        return STALE
    meant = choices(visit, seat).pressed(press.action)
    if isinstance(meant, Event):
        return _submit(visit, seat, meant)
    if meant:
        return Reply("Choose:", tuple(meant), secret=True)
    return Reply(f"That button is not for you now. {text.hint(visit.match, seat)}", secret=True)


def advance(visit: Visit) -> None:
    match = visit.match
    narrator, prompt = Narrator(visit, match.state), match.prompt
    try:
        notices = visit.referee.advance(visit.now)
    except RecordError:
        _record(visit, narrator, prompt)
        visit.room.end(_FULL)
        return
    for notice in notices:
        visit.room.tell(_told(notice, text.names(match)))
    _record(visit, narrator, prompt)


def review(visit: Visit) -> None:
    """Finish the room's game if it has ended, or if no person is left in it."""
    if visit.match.outcome:
        visit.room.finish()
    elif not visit.referee.people:
        visit.room.end("Nobody is playing any more, so the game has stopped.")


def _told(notice: Notice, names: tuple[str, ...]) -> str:
    match notice:
        case Warned(seats, seconds):
            left = max(1, round(seconds))
            unit = "second" if left == 1 else "seconds"
            return f"{listed([names[seat] for seat in seats])}: {left} {unit} left."
        case Late(seat):
            return f"{names[seat]} is late, so a bot plays."
        case Away(seat):
            return f"{names[seat]} is away. A bot has the seat until they say 'join'."
    return ""


def _submit(visit: Visit, seat: int, event: Event) -> Reply | None:
    match = visit.match
    narrator, prompt = Narrator(visit, match.state), match.prompt
    try:
        visit.referee.submit(seat, event, visit.now)
    except NotOpen as error:
        return Reply(str(error), secret=True)
    except IllegalEvent as refusal:
        return Reply(text.describe(match, refusal), secret=True)
    except RecordError:
        visit.room.end(_FULL)
    else:
        _record(visit, narrator, prompt)
    return None


def _record(visit: Visit, narrator: Narrator, prompt: str) -> None:
    """Store and tell what has been played since `prompt` was the open one."""
    room, match = visit.room, visit.match
    steps, opens = match.steps(room.length), match.prompt != prompt
    if not (steps or opens):
        return
    _matches.extend(visit.store, room, match.entries_since(room.length))
    if opens:
        room.showing, room.outbox.settled = True, visit.now
    narrator.tell(steps, opens=opens)
    review(visit)
