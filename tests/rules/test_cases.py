import json

import pytest
from support import CASES, case

from tabletop_rules import to_data

EXPECTED = json.loads((CASES / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_record_replays_to_its_view_feed_and_outcome(name):
    match, expected = case(name.removesuffix(".json")), EXPECTED[name]
    view = to_data(match.view())
    assert {key: view[key] for key in expected["view"]} == expected["view"]
    assert to_data(match.feed()) == expected["feed"]
    assert to_data(match.outcome) == expected["outcome"]
