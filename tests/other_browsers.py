"""Firefox by WebDriver BiDi, and WebKit by WebDriver, each with the same three calls."""

import json
import os
import re
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

import httpx
import pytest
from serving import PATIENCE, eventually
from websockets.sync.client import connect

#: Firefox asks its maker for nothing.
OFFLINE = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.failover_direct": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
}


def installed(name):
    if not (path := shutil.which(name)):
        pytest.skip(f"pages in another browser. To run them, put {name} on PATH.")
    return path


@contextmanager
def running(*command, **options):
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.communicate()


def clicking(x, y):
    steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
    steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


class Firefox(ExitStack):
    def __init__(self, folder, width, height):
        super().__init__()
        nowhere = self.enter_context(socket.socket())  # It is bound, and takes no call.
        nowhere.bind(("127.0.0.1", 0))
        ports = {f"network.proxy.{kind}_port": nowhere.getsockname()[1] for kind in ("http", "ssl")}
        lines = [
            f'user_pref("{key}", {json.dumps(to)});\n' for key, to in (OFFLINE | ports).items()
        ]
        (folder / "user.js").write_text("".join(lines))
        command = [installed("firefox-esr"), "--headless", "--profile", folder]
        log = folder / "log"
        with log.open("w") as file:
            options = {"stdout": file, "stderr": file, "env": {**os.environ, "HOME": str(folder)}}
            self.enter_context(running(*command, "--remote-debugging-port=0", **options))
        url = eventually(lambda: re.search(r"ws://\S+\d", log.read_text()))[0]
        self._socket = self.enter_context(connect(f"{url}/session", proxy=None, max_size=None))
        self._ids = count()
        self._call("session.new", capabilities={})
        self._tab = {"context": self._call("browsingContext.create", type="tab")["context"]}
        size = {"width": width, "height": height}
        self._call("browsingContext.setViewport", **self._tab, viewport=size)

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]

    def go(self, url):
        self._call("browsingContext.navigate", **self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        asked = {"expression": f"JSON.stringify(({expression}) ?? null)", "target": self._tab}
        answer = self._call("script.evaluate", **asked, awaitPromise=False)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def click(self, x, y):
        self._call("input.performActions", **self._tab, actions=clicking(x, y))


class WebKit(ExitStack):
    def __init__(self, folder, width, height):
        super().__init__()
        screen = [installed("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
        display = self.enter_context(running(*screen, stdout=subprocess.PIPE, text=True))
        own = {"DISPLAY": f":{display.stdout.readline().strip()}", "HOME": str(folder)}
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        quiet = {"stderr": subprocess.DEVNULL, "env": {"PATH": os.environ["PATH"], **own}}
        self.enter_context(running(installed("WebKitWebDriver"), f"--port={port}", **quiet))
        base = f"http://127.0.0.1:{port}/session"
        self._http = self.enter_context(httpx.Client(timeout=PATIENCE, trust_env=False))
        binary = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        wanted = {"webkitgtk:browserOptions": {"binary": binary, "args": ["--automation"]}}

        def started():
            with suppress(httpx.ConnectError):
                return self._http.post(base, json={"capabilities": {"alwaysMatch": wanted}}).json()

        self._session = f"{base}/{eventually(started)['value']['sessionId']}"
        self.callback(self._http.delete, self._session)
        self._call("window/rect", width=width, height=height + 40)

    def _call(self, route, **body):
        answer = self._http.post(f"{self._session}/{route}", json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def go(self, url):
        self._call("url", url=url)

    def evaluate(self, expression):
        return self._call("execute/sync", script=f"return {expression}", args=[])

    def click(self, x, y):
        self._call("actions", actions=clicking(x, y))
