"""The cost of a message and of a tick, with 10,000 rooms in one SQLite file."""

import tempfile
import time
from collections.abc import Iterable
from functools import partial
from itertools import count
from random import Random
from statistics import median, quantiles
from timeit import repeat

from endless import stall

from tabletop_rules import Match, text
from tabletop_rules.core import SomeGame
from tabletop_rules.hosting import Host, Message

ROOMS = 10_000


class Bench:
    def __init__(self, folder: str) -> None:
        self.now = 0.0
        self.host = Host(f"sqlite:///{folder}/rooms.db", deadline=10**6, clock=lambda: self.now)
        self.keys, self.rng = count(), Random(1)

    def deliver(self, messages: Iterable[Message]) -> None:
        for message in messages:
            self.host.sent(message.id, "ref")

    def say(self, room: int, seat: int, line: str) -> tuple[float, float]:
        """The wall time and the CPU time of one message, in milliseconds."""
        wall, cpu = time.perf_counter(), time.process_time()
        messages = self.host.handle(str(room), f"{room}-{seat}", "Ann", line, str(next(self.keys)))
        spent = 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)
        assert not any(message.reply for message in messages)
        self.deliver(messages)
        return spent

    def open(self, room: int) -> None:
        game = "black-cat" if room % 2 else "blame-the-cat"
        for seat, line in [(0, f"new {game}"), (1, "join"), (2, "join"), (3, "join"), (0, "start")]:
            self.say(room, seat, line)

    def copy(self, room: int) -> Match[SomeGame]:
        match = self.host.match(str(room))
        assert match
        return match

    def move(self, room: int, copy: Match[SomeGame]) -> tuple[float, float]:
        seat, event = copy.to_act[0], stall(copy, self.rng)
        assert isinstance(seat, int)
        if copy.game.chart.phases[copy.state.phase].race:
            self.wait_for_the_question(room)
        line = " ".join(text.commands(copy, [event])[0])
        copy.play(seat, event)
        self.now += 3
        return self.say(room, seat, line)

    def wait_for_the_question(self, room: int) -> None:
        while "not begun" in self.host.handle(str(room), "onlooker", "Io", "look")[0].text:
            self.now += 10
            self.tick()

    def tick(self) -> float:
        start = time.perf_counter()
        messages = self.host.tick()
        spent = 1000 * (time.perf_counter() - start)
        self.deliver(messages)
        return spent

    def drain(self) -> None:
        for _ in range(30):
            self.now += 10
            self.tick()


def report(title: str, times: list[tuple[float, float]]) -> None:
    wall, cpu = zip(*times, strict=True)
    slow = quantiles(cpu, n=100)[-1]
    print(f"{title}: median {median(wall):.2f} ms, CPU at the 99th percentile {slow:.2f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(folder)
        for room in range(ROOMS):
            bench.open(room)
            if room + 1 in (100, ROOMS):
                bench.drain()
                idle = median(bench.tick() for _ in range(200))
                print(f"A tick with none of {room + 1:,} rooms due: {idle:.2f} ms")
        for first, due in ((1000, 10), (2000, 100), (3000, 1000)):
            for room in range(first, first + due):
                bench.say(room, 1, "leave")
            bench.drain()
            for room in range(first, first + due):
                bench.say(room, 1, "join")
                bench.say(room, 2, "leave")
            bench.now += 3
            print(f"A tick with {due:,} rooms due: {bench.tick():.0f} ms")
            bench.drain()

        copies = {room: bench.copy(room) for room in bench.rng.sample(range(5000, ROOMS), 200)}
        report(
            "200 rooms in play", [bench.move(*pair) for _ in range(15) for pair in copies.items()]
        )
        copy = bench.copy(0)
        for length in (1000, 10_000, 90_000):
            times = []
            while not copy.entries_since(length - 1):
                times.append(bench.move(0, copy))
            report(f"One match, at {len(copy.entries):,} events", times[-1000:])
        for rooms in (range(ROOMS, ROOMS + 10), range(ROOMS + 10, ROOMS + 3000)):
            for room in rooms:
                for line in ("new black-cat", "bot", "bot", "start", "stop"):
                    bench.deliver(bench.host.handle(str(room), "regular", "Ann", line))
            spent = median(
                repeat(partial(bench.host.handle, None, "regular", "Ann", "look"), number=1)
            )
            print(f"A private look, with {rooms.stop - ROOMS:,} old rooms: {1000 * spent:.2f} ms")
        bench.host.close()


if __name__ == "__main__":
    main()
