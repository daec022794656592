"""The JSON Schema that a type gets."""

from typing import Literal

import pytest
from attrs import frozen

from tabletop_rules import records
from tabletop_rules.core import Event, Outcome, Report, Variant
from tabletop_rules.machines.black_cat import BlackCat
from tabletop_rules.records._definitions import of_type

WHOLE, TEXT = {"type": "integer"}, {"type": "string"}


@frozen
class Flash(Report):
    fleeting = True


@frozen
class Note(Report):
    words: str


def an_object(**properties):
    return {"type": "object", "properties": properties, "required": list(properties)}


@pytest.mark.parametrize(
    ("kind", "schema"),
    [
        (int | None, {"anyOf": [WHOLE, {"type": "null"}]}),
        (Literal["a", "b"], {"enum": ["a", "b"]}),
        (tuple[int, ...], {"type": "array", "items": WHOLE}),
        (frozenset[str], {"type": "array", "items": TEXT}),
        (tuple[int], {"type": "array", "prefixItems": [WHOLE], "items": False, "minItems": 1}),
        (
            tuple[int, str],
            {"type": "array", "prefixItems": [WHOLE, TEXT], "items": False, "minItems": 2},
        ),
        (Event, {"$ref": "#/$defs/event"}),
        (Outcome, {"$ref": "#/$defs/outcome"}),
        (Flash, an_object(type={"const": "flash"}, fleeting={"const": True})),
        (Note, an_object(type={"const": "note"}, words=TEXT)),
        (object, {}),
    ],
)
def test_a_type_gets_the_schema_of_its_data(kind, schema):
    assert of_type(kind) == schema


def test_an_event_may_have_no_other_keys():
    events = records.schema(BlackCat())["$defs"]["event"]["oneOf"]
    assert [event["additionalProperties"] for event in events] == [False] * 6


def test_a_view_has_the_keys_that_a_variant_shows_to_seat_0():
    @frozen
    class Whisper:
        words: str

    @frozen
    class Prompter(Variant):
        name = "prompter"
        game = BlackCat

        def make_view(self, rules, table, seat):
            return Whisper("psst") if seat == 0 else None

    keys = records.schema(BlackCat(variants=[Prompter()]))["$defs"]["view"]["properties"]
    assert (keys["words"], keys["hats"]) == (TEXT, WHOLE)
