"""A room's own machine."""

from enum import StrEnum

from ..core._internal import Lifecycle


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

STAGES = Lifecycle(
    (RoomStage.CLOSED, "open", RoomStage.LOBBY),
    (RoomStage.LOBBY, "open", RoomStage.LOBBY),
    (RoomStage.LOBBY, "start", RoomStage.PLAYING),
    (RoomStage.LOBBY, "end", RoomStage.CLOSED),
    (RoomStage.PLAYING, "end", RoomStage.FINISHED),
    (RoomStage.FINISHED, "open", RoomStage.LOBBY),
)
