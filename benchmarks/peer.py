"""The CPU that a server spends on a tic-tac-toe move: ours, and boardgame.io's on the same work.

Each has 40 tables of two players and three watchers, on WebSockets. A player takes 0.2 to 0.6
seconds, and a game that ends is followed by the next, whose cost counts too. Ours commits each move
to SQLite before it is sent, and the peer stores it in memory. This needs Node.js and npm.
"""

import asyncio
import json
import shutil
import subprocess
import tempfile
from collections.abc import AsyncIterator, Callable
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import httpx
from servers import Server, open_table, receive, running, send, serve
from websockets.asyncio.client import ClientConnection, connect

TABLES, SCREENS, ROUNDS = 40, 5, 3
#: The seconds for which a server warms up, and is then measured.
WARMING, MEASURED = 8, 20

#: It plays at one table for ever, and yields once all screens have had a move.
Table = Callable[[str, int], AsyncIterator[None]]


async def ours(url: str, number: int) -> AsyncIterator[None]:
    rng = Random(number)
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
        sockets = await open_table(http, url, "tic-tac-toe", people=2, screens=SCREENS)
    while len((await receive(sockets[0], "table"))["seats"]) < 2:
        pass
    while True:
        await send(sockets[0], type="start")
        pages = [await receive(socket, "snapshot") for socket in sockets]
        while not pages[0]["outcome"]:
            socket, page = next(p for p in zip(sockets, pages, strict=True) if p[1]["moves"])
            move = rng.choice(page["moves"])
            await asyncio.sleep(rng.uniform(0.2, 0.6))
            played = {"seat": move["seat"], "event": move["event"], "prompt": page["prompt"]}
            await send(socket, type="play", **played)
            pages = [await receive(socket, "snapshot") for socket in sockets]
            yield
        await send(sockets[0], type="rematch")


async def theirs(url: str, number: int) -> AsyncIterator[None]:
    rng = Random(number)
    sockets = [await socket_io(url) for _ in range(SCREENS)]
    for game in count():
        match = f"{number}-{game}"
        for screen, socket in enumerate(sockets):
            await emit(socket, "sync", match, str(screen) if screen < 2 else None, None, 2)
            state = (await event(socket, "sync"))[1]["state"]
        while "gameover" not in state["ctx"]:
            player = state["ctx"]["currentPlayer"]
            cell = rng.choice([at for at, mark in enumerate(state["G"]["cells"]) if mark is None])
            await asyncio.sleep(rng.uniform(0.2, 0.6))
            payload = {"type": "mark", "args": [cell], "playerID": player}
            action = {"type": "MAKE_MOVE", "payload": payload}
            await emit(sockets[int(player)], "update", action, state["_stateID"], match, player)
            for socket in sockets:
                state = (await event(socket, "update"))[1]
            yield


async def socket_io(url: str) -> ClientConnection:
    address = f"ws{url.removeprefix('http')}socket.io/?EIO=4&transport=websocket"
    socket = await connect(address, proxy=None, max_queue=None)
    await socket.recv()
    await socket.send("40/tic-tac-toe,")
    await socket.recv()
    return socket


async def emit(socket: ClientConnection, *values: object) -> None:
    await socket.send(f"42/tic-tac-toe,{json.dumps(values)}")


async def event(socket: ClientConnection, name: str) -> Any:
    """The values of the next Socket.IO event of that name."""
    while True:
        packet = await socket.recv(decode=True)
        if packet == "2":  # A ping.
            await socket.send("3")
        elif (values := json.loads(packet.partition(",")[2]))[0] == name:
            return values[1:]


async def milliseconds(server: Server, table: Table) -> float:
    moves = 0

    async def play(number: int) -> None:
        nonlocal moves
        async for _ in table(server.url, number):
            moves += 1

    async with asyncio.TaskGroup() as tasks:
        playing = [tasks.create_task(play(number)) for number in range(TABLES)]
        await asyncio.sleep(WARMING)
        moves = 0
        before = server.cpu()
        await asyncio.sleep(MEASURED)
        spent = 1000 * (server.cpu() - before) / moves
        for task in playing:
            task.cancel()
    return spent


async def both(own: Server, peer: Server) -> tuple[float, float]:
    """At the same time, since a shared machine's speed drifts."""
    return await asyncio.gather(milliseconds(own, ours), milliseconds(peer, theirs))


def main() -> None:
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for name in ("package.json", "server.cjs"):
            shutil.copy(Path(__file__).parent / "boardgame.io" / name, folder)
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts"], cwd=folder, check=True)
        for _ in range(ROUNDS):
            node = ["env", "NODE_ENV=production", "node", "server.cjs"]
            with serve("tic_tac_toe.py") as first, running(node, folder) as second:
                own, peer = asyncio.run(both(first, second))
            ratios.append(own / peer)
            print(f"Ours {own:.2f} ms, boardgame.io {peer:.2f} ms: {ratios[-1]:.2f}", flush=True)
    print(f"The median ratio: {median(ratios):.2f}")


if __name__ == "__main__":
    main()
