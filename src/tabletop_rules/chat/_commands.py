"""What a line or a button means in a room.

A command that changes nothing returns a `Reply`. Any other returns what to tell the room of it.
"""

from contextlib import suppress

from .. import UsageError, text
from ..hosting._errors import Unplayable
from ..live import Refused, Room
from ..live._stages import IN_USE, RoomStage
from ..text._names import own_name
from . import _lobby, _moves
from ._buttons import STALE
from ._chat_room import ChatRoom
from ._messages import Reply, joined
from ._request import Command, Request


def run(here: ChatRoom, request: Request, command: Command) -> Reply | str:
    spoken = here.language
    try:
        return _run(here, request, command)
    except Refused as refusal:
        return Reply(_advice(here, refusal))
    except Unplayable as fault:
        advice = here.guide.say(here.guide.for_each_game("new"))
        return Reply(f"{spoken.tell(fault.summary)} {advice.text}")
    except UsageError as error:
        return Reply(text.printable(spoken.tell(error)))


def _run(here: ChatRoom, request: Request, command: Command) -> Reply | str:
    room = here.room
    if request.press and not here.is_current(request.press):
        return Reply(here.language.tell(STALE))
    if request.press and not request.press.is_a_word:
        return _moves.pressed(here, request.user, request.press)
    is_playing = room.stage is RoomStage.PLAYING
    if is_playing and (not command.name or _moves.is_meant(here, request, command)):
        return _moves.typed(here, request, command)
    answer = _at_any_stage(here, request, command)
    if answer is not None:
        return answer
    match room.stage:
        case RoomStage.LOBBY:
            return _lobby.run(here, request, command)
        case RoomStage.PLAYING:
            return _playing(here, request, command)
        case RoomStage.FINISHED:
            return _finished(here, request, command)
    return here.guide.answer(command)


def _at_any_stage(here: ChatRoom, request: Request, command: Command) -> Reply | str | None:
    room = here.room
    match command.name:
        case "new" if request.private:
            return here.guide.answer(command)
        case "new":
            return _new(here, request, command)
        case "rules" | "games":
            return here.guide.answer(command, here.game)
        case "language":
            return _language(here, request, command)
        case "score":
            return _score(here)
        case "stop" | "stop game" if room.stage in IN_USE:
            return _stop(here, request)
        case "deadline" if room.stage in IN_USE:
            return _deadline(here, request.user, command.number)
        case "kick" if room.stage is not RoomStage.CLOSED:
            return _kick(here, command, admin=request.admin)
    return None


def _playing(here: ChatRoom, request: Request, command: Command) -> Reply | str:
    room = here.room
    user = request.user
    quote = here.guide.quote
    _ = here.language.gettext
    who = _name(room, user)
    match command.name:
        case "look":
            return here.look(user)
        case "help":
            return here.guide.in_a_match(room.game)
        case "join":
            before = room.players
            seat = room.join(user, request.name, command.number)
            if before[seat].user == user:
                return _("{who} is back.", who=who)
            return _("{who} takes over from {whom}.", who=_name(room, user), whom=before[seat].name)
        case "leave" | "leave game":
            room.leave(user)
            return _(
                "{who} has left. A bot has the seat until they say {join}.",
                who=who,
                join=quote("join"),
            )
        case "pause":
            room.pause(user)
            return _(
                "{who} has paused the game. A player can say {resume}.",
                who=who,
                resume=quote("resume"),
            )
        case "resume":
            room.resume(user)
            return _("{who} has resumed the game.", who=who)
    return _moves.typed(here, request, command)


def _finished(here: ChatRoom, request: Request, command: Command) -> Reply | str:
    room = here.room
    match command.name:
        case "look":
            return here.look_back(request.user)
        case "rematch":
            room.rematch(request.user)
            return ""
        case "leave" | "leave game":
            room.leave(request.user)
            who = _name(room, request.user)
            return here.language.gettext("{who} has left, and has no seat in a rematch.", who=who)
    return here.guide.answer(command)


def _new(here: ChatRoom, request: Request, command: Command) -> Reply | str:
    room = here.room
    offer = here.guide.offer(command)
    if not isinstance(offer, Reply):
        room.open(request.user, request.name, offer[0], *offer[1])
        return ""
    return Reply(_being_played(here)) if room.stage is RoomStage.PLAYING else offer


