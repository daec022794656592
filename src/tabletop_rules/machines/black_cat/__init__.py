"""Black Cat: the game, its events and reports, and the parts that a variant builds on."""

from ._bots import Sensible
from ._chart import ASKING, LAYING_OUT, LIFTING, MEMORISING, MOVING, OVER, SEARCHING, Phase
from ._effects import arrive
from ._events import Ask, Cover, Event, Item, LayOut, Lift, Move, Run
from ._game import BlackCat
from ._guards import (
    asks_for_food,
    changes_place,
    each_item_once,
    hat_exists,
    item_in_row,
    not_eaten,
    not_placed,
    not_yet_moved,
    row_is_full,
    stays_in_row,
)
from ._reports import Asked, Covered, Eaten, HatMoved, Lifted, Paid, Ran, RoundOpened
from ._state import CAT, Find, Place, Rules, Table
from ._views import View

__all__ = [
    "ASKING",
    "CAT",
    "LAYING_OUT",
    "LIFTING",
    "MEMORISING",
    "MOVING",
    "OVER",
    "SEARCHING",
    "Ask",
    "Asked",
    "BlackCat",
    "Cover",
    "Covered",
    "Eaten",
    "Event",
    "Find",
    "HatMoved",
    "Item",
    "LayOut",
    "Lift",
    "Lifted",
    "Move",
    "Paid",
    "Phase",
    "Place",
    "Ran",
    "RoundOpened",
    "Rules",
    "Run",
    "Sensible",
    "Table",
    "View",
    "arrive",
    "asks_for_food",
    "changes_place",
    "each_item_once",
    "hat_exists",
    "item_in_row",
    "not_eaten",
    "not_placed",
    "not_yet_moved",
    "row_is_full",
    "stays_in_row",
]
