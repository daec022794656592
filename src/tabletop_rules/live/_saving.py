"""From what a referee, a room or a front end saves to plain data, and strictly back.

A field that has its default is left out, so the defaults are part of each format.
"""

import math
from collections.abc import Callable
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin

from cattrs import Converter
from cattrs.fns import identity

from ..core._frozen.values import PLAIN

X = TypeVar("X")


def to_saved(value: object) -> Any:
    return _converter.unstructure(value)


def from_saved(data: object, kind: type[X]) -> X:
    """Raises what `cattrs.transform_error` explains."""
    return _converter.structure(data, kind)


def _exactly(value: object, kind: type) -> object:
    if type(value) is not kind:
        raise ValueError
    return value


def _number(value: Any, _: type) -> float:
    if type(value) not in (int, float) or not math.isfinite(value):
        raise ValueError
    return float(value)


def _is_by_seat(kind: object) -> bool:
    return get_origin(kind) is dict and get_args(kind)[0] is int


def _by_seat(data: Any, kind: type) -> dict[int, object]:
    return {int(seat): from_saved(value, get_args(kind)[1]) for seat, value in data.items()}


def _with_text_keys(by_seat: dict[int, object]) -> dict[str, object]:
    return {str(seat): to_saved(value) for seat, value in by_seat.items()}


def _is_plain(kind: object) -> bool:
    """Whether its values are data already, as those of `str | None` are."""
    return PLAIN.issuperset(get_args(kind) if get_origin(kind) is UnionType else [kind])


def _is_a_list(kind: object) -> bool:
    return get_origin(kind) is list or get_args(kind)[1:] == (...,)


def _list_writer(kind: type) -> Callable[[Any], list[object]]:
    """It takes half the time of the converter's own."""
    write = _converter.get_unstructure_hook(get_args(kind)[0])
    return list if write is identity else lambda items: list(map(write, items))


_converter = Converter(omit_if_default=True, forbid_extra_keys=True)
_converter.register_structure_hook(bool, _exactly)
_converter.register_structure_hook(int, _exactly)
_converter.register_structure_hook(float, _number)
_converter.register_structure_hook_func(_is_by_seat, _by_seat)
_converter.register_unstructure_hook_func(_is_plain, identity)
_converter.register_unstructure_hook_factory(_is_a_list, _list_writer)
_converter.register_unstructure_hook_func(_is_by_seat, _with_text_keys)
_converter.register_unstructure_hook_func(lambda kind: kind == dict[str, Any], dict)
