"""The commands before a match: choosing variants, options and seats."""

from collections.abc import Sequence

from ..live._options import offered
from ..text._language import language_of
from ..text._spelling import squeeze
from . import _choosing, _options
from ._chat_room import ChatRoom
from ._messages import Reply
from ._request import Command, Request


def run(here: ChatRoom, request: Request, command: Command) -> Reply | str:
    """The lobby's own message tells of each change."""
    room = here.room
    user = request.user
    game = room.game
    spoken = language_of(game, here.code)
    line = squeeze(request.line).rstrip(".!")
    match command.name:
        case "look":
            return here.lobby()
        case "join":
            room.join(user, request.name)
        case "leave" | "leave game":
            room.leave(user)
        case "start":
            room.start(user)
        case "bot" if command.is_bare:
            room.add_bot(user)
        case "bot" if level := _choosing.named(command.rests, room.levels, spoken):
            room.add_bot(user, level)
        case "bot":
            levels = ", ".join(map(spoken.name, room.levels))
            return Reply(spoken.gettext("The bots are {levels}.", levels=levels))
        case "no bot":
            room.remove_bot(user)
        case "seat" if command.number is not None and command.number < len(room.players):
            room.swap(user, command.number)
        case "seat":
            first, last = (here.guide.quote("seat", str(n)) for n in (0, len(room.players) - 1))
            return Reply(
                spoken.gettext("Say {first} to {last} to swap places.", first=first, last=last)
            )
        case "variant" if not command.is_bare:
            return _set_up(here, user, command.rests)
        case "no" if name := _choosing.named(
            command.rests, [v.name for v in game.variants], spoken
        ):
            room.set_variants(user, [each for each in room.variants if each["name"] != name])
        case "" | "no" if _options.taken_from(line, offered(game, spoken), spoken)[0]:
            return _set_up(here, user, [line])
        case "":
            ask = here.guide.quote("help")
            hint = spoken.gettext("Say {help} for how to play, seats and variants.", help=ask)
            return Reply(spoken.gettext("That was not understood. {hint}", hint=hint))
        case _:
            return here.guide.in_a_lobby(game)
    return ""


def _set_up(here: ChatRoom, user: str, rests: Sequence[str]) -> Reply | str:
    room = here.room
    before = _choosing.Choice(room.variants, room.options)
    chosen = _choosing.set_up(here.guide.settings, type(room.game), here.code, rests, before)
    if isinstance(chosen, str):
        return Reply(chosen)
    room.set_variants(user, chosen.variants)
    room.set_options(user, chosen.options)
    return ""
