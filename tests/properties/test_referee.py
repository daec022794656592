"""A referee under moves, pauses, restarts and jumps of the clock, in any order.

The checks use only the public calls, and a record of their own of what was seen when.
"""

from itertools import accumulate

import pytest
from house_rule import SecondThoughts
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from support import black_cats
from wordless import Glimpsing

from tabletop_rules import IllegalEvent, Match, StalePrompt, UsageError
from tabletop_rules.live import NotOpen, Referee, Stage
from tabletop_rules.machines.blame_the_cat import BlameTheCat
from tabletop_rules.variants.blame_the_cat import TurnLimit

EXTRA = [SecondThoughts, Glimpsing]
PICK = st.integers(0, 999)
SLACK = 1e-6


class Table(RuleBasedStateMachine):
    games = st.nothing()

    @initialize(
        data=st.data(),
        seed=PICK,
        pace=st.sampled_from([3, 0.5, 0]),
        deadline=st.sampled_from([40, 5, None]),
    )
    def sit_down(self, data, seed, pace, deadline):
        self.game = game = data.draw(self.games)
        levels = st.sampled_from(["random", *game.bots])
        bots = data.draw(st.dictionaries(st.integers(0, game.seats - 1), levels))
        self.pace, self.deadline, self.paused = pace, deadline, False
        #: The caller's clock, and the time that has really passed outside pauses.
        self.now = self.passed = 0.0
        self.referee = Referee(Match(game, seed=seed), bots, now=0, pace=pace, deadline=deadline)
        self.viewers = [None, *range(game.seats)]
        self.seen = {viewer: [] for viewer in self.viewers}
        self.fleeting_since = dict.fromkeys(self.viewers)
        self.opened, self.sent, self.checked = {}, [], 0
        self.look()

    @property
    def match(self):
        return self.referee.match

    def all_shown(self):
        return all(tuple(self.seen[viewer]) == self.match.feed(viewer) for viewer in self.viewers)

    def look(self):
        """Read every screen, as a front end does after each call."""
        for viewer, seen in self.seen.items():
            page = self.referee.snapshot(viewer, len(seen))
            for report in page.feed:
                since = self.fleeting_since[viewer]
                assert since is None or self.passed - since >= self.pace - SLACK
                self.fleeting_since[viewer] = self.passed if report.fleeting else None
            seen += page.feed
            assert page.cursor == len(seen)
        for page in map(self.referee.snapshot, self.viewers):
            assert not page.outcome or self.all_shown()
            if page.legal and page.prompt not in self.opened:
                assert self.all_shown()
                self.opened[page.prompt] = self.passed

    def wait(self, seconds):
        self.now += seconds
        if not self.paused:
            self.passed += seconds

    def advance(self):
        prompt, length, people = self.match.prompt, len(self.match.entries), self.referee.people
        acting, racing = self.match.to_act, self.racing()
        notices = self.referee.advance(self.now)
        played = [entry.by for entry in self.match.entries[length:] if isinstance(entry.by, int)]
        late = [notice.seat for notice in notices if notice.type in ("late", "away")]
        assert not (self.paused and (played or notices))
        if late:
            assert self.passed - self.opened[prompt] >= self.deadline - SLACK
            assert len(set(late)) == len(late)
            assert set(late) <= set(acting) & set(people)
        if racing and played and self.pace:
            assert prompt in self.opened
        moved = [e for e in self.match.entries[length:] if e.by in people and e.by not in late]
        assert not self.pace or all(entry.event.type == "pass" for entry in moved)
        assert self.referee.due is None or self.referee.due > self.now
        self.look()

    def racing(self):
        return self.game.chart.phases[self.match.state.phase].race

    @rule(times=st.integers(1, 12))
    def advance_when_due(self, times):
        for _ in range(times):
            if (due := self.referee.due) is not None:
                self.wait(max(0, due - self.now))
                self.now = max(self.now, due)
                self.advance()

    @rule(seconds=st.sampled_from([0, 0.1, 1, 2.9, 7, 39, 41, 200, 10**5]), tick=st.booleans())
    def let_time_pass(self, seconds, tick):
        self.wait(seconds)
        if tick:
            self.advance()

    @rule(seconds=st.sampled_from([0.2, 2, 10, 3600]))
    def set_the_clock_back(self, seconds):
        self.advance()
        due, before = self.referee.due, self.now
        self.now -= seconds
        self.advance()
        if due is not None:
            assert self.referee.due - self.now <= due - before + self.pace + SLACK

    @rule(picks=st.lists(PICK, min_size=1, max_size=6))
    def move(self, picks):
        """People who know the true state, and so are as early as they can be."""
        for pick in picks:
            seats = [seat for seat in self.match.to_act if seat in self.referee.people]
            if not seats:
                return
            seat, prompt = seats[pick % len(seats)], self.match.prompt
            legal = self.match.legal(seat)
            event, key = legal[pick % len(legal)], str(len(self.sent))
            is_early = self.paused or (self.racing() and prompt not in self.opened)
            try:
                assert self.referee.submit(seat, event, self.now, key=key, prompt=prompt)
            except NotOpen:
                assert is_early
            else:
                assert not is_early
                self.sent.append((seat, event, key, prompt))
            self.look()

    @precondition(lambda self: self.sent)
    @rule(pick=PICK)
    def send_an_old_move_again(self, pick):
        seat, event, key, prompt = self.sent[pick % len(self.sent)]
        before = self.match.entries
        assert self.referee.submit(seat, event, self.now, key=key, prompt=prompt) is False
        try:
            self.referee.submit(seat, event, self.now, prompt=prompt)
        except (StalePrompt, IllegalEvent, NotOpen, UsageError):
            assert self.match.entries == before
        else:
            raise AssertionError("A decision was settled twice.")

    @rule()
    def pause_or_resume(self):
        if self.paused:
            self.referee.resume(self.now)
        else:
            self.referee.pause(self.now)
        self.paused = self.referee.stage is Stage.PAUSED
        self.look()

    @rule(pick=PICK)
    def leave_or_join(self, pick):
        seat = pick % self.game.seats
        (self.referee.leave if seat in self.referee.people else self.referee.join)(seat, self.now)

    @rule()
    def restart(self):
        def face(referee):
            pages = [referee.snapshot(viewer, 0) for viewer in self.viewers]
            return referee.dumps(), referee.due, referee.awaited, pages

        old, self.referee = self.referee, Referee.loads(self.referee.dumps(), extra=EXTRA)
        assert face(self.referee) == face(old)

    @invariant()
    def no_snapshot_is_ahead_of_what_has_been_shown(self):
        game, steps = self.game, self.match.steps()
        states = [game.initial(), *(step.after for step in steps)]
        whole = len(steps)  # The most steps of which every viewer has seen all.
        for viewer, seen in self.seen.items():
            assert tuple(seen) == self.match.feed(viewer)[: len(seen)]
            counts = accumulate(len(game.reports_of(step, viewer)) for step in steps)
            whole = min(whole, sum(count <= len(seen) for count in counts))
        # A step that reports nothing may be yet to come.
        first = whole
        while first and not any(game.reports_of(steps[first - 1], v) for v in self.viewers):
            first -= 1
        for viewer, seen in self.seen.items():
            page = self.referee.snapshot(viewer)
            assert page.view in [game.view(state, viewer) for state in states[first : whole + 1]]
            assert page.feed == tuple(report for report in seen if not report.fleeting)
            assert page.outcome == game.outcome(states[whole])
            assert not (page.legal and (self.paused or page.prompt not in self.opened))
        assert (self.referee.stage is Stage.OVER) == bool(game.outcome(states[whole]))

    def teardown(self):
        """Everyone falls silent, and the game still ends."""
        if not hasattr(self, "referee"):
            return
        if self.paused:
            self.pause_or_resume()
        for seat in self.referee.people if self.deadline is None else ():
            self.referee.leave(seat, self.now)
        for _ in range(1000):
            if self.referee.due is not None:
                self.advance_when_due(1)
        assert self.referee.stage is Stage.OVER
        assert self.all_shown()


class BlackCatTable(Table):
    games = black_cats() | black_cats(SecondThoughts()) | black_cats(Glimpsing())


class CardTable(Table):
    games = st.integers(1, 60).map(lambda turns: BlameTheCat(variants=[TurnLimit(turns)]))


TestBlackCat = pytest.mark.slow(BlackCatTable.TestCase)
TestBlameTheCat = pytest.mark.slow(CardTable.TestCase)
TestBlackCat.settings = TestBlameTheCat.settings = settings(stateful_step_count=40)
