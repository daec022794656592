"""What users pickled with 0.2.0 loads. The files in `0.2.0-pickles/` never change."""

import base64
import importlib
import io
import json
import pickle
import pkgutil
import sys
from pathlib import Path
from types import ModuleType

import pytest
from stored import check_match, check_state, odds_of
from support import ROOT, python

from tabletop_rules._moved import MOVED
from tabletop_rules.core._game.telling import reports_of
from tabletop_rules.live import Stage
from tabletop_rules.machines.black_cat import Run

FROZEN = Path(__file__).parent / "0.2.0-pickles"
#: What 0.2.0 said of each as it was pickled.
EXPECTED = json.loads((FROZEN / "expected.json").read_text("utf-8"))
#: The numbers that a derived observation had then. What the seat recalls now follows them.
SIZES = {"state-goofspiel": 51, "state-hearts": 734, "state-leduc-poker-resampled": 45}


@pytest.fixture(autouse=True)
def _with_the_kuhn_poker_of_0_2(monkeypatch):
    """A pickle needs the classes that it was made with, and the example has others now."""
    module = ModuleType("kuhn_poker")
    monkeypatch.setitem(sys.modules, "kuhn_poker", module)
    exec((ROOT / "tests" / "own_views" / "kuhn.py").read_text("utf-8"), vars(module))


def loaded(name):
    return pickle.loads((FROZEN / f"{name}.pickle").read_bytes())


def named(kind):
    return [name for name in EXPECTED if name.startswith(kind)]


@pytest.mark.parametrize("name", named("match"))
def test_a_match_keeps_its_record_and_plays_on(name):
    check_match(loaded(name), EXPECTED[name])


def test_a_referee_keeps_its_pause_clock_and_keys():
    referee = loaded("referee")
    assert (referee.stage, referee.time_left(0)) == (Stage.PAUSED, pytest.approx(58))
    referee.resume(5000)
    assert not referee.submit(1, Run(0), 5000, key="k")


@pytest.mark.parametrize("name", named("state"))
def test_an_openspiel_state_looks_the_same_and_plays_on(name):
    check_state(loaded(name), EXPECTED[name], SIZES.get(name))


def test_a_policy_keeps_its_odds():
    assert odds_of(loaded("policy")) == EXPECTED["policy"]


@pytest.mark.parametrize("name", ["match-blame-the-cat", "referee", "state-black-cat-resampled"])
def test_a_pickle_loads_in_a_process_that_has_imported_nothing(name):
    script = "import pickle, sys; pickle.load(open(sys.argv[1], 'rb'))"
    done = python("-c", script, FROZEN / f"{name}.pickle", cwd=ROOT / "examples")
    assert (done.returncode, done.stderr) == (0, "")


def names_in(saved):
    """Each name that a pickle looks up, and that the pickle within an OpenSpiel state does."""
    names = []

    class Noting(pickle.Unpickler):
        def find_class(self, module, name):
            names.append(f"{module}.{name}")
            return super().find_class(module, name)

    thing = Noting(io.BytesIO(saved)).load()
    if hasattr(thing, "position"):
        names += names_in(base64.b64decode(thing.serialize().partition("__dict__=")[2]))
    return names


@pytest.mark.parametrize("name", [*EXPECTED, "referee"])
def test_a_new_pickle_names_only_public_paths(name):
    ours = [each for each in names_in(pickle.dumps(loaded(name))) if "tabletop_rules" in each]
    assert ours
    assert [each for each in ours if "._" in each] == []


def test_the_table_of_moved_names_leads_to_names_that_exist():
    for old, now in MOVED.items():
        assert importlib.import_module(f"tabletop_rules.{old.partition(':')[0]}")
        assert callable(now) or pkgutil.resolve_name(f"tabletop_rules.{now}")


def test_a_state_view_and_feed_that_were_pickled_by_themselves_hold_true_piles():
    match = loaded("match-hearts")
    feed = [r for step in match.steps() for r in reports_of(match.game, step, 1, narrated=False)]
    assert loaded("values-hearts") == (match.state, match.view(1), tuple(feed[-20:]))
