from fractions import Fraction
from itertools import product

import pytest
from attrs import frozen

from tabletop_rules import CHANCE, Match, TabletopError, Unsupported, core, text
from tabletop_rules.core import Chart, ChartError, Event, Phase, chance, guard, meets, nobody, on

BOOK = {"X-1": "One.", "X-2": "Two."}


@frozen
class Go(Event):
    pass


@frozen
class Pick(Event):
    number: int


def first(rules, table):
    return (0,)


def always(rules, table):
    return True


A, B, C = (Phase(name, first, "X-1") for name in "abc")
END = Phase("end", nobody, "X-2")
UNKNOWN = guard("X-9", "No.")(lambda rules, table, seat, event: True)


def picks(rules, table, seat):
    return [Pick(1), Pick(2)]


def game_of(*rows):
    class Small(core.Game[core.Rules, core.Table, Event, core.View, core.Outcome]):
        name = "small-game"
        seat_range = range(1, 3)
        chart = Chart(*rows, rulebook=BOOK)

        def make_table(self):
            return core.Table()

        def make_view(self, state, seat):
            return core.View()

        def make_outcome(self, table):
            return core.Outcome((0,), "done")

    return Small(2)


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        ([], "at least one row"),
        ([on(A, Go).to(END), on(A, Go).to(END)], "Two rows clash: both are for 'a, go'"),
        ([on(A, Go).to(END), on(B, Go).to(END)], "'b' cannot be reached"),
        ([on(A, Go).to(B, when=always).to(END)], "'b' cannot be left"),
        ([on(A, Go).to(B, when=always).to(END), on(B, Go).to(B)], "'b' cannot be left"),
        ([on(A, Go).to(B), on(B, Go).to(A)], "No ending can be reached from the phase 'a'"),
        ([on(A, Go)], "'a, go' has no last branch"),
        ([on(A, Go).to(END, when=always)], "'a, go' has no last branch"),
        ([on(A, Go).to(A).to(END)], "a branch after its last"),
        ([on(A, Go).given(UNKNOWN).to(END)], "row 'a, go' cites the unknown rule 'X-9'"),
        ([on(A, Go).last_resort("X-9", "No.").to(END)], "unknown rule 'X-9'"),
        ([on(A, Go).to(END), on(A, Pick).refuse("X-9", "No.")], "unknown rule 'X-9'"),
        ([on(Phase("a", first, "X-9"), Go).to(END)], "phase 'a' cites the unknown rule"),
        ([on(Phase("a", first, "X-1", event_rule="X-9"), Go).to(END)], "unknown rule 'X-9'"),
        ([on(Phase("a", first, "X-1", why_not=(UNKNOWN,)), Go).to(END)], "unknown rule 'X-9'"),
        ([on(A, Pick).to(END)], "needs candidates"),
        ([on(A, Go).to(END), on(END, Go).to(A)], "in which nobody acts"),
        ([on(A, Go).to(Phase("a", nobody, "X-1"))], "Two different phases are named 'a'"),
        ([on(A, Go).to(B), on(B, frozen(type("Go", (Event,), {}))).to(END)], "the type 'go'"),
    ],
)
def test_a_wrong_chart_fails_as_it_is_declared(rows, why):
    with pytest.raises(ChartError, match=why):
        Chart(*rows, rulebook=BOOK)


def test_a_step_runs_guards_in_order_then_the_effect_once_then_conditions():
    for method in ("apply", "trigger"):
        calls = []

        def noting(name, result, calls=calls):
            return lambda rules, table, *_: (
                calls.append(name) or (table if result is None else result)
            )

        guards = [guard("X-1", "No.")(noting(name, True)) for name in ("one", "two")]
        row = on(A, Go).given(*guards).do(noting("effect", None))
        row = row.to(A, when=noting("no", False)).to(END, when=noting("yes", True)).to(A)
        game = game_of(row)
        assert getattr(game, method)(game.initial(), 0, Go()).phase == "end"
        assert calls == ["one", "two", "effect", "no", "yes"]


def test_legal_skips_the_guards_that_candidates_meet_but_apply_runs_them():
    is_one = guard("X-2", "Pick 1 of {rules.seats}.")(lambda r, t, seat, pick: pick.number == 1)
    honest = game_of(on(A, Pick).given(is_one).among(picks).to(END))
    claims = meets(is_one)(lambda *arguments: picks(*arguments))
    boastful = game_of(on(A, Pick).given(is_one).among(claims).to(END))
    assert honest.legal(honest.initial(), 0) == (Pick(1),)
    assert boastful.legal(boastful.initial(), 0) == (Pick(1), Pick(2))
    assert str(boastful.check(boastful.initial(), 0, Pick(2))) == "Pick 1 of 2. (X-2)"


def test_a_refusal_names_the_first_thing_wrong():
    phase = Phase("a", first, "X-1", event_rule="X-2")
    game = game_of(on(phase, Go).to(END))
    state = game.initial()
    assert str(game.check(state, 1, Pick(1))) == "It is not your turn. (X-1)"
    assert str(game.check(state, CHANCE, Go())) == "It is not your turn. (X-1)"
    assert str(game.check(state, 0, Pick(1))) == "Not now: the next step is go. (X-2)"
    assert str(game.check(game.apply(state, 0, Go()), 7, Pick(1))) == "The game is over. (X-2)"
    for seat in (2, -1, False, 0.0, "0", "chance", None, []):
        assert str(game.check(state, seat, Go())) == "The seats are 0 to 1. (X-1)"
        assert game.legal(state, seat) == ()


