"""Real servers on loopback, and a client that speaks their messages."""

import json
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager

import httpx
import jsonschema
import pytest
import uvicorn
from websockets.sync.client import connect

from tabletop_rules.hosting import Rooms
from tabletop_rules.web import Limits, create_app
from tabletop_rules.web._messages import schema

PATIENCE = 60
_VALIDATORS = {
    kind["properties"]["type"]["const"]: jsonschema.Draft202012Validator(kind)
    for kind in schema()["$defs"]["message"]["oneOf"]
}


class Serve:
    """The `serve` command, in a process of its own, which runs the Python in `first` before it."""

    def __init__(self, folder, *options, pace=0.02, port=0, first=None):
        self.folder, self.log = folder, folder / "serve.log"
        self._options = [*map(str, options), "--pace", str(pace)]
        self._program = ["-m", "tabletop_rules"]
        if first:
            self._program = ["-c", f"{first}; from tabletop_rules.cli import main; main()"]
        self.start(port)

    def start(self, port=None):
        port = self.port if port is None else port
        command = [sys.executable, *self._program, "serve", "--port", str(port)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, *self._options],
                cwd=self.folder,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        self.first_line = self.process.stdout.readline()
        self.url, port = re.search(r"http://\S+:(\d+)/", self.first_line).group(0, 1)
        self.port = int(port)

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


@contextmanager
def running(app):
    """An ASGI app's address, while uvicorn runs it in a thread."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65_536)  # So that it can fill.
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()


def eventually(condition):
    until = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < until
        time.sleep(0.02)
    return result


class Clients(ExitStack):
    """Makes clients of one address, and closes them. They may share what they have `checked`."""

    def __init__(self, url, checked=None):
        super().__init__()
        self.url, self._checked = url, checked
        self.http = self.enter_context(
            httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False)
        )

    def open(self, game, name="Ann"):
        answer = self.http.post("tables", json={"game": game, "name": name})
        assert answer.status_code == 201, answer.text
        return self.client(answer.json()["table"], [answer.json()["token"]])

    def socket(self, table, **options):
        url = f"ws{self.url.removeprefix('http')}tables/{table}/socket"
        options = {"proxy": None, "max_queue": None, "close_timeout": 0.1, **options}
        return self.enter_context(connect(url, **options))

    def client(self, table, tokens=(), language="en"):
        client = Client(self.socket(table), table, list(tokens), self._checked)
        client.ask("hello", language=language, tokens=client.tokens)
        return client

    def join(self, table, name):
        client = self.client(table)
        assert not client.ask("join", name=name)
        return client

    def table(self, game, *others, bots=0, variants=()):
        """A game that has started, with Ann in seat 0."""
        ann = self.open(game)
        clients = [ann, *[self.join(ann.name, name) for name in others]]
        for _ in range(bots):
            assert not ann.ask("add_bot")
        assert not ann.ask("set_variants", variants=list(variants))
        assert not ann.ask("start")
        for client in clients:
            client.catch_up()
        return clients


class Site(Clients):
    """An app whose clock stands still until a test moves it.

    Its clients wait for nothing, so by default they may send as fast as the machine lets them.
    """

    def __init__(self, database, limits=None, **options):
        self.now, self.database = 1000.0, database
        limits = limits or Limits(messages_per_second=10_000)
        app = create_app(database, clock=lambda: self.now, limits=limits, **options)
        server = ExitStack()
        super().__init__(server.enter_context(running(app)))
        self._server = server
        games = options.get("games")
        self.rooms = Rooms(database, front_end="web", games=games, pace=1.5, clock=lambda: self.now)

    def __exit__(self, *error):
        super().__exit__(*error)
        self._server.close()
        self.rooms.close()

    def match(self, client):
        with self.rooms.lock(client.name) as room:
            return room.match

    def step(self, clients):
        """Go on to the next thing that is due, and have each client hear of it."""
        with self.rooms.lock(clients[0].name) as room:
            self.now = max(self.now, room.referee.due)
        for client in clients:
            while client.receive()["type"] != "snapshot":
                pass

    def until(self, clients, condition):
        """Step until the first client's snapshot meets the condition."""
        for client in clients:
            client.catch_up()
        while not condition(clients[0].snapshot):
            self.step(clients)
        return clients[0].snapshot

    def finish(self, clients, rng):
        while self.until(clients, is_waiting)["stage"] != "over":
            client = next(each for each in clients if each.snapshot["moves"])
            assert not client.play(rng.choice(client.snapshot["moves"])["event"])


def events(site, client):
    return [entry.event for entry in site.match(client).entries]


def bot_as_cat(site, *names, variants=()):
    client = site.open("black-cat")
    client.ask("set_variants", variants=list(variants))
    for name in names:
        client.ask("join", name=name)
    client.ask("add_bot"), client.ask("add_bot")
    client.ask("swap", seat=0, to=len(names) + 1)
    assert not client.ask("start")
    return client


def is_waiting(snapshot):
    return bool(snapshot["seconds_left"]) or snapshot["stage"] == "over"


@pytest.fixture
def site(tmp_path, caplog):
    """Makes sites, which must log no error."""
    with ExitStack() as sites:
        yield lambda **options: sites.enter_context(Site(f"sqlite:///{tmp_path}/web.db", **options))
    assert [each for each in caplog.get_records("call") if each.levelname == "ERROR"] == []


class Client:
    """It keeps all that it was sent, and holds it to the schema."""

    def __init__(self, socket, name, tokens, checked=None):
        self.socket, self.name, self.tokens = socket, name, tokens
        self.table = self.snapshot = None
        self.received, self._checked = [], set() if checked is None else checked

    def receive(self):
        text = self.socket.recv(PATIENCE)
        message = json.loads(text)
        self.received.append(text)
        kind = message["type"], message.get("stage"), bool(message.get("moves"))
        if kind not in self._checked:
            self._checked.add(kind)
            _VALIDATORS[message["type"]].validate(message)
        if message["type"] in ("table", "snapshot"):
            setattr(self, message["type"], message)
        if message["type"] == "seated":
            self.tokens = message["tokens"]
        return message

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def catch_up(self):
        """Read up to a pong. Returns the reason of any refusal on the way."""
        self.send("ping")
        self.refusal = None
        while (message := self.receive())["type"] != "pong":
            if message["type"] == "refusal":
                self.refusal = message
        return self.refusal and self.refusal["reason"]

    def ask(self, type, **fields):
        self.send(type, **fields)
        return self.catch_up()

    def until(self, condition):
        while not (self.snapshot and condition(self.snapshot)):
            self.receive()
        return self.snapshot

    def play(self, event=None, seat=None):
        """Wait for a move, and make it: that event, or the first that is legal."""
        snapshot = self.until(lambda snapshot: snapshot["moves"])
        move = snapshot["moves"][0]
        seat, event = move["seat"] if seat is None else seat, event or move["event"]
        return self.ask("play", seat=seat, event=event, prompt=snapshot["prompt"])
