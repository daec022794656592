"""What games and variants are written with."""

from ._artist import Artist, Picture, Piece, lettering
from ._chart import Chart
from ._editor import Editor
from ._errors import Ambiguous, ChartError, IllegalEvent
from ._evolve import evolve
from ._game import AnyGame, Game, SomeGame
from ._protocols import Bot, Encoding, Frame, Timed, Words, one_hot
from ._rows import Guard, Phase, Row, chance, guard, meets, nobody, on
from ._scene import Scene
from ._spelling import listed
from ._values import CHANCE, Ended, Event, Outcome, Played, Report, Rules, State, Step, Table, View
from ._variant import Variant, between

__all__ = [
    "CHANCE",
    "Ambiguous",
    "AnyGame",
    "Artist",
    "Bot",
    "Chart",
    "ChartError",
    "Editor",
    "Encoding",
    "Ended",
    "Event",
    "Frame",
    "Game",
    "Guard",
    "IllegalEvent",
    "Outcome",
    "Phase",
    "Picture",
    "Piece",
    "Played",
    "Report",
    "Row",
    "Rules",
    "Scene",
    "SomeGame",
    "State",
    "Step",
    "Table",
    "Timed",
    "Variant",
    "View",
    "Words",
    "between",
    "chance",
    "evolve",
    "guard",
    "lettering",
    "listed",
    "meets",
    "nobody",
    "on",
    "one_hot",
]
