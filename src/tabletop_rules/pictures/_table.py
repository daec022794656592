"""The pieces of the default picture."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ..core import Ended, Report, View
from ..core._derived.looks import shown_fields, subject
from ..core._frozen.kinds import is_hashable
from ..core._frozen.values import to_data
from ..text._boards import Board
from ..text._defaults import Defaults
from . import _boards
from ._layout import Layout, Moment
from ._motion import Recent, in_motion

#: Most moves on a board change nothing else, and a screen is often made again with no change.
_layout = lru_cache(maxsize=512)(Layout)


class Table:
    def __init__(self, view: View, feed: Sequence[Report], words: Defaults) -> None:
        held = subject(view)
        #: What is in each cell of each board.
        self.boards: dict[Board, Sequence[Any]] = {}
        values = []
        for field in shown_fields(type(held)):
            value = getattr(held, field.name)
            board = words.outline.boards.get(field.name)
            if board and (cells := board.cells(value)):
                self.boards[board] = cells
            else:
                values.append((field, value if is_hashable(value) else _frozen(to_data(value))))
        winners = feed[-1].outcome.winners if feed and isinstance(feed[-1], Ended) else ()
        moment = Moment(view.seat, view.to_act, winners)
        layout = _layout(tuple(values), tuple(self.boards), moment, words)
        self.width = layout.whole.width
        self.height = layout.height
        self.board_spots = layout.board_spots
        pieces = [*layout.whole.pieces]
        for board, ((x, y), width) in layout.board_spots.items():
            pieces += _boards.drawn(board, self.boards[board], width, x, y, words)
        moving = in_motion(pieces, layout.whole.spots, layout.board_spots, Recent(feed), words)
        self.pieces = [layout.felt, *moving]


def _frozen(value: object) -> object:
    if isinstance(value, dict):
        value = [[*each] for each in value.items()]
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
