"""A separate package, installed by pip, whose game and variant are found by their entry points."""

import json
import os
import shutil

import pytest
from support import ROOT, python

from tabletop_rules import catalog

PROJECT = """
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"
[project]
name = "more-games"
version = "1"
[project.entry-points."tabletop_rules.games"]
tic-tac-toe = "more_games.tic_tac_toe:TicTacToe"
faulty = "more_games.missing:Game"
[project.entry-points."tabletop_rules.variants"]
second-thoughts = "more_games.house_rule:SecondThoughts"
"""


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plug-in")
    (folder / "pyproject.toml").write_text(PROJECT)
    (folder / "more_games").mkdir()
    (folder / "more_games" / "__init__.py").touch()
    for name in ("tic_tac_toe.py", "house_rule.py"):
        shutil.copy(ROOT / "examples" / name, folder / "more_games")
    options = ["--no-build-isolation", "--no-deps", "--no-index", "--target", folder / "site"]
    installed = python("-m", "pip", "install", *options, folder)
    assert installed.returncode == 0, installed.stderr
    environment = {**os.environ, "PYTHONPATH": str(folder / "site")}
    return lambda line, typed="": python(
        "-m", "tabletop_rules", *line.split(), env=environment, cwd=folder / "site", input=typed
    )


def test_a_plug_in_that_fails_to_import_does_not_break_the_others(command):
    listing = command("games --json")
    games = {game["name"]: game for game in json.loads(listing.stdout)}
    assert list(games) == ["black-cat", "blame-the-cat", "tic-tac-toe"]
    assert games["black-cat"]["variants"][-1]["name"] == "second-thoughts"
    assert "'faulty'" in listing.stderr
    assert "No module named 'more_games.missing'" in command("play faulty").stderr


def test_a_plug_ins_game_gets_every_command(command):
    played = command(
        "play tic-tac-toe --save t.json", "\n".join(r + c for r in "abc" for c in "123")
    )
    assert (played.returncode, played.stderr) == (0, "")
    assert "Player 1 marks A1." in command("replay t.json").stdout
    assert "playing --> over" in command("diagram tic-tac-toe").stdout
    assert json.loads(command("explore tic-tac-toe --json").stdout)["states"] == 5478


def test_a_plug_ins_variant_plays_and_loads(command):
    command("play black-cat --watch --seed 1 --variant second-thoughts --save h.json")
    assert "switches to hat" in command("replay h.json").stdout


def test_a_plug_in_is_found_by_a_process_that_began_before_it_was_installed(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    assert "kuhn-poker" not in catalog.games()
    (info := tmp_path / "kuhn-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: kuhn\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[tabletop_rules.games]\nkuhn-poker = kuhn_poker:KuhnPoker\n"
    )
    assert "kuhn-poker" in catalog.games()
