"""The columns that hold JSON."""

import json
from typing import TypeVar

from ..live._saving import from_saved, to_saved
from ._errors import Damaged

X = TypeVar("X")

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def load(text: str, kind: type[X]) -> X:
    try:
        return from_saved(json.loads(text), kind)
    except Exception as error:
        raise Damaged("The room cannot be read.") from error


def dump(value: object) -> str:
    return _encode(to_saved(value))
