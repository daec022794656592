"""The proofs, on tables that are small enough to be searched in full beside them."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from attrs import evolve, frozen
from support import ROOT, python

from proofs import black_cat, blame_the_cat
from tabletop_rules import Match
from tabletop_rules.core import Variant
from tabletop_rules.machines.black_cat import ASKING, SEARCHING, Ask, BlackCat, Run
from tabletop_rules.machines.blame_the_cat import BlameTheCat
from tabletop_rules.variants.black_cat import FewerHats, MovedHats, PlayOff
from tabletop_rules.verify import explore


@pytest.fixture
def executor():
    with ThreadPoolExecutor(1) as threads:
        yield threads


@frozen
class Short(Variant):
    """So little cheese that the supply is short in most rounds."""

    name, game, symmetric = "short", BlackCat, True

    def amend(self, rules):
        return evolve(rules, total_cheese=3 * (rules.seats - 1) + 1)


@frozen
class Generous(Variant):
    """In round 3, a mouse with 6 bits finds one more."""

    name, game = "generous", BlackCat

    def amend(self, rules):
        def payout(now, table):
            cheese = rules.payout(now, table)
            return tuple(7 if bits == 6 and table.rounds_played == 2 else bits for bits in cheese)

        return evolve(rules, payout=payout)


def searched(game, form):
    """The cheese at each round's opening and at each end, from a search of every state."""
    met, openings, endings = {game.initial()}, {}, set()
    queue = list(met)
    for state in queue:
        supply, *mice = state.table.cheese
        if state.phase == "memorising":
            openings.setdefault(state.table.rounds_played, set()).add((supply, *sorted(mice)))
        elif state.phase == "over":
            endings.add((supply, *sorted(mice)))
        for seat in game.to_act(state):
            for event in game.legal(state, seat):
                if (after := form(game.apply(state, seat, event))) not in met:
                    met.add(after)
                    queue.append(after)
    return list(openings.values()), endings


@pytest.mark.parametrize(
    "game",
    [
        BlackCat(4),
        BlackCat(4, [Short()]),
        pytest.param(BlackCat(5, [Short()]), marks=pytest.mark.slow),
        pytest.param(BlackCat(3, [FewerHats(3), MovedHats(1), PlayOff()]), marks=pytest.mark.slow),
    ],
    ids=repr,
)
def test_the_lifts_reach_what_the_full_search_does(game, executor):
    proof = black_cat.prove_lifts(game, executor)
    assert (list(map(set, proof.openings)), proof.endings) == searched(game, game.canonical)
    assert proof.violations == []


def test_a_broken_payout_is_caught_with_a_record(executor):
    game = BlackCat(4, [Generous()])
    (violation,) = black_cat.prove_lifts(game, executor).violations
    assert "cheese_is_conserved" in violation.problem
    table = Match.loads(violation.record, extra=[Generous]).state.table
    assert (table.rounds_played, sum(table.cheese) > 40) == (3, True)


@pytest.mark.parametrize(
    ("phase", "event", "effect"),
    [
        (SEARCHING, Run, lambda r, table, seat, e: table if table.cheese[seat] else None),
        (SEARCHING, Run, lambda r, table, seat, e: evolve(table, cheese=(34, 3, 3))),
        (ASKING, Ask, lambda r, table, seat, e: table if table.cheese[1] > 2 else None),
    ],
)
def test_a_round_that_uses_or_changes_the_cheese_is_caught(phase, event, effect):
    @frozen
    class Nosy(Variant):
        name, game = "nosy", BlackCat

        def rechart(self, chart):
            chart.add_effect(phase, event, effect)

    assert black_cat.search_round(BlackCat(3, [FewerHats(3)]))[1] == []
    (violation,) = black_cat.search_round(BlackCat(3, [FewerHats(3), Nosy()]))[1]
    assert Match.loads(violation.record, extra=[Nosy]).state.phase == phase.name


@pytest.mark.slow
def test_the_command_proves_a_small_table():
    done = python(ROOT / "proofs" / "black_cat.py", "--mice", 2, "--json")
    found = json.loads(done.stdout)
    assert (found["openings"][:2], found["violations"], done.returncode) == ([1, 6], [], 0)


def test_blame_the_cat_is_sound_on_the_smallest_deck():
    found = blame_the_cat.search([blame_the_cat.EVIDENCE])
    assert (found.complete, found.symmetry, found.violations) == (True, True, ())
    assert set(found.untaken) > blame_the_cat.IMPOSSIBLE


def test_the_explorer_warns_if_a_variant_switches_symmetry_off():
    with pytest.warns(UserWarning, match="not symmetric: play-off"):
        assert not explore(BlackCat(3, [PlayOff()]), symmetry=True, limit=9).symmetry
    assert explore(BlameTheCat(), symmetry=True, limit=9).symmetry
