"""The commands before a match: choosing variants and seats."""

from collections.abc import Iterable, Mapping

from ... import bots
from .._room import Room
from .messages import Reply
from .request import Request
from .voice import Voice


def run(room: Room, voice: Voice, request: Request) -> Reply | str:
    """The lobby's own message tells of each change."""
    user = request.user
    match request.words:
        case ["look"]:
            return voice.lobby()
        case ["join"]:
            room.join(user, request.name)
        case ["leave"] | ["leave", "game"]:
            room.leave(user)
        case ["start"]:
            room.start(user)
        case ["bot"]:
            room.add_bot(user)
        case ["bot", level]:
            room.add_bot(user, level)
        case ["no", "bot"]:
            room.remove_bot(user)
        case ["seat", number] if number in map(str, range(len(room.players))):
            room.swap(user, int(number))
        case ["seat", *_]:
            return Reply(f"Say 'seat 0' to 'seat {len(room.players) - 1}' to swap places.")
        case ["variant", *typed] if typed:
            room.set_variants(user, latest([*room.variants, *typed]))
        case ["no", name] if name in [variant["name"] for variant in room.variants]:
            room.set_variants(user, [each for each in room.variants if each["name"] != name])
        case _:
            return voice.guide.in_a_lobby(room.game, bots.names(room.game))
    return ""


def latest(variants: Iterable[Mapping[str, object] | str]) -> list[Mapping[str, object] | str]:
    """Of those with one name, the last."""
    named = {
        each.partition("=")[0] if isinstance(each, str) else each["name"]: each for each in variants
    }
    return list(named.values())
