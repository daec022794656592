"""What everyone sees happen."""

from collections.abc import Iterator, Sequence
from functools import cache

from attrs import frozen

from ...core import Ended, Report, Step
from ._chart import MEMORISING
from ._events import Ask, Cover, Item, Lift, Move, Run
from ._state import CAT, Rules, Table


@frozen
class RoundOpened(Report):
    """The row is in sight. `mice` are those that will run."""

    fleeting = True
    round: int
    mice: tuple[int, ...]
    row: tuple[Item, ...]


@frozen
class Covered(Report):
    """The hats are on."""


@frozen
class HatMoved(Report):
    """A hat went to another place."""

    fleeting = True
    hat: int
    to: int


@frozen
class Asked(Report):
    """The cat asked for an item."""

    item: Item


@frozen
class Ran(Report):
    """A mouse arrived at a hat."""

    seat: int
    hat: int
    on_top: bool


@frozen
class Lifted(Report):
    """A hat came off."""

    fleeting = True
    hat: int
    item: Item


@frozen
class Paid(Report):
    """Cheese changed hands."""

    payer: int
    payee: int
    bits: int


@frozen
class Eaten(Report):
    """A mouse has no cheese left."""

    seat: int


REPORT_TYPES = (RoundOpened, Covered, HatMoved, Asked, Ran, Lifted, Paid, Eaten, Ended)
_hat_moved, _ran, _lifted, _paid = cache(HatMoved), cache(Ran), cache(Lifted), cache(Paid)


def reports_of(rules: Rules, step: Step[Table]) -> Iterator[Report]:
    after = step.after.table
    match step.event:
        case Cover():
            yield Covered()
        case Move(hat, to):
            yield _hat_moved(hat, to)
        case Ask(item):
            yield Asked(item)
        case Run():
            yield from (_ran(p.seat, p.hat, p.on_top) for p in after.runs if p.seat == step.seat)
        case Lift():
            yield from _lifting(step.before.table, after)
    if step.after.phase == MEMORISING.name != step.before.phase:
        yield RoundOpened(after.rounds_played + 1, rules.runners(rules, after), after.row)


def _lifting(before: Table, after: Table) -> Iterator[Report]:
    """BC-10: the hats with mice, by what they hide, and then the others."""
    chosen = sorted({place.hat for place in before.runs}, key=lambda hat: (before.find(hat), hat))
    for hat in chosen + [hat for hat in range(len(before.row)) if hat not in chosen]:
        yield _lifted(hat, before.row[hat])
        for seat in (place.seat for place in before.runs if place.hat == hat):
            if gain := after.cheese[seat] - before.cheese[seat]:
                yield _paid(CAT, seat, gain) if gain > 0 else _paid(seat, CAT, -gain)
    yield from (Eaten(seat) for seat in before.mice() if seat not in after.mice())


def this_round(feed: Sequence[Report]) -> Sequence[Report]:
    """The feed from its last `RoundOpened` on, or nothing if it has none."""
    for at in reversed(range(len(feed))):
        if isinstance(feed[at], RoundOpened):
            return feed[at:]
    return ()


def shell_game(feed: Sequence[Report]) -> tuple[tuple[Item, ...], list[tuple[int, int]]]:
    """What a mouse must remember: the row as this round opened, and each move since."""
    reports = this_round(feed)
    row = reports[0].row if reports and isinstance(reports[0], RoundOpened) else ()
    return row, [(move.hat, move.to) for move in reports if isinstance(move, HatMoved)]
