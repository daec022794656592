"""Liar's Dice: secret dice, a bid with two fields, a showdown, and options.

tabletop-rules play liars-dice --load examples/liars_dice.py --seats 3 --option dice=3
"""

from typing import Annotated

from attrs import frozen

from tabletop_rules import core
from tabletop_rules.core import BySeat, Chart, Look, Outcome, Pile, Private, Public, SeatNumber
from tabletop_rules.core import auto, evolve, guard, on
from tabletop_rules.pieces import Die

RULEBOOK = {
    "D-1": "Be the last with dice. In each round, all roll theirs in secret.",
    "D-2": "In turn, bid that at least so many of all the dice show a face. Sixes count as any.",
    "D-3": "A bid is for more dice than the last, or for as many with a higher face.",
    "D-4": "Or call the last bid a lie, and all dice are shown. Whoever was wrong loses a die, "
    "and starts the next round.",
}
AT_SHOWDOWN = core.SeenBy(lambda state, viewer: state.phase == "showdown")


@frozen
class Rules(core.Rules):
    dice: Annotated[int, range(1, 6), Look("dice for each player")] = 5


@frozen
class Roll(core.Event):
    die: Die


@frozen
class Bid(core.Event):
    secret = secret_choice = False
    count: Annotated[int, range(1, 31)]
    face: Die


@frozen
class Call(core.Event):
    secret = secret_choice = False


@frozen
class Table(core.Table):
    dice: Annotated[Private[Pile[Die]], AT_SHOWDOWN]
    dice_left: Public[BySeat[int]]
    bidder: Public[SeatNumber | None] = None
    count: Annotated[Public[int | None], Look("bid count")] = None
    face: Annotated[Public[Die | None], Look("bid face")] = None
    turn: Public[SeatNumber] = 0


def still_in(table: Table, first: int) -> int:
    """That seat, or else the next that has dice."""
    seats = len(table.dice_left)
    return next(s % seats for s in range(first, first + seats) if table.dice_left[s % seats])


def showing(rules: Rules, table: Table) -> int:
    return sum(die in (table.face, Die.SIX) for dice in table.dice for die in dice)


def loser(rules: Rules, table: Table) -> int:
    return table.turn if showing(rules, table) >= (table.count or 0) else table.bidder or 0


@guard("D-3", "Bid more dice, or a higher face, but no more dice than there are.")
def is_higher(rules: Rules, table: Table, seat: int, bid: Bid) -> bool:
    is_raised = (bid.count, bid.face) > (table.count or 0, table.face or 0)
    return is_raised and bid.count <= sum(table.dice_left)


@guard("D-4", "There is no bid to call.")
def has_a_bid(rules: Rules, table: Table, seat: int, call: Call) -> bool:
    return table.bidder is not None


def roll(rules: Rules, table: Table, seat: int, event: Roll) -> Table:
    dice = list(table.dice)
    owner = next(s for s, own in enumerate(dice) if len(own) < table.dice_left[s])
    dice[owner] += [event.die]
    return evolve(table, dice=tuple(dice))


def bid(rules: Rules, table: Table, seat: int, event: Bid) -> Table:
    turn = still_in(table, seat + 1)
    return evolve(table, bidder=seat, count=event.count, face=event.face, turn=turn)


def settle(rules: Rules, table: Table) -> Table:
    lost = loser(rules, table)
    left = tuple(count - (seat == lost) for seat, count in enumerate(table.dice_left))
    table = Table((Pile(),) * rules.seats, left)
    return evolve(table, turn=still_in(table, lost))


def all_rolled(rules: Rules, table: Table) -> bool:
    return sum(map(len, table.dice)) == sum(table.dice_left)


def one_left(rules: Rules, table: Table) -> bool:
    return sum(map(bool, table.dice_left)) == 1


Phase = core.Phase[Rules, Table]
ROLLING = Phase("rolling", core.chance, "D-1")
BIDDING = Phase("bidding", lambda rules, table: (table.turn,), "D-2")
SHOWDOWN = Phase("showdown", core.engine, "D-4")
OVER = Phase("over", core.nobody, "D-1")


class LiarsDice(core.SimpleGame[Table, Rules]):
    """Bid on dice that you cannot see, or call the bluff."""

    name = "liars-dice"
    title = "Liar's Dice"
    seat_range = range(2, 7)
    reasons = {"last": "as the last with dice"}
    max_moves = 3000
    chart = Chart(
        on(ROLLING, Roll).do(roll).to(BIDDING, when=all_rolled).to(ROLLING).says(""),
        on(BIDDING, Bid).given(is_higher).do(bid).to(BIDDING)
            .says("{who} bids {count} showing {face}.")
            .typed("bid {count} showing {face}|[bid] {count} [x|times] {face}"),
        on(BIDDING, Call).given(has_a_bid).to(SHOWDOWN)
            .says("{who} calls {bidder} a liar.")
            .typed("call a lie|call|liar|lie"),
        auto(SHOWDOWN, settle).to(OVER, when=one_left).to(ROLLING)
            .says("The bid was {count}, and the dice have {found}.", found=showing),
        rulebook=RULEBOOK,
    )  # fmt: skip

    def make_table(self) -> Table:
        return Table((Pile(),) * self.seats, (self.rules.dice,) * self.seats)

    def make_outcome(self, table: Table) -> Outcome:
        return Outcome((still_in(table, 0),), "last")
