"""The referee's own machine."""

from enum import StrEnum

from ._lifecycle import Lifecycle


class Stage(StrEnum):
    """Where a referee stands: `showing` what leads to a decision, `open`, `paused` or `over`."""

    SHOWING = "showing"
    OPEN = "open"
    PAUSED = "paused"
    OVER = "over"


STAGES = Lifecycle(
    (Stage.SHOWING, "decision_shown", Stage.OPEN),
    (Stage.SHOWING, "end_shown", Stage.OVER),
    (Stage.SHOWING, "pause", Stage.PAUSED),
    (Stage.OPEN, "settled", Stage.SHOWING),
    (Stage.OPEN, "pause", Stage.PAUSED),
    (Stage.PAUSED, "resume", Stage.OPEN, "was_open"),
    (Stage.PAUSED, "resume", Stage.SHOWING),
)
