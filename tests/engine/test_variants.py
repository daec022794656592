"""The hooks, as a variant from another package would use them."""

from random import Random

import pytest
from attrs import evolve, frozen
from house_rule import SecondThoughts, Stay, Switch, Switched
from support import ROW, ask_for_bacon, dealt, laid_out, racing, refused, rounds

from tabletop_rules import Match, RecordError, bots, create, text, to_data
from tabletop_rules.core import ChartError, Variant, guard, on
from tabletop_rules.machines.black_cat import (
    ASKING,
    LIFTING,
    MEMORISING,
    MOVING,
    OVER,
    SEARCHING,
    Ask,
    BlackCat,
    Cover,
    Lift,
    Move,
    Place,
    Run,
)
from tabletop_rules.machines.blame_the_cat import Accuse, Accused, BlameTheCat, Passed
from tabletop_rules.variants.black_cat import FewerHats, MovedHats, PlayOff
from tabletop_rules.variants.blame_the_cat import TurnLimit

NO_BACON = guard("T-1", "No bacon.")(lambda rules, table, seat, ask: ask.item != "bacon")


def variant(name="test", rechart=lambda chart: None, amend=lambda rules: rules, **members):
    members = {"name": name, "game": BlackCat, "rulebook": {"T-1": "A test."}, **members}
    hooks = {"rechart": staticmethod(rechart), "amend": staticmethod(amend)}
    return frozen(type("Test", (Variant,), members | hooks))()


def asking(*variants):
    match = laid_out(3, *variants)
    for event in (Cover(), Move(0, 1), Move(0, 1)):
        match.play(0, event)
    return match


def test_a_variant_adds_replaces_and_removes_guards():
    added = asking(variant(rechart=lambda chart: chart.add_guard(ASKING, Ask, NO_BACON)))
    assert [refused(added, 0, Ask(item)) for item in ("bacon", "black_cat")] == ["T-1", "BC-7"]
    swap = variant(rechart=lambda c: c.replace_guard(ASKING, Ask, "asks_for_food", NO_BACON))
    assert refused(asking(swap), 0, Ask("bacon")) == "T-1"
    drop = variant(rechart=lambda chart: chart.replace_guard(ASKING, Ask, "asks_for_food"))
    assert asking(drop).play(0, Ask("black_cat"))


def test_a_variant_removes_a_phase_whose_event_still_parses():
    def no_moves(chart):
        chart.remove(MOVING, Move)
        chart.replace_branch(MEMORISING, Cover, MOVING, ASKING)

    other = variant("a", lambda chart: chart.add_guard(MOVING, Move, NO_BACON))
    match = laid_out(3, variant(rechart=no_moves), other)
    match.play(0, Cover())
    assert "moving" not in match.game.diagram()
    assert (
        refused(match, 0, match.game.event_from_data({"type": "move", "hat": 0, "to": 1})) == "BC-1"
    )


def test_a_variant_removes_a_branch_and_replaces_a_phase():
    def rechart(chart):
        chart.add_branch(LIFTING, Lift, OVER, when=lambda rules, table: table.rounds_played == 2)
        chart.replace_branch(MOVING, Move, MOVING, None)
        chart.replace_phase(evolve(LIFTING, who=lambda rules, table: (1,), rule="T-1"))
        chart.replace(evolve(chart.row(MOVING, Move), branches=()).to(MOVING, when=min).to(ASKING))

    match = laid_out(3, variant(rechart=rechart))
    for seat, event in [(0, Cover()), (0, Move(0, 1)), (0, Ask("bacon")), (1, Run(0)), (2, Run(0))]:
        match.play(seat, event)
    assert (match.to_act, refused(match, 0, Lift())) == ((1,), "T-1")


def test_rule_functions_are_wrapped_in_order_of_name():
    def paying(name, change):
        def amend(rules):
            return evolve(rules, payout=lambda now, table: change(rules.payout(now, table)))

        return variant(name, amend=amend)

    tip = paying("a", lambda cheese: (cheese[0] - 1, cheese[1] + 1, cheese[2]))
    swap = paying("b", lambda cheese: (cheese[0], cheese[2], cheese[1]))
    for variants in ([tip, swap], [swap, tip]):
        assert rounds(laid_out(3, *variants), "1R 2W").view().cheese == (33, 2, 5)


@pytest.mark.parametrize("count", [1, 2, 3])
@pytest.mark.parametrize("name", ["a", "z"])
def test_two_variants_that_set_one_number_are_both_named(name, count):
    other = variant(name, amend=lambda rules: evolve(rules, moves=3))
    with pytest.raises(ValueError, match="both change the number 'moves'") as caught:
        BlackCat(variants=[other, MovedHats(count)])
    assert f"'{name}'" in str(caught.value)
    assert "'moved-hats'" in str(caught.value)


@pytest.mark.parametrize(
    "edit",
    [
        lambda chart: chart.replace(chart.row(ASKING, Ask)),
        lambda chart: chart.add(on(ASKING, Lift).to(OVER)),
        lambda chart: chart.remove(ASKING, Ask),
        lambda chart: chart.replace_phase(ASKING),
        lambda chart: chart.replace_guard(ASKING, Ask, "item_in_row"),
        lambda chart: chart.replace_branch(ASKING, Ask, SEARCHING, SEARCHING),
    ],
)
def test_two_variants_that_replace_one_thing_are_both_named(edit):
    with pytest.raises(ValueError, match="'a' and 'b' both change"):
        BlackCat(variants=[variant("b", edit), variant("a", edit)])


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        (lambda chart: chart.add(on(LIFTING, Lift).to(OVER)), "Two rows clash"),
        (lambda chart: chart.replace(on(ASKING, Lift).to(OVER)), "no row 'asking, lift'"),
        (lambda chart: chart.remove(ASKING, Lift), "no row 'asking, lift'"),
        (lambda chart: chart.remove(ASKING, Ask), "cannot be"),
        (
            lambda chart: chart.replace_guard(ASKING, Ask, "typo"),
            "only: asks_for_food, item_in_row",
        ),
        (lambda chart: chart.replace_branch(ASKING, Ask, OVER, None), "the branch to 'over'"),
    ],
)
def test_a_wrong_edit_says_why(edit, why):
    with pytest.raises(ChartError, match=why):
        BlackCat(variants=[variant(rechart=edit)])


