"""Hearts, one deal: a sealed pass, tricks, and steps that need no event.

tabletop-rules play hearts --load examples/hearts.py
"""

from typing import Annotated, Literal

from attrs import frozen

from tabletop_rules import core
from tabletop_rules.core import BySeat, Chart, Hidden, Look, Outcome, Pile, Private, Public, Rules
from tabletop_rules.core import SeatNumber, Where, auto, evolve, guard, move, on
from tabletop_rules.pieces import Card, Suit

RULEBOOK = {
    "H-1": "Take as few points as you can. Each heart counts 1, and the queen of spades 13.",
    "H-2": "Each seat is dealt 13 cards. Chance has all pass left, across, right or nowhere.",
    "H-3": "Each seat passes three cards, before it sees those that it gets.",
    "H-4": "The 2 of clubs leads. Follow suit if you can. Its highest card wins, and leads next.",
    "H-5": "Play no points to the first trick, unless you have nothing else.",
    "H-6": "Lead no heart until points have been played, unless you have nothing else.",
    "H-7": "A seat that takes all 26 points scores none, and the others score 26.",
}
Direction = Literal["nowhere", "left", "across", "right"]
STEPS = {"nowhere": 0, "left": 1, "across": 2, "right": 3}
FIRST, QUEEN = Card("2C"), Card("QS")


@frozen
class Point(core.Event):
    direction: Direction


@frozen
class Deal(core.Event):
    card: Card


@frozen
class Pass(core.Event):
    cards: Annotated[Pile[Card], range(3, 4)]


@frozen
class Play(core.Event):
    secret = False
    card: Card


@frozen
class Table(core.Table):
    deck: Hidden[Pile[Card]] = Pile(Card)
    hand: Private[Pile[Card]] = (Pile(),) * 4
    trick: Annotated[Public[BySeat[Pile[Card]]], Look(lies="middle")] = (Pile(),) * 4
    winnings: Annotated[Public[BySeat[Pile[Card]]], Look(lies="nowhere")] = (Pile(),) * 4
    points: Public[BySeat[int]] = (0,) * 4
    leader: Annotated[Public[SeatNumber | None], Look(lies="nowhere")] = None
    passing: Annotated[Public[Direction | None], Look("pass")] = None


def worth(card: Card) -> int:
    return 13 if card is QUEEN else int(card.suit is Suit.HEARTS)


def in_turn(rules: Rules, table: Table) -> tuple[int]:
    return (((table.leader or 0) + sum(map(len, table.trick))) % 4,)


def led(table: Table) -> Suit | None:
    return next((card.suit for card in table.trick[table.leader or 0]), None)


@guard("H-4", "Lead the 2 of clubs.")
def opens_right(rules: Rules, table: Table, seat: int, play: Play) -> bool:
    return play.card is FIRST or FIRST not in table.hand[seat] or any(table.trick + table.winnings)


@guard("H-4", "Follow suit.")
def follows_suit(rules: Rules, table: Table, seat: int, play: Play) -> bool:
    suit = led(table)
    return play.card.suit is suit or all(card.suit is not suit for card in table.hand[seat])


@guard("H-5", "Play no points to the first trick.")
def spares_first_trick(rules: Rules, table: Table, seat: int, play: Play) -> bool:
    return any(table.winnings) or not worth(play.card) or all(map(worth, table.hand[seat]))


@guard("H-6", "Lead no heart until points have been played.")
def hearts_are_broken(rules: Rules, table: Table, seat: int, play: Play) -> bool:
    if led(table) or any(table.points) or play.card.suit is not Suit.HEARTS:
        return True
    return all(card.suit is Suit.HEARTS for card in table.hand[seat])


def point(rules: Rules, table: Table, seat: int, event: Point) -> Table:
    return evolve(table, passing=event.direction)


def neighbour(rules: Rules, table: Table, seat: int, event: Pass) -> Where:
    return "hand", (seat + STEPS[table.passing or "nowhere"]) % 4


def find_leader(rules: Rules, table: Table) -> Table:
    return evolve(table, leader=next(seat for seat in range(4) if FIRST in table.hand[seat]))


def taker(rules: Rules, table: Table) -> int:
    cards, suit = [card for (card,) in table.trick], led(table)
    return max(range(4), key=lambda seat: (cards[seat].suit is suit, cards[seat].order))


def score_trick(rules: Rules, table: Table) -> Table:
    winner, points = taker(rules, table), list(table.points)
    points[winner] += sum(worth(card) for (card,) in table.trick)
    if 26 in points and not any(table.hand):  # H-7
        points = [26 - own for own in points]
    return evolve(move(table, "trick", ("winnings", winner)), leader=winner, points=tuple(points))


def more_to_deal(rules: Rules, table: Table) -> bool:
    return bool(table.deck)


def no_pass(rules: Rules, table: Table) -> bool:
    return table.passing == "nowhere"


def trick_full(rules: Rules, table: Table) -> bool:
    return all(table.trick)


def cards_left(rules: Rules, table: Table) -> bool:
    return any(table.hand)


Phase = core.Phase[Rules, Table]
POINTING = Phase("pointing", core.chance, "H-2")
DEALING = Phase("dealing", core.chance, "H-2")
PASSING = Phase("passing", core.everyone, "H-3", sealed=True)
OPENING = Phase("opening", core.engine, "H-4")
PLAYING = Phase("playing", in_turn, "H-4")
SCORING = Phase("scoring", core.engine, "H-4")
OVER = Phase("over", core.nobody, "H-1")


class Hearts(core.SimpleGame[Table]):
    """One deal of the trick-taking game."""

    name = "hearts"
    seat_range = range(4, 5)
    payoff_bounds = (0, 26)
    max_moves = 56
    chart = Chart(
        on(POINTING, Point).do(point).reveals("passing").to(DEALING),
        on(DEALING, Deal).moving("deck", to="hand")
            .to(DEALING, when=more_to_deal).to(OPENING, when=no_pass).to(PASSING),
        on(PASSING, Pass).moving("hand", to=neighbour).to(OPENING)
            .says("{who} passes {cards}."),
        auto(OPENING, find_leader).reveals("leader").to(PLAYING),
        on(PLAYING, Play).moving("hand", to="trick")
            .given(opens_right, follows_suit, spares_first_trick, hearts_are_broken)
            .to(SCORING, when=trick_full).to(PLAYING),
        auto(SCORING, score_trick).to(PLAYING, when=cards_left).to(OVER)
            .says("{who} takes the trick.", who=taker),
        rulebook=RULEBOOK,
    )  # fmt: skip

    def make_outcome(self, table: Table) -> Outcome:
        fewest = min(table.points)
        return Outcome(tuple(s for s in range(4) if table.points[s] == fewest), "fewest points")

    def make_payoffs(self, table: Table, outcome: Outcome) -> list[float]:
        return [26 - points for points in table.points]
