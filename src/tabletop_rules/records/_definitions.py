"""JSON Schema, derived from the types."""

import re
from collections.abc import Iterable
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from ..core import AnyGame, Choice, Event, Outcome, Pile, Report, Seen, Table, Variant, View
from ..core._frozen.data import field_types
from ..core._frozen.kinds import Kind
from ..core._game.types import classes_of

Schema = dict[str, Any]
_PLAIN = {NoneType: "null", bool: "boolean", int: "integer", float: "number", str: "string"}


def of_type(kind: Any, named: Schema | None = None) -> Schema:
    """The schema of what `to_data` makes of that type. Enums and classes go into `named`."""
    origin = get_origin(kind)
    args = get_args(kind)
    if kind in _PLAIN:
        return {"type": _PLAIN[kind]}
    if origin in (Union, UnionType):
        return {"anyOf": [of_type(arg, named) for arg in args]}
    if origin is Literal:
        return {"enum": list(args)}
    if origin is tuple and args[-1] is not Ellipsis:
        items = [of_type(arg, named) for arg in args]
        return {"type": "array", "prefixItems": items, "items": False, "minItems": len(items)}
    if origin is Pile or Kind(kind).is_own_tuple:
        return {"type": "array", "items": {"anyOf": [of_type(args[0], named), {"type": "null"}]}}
    if hasattr(kind, "__supertype__"):
        return of_type(kind.__supertype__, named)
    if origin in (tuple, frozenset):
        return {"type": "array", "items": of_type(args[0], named)}
    if kind in (Event, Outcome):
        return _ref(kind.__name__.lower())
    if isinstance(kind, type) and issubclass(kind, Enum):
        return _name(kind.__name__, {"enum": [member.value for member in kind]}, named)
    if isinstance(kind, type) and (attrs.has(kind) or hasattr(kind, "__struct_fields__")):
        return _name(kind.__name__, of_class(kind, named), named)
    return {}


def of_class(cls: Any, named: Schema | None = None, /, **constants: object) -> Schema:
    """The schema of a class with fields, with any constant keys besides its fields."""
    if issubclass(cls, Event | Report):
        constants["type"] = cls.type
    if issubclass(cls, Report) and cls.fleeting:
        constants["fleeting"] = True
    properties: Schema = {key: {"const": value} for key, value in constants.items()}
    properties |= {name: of_type(kind, named) for name, kind in field_types(cls).items()}
    if issubclass(cls, View | Table):
        del properties["extras"]
    return {"type": "object", "properties": properties, "required": list(properties)}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _name(name: str, schema: Schema, named: Schema | None) -> Schema:
    """A reference to the schema, unless another has that name already."""
    titled = {"title": name, **schema}
    return _ref(name) if named is not None and named.setdefault(name, titled) == titled else schema


def closed(schemas: Iterable[Schema]) -> Schema:
    """One of those objects, with no other keys: for what we read, where a stray key is an error."""
    return {"oneOf": [{**schema, "additionalProperties": False} for schema in schemas]}


def definitions(game: AnyGame) -> Schema:
    """All that a match takes and sends. What we write may gain keys, so it is open."""
    named: Schema = {}
    outcome = of_class(classes_of(type(game)).outcome, named)
    if reasons := known_reasons(game):
        outcome["properties"]["reason"] = _name("Reason", {"enum": reasons}, named)
    events = closed(of_class(event, named) for event in game.event_types.values())["oneOf"]
    reports = [of_class(report, named) for report in game.report_types]
    snapshot = {
        "view": _ref("view"),
        "legal": {"type": "array", "items": _ref("event")},
        "feed": {"type": "array", "items": _ref("report")},
        "prompt": {"type": "string"},
        "outcome": {"anyOf": [_ref("outcome"), {"type": "null"}]},
        "cursor": {"type": "integer"},
    }
    rule = _name("Rule", {"enum": list(game.chart.rulebook)}, named)
    refusal = {"rule": rule, "text": {"type": "string"}}
    parts = {
        "event": {"oneOf": _titled(events, "Event", "event/oneOf", named)},
        "view": _view(game, named),
        "report": {"anyOf": _titled(reports, "Report", "report/anyOf", named)},
        "outcome": outcome,
        "snapshot": {"type": "object", "properties": snapshot, "required": list(snapshot)},
        "refusal": {"type": "object", "properties": refusal, "required": list(refusal)},
    }
    return {key: {"title": key.capitalize(), **part} for key, part in parts.items()} | named


def _titled(schemas: list[Schema], family: str, path: str, named: Schema) -> list[Schema]:
    """The published schema has them in their list, and `named` points there."""
    titled = []
    for number, schema in enumerate(schemas):
        words = re.findall("[A-Za-z0-9]+", schema["properties"]["type"]["const"])
        title = "".join(map(str.capitalize, words)) + family
        named.setdefault(title, _ref(f"{path}/{number}"))
        titled.append({"title": title, **schema})
    return titled


def _view(game: AnyGame, named: Schema) -> Schema:
    classes = classes_of(type(game))
    shows_table = game._assembly.shows_table
    is_derived = shows_table and not issubclass(classes.view, Seen)
    view = of_class(Seen if is_derived else classes.view, named)
    fields = view["properties"]
    if shows_table:
        fields["table"] = of_type(classes.table, named)
    if any(phase.sealed for phase in game.chart.phases.values()):
        fields |= of_class(Choice)["properties"]
    fields["phase"] = {"title": "Phase", "enum": list(game.chart.phases)}
    for extra in game.view(game.initial(), 0).extras:
        fields |= of_class(type(extra), named)["properties"]
    return view


def known_reasons(game: AnyGame) -> list[str]:
    """Every reason that an outcome can have, or none if a class that makes one does not say."""
    reasons: list[str] = []
    parts: list[Any] = [game, *game.variants]
    for each in parts:
        maker = next(cls for cls in type(each).__mro__ if "make_outcome" in vars(cls))
        lister = next(cls for cls in type(each).__mro__ if "reasons" in vars(cls))
        if maker is not Variant and not (each.reasons and issubclass(lister, maker)):
            return []
        reasons += each.reasons
    return reasons
