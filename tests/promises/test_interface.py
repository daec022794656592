"""A program that was written against a release keeps working."""

import json
import os
import re
from pathlib import Path

import catalogs
import public
import pytest
from support import ROOT, python

PROMISED = json.loads(public.PROMISES.read_text())


def keeps(old, new):
    """Whether every call that fitted the old parameters fits the new."""
    in_order = old[: next((at for at, name in enumerate(old) if name[0] == "*"), len(old))]
    return (
        [name.rstrip("=") for name in in_order]
        == [name.rstrip("=") for name in new[: len(in_order)]]
        and all(name in new or f"{name}=" in new for name in old if name != "*")
        and all(name in old or name.endswith("=") or name[0] == "*" for name in new)
    )


def test_no_public_name_argument_or_flag_has_gone():
    now = public.interface()
    now |= {name: public.inherited(name) for name in PROMISED if name not in now}
    assert [
        name for name, old in PROMISED.items() if now[name] is None or not keeps(old, now[name])
    ] == []


def test_every_public_name_is_promised():
    new = [name for name, now in public.interface().items() if PROMISED.get(name) != now]
    assert not new, "If these are meant to be public, run: python tools/public.py"


@pytest.mark.parametrize(
    ("new", "kept"),
    [("a b= c= * k= m=", True), ("a= b= k=", True), ("b= a * k=", False), ("a b * k=", False),
     ("a b=", False), ("a * b= k=", False), ("a b= * k= m", False)],
)  # fmt: skip
def test_the_check_tells_a_break_from_an_addition(new, kept):
    assert keeps(["a", "b=", "*", "k="], new.split()) == kept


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
    # The last two name one in the command line's help.
    assert sorted(p.relative_to(source).as_posix() for p in naming) == [
        "catalog.py",
        "cli/__init__.py",
        "cli/_play.py",
    ]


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
