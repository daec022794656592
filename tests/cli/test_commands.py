import json
import os
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner
from support import CASES, ROOT, case, edited, python

from tabletop_rules import Match, to_data
from tabletop_rules.cli import main

EXAMPLE = CASES / "published-example.json"


def run(line, *more, typed=None, status=0):
    result = CliRunner().invoke(
        main, [*line.split(), *map(str, more)], typed, catch_exceptions=False
    )
    assert result.exit_code == status, result.output
    return result.stderr or result.stdout if status else result.stdout


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr("tabletop_rules.cli._terminal.time", None)


def test_games_rules_diagram_and_schema():
    assert "fewer-hats=COUNT" in run("games")
    assert json.loads(run("games --json"))[1]["seats"] == [4]
    assert (
        run("rules black-cat bc-7")
        == "BC-7    The cat asks for one item in the row, never the black cat.\n"
    )
    assert len(json.loads(run("rules blame-the-cat --json"))) == 20
    assert "[out_of_turns]" in run("diagram blame-the-cat --variant turn-limit=9")
    assert json.loads(run("schema black-cat"))["properties"]["game"] == {"const": "black-cat"}


def test_replay_of_the_published_example_ends_with_its_cheese():
    data = json.loads(run("replay --json", EXAMPLE))
    assert (list(data), data["view"]["cheese"]) == (["view", "outcome"], [23, 4, 4, 4, 2, 2, 1])
    assert run("replay", EXAMPLE).endswith(
        "Green 4, Violet 4, Red 4, Yellow 2, Grey 2, Blue 1; supply 23.\n"
    )


def test_replay_shows_one_seat_and_plays_no_further_chance():
    match = case("solved", 14)
    data = json.loads(run("replay - --json --feed --seat 1", typed=match.dumps()))
    assert data == to_data({"view": match.view(1), "outcome": None, "feed": match.feed(1)})


@pytest.mark.parametrize("command", ["replay", "play --resume", "explore black-cat --from"])
def test_a_bad_record_is_status_1(tmp_path, command):
    path = tmp_path / "bad.json"
    path.write_text(edited(EXAMPLE.read_text(), format=99))
    assert "bad.json: format: 99 is newer" in run(command, path, status=1)


@pytest.mark.parametrize(
    ("saved", "why"),
    [
        (" \n", "it is empty"),
        ('{"format": 1', "it stops too soon"),
        ("// Mine\n{}", "comments are not allowed"),
        ("```json\n{}\n```", "Markdown fence"),
        ('{"format": 1,\n}', "comma"),
        ('{"format": 1, "format": 1}', "'format' is repeated"),
        (edited(EXAMPLE.read_text(), players=[*map(str, range(1000))]), "takes 3 to 9 seats"),
        (edited(EXAMPLE.read_text(), players=[*map(str, range(1001))]), "no game has 1,001 seats"),
    ],
    ids=range(8),
)
def test_a_slip_in_a_record_is_named(saved, why):
    assert why in run("replay -", typed=saved, status=1)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("play", "black-cat or blame-the-cat"),
        ("play chess", "black-cat, blame-the-cat"),
        ("play black-cat --seats 2", "3 to 9"),
        ("play black-cat --seats 3 --seat 3", "0 to 2"),
        ("play black-cat --variant fewer-hats=9", "from 3 to 4"),
        ("play black-cat --variant fewer-hats", "'count' is missing"),
        ("play black-cat --variant play-off=1", "no value"),
        ("play black-cat --bots clever", "sensible, easy, hard"),
        ("play black-cat --name A --name A", "taken"),
        ("play black-cat --watch --seat 1", "--watch"),
        ("play black-cat --pace nan", "--pace"),
        ("play black-cat --save nowhere/game.json", "no folder"),
        (f"play blame-the-cat --resume {EXAMPLE}", "contradict"),
        (f"replay {EXAMPLE} --seat 7", "0 to 6"),
        ("replay nowhere.json", "does not exist"),
        ("rules black-cat BC-99", "not a known rule"),
        ("simulate black-cat --workers 12345678901234567890123", "at most 1,024"),
        ("simulate blame-the-cat --bots random,random", "4 seats"),
        (f"games --load {ROOT / 'LICENSE'}", "cannot be imported"),
    ],
)
def test_wrong_usage_is_status_2(line, why):
    assert why in run(line, status=2)


