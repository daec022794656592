"""What a seat sees: its view, and the reports, which are the same for all."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from ... import core
from ...core import Ended, Report, State, Step
from ._rules import (
    CAT,
    MEMORISING,
    OVER,
    Ask,
    Cover,
    Item,
    Lift,
    Move,
    Place,
    Rules,
    Run,
    Table,
    lifting_order,
    sees_row,
)


@frozen
class View(core.View):
    """What a seat sees. `row` is `None` while it is covered, for all but the cat (BC-4)."""

    round: int
    row: tuple[Item, ...] | None
    hats: int
    moves_left: int
    asked: Item | None
    runs: tuple[Place, ...]
    cheese: tuple[int, ...]


def round_of(state: State[Table]) -> int:
    """The round that is being played, from 1, or the last one once the game is over."""
    played = state.table.rounds_played
    return played if state.phase == OVER.name else played + 1


def view_of(rules: Rules, state: State[Table], seat: int | None) -> View:
    table = state.table
    return View(
        round=round_of(state),
        row=table.row if sees_row(state, seat) else None,
        hats=rules.hats,
        moves_left=table.moves_left,
        asked=table.asked,
        runs=table.runs,
        cheese=table.cheese,
    )


@frozen
class RoundOpened(Report):
    """The row is in sight. `mice` are those that will run."""

    fleeting = True
    round: int
    mice: tuple[int, ...]
    row: tuple[Item, ...]

    @property
    def seconds_on_show(self) -> float:
        """The time to learn the row, which grows with its length."""
        return 1 + 0.8 * len(self.row)


@frozen
class Covered(Report):
    """The hats are on."""

    seconds_on_show = 0.8


@frozen
class HatMoved(Report):
    """A hat went to another place."""

    fleeting = True
    hat: int
    to: int

    @property
    def seconds_on_show(self) -> float:
        """The time that the hat takes to slide, which grows with the distance."""
        return 1.29 + 0.18 * abs(self.to - self.hat)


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
    paces = 0.4
    hat: int
    item: Item


@frozen
class Paid(Report):
    """Cheese changed hands."""

    seconds_on_show = 1
    payer: int
    payee: int
    bits: int


@frozen
class Eaten(Report):
    """A mouse has no cheese left."""

    seat: int


REPORT_TYPES = (RoundOpened, Covered, HatMoved, Asked, Ran, Lifted, Paid, Eaten, Ended)


def reports_of(rules: Rules, step: Step[Table]) -> Iterator[Report]:
    after = step.after.table
    match step.event:
        case Cover():
            yield Covered()
        case Move(hat, to):
            yield HatMoved(hat, to)
        case Ask(item):
            yield Asked(item)
        case Run():
            yield from (Ran(p.seat, p.hat, p.on_top) for p in after.runs if p.seat == step.seat)
        case Lift():
            yield from _lifting(step.before.table, after)
    if step.after.phase == MEMORISING.name != step.before.phase:
        yield RoundOpened(after.rounds_played + 1, rules.runners(rules, after), after.row)


def _lifting(before: Table, after: Table) -> Iterator[Report]:
    for hat in lifting_order(before):
        yield Lifted(hat, before.row[hat])
        for seat in (place.seat for place in before.runs if place.hat == hat):
            if gain := after.cheese[seat] - before.cheese[seat]:
                yield Paid(CAT, seat, gain) if gain > 0 else Paid(seat, CAT, -gain)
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
