"""The project as users install it, outside the checkout. `.ci/release` gives the Pythons."""

import json
import os
import re
import subprocess
import sys
from random import Random

import pexpect
import pytest
from browsing import play_to_the_end
from support import ROOT, python

pytest_plugins = ["browsing"]

PYTHONS = os.environ.get("TABLETOP_PYTHONS", sys.executable).split(":")


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    built = python("-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    assert built.returncode == 0, built.stderr
    (wheel,), (source,) = folder.glob("*.whl"), folder.glob("*.tar.gz")
    return {"wheel": wheel, "source": source, "git": f"git+{ROOT.as_uri()}"}


def test_an_install_from_a_clone_plays_a_whole_match_in_a_terminal(tmp_path):
    run("git", "clone", "-q", ROOT, tmp_path)
    command = "python3 -m venv .venv && .venv/bin/pip install . && .venv/bin/tabletop-rules"
    command += " play black-cat"
    environment = {**os.environ, "TERM": "xterm", "LANGUAGE": "en"}
    terminal = pexpect.spawn("sh", ["-c", command], cwd=tmp_path, env=environment, timeout=600)
    terminal.expect_exact("you are ready")
    terminal.sendline()
    answers = 0
    while terminal.expect_exact(["Green> \x1b", "play again"]) == 0:
        terminal.sendline("1")
        terminal.expect_exact("Under hat")
        answers += 1
    terminal.sendline("quit")
    terminal.expect(pexpect.EOF)
    terminal.close()
    assert (terminal.exitstatus, answers >= 2) == (0, True)
    assert re.search(rb"with the most cheese|Nobody wins", terminal.before[-300:])


@pytest.mark.parametrize("kind", ["wheel", "source", "git"])
@pytest.mark.parametrize("interpreter", PYTHONS)
def test_an_install_plays_both_games_and_gives_rules_and_schema(
    sources, interpreter, kind, tmp_path
):
    run(interpreter, "-m", "venv", tmp_path)
    run(tmp_path / "bin" / "pip", "install", "-q", sources[kind])
    assert list(tmp_path.glob("lib/*/site-packages/tabletop_rules/py.typed"))
    assert list(tmp_path.glob("lib/*/site-packages/tabletop_rules/locale/tabletop_rules.pot"))

    def command(line):
        return run(tmp_path / "bin" / "tabletop-rules", *line.split(), cwd=tmp_path)

    for game, rule in (("black-cat", "BC-1 "), ("blame-the-cat", "BTC-1 ")):
        command(f"play {game} --watch --seed 7 --save {game}.json")
        assert json.loads(command(f"replay {game}.json --json"))["outcome"]
        assert command(f"rules {game}").startswith(rule)
        assert "Katze" in command(f"rules {game} --brief --language de")
        assert json.loads(command(f"schema {game}"))["properties"]["game"]["const"] == game
    here = python("-m", "tabletop_rules", "play", "blame-the-cat", "--watch", "--seed", 7).stdout
    assert command("play blame-the-cat --watch --seed 7") == here
    command("replay black-cat.json --html replay.html")
    assert "class Board" in (tmp_path / "replay.html").read_text("utf-8")
    command("new my-game")
    assert (tmp_path / "my-game" / ".gitignore").exists()
    assert command("rules my-game --load my-game/my_game.py").startswith("C-1 ")
    refusal = subprocess.run([tmp_path / "bin" / "tabletop-rules", "serve"], capture_output=True)
    assert (refusal.returncode, b"[web]" in refusal.stderr) == (1, True)


@pytest.mark.parametrize("kind", ["clone", "wheel"])
def test_the_readmes_command_serves_a_table_on_which_three_browsers_finish(
    sources, kind, tmp_path, person
):
    command = re.search(r"^python3 .* serve$", (ROOT / "README.md").read_text("utf-8"), re.M)[0]
    if kind == "clone":
        run("git", "clone", "-q", ROOT, tmp_path)
    else:
        command = command.replace("'.[web]'", f"'{sources['wheel']}[web]'")
    server = pexpect.spawn("sh", ["-c", f"{command} --port 0 --pace 0.02 --examples"], cwd=tmp_path)
    try:
        server.expect(r"Open (http\S+) in", timeout=600)
        ann, bo, cy = people = [person() for _ in range(3)]
        link = ann.open(server.match[1].decode(), "black-cat", "Ann")
        bo.join("Bo", link)
        cy.join("Cy", link)
        ann.press(ann.key("start"))
        play_to_the_end(people, Random(0))
        assert re.search("most cheese|Nobody wins", bo.page.inner_text(".verdict"))
        ann.open(server.match[1].decode(), "connect-four", "Ann")
        server.sendintr()
        server.expect(pexpect.EOF)
        assert b"Traceback" not in server.before
    finally:
        server.close(force=True)
