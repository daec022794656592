"""Kuhn poker with a view, a disguise and an encoding of its own."""

from collections.abc import Sequence
from random import Random

from attrs import frozen

from tabletop_rules import core
from tabletop_rules.core import (
    Chart,
    Outcome,
    Rules,
    State,
    chance,
    evolve,
    nobody,
    on,
    one_hot,
    one_of,
)

RULEBOOK = {
    "K-1": "Both seats stake 1, and are dealt one secret card each from J, Q and K.",
    "K-2": "Seat 0 starts, and turns alternate. A seat bets 1 more, or passes.",
    "K-3": "A pass after a bet folds. After two passes or two bets, the higher card wins.",
}
CARDS = ("J", "Q", "K")


@frozen
class Deal(core.Event):
    card: str


@frozen
class Pass(core.Event):
    secret = secret_choice = False


@frozen
class Bet(core.Event):
    secret = secret_choice = False


@frozen
class Table(core.Table):
    cards: tuple[str, ...] = ()
    bets: tuple[bool, ...] = ()


@frozen
class View(core.View):
    card: str | None
    bets: tuple[bool, ...]


@one_of("K-1", "That card is not in the deck.", "card")
def in_deck(rules: Rules, table: Table, seat: int) -> list[str]:
    return [card for card in CARDS if card not in table.cards]


def deal(rules: Rules, table: Table, seat: int, deal: Deal) -> Table:
    return evolve(table, cards=(*table.cards, deal.card))


def wager(rules: Rules, table: Table, seat: int, event: core.Event) -> Table:
    return evolve(table, bets=(*table.bets, isinstance(event, Bet)))


def both_dealt(rules: Rules, table: Table) -> bool:
    return len(table.cards) == 2


def settled(rules: Rules, table: Table) -> bool:
    return len(table.bets) > 1 and table.bets != (False, True)


def cards_differ(rules: Rules, state: State[Table]) -> bool:
    return len(set(state.table.cards)) == len(state.table.cards)


def observe(view: View, feed: Sequence[core.Report]) -> list[float]:
    bets = [*view.bets, None, None, None][:3]
    return one_hot(view.card, CARDS) + [x for bet in bets for x in one_hot(bet, [False, True])]


Phase = core.Phase[Rules, Table]
DEALING = Phase("dealing", chance, "K-1")
BETTING = Phase("betting", lambda rules, table: (len(table.bets) % 2,), "K-2")
OVER = Phase("over", nobody, "K-3")


class KuhnPoker(core.Game[Rules, Table, core.Event, View, Outcome]):
    """The three-card poker of Harold Kuhn (1950)."""

    name = "kuhn-poker"
    seat_range = range(2, 3)
    payoff_bounds = (-2, 2)
    payoff_sum = 0
    invariants = (cards_differ,)
    chart = Chart(
        on(DEALING, Deal).given(in_deck).do(deal).to(BETTING, when=both_dealt).to(DEALING),
        on(BETTING, Pass).do(wager).to(OVER, when=settled).to(BETTING),
        on(BETTING, Bet).do(wager).to(OVER, when=settled).to(BETTING),
        rulebook=RULEBOOK,
    )

    def make_view(self, state: State[Table], seat: int | None) -> View:
        cards = dict[int | None, str](enumerate(state.table.cards))
        return View(card=cards.get(seat), bets=state.table.bets)

    def make_outcome(self, table: Table) -> Outcome:
        if table.bets[-2:] == (True, False):
            return Outcome((len(table.bets) % 2,), "fold")
        return Outcome((table.cards.index(max(table.cards, key=CARDS.index)),), "showdown")

    def make_payoffs(self, table: Table, outcome: Outcome) -> list[float]:
        stake = 2 if table.bets.count(True) == 2 else 1
        return [stake if seat in outcome.winners else -stake for seat in (0, 1)]

    def make_disguise(self, state: State[Table], seat: int | None, rng: Random) -> Table:
        own = self.make_view(state, seat).card
        others = iter(rng.sample([card for card in CARDS if card != own], 2))
        return evolve(
            state.table, cards=tuple(c if c == own else next(others) for c in state.table.cards)
        )

    def make_encoding(self) -> core.Encoding[View]:
        return core.Encoding(
            events=(Pass(), Bet()),
            chance_events=tuple(map(Deal, CARDS)),
            observe=observe,
            max_moves=3,
        )
