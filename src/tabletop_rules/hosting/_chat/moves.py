"""Moves, typed or pressed, and telling them from commands."""

from ... import IllegalEvent, text
from ...core import Event
from ...live import NotOpen
from .._room import Room
from .._seating import playing_seat
from .buttons import Press
from .messages import Reply
from .request import Command, Request
from .voice import Voice

#: A move of that name which comes a moment too late must not end the game.
_DRASTIC = ("stop", "leave")


def is_meant(room: Room, voice: Voice, request: Request, command: Command) -> bool:
    """Whether a line that is a command is a move as well."""
    seat = room.seat_of(request.user)
    match = room.match
    if seat is None or request.press or room.players[seat].left:
        return False
    if command.name in ("stop game", "leave game"):
        return False
    try:
        event = text.parse(match, seat, request.line, language=voice.code)
    except text.Ambiguous:
        return True
    except text.NotUnderstood:
        return command.name in _DRASTIC and command.name in match.game.event_types
    return command.name in _DRASTIC or event in match.legal(seat)


def typed(room: Room, voice: Voice, request: Request, command: Command) -> Reply | str:
    seat = playing_seat(room.players, request.user)
    unclear = None if command.name else voice.doubts.pop(seat, None)
    try:
        event = text.parse(room.match, seat, request.line, language=voice.code, answering=unclear)
        answer = _play(room, voice, request.user, event)
    except text.NotUnderstood as error:
        if isinstance(error, text.Ambiguous):
            voice.doubts[seat] = error.line
        answer = Reply(str(error), secret=True)
    if not (isinstance(answer, Reply) and command.name in _DRASTIC):
        return answer
    whole = voice.guide.quote(f"{command.name} game")
    advice = voice.language.gettext("If you mean the whole game, say {command}.", command=whole)
    return Reply(f"{answer.text} {advice}", secret=True)


def pressed(room: Room, voice: Voice, user: str, press: Press) -> Reply | str:
    seat = playing_seat(room.players, user)
    _ = voice.language.gettext
    meant = voice.choices(room.match.legal(seat)).pressed(press.action)
    if isinstance(meant, Event):
        return _play(room, voice, user, meant)
    if meant:
        return Reply(_("Choose:"), tuple(meant), secret=True)
    return Reply(_("That button is not for you now. {hint}", hint=voice.hint(seat)), secret=True)


def _play(room: Room, voice: Voice, user: str, event: Event) -> Reply | str:
    try:
        room.play(user, event)
    except NotOpen as error:
        return Reply(voice.language.tell(error), secret=True)
    except IllegalEvent as refusal:
        return Reply(text.describe(room.match, refusal, language=voice.code), secret=True)
    return ""
