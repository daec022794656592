"""The stages of something that is not a game, as a declared machine."""

from enum import Enum
from typing import Any

from ..core._chart.diagram import mermaid


class Lifecycle:
    """One machine for any number of objects, each of which keeps its own `stage`.

    A row is a stage, a trigger and the next stage, and may end with the name of an attribute that
    must be true. The first row's stage starts.
    """

    def __init__(self, *rows: tuple[Enum, str, Enum] | tuple[Enum, str, Enum, str]) -> None:
        self._rows = rows
        self._by_trigger = {row[1]: [each for each in rows if each[1] == row[1]] for row in rows}

    def fire(self, trigger: str, model: Any) -> bool:
        """Move the model on, if its stage has that trigger. Says whether it did."""
        for row in self._by_trigger[trigger]:
            if row[0] is model.stage and (len(row) == 3 or getattr(model, row[3])):
                model.stage = row[2]
                return True
        return False

    def diagram(self) -> str:
        """The machine as a Mermaid state diagram."""
        arrows = [
            (row[0].value, row[2].value, " ".join([row[1], *(f"[{when}]" for when in row[3:])]))
            for row in self._rows
        ]
        stages = [stage.value for stage in type(self._rows[0][0])]
        endings = [stage for stage in stages if stage not in [source for source, _, _ in arrows]]
        return mermaid(stages, arrows[0][0], arrows, endings, {})
