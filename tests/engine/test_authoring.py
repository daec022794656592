"""Options, generic base classes, variants' hooks, and the errors for an author's slips."""

import json
import pickle
import types
from collections.abc import Callable
from typing import Annotated, Generic, TypeVar

import pytest
from attrs import evolve, frozen
from click.testing import CliRunner
from goofspiel import Flip, Goofspiel
from house_rule import THINKING, SecondThoughts, Switch
from little import FIRST, OVER, Go
from own_views.kuhn import Deal, KuhnPoker
from support import ROOT, dealt, edited, played_out

from tabletop_rules import Match, RecordError, UsageError, core, create, records
from tabletop_rules.cli import main
from tabletop_rules.core import Chart, ChartError, Ended, Outcome, Played, Variant, guard, on
from tabletop_rules.hosting import Rooms
from tabletop_rules.machines import blame_the_cat as btc
from tabletop_rules.machines.black_cat import MEMORISING, BlackCat

R = TypeVar("R", bound=core.Rules)
T = TypeVar("T", bound=core.Table)


def test_an_option_is_part_of_the_game_and_of_its_record():
    game = Goofspiel(2, cards=3)
    assert game == create("goofspiel", options={"cards": 3}, extra=[Goofspiel]) != Goofspiel(2)
    assert (pickle.loads(pickle.dumps(game)), game.options) == (game, {"cards": 3})
    assert repr(game) == "Goofspiel(seats=2, variants=[], cards=3)"
    saved = played_out(game).dumps()
    assert (json.loads(saved)["format"], json.loads(saved)["options"]) == (2, {"cards": 3})
    assert Match.loads(saved, game=Goofspiel).dumps() == saved
    assert json.loads(Match(Goofspiel(cards=13)).dumps())["format"] == 1


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"cards": 0}, "cards is 1 to 52, not 0"),
        ({"cards": "3"}, "expected a whole number"),
        ({"cards": True}, "expected a whole number"),
        ({"seats": 3}, "not an option of goofspiel; use one of cards"),
        ([3], "given by name"),
    ],
)
def test_a_wrong_option_is_refused_in_a_call_and_in_a_record(options, problem):
    with pytest.raises(UsageError, match=problem):
        create("goofspiel", options=options, extra=[Goofspiel])
    with pytest.raises(RecordError, match=f"options: .*{problem}"):
        Match.loads(edited(Match(Goofspiel(cards=3)).dumps(), options=options), game=Goofspiel)


def test_format_1_and_a_game_with_no_options_take_none():
    with pytest.raises(RecordError, match="unknown key 'options'"):
        Match.loads(edited(Match(Goofspiel(cards=3)).dumps(), format=1), game=Goofspiel)
    with pytest.raises(UsageError, match="it has none"):
        create("black-cat", options={"hats": 3})
    with pytest.raises(UsageError, match="it has none"):
        BlackCat(options={"hats": 3})


def test_the_command_line_lists_and_takes_options():
    def run(*words):
        return CliRunner().invoke(main, [*words, "--load", str(ROOT / "examples/goofspiel.py")])

    assert "Options: cards=13" in run("games").output
    assert (
        json.loads(run("explore", "goofspiel", "--option", "cards=1", "--json").stdout)["states"]
        == 4
    )
    assert run("play", "goofspiel", "--option", "cards").exit_code == 2


def test_a_generic_base_class_works():
    @frozen
    class Mine(core.Table):
        pass

    class Base(core.Game[core.Rules, T, core.Event, core.View, Outcome], Generic[T]):
        seat_range = range(1, 2)
        chart = Chart(on(FIRST, Go).to(OVER), rulebook={"R": "The rule."})

        def make_view(self, state, seat):
            return core.View()

        def make_outcome(self, table):
            return Outcome((0,), "done")

    class Open(core.Game[R, T, core.Event, core.View, Outcome]):
        pass

    class Own(Base[Mine]):
        name = "own"

        def make_table(self):
            return Mine()

    @frozen
    class Rules(core.Rules):
        rounds: int = 4

    members = {key: getattr(Own, key) for key in dir(Own) if key.startswith("make_")}
    members |= {"name": "other", "seat_range": Own.seat_range, "chart": Own.chart}

    class Filled(Open[Rules, Mine]):
        pass

    assert played_out(Own()).outcome
    assert type("Other", (Filled,), members)().rules == Rules(1)


