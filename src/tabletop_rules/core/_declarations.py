"""Slips in declaring a class, each with an error that names it."""

import inspect
from typing import Any, ClassVar, get_origin

import attrs

from ._errors import ChartError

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


def check_value(cls: type, *, constants: bool = False) -> None:
    """With `constants`, a class whose fields all have plain defaults can do without `@frozen`."""
    unmade = type(attrs.field())
    for name in undeclared(cls):
        if not (constants and hasattr(cls, name) and type(getattr(cls, name)) is not unmade):
            raise forgot_frozen(cls)
    for each in attrs.fields(cls) if attrs.has(cls) else ():
        if each.name in _FLAGS and isinstance(each.default, bool) and not constants:
            raise ChartError(
                f"In {cls.__name__}, '{each.name}: bool = {each.default}' makes a field. "
                f"Leave out the type: write '{each.name} = {each.default}'."
            )


def refuse_arguments(cls: type, arguments: Any, named: Any) -> None:
    """For the `__init__` of a base class that has no fields."""
    if (arguments or named) and undeclared(cls):
        raise forgot_frozen(cls)
    if arguments or named:
        raise TypeError(f"{cls.__name__}() takes no arguments")


def _is_class_var(hint: object) -> bool:
    return hint is ClassVar or get_origin(hint) is ClassVar or "ClassVar" in str(hint)
