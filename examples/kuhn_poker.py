"""Kuhn poker: the smallest game with chance, secret cards and stakes.

tabletop-rules play kuhn-poker --load examples/kuhn_poker.py
"""

from enum import StrEnum
from typing import Annotated

from attrs import frozen

from tabletop_rules import core
from tabletop_rules.core import BySeat, Chart, Hidden, Look, Outcome, Pile, Private, Public, Rules
from tabletop_rules.core import evolve, on

RULEBOOK = {
    "K-1": "Both seats stake 1, and are dealt one secret card each from J, Q and K.",
    "K-2": "Seat 0 starts, and turns alternate. A seat bets 1 more, or passes.",
    "K-3": "A pass after a bet folds. After two passes or two bets, the higher card wins.",
}
AT_SHOWDOWN = core.SeenBy(lambda state, viewer: state.phase == "showdown")


class Rank(StrEnum):
    JACK, QUEEN, KING = "J", "Q", "K"


@frozen
class Deal(core.Event):
    card: Rank


@frozen
class Pass(core.Event):
    secret = secret_choice = False


@frozen
class Bet(core.Event):
    secret = secret_choice = False


@frozen
class Table(core.Table):
    deck: Hidden[Pile[Rank]] = Pile(Rank)
    hand: Annotated[Private[Pile[Rank]], AT_SHOWDOWN] = (Pile(), Pile())
    stake: Public[BySeat[int]] = (1, 1)
    moves: Annotated[Public[int], range(4), Look(lies="nowhere")] = 0


def wager(rules: Rules, table: Table, seat: int, event: core.Event) -> Table:
    stake = list(table.stake)
    stake[seat] += isinstance(event, Bet)
    return evolve(table, stake=tuple(stake), moves=table.moves + 1)


def both_dealt(rules: Rules, table: Table) -> bool:
    return all(table.hand)


def uneven(rules: Rules, table: Table) -> bool:
    return table.stake[0] != table.stake[1]


def first_move(rules: Rules, table: Table) -> bool:
    return table.moves == 1


Phase = core.Phase[Rules, Table]
DEALING = Phase("dealing", core.chance, "K-1")
BETTING = Phase("betting", lambda rules, table: (table.moves % 2,), "K-2")
FOLDED = Phase("folded", core.nobody, "K-3")
SHOWDOWN = Phase("showdown", core.nobody, "K-3")


class KuhnPoker(core.SimpleGame[Table]):
    """The three-card poker of Harold Kuhn (1950)."""

    name = "kuhn-poker"
    seat_range = range(2, 3)
    payoff_bounds = (-2, 2)
    payoff_sum = 0
    max_moves = 3
    reasons = {"fold": "after a fold", "showdown": "at the showdown"}
    chart = Chart(
        on(DEALING, Deal).moving("deck", to="hand").to(BETTING, when=both_dealt).to(DEALING),
        on(BETTING, Pass).do(wager).says("{who} folds.", when=uneven)
            .to(FOLDED, when=uneven).to(BETTING, when=first_move).to(SHOWDOWN),
        on(BETTING, Bet).do(wager).says("{who} calls.", when=uneven)
            .to(BETTING, when=uneven).to(SHOWDOWN),
        rulebook=RULEBOOK,
    )  # fmt: skip

    def make_outcome(self, table: Table) -> Outcome:
        if uneven(self.rules, table):
            return Outcome((table.stake.index(2),), "fold")
        worth = [list(Rank).index(card) for (card,) in table.hand]
        return Outcome((worth.index(max(worth)),), "showdown")

    def make_payoffs(self, table: Table, outcome: Outcome) -> list[float]:
        won = min(table.stake)
        return [won if seat in outcome.winners else -won for seat in (0, 1)]