def test_a_mouse_plays_a_match_in_a_pipe_and_mistakes_cost_nothing(tmp_path):
    path = tmp_path / "game.json"
    shown = run("play black-cat --seed 1 --save", path, typed="what\n9\n\n" + "1\n" * 4)
    match = Match.loads(path.read_bytes())
    assert {entry.event.hat for entry in match.entries if entry.by == 1} == {0}
    assert match.outcome
    assert "That was not understood. Type a hat's number" in shown
    assert "(BC-8)" in shown
    assert "\x1b" not in shown
    assert os.listdir(tmp_path) == ["game.json"]


def test_a_person_can_be_the_cat():
    lines = "lay out\n" + "cover\nmove 1 2\nmove 3 to 5\nask cheese\nask bacon\nlift\n" * 4
    shown = run("play black-cat --seat 0 --seed 1 --bots hard", typed=lines)
    assert "Which cheese" in shown
    assert "with the most cheese" in shown


def test_a_game_that_is_left_resumes_with_its_seats_and_shows_the_round_again(tmp_path):
    path = tmp_path / "game.json"
    assert "--resume" in run(
        "play black-cat --seat 2 --name Ann --seed 1 --save", path, typed="1\nquit\n"
    )
    left = Match.loads(path.read_bytes())
    shown = run("play --resume", path, "--save", path, typed="1\n" * 3)
    assert "you are Ann" in shown
    assert "Round 2. Remember the row" in shown
    assert "Round 1. Remember the row" not in shown
    assert Match.loads(path.read_bytes()).entries[: len(left.entries)] == left.entries


def test_a_change_of_seat_is_saved_too(tmp_path):
    path = tmp_path / "game.json"
    run("play --seat 2 --resume", EXAMPLE, "--save", path, typed="")
    assert "you are Violet" in run("play --resume", path, typed="")


def test_a_mouse_who_shares_the_keyboard_with_the_cat_is_shown_the_round():
    shown = run(
        "play black-cat --seat 0 --seat 1", typed="lay out\ncover\nmove 1 2\nmove 3 4\nask bacon\n"
    )
    mouse = shown.partition("--- Green ---")[2]
    assert ("Remember" in mouse, mouse.count("moves to"), "Row:" in mouse) == (True, 2, False)


def test_a_variant_with_no_words_shows_in_views_and_hints():
    line = "play black-cat --seat 0 --variant napping --load"
    shown = run(line, ROOT / "tests" / "wordless.py", typed="lay out\n")
    assert "Naps: 0\nType 'cover' when the mice have seen the row or 'nap'." in shown


def test_a_save_that_fails_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in run("play black-cat --watch --force --save", path, status=1)
    assert (path.read_text(), os.listdir(tmp_path)) == ("old", ["game.json"])


def test_a_forced_pass_is_played_for_the_person():
    whole = case("forced-pass")
    at = [entry.event.type for entry in whole.entries].index("pass")
    shown = run("play --resume - --seat", whole.entries[at].by, typed=whole.fork(at).dumps())
    assert "You have nothing to play, and must pass." in shown


def test_bots_alone_finish_or_are_stopped():
    shown = run("play blame-the-cat --watch --seed 1")
    assert all(words in shown for words in ("Meow!", "The hidden card is", "did it."))
    assert "Your hand" not in shown
    assert "unfinished" in run("play blame-the-cat --watch --max-events 2")


def test_simulate_prints_a_table_or_json():
    line = "simulate black-cat --games 30 --seed 1 --bots random,easy,hard --workers"
    data = json.loads(run(line, 1, "--json"))
    assert data == json.loads(run(line, 2, "--json"))
    assert (data["games"], data["unfinished"], sum(data["reasons"].values())) == (30, 0, 30)
    assert [seat["bot"] for seat in data["seats"]] == ["random", "easy", "hard"]
    assert data["seats"][2]["wins"] > data["seats"][1]["wins"]
    assert "95% interval" in run(line, 1)


def test_explore_says_whether_it_was_complete():
    assert "Complete: visited all 1,425 states, up to symmetry" in run(
        "explore black-cat --symmetry"
    )
    assert "NOT complete" in run("explore blame-the-cat --limit 100")
    data = json.loads(run("explore blame-the-cat --json --from", CASES / "solved.json"))
    assert (data["states"], data["complete"], data["violations"]) == (1, True, [])