def test_a_variant_that_guards_a_row_of_a_later_one_saves_and_loads():
    @frozen
    class Near(Variant):
        name, game = "near", BlackCat

        def rechart(self, chart):
            chart.add_guard(THINKING, Switch, guard("BC-8", "Too far.")(lambda *_: True))

    match = played_out(BlackCat(3, [SecondThoughts(), Near()]))
    assert Match.loads(match.dumps(), extra=[Near, SecondThoughts]).state == match.state


@pytest.mark.parametrize(("base", "taken"), [(BlackCat, "cheese"), (btc.BlameTheCat, "turn")])
def test_a_variant_cannot_overwrite_a_field_of_the_view(base, taken):
    extra = frozen(type("Extra", (), {"__annotations__": {taken: int}}))

    @frozen
    class Clashing(Variant):
        name, game = "clashing", base

        def make_view(self, rules, table, seat):
            return extra(1)

    with pytest.raises(ChartError, match=f"already has a field '{taken}'"):
        base(variants=[Clashing()])


def test_a_variant_changes_the_first_table_the_payoffs_and_the_chance_events():
    @frozen
    class HighStakes(Variant):
        name, game, payoff_bounds, payoff_sum = "high", KuhnPoker, (-20, 20), 0

        def make_table(self, rules, table):
            return evolve(table, cards=("K",))

        def make_payoffs(self, rules, table, outcome, payoffs):
            return [10 * payoff for payoff in payoffs]

        def make_encoding(self, rules, encoding):
            return evolve(encoding, chance_events=(*encoding.chance_events, Deal("A")))

    game = KuhnPoker(variants=[HighStakes()])
    match = played_out(game)
    assert (match.view(0).card, abs(game.payoffs(match.state)[0]) in (10, 20)) == ("K", True)
    assert (game.payoff_bounds, KuhnPoker().payoff_bounds) == ((-20, 20), (-2, 2))
    assert game.encoding().chance_events[-1] == Deal("A")


def test_a_variant_refuses_a_seat_count_in_a_call_and_in_a_lobby():
    @frozen
    class Cosy(Variant):
        name, game, seat_range = "cosy", BlackCat, range(4, 6)

    assert BlackCat(variants=[Cosy()]).seats == 4
    with pytest.raises(UsageError, match="black-cat with 'cosy' takes 4 to 5 seats, not 3"):
        BlackCat(3, [Cosy()])
    with Rooms("sqlite://", games=["black-cat", Cosy]).lock("r") as room:
        room.open("u", "Ann", "black-cat")
        for _ in range(5):
            room.add_bot("u")
        with pytest.raises(UsageError, match="at most 5 players"):
            room.set_variants("u", ["cosy"])


@pytest.mark.parametrize("old", [btc.trades_with_human, "trades_with_human"])
def test_a_guard_is_replaced_by_itself_or_by_its_name(old):
    @frozen
    class WithTheCat(Variant):
        name, game = "with-the-cat", btc.BlameTheCat

        def rechart(self, chart):
            chart.replace_guard(btc.HUMAN_TURN, btc.Trade, old)

    match = dealt("2C 3C", "2D 3D", "2S 3S", "2H 3H 4H 5H", variants=[WithTheCat()])
    assert btc.Trade(3, "2C") in match.legal(0)
    assert match.play(0, btc.Trade(3, "2C"))


def test_a_forgotten_frozen_is_named():
    class Jump(core.Event):
        far: int

    class Board(core.Table):
        stones: int = 3

    class Fussy(Variant):
        name, game = "fussy", BlackCat
        rounds: int

    class Forgetful(core.Game[core.Rules, Board, core.Event, core.View, Outcome]):
        name, seat_range, chart = "forgetful", range(1, 2), KuhnPoker.chart
        make_table = make_view = make_outcome = None

    slips = [lambda: Jump(1), lambda: on(FIRST, Jump), Forgetful, lambda: Fussy(rounds=1)]
    for slip in [*slips, lambda: create("black-cat", variants=["fussy=1"], extra=[Fussy])]:
        with pytest.raises(ChartError, match="needs @frozen"):
            slip()
    with pytest.raises(TypeError):
        Flip()


def test_a_flag_with_a_type_is_named():
    @frozen
    class Wave(core.Event):
        secret: bool = False

    with pytest.raises(ChartError, match="write 'secret = False'"):
        on(FIRST, Wave)
    with pytest.raises(ChartError, match="write 'secret = False'"):

        @frozen
        class Point(core.Event):
            secret: bool = False
            at: int


