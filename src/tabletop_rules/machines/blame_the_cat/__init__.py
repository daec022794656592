"""Blame the Cat!: the game, its events and reports, and the parts that a variant builds on."""

from ._bots import detective, sensible
from ._cards import Card, Suit
from ._chart import then_a_turn
from ._events import (
    Accuse,
    BlindPick,
    Cast,
    Deal,
    Draw,
    Event,
    Give,
    Hide,
    Pass,
    SetAside,
    Take,
    TopCard,
    Trade,
)
from ._game import BlameTheCat
from ._outcome import Outcome, culprit_of
from ._phases import (
    CASTING,
    CAT_TURN,
    DEALING,
    DRAWING,
    HIDING,
    HUMAN_TURN,
    OVER,
    PICKING,
    SETTING_ASIDE,
    Phase,
)
from ._reports import Accused, Dealt, Drew, Ended, Gave, Passed, Reshuffled, RoleCast, Took, Traded
from ._state import Pick, Rules, Table
from ._views import View

__all__ = [
    "CASTING",
    "CAT_TURN",
    "DEALING",
    "DRAWING",
    "HIDING",
    "HUMAN_TURN",
    "OVER",
    "PICKING",
    "SETTING_ASIDE",
    "Accuse",
    "Accused",
    "BlameTheCat",
    "BlindPick",
    "Card",
    "Cast",
    "Deal",
    "Dealt",
    "Draw",
    "Drew",
    "Ended",
    "Event",
    "Gave",
    "Give",
    "Hide",
    "Outcome",
    "Pass",
    "Passed",
    "Phase",
    "Pick",
    "Reshuffled",
    "RoleCast",
    "Rules",
    "SetAside",
    "Suit",
    "Table",
    "Take",
    "Took",
    "TopCard",
    "Trade",
    "Traded",
    "View",
    "culprit_of",
    "detective",
    "sensible",
    "then_a_turn",
]
