"""The vectors, the schema and the generated pages agree with the code."""

import json

import pytest
from click.testing import CliRunner
from generate import generated
from house_rule import SecondThoughts
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from own_views.kuhn import KuhnPoker
from support import ROOT, black_cats, blame_the_cats, case
from vectors import holds

from tabletop_rules import Match, catalog, create, records, to_data
from tabletop_rules.cli import main
from tabletop_rules.verify.testing import matches


def test_nothing_generated_has_drifted():
    drifted = [path.name for path, text in generated() if path.read_text("utf-8") != text]
    assert not drifted, "If the change is meant, run: python tools/generate.py"


@pytest.mark.parametrize("name", ["black-cat", "blame-the-cat"])
def test_every_rule_and_variant_has_vectors_and_a_page(name):
    game = type(create(name))
    files = [json.loads(path.read_text()) for path in (ROOT / "conformance" / name).iterdir()]
    assert {file["rule"] for file in files if file["vectors"]} == set(catalog.rulebook(game))
    played = [vector["record"] for file in files for vector in file["vectors"]]
    assert {v["name"] for record in played for v in record["variants"]} == set(
        catalog.variants(game)
    )
    assert f"<!-- rules {name} -->" in (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def validator(game, part=None):
    schema = records.schema(game)
    return Draft202012Validator(
        {"$defs": schema["$defs"], "$ref": f"#/$defs/{part}"} if part else schema
    )


@settings(max_examples=25)
@given(
    matches(
        black_cats() | black_cats(SecondThoughts()) | blame_the_cats() | st.just(KuhnPoker()),
        max_events=80,
    )
)
def test_all_that_a_match_sends_fits_the_schema(match):
    validator(match.game).validate(json.loads(match.dumps()))
    for seat in (None, 0):
        parts = {
            "view": [match.view(seat)],
            "report": match.feed(seat),
            "event": match.legal(seat)[:3],
        }
        for part, values in {**parts, "outcome": [match.outcome] * bool(match.outcome)}.items():
            check = validator(match.game, part)
            for value in values:
                check.validate(to_data(value))


@pytest.mark.parametrize("name", ["solved", "play-off"])
def test_the_schema_is_sound_and_fits_a_finished_match(name):
    match = case(name)
    Draft202012Validator.check_schema(records.schema(match.game))
    validator(match.game, "report").validate(to_data(match.feed()[-1]))


@pytest.mark.parametrize(
    ("part", "wrong"),
    [
        ("event", {"type": "run"}),
        ("event", {"type": "run", "hat": True}),
        ("event", {"type": "run", "hat": 1, "seat": 2}),
        ("event", {"type": "ask", "item": "fish"}),
        ("report", {"type": "hat_moved", "hat": 1, "to": 2}),
        ("view", {**to_data(case("play-off").view()), "phase": "napping"}),
        ("outcome", {"winners": ["1"], "reason": "most-cheese"}),
        (None, {**json.loads(case("play-off").dumps()), "format": 2}),
        (None, {**json.loads(case("play-off").dumps()), "variants": [{"name": "moved-hats"}]}),
    ],
)
def test_the_schema_refuses_wrong_data(part, wrong):
    assert not validator(create("black-cat"), part).is_valid(wrong)


def test_the_schema_has_snapshots_refusals_and_named_types():
    match = case("solved")
    named = records.schema(match.game)["$defs"]
    validator(match.game, "snapshot").validate(to_data(match.snapshot(0)))
    refusal = match.game.check(match.state, 0, match.entries[0].event)
    validator(match.game, "refusal").validate(to_data(refusal))
    validator(match.game, "GiveEvent").validate({"type": "give", "target": 1, "card": "7H"})
    assert not validator(match.game, "GiveEvent").is_valid({"type": "draw"})
    assert len(named["Card"]["enum"]) == 52
    assert not validator(match.game, "outcome").is_valid({**to_data(match.outcome), "reason": "x"})
    limited = records.schema(create("blame-the-cat", variants=["turn-limit=9"]))["$defs"]
    assert limited["Reason"]["enum"] == [*named["Reason"]["enum"], "turn-limit"]
    assert "Reason" not in records.schema(KuhnPoker())["$defs"]


@pytest.mark.parametrize("name", ["black-cat", "blame-the-cat"])
def test_the_command_makes_random_vectors_that_repeat_with_their_seed(name):
    def made(seed):
        words = ["vectors", name, "--count", "6", "--seed", seed, "--json"]
        return json.loads(CliRunner().invoke(main, words).stdout)["vectors"]

    some = made("1")
    assert some == made("1") != made("2")
    assert all(map(holds, some))
    assert len({json.dumps(each["record"]["variants"]) for each in some}) > 1
    assert all(each["expect"]["refusals"] for each in some)


def corners(rule):
    (path,) = ROOT.glob(f"conformance/*/{rule}-corners.json")
    for vector in json.loads(path.read_text())["vectors"]:
        yield vector["record"], vector["expect"], vector["expect"]["views"]["spectator"]


def refused(rule, type):
    for record, expect, view in corners(rule):
        for each in expect["refusals"]:
            if each["event"]["type"] == type:
                yield record, view, each


def test_a_vector_has_an_eaten_mouse_run_in_the_play_off():
    rules = {each["rule"] for _, view, each in refused("BC-V3", "run") if view["round"] == 5}
    assert {"BC-14", "BC-V3", "BC-8"} <= rules


def test_the_vectors_move_a_hat_from_and_to_each_place_that_fewer_hats_takes_away():
    moves = [(view["hats"], each["event"]) for _, view, each in refused("BC-V2", "move")]
    for field in "hat", "to":
        assert {(3, 3), (3, 4), (4, 4)} <= {(hats, event[field]) for hats, event in moves}


@pytest.mark.parametrize("rule", ["BTC-V1", "BTC-V2", "BTC-V3", "BTC-V4"])
def test_the_vectors_spoil_each_end_of_the_cats_accusation_with_a_card_that_it_holds(rule):
    odd = set()
    for record, _, each in refused(rule, "accuse"):
        cards = each["event"]["cards"]
        match = Match.loads(json.dumps(record), auto_chance=False)
        if each["by"] in match.to_act and each["by"] != "chance" and len(set(cards)) == 3:
            is_held = set(cards) <= set(to_data(match.view(each["by"]).hand))
            if is_held and match.state.phase == "cat_turn":
                odd.add((cards[0][-1] == cards[1][-1], cards[1][-1] == cards[2][-1]))
    assert {(True, False), (False, True)} <= odd


def test_a_vector_refuses_a_pass_to_a_seat_that_can_only_draw_by_reshuffling():
    assert any(
        view["pile"] == 0
        and expect["legal"] == {str(view["turn"]): [{"type": "draw"}]}
        and {"by": view["turn"], "event": {"type": "pass"}, "rule": "BTC-12"} in expect["refusals"]
        for _, expect, view in corners("BTC-V2")
    )


def test_a_vector_counts_a_pass_as_a_turn():
    assert any(
        view["turns_left"] < 90 and {"type": "pass"} in [e["event"] for e in record["events"]]
        for record, _, view in corners("BTC-V4")
    )
