"""Sealed phases, steps that need no event, groups, and the machine that a user gets."""

from itertools import permutations
from random import Random
from typing import Annotated

import pytest
from attrs import evolve, frozen
from cheat import Cheat
from goofspiel import Bid, Flip, Goofspiel
from little import ENGINE, FIRST, OVER, SEALED, SECOND, Go, little
from support import ROW, dealt, played_out, refused
from transitions import Machine, MachineError

from tabletop_rules import CHANCE, Match, core, text, to_data
from tabletop_rules.core import (
    Chart,
    ChartError,
    Choice,
    Chose,
    Group,
    Phase,
    Played,
    Public,
    Variant,
    auto,
    guard,
    nobody,
    on,
)
from tabletop_rules.live import Referee
from tabletop_rules.machines.black_cat import BlackCat, Cover, LayOut, Move
from tabletop_rules.machines.blame_the_cat import BlameTheCat
from tabletop_rules.verify import explore


@frozen
class Take(core.Event):
    secret = False
    count: Annotated[int, range(1, 4)]


@frozen
class Quit(core.Event):
    pass


@frozen
class Pot(core.Table):
    left: Public[int] = 3
    order: Public[tuple[int, ...]] = ()


@guard("R", "Too many.")
def enough(rules, table, seat, take):
    return take.count <= table.left


def take(rules, table, seat, event):
    return evolve(table, left=table.left - event.count, order=(*table.order, seat))


def empty(rules, table):
    return table.left <= 0


GRAB = little(Pot(), on(SEALED, Take).given(enough).do(take).to(OVER, when=empty).to(SEALED))


def test_sealed_events_are_checked_as_the_phase_opened_and_applied_in_seat_order():
    for order in permutations(range(3)):
        match = Match(GRAB)
        prompt = match.prompt
        for seat in order:
            match.play(seat, Take(3), prompt=prompt)
        assert (match.state.table, match.to_act) == (Pot(-6, (0, 1, 2)), ())
        taken = [Played(s, Take(3)) for s in range(3)]
        changes = [core.Changed("left", None, 3, -6), core.Changed("order", None, (), (0, 1, 2))]
        assert match.feed()[:-1] == (*map(Chose, order), *taken, *changes)


def test_until_the_last_has_chosen_the_others_learn_only_who_has():
    matches = [Match(GRAB, seed=1), Match(GRAB, seed=1)]
    for count, match in enumerate(matches, start=1):
        match.play(1, Take(count))
    for seat in (None, 0, 2):
        assert matches[0].snapshot(seat) == matches[1].snapshot(seat)
    match = Match.loads(matches[1].dumps(), game=type(GRAB))
    assert (match.to_act, match.view(1).extra(Choice).chosen) == ((0, 2), Take(2))
    assert to_data(match.view(1))["chosen"] == {"type": "take", "count": 2}
    assert text.describe(match, match.view(1)).endswith("Your choice: take 2.")
    assert match.game.check(match.state, 1, Take(1)).text == "You have already chosen."


def test_a_sample_keeps_a_seats_own_choice_and_varies_the_others():
    match, rng = Match(GRAB), Random(0)
    match.play(1, Take(2))

    def choices(seat):
        states = [GRAB.sample(match.view(seat), match.feed(seat), rng) for _ in range(40)]
        return {GRAB.view(state, 1).extra(Choice).chosen.count for state in states}

    assert (choices(1), choices(0)) == ({2}, {1, 2, 3})


def test_a_sealed_phase_that_follows_itself_has_a_new_prompt():
    game = little(Pot(9), *GRAB.chart.rows)
    match, prompts = Match(game), []
    for seat in (2, 0, 1, 0):
        prompts.append(match.prompt)
        match.play(seat, Take(1))
    assert len(set(prompts[:3])) == 1 != len(set(prompts))


