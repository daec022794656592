"""Explore Blame the Cat! in full on cut-down decks, up to symmetry, on its real chart.

    python proofs/blame_the_cat.py

A conviction must stay possible, so a smaller deck comes with smaller hands and fewer tokens.
"""

import sys
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from itertools import chain
from typing import NamedTuple

from attrs import frozen

from tabletop_rules.core import Pile, State, Variant, evolve
from tabletop_rules.machines.blame_the_cat import BlameTheCat, Card, Rules, Suit, Table
from tabletop_rules.variants.blame_the_cat import OneWayTrade, Reshuffle, SixEach, TurnLimit
from tabletop_rules.verify import Exploration, explore

Variants = Sequence[Variant[Rules, Table]]

#: Only a variant with another order of turns could give the Cat two in a row.
IMPOSSIBLE = {
    f"cat_turn, {event} [cat_is_next] -> cat_turn" for event in ("give", "accuse", "pass")
}


@frozen
class CutDown(Variant[Rules, Table]):
    """So many cards of each human suit, and of hearts. A human is dealt one."""

    name = "cut-down"
    game = BlameTheCat
    symmetric = True

    cards: int
    hearts: int
    cat_hand: int
    evidence: tuple[int, int]
    tokens: int
    #: `None` leaves it to `six-each`.
    set_aside: int | None = 2

    def amend(self, rules: Rules) -> Rules:
        human, cat = self.evidence
        rules = evolve(rules, human_evidence=human, cat_evidence=cat, guilty_at=self.tokens)
        rules = evolve(rules, human_hand=1, cat_hand=self.cat_hand)
        return evolve(rules, set_aside=self.set_aside) if self.set_aside else rules

    def make_table(self, rules: Rules, table: Table) -> Table:
        sizes = {suit: self.hearts if suit is Suit.HEARTS else self.cards for suit in Suit}
        return evolve(table, pile=Pile(c for c in table.pile if c.order % 13 < sizes[c.suit]))


class Small(BlameTheCat):
    """The game's own invariant on cards counts 48."""

    name = "small"

    def __init__(self, seats: int | None = None, variants: Iterable[Variant[Rules, Table]] = ()):
        super().__init__(seats, variants)
        deck = sorted(_cards(self.initial().table))

        def each_card_in_one_place(rules: Rules, state: State[Table]) -> bool:
            return sorted(_cards(state.table)) == deck

        others = [each for each in self.invariants if each.__name__ != "each_card_in_one_place"]
        self.invariants = [each_card_in_one_place, *others]


def _cards(table: Table) -> list[Card]:
    return [*table.pile, *table.aside, *table.hidden, *table.played, *chain(*table.hands)]


#: Accusations take their real number of cards; three tokens convict; a human can be convicted.
EVIDENCE = CutDown(cards=1, hearts=5, cat_hand=2, evidence=(2, 3), tokens=1)
TOKENS = CutDown(cards=1, hearts=4, cat_hand=1, evidence=(1, 1), tokens=3, set_aside=1)
HUMANS = CutDown(cards=2, hearts=2, cat_hand=1, evidence=(1, 1), tokens=1)
#: `six-each` sets 18 cards aside.
LARGER = [
    CutDown(cards=7, hearts=4, cat_hand=2, evidence=(2, 3), tokens=1, set_aside=None),
    CutDown(cards=7, hearts=3, cat_hand=1, evidence=(1, 1), tokens=2, set_aside=None),
]
#: With every variant, the last human passes only once the Cat has taken all, and no pile is left.
NO_PILE = CutDown(cards=7, hearts=3, cat_hand=2, evidence=(2, 3), tokens=1, set_aside=None)
MIXES: list[tuple[Variants, Sequence[CutDown]]] = [
    ([], [EVIDENCE, TOKENS, HUMANS]),
    ([SixEach()], LARGER),
    ([Reshuffle()], [EVIDENCE, TOKENS]),
    ([OneWayTrade()], [EVIDENCE, TOKENS]),
    ([TurnLimit(6)], [EVIDENCE, TOKENS]),
    ([SixEach(), Reshuffle(), OneWayTrade(), TurnLimit(6)], LARGER),
    ([SixEach(), Reshuffle(), OneWayTrade(), TurnLimit(16)], [NO_PILE]),
]


class Found(NamedTuple):
    names: str
    searches: Sequence[Exploration]

    @property
    def untaken(self) -> set[str]:
        return set.intersection(*[set(search.untaken) for search in self.searches])

    @property
    def holds(self) -> bool:
        is_sound = all(search.complete and not search.violations for search in self.searches)
        return is_sound and self.untaken <= IMPOSSIBLE


def search(variants: Variants) -> Exploration:
    return explore(Small(variants=variants), symmetry=True)


def prove(executor: Executor) -> list[Found]:
    searches = executor.map(search, [[*mix, deck] for mix, decks in MIXES for deck in decks])
    by_names: dict[str, list[Exploration]] = {}
    for mix, decks in MIXES:
        names = ", ".join(f"`{variant.name}`" for variant in mix) or "None"
        by_names.setdefault(names, []).extend(next(searches) for _ in decks)
    return [Found(*each) for each in by_names.items()]


def main() -> None:
    with ProcessPoolExecutor() as executor:
        results = prove(executor)
    print("| Variants | States, on each deck | Branches taken | Result |\n" + "| --- " * 4 + "|")
    for found in results:
        states = "; ".join(f"{each.states:,}" for each in found.searches)
        total = len(found.searches[0].taken + found.searches[0].untaken)
        taken = f"{total - len(found.untaken)} of {total}"
        result = "proved" if found.holds else "violated"
        print(f"| {found.names} | {states} | {taken} | {result} |")
        problems = [each.problem for search in found.searches for each in search.violations]
        for problem in [*problems, *found.untaken - IMPOSSIBLE]:
            print(problem, file=sys.stderr)
    sys.exit(not all(found.holds for found in results))


if __name__ == "__main__":
    main()