def _language(here: ChatRoom, request: Request, command: Command) -> Reply | str:
    room = here.room
    code = here.guide.a_language(command)
    if isinstance(code, Reply):
        return code
    playing = [player.user for player in room.players if not player.left]
    if room.stage in IN_USE and not (request.admin or request.user in playing):
        return Reply(here.language.gettext("Only a player can change the language of this game."))
    here.speak(code)
    return here.language.gettext(
        "This room now speaks {language}. Say {help} for what you can do.",
        language=own_name(code),
        help=here.guide.quote("help"),
    )


def _stop(here: ChatRoom, request: Request) -> str:
    room = here.room
    _ = here.language.gettext
    stage = room.stage
    who = _name(room, request.user) or _("An admin")
    room.stop(None if request.admin else request.user)
    if stage is RoomStage.LOBBY:
        return _("{who} has closed the table.", who=who)
    return _("{who} has stopped the game.", who=who)


def _deadline(here: ChatRoom, user: str, seconds: int | None) -> Reply | str:
    room = here.room
    _ = here.language.gettext
    if seconds is None:
        now = _("Each decision has {seconds:g} seconds.", seconds=room.deadline)
        change = _("To change that, say {example}.", example=here.guide.quote("deadline", "300"))
        return Reply(f"{now} {change}")
    room.set_deadline(user, seconds)
    if room.stage is RoomStage.LOBBY:
        return ""
    who = _name(room, user)
    return _(
        "{who} has set {seconds} seconds for each decision after this one.",
        who=who,
        seconds=seconds,
    )


def _kick(here: ChatRoom, command: Command, *, admin: bool) -> Reply | str:
    room = here.room
    _ = here.language.gettext
    names = tuple(player.name for player in room.players)
    if not admin:
        return Reply(_("Only an admin can put a player out."))
    seat = None
    with suppress(text.Ambiguous):
        found = (
            here.language.seat_named(rest, names, whole=True) for rest in command.rests if rest
        )
        seat = next((each for each in found if each is not None), command.number)
    if seat is None or seat >= len(names):
        places = [_("{seat} is {who}", seat=at, who=name) for at, name in enumerate(names)]
        kick = here.guide.quote("kick", _("NAME"))
        return Reply(_("Say {kick}, or give a seat: {seats}.", kick=kick, seats=", ".join(places)))
    room.kick(seat)
    return _("An admin has put {who} out of the game.", who=names[seat])


def _score(here: ChatRoom) -> Reply:
    room = here.room
    _ = here.language.gettext
    lines = [
        _("{who}: {wins} of {played}", who=each.name, wins=each.wins, played=each.played)
        for each in room.score()
    ]
    if not lines:
        return Reply(_("No game has been played out here yet."))
    return Reply(joined(_("Games won:"), *lines))


def _name(room: Room, user: str) -> str:
    seat = room.seat_of(user)
    return "" if seat is None else room.players[seat].name


def _being_played(here: ChatRoom) -> str:
    return here.language.gettext(
        "{game} is being played here. A player can say {stop}.",
        game=here.title(),
        stop=here.guide.quote("stop"),
    )


def _advice(here: ChatRoom, refusal: Refused) -> str:
    """A refusal, with what to say instead."""
    room = here.room
    _ = here.language.gettext
    why = here.language.tell(refusal.text)
    join, stop, bot = map(here.guide.quote, ("join", "stop", "bot"))
    match refusal.reason, room.stage:
        case "no-seat", RoomStage.LOBBY:
            return _("Say {join} first.", join=join)
        case "lobby", _:
            return _(
                "A table is open here. Say {join}, or a player can say {stop}.",
                join=join,
                stop=stop,
            )
        case "playing", _:
            return _being_played(here)
        case "too-few", _:
            return _("{why} Others can say {join}; {bot} adds a bot.", why=why, join=join, bot=bot)
        case "left", RoomStage.PLAYING:
            return _("{why} Say {join} to take your seat back.", why=why, join=join)
        case "seated", RoomStage.PLAYING:
            return _("You are playing already.")
        case "full", RoomStage.PLAYING:
            return _("{why} There is no seat for you but a bot's or a leaver's.", why=why)
    return why
