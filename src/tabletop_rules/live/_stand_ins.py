"""Which reports tell of a move that a bot made for a person."""

from collections.abc import Collection, Iterable, Sequence

from ..core import CHANCE, SomeGame
from ..match._history import Told
from ._notices import Away, Late
from ._referee import Referee
from ._room_state import RoomState, StoodIn

_REMEMBERED = 30


def note(state: RoomState, referee: Referee[SomeGame], late: Iterable[Late | Away]) -> None:
    """After a call in which the referee may have played for someone. A default is no bot's move."""
    played = referee._latest
    seats = {each.seat for each in late if isinstance(each, Away) or not each.by_default}
    seats |= {seat for seat, player in enumerate(state.players) if player.away or player.left}
    for first, told in enumerate(played if seats else ()):
        seat = told.step.seat
        if isinstance(seat, int) and seat in seats:
            end = first + 1
            while end < len(played) and played[end].step.seat is CHANCE:
                end += 1
            own = _numbers(referee, seat, played[first:end], played[end:])
            public = _numbers(referee, None, played[first:end], played[end:])
            state.stood_in = [*state.stood_in, StoodIn(seat, own, public)][-_REMEMBERED:]


def numbers_in_feed(state: RoomState, seats: Collection[int], viewer: int | None) -> set[int]:
    """Those of the moves that were made for any of those seats."""
    if not state.stood_in:
        return set()
    spans = [e.public if viewer is None else e.own for e in state.stood_in if e.seat in seats]
    return {number for span in spans for number in range(*span)}


def _numbers(
    referee: Referee[SomeGame], viewer: int | None, steps: Sequence[Told], later: Sequence[Told]
) -> tuple[int, int]:
    end = len(referee.match.feed(viewer)) - sum(len(told.to(viewer)) for told in later)
    return end - sum(len(told.to(viewer)) for told in steps), end
