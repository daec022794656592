"""The columns that hold JSON."""

import json
from typing import Any, SupportsIndex, TypeVar

import msgspec

from ..live._saving import from_saved, to_saved
from ._errors import Damaged

X = TypeVar("X")


class Saved(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """What a front end stores of its own. Its fields and their defaults are its format."""


def load(text: str, kind: type[X]) -> X:
    try:
        if Saved in kind.__mro__:
            return msgspec.json.decode(text, type=kind)
        return from_saved(json.loads(text), kind)
    except Exception as error:
        raise Damaged("The room cannot be read.") from error


def dump(value: object) -> str:
    return as_json(value if isinstance(value, Saved) else to_saved(value))


def as_json(value: object) -> str:
    return _encoder.encode(value).decode()


def _plain(value: Any) -> object:
    """A game's words and numbers may be of subclasses, as a phrase or a NumPy float is."""
    if isinstance(value, str):
        return "".join(value)
    return int(value) if isinstance(value, SupportsIndex) else float(value)


_encoder = msgspec.json.Encoder(enc_hook=_plain)
