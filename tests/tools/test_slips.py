"""The slips that authors make, and the lines that say when one is meant."""

import warnings

import numpy
import pytest
import slips
from attrs import evolve, frozen
from little import DEALING, ENGINE, FIRST, OVER, SEALED, SECOND, Deal, Gem, Go, little

from tabletop_rules import Match, core
from tabletop_rules.core import ChartError, Hidden, Pile, Private, Public, auto, guard, move, on
from tabletop_rules.verify.testing import Fault, check_game


@frozen
class Table(core.Table):
    hand: Private[Pile[Gem]] = (Pile(), Pile())
    bag: Hidden[Pile[Gem]] = Pile(Gem)
    shown: Public[Pile[Gem]] = Pile()
    top: Public[Gem | None] = None
    flag: Public[bool] = False


@frozen
class Vote(core.Event):
    yes: bool


@frozen
class Tally(core.Table):
    ayes: Public[int] = 0


@frozen
class Counted(core.Report):
    ayes: int


@frozen
class Stay(core.Event):
    secret = False


@frozen
class Numbers(core.Table):
    hand: Private[Pile[int]] = (Pile(), Pile())
    bag: Hidden[Pile[int]] = Pile(range(4))
    leader: Public[int] = 3


@frozen
class Give(core.Event):
    card: int


@frozen
class Found(core.Report):
    gem: Gem


DEAL = on(DEALING, Deal).moving("bag", to="hand").to(FIRST)
GO = on(FIRST, Go)


def game(*rows, **members):
    return little(Table(), DEAL, *rows, seats=2, **members)


def has_ruby(rules, table):
    return Gem.RUBY in table.hand[0]


def tell(rules, table, seat, event):
    return evolve(table, flag=has_ruby(rules, table))


def burn(rules, table, seat, event):
    return evolve(table, hand=(Pile(), Pile()))


def problem(game):
    with pytest.raises(Fault) as caught:
        check_game(game, examples=10)
    assert Match.loads(caught.value.record, game=type(game), auto_chance=False).game == game
    return caught.value.problem


def is_sound(game):
    with warnings.catch_warnings(action="error"):
        check_game(game, examples=10)
    return True