def test_a_referee_waits_for_each_person_in_a_sealed_phase_on_one_clock():
    referee = Referee(Match(GRAB), {2: "random"}, now=0, deadline=10, pace=1)
    referee.submit(1, Take(1), 0.5)
    referee.advance(1)
    assert (referee.awaited, referee.time_left(1), referee.snapshot(0).feed) == (
        (0,),
        9,
        (Chose(1), Chose(2)),
    )
    assert referee.advance(10)[-1].seat == 0
    assert referee.match.outcome


def test_the_explorer_takes_sealed_choices_in_one_order():
    found = explore(GRAB)
    assert (found.states, found.untaken) == (1 + 3 + 9 + 7, ("sealed, take -> sealed",))


def test_a_step_with_no_event_is_in_no_record_and_no_state():
    match = played_out(Goofspiel(2, cards=3))
    assert [entry.event.type for entry in match.entries] == ["flip", "bid", "bid"] * 3
    assert "awarding" not in {step.after.phase for step in match.steps()}
    assert "auto" not in match.game.event_types


def test_a_game_can_begin_with_a_step_that_needs_no_event():
    game = little(Pot(), auto(ENGINE, lambda r, t: Pot(7)).to(FIRST), on(FIRST, Go).to(OVER))
    assert game.initial() == core.State("first", Pot(7))


def test_steps_that_never_end_are_an_error_that_changes_nothing():
    rows = on(FIRST, Go).to(ENGINE), auto(ENGINE).to(OVER, when=empty).to(ENGINE)
    match = Match(little(Pot(), *rows))
    with pytest.raises(ChartError, match="for ever"):
        match.play(0, Go())
    assert match.entries == ()


TURNS = Group("turns", FIRST, SECOND)
GROUPED = little(
    Pot(),
    on(FIRST, Take).do(take).to(SECOND),
    on(SECOND, Take).do(take).to(TURNS),
    on(TURNS, Quit).to(OVER),
    auto(TURNS).to(OVER, when=empty),
)


@pytest.mark.parametrize(
    "events", [[Take(3)], [Take(1), Take(2)], [Take(1)] * 3, [Quit()], [Take(1), Quit()]]
)
def test_each_phase_of_a_group_has_its_exits(events):
    match = Match(GROUPED)
    for event in events:
        match.play(match.to_act[0], event)
    assert match.outcome


def test_a_groups_exits_are_drawn_and_explored_once():
    assert [line.strip() for line in GROUPED.diagram().splitlines() if "turns" in line] == [
        "state turns {",
        "turns --> over: [empty]",
        "turns --> over: quit",
    ]
    assert explore(GROUPED).untaken == ()


def test_a_row_that_a_variant_adds_to_a_group_gets_its_exits():
    @frozen
    class Sweep(Variant):
        name, game = "sweep", type(GROUPED)

        def rechart(self, chart):
            chart.add(on(FIRST, Go).do(lambda *_: Pot(0)).to(SECOND))

    match = Match(type(GROUPED)(variants=[Sweep()]))
    match.play(0, Go())
    assert match.outcome


def test_an_event_outside_its_declared_values_is_refused():
    match = Match(GROUPED)
    assert match.legal(0) == (Take(1), Take(2), Take(3), Quit())
    assert refused(match, 0, Take(4)) == "R"


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ([auto(FIRST).to(OVER)], "go together"),
        ([on(ENGINE, Go).to(OVER)], "go together"),
        ([auto(ENGINE).given(enough).to(OVER)], "no event to refuse"),
        ([on(SEALED, Go).to(OVER), on(SEALED, Quit).to(SEALED)], "the same branches"),
        ([on(evolve(SEALED, race=True), Go).to(OVER)], "no race"),
        ([on(evolve(FIRST, default=Go), Go).to(OVER)], "Call its class"),
        ([on(FIRST, Go).to(OVER), auto(TURNS).to(OVER)], "needs a condition"),
        ([on(FIRST, Go).to(OVER), auto(Group("over", FIRST)).to(OVER, when=empty)], "names both"),
        ([on(FIRST, Bid).to(OVER)], "give 'card' a type that lists its values"),
    ],
)
def test_a_wrong_chart_says_why(rows, problem):
    with pytest.raises(ChartError, match=problem):
        Chart(*rows, rulebook={"R": "The rule."})


