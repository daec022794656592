"""A program that was written against a release keeps working."""

import json
import os
import re
from pathlib import Path

import catalogs
import pytest
from public_names import private_names
from support import ROOT, python


def test_the_id_of_each_refusal_is_kept():
    promised = json.loads((Path(__file__).parent / "refusals.json").read_text("utf-8"))
    assert set(promised) <= {message.id for message in catalogs.read(catalogs.TEMPLATE)}


def test_the_attributes_of_a_game_and_a_refusal_are_kept():
    from tabletop_rules import IllegalEvent, create

    assert {"seats", "variants", "rules", "chart", "event_types"} <= set(vars(create("black-cat")))
    assert {"rows", "rulebook", "phases", "initial"} <= set(vars(create("black-cat").chart))
    assert set(vars(IllegalEvent("BC-1", "No."))) == {"rule", "text"}


def test_importing_the_package_loads_no_heavy_library():
    loaded = python("-c", "import sys, tabletop_rules; print(*sys.modules)").stdout.split()
    assert "transitions" in loaded
    assert {"click", "rich", "hypothesis", "sqlalchemy", "numpy"}.isdisjoint(loaded)


@pytest.mark.parametrize(
    ("module", "library", "extra"),
    [
        ("verify.testing", "hypothesis", "testing"),
        ("hosting", "sqlalchemy", "hosting"),
        ("adapters.pettingzoo", "pettingzoo", "pettingzoo"),
        ("adapters.openspiel", "pyspiel", "openspiel"),
        ("adapters.gymnasium", "gymnasium", "gymnasium"),
    ],
)
def test_a_missing_extra_is_named(module, library, extra):
    failed = python(
        "-c", f"import sys; sys.modules['{library}'] = None; import tabletop_rules.{module}"
    )
    assert f"MissingExtra: This needs the extra '{extra}'" in failed.stderr


def test_generic_code_names_no_game():
    source = ROOT / "src" / "tabletop_rules"
    files = [
        path for path in source.rglob("*.py") if {"machines", "variants"}.isdisjoint(path.parts)
    ]
    outside_examples = re.compile(r"(?im)^(?! *(>>>|\.\.\.) ).*(black.?cat|blame)")
    naming = [p for p in files if outside_examples.search(p.read_text("utf-8"))]
    # The first has the names in old pickles. The last two name a game in the command line's help.
    assert sorted(p.relative_to(source).as_posix() for p in naming) == [
        "_moved.py",
        "catalog.py",
        "cli/__init__.py",
        "cli/_play.py",
    ]


@pytest.mark.slow
def test_a_users_program_has_no_any_and_mypy_finds_each_of_its_mistakes(tmp_path):
    # With `--strict`, an ignore comment that hides no error is itself an error.
    program = ROOT / "tests" / "promises" / "typed_program.py"
    options = [
        "--strict",
        "--disallow-any-expr",
        "--config-file",
        os.devnull,
        "--cache-dir",
        tmp_path,
    ]
    checked = python("-m", "mypy", *options, program, cwd=tmp_path)
    assert checked.stdout.startswith("Success"), checked.stdout


def test_the_contract_for_games_finds_each_kind_of_private_name(tmp_path):
    lines = [
        "import tabletop_rules.core._errors",
        "from tabletop_rules.core._errors import brief",
        "from tabletop_rules.catalog import create, find_game",
        "from tabletop_rules import core, text",
        "scene._language",
    ]
    (tmp_path / "game.py").write_text("\n".join(lines))
    assert set(private_names(tmp_path / "game.py")) == {
        "tabletop_rules.core._errors",
        "tabletop_rules.core._errors.brief",
        "tabletop_rules.catalog.find_game",
        "scene._language",
    }
