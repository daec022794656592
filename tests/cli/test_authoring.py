"""`new` and `check`, as an author runs them."""

import tomllib

import pytest
from support import ROOT, python


def command(line, *more, folder):
    return python("-m", "tabletop_rules", *line.split(), *more, cwd=folder)


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(("typed", "name"), [(" My Game ", "my-game"), ("table.py", "table")])
def test_a_new_game_passes_its_test_its_check_and_mypy(tmp_path, typed, name):
    assert command("new", typed, folder=tmp_path).returncode == 0
    folder, module = tmp_path / name, name.replace("-", "_")
    project = tomllib.loads((folder / "pyproject.toml").read_text("utf-8"))["project"]
    target = project["entry-points"]["tabletop_rules.games"][name]
    assert (
        python("-c", f"import pkgutil; pkgutil.resolve_name({target!r})", cwd=folder).stderr == ""
    )
    assert python("-m", "pytest", "-q", cwd=folder).returncode == 0
    assert (
        "No fault in 5 matches" in command(f"check {module}.py --matches 5", folder=folder).stdout
    )
    assert "Success" in python("-m", "mypy", "--strict", f"{module}.py", cwd=folder).stdout


def test_a_new_game_keeps_caches_and_the_servers_database_out_of_git(tmp_path):
    assert command("new my-game", folder=tmp_path).returncode == 0
    ignored = (tmp_path / "my-game" / ".gitignore").read_text("utf-8").split()
    assert {*ignored} == {"__pycache__/", ".hypothesis/", ".venv/", "tabletop-rules.db*"}


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["2048", "../up", "spaß", "random", "class", "black-cat", "mine"])
def test_new_refuses_a_name_that_would_not_work_and_replaces_nothing(tmp_path, typed):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "mine.py").write_text("my work")
    done = command("new", typed, folder=tmp_path)
    assert (done.returncode > 0, "Traceback" in done.stderr) == (True, False)
    assert [path.name for path in tmp_path.rglob("*")] == ["mine", "mine.py"]
    assert (tmp_path / "mine" / "mine.py").read_text() == "my work"


@pytest.mark.slow
def test_the_tutorials_slip_is_a_fault_with_a_record_and_an_error_has_its_line(tmp_path):
    command("new my-game", folder=tmp_path)
    folder = tmp_path / "my-game"
    (folder / "my_game-fault.json").write_text("my own")
    edit(folder / "my_game.py", "else 0", "else event.card")
    done = command("check my_game.py", folder=folder)
    assert (done.returncode, "makes 'to_beat' depend" in done.stdout) == (1, True)
    assert "workbench my_game.py --record my_game-fault-2.json" in done.stdout
    assert (folder / "my_game-fault.json").read_text() == "my own"
    assert command("replay my_game-fault-2.json --load my_game.py", folder=folder).returncode == 0
    for old, new in [("else event.card", "else 1 // 0"), ("def drawer(", "def drawer((")]:
        edit(folder / "my_game.py", old, new)
        done = command("check my_game.py", folder=folder)
        assert (done.returncode, "my_game.py, line " in done.stdout + done.stderr) == (1, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "said"),
    [
        ("kuhn_poker.py", "all 58 states are sound"),
        ("hearts.py", "opening, auto    leader"),
        ("house_rule.py", "second-thoughts:\n  No fault"),
    ],
)
def test_check_explores_a_small_game_lists_what_is_revealed_and_takes_variants(
    tmp_path, file, said
):
    done = command("check --matches 3", ROOT / "examples" / file, folder=tmp_path)
    assert (done.returncode, said in done.stdout, done.stderr) == (0, True, "")
    assert ("Warning" in done.stdout, list(tmp_path.iterdir())) == (False, [])


@pytest.mark.slow
def test_check_says_if_learners_cannot_play_the_game(tmp_path):
    (tmp_path / "words.py").write_text((ROOT / "examples" / "tic_tac_toe.py").read_text("utf-8"))
    edit(tmp_path / "words.py", "cell: Annotated[Cell, range(9)]", "cell: Cell")
    done = command("check words.py --matches 1", folder=tmp_path)
    assert (done.returncode, "It has no encoding" in done.stdout) == (0, True)
