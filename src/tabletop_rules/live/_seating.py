"""Who sits where, and under which name."""

from collections.abc import Sequence
from itertools import count

from ..core import N_
from ..text import printable
from ..text._spelling import look
from ._errors import Refused
from ._room_state import Player

#: In UTF-16 units, as chat platforms count.
_MAX_NAME = 32


def free_name(wanted: str, others: Sequence[Player]) -> str:
    """A name that is short, printable and visible, and that looks like none of the others'."""
    name = printable(" ".join(wanted[:1000].split()))
    name = name.encode("utf-16-le")[: 2 * _MAX_NAME].decode("utf-16-le", "ignore").strip()
    if not look(name):
        name = "Player"
    taken = {look(other.name) for other in others}
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(name for name in names if look(name) not in taken)


def playing_seat(players: Sequence[Player], user: str) -> int:
    """The seat of a user who has one, and has not left it."""
    for seat, player in enumerate(players):
        if user and player.user == user:
            if player.left:
                raise Refused("left", N_("You have left this game."))
            return seat
    raise Refused("no-seat", N_("You have no seat in this game."))


def new_bot(level: str | None, others: Sequence[Player]) -> Player:
    return Player(free_name("Bot", others), bot=level)


def bots_seats(players: Sequence[Player]) -> list[int]:
    return [seat for seat, player in enumerate(players) if player.user is None]


def seats_to_take(players: Sequence[Player]) -> list[int]:
    """For a latecomer, in order: bots' seats from the last, and then leavers', who may be back."""
    leavers = [seat for seat, player in enumerate(players) if player.left]
    return [*reversed(bots_seats(players)), *leavers]


def staying(players: Sequence[Player]) -> list[Player]:
    """With bots in place of those who have left or are away."""
    there = [player for player in players if not (player.left or player.away)]
    seated: list[Player] = []
    for player in players:
        seated.append(player if player in there else new_bot(None, [*there, *seated]))
    return seated