def test_a_diagram_gives_odd_names_an_id_and_lists_branches_as_they_are_tried():
    ends = [Phase(name, nobody, "R") for name in ("game-over", "game over", "state", "note")]
    row = on(FIRST, Go).to(ends[0], when=empty).to(ends[1], when=lambda rules, table: False)
    row = row.to(ends[0], when=enough.test).to(ends[2], when=empty).to(ends[3])
    assert little(Pot(), row).diagram().split("\n  ")[1:11] == [
        'state "game-over" as phase_game_over',
        'state "game over" as phase_game_over_',
        'state "state" as phase_state',
        'state "note" as phase_note',
        "[*] --> first",
        "first --> phase_game_over: go [empty]",
        "first --> phase_game_over_: go [to game over]",
        "first --> phase_game_over: go [enough]",
        "first --> phase_state: go [empty]",
        "first --> phase_note: go",
    ]


def test_a_users_machine_bears_the_charts_names():
    machine = BlameTheCat().machine()
    assert (isinstance(machine, Machine), machine.state) == (True, "setting_aside")
    assert list(machine.states) == list(BlameTheCat.chart.phases)
    assert machine.get_triggers("human_turn") == ["draw", "trade", "accuse", "pass"]
    (trade,) = machine.get_transitions("trade")
    assert [each.func for each in trade.conditions][1:] == [
        "trades_with_human",
        "trades_own_card",
        "partner_has_card",
    ]


def test_its_may_checks_change_nothing_and_its_callbacks_see_the_table():
    seen, game = [], BlackCat()
    machine, other = game.machine(), game.machine()
    machine.on_enter_asking(lambda *_, **__: seen.append(machine.position.table.moves_left))
    machine.on_exit_memorising(lambda *_, **__: seen.append(machine.position.phase))
    checks = machine.may_lay_out(), machine.may_lay_out(1), machine.may_lay_out(0, row=ROW[1:])
    assert (checks, machine.may_cover()) == ((True, False, False), False)
    assert machine.lay_out(0, LayOut(ROW[1:])) is False
    with pytest.raises(MachineError):
        machine.cover(0, Cover())
    assert machine.position == game.initial()
    assert machine.lay_out(0, row=ROW)
    assert machine.cover()
    assert machine.move(0, Move(0, 1))
    assert not machine.may_move(0, hat=1, to=3)  # BC-6
    assert (machine.may_move(0, hat=1), machine.may_move(0, hat=2)) == (False, True)
    assert machine.move(0, 2, 3)
    assert (seen, machine.is_asking(), other.state) == (["memorising", 0], True, "laying_out")


def test_a_users_machine_offers_a_last_resort_only_as_one():
    state = dealt("2C 3C", "2D 3D", "2S 3S", "2H 3H 4H 5H").state
    machine = BlameTheCat().machine(state)
    assert (machine.may_draw(), machine.may_pass(), machine.trigger("pass")) == (True, False, False)


@pytest.mark.parametrize(
    "game", [BlackCat(), BlameTheCat(), Goofspiel(3, cards=3), Cheat()], ids=repr
)
def test_a_users_machine_plays_as_the_game_does(game):
    machine = game.machine()
    for step in played_out(game, max_events=100).steps():
        assert machine.trigger(step.event.type, step.seat, step.event)
        assert (machine.position, machine.state) == (step.after, step.after.phase)


def test_it_enters_a_phase_that_needs_no_event_and_leaves_a_sealed_one_once():
    entered = []
    machine = Goofspiel(2, cards=2).machine(
        send_event=True, before_state_change=lambda data: entered.append(data.transition.dest)
    )
    for seat, event in [(CHANCE, Flip(1)), (1, Bid(1)), (0, Bid(2))]:
        machine.trigger(event.type, seat, event)
    assert entered == ["bidding", None, "awarding", "flipping"]
