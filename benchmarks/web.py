"""How soon a move reaches a table's other screens, with 200 tables and 1,000 sockets.

Half of the tables play each game, with five sockets each. Every seat is a person, who takes 1 to 3
seconds in a race and 2 to 6 otherwise. The server is `tabletop-rules serve`, as it comes.
"""

import asyncio
import json
import re
import resource
import subprocess
import sys
import tempfile
import time
from random import Random
from statistics import median, quantiles
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect

TABLES, SCREENS = 200, 5
#: The seconds over which the tables open, and then for which they are measured.
OPENING, MEASURED = 30, 50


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
        opened = (await http.post(f"{url}tables", json={"game": self.game, "name": "Ann"})).json()
        async with asyncio.TaskGroup() as tasks:
            for screen in range(SCREENS):
                address = f"ws{url.removeprefix('http')}tables/{opened['table']}/socket"
                socket = await connect(address, proxy=None)
                self.unheard[socket] = []
                await send(socket, type="hello", tokens=[] if screen else [opened["token"]])
                if 0 < screen < self.people:
                    await send(socket, type="join", name=f"Guest {screen}")
                tasks.create_task(self.listen(socket, tasks, leads=screen == 0))

    async def listen(self, socket: ClientConnection, tasks: asyncio.TaskGroup, leads: bool) -> None:
        answered = None
        async for text in socket:
            now, message = time.perf_counter(), json.loads(text)
            if message["type"] == "refusal":
                self.refusals += 1
            if message["type"] == "table" and leads:
                if message["stage"] == "finished":
                    tasks.create_task(send(socket, 5, type="rematch"))
                elif message["lobby"] and len(message["seats"]) == self.people:
                    tasks.create_task(send(socket, 2, type="start"))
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


async def send(socket: ClientConnection, after: float = 0, **message: object) -> None:
    if after:
        await asyncio.sleep(after)
    await socket.send(json.dumps(message))


async def measure(url: str) -> None:
    tables, start = [Table(number) for number in range(TABLES)], time.perf_counter() + OPENING
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http, asyncio.TaskGroup() as tasks:
        running = [tasks.create_task(table.run(url, http)) for table in tables]
        await asyncio.sleep(OPENING + MEASURED)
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


def main() -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    command = [sys.executable, "-m", "tabletop_rules", "serve", "--port", "0"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            assert server.stdout
            asyncio.run(measure(re.findall(r"http\S+", server.stdout.readline())[0]))
        finally:
            server.terminate()
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    busy = (used.ru_utime + used.ru_stime) / (OPENING + MEASURED)
    print(f"The server: {used.ru_maxrss / 1024:.0f} MB at most, and {busy:.0%} of a core")


if __name__ == "__main__":
    main()
