"""Cheat: face-down claims that anyone may doubt, a group of phases, and a default for silence.

tabletop-rules play cheat --load examples/cheat.py
"""

from enum import StrEnum
from typing import Annotated

from attrs import frozen

from tabletop_rules import core
from tabletop_rules.core import Chart, Group, Hidden, Look, Outcome, Pile, Private, Public, Rules
from tabletop_rules.core import SeatNumber, auto, evolve, move, on

RULEBOOK = {
    "C-1": "Get rid of your cards. All 32 are dealt: four each of 7, 8, 9, 10, J, Q, K and A.",
    "C-2": "In turn, claim 1 to 4 cards face down as the rank that is due, truly or not. That rank "
    "starts at 7 and rises with each claim, and after A it is 7 again.",
    "C-3": "Each other allows the claim, or doubts it. Silence allows. The first doubt counts.",
    "C-4": "A doubted claim is shown. It and the pile go to the claimer if a card is of another "
    "rank, and otherwise to the doubter. An allowed claim joins the pile.",
    "C-5": "Once a claim is settled, a seat with no cards wins. After 32 claims, the fewest win.",
}


class Rank(StrEnum):
    SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE = "7", "8", "9", "10", "J", "Q", "K", "A"


@frozen
class Deal(core.Event):
    card: Rank


@frozen
class Claim(core.Event):
    cards: Annotated[Pile[Rank], range(1, 5)]


@frozen
class Allow(core.Event):
    secret = secret_choice = False


@frozen
class Doubt(core.Event):
    secret = secret_choice = False


@frozen
class Table(core.Table):
    hand: Private[Pile[Rank]]
    deck: Hidden[Pile[Rank]] = Pile(4 * list(Rank))
    claim: Hidden[Pile[Rank]] = Pile()
    pile: Hidden[Pile[Rank]] = Pile()
    showdown: Public[Pile[Rank]] = Pile()
    rank_due: Public[Rank] = Rank.SEVEN
    claimer: Public[SeatNumber] = 0
    undecided: Annotated[Public[tuple[SeatNumber, ...]], Look(lies="nowhere")] = ()
    doubter: Annotated[Public[SeatNumber | None], Look(lies="nowhere")] = None
    claims_left: Public[int] = 32


def ask_the_others(rules: Rules, table: Table, seat: int, claim: Claim) -> Table:
    return evolve(table, undecided=tuple(other for other in range(rules.seats) if other != seat))


def allow(rules: Rules, table: Table, seat: int, event: Allow) -> Table:
    return evolve(table, undecided=tuple(other for other in table.undecided if other != seat))


def doubt(rules: Rules, table: Table, seat: int, event: Doubt) -> Table:
    return evolve(move(table, "claim", "showdown"), undecided=(), doubter=seat)


def was_true(rules: Rules, table: Table) -> bool:
    return set(table.showdown) == {table.rank_due}


def was_doubted(rules: Rules, table: Table) -> bool:
    return table.doubter is not None


def settle(rules: Rules, table: Table) -> Table:
    table, ranks = move(table, "claim", "pile"), list(Rank)
    if table.doubter is not None:
        hand = "hand", table.doubter if was_true(rules, table) else table.claimer
        table = move(move(table, "showdown", hand), "pile", hand)
    return evolve(
        table,
        rank_due=ranks[(ranks.index(table.rank_due) + 1) % len(ranks)],
        claimer=(table.claimer + 1) % rules.seats,
        doubter=None,
        claims_left=table.claims_left - 1,
    )


def more_to_deal(rules: Rules, table: Table) -> bool:
    return bool(table.deck)


def all_allow(rules: Rules, table: Table) -> bool:
    return not table.undecided


def decided(rules: Rules, table: Table) -> bool:
    return not (table.claim or table.showdown) and not (all(table.hand) and table.claims_left)


Phase = core.Phase[Rules, Table]
DEALING = Phase("dealing", core.chance, "C-1")
CLAIMING = Phase("claiming", lambda rules, table: (table.claimer,), "C-2")
DOUBTING = Phase(
    "doubting", lambda rules, table: table.undecided, "C-3", race=True, default=Allow()
)
SETTLING = Phase("settling", core.engine, "C-4")
OVER = Phase("over", core.nobody, "C-5")
TURN = Group("turn", CLAIMING, DOUBTING, SETTLING)


class Cheat(core.SimpleGame[Table]):
    """Get rid of your cards, by lying if you dare."""

    name = "cheat"
    seat_range = range(2, 7)
    max_moves = 6 * 32
    chart = Chart(
        on(DEALING, Deal).moving("deck", to="hand").to(DEALING, when=more_to_deal).to(TURN),
        on(CLAIMING, Claim).moving("hand", to="claim").do(ask_the_others).to(DOUBTING)
            .says("{who} claims {count} of rank {rank_due}."),
        on(DOUBTING, Allow).do(allow).to(SETTLING, when=all_allow).to(DOUBTING)
            .says("{who} allows it."),
        on(DOUBTING, Doubt).do(doubt).to(SETTLING).says("{who} doubts {claimer}."),
        auto(SETTLING, settle).to(CLAIMING)
            .says("{doubter} takes the pile, for the claim was true.", when=was_true)
            .says("{claimer} lied with {showdown}, and takes the pile.", when=was_doubted,
                  you="You lied with {showdown}, and take the pile.")
            .says(""),
        auto(TURN).to(OVER, when=decided),
        rulebook=RULEBOOK,
    )  # fmt: skip

    def make_outcome(self, table: Table) -> Outcome:
        fewest = min(map(len, table.hand))
        winners = tuple(seat for seat, hand in enumerate(table.hand) if len(hand) == fewest)
        return Outcome(winners, "fewest cards" if fewest else "no cards")
