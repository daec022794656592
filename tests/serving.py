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
import uvicorn
from websockets.sync.client import connect

from tabletop_rules.web._messages import schema

PATIENCE = 60
_SCHEMA = schema()
_VALIDATOR = jsonschema.Draft202012Validator({**_SCHEMA, "anyOf": [{"$ref": "#/$defs/message"}]})


class Serve:
    """The `serve` command, in a process of its own."""

    def __init__(self, folder, *options, pace=0.02, port=0):
        self.folder, self.log = folder, folder / "serve.log"
        self._options = [*map(str, options), "--pace", str(pace)]
        self.start(port)

    def start(self, port=None):
        port = self.port if port is None else port
        command = [sys.executable, "-m", "tabletop_rules", "serve", "--port", str(port)]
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
    """Makes clients of one address, and closes them."""

    def __init__(self, url):
        super().__init__()
        self.url = url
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
        client = Client(self.socket(table), table, list(tokens))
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


class Client:
    """It keeps all that it was sent, and holds it to the schema."""

    def __init__(self, socket, name, tokens):
        self.socket, self.name, self.tokens = socket, name, tokens
        self.table = self.snapshot = None
        self.received, self._checked = [], set()

    def receive(self):
        text = self.socket.recv(PATIENCE)
        message = json.loads(text)
        self.received.append(text)
        kind = message["type"], message.get("stage"), bool(message.get("moves"))
        if kind not in self._checked:
            self._checked.add(kind)
            _VALIDATOR.validate(message)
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