def test_setting_report_types_keeps_the_engines_own():
    @frozen
    class Cheered(core.Report):
        pass

    class Loud(KuhnPoker):
        report_types = (Cheered,)

    assert set(Loud().report_types) == {Cheered, Ended, Played, core.Changed}


@frozen
class Numbers(core.Rules):
    stones: Annotated[int, range(1, 20)] = 10
    misere: bool = False
    most: core.Fixed[int] = 3
    pay: Callable[[int], int] = abs


@frozen
class Heap(core.Table):
    hand: core.Private[core.Pile[int]]
    heap: core.Public[core.Pile[int]]


class Plain(core.Game[Numbers, Heap, core.Event, core.View, Outcome]):
    name, seat_range = "plain", range(2, 4)
    chart = Chart(on(FIRST, Go).to(OVER), rulebook={"R": "The rule."})

    def make_outcome(self, table):
        return Outcome((), "done")


def test_an_option_is_a_field_of_the_rules_with_a_default_unless_fixed_or_a_function():
    game = Plain(stones=4)
    assert (game.options, game.rules.stones) == ({"stones": 4, "misere": False}, 4)
    assert game == Plain(options={"stones": 4}) == pickle.loads(pickle.dumps(game))
    assert Match.loads(Match(game).dumps(), game=Plain).game == game
    for name in ("most", "pay"):
        with pytest.raises(UsageError, match="use one of stones, misere"):
            Plain(**{name: 1})


def test_a_game_with_an_init_has_the_options_that_it_takes():
    class Own(Plain):
        def __init__(self, seats=None, variants=(), *, stones=7):
            super().__init__(seats, variants, options={"stones": stones})

    assert create("plain", extra=[Own]).options == {"stones": 7}
    assert json.loads(Match(Own(stones=10)).dumps())["options"] == {"stones": 10}


def test_every_hook_but_the_outcome_is_derived_for_any_game():
    game = Plain(3)
    assert game.initial().table == Heap((core.Pile(),) * 3, core.Pile())
    assert Match(game).view(0).table == game.initial().table
    assert "table" in records.schema(game)["$defs"]["view"]["properties"]


def test_what_cannot_be_derived_is_named():
    @frozen
    class Score(core.Table):
        score: core.Public[int]

    @frozen
    class Own(core.View):
        score: int

    def made(table, view):
        base = core.Game[core.Rules, table, core.Event, view, Outcome]
        members = {key: vars(Plain)[key] for key in ("name", "seat_range", "chart", "make_outcome")}
        return types.new_class("Made", (base,), exec_body=lambda body: body.update(members))()

    with pytest.raises(ChartError, match=r"Give Score\.score a default, or write make_table"):
        made(Score, core.View).initial()
    with pytest.raises(ChartError, match="needs make_view"):
        made(Score, Own)


@frozen
class Wave(core.Event):
    at: core.SeatNumber


@frozen
class Roll(core.Event):
    pips: Annotated[int, range(1, 4)]


@frozen
class Waving(Variant):
    name, game = "waving", BlackCat

    def rechart(self, chart):
        rolling = core.Phase("rolling", core.chance, "BC-1")
        chart.add(on(MEMORISING, Wave).to(rolling))
        chart.add(on(rolling, Roll).to(MEMORISING))


def test_a_variants_events_and_its_chance_reach_the_encoding_with_no_hook():
    encoding = BlackCat(3, [Waving()]).encoding()
    assert encoding.events == (*BlackCat(3).encoding().events, Wave(0), Wave(1), Wave(2))
    assert encoding.chance_events == (Roll(1), Roll(2), Roll(3))
    assert BlackCat(3, [SecondThoughts()]).encoding().events[-5:] == tuple(map(Switch, range(5)))


@pytest.mark.parametrize("game", [Goofspiel(3, cards=4), BlackCat(3, [SecondThoughts()])], ids=repr)
def test_a_derived_encoding_can_be_pickled(game):
    match, encoding = played_out(game, max_events=9), game.encoding()
    seen = encoding.observe(match.view(1), match.feed(1))
    again = pickle.loads(pickle.dumps(encoding))
    assert (again.events, again.observe(match.view(1), match.feed(1))) == (encoding.events, seen)