def test_a_violation_is_status_1_and_its_record_replays(tmp_path):
    load, path = ("--load", ROOT / "tests" / "broken.py"), tmp_path / "found.json"
    line = "explore black-cat --variant crowded --variant fewer-hats=3 --limit 9000 --save"
    assert "one_mouse_on_a_hat" in run(line, path, *load, status=1)
    assert run("replay", path, *load).count("sits on hat 1") == 2


def test_it_works_without_utf_8_and_names_are_only_text():
    name, ascii_only = (
        "Zoë[red]\x1b[2J",
        {**os.environ, "PYTHONIOENCODING": "ascii", "FORCE_COLOR": "1"},
    )
    command = [sys.executable, "-m", "tabletop_rules", "play", "black-cat", "--name", name]
    done = subprocess.run(
        command, input=b"\xff\n1\n", capture_output=True, env=ascii_only, timeout=60
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"you are Zo?[red]?[2J\n" in done.stdout
    assert b"\x1b" not in done.stdout
    assert python("-m", "tabletop_rules", "games", env=ascii_only).returncode == 0


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it needs a shell and Linux's devices")
@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("play black-cat --save loop", "symbolic links"),
        ("explore black-cat --save loop/found.json", "symbolic links"),
        ("replay - <&-", "standard input is closed"),
        ("play black-cat >&-", "standard output is closed"),
        ("games >&-", "standard output is closed"),
        ("--help >/dev/full", "No space left"),
        ("--version >/dev/full", "No space left"),
        ("games >/dev/full", "No space left"),
        ("play black-cat </dev/zero", "longer than"),
    ],
)
def test_a_broken_file_or_stream_gets_a_short_error(tmp_path, line, why):
    (tmp_path / "loop").symlink_to("loop")
    command = f"{sys.executable} -m tabletop_rules {line}"
    buffered = {**os.environ, "PYTHONUNBUFFERED": ""}
    done = subprocess.run(
        command, shell=True, cwd=tmp_path, env=buffered, capture_output=True, text=True, timeout=60
    )
    assert done.returncode in (1, 2)
    assert why in done.stderr.splitlines()[-1]
    assert len(done.stderr.splitlines()) <= 4


@pytest.mark.parametrize("game", ["black-cat", "blame-the-cat"])
def test_a_seed_repeats_the_lines_and_the_record(tmp_path, game):
    path = tmp_path / "game.json"

    def played(seed):
        return run(f"play {game} --watch --force --seed {seed} --save", path), path.read_text()

    assert played(1) == played(1) != played(2)


def test_replay_writes_a_page_and_never_over_its_record(tmp_path):
    record, page = tmp_path / "game.json", tmp_path / "game.html"
    record.write_bytes(EXAMPLE.read_bytes())
    assert run("replay --language de", record, "--html", page) == ""
    assert '<html lang="de">' in page.read_text("utf-8")
    assert "replace the record" in run("replay", record, "--html", record, status=2)
    assert "--json" in run("replay --json", record, "--html", page, status=2)
    assert record.read_bytes() == EXAMPLE.read_bytes()


def test_serve_says_why_it_cannot_start():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another --host or --port" in run("serve --port", taken.getsockname()[1], status=1)
    assert "pace" in run("serve --port 0 --database sqlite:// --pace 0", status=2)


@pytest.mark.parametrize(
    "line",
    [
        "play black-cat --watch --save",
        f"play --resume {EXAMPLE} --save",
        f"replay {EXAMPLE} --html",
        "simulate black-cat --games 1 --workers 1 --csv",
    ],
    ids=["play", "resume", "replay", "simulate"],
)
def test_with_no_terminal_a_file_is_replaced_only_by_force(tmp_path, line):
    path = tmp_path / "kept.json"
    path.write_bytes(finished := (CASES / "solved.json").read_bytes())
    assert "add --force" in run(line, path, status=1)
    assert path.read_bytes() == finished
    run(line, path, "--force")
    assert path.read_bytes() != finished


def test_explore_needs_force_to_save_over_a_file(tmp_path):
    (path := tmp_path / "kept.json").write_text("Dear diary")
    assert "add --force" in run("explore black-cat --limit 10 --save", path, status=1)
    run("explore black-cat --limit 10 --force --save", path)
