"""Goofspiel: sealed bids, and an option.

tabletop-rules play goofspiel --load examples/goofspiel.py --option cards=5
"""

from typing import Annotated

from attrs import frozen

from tabletop_rules import core
from tabletop_rules.core import BySeat, Chart, Look, Outcome, Pile, Public
from tabletop_rules.core import auto, evolve, move, on

RULEBOOK = {
    "G-1": "Each seat has cards from 1 up, as does the deck. A round turns up one as its prize.",
    "G-2": "Each seat bids a card, sealed. A lone highest bid wins the prize; a tie wastes it.",
    "G-3": "When the cards have run out, the most points win.",
}


@frozen
class Rules(core.Rules):
    cards: Annotated[int, range(1, 53), Look("cards for each player")] = 13


@frozen
class Flip(core.Event):
    card: int


@frozen
class Bid(core.Event):
    secret = False  # Once all have chosen.
    card: int


@frozen
class Table(core.Table):
    deck: Public[Pile[int]]
    hand: Public[BySeat[Pile[int]]]
    bid: Annotated[Public[BySeat[Pile[int]]], Look(lies="middle")]
    points: Public[BySeat[int]]
    prize: Public[Pile[int]] = Pile()
    discards: Annotated[Public[Pile[int]], Look(lies="nowhere")] = Pile()


def highest(rules: Rules, table: Table) -> int:
    return table.bid.index(max(table.bid))


def is_a_tie(rules: Rules, table: Table) -> bool:
    return table.bid.count(max(table.bid)) > 1


def award(rules: Rules, table: Table) -> Table:
    points = list(table.points)
    if not is_a_tie(rules, table):
        points[highest(rules, table)] += table.prize[0]
    return evolve(move(move(table, "bid", "discards"), "prize", "discards"), points=tuple(points))


def cards_left(rules: Rules, table: Table) -> bool:
    return bool(table.deck)


Phase = core.Phase[Rules, Table]
FLIPPING = Phase("flipping", core.chance, "G-1")
BIDDING = Phase("bidding", core.everyone, "G-2", sealed=True)
AWARDING = Phase("awarding", core.engine, "G-2")
OVER = Phase("over", core.nobody, "G-3")


class Goofspiel(core.SimpleGame[Table, Rules]):
    """Bid your cards for prizes, all at once."""

    name = "goofspiel"
    seat_range = range(2, 5)
    payoff_sum = 0
    max_moves = 4 * 52
    chart = Chart(
        on(FLIPPING, Flip).moving("deck", to="prize").to(BIDDING).says("The prize is {card}."),
        on(BIDDING, Bid).moving("hand", to="bid").to(AWARDING),
        auto(AWARDING, award).to(FLIPPING, when=cards_left).to(OVER)
            .says("It is a tie, so nobody wins the prize.", when=is_a_tie)
            .says("{who} wins the prize.", who=highest),
        rulebook=RULEBOOK,
    )  # fmt: skip

    def make_table(self) -> Table:
        cards = Pile(range(1, self.rules.cards + 1))
        return Table(cards, (cards,) * self.seats, (Pile(),) * self.seats, (0,) * self.seats)

    def make_outcome(self, table: Table) -> Outcome:
        most = max(table.points)
        return Outcome(tuple(s for s, own in enumerate(table.points) if own == most), "points")
