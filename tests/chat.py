"""A stand-in chat platform in virtual time."""

import asyncio
import functools
import selectors
from collections import deque
from contextlib import asynccontextmanager, contextmanager
from itertools import count

import pytest
import sqlalchemy
from aiohttp.test_utils import RawTestServer

from tabletop_rules import text
from tabletop_rules.hosting import Host

PEOPLE = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal", "Io"]


class Chat:
    """Delivers in order. `gap` is the least time between two of a room's public messages."""

    def __init__(self, url, **options):
        self.url, self.now, self.gap, self.may_log = url, 1000.0, 0, False
        self.queue, self.keys, self.last_sent = deque(), count(), 0
        self.shown, self.log, self.host = {}, [], None
        self.language = "en"
        self.restart(**options)

    def restart(self, **options):
        if self.host:
            self.host.close()
        self.host = Host(self.url, clock=lambda: self.now, **options)

    def say(self, user, line, room="r", key=None, **options):
        """Returns the replies."""
        messages = self.host.handle(room, user, user, line, key or str(next(self.keys)), **options)
        self.take(messages)
        return [message for message in messages if message.reply]

    def answer(self, *arguments, **options):
        return "\n".join(reply.text for reply in self.say(*arguments, **options))

    def take(self, messages):
        for message in messages:
            assert 0 < len(message.text.encode("utf-16-le")) // 2 <= 1000
            assert len({button.command for button in message.buttons}) == len(message.buttons) <= 25
            assert all(
                len(b.command.encode()) <= 64 and len(b.label) <= 80 for b in message.buttons
            )
            assert (message.id is None) == message.reply
            if not message.reply and message not in self.queue:
                self.queue.append(message)
        while self.queue and (self.queue[0].user or self.now >= self.last_sent + self.gap):
            message = self.queue.popleft()
            ref = self.host.ref(message.replaces) or f"ref-{message.id}"
            self.shown[ref] = message
            self.log.append((self.now, message))
            self.last_sent = self.last_sent if message.user else self.now
            self.host.sent(message.id, ref)

    def wait(self, seconds, step=1):
        for _ in range(0, seconds, step):
            self.now += step
            self.take(self.host.tick())

    def until(self, done, step=1):
        for _ in range(5000):
            if done():
                return
            self.wait(step, step)
        raise AssertionError(f"It never happened. The room shows:\n{self.text()}")

    def start(self, game, people, bots=0, room="r"):
        first, *others = PEOPLE[:people] if isinstance(people, int) else people
        lines = [(first, f"new {game}"), *[(user, "join") for user in others]]
        for user, line in [*lines, *[(first, "bot")] * bots, (first, "start")]:
            assert not self.say(user, line, room)

    def start_race(self, people=3, bots=0):
        self.start("black-cat", people, bots)
        for line in ("lay out", "cover", "move 1 2", "move 3 4", "ask bacon"):
            assert not self.say("Ann", line)
        self.until(lambda: "Where is" in self.text())

    def play_one(self, pick=lambda legal: legal[-1], room="r"):
        """The first seat to act types a legal event."""
        match = self.match(room)
        seat = match.to_act[0]
        (parts,) = text.commands(match, [pick(match.legal(seat))], language=self.language)
        assert not self.say(match.players[seat], " ".join(parts), room)

    def play_out(self, room="r"):
        """Play Blame the Cat! with a turn limit to its end, and let all of it be told."""
        while not (match := self.match(room)).outcome:
            if match.players[match.to_act[0]] in PEOPLE:
                self.play_one(lambda legal: legal[0], room)
            self.wait(6, 3)
        self.wait(12, 3)

    def match(self, room="r"):
        return self.host.match(room)

    def text(self, user=None, room="r"):
        """All that can be scrolled back to."""
        return "\n".join(m.text for m in self.shown.values() if (m.user, m.room) == (user, room))

    def button(self, label, user=None):
        """The command of the latest button with that label."""
        shown = [message for _, message in self.log if message.user == user]
        return [b.command for message in shown for b in message.buttons if b.label == label][-1]


class VirtualLoop(asyncio.SelectorEventLoop):
    """Its clock jumps ahead whenever all is waiting. What is meant for a thread runs at once."""

    def __init__(self):
        self.now, selector = 1000.0, selectors.DefaultSelector()
        select = selector.select

        def skip(timeout):
            assert timeout is not None, "Everything waits for ever."
            self.now += timeout
            return select(0)

        selector.select = skip
        super().__init__(selector)

    def time(self):
        return self.now

    def run_in_executor(self, executor, call, *arguments):
        future = self.create_future()
        try:
            future.set_result(call(*arguments))
        except Exception as error:
            future.set_exception(error)
        return future


def in_virtual_time(test):
    @functools.wraps(test)
    def run(**fixtures):
        with asyncio.Runner(loop_factory=VirtualLoop) as runner:
            runner.run(test(**fixtures))

    return run


def sql(url, statement):
    engine = sqlalchemy.create_engine(url)
    with engine.begin() as connection:
        result = connection.exec_driver_sql(statement)
        rows = result.all() if result.returns_rows else None
    engine.dispose()
    return rows


@contextmanager
def files_limited_to(size):
    """As on a disk that is nearly full: this process cannot write past that place in any file."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@asynccontextmanager
async def serving(respond):
    """The address of a server on loopback. A failed assertion in `respond` fails the test."""
    failures = []

    async def checked(request):
        try:
            return await respond(request)
        except AssertionError as error:
            failures.append(error)
            raise

    async with RawTestServer(checked, host="127.0.0.1") as server:
        yield f"http://127.0.0.1:{server.port}"
    assert not failures


async def eventually(done):
    async with asyncio.timeout(30):
        while not done():
            await asyncio.sleep(0.01)
