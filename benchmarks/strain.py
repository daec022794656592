"""What one table costs the others in `serve`: its bots, its memory, and a visit once it is over."""

import asyncio
import json
import time
from collections import Counter
from random import Random
from statistics import median, quantiles

import httpx
from endless import stall
from servers import Server, open_table, receive, send, serve
from websockets.asyncio.client import ClientConnection, connect

from tabletop_rules.hosting import Rooms

MOVES, STOPPED, EVENTS = 150, 6000, 15_000


async def with_search_bots(url: str, http: httpx.AsyncClient, made: Counter[str]) -> None:
    """A person who answers at once, and three `search` bots, at Hearts."""
    (socket,) = await open_table(http, url, "hearts", people=1, screens=1)
    for _ in range(3):
        await send(socket, type="add_bot", level="search")
    await send(socket, type="start")
    async for text in socket:
        message = json.loads(text)
        if message["type"] == "table" and message["stage"] == "finished":
            await send(socket, type="rematch")
            await send(socket, type="start")
        for move in message.get("moves", [])[:1]:
            await send(
                socket,
                type="play",
                seat=move["seat"],
                event=move["event"],
                prompt=message["prompt"],
            )
            made["moves"] += 1


async def delays(url: str, http: httpx.AsyncClient) -> list[float]:
    """The milliseconds from each of two people's tic-tac-toe moves to the other's screen."""
    sockets = await open_table(http, url, "tic-tac-toe", people=2, screens=2)
    await receive(sockets[1], "seated")
    taken: list[float] = []
    while len(taken) < MOVES:
        await send(sockets[0], type="start")
        pages = [await receive(socket, "snapshot") for socket in sockets]
        while not pages[0]["outcome"]:
            own = 0 if pages[0]["moves"] else 1
            move = pages[own]["moves"][0]
            await asyncio.sleep(0.2)
            start = time.perf_counter()
            await send(
                sockets[own],
                type="play",
                seat=move["seat"],
                event=move["event"],
                prompt=pages[own]["prompt"],
            )
            pages[1 - own] = await receive(sockets[1 - own], "snapshot")
            taken.append(1000 * (time.perf_counter() - start))
            pages[own] = await receive(sockets[own], "snapshot")
        await send(sockets[0], type="rematch")
    return taken


async def bots(server: Server, http: httpx.AsyncClient) -> None:
    made = Counter[str]()
    async with asyncio.TaskGroup() as tasks:
        tables = [tasks.create_task(with_search_bots(server.url, http, made)) for _ in range(4)]
        await asyncio.sleep(5)
        taken = await delays(server.url, http)
        for table in tables:
            table.cancel()
    slow = quantiles(taken, n=100)[98]
    print(f"Beside four tables of search bots, whose people made {made['moves']} moves:")
    print(f"  a move arrives in {median(taken):.1f} ms, and {slow:.0f} ms at the 99th percentile")


async def stopped_table(server: Server, http: httpx.AsyncClient, game: str) -> None:
    (socket,) = await open_table(http, server.url, game, people=1, screens=1)
    for request in ("add_bot", "add_bot", "add_bot", "start", "stop", "ping"):
        await send(socket, type=request)
    await receive(socket, "pong")
    await socket.close()


async def memory(server: Server, http: httpx.AsyncClient) -> None:
    for count in range(10, STOPPED + 1, 10):
        games = ["black-cat", "blame-the-cat"] * 5
        await asyncio.gather(*[stopped_table(server, http, game) for game in games])
        if count in (10, 500) or count % 1000 == 0:
            print(f"After {count:,} stopped tables: {server.megabytes():.0f} MB")


async def visit(server: Server, table: str) -> float:
    start = time.perf_counter()
    socket: ClientConnection
    async with connect(
        f"ws{server.url.removeprefix('http')}tables/{table}/socket", proxy=None
    ) as socket:
        await send(socket, type="hello")
        await receive(socket, "snapshot")
        return 1000 * (time.perf_counter() - start)


async def visits(server: Server) -> None:
    """The table is played by another process, so this one has never had its match."""
    table = "abcdefghjkmn"
    rooms = Rooms(f"sqlite:///{server.folder}/tabletop-rules.db", front_end="web")
    rng = Random(0)
    with rooms.lock(table) as room:
        room.open("0", "Ann", "blame-the-cat")
        for user in "123":
            room.join(user, "Guest")
        room.start("0")
        while not room.match.entries_since(EVENTS):
            room.play(str(room.match.to_act[0]), stall(room.match, rng))
        room.stop("0")
    rooms.close()
    first, *later = [await visit(server, table) for _ in range(10)]
    print(f"A finished table of {EVENTS:,} events: {first:.0f} ms, then {median(later):.0f} ms")


async def main() -> None:
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
        with serve("hearts.py", "tic_tac_toe.py", pace=0.01) as server:
            await bots(server, http)
        with serve() as server:
            await memory(server, http)
            await visits(server)


if __name__ == "__main__":
    asyncio.run(main())
