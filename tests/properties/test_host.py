"""A host whose messages are lost, slow and repeated, and which restarts, in any order.

The checks look only at what has reached the platform, and at the match.
"""

import re
import tempfile
from itertools import count

import pytest
from chat import PEOPLE
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tabletop_rules import text
from tabletop_rules.hosting import Host

DEADLINE = 60
FLEETING = re.compile("Remember the row|moves to place|Under hat")
CARD = re.compile(r"\b(?:10|[2-9JQK])[CDHS]\b")
FATES = ["arrives", "arrives twice", "is lost", "arrives and raises", "is refused"]
PICK = st.integers(0, 999)


class Room(RuleBasedStateMachine):
    """`Careful` glue works as `Courier` does. Any other sends all that it is given, in order."""

    game, people = "", 0

    @initialize(careful=st.booleans(), pace=st.sampled_from([3, 3, 0]), bots=st.integers(0, 1))
    def sit_down(self, careful, pace, bots):
        self.folder = tempfile.TemporaryDirectory()
        self.careful, self.pace, self.now, self.keys = careful, pace, 1000, count()
        self.host, self.queue, self.shown = None, [], {}
        #: The prompt that was open as each message was made, and when each person was first asked.
        self.prompts, self.asked = {}, {}
        self.rejoined = set()
        self.restart(0)
        self.users = PEOPLE[: self.people - bots]
        lines = [("Ann", f"new {self.game}"), *[(user, "join") for user in self.users[1:]]]
        for user, line in [*lines, *[("Ann", "bot")] * bots, ("Ann", "start")]:
            self.say(user, line)
            self.deliver_all()

    @property
    def match(self):
        return self.host.match("r")

    def say(self, user, line):
        messages = self.host.handle("r", user, user, line, str(next(self.keys)))
        assert not any("went wrong" in message.text for message in messages)
        self.take([message for message in messages if not message.reply])
        return "\n".join(message.text for message in messages if message.reply)

    def take(self, messages):
        match = self.match if messages else None
        for message in messages:
            assert message.secret == (message.user is not None)
            self.prompts.setdefault(message.id, match and match.prompt)
            if not self.careful or message.id not in [each.id for each in self.queue]:
                self.queue.append(message)

    def tick(self):
        before = self.match
        messages = self.host.tick()
        self.take(messages)
        if entries := self.match.entries_since(len(before.entries)):
            self.check_who_was_moved_for(before, entries)

    def check_who_was_moved_for(self, before, entries):
        for entry in entries:
            user = before.players[entry.by] if isinstance(entry.by, int) else None
            if user in self.users and not self.was_away(user):
                if (before.prompt, user) in self.rejoined:
                    continue  # Coming back puts off no deadline.
                if before.game.forced(before.state, entry.by):
                    continue
                assert self.now >= self.asked[before.prompt, user] + DEADLINE

    def was_away(self, user):
        """Whether a bot had the seat. If so, they take it back."""
        if self.is_over() or not self.say(user, "join"):
            self.rejoined.add((self.match.prompt, user))
            return True
        return False

    def arrive(self, message, ref):
        if ref not in self.shown:
            ref = f"ref-{next(self.keys)}"
        self.shown[ref] = message
        for user in awaited_in(message):
            self.asked.setdefault((self.prompts[message.id], user), self.now)
        if message.user is None:
            self.check_that_it_holds_no_secret(message)
        if message.user is None and "Where is" in message.text:
            assert message.replaces is None
        return ref

    def check_that_it_holds_no_secret(self, message):
        assert not re.search("Your hand|Row:|Your move", message.text)
        match = self.match
        public = set(CARD.findall(repr(match.feed()) + repr(match.view()))) if match else set()
        assert set(CARD.findall(repr(message))) <= public

    def deliver(self, fate):
        message = self.queue.pop(0)
        if self.careful and not self.host.wanted(message.id):
            return
        ref = self.host.ref(message.replaces)
        # At pace 0 no edit waits for its blank, so only the glue can keep it from being a message.
        cannot_go = (self.careful or not self.pace) and message.fleeting and ref not in self.shown
        if cannot_go or fate == "is refused":
            self.host.failed(message.id)
        elif fate == "arrives and raises":
            self.arrive(message, ref)
        elif fate.startswith("arrives"):
            if fate == "arrives twice":
                self.arrive(message, ref)
            self.host.sent(message.id, self.arrive(message, ref))

    def deliver_all(self):
        while self.queue:
            self.deliver("arrives")

    @rule(
        fates=st.lists(st.sampled_from(FATES), min_size=1, max_size=6),
        step=st.sampled_from([4, 31]),
    )
    def have_trouble(self, fates, step):
        for fate in fates:
            self.now += step
            self.tick()
            if self.queue:
                self.deliver(fate)
            self.no_row_is_on_show_in_a_race()

    @rule(times=st.integers(1, 12), step=st.sampled_from([4, 10, 30]))
    def run_well(self, times, step):
        for _ in range(times):
            self.deliver_all()
            self.no_row_is_on_show_in_a_race()
            self.now += step
            self.tick()

    @rule(times=st.integers(1, 10))
    def be_slow(self, times):
        for _ in range(times):
            self.now += 30
            self.tick()

    @rule(picks=st.lists(PICK, min_size=1, max_size=6))
    def move(self, picks):
        for pick in picks:
            match = self.match
            if seats := [seat for seat in match.to_act if match.players[seat] in self.users]:
                seat = seats[pick % len(seats)]
                legal = match.legal(seat)
                (parts,) = text.commands(match, [legal[pick % len(legal)]])
                self.say(match.players[seat], " ".join(parts))

    @rule(down=st.sampled_from([0, 40, 3600]))
    def restart(self, down):
        if self.host:
            self.host.close()
        self.now += down
        self.queue = []
        url = f"sqlite:///{self.folder.name}/rooms.db"
        self.host = Host(url, pace=self.pace, deadline=DEADLINE, clock=lambda: self.now)

    @precondition(lambda self: self.careful and self.shown)
    @rule()
    def have_the_last_message_deleted(self):
        self.shown.popitem()

    @rule(seconds=st.sampled_from([4, 100]))
    def pause_for(self, seconds):
        self.say("Bo", "pause")
        self.now += seconds
        self.tick()
        self.say("Bo", "resume")

    @invariant()
    def no_row_is_on_show_in_a_race(self):
        look = self.say("Onlooker", "look")
        if "Wanted" in look and self.match.view().phase == "searching" and not self.is_over():
            assert not any(FLEETING.search(m.text) for m in self.shown.values() if m.user is None)

    def is_over(self):
        return bool(self.host.records("r"))

    def teardown(self):
        """Once delivery works, the game comes to an end, and nothing is left on show or to send."""
        if not getattr(self, "host", None):
            return
        try:
            self.run_well(8, 30)
            self.say("Ann", "stop game")
            for _ in range(200):
                self.run_well(1, 30)
                if not self.queue:
                    break
            assert (self.is_over(), self.queue) == (True, [])
        finally:
            self.host.close()
            self.folder.cleanup()


def awaited_in(message):
    waiting = re.search("Waiting for (.*)", message.text) if message.user is None else None
    return re.findall(r"[A-Z]\w+", waiting[1]) if waiting else []


class BlackCatRoom(Room):
    game, people = "black-cat", 4


class CardRoom(Room):
    game, people = "blame-the-cat", 4


TestBlackCat = pytest.mark.slow(BlackCatRoom.TestCase)
TestBlameTheCat = pytest.mark.slow(CardRoom.TestCase)
QUICK = settings(phases=[Phase.generate])  # Shrinking one takes many minutes.
TestBlackCat.settings = settings(QUICK, stateful_step_count=20)
TestBlameTheCat.settings = settings(
    QUICK, stateful_step_count=12, max_examples=QUICK.max_examples // 3
)
