"""The public interface, read from the code: as the API page, and as promises to be kept.

Run it to add new names to `tests/promises/public.json`. It never drops or changes a promise.
"""

import inspect
import json
import pkgutil
from collections.abc import Iterator
from enum import Enum
from importlib import import_module
from pathlib import Path
from typing import Any

import attrs
import click

import tabletop_rules
from tabletop_rules.cli import main

PROMISES = Path(__file__).parents[1] / "tests" / "promises" / "public.json"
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


def _commands(group: click.Group) -> Iterator[tuple[str, click.Command]]:
    for name, command in group.commands.items():
        yield name, command
        if isinstance(command, click.Group):
            yield from ((f"{name} {inner}", each) for inner, each in _commands(command))


def interface() -> dict[str, list[str]]:
    """Every public name with its parameters, and every command with its flags."""
    names = {
        f"{module.__name__}.{name}": _parameters(value)
        for module in modules()
        for name, value in _entries(module)
    }
    for name, command in _commands(main):
        typed = [flag for parameter in command.params for flag in parameter.opts]
        arguments = [f"{flag}=" for flag in typed if not flag.startswith("-")]
        flags = [f"{flag}=" for flag in typed if flag.startswith("-")]
        names[f"tabletop-rules {name}"] = [*arguments, "*", *flags]
    return names


def inherited(name: str) -> list[str] | None:
    """The parameters of a member that its class now has from a base, or `None` if it has gone."""
    try:
        return _parameters(pkgutil.resolve_name(name))
    except (AttributeError, ImportError, ValueError):
        return None


def reference() -> str:
    lines, listed = [], set()
    for module in modules():
        rows = []
        for name, value in _entries(module):
            owner, _, member = name.partition(".")
            cls = getattr(module, owner)
            is_code = _is_ours(value) or isinstance(value, property)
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


if __name__ == "__main__":
    promised = json.loads(PROMISES.read_text()) if PROMISES.exists() else {}
    for name, now in interface().items():
        old = promised.setdefault(name, now)
        promised[name] = now if set(old) < set(now) else old
    entries = [f"{json.dumps(name)}: {json.dumps(promised[name])}" for name in sorted(promised)]
    PROMISES.write_text("{\n" + ",\n".join(entries) + "\n}\n")
