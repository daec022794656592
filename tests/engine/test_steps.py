"""Each step is worked out once, and a record can be stepped through."""

import pytest
from support import case, played_out, racing, worked_out

from tabletop_rules import Match, UsageError
from tabletop_rules.machines.black_cat import BlackCat, Ran, Run
from tabletop_rules.machines.blame_the_cat import BlameTheCat


def viewers(match):
    return [None, *range(match.game.seats)]


@pytest.mark.parametrize("game", [BlackCat(5), BlameTheCat()])
def test_a_played_event_is_worked_out_once_however_many_read_their_feeds(game):
    with worked_out(game) as events:
        match = played_out(game)
        for viewer in viewers(match):
            assert match.snapshot(viewer, 0).feed[-1].type == "ended"
    assert events == [entry.event for entry in match.entries]


def test_the_feeds_of_a_loaded_match_cost_one_replay_and_follow_on_with_what_is_played():
    whole = racing()
    match = Match.loads(whole.dumps())
    loaded = [entry.event for entry in match.entries]
    whole.play(1, Run(0))
    with worked_out(match.game) as events:
        match.play(1, Run(0))
        for viewer in viewers(match):
            assert match.feed(viewer) == whole.feed(viewer)
    assert events == [Run(0), *loaded]


def test_the_steps_of_the_latest_decision_are_at_hand():
    match = racing()
    match.play(2, Run(3))
    match.play(1, Run(3))
    with worked_out(match.game) as events:
        first, second = match.steps(5)
        assert match.game.reports_of(first) == (Ran(2, 3, on_top=True),)
        assert match.steps(7) == match.steps(10**30) == ()
    assert (events, second.after) == ([], match.state)


@pytest.mark.parametrize("name", ["solved", "play-off"])
def test_stepping_back_gives_each_seat_the_view_and_reports_that_it_had_then(name):
    match = case(name)
    game, steps = match.game, match.steps()
    for at in reversed(range(len(steps))):
        before, after = case(name, at), case(name, at + 1)
        assert match.steps(at) == steps[at:]
        for viewer in viewers(match):
            assert game.view(steps[at].before, viewer) == before.view(viewer)
            assert game.view(steps[at].after, viewer) == after.view(viewer)
            assert game.reports_of(steps[at], viewer) == after.feed(
                viewer, len(before.feed(viewer))
            )


def test_a_step_in_the_middle_of_the_deal_invents_no_cards():
    match = Match(BlameTheCat())
    assert match.game.view(match.steps()[0].after, 0).hand_sizes == (0, 0, 0, 0)
    with pytest.raises(UsageError, match="0 to 3"):
        match.game.reports_of(match.steps()[0], 4)


def test_reports_that_raise_leave_the_match_as_it_was(monkeypatch):
    match = Match(BlameTheCat())
    before = match.dumps(), match.feed(), match.steps()
    monkeypatch.setattr(BlameTheCat, "make_reports", lambda _, step, seat: 1 / 0 if seat else ())
    with pytest.raises(ZeroDivisionError):
        match.play(0, match.legal(0)[0])
    monkeypatch.undo()
    assert (match.dumps(), match.feed(), match.steps()) == before


def test_a_matchs_generator_repeats_with_the_seed_and_moves_on_with_the_record():
    match, twin = racing(seed=1), racing(seed=1)
    assert match.rng().random() == twin.rng().random() != racing(seed=2).rng().random()
    twin.play(1, Run(0))
    assert match.rng().random() != twin.rng().random()
