from collections import Counter
from random import Random

import pytest
from house_rule import SecondThoughts
from hypothesis import given, settings
from hypothesis import strategies as st
from support import black_cats, steps

from tabletop_rules import Match
from tabletop_rules.core import State, Step, evolve
from tabletop_rules.machines.black_cat import BlackCat, Eaten, Lift, Paid, Run
from tabletop_rules.variants.black_cat import ExtraCheese, FewerHats, MovedHats, PlayOff
from tabletop_rules.verify.testing import check_game, matches


def check_the_rulebooks_invariants(match):
    game, items = match.game, sorted(match.entries[0].event.row)
    total = 62 if ExtraCheese() in game.variants else 40
    arrivals, eaten = [], set()
    for before, entry, state in steps(match):
        view = game.view(state, 0)
        assert sum(view.cheese) == total
        assert min(view.cheese) >= 0
        assert sorted(view.row) == items

        if isinstance(entry.event, Run | Lift):
            arrivals = [*arrivals, (entry.by, entry.event.hat)] if entry.by else []
        assert [(place.seat, place.hat) for place in view.runs] == arrivals
        first = {hat: seat for seat, hat in reversed(arrivals)}
        assert sorted(p.seat for p in view.runs if p.on_top) == sorted(first.values())
        assert len(dict(arrivals)) == len(arrivals)

        cheese = list(game.view(before).cheese)
        for report in game.reports_of(Step(before, entry.by, entry.event, state)):
            if isinstance(report, Paid):
                cheese[report.payer] -= report.bits
                cheese[report.payee] += report.bits
            if isinstance(report, Eaten):
                eaten.add(report.seat)
        assert tuple(cheese) == view.cheese
        assert eaten == {seat for seat in range(1, game.seats) if not view.cheese[seat]}
        assert eaten.isdisjoint(view.to_act)
    assert match.outcome
    assert match.view().round <= (5 if PlayOff() in game.variants else 4)


def corners(match):
    views = [match.game.view(state) for _, _, state in steps(match)]
    yield match.outcome.reason
    yield f"{match.game.seats} seats"
    yield from ["empty supply"] * any(not view.cheese[0] for view in views)
    yield from ["eaten mouse"] * (0 in views[-1].cheese[1:])
    yield from ["tie"] * (len(match.outcome.winners) > 1)


@st.composite
def sharp_matches(draw):
    """Matches whose mice are mostly right, as random ones are not."""
    match, rng = Match(draw(black_cats())), Random(draw(st.integers(0, 2**32)))
    while match.to_act:
        seat, view = rng.choice(match.to_act), match.view(0)
        right = seat and rng.random() < 0.9
        match.play(
            seat, Run(view.row.index(view.asked)) if right else rng.choice(match.legal(seat))
        )
    return match


def test_every_invariant_holds_and_the_games_reach_every_corner():
    reached = Counter()

    @settings(max_examples=300)
    @given(matches(black_cats(), finished=True) | sharp_matches())
    def run(match):
        check_the_rulebooks_invariants(match)
        reached.update(corners(match))

    run()
    wanted = {"empty supply", "eaten mouse", "tie", "play-off", "all-eaten", "most-cheese"}
    assert set(reached) == wanted | {f"{seats} seats" for seats in range(3, 10)}


@given(matches(black_cats()), st.data())
def test_a_view_of_a_covered_row_does_not_depend_on_the_row(match, data):
    game, state = match.game, match.state
    row = tuple(data.draw(st.permutations(state.table.row)))
    other = State(state.phase, evolve(state.table, row=row))
    covered = state.phase in ("moving", "asking", "searching", "lifting")
    for seat in [None, *range(1, game.seats)]:
        same = game.view(other, seat) == game.view(state, seat)
        assert same == (covered or row == state.table.row)


@pytest.mark.slow
def test_the_generic_properties_hold():
    check_game(black_cats(), examples=80)


@pytest.mark.parametrize(
    "moves", [None, *[pytest.param(count, marks=pytest.mark.slow) for count in (1, 2, 3)]]
)
@pytest.mark.parametrize("hats", [None, 3, 4])
def test_the_generic_properties_hold_in_every_mix_of_variants(moves, hats):
    sizes = [kind(count) for kind, count in [(MovedHats, moves), (FewerHats, hats)] if count]
    for others in ([], [PlayOff()], [ExtraCheese()], [PlayOff(), ExtraCheese()]):
        check_game(st.builds(BlackCat, st.integers(3, 9), st.just(sizes + others)), examples=3)


@pytest.mark.slow
def test_the_house_rule_combines_with_every_variant():
    check_game(black_cats(SecondThoughts()), examples=30)
