import copy
import gc
import json
import logging
import os
import pickle
import random
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import pytest
import transitions
from support import ROW, ask_for_bacon, edited, laid_out, played_out, python, racing

from tabletop_rules import CHANCE, IllegalEvent, Match, StalePrompt, UsageError, bots, text, to_data
from tabletop_rules.machines.black_cat import (
    SEARCHING,
    BlackCat,
    Cover,
    LayOut,
    Lift,
    Move,
    Ran,
    Run,
)
from tabletop_rules.machines.blame_the_cat import BlameTheCat, Draw


def human_to_draw(**options):
    match = Match(BlameTheCat(), seed=987654321, **options)
    while Draw() not in match.legal(match.to_act[0]):
        match.play(match.to_act[0], match.legal(match.to_act[0])[0])
    return match


def test_every_event_goes_through_the_transitions_machine(monkeypatch):
    triggered, trigger = [], transitions.Event.trigger

    def spy(self, *arguments):
        triggered.append((self.name, self.machine.auto_transitions))
        return trigger(self, *arguments)

    monkeypatch.setattr(transitions.Event, "trigger", spy)
    match = played_out(BlameTheCat())
    assert triggered == [(entry.event.type, False) for entry in match.entries]


def test_a_key_plays_once_even_after_a_reload():
    match = racing()
    assert match.play(1, Run(0), key="k") is True
    for again in (match, Match.loads(match.dumps())):
        assert again.play(1, Run(0), key="k", prompt="stale") is False
        with pytest.raises(ValueError, match="another event"):
            again.play(1, Run(1), key="k")
        assert again.play(2, Run(0), key="k") is True


def test_a_refused_event_does_not_use_up_its_key():
    match = racing()
    with pytest.raises(IllegalEvent):
        match.play(1, Run(9), key="k")
    assert match.play(1, Run(0), key="k")


def test_two_mice_run_on_one_prompt_and_both_count():
    match = racing()
    prompt = match.prompt
    assert match.play(2, Run(0), prompt=prompt)
    assert Match.loads(match.dumps()).prompt == prompt
    assert match.play(1, Run(0), prompt=prompt)
    assert (len(match.view().runs), match.prompt == prompt) == (2, False)


def test_a_prompt_is_of_no_use_after_its_event_in_a_later_round_a_fork_or_a_rematch():
    match = laid_out()
    match.play(0, Cover())
    prompt = match.prompt
    others = [match.fork(), laid_out()]
    match.play(0, Move(0, 1), prompt=prompt, key="a")
    for other in (match, *others):
        with pytest.raises(StalePrompt):
            other.play(0, Move(0, 1), prompt=prompt, key="b")
    first, second = racing(seed=1), racing(seed=1)
    for seat, event in [(1, Run(0)), (2, Run(0)), (0, Lift())]:
        second.play(seat, event)
    ask_for_bacon(second)
    assert first.prompt != second.prompt


def test_threads_that_play_at_once_each_count_once():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        for _ in range(20):
            match = racing(9)
            heard = []
            match.on_report(heard.append)
            with ThreadPoolExecutor(8) as pool:
                seats = [*range(1, 9)] * 2
                played = list(pool.map(lambda s, m=match: m.play(s, Run(0), key="k"), seats))
            assert played.count(True) == 8
            assert heard == list(match.feed()[-8:])
            assert Match.loads(match.dumps()).state == match.state
    finally:
        sys.setswitchinterval(interval)


def test_a_snapshot_leaves_out_fleeting_reports_unless_it_is_catching_up():
    match = racing()
    page = match.snapshot(1)
    assert [report.type for report in page.feed] == ["covered", "asked"]
    assert (page.view, page.legal, page.prompt) == (match.view(1), match.legal(1), match.prompt)
    assert match.snapshot(1, since=0).feed == match.feed(1)
    match.play(2, Run(0))
    assert match.snapshot(1, page.cursor).feed == match.feed(1, page.cursor) == (Ran(2, 0, True),)
    keys = ["view", "legal", "feed", "prompt", "outcome", "cursor"]
    assert list(json.loads(json.dumps(to_data(page)))) == keys
    assert match.snapshot().legal == ()