def test_a_variant_cannot_reuse_a_rule_id():
    with pytest.raises(ChartError, match="'test' reuses the rule id 'BC-1'"):
        BlackCat(variants=[variant(rulebook={"BC-1": "Mine."})])


def test_variants_leave_the_base_game_alone():
    BlackCat(variants=[FewerHats(3), PlayOff(), SecondThoughts()])
    assert (len(BlackCat().chart.rows), BlackCat().rules.hats) == (6, 5)
    assert Switched not in BlackCat().report_types


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: MovedHats(0), "from 1 to 3"),
        (lambda: MovedHats(4), "from 1 to 3"),
        (lambda: MovedHats(True), "not true"),
        (lambda: FewerHats(2), "from 3 to 4"),
        (lambda: FewerHats(5), "from 3 to 4"),
        (lambda: TurnLimit(0), "1 or more"),
        (lambda: TurnLimit(2**53), "too large"),
        (lambda: BlackCat(True), "3 to 9"),
        (lambda: BlackCat(variants=[PlayOff]), "no Variant instance"),
        (lambda: BlackCat(variants=PlayOff()), "as a list"),
        (lambda: BlackCat(variants=[MovedHats(1), MovedHats(2)]), "only once"),
        (lambda: BlameTheCat(variants=[PlayOff()]), "a variant of BlackCat"),
        (lambda: create("chess"), "black-cat, blame-the-cat"),
        (lambda: create("black-cat", variants=[{"name": "six-each"}]), "moved-hats, fewer-hats"),
        (lambda: create("black-cat", variants=[{"name": "moved-hats"}]), "'count' is missing"),
        (lambda: create("black-cat", variants=[{"name": "play-off", "x": 1}]), "unknown key 'x'"),
    ],
)
def test_a_wrong_argument_says_what_is_allowed(make, why):
    with pytest.raises(ValueError, match=why):
        make()


def test_the_house_rule_lets_each_mouse_change_its_mind_once_and_saves():
    match = racing(3, SecondThoughts(), PlayOff())
    for seat, event in [(1, Run(0)), (2, Run(0)), (2, Stay())]:
        match.play(seat, event)
    assert refused(match, 1, Switch(0)) == "HR-1"
    match.play(1, Switch(3))
    assert match.view().runs == (Place(2, 0, True), Place(1, 3, True))
    assert (match.feed()[-1], to_data(match.view())["changed"]) == (Switched(1, 3), [1])
    match.play(0, Lift())
    assert (match.view().cheese, match.view().row) == ((34, 4, 2), ROW)

    match = Match.loads(match.dumps(), extra=[SecondThoughts])
    ask_for_bacon(match)
    match.play(1, Run(0))
    match.play(2, Run(0))
    assert (match.to_act, refused(match, 1, Switch(3))) == ((2,), "HR-1")
    with pytest.raises(RecordError, match="'second-thoughts' is not a known variant"):
        Match.loads(match.dumps())


def test_removing_a_guard_leaves_the_one_after_it():
    drop = variant(rechart=lambda chart: chart.replace_guard(MOVING, Move, "stays_in_row"))
    match = laid_out(3, drop)
    match.play(0, Cover())
    assert refused(match, 0, Move(1, 1)) == "BC-5"


def test_a_diversion_comes_just_before_the_first_branch_into_its_phases():
    def rechart(chart):
        chart.divert([ASKING, MOVING, MEMORISING], LIFTING, when=min, sparing=[MEMORISING])

    rows = BlackCat(variants=[variant(rechart=rechart)]).chart.rows
    targets = {row.event: [branch.target for branch in row.branches] for row in rows}
    assert targets[Move] == [LIFTING, ASKING, MOVING]
    assert targets[Lift] == [OVER, LIFTING, MEMORISING]
    assert (targets[Cover], targets[Ask]) == ([MOVING], [SEARCHING])


def test_a_number_that_is_a_frozen_value_is_not_claimed_by_variants_that_leave_it():
    boxed = variant("a", amend=lambda rules: evolve(rules, food_fine=Place(1, 1, True)))
    assert BlackCat(variants=[boxed, MovedHats(3)]).rules.moves == 3


def test_a_variant_may_let_one_card_accuse():
    hasty = variant(amend=lambda rules: evolve(rules, human_evidence=1), game=BlameTheCat)
    match = dealt("2C 3D", "2D 2S", "2H 3H", "4H 5H 6H 4C", variants=[hasty])
    accusation = Accuse(("3D",))
    assert text.hint(match, 0).endswith("'accuse clubs' or 'accuse diamonds'.")
    assert text.parse(match, 0, "accuse diamonds") == accusation
    assert bots.choose(match.game.bots["sensible"], match, 0, Random(0)) == accusation
    late = [*match.feed(0), *[Passed(1)] * 121]
    assert match.game.bots["detective"](match.view(0), late, [accusation], Random(0)) == accusation
    match.play(0, accusation)
    assert (match.feed()[-1], match.view().blame) == (Accused(0, 1, ("3D",)), (0, 1, 0, 0))
