from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from support import blame_the_cats, steps

from tabletop_rules.machines.blame_the_cat import Accuse, BlameTheCat, Card, Pass
from tabletop_rules.variants.blame_the_cat import OneWayTrade, Reshuffle, SixEach, TurnLimit
from tabletop_rules.verify.testing import check_game, matches

DECK = sorted(card for card in Card if card[0] != "A")
VARIANTS = [SixEach(), Reshuffle(), OneWayTrade(), TurnLimit(60)]


def check_the_rulebooks_invariants(match):
    game, accusations = match.game, Counter()
    for _, entry, state in steps(match):
        table, outcome = state.table, game.outcome(state)
        places = [table.aside, table.hidden, table.pile, table.played]
        assert sorted(card for place in [*places, *table.hands] for card in place) == DECK

        if isinstance(entry.event, Accuse):
            accusations[table.roles.index(entry.event.cards[0].suit)] += 1
        assert table.blame == tuple(accusations[seat] for seat in range(4))
        guilty = [outcome.guilty] if outcome and outcome.guilty is not None else []
        assert [seat for seat in range(4) if table.blame[seat] >= 3] == guilty

        assert outcome or game.legal(state, game.to_act(state)[0])
        yield from ["empty pile"] * (not table.pile)
        yield from ["empty hand"] * (state.phase.endswith("turn") and not all(table.hands))
        yield from ["forced pass"] * (entry.event == Pass())
        yield from [outcome.reason] if outcome else []


def test_every_invariant_holds_and_the_games_reach_every_corner():
    reached = set()

    @settings(max_examples=200)
    @given(matches(blame_the_cats(), finished=True))
    def run(match):
        reached.update(check_the_rulebooks_invariants(match))

    run()
    endings = {"solved", "cat-got-away", "cat-framed", "human-framed", "turn-limit"}
    assert reached == endings | {"empty pile", "empty hand", "forced pass"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "variants",
    [mix for size in range(5) for mix in combinations(VARIANTS, size)],
    ids=lambda mix: "+".join(variant.name for variant in mix),
)
def test_the_generic_properties_hold_in_every_mix_of_variants(variants):
    check_game(BlameTheCat(variants=variants), examples=5, max_events=200)
