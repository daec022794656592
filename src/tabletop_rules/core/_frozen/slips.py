"""Slips in declaring a class, each with an error that names it."""

import inspect
from typing import Any, ClassVar, get_origin

import attrs

from .._errors import ChartError

_FLAGS = ("secret", "secret_choice", "fleeting")


def forgot_frozen(cls: type) -> ChartError:
    return ChartError(f"{cls.__name__} has fields, so it needs @frozen, from attrs, above it.")


def undeclared(cls: type) -> list[str]:
    """The names that a class annotates as fields, though attrs has not made them so."""
    fields = attrs.fields_dict(cls) if attrs.has(cls) else {}
    return [
        name
        for owner in cls.__mro__
        if "__attrs_attrs__" not in vars(owner) and attrs.has(owner)
        for name, hint in inspect.get_annotations(owner).items()
        if name not in fields and name not in _FLAGS and not _is_class_var(hint)
    ]


def check_value(cls: type) -> None:
    if undeclared(cls):
        raise forgot_frozen(cls)
    for each in attrs.fields(cls) if attrs.has(cls) else ():
        is_flag = any(isinstance(vars(base).get(each.name), bool) for base in cls.__mro__)
        if each.name in _FLAGS and isinstance(each.default, bool) and is_flag:
            raise _typed_flag(cls, each.name, each.default)


def check_flags_early(cls: type) -> None:
    """attrs would refuse a field with no default after such a flag, and not say why."""
    if not any(isinstance(vars(cls).get(name), bool) for name in _FLAGS):
        return
    try:
        hints = inspect.get_annotations(cls)
    except NameError:  # From Python 3.14, a hint can name a class that comes later.
        return
    names = [name for name, hint in hints.items() if not _is_class_var(hint)]
    for at, name in enumerate(names):
        flag = vars(cls).get(name)
        if name in _FLAGS and isinstance(flag, bool) and not set(names[at:]) <= set(vars(cls)):
            raise _typed_flag(cls, name, flag)


def _typed_flag(cls: type, name: str, value: bool) -> ChartError:
    return ChartError(
        f"In {cls.__name__}, '{name}: bool = {value}' makes a field. "
        f"Leave out the type: write '{name} = {value}'."
    )


def refuse_arguments(cls: type, arguments: Any, named: Any) -> None:
    """For the `__init__` of a base class that has no fields."""
    if (arguments or named) and undeclared(cls):
        raise forgot_frozen(cls)
    if arguments or named:
        raise TypeError(f"{cls.__name__}() takes no arguments")


def _is_class_var(hint: object) -> bool:
    return hint is ClassVar or get_origin(hint) is ClassVar or "ClassVar" in str(hint)
