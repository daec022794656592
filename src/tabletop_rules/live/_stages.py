"""The machines of a referee and of a room."""

from enum import StrEnum

from ..core import N_
from ._lifecycle import Lifecycle


class Stage(StrEnum):
    """Where a referee stands: `showing` what leads to a decision, `open`, `paused` or `over`."""

    SHOWING = "showing"
    OPEN = "open"
    PAUSED = "paused"
    OVER = "over"


REFEREE_STAGES = Lifecycle(
    (Stage.SHOWING, "decision_shown", Stage.OPEN),
    (Stage.SHOWING, "end_shown", Stage.OVER),
    (Stage.SHOWING, "pause", Stage.PAUSED),
    (Stage.OPEN, "settled", Stage.SHOWING),
    (Stage.OPEN, "pause", Stage.PAUSED),
    (Stage.PAUSED, "resume", Stage.OPEN, "was_open"),
    (Stage.PAUSED, "resume", Stage.SHOWING),
)


class RoomStage(StrEnum):
    """Where a room stands: `closed`, in its `lobby`, `playing`, or with a `finished` match."""

    CLOSED = "closed"
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"


class Ending(StrEnum):
    """Why a lobby closed, or a match finished."""

    PLAYED_OUT = "played-out"
    STOPPED = "stopped"
    ABANDONED = "abandoned"
    #: A lobby was not started, or a pause was not ended.
    EXPIRED = "expired"
    #: No message could be delivered for a day.
    UNREACHABLE = "unreachable"
    RECORD_FULL = "record-full"


#: The stages at which a table is open.
IN_USE = (RoomStage.LOBBY, RoomStage.PLAYING)

ROOM_STAGES = Lifecycle(
    (RoomStage.CLOSED, "open", RoomStage.LOBBY),
    (RoomStage.LOBBY, "open", RoomStage.LOBBY),
    (RoomStage.LOBBY, "start", RoomStage.PLAYING),
    (RoomStage.LOBBY, "end", RoomStage.CLOSED),
    (RoomStage.PLAYING, "end", RoomStage.FINISHED),
    (RoomStage.FINISHED, "open", RoomStage.LOBBY),
)

_CLOSED = {
    Ending.STOPPED: N_("The table has been closed."),
    Ending.ABANDONED: N_("Everyone has left, so the table is closed."),
    Ending.EXPIRED: N_("Nobody started the game, so the table is closed."),
    Ending.UNREACHABLE: N_("I could not post for a day, so the table is closed."),
}
_STOPPED = {
    Ending.STOPPED: N_("The game has been stopped."),
    Ending.ABANDONED: N_("Nobody is playing any more, so the game has stopped."),
    Ending.EXPIRED: N_("The pause has lasted a day, so the game has stopped."),
    Ending.UNREACHABLE: N_("I could not post for a day, so the game has stopped."),
    Ending.RECORD_FULL: N_("The record is full, so the game has stopped."),
}


def why_ended(stage: RoomStage, ending: Ending) -> str:
    """What to tell people of a room that has closed, or of a match that was not played out."""
    return (_CLOSED if stage is RoomStage.CLOSED else _STOPPED)[ending]
