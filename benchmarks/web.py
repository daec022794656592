"""How soon a move reaches a table's other screens, with 600 tables or the number given.

Half of the tables play each game, with five sockets each. Every seat is a person, who takes 1 to 3
seconds in a race and 2 to 6 otherwise. The server is `tabletop-rules serve`, held to one core.
"""

import asyncio
import json
import os
import sys
import time
from random import Random
from statistics import median, quantiles
from typing import Any

import httpx
from servers import Server, open_table, send, serve
from websockets.asyncio.client import ClientConnection

TABLES = int(sys.argv[1]) if sys.argv[1:] else 600
SCREENS = 5
#: The seconds over which the tables open, and then for which they are measured.
OPENING, MEASURED = 40, 80


class Table:
    def __init__(self, number: int) -> None:
        self.rng = Random(number)
        self.game, self.people = ("black-cat", 5) if number % 2 else ("blame-the-cat", 4)
        #: For each screen, the moves that it has yet to hear of: when, whose, and their prompts.
        self.unheard: dict[ClientConnection, list[tuple[float, int, str]]] = {}
        #: When each move was made, and the milliseconds until one other screen had it.
        self.delays: list[tuple[float, float]] = []
        self.refusals = 0

    async def run(self, url: str, http: httpx.AsyncClient) -> None:
        await asyncio.sleep(self.rng.uniform(0, OPENING - 5))
        sockets = await open_table(http, url, self.game, people=self.people, screens=SCREENS)
        self.unheard = {socket: [] for socket in sockets}
        async with asyncio.TaskGroup() as tasks:
            for socket in sockets:
                tasks.create_task(self.listen(socket, tasks, leads=socket is sockets[0]))

    async def listen(self, socket: ClientConnection, tasks: asyncio.TaskGroup, leads: bool) -> None:
        answered = None
        async for text in socket:
            now, message = time.perf_counter(), json.loads(text)
            if message["type"] == "refusal":
                self.refusals += 1
            if message["type"] == "table" and leads:
                if message["stage"] == "finished":
                    tasks.create_task(later(5, socket, "rematch"))
                elif message["lobby"] and len(message["seats"]) == self.people:
                    tasks.create_task(later(2, socket, "start"))
            if message["type"] != "snapshot":
                continue
            for move in list(self.unheard[socket]):
                at, seat, prompt = move
                if prompt != message["prompt"] or seat not in message["awaited"]:
                    self.unheard[socket].remove(move)
                    self.delays.append((at, 1000 * (now - at)))
            if message["moves"] and message["seconds_left"] and message["prompt"] != answered:
                answered = message["prompt"]
                tasks.create_task(self.move(socket, message))

    async def move(self, socket: ClientConnection, snapshot: Any) -> None:
        await asyncio.sleep(self.rng.uniform(1, 3) if snapshot["race"] else self.rng.uniform(2, 6))
        move, prompt = self.rng.choice(snapshot["moves"]), snapshot["prompt"]
        for other, unheard in self.unheard.items():
            if other is not socket:
                unheard.append((time.perf_counter(), move["seat"], prompt))
        await send(socket, type="play", seat=move["seat"], event=move["event"], prompt=prompt)


async def later(seconds: float, socket: ClientConnection, request: str) -> None:
    await asyncio.sleep(seconds)
    await send(socket, type=request)


async def measure(server: Server) -> None:
    tables, start = [Table(number) for number in range(TABLES)], time.perf_counter() + OPENING
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http, asyncio.TaskGroup() as tasks:
        running = [tasks.create_task(table.run(server.url, http)) for table in tables]
        await asyncio.sleep(OPENING)
        cpu = server.cpu()
        await asyncio.sleep(MEASURED)
        busy = (server.cpu() - cpu) / MEASURED
        for task in running:
            task.cancel()
    delays = [delay for table in tables for at, delay in table.delays if at >= start]
    waiting = [move for table in tables for moves in table.unheard.values() for move in moves]
    lost = sum(at < start + MEASURED - 5 for at, _, _ in waiting)
    print(f"Sockets: {sum(len(table.unheard) for table in tables)} at {TABLES} tables")
    print(f"Moves: {len(delays) / (SCREENS - 1) / MEASURED:.0f} a second")
    print(f"Refused: {sum(table.refusals for table in tables)}; never heard of: {lost}")
    print(
        f"Median: {median(delays):.1f} ms; 99th percentile: {quantiles(delays, n=100)[98]:.0f} ms"
    )
    print(f"The server: {server.megabytes('VmHWM'):.0f} MB at most, and {busy:.0%} of a core")


def main() -> None:
    with serve() as server:
        os.sched_setaffinity(server.pid, {0})
        os.sched_setaffinity(0, os.sched_getaffinity(0) - {0})
        asyncio.run(measure(server))


if __name__ == "__main__":
    main()