@pytest.mark.parametrize(
    ("row", "call", "name"),
    [
        (GO.do(tell).to(OVER), "reveals", "flag"),
        (GO.to(OVER, when=has_ruby).to(SECOND), "reveals", "phase"),
        (GO.do(burn).to(OVER), "uses_up", "hand"),
        (GO.do(lambda r, t, s, e: evolve(t, shown=Pile([Gem.JADE]))).to(OVER), "makes", "shown"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_the_line_that_the_kit_gives_is_the_one_that_mends(row, call, name):
    more = [on(SECOND, Go).to(OVER)] if len(row.branches) > 1 else []
    said = problem(game(row, *more))
    assert ("'first, go'" in said, f'.{call}("{name}")' in said) == (True, True)
    assert is_sound(game(getattr(row, call)(name), *more))


def test_revealing_one_field_excuses_no_other():
    def both(rules, table, seat, event):
        return evolve(tell(rules, table, seat, event), top=table.bag[0])

    assert 'reveals("top")' in problem(game(GO.do(both).reveals("flag").to(OVER)))


def test_what_follows_from_pieces_in_sight_or_from_a_revealed_field_is_no_leak():
    def show(rules, table, seat, event):
        return move(tell(rules, table, seat, event), ("hand", 0), "shown")

    def peek(rules, table, seat, event, viewer):
        return {("hand", 0): table.hand[0]}

    branching = GO.do(tell).reveals("flag").to(OVER, when=lambda r, t: t.flag).to(SECOND)
    assert is_sound(game(GO.do(show).to(OVER)))
    assert is_sound(game(GO.shows(peek).do(tell).to(OVER)))
    assert is_sound(game(branching, on(SECOND, Go).to(OVER)))


def test_a_piece_may_lie_in_a_field_that_is_no_pile():
    def turn_up(rules, table, seat, event):
        return evolve(table, hand=(Pile(), Pile()), top=table.hand[0][0])

    def put_back(rules, table, seat, event):
        return evolve(table, bag=table.bag + [table.top], top=None)  # noqa: RUF005

    up = GO.do(turn_up).reveals("top").to(SECOND)
    assert is_sound(game(up, on(SECOND, Go).do(put_back).to(OVER)))


def test_a_step_of_the_engines_is_named_for_its_own_leak():
    rows = GO.to(ENGINE), auto(ENGINE, lambda r, t: tell(r, t, 0, None)).to(OVER)
    assert "The row 'engine, auto' makes 'flag'" in problem(game(*rows))


def test_a_report_that_tells_sealed_votes_apart_is_a_leak_though_their_sum_is_revealed():
    def count(rules, table, seat, vote):
        return evolve(table, ayes=table.ayes + vote.yes)

    def make_reports(self, step, viewer):
        return [Counted(step.after.table.ayes)]

    row = on(SEALED, Vote).do(count).reveals("ayes").to(OVER)
    assert is_sound(little(Tally(), row))
    assert "'reports'" in problem(
        little(Tally(), row, make_reports=make_reports, report_types=[Counted])
    )


@pytest.mark.parametrize("row", [GO.reveals("flagg"), GO.uses_up("flag"), GO.makes("nothing")])
def test_a_field_that_is_not_there_is_refused_with_those_that_are(row):
    with pytest.raises(ChartError, match=r"'first, go' .* none of: hand, bag, shown"):
        game(row.to(OVER))


@pytest.mark.parametrize(("answer", "mend"), [(None, "return missing"), (0, "bool"), ("x", "bool")])
def test_a_guard_or_condition_that_gives_no_boolean_is_an_error_in_ordinary_play(answer, mend):
    looking = guard("R", "No.", name="looks")(lambda r, table, s, e: table.flag or answer)
    blind = guard("R", "No.", name="blind")(lambda *_: answer)
    for row, whose in [
        (GO.given(looking).to(OVER), "guard 'looks'"),
        (GO.given(blind).to(OVER), "guard 'blind'"),
        (GO.to(OVER, when=lambda r, t: answer).to(FIRST), "condition 'to over'"),
    ]:
        with pytest.raises(ChartError, match=f"{whose} of the row 'first, go' returns .*{mend}"):
            Match(game(row)).play(0, Go())
        if row.guards:
            with pytest.raises(ChartError, match=whose):
                Match(game(row)).legal(0)


def test_numpys_booleans_will_do():
    never = guard("R", "No.")(lambda r, table, s, e: numpy.bool_(table.flag))
    assert Match(game(GO.given(never).to(OVER))).legal(0) == ()
    assert Match(game(GO.to(OVER, when=lambda r, t: numpy.True_).to(FIRST))).play(0, Go())


def test_what_no_game_reaches_is_named_unless_it_is_said_to_be_rare():
    is_flagged = guard("R", "No.", name="is_flagged")(lambda r, table, s, e: table.flag)
    stay = on(FIRST, Stay).given(is_flagged).to(OVER)
    branching = GO.to(SECOND, when=lambda r, t: t.flag).to(OVER)
    assert "The guard 'is_flagged' (R) of the row 'first, stay' never passed" in problem(
        game(GO.to(OVER), stay)
    )
    assert "'first, go [to second] -> second'" in problem(game(branching, on(SECOND, Go).to(OVER)))
    assert "stuck" in problem(game(stay))
    assert "refused by 'is_flagged' (R)" in problem(game(stay))
    assert is_sound(game(GO.to(OVER), stay.rare()))


def test_with_options_an_unreached_row_and_its_rule_are_only_warned_of():
    @frozen
    class Rules(core.Rules):
        extra: bool = False

    extra = core.Phase("extra", lambda rules, table: (0,), "X")

    class Optional(core.SimpleGame[Table, Rules]):
        name, seat_range = "optional", range(2, 3)
        chart = core.Chart(
            GO.to(extra, when=lambda rules, table: rules.extra).to(OVER),
            on(extra, Go).to(OVER),
            rulebook={"R": "The rule.", "X": "One more turn."},
        )

        def make_outcome(self, table):
            return core.Outcome((), "done")

    with pytest.warns(UserWarning, match="No game") as warned:
        check_game(Optional(), examples=2)
    assert [str(each.message).partition(".")[0] for each in warned][1:] == [
        "No game took the row 'extra, go'",
        "No game reached the rule X",
    ]


def test_a_bare_pile_for_all_seats_is_told_its_mend():
    row = GO.do(lambda r, t, s, e: evolve(t, hand=t.hand[0])).to(OVER)
    assert "Make it a tuple, such as (Pile(),) * self.seats" in problem(game(row))


def test_a_pile_that_does_not_say_what_it_holds_is_named():
    @frozen
    class Vague(core.Table):
        bag: Hidden[Pile] = Pile()

    assert "'bag' is a bare Pile" in problem(little(Vague(), GO.to(OVER)))


def test_a_guard_or_a_turn_that_looks_at_a_secret_is_named():
    peeks = guard("R", "No.", name="peeks")(lambda r, table, s, e: has_ruby(r, table))
    rows = on(SECOND, Go), on(SECOND, Stay).given(peeks)
    said = problem(game(GO.to(SECOND), *[row.to(OVER) for row in rows]))
    assert "the guard 'peeks' of the row 'second, stay' looks at" in said
    by_ruby = core.Phase("by_ruby", lambda rules, table: (int(has_ruby(rules, table)),), "R")
    said = problem(game(GO.to(by_ruby), on(by_ruby, Go).to(OVER)))
    assert "Keep the turn in a Public field" in said


def test_a_revealed_seat_is_not_taken_for_the_card_of_that_number():
    def lead(rules, table, seat, event):
        return evolve(table, leader=int(table.hand[0][0] > 1))

    deal = on(DEALING, Give).moving("bag", to="hand").to(FIRST)
    assert is_sound(little(Numbers(), deal, GO.do(lead).reveals("leader").to(OVER), seats=2))


def test_a_row_that_reveals_a_field_may_not_report_a_secret_unless_it_reveals_reports_too():
    def make_reports(self, step, viewer):
        return [Found(step.after.table.hand[0][0])] if isinstance(step.event, Go) else []

    members = {"make_reports": make_reports, "report_types": [Found]}
    assert "report" in problem(game(GO.do(tell).reveals("flag").to(OVER), **members))
    assert is_sound(game(GO.do(tell).reveals("flag", "reports").to(OVER), **members))


def test_an_outcome_that_is_not_returned_is_an_error_at_the_end():
    match = Match(game(GO.to(OVER), make_outcome=lambda self, table: None))
    with pytest.raises(ChartError, match="Is a return missing"):
        match.play(0, Go()), match.outcome


@pytest.mark.slow
@pytest.mark.parametrize("number", range(len(slips.KINDS)), ids=[k.__name__ for k in slips.KINDS])
def test_each_kind_of_slip_is_caught_in_kuhn_poker(number):
    result, *_ = slips.tried("kuhn_poker", number)
    assert result == "fails"