def test_listeners_run_in_order_after_the_commit_and_may_play_or_raise(caplog):
    match, heard = laid_out(), []
    match.on_enter("moving", lambda m: heard.append(("moving", len(m.entries))))
    match.on_enter(SEARCHING, lambda m: 1 / 0)
    match.on_enter("searching", lambda m: m.play(1, Run(0)))
    remove = match.on_report(lambda report: heard.append(report.type), seat=1)
    ask_for_bacon(match)
    assert heard == [("moving", 2), "covered", "hat_moved", "hat_moved", "asked", "ran"]
    assert "ZeroDivisionError" in caplog.text
    remove()
    remove()
    match.play(2, Run(0))
    assert len(heard) == 6


def test_a_listener_hears_only_what_its_seat_sees():
    match, heard = human_to_draw(), {}
    seat = match.to_act[0]
    for viewer in (seat, None):
        match.on_report(lambda report, viewer=viewer: heard.update({viewer: report.card}), viewer)
    match.play(seat, Draw())
    assert heard == {seat: match.entries[-1].event.card, None: None}


def test_forks_from_before_a_draw_do_not_draw_the_same_card():
    match, cards = human_to_draw(), set()
    at, seat = len(match.entries), match.to_act[0]
    match.play(seat, Draw())
    for _ in range(30):
        fork = match.fork(at)
        fork.play(seat, Draw())
        assert fork.entries[:-1] == match.entries[:-1]
        cards.add(fork.entries[-1].event)
    assert len(cards) > 5
    assert match.fork(0, seed=5).dumps() == Match(BlameTheCat(), seed=5).dumps()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))]
)
def test_a_copy_has_the_game_in_progress_and_advances_apart(clone):
    match, heard = laid_out(), []
    match.play(0, Cover())
    match.play(0, Move(0, 1))
    match.on_report(lambda report: heard.append(report))
    twin, saved = clone(match), match.dumps()
    assert twin.dumps() == saved
    twin.play(0, Move(0, 1))
    assert (match.dumps(), heard, len(twin.entries)) == (saved, [], 4)


@pytest.mark.parametrize("game", [BlackCat(4), BlameTheCat()])
def test_saving_and_loading_after_every_event_changes_nothing_that_follows(game):
    whole, match = played_out(game, seed=3), Match(game, seed=3)
    for entry in whole.entries:
        if entry.by is not CHANCE:
            match = Match.loads(match.dumps())
            match.play(entry.by, entry.event)
    assert match.dumps() == whole.dumps()


def test_loading_plays_on_the_chance_that_is_due_unless_told_not_to():
    whole = Match(BlameTheCat(), seed=3)
    cut = edited(whole.dumps(), events=json.loads(whole.dumps())["events"][:4])
    assert Match.loads(cut).dumps() == whole.dumps()
    assert Match.loads(cut, auto_chance=False).to_act == (CHANCE,)


def test_one_seed_is_one_game_in_every_process():
    code = """if True:
        import random, tabletop_rules as t, tabletop_rules.bots as b
        for name in ("black-cat", "blame-the-cat"):
            match = t.Match(game := t.create(name), seed=7)
            b.play_out(match, [b.create(game)] * game.seats, random.Random(1))
            print(match.dumps(), game.sample(match.view(), match.feed(), random.Random(1)))
    """
    one, two = (python("-c", code, env={**os.environ, "PYTHONHASHSEED": n}).stdout for n in "12")
    assert one == two
    assert '"accuse"' in one


def test_matches_and_the_global_generator_leave_each_other_alone():
    alone, game = played_out(BlameTheCat(), seed=5), BlameTheCat()
    match, other = Match(game, seed=5), Match(game, seed=5)
    for entry in alone.entries:
        if entry.by is not CHANCE:
            random.seed(0)
            before = random.getstate()
            bots.play_out(other, [bots.random] * 4, random.Random(1), len(other.entries) + 1)
            match.play(entry.by, entry.event)
            assert random.getstate() == before
    assert match.dumps() == alone.dumps()


