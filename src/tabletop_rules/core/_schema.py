"""JSON Schema, derived from the types."""

from collections.abc import Iterable
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from ._assembly import classes_of
from ._data import field_types
from ._game import AnyGame
from ._pile import Pile
from ._sealing import Choice
from ._simple import Seen
from ._values import Event, Outcome, Report, Table, View

Schema = dict[str, Any]
_PLAIN = {NoneType: "null", bool: "boolean", int: "integer", float: "number", str: "string"}


def of_type(kind: Any) -> Schema:
    """The schema of what `to_data` makes of a field of that type."""
    origin, args = get_origin(kind), get_args(kind)
    if kind in _PLAIN:
        return {"type": _PLAIN[kind]}
    if origin in (Union, UnionType):
        return {"anyOf": [of_type(arg) for arg in args]}
    if origin is Literal:
        return {"enum": list(args)}
    if origin is tuple and args[-1] is not Ellipsis:
        items = [of_type(arg) for arg in args]
        return {"type": "array", "prefixItems": items, "items": False, "minItems": len(items)}
    if origin is Pile:
        return {"type": "array", "items": {"anyOf": [of_type(args[0]), {"type": "null"}]}}
    if hasattr(kind, "__supertype__"):
        return of_type(kind.__supertype__)
    if origin in (tuple, frozenset):
        return {"type": "array", "items": of_type(args[0])}
    if kind in (Event, Outcome):
        return {"$ref": f"#/$defs/{kind.__name__.lower()}"}
    if isinstance(kind, type) and issubclass(kind, Enum):
        return {"enum": [member.value for member in kind]}
    return of_class(kind) if isinstance(kind, type) and attrs.has(kind) else {}


def of_class(cls: Any, **constants: object) -> Schema:
    """The schema of an attrs class, with any constant keys besides its fields."""
    if issubclass(cls, Event | Report):
        constants["type"] = cls.type
    if issubclass(cls, Report) and cls.fleeting:
        constants["fleeting"] = True
    properties: Schema = {key: {"const": value} for key, value in constants.items()}
    properties |= {name: of_type(kind) for name, kind in field_types(cls).items()}
    if issubclass(cls, View | Table):
        del properties["extras"]
    return {"type": "object", "properties": properties, "required": list(properties)}


def closed(schemas: Iterable[Schema]) -> Schema:
    """One of those objects, with no other keys: for what we read, where a stray key is an error."""
    return {"oneOf": [{**schema, "additionalProperties": False} for schema in schemas]}


def definitions(game: AnyGame) -> Schema:
    """A game's events, view, reports and outcome. What we write may gain keys, so it is open."""
    _, table_type, _, view_type, outcome_type = classes_of(game)
    view = of_class(view_type)
    if issubclass(view_type, Seen):
        view["properties"]["table"] = of_class(table_type)
    if any(phase.sealed for phase in game.chart.phases.values()):
        view["properties"] |= of_class(Choice)["properties"]
    view["properties"]["phase"] = {"enum": list(game.chart.phases)}
    for extra in game.view(game.initial(), 0).extras:
        view["properties"] |= of_class(type(extra))["properties"]
    return {
        "event": closed(map(of_class, game.event_types.values())),
        "view": view,
        "report": {"anyOf": [of_class(report) for report in game.report_types]},
        "outcome": of_class(outcome_type),
    }
