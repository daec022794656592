"""From plain JSON data to typed values, strictly."""

import operator
from collections.abc import Callable, Iterable, Mapping
from enum import Enum, IntEnum, StrEnum
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

import attrs

from .._errors import RecordError, brief
from .pile import Pile

X = TypeVar("X")

_NEED_NO_CHECK = (Enum, str, bool)
#: For JSON readers in other languages.
_TOO_LARGE = 2**53


def fold(name: str) -> str:
    """A name as it is compared: letter case, and spaces around it, do not count."""
    return name.strip().casefold()


def choose(name: object, known: Mapping[str, X], what: str) -> X:
    """What `name` stands for among the `known` names, which are folded."""
    if isinstance(name, str) and (folded := fold(name)) in known:
        return known[folded]
    offered = f"use one of {', '.join(known)}" if known else "there is none"
    raise RecordError(f"{brief(name)} is not a known {what}; {offered}")


def check_keys(data: object, needed: Iterable[str], optional: Iterable[str] = ()) -> dict[str, Any]:
    """`data`, if it is an object with all the keys needed and no unknown ones."""
    if not isinstance(data, Mapping):
        raise RecordError(f"expected an object, not {brief(data)}")
    allowed = [*needed, *optional]
    for key in data:
        if key not in allowed:
            raise RecordError(f"unknown key {brief(key)}; allowed: {', '.join(allowed) or 'none'}")
    for key in needed:
        if key not in data:
            raise RecordError(f"the key '{key}' is missing")
    return dict(data)


def build(cls: Callable[..., X], data: object, tag: str | None = None) -> X:
    """An attrs class from an object of its fields, leaving out the key that names the class."""
    needed, optional = _keys(cls, tag)
    fields = check_keys(data, needed, optional)
    return cls(**{key: value for key, value in fields.items() if key != tag})


def tagged(data: object, tag: str, known: Mapping[str, X], what: str) -> X:
    """The class that an object names under `tag`."""
    if not isinstance(data, Mapping) or tag not in data:
        raise RecordError(f"expected an object with the key '{tag}', not {brief(data)}")
    return choose(data[tag], known, what)


def settle(value: object) -> None:
    """Give each field of a new frozen value its declared type, or raise `RecordError`."""
    for name, kind in field_types(type(value)).items():
        given = getattr(value, name)
        if not _is_exactly(given, kind):
            object.__setattr__(value, name, settled(name, given, kind))


def _is_exactly(value: object, kind: object) -> bool:
    if type(value) is int:
        return kind is int and abs(value) < _TOO_LARGE
    return kind is Any or (type(value) is kind and isinstance(value, _NEED_NO_CHECK))


def settled(name: str, value: object, kind: object) -> object:
    try:
        return _structure()(value, kind)
    except (ValueError, TypeError) as error:
        raise RecordError(f"{name}: {error}") from None


_field_types: dict[type, dict[str, Any]] = {}


def field_types(cls: Any) -> dict[str, Any]:
    """The declared type of each field of an attrs class, or of a msgspec struct."""
    if cls not in _field_types:
        hints = get_type_hints(cls)
        names = attrs.fields_dict(cls) if attrs.has(cls) else cls.__struct_fields__
        _field_types[cls] = {name: hints[name] for name in names}
    return _field_types[cls]


@cache
def _keys(cls: type, tag: str | None) -> tuple[list[str], list[str]]:
    fields = attrs.fields(cls)
    needed = [field.name for field in fields if field.default is attrs.NOTHING]
    optional = [field.name for field in fields if field.name not in needed]
    return [tag, *needed] if tag else needed, optional


# cattrs would take "3" or true for 3, and a string for a list of its letters. These hooks do not.


def _whole(value: Any, _: type) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise RecordError(f"expected a whole number, not {brief(value)}")
    number = operator.index(value)
    if abs(number) >= _TOO_LARGE:
        raise RecordError("the number is too large")
    return number


def _exactly(wanted: str) -> Callable[[object, type], object]:
    def hook(value: object, kind: type) -> object:
        if not isinstance(value, kind):
            raise RecordError(f"expected {wanted}, not {brief(value)}")
        return value

    return hook


@cache
def _members(kind: type[Enum]) -> dict[str, Enum]:
    return {fold(str(member.value)): member for member in kind}


def _member(value: object, kind: type[Enum]) -> Enum:
    if isinstance(value, kind):
        return value
    if issubclass(kind, int) or (type(value) is int and any(type(m.value) is int for m in kind)):
        value = str(_whole(value, int))
    return choose(value, _members(kind), kind.__name__.lower())


def _is_literal(kind: object) -> bool:
    return get_origin(kind) is Literal


def _literal(value: object, kind: type) -> object:
    for known in get_args(kind):
        data = known.value if isinstance(known, Enum) else known
        if value is known or (isinstance(value, bool) == isinstance(data, bool) and value == data):
            return known
    offered = ", ".join(str(getattr(known, "value", known)) for known in get_args(kind))
    raise RecordError(f"expected one of {offered}, not {brief(value)}")


def _is_tuple(kind: object) -> bool:
    return get_origin(kind) is tuple


def _tuple(value: object, kind: type) -> tuple[object, ...]:
    if not isinstance(value, list | tuple) or (isinstance(value, Pile) and value.unseen):
        raise RecordError(f"expected a list, not {brief(value)}")
    kinds = get_args(kind)
    if kinds[-1] is Ellipsis:
        if len(value) > 10_000:
            raise RecordError("the list is too long")
        kinds = kinds[:1] * len(value)
    if len(value) != len(kinds):
        raise RecordError(f"expected a list of {len(kinds)}, not of {len(value)}")
    return tuple(map(_structure(), value, kinds))


def _is_pile(kind: object) -> bool:
    return Pile in (kind, get_origin(kind))


def _pile(value: object, kind: Any) -> Pile[object]:
    (piece,) = get_args(kind) or (Any,)
    if type(value) is tuple and all(_is_exactly(each, piece) for each in value):
        return Pile(value)
    return Pile(_tuple(value, tuple[piece, ...]))  # type: ignore[valid-type]


def _nested(value: object, kind: type) -> object:
    made = value if isinstance(value, kind) else build(kind, value)
    settle(made)
    return made


@cache
def _structure() -> Callable[[Any, Any], Any]:
    from cattrs import Converter  # A quarter of our import time, and not needed until now.

    converter = Converter(detailed_validation=False)
    converter.register_structure_hook(int, _whole)
    converter.register_structure_hook(bool, _exactly("true or false"))
    converter.register_structure_hook_func(_is_literal, _literal)
    converter.register_structure_hook_func(_is_tuple, _tuple)
    converter.register_structure_hook_func(attrs.has, _nested)
    converter.register_structure_hook_func(_is_pile, _pile)
    converter.register_structure_hook(str, _exactly("text"))
    for enum in (Enum, IntEnum, StrEnum):
        converter.register_structure_hook(enum, _member)
    return converter.structure
