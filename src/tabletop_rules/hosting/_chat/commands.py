"""What a line or a button means in a room.

A command that changes nothing returns a `Reply`. Any other returns what to tell the room of it.
"""

from collections.abc import Sequence

from ... import UsageError, text
from .._errors import Refused, Unplayable
from .._room import Room
from .._stages import RoomStage
from . import lobby, moves
from .buttons import STALE
from .messages import Reply, joined
from .request import Request
from .voice import Voice

_LIVE = (RoomStage.LOBBY, RoomStage.PLAYING)
_COMMANDS = {"new", "rules", "games", "score", "stop", "deadline", "kick"}
_COMMANDS |= {"look", "hand", "help", "join", "leave", "pause", "resume"}


def run(room: Room, voice: Voice, request: Request) -> Reply | str:
    try:
        return _run(room, voice, request)
    except Refused as refusal:
        return Reply(_advice(room, voice, refusal))
    except Unplayable as fault:
        return Reply(f"{fault.summary} Say {voice.guide.for_each_game('new')}.")
    except UsageError as error:
        return Reply(text.printable(str(error)))


def _run(room: Room, voice: Voice, request: Request) -> Reply | str:
    if request.press and not voice.is_current(request.press):
        return STALE
    if request.press and not request.press.is_a_word:
        return moves.pressed(room, voice, request.user, request.press)
    is_a_command = bool(request.words) and request.words[0] in _COMMANDS
    if room.stage is RoomStage.PLAYING and (not is_a_command or moves.is_meant(room, request)):
        return moves.typed(room, voice, request)
    answer = _at_any_stage(room, voice, request)
    if answer is not None:
        return answer
    match room.stage:
        case RoomStage.LOBBY:
            return lobby.run(room, voice, request)
        case RoomStage.PLAYING:
            return _playing(room, voice, request)
        case RoomStage.FINISHED:
            return _finished(room, voice, request)
    return voice.guide.answer(request.words)


def _at_any_stage(room: Room, voice: Voice, request: Request) -> Reply | str | None:
    match request.words:
        case ["new", game, *variants] if game in voice.guide.settings.games:
            room.open(request.user, request.name, game, lobby.latest(variants))
            return ""
        case ["new", *_] if room.stage is RoomStage.PLAYING:
            raise Refused("playing", "A game is being played here.")
        case ["new", *_]:
            return Reply(f"Say {voice.guide.for_each_game('new')}.")
        case ["rules", *_] | ["games"]:
            return voice.guide.answer(request.words, voice.game)
        case ["score"]:
            return _score(room)
        case ["stop"] | ["stop", "game"] if room.stage in _LIVE:
            return _stop(room, request)
        case ["deadline", *seconds] if room.stage in _LIVE:
            return _deadline(room, voice, request.user, seconds)
        case ["kick", *who] if room.stage is not RoomStage.CLOSED:
            return _kick(room, voice, who, admin=request.admin)
    return None


def _playing(room: Room, voice: Voice, request: Request) -> Reply | str:
    user, quote = request.user, voice.guide.quote
    match request.words:
        case ["look" | "hand"]:
            return voice.look(user)
        case ["help"]:
            return voice.guide.in_a_match()
        case ["join"]:
            return _join(room, request, None)
        case ["join", number] if number.isdecimal():
            return _join(room, request, int(number))
        case ["leave"] | ["leave", "game"]:
            room.leave(user)
            return (
                f"{_name(room, user)} has left. A bot has the seat until they say {quote('join')}."
            )
        case ["pause"]:
            room.pause(user)
            return f"{_name(room, user)} has paused the game. A player can say {quote('resume')}."
        case ["resume"]:
            room.resume(user)
            return f"{_name(room, user)} has resumed the game."
    return moves.typed(room, voice, request)


def _finished(room: Room, voice: Voice, request: Request) -> Reply | str:
    match request.words:
        case ["look" | "hand"]:
            return voice.look_back(request.user)
        case ["rematch"]:
            room.rematch(request.user)
            return ""
        case ["leave"] | ["leave", "game"]:
            room.leave(request.user)
            return f"{_name(room, request.user)} has left, and has no seat in a rematch."
    return voice.guide.answer(request.words)


def _join(room: Room, request: Request, wanted: int | None) -> str:
    before = room.players
    seat = room.join(request.user, request.name, wanted)
    if before[seat].user == request.user:
        return f"{before[seat].name} is back."
    return f"{room.players[seat].name} takes over from {before[seat].name}."


def _stop(room: Room, request: Request) -> str:
    what = "closed the table" if room.stage is RoomStage.LOBBY else "stopped the game"
    room.stop(None if request.admin else request.user)
    return f"{_name(room, request.user) or 'An admin'} has {what}."


def _deadline(room: Room, voice: Voice, user: str, words: Sequence[str]) -> Reply | str:
    if len(words) != 1 or not words[0].isdecimal():
        example = voice.guide.quote("deadline 300")
        return Reply(f"Each decision has {room.deadline:g} seconds. To change that, say {example}.")
    room.set_deadline(user, int(words[0]))
    if room.stage is RoomStage.LOBBY:
        return ""
    return (
        f"{_name(room, user)} has set {room.deadline:g} seconds for each decision after this one."
    )


def _kick(room: Room, voice: Voice, words: Sequence[str], *, admin: bool) -> Reply | str:
    if not admin:
        return Reply("Only an admin can put a player out.")
    who, players = " ".join(words), room.players
    seats = [
        seat for seat, each in enumerate(players) if each.name.casefold() in (who, who.lstrip("@"))
    ]
    seats += [seat for seat in range(len(players)) if who == str(seat)]
    if not seats:
        places = [f"{seat} is {player.name}" for seat, player in enumerate(players)]
        return Reply(f"Say {voice.guide.quote('kick NAME')}, or give a seat: {', '.join(places)}.")
    room.kick(seats[0])
    return f"An admin has put {players[seats[0]].name} out of the game."


def _score(room: Room) -> Reply:
    lines = [f"{each.name}: {each.wins} of {each.played}" for each in room.score()]
    return Reply(joined("Games won:", *lines) if lines else "No game has been played out here yet.")


def _name(room: Room, user: str) -> str:
    seat = room.seat_of(user)
    return "" if seat is None else room.players[seat].name


def _advice(room: Room, voice: Voice, refusal: Refused) -> str:
    """A refusal, with what to say instead."""
    join, stop, bot = map(voice.guide.quote, ("join", "stop", "bot"))
    match refusal.reason, room.stage:
        case "no-seat", RoomStage.LOBBY:
            return f"Say {join} first."
        case "lobby", _:
            return f"A table is open here. Say {join}, or a player can say {stop}."
        case "playing", _:
            return f"{room.game.title} is being played here. A player can say {stop}."
        case "too-few", _:
            return f"{refusal} Others can say {join}; {bot} adds a bot."
        case "left", RoomStage.PLAYING:
            return f"{refusal} Say {join} to take your seat back."
        case "seated", RoomStage.PLAYING:
            return "You are playing already."
        case "full", RoomStage.PLAYING:
            return f"{refusal} There is no seat for you but a bot's or a leaver's."
    return str(refusal)
