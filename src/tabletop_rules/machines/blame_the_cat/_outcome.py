"""Who did it, and who won."""

from attrs import frozen

from ... import core
from ._state import SEATS, Rules, Table


@frozen
class Outcome(core.Outcome):
    """The verdict. `guilty` is `None` if the game ended without one."""

    guilty: int | None
    culprit: int
    honours: tuple[int, ...]


def culprit_of(table: Table) -> int:
    """The owner of the hidden card's suit (BTC-3)."""
    assert table.hidden is not None
    return table.roles.index(table.hidden.suit)


def verdict(rules: Rules, table: Table) -> Outcome:
    """BTC-15."""
    guilty, culprit = table.blame.index(rules.guilty_at), culprit_of(table)
    others = tuple(seat for seat in range(SEATS) if seat != guilty)
    if guilty == culprit:
        return Outcome(tuple(range(SEATS)), "solved", guilty, culprit, honours=())
    if table.is_cat(culprit):
        return Outcome(others, "cat-got-away", guilty, culprit, honours=(culprit,))
    if table.is_cat(guilty):
        return Outcome(others, "cat-framed", guilty, culprit, honours=others)
    return Outcome(others, "human-framed", guilty, culprit, honours=())
