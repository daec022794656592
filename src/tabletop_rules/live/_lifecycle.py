"""The stages of something that is not a game, as a declared machine."""

from enum import Enum

from ..core._chart.diagram import mermaid
from ..core._step.quiet import QuietMachine


class Lifecycle:
    """One machine for any number of objects, each of which keeps its own `stage`.

    A row is a stage, a trigger and the next stage, and may end with the name of an attribute that
    must be true. The first row's stage starts.
    """

    def __init__(self, *rows: tuple[Enum, str, Enum] | tuple[Enum, str, Enum, str]) -> None:
        self._rows = rows
        first = rows[0][0]
        self._machine = QuietMachine(
            model=None,
            states=list(type(first)),
            initial=first,
            auto_transitions=False,
            model_attribute="stage",
        )
        for row in rows:
            self._machine.add_transition(row[1], row[0], row[2], list(row[3:]))

    def fire(self, trigger: str, model: object) -> bool:
        """Move the model on, if its stage has that trigger. Says whether it did."""
        event = self._machine.events[trigger]
        if self._machine.get_model_state(model).name not in event.transitions:
            return False
        return bool(event.trigger(model))

    def diagram(self) -> str:
        """The machine as a Mermaid state diagram."""
        arrows = [
            (row[0].value, row[2].value, " ".join([row[1], *(f"[{when}]" for when in row[3:])]))
            for row in self._rows
        ]
        stages = [stage.value for stage in type(self._rows[0][0])]
        endings = [stage for stage in stages if stage not in [source for source, _, _ in arrows]]
        return mermaid(stages, arrows[0][0], arrows, endings, {})
