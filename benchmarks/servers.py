"""Starting a server on loopback, and reading what it uses. This needs Linux."""

import json
import os
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import httpx
from websockets.asyncio.client import ClientConnection, connect

EXAMPLES = Path(__file__).parents[1] / "examples"


class Server(NamedTuple):
    url: str
    pid: int
    folder: str

    def cpu(self) -> float:
        """The seconds that all its threads have used."""
        fields = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, field: str = "VmRSS") -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) / 1024


@contextmanager
def running(command: Sequence[str], folder: str) -> Iterator[Server]:
    """The command must print its address in its first line."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield Server(re.findall(r"http\S+", process.stdout.readline())[0], process.pid, folder)
        finally:
            process.terminate()


@contextmanager
def serve(*examples: str, pace: float = 1.5) -> Iterator[Server]:
    """`tabletop-rules serve` as it comes, with those examples and a new SQLite file."""
    command = [sys.executable, "-m", "tabletop_rules", "serve", "--port", "0", f"--pace={pace}"]
    command += [f"--load={EXAMPLES / example}" for example in examples]
    with tempfile.TemporaryDirectory() as folder, running(command, folder) as server:
        yield server


async def open_table(
    http: httpx.AsyncClient, url: str, game: str, *, people: int, screens: int
) -> list[ClientConnection]:
    """A lobby's sockets: the opener's, the other people's, and then the watchers'."""
    opened = (await http.post(f"{url}tables", json={"game": game, "name": "Ann"})).json()
    address = f"ws{url.removeprefix('http')}tables/{opened['table']}/socket"
    sockets = []
    for screen in range(screens):
        socket = await connect(address, proxy=None, max_queue=None)
        await send(socket, type="hello", tokens=[] if screen else [opened["token"]])
        if 0 < screen < people:
            await send(socket, type="join", name=f"Guest {screen}")
        sockets.append(socket)
    return sockets


async def send(socket: ClientConnection, **message: object) -> None:
    await socket.send(json.dumps(message))


async def receive(socket: ClientConnection, type: str) -> Any:
    """The next message of that type."""
    while (message := json.loads(await socket.recv()))["type"] != type:
        assert message["type"] != "refusal", message
    return message