def test_the_seed_reaches_no_view_feed_prompt_error_or_repr():
    match = human_to_draw()
    shown = [match, match.game, match.state, match.entries, match.meta]
    for seat in (None, 0, 1, 2, 3):
        snapshot = match.snapshot(seat, 0)
        shown += [snapshot, text.describe(match, snapshot.view)]
    for fail in (
        lambda: match.play(9, Draw()),
        lambda: match.play(0, Draw(), prompt="old"),
        lambda: Match.loads(edited(match.dumps(), seed=987654321)),
        lambda: Match.loads(edited(match.dumps(), seed="987654321" * 20)),
        lambda: Match.loads(f"[{match.dumps()}]"),
        lambda: Match.loads(match.dumps()[:-9]),
    ):
        with pytest.raises(ValueError, match=r".") as caught:
            fail()
        shown.append(caught.value)
    assert "987654321" in match.dumps()
    assert "987654321" not in repr(shown)


def test_the_default_seed_has_128_bits():
    seeds = {json.loads(Match(BlackCat()).dumps())["seed"] for _ in range(3)}
    assert [len(bytes.fromhex(seed)) for seed in seeds] == [16] * 3


def test_a_dropped_match_is_freed_without_the_collector():
    gc.disable()
    try:
        match = racing()
        match.on_enter("lifting", print)
        match.snapshot(1)
        with suppress(IllegalEvent):
            match.play(1, Run(9))
        gone = weakref.ref(match)
        del match
        assert gone() is None
    finally:
        gc.enable()


def test_meta_is_copied_in_and_out():
    meta = {"room": {"ids": [1]}}
    match = Match(BlackCat(), meta=meta)
    meta["room"]["ids"].append(2)
    match.meta["room"]["ids"].append(3)
    assert match.meta == {"room": {"ids": [1]}}


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda: Match(BlackCat), "a game instance"),
        (lambda: Match(BlackCat(), ["A", "B"]), "3 seats, but 2 players"),
        (lambda: Match(BlackCat(), ["A", "B", "A"]), "blank or taken"),
        (lambda: Match(BlackCat(), "ABC"), "a list of names"),
        (lambda: Match(BlackCat(), seed=1.5), "seed"),
        (lambda: Match(BlackCat(), meta={"a": {1}}), "meta.a: a set is not JSON"),
        (lambda: Match(BlackCat(), note="\ud800"), "not valid Unicode"),
        (lambda: racing().play(1, Run(0), key=5), "key"),
        (lambda: racing().play(1, "run"), "BC-1"),
        (lambda: racing().play(1, Draw()), "BC-1"),
        (lambda: Match(BlackCat()).play(False, LayOut(ROW)), "BC-1"),
        (lambda: racing().feed(since=-1), "from 0"),
        (lambda: racing().steps(-1), "from 0"),
        (lambda: racing().on_report("print"), "a function"),
        (lambda: racing().fork(6), "from 0 to 5"),
        (lambda: racing().on_enter("racing", print), "laying_out, memorising"),
    ],
)
def test_a_wrong_argument_gets_a_clear_error(call, why):
    with pytest.raises(ValueError, match=why):
        call()


def test_a_match_logs_nothing_at_info_and_a_users_machine_still_does(caplog):
    caplog.set_level(logging.INFO)
    played_out(BlameTheCat())
    assert caplog.messages == []
    transitions.Machine(states=["off", "on"], initial="off").to_on()
    assert "Finished processing state on enter callbacks." in caplog.messages


async def hear(report, room=None):
    pass


async def hear_and_yield(report):
    yield


class Hearer:
    async def __call__(self, report):
        pass


@pytest.mark.parametrize(
    "listener", [hear, partial(hear, room=1), Hearer(), hear_and_yield, lambda _: (yield)]
)
def test_a_listener_that_would_never_run_is_refused_with_advice(listener):
    for add in (racing().on_report, partial(racing().on_enter, "lifting")):
        with pytest.raises(UsageError, match=r"asyncio\.create_task"):
            add(listener)


def test_a_listener_that_only_makes_a_coroutine_is_logged_with_advice(caplog):
    match = racing()
    match.on_report(lambda report: hear(report))
    match.play(1, Run(0))
    assert "asyncio.create_task" in caplog.text
