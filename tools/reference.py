"""The API page, read from the code."""

import functools
import inspect
import pkgutil
from collections.abc import Iterator
from enum import Enum
from importlib import import_module
from typing import Any

import attrs

import tabletop_rules

_PACKAGE = tabletop_rules.__name__


def modules() -> list[Any]:
    found = pkgutil.walk_packages(tabletop_rules.__path__, f"{_PACKAGE}.")
    return [tabletop_rules, *(import_module(each.name) for each in found if "._" not in each.name)]


def _is_ours(value: object) -> bool:
    is_code = inspect.isclass(value) or inspect.isfunction(value)
    return is_code and value.__module__.startswith(_PACKAGE)


def _parameters(value: Any) -> list[str]:
    """Such as `["seat", "event", "*", "key="]`, where `=` marks one that may be left out."""
    if not _is_ours(value) or (inspect.isclass(value) and not inspect.isfunction(value.__init__)):
        return []
    if inspect.isclass(value) and (
        issubclass(value, Enum) or getattr(value, "_is_protocol", False)
    ):
        return []
    names: list[str] = []
    for name, parameter in inspect.signature(value).parameters.items():
        if parameter.kind is parameter.KEYWORD_ONLY and not any(n[0] == "*" for n in names):
            names.append("*")
        if parameter.kind is parameter.VAR_POSITIONAL:
            names.append(f"*{name}")
        elif parameter.kind is parameter.VAR_KEYWORD:
            names.append(f"**{name}")
        elif parameter.default is not parameter.empty:
            names.append(f"{name}=")
        elif name != "self":
            names.append(name)
    return names


def _members(cls: type) -> dict[str, Any]:
    """What a class declares itself, or has from a private base."""
    bases = [base for base in cls.__mro__ if base is cls or base.__name__.startswith("_")]
    names = [name for base in bases for name in [*vars(base), *inspect.get_annotations(base)]]
    if issubclass(cls, Enum):
        names = [name for name in cls.__members__ if name.isidentifier() and len(name) > 2]
    return {name: getattr(cls, name, None) for name in names if not name.startswith("_")}


def _entries(module: Any) -> Iterator[tuple[str, Any]]:
    for name in module.__all__:
        value = getattr(module, name)
        yield name, value
        if inspect.isclass(value) and _is_ours(value):
            yield from ((f"{name}.{key}", member) for key, member in _members(value).items())


def page() -> str:
    lines, listed = [], set()
    for module in modules():
        rows = []
        for name, value in _entries(module):
            owner, _, member = name.partition(".")
            cls = getattr(module, owner)
            is_code = _is_ours(value) or isinstance(value, property | functools.cached_property)
            inherited = member and any(
                hasattr(base, member) for base in cls.__bases__ if base.__name__[0] != "_"
            )
            if (member and (inherited or not is_code)) or (is_code and (name, id(value)) in listed):
                continue
            listed.add((name, id(value)))
            about = (
                " ".join((inspect.getdoc(value) or "").partition(">>>")[0].split())
                if is_code
                else ""
            )
            parameters = _parameters(value)
            called = (
                parameters
                or inspect.isfunction(value)
                or (inspect.isclass(value) and attrs.has(value))
            )
            rows.append((f"`{name}({_joined(parameters)})`" if called else f"`{name}`", about))
        if rows:
            lines += [f"## `{module.__name__}`", "", inspect.getdoc(module) or "", ""]
            lines += [f"- {name}: {about}" for name, about in rows if about]
            if others := [name for name, about in rows if not about]:
                lines.append(f"- Also: {', '.join(others)}.")
            lines.append("")
    return "\n".join(lines).rstrip()


def _joined(parameters: list[str]) -> str:
    return ", ".join(parameters).replace("=", "=…")
