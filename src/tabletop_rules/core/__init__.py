"""What games and variants are written with."""

from ._chart.chart import Chart
from ._chart.editor import Editor
from ._chart.groups import Group
from ._chart.guards import Guard, guard, meets, one_of
from ._chart.rows import Phase, Row, auto, chance, engine, everyone, nobody, on
from ._derived.encoding import Encoding, one_hot
from ._derived.lacking import Lacked
from ._derived.looks import Look
from ._derived.narration import Changed, Said
from ._derived.reports import Moved, Shown
from ._derived.view import Seen
from ._errors import Ambiguous, ChartError, IllegalEvent, UsageError
from ._frozen.evolve import evolve
from ._frozen.kinds import BySeat, Fixed, SeatNumber
from ._frozen.pile import Pile, Where
from ._frozen.values import (
    CHANCE,
    Chance,
    Ended,
    Event,
    Outcome,
    Played,
    Report,
    Rules,
    State,
    Step,
    Table,
    View,
)
from ._game.artist import Artist, Picture, Piece, Touch, lettering, name_tags
from ._game.bots import Bot, Timed, reads
from ._game.game import AnyGame, Game, SomeGame, public_reports
from ._game.scene import Language, Scene
from ._game.simple import SimpleGame
from ._game.variant import Variant, between
from ._game.words import Frame, Words
from ._phrases import N_, T_, Phrase, listed
from ._places.moving import move
from ._places.secrets import Hidden, Private, Public, SeenBy
from ._publish import publish
from ._step.sealing import Choice, Choices, Chose

__all__ = [
    "CHANCE",
    "N_",
    "T_",
    "Ambiguous",
    "AnyGame",
    "Artist",
    "Bot",
    "BySeat",
    "Chance",
    "Changed",
    "Chart",
    "ChartError",
    "Choice",
    "Choices",
    "Chose",
    "Editor",
    "Encoding",
    "Ended",
    "Event",
    "Fixed",
    "Frame",
    "Game",
    "Group",
    "Guard",
    "Hidden",
    "IllegalEvent",
    "Lacked",
    "Language",
    "Look",
    "Moved",
    "Outcome",
    "Phase",
    "Phrase",
    "Picture",
    "Piece",
    "Pile",
    "Played",
    "Private",
    "Public",
    "Report",
    "Row",
    "Rules",
    "Said",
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
    "Touch",
    "UsageError",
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
    "name_tags",
    "nobody",
    "on",
    "one_hot",
    "one_of",
    "public_reports",
    "publish",
    "reads",
]

publish(__name__)
