"""Moves, typed or pressed, and telling them from commands."""

from .. import IllegalEvent, text
from ..core import Event
from ..live import NotOpen
from ..live._seating import playing_seat
from ._buttons import Press
from ._chat_room import ChatRoom
from ._messages import Reply
from ._request import Command, Request

#: A move of that name which comes a moment too late must not end the game.
_DRASTIC = ("stop", "leave")


def is_meant(here: ChatRoom, request: Request, command: Command) -> bool:
    """Whether a line that is a command is a move as well."""
    room = here.room
    seat = room.seat_of(request.user)
    match = room.match
    if seat is None or request.press or room.players[seat].left:
        return False
    if command.name in ("stop game", "leave game"):
        return False
    try:
        event = text.parse(match, seat, request.line, language=here.code)
    except text.Ambiguous:
        return True
    except text.NotUnderstood:
        return command.name in _DRASTIC and command.name in match.game.event_types
    return command.name in _DRASTIC or event in match.legal(seat)


def typed(here: ChatRoom, request: Request, command: Command) -> Reply | str:
    room = here.room
    seat = playing_seat(room.players, request.user)
    unclear = None if command.name else here.chat.doubts.pop(seat, None)
    try:
        event = text.parse(room.match, seat, request.line, language=here.code, answering=unclear)
        answer = _play(here, request.user, event)
    except text.NotUnderstood as error:
        if isinstance(error, text.Ambiguous):
            here.chat.doubts[seat] = error.line
        answer = Reply(str(error), secret=True)
    if not (isinstance(answer, Reply) and command.name in _DRASTIC):
        return answer
    whole = here.guide.quote(f"{command.name} game")
    advice = here.language.gettext("If you mean the whole game, say {command}.", command=whole)
    return Reply(f"{answer.text} {advice}", secret=True)


def pressed(here: ChatRoom, user: str, press: Press) -> Reply | str:
    room = here.room
    seat = playing_seat(room.players, user)
    _ = here.language.gettext
    meant = here.choices(room.match.legal(seat)).pressed(press.action)
    if isinstance(meant, Event):
        return _play(here, user, meant)
    if meant:
        return Reply(_("Choose:"), tuple(meant), secret=True)
    return Reply(
        _("That button is not for you now. {hint}", hint=here.screen(user).hint), secret=True
    )


def _play(here: ChatRoom, user: str, event: Event) -> Reply | str:
    room = here.room
    try:
        room.play(user, event)
    except NotOpen as error:
        return Reply(here.language.tell(error), secret=True)
    except IllegalEvent as refusal:
        return Reply(text.describe(room.match, refusal, language=here.code), secret=True)
    return ""