def weighted(one, two):
    odds = {1: Fraction(one), 2: Fraction(two)}
    row = on(Phase("a", chance, "X-1"), Pick).among(picks)
    return game_of(row.weighted(lambda rules, table, pick: odds[pick.number]).to(END))


def test_chance_follows_uneven_odds():
    game = weighted("1/10", "9/10")
    assert dict(game.odds(game.initial())) == {Pick(1): Fraction(1, 10), Pick(2): Fraction(9, 10)}
    ones = sum(Match(game, seed=seed).entries[0].event == Pick(1) for seed in range(2000))
    assert 150 < ones < 250
    assert game.odds(Match(game).state) == ()


@pytest.mark.parametrize("odds", [("1/2", "1/3"), ("1/2", "2/3"), (0, 1), (-1, 2)])
def test_odds_must_be_positive_and_sum_to_one(odds):
    with pytest.raises(ChartError, match="sum to 1"):
        Match(weighted(*odds))


def test_an_effect_that_raises_changes_nothing():
    def explode(rules, table, seat, event):
        raise ZeroDivisionError

    rolling = Phase("rolling", chance, "X-1")
    match = Match(
        game_of(on(A, Go).to(rolling), on(rolling, Pick).among(picks).do(explode).to(END))
    )
    before = match.state, match.dumps(), match.prompt
    for _ in range(2):
        with pytest.raises(ZeroDivisionError):
            match.play(0, Go(), key="k")
    assert (match.state, match.dumps(), match.prompt) == before


def test_a_bare_game_gets_defaults_that_keep_its_events_secret():
    match = Match(game_of(on(A, Pick).among(picks).to(END)))
    assert (match.game.title, match.game.payoffs(match.state)) == ("Small game", (0, 0))
    assert text.hint(match, 0) == "Type 'pick 1' or 'pick 2'."
    match.play(0, text.parse(match, 0, " PICK  2"))
    told = [[text.describe(match, report) for report in match.feed(seat)] for seat in (0, 1)]
    assert [lines[0] for lines in told] == ["Player 1 picks 2.", "Player 1 picks."]
    assert told[0][1] == "Player 1 wins (done)."
    assert not match.game.symmetric
    with pytest.raises(Unsupported, match="make_encoding"):
        match.game.encoding()


def test_a_game_that_lacks_a_part_says_which():
    class Bare(core.Game):
        make_table = make_view = make_outcome = None

    with pytest.raises(TabletopError, match="set name, seat_range and chart"):
        Bare()


def test_the_default_stakes_run_from_0_to_1():
    assert game_of(on(A, Go).to(END)).payoff_bounds == (0, 1)


def test_a_phase_is_no_race_unless_it_says_so_by_keyword():
    assert not A.race
    with pytest.raises(TypeError):
        Phase("a", first, "X-1", True)


@pytest.mark.parametrize("passes", list(product([True, False], repeat=2)))
def test_an_event_with_no_fields_is_legal_only_if_it_passes_every_guard(passes):
    guards = [guard("X-1", "No.")(lambda *_, result=result: result) for result in passes]
    game = game_of(on(A, Go).given(*guards).to(END))
    assert game.legal(game.initial(), 0) == (Go(),) * all(passes)


def test_seat_0_is_told_to_wait_like_any_other():
    game = game_of(on(Phase("a", chance, "X-1"), Go).to(END))
    assert str(game.check(game.initial(), 0, Go())) == "It is not your turn. (X-1)"


def test_a_row_without_weights_keeps_its_even_share_beside_one_with_them():
    rolling, odds = Phase("a", chance, "X-1"), {1: Fraction(1, 6), 2: Fraction(1, 2)}
    uneven = on(rolling, Pick).among(picks).weighted(lambda r, t, pick: odds[pick.number])
    game = game_of(on(rolling, Go).to(END), uneven.to(END))
    assert [share for _, share in game.odds(game.initial())] == [Fraction(1, 3), *odds.values()]


def test_a_diagram_has_the_start_an_arrow_for_each_branch_and_the_endings():
    def high(rules, table):
        return True

    high.__name__ = "score: high"
    game = game_of(on(A, Go).to(B), on(B, Go).to(END, when=high).to(END))
    assert game.diagram().split("\n  ") == [
        "stateDiagram-v2",
        "[*] --> a",
        "a --> b: go",
        "b --> end: go [score: high]",
        "b --> end: go",
        "end --> [*]",
    ]


def test_the_transitions_machine_has_no_triggers_but_the_charts():
    assert list(game_of(on(A, Go).to(END)).machine().events) == ["go"]


@pytest.mark.parametrize("base", [Event, core.Game])
def test_a_mixin_hears_of_its_subclasses(base):
    heard = []

    class Registry:
        def __init_subclass__(cls):
            heard.append(cls)

    class Mine(base, Registry):
        pass

    assert heard == [Mine]
