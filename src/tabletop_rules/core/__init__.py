"""What games and variants are written with."""

from ._artist import Artist, Picture, Piece, lettering
from ._chart import Chart
from ._editor import Editor
from ._errors import Ambiguous, ChartError, IllegalEvent
from ._evolve import evolve
from ._game import AnyGame, Game, SomeGame
from ._groups import Group
from ._kinds import BySeat, SeatNumber
from ._moves import Moved, Shown
from ._moving import move
from ._pile import Pile, Where
from ._protocols import Bot, Encoding, Frame, Timed, Words, one_hot
from ._rows import Guard, Phase, Row, auto, chance, engine, everyone, guard, meets, nobody, on
from ._scene import Scene
from ._sealing import Choice, Chose
from ._secrets import Hidden, Private, Public, SeenBy
from ._simple import Seen, SimpleGame
from ._spelling import listed
from ._values import CHANCE, Ended, Event, Outcome, Played, Report, Rules, State, Step, Table, View
from ._variant import Variant, between

__all__ = [
    "CHANCE",
    "Ambiguous",
    "AnyGame",
    "Artist",
    "Bot",
    "BySeat",
    "Chart",
    "ChartError",
    "Choice",
    "Chose",
    "Editor",
    "Encoding",
    "Ended",
    "Event",
    "Frame",
    "Game",
    "Group",
    "Guard",
    "Hidden",
    "IllegalEvent",
    "Moved",
    "Outcome",
    "Phase",
    "Picture",
    "Piece",
    "Pile",
    "Played",
    "Private",
    "Public",
    "Report",
    "Row",
    "Rules",
    "Scene",
    "SeatNumber",
    "Seen",
    "SeenBy",
    "Shown",
    "SimpleGame",
    "SomeGame",
    "State",
    "Step",
    "Table",
    "Timed",
    "Variant",
    "View",
    "Where",
    "Words",
    "auto",
    "between",
    "chance",
    "engine",
    "everyone",
    "evolve",
    "guard",
    "lettering",
    "listed",
    "meets",
    "move",
    "nobody",
    "on",
    "one_hot",
]
