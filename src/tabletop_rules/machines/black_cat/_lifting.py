"""How far the hats have been lifted, for words and pictures. A view waits for the step's end."""

from collections.abc import Sequence

from ._reports import Lifted, Paid, View
from ._rules import CAT, LIFTING, Rules


class Lifting:
    """From a view and this round's reports."""

    def __init__(self, rules: Rules, view: View, reports: Sequence[object]) -> None:
        self._rules = rules
        self._view = view
        self.items = {each.hat: each.item for each in reports if isinstance(each, Lifted)}
        #: What each seat has won or lost so far.
        self.gains = [0] * len(view.cheese)
        for report in reports if view.phase == LIFTING.name else ():
            if isinstance(report, Paid):
                self.gains[report.payer] -= report.bits
                self.gains[report.payee] += report.bits
        self.cheese = [bits + gain for bits, gain in zip(view.cheese, self.gains, strict=True)]

    @property
    def prize(self) -> int:
        """BC-12: what the first mouse at the right hat is due. A play-off has none."""
        return self._view.round if self._view.round <= self._rules.rounds else 0

    @property
    def has_run_short(self) -> bool:
        """BC-13: whether the plate is empty before the mice at the right hat have their due."""
        view = self._view
        right = [run.seat for run in view.runs if self.items.get(run.hat) is view.asked]
        if self.cheese[CAT] or not (right and self.prize):
            return False
        return sum(self.gains[seat] for seat in right) < self.prize + len(right) - 1
