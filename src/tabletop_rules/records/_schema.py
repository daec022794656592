"""The JSON Schema of a game's records, and of all that a match sends out."""

import attrs

from .. import catalog
from ..core import AnyGame
from ..core._frozen.values import Data, Seat
from ..core._game.game import check_game
from ..core._game.setup import AnyVariant, option_types
from ._definitions import Schema, closed, definitions, of_class, of_type
from ._json import MAX_EVENTS, MAX_NAME
from ._record import FORMAT


def schema(game: AnyGame) -> dict[str, Data]:
    """The JSON Schema of a record as we write it.

    Its `$defs` hold `event`, `view`, `report`, `outcome`, `snapshot` and `refusal`, with what this
    game's variants add, and the types that those name.
    """
    check_game(game)
    name = {"type": "string", "minLength": 1, "maxLength": MAX_NAME}
    free = {"note": {"type": "string"}, "meta": {"type": "object"}}
    entry = {"by": of_type(Seat), "event": {"$ref": "#/$defs/event"}}
    variants = catalog.variants(type(game), extra=[type(variant) for variant in game.variants])
    options = {name: of_type(kind) for name, kind in option_types(type(game)).items()}
    needed = {
        "format": {"enum": [1, FORMAT]} if options else {"const": 1},
        "game": {"const": game.name},
        "rules_version": {"type": "integer", "minimum": 1, "maximum": game.rules_version},
        "players": {
            "type": "array",
            "items": name,
            "uniqueItems": True,
            "minItems": type(game).seat_range[0],
            "maxItems": type(game).seat_range[-1],
        },
        "events": {
            "type": "array",
            "items": _object(entry, {"key": name, **free}),
            "maxItems": MAX_EVENTS,
        },
    }
    variant = closed(map(_variant, variants.values())) if variants else False
    optional = {"variants": {"type": "array", "items": variant}, "seed": name, **free}
    if options:
        optional["options"] = _object({}, options)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A record of {game.title}",
        **_object(needed, optional),
        "$defs": definitions(game),
    }


def _variant(cls: type[AnyVariant]) -> Schema:
    needed = [field.name for field in attrs.fields(cls) if field.default is attrs.NOTHING]
    return {**of_class(cls, name=cls.name), "required": ["name", *needed]}


def _object(needed: Schema, optional: Schema) -> Schema:
    return {
        "type": "object",
        "properties": needed | optional,
        "required": list(needed),
        "additionalProperties": False,
    }
