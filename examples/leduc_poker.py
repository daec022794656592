"""Leduc poker: a deck, a secret card each, and stakes.

tabletop-rules play leduc-poker --load examples/leduc_poker.py --bots search
"""

from typing import Annotated

from attrs import frozen

from tabletop_rules import core
from tabletop_rules.core import BySeat, Chart, Hidden, Look, Outcome, Pile, Private, Public, Rules
from tabletop_rules.core import evolve, guard, on

RULEBOOK = {
    "L-1": "Both seats stake 1, and get one secret card from two each of J, Q and K.",
    "L-2": "From seat 0, seats call, raise, or fold to a raise. A round has at most two raises.",
    "L-3": "A raise is 2. After the first round a card goes on the board, and a raise is 4.",
    "L-4": "After the second round, a pair with the board wins, or else the higher card.",
}
AT_SHOWDOWN = core.SeenBy(lambda state, viewer: state.phase == "showdown")


@frozen
class Deal(core.Event):
    card: str


@frozen
class Action(core.Event):
    secret = secret_choice = False


class Fold(Action): ...


class Call(Action): ...


class Raise(Action): ...


@frozen
class Table(core.Table):
    deck: Hidden[Pile[str]] = Pile(["J♠", "J♥", "Q♠", "Q♥", "K♠", "K♥"])
    hand: Annotated[Private[Pile[str]], AT_SHOWDOWN] = (Pile(), Pile())
    board: Public[Pile[str]] = Pile()
    stake: Public[BySeat[int]] = (1, 1)
    moves: Annotated[Public[int], Look(lies="nowhere")] = 0
    raises: Annotated[Public[int], Look(lies="nowhere")] = 0


@guard("L-2", "There is no raise to fold to.")
def is_behind(rules: Rules, table: Table, seat: int, fold: Fold) -> bool:
    return table.stake[seat] < max(table.stake)


@guard("L-2", "A round has at most two raises.")
def may_raise(rules: Rules, table: Table, seat: int, event: Raise) -> bool:
    return table.raises < 2


def bet(rules: Rules, table: Table, seat: int, action: Action) -> Table:
    stake, raises = list(table.stake), table.raises
    stake[seat] = max(stake)
    if isinstance(action, Raise):
        stake[seat] += 4 if table.board else 2
        raises += 1
    return evolve(table, stake=tuple(stake), moves=table.moves + 1, raises=raises)


def new_round(rules: Rules, table: Table, seat: int, deal: Deal) -> Table:
    return evolve(table, moves=0, raises=0)


def all_dealt(rules: Rules, table: Table) -> bool:
    return all(table.hand)


def round_open(rules: Rules, table: Table) -> bool:
    return table.moves < 2


def is_even(rules: Rules, table: Table) -> bool:
    return table.stake[0] == table.stake[1]


def no_board(rules: Rules, table: Table) -> bool:
    return not table.board


Phase = core.Phase[Rules, Table]
DEALING = Phase("dealing", core.chance, "L-1")
BETTING = Phase("betting", lambda rules, table: (table.moves % 2,), "L-2")
TURNING = Phase("turning", core.chance, "L-3")
FOLDED = Phase("folded", core.nobody, "L-2")
SHOWDOWN = Phase("showdown", core.nobody, "L-4")


class LeducPoker(core.SimpleGame[Table]):
    """The six-card poker of Southey and others (2005)."""

    name = "leduc-poker"
    seat_range = range(2, 3)
    payoff_bounds = (-13, 13)
    payoff_sum = 0
    max_moves = 8
    reasons = {"fold": "after a fold", "showdown": "at the showdown"}
    chart = Chart(
        on(DEALING, Deal).moving("deck", to="hand").to(BETTING, when=all_dealt).to(DEALING),
        on(BETTING, Fold).given(is_behind).to(FOLDED),
        on(BETTING, Call).do(bet).says("{who} checks.", when=is_even)
            .to(BETTING, when=round_open).to(TURNING, when=no_board).to(SHOWDOWN),
        on(BETTING, Raise).given(may_raise).do(bet).to(BETTING),
        on(TURNING, Deal).moving("deck", to="board").do(new_round).to(BETTING)
            .says("The card on the board is {card}."),
        rulebook=RULEBOOK,
    )  # fmt: skip

    def make_outcome(self, table: Table) -> Outcome:
        if table.stake[0] != table.stake[1]:
            return Outcome((table.stake.index(max(table.stake)),), "fold")
        ranks = [card[0] for (card,) in table.hand]
        worth = [(rank == table.board[0][0], "JQK".index(rank)) for rank in ranks]
        return Outcome(tuple(seat for seat in (0, 1) if worth[seat] == max(worth)), "showdown")

    def make_payoffs(self, table: Table, outcome: Outcome) -> list[float]:
        won = min(table.stake) if len(outcome.winners) == 1 else 0
        return [won if seat in outcome.winners else -won for seat in (0, 1)]
