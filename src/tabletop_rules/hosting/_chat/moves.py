"""Moves, typed or pressed, and telling them from commands."""

from ... import IllegalEvent, text
from ...core import Event
from ...live import NotOpen
from .._room import Room
from .._seating import playing_seat
from .buttons import Press
from .messages import Reply
from .request import Request
from .voice import Voice


def is_meant(room: Room, request: Request) -> bool:
    """Whether a line is a move, even if it is also a command."""
    seat, words, match = room.seat_of(request.user), request.words, room.match
    if seat is None or request.press or room.players[seat].left:
        return False
    if words in (["stop", "game"], ["leave", "game"]):
        return False
    # A move that comes a moment too late must not end the game.
    is_drastic = words in (["stop"], ["leave"])
    try:
        event = text.parse(match, seat, request.line)
    except text.Ambiguous:
        return True
    except text.NotUnderstood:
        return is_drastic and words[0] in match.game.event_types
    return is_drastic or event in match.legal(seat)


def typed(room: Room, voice: Voice, request: Request) -> Reply | str:
    seat = playing_seat(room.players, request.user)
    try:
        answer = _play(room, request.user, text.parse(room.match, seat, request.line))
    except text.NotUnderstood as error:
        answer = Reply(str(error), secret=True)
    if isinstance(answer, Reply) and request.words in (["stop"], ["leave"]):
        command = voice.guide.quote(f"{request.words[0]} game")
        return Reply(f"{answer.text} To {request.words[0]} the game, say {command}.", secret=True)
    return answer


def pressed(room: Room, voice: Voice, user: str, press: Press) -> Reply | str:
    seat = playing_seat(room.players, user)
    meant = voice.choices(room.match.legal(seat)).pressed(press.action)
    if isinstance(meant, Event):
        return _play(room, user, meant)
    if meant:
        return Reply("Choose:", tuple(meant), secret=True)
    return Reply(f"That button is not for you now. {text.hint(room.match, seat)}", secret=True)


def _play(room: Room, user: str, event: Event) -> Reply | str:
    try:
        room.play(user, event)
    except NotOpen as error:
        return Reply(str(error), secret=True)
    except IllegalEvent as refusal:
        return Reply(text.describe(room.match, refusal), secret=True)
    return ""
