"""Every code block in the manual runs, a page at a time, in a folder of its own."""

import doctest
import re
import shlex
import shutil
import sys
import tomllib

import pytest
from support import ROOT, python

from tabletop_rules import Match, bots, create, pictures, text
from tabletop_rules.adapters import gymnasium, textarena
from tabletop_rules.adapters.openspiel import wrap
from tabletop_rules.adapters.pettingzoo import env
from tabletop_rules.hosting import Host, Rooms
from tabletop_rules.live import Referee, Room, Screen
from tabletop_rules.verify import explore
from tabletop_rules.verify.testing import check_game
from tabletop_rules.web import create_app

PAGES = [ROOT / "README.md", ROOT / "conformance" / "README.md", *sorted(ROOT.glob("docs/*.md"))]
TUTORIAL = ROOT / "docs" / "write-a-game.md"


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def write_files(page, folder):
    """A Python block goes on from the last, unless its first line names a file."""
    path, paths = folder / "page.py", {}
    for language, code in blocks(page):
        if language == "python":
            named = re.match(r"# (\w+\.py)\n", code)
            path = folder / named[1] if named else path
            paths[path] = paths.get(path, "") + code
    for path, code in paths.items():
        path.write_text(code, "utf-8")
    return paths


def succeeds(*arguments, folder):
    done = python(*arguments, cwd=folder, input="")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("page", [*filter(blocks, PAGES)], ids=lambda page: page.stem)
def test_every_block_on_a_page_runs(page, tmp_path):
    shutil.copytree(ROOT / "conformance", tmp_path / "conformance")
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    write_files(TUTORIAL, tmp_path)  # Other pages build on its games.
    for path, code in write_files(page, tmp_path).items():
        if "def test_" in code:
            succeeds("-m", "pytest", path.name, folder=tmp_path)
        else:
            succeeds(ROOT / "tests" / "run_for_real.py", path.name, folder=tmp_path)
    for language, code in blocks(page):
        if language == "sh" and page.name != "README.md":  # CI runs the README's.
            for line in code.splitlines():
                assert line.startswith("tabletop-rules ")
                succeeds("-m", "tabletop_rules", *shlex.split(line)[1:], folder=tmp_path)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(code, {}, page.name, None, 0)
            assert not doctest.DocTestRunner().run(example).failed
        elif language == "json":
            assert Match.loads(code).dumps() == code
        elif language == "toml":
            (target,) = tomllib.loads(code)["project"]["entry-points"][
                "tabletop_rules.games"
            ].values()
            succeeds("-c", f"import pkgutil; pkgutil.resolve_name({target!r})", folder=tmp_path)
        else:
            assert language in ("python", "sh", "mermaid", "nginx")  # See test_proxy.py.


@pytest.mark.slow
@pytest.mark.parametrize(
    ("used", "problem"), [("", "Nothing uses Wrong"), ("class Told(Nim): words = Wrong()", "left")]
)
def test_a_block_does_not_pass_by_only_defining_a_class(used, problem, tmp_path):
    write_files(TUTORIAL, tmp_path)
    lines = ["from nim import *", "class Wrong(core.Words): view = lambda _, s: s.view.left", used]
    (tmp_path / "wrong.py").write_text("\n".join(lines))
    done = python(ROOT / "tests" / "run_for_real.py", "wrong.py", cwd=tmp_path)
    assert (done.returncode, problem in done.stderr) == (1, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_house_rule_runs_as_a_script(tmp_path):
    assert "Outcome(" in python(ROOT / "examples" / "house_rule.py", cwd=tmp_path).stdout


def test_the_version_is_the_same_everywhere():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert f"\nversion: {version}\n" in (ROOT / "CITATION.cff").read_text("utf-8")
    assert f"\n## {version}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")


def test_the_calls_that_people_start_from_have_examples_that_run():
    starts = [create, Match, Match.play, Match.loads, Referee, Rooms, Host, create_app]
    starts += [
        Room,
        Screen,
        bots.simulate,
        text.parse,
        text.describe,
        pictures.svg,
        explore,
        check_game,
        env,
        wrap,
        text.prompt,
        text.read_reply,
        gymnasium.env,
        textarena.env,
    ]
    for start in starts:
        known = {**vars(sys.modules[start.__module__]), "create": create, "Match": Match}
        example = doctest.DocTestParser().get_doctest(start.__doc__, known, start.__name__, None, 0)
        assert example.examples
        assert not doctest.DocTestRunner().run(example).failed
