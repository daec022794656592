"""A table with no I/O: a `Referee` for its time, a `Room` for its people, and their `Screen`."""

from ..core import publish
from ._archive import PastMatch, Standing
from ._errors import Refused
from ._lobby import Lobby
from ._notices import Away, Late, Notice, Warned
from ._question import Question
from ._referee import NotOpen, Referee
from ._room import Room
from ._room_state import Player
from ._screen import Chair, Move, Screen, Sentence
from ._seat_requests import SeatRequest
from ._stages import Ending, RoomStage, Stage

__all__ = [
    "Away",
    "Chair",
    "Ending",
    "Late",
    "Lobby",
    "Move",
    "NotOpen",
    "Notice",
    "PastMatch",
    "Player",
    "Question",
    "Referee",
    "Refused",
    "Room",
    "RoomStage",
    "Screen",
    "SeatRequest",
    "Sentence",
    "Stage",
    "Standing",
    "Warned",
]

publish(__name__)
