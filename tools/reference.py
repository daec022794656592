"""An extension for mkdocstrings, which makes the API page: what it cannot read by itself."""

import inspect
import re
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import attrs
import griffe

PAGE = Path(__file__).parents[1] / "docs" / "api.md"
EXAMPLE = re.compile(r"^>>> .*(\n.+)*", re.MULTILINE)
#: A value that is longer than this, such as a picture, is left out.
LONGEST = 80


class Reference(griffe.Extension):
    def on_package(self, *, pkg: griffe.Module, **_: Any) -> None:
        """A name that two modules export is described under the first."""
        homes: dict[str, str] = {}
        for path in re.findall("^::: (.*)", PAGE.read_text("utf-8"), re.MULTILINE):
            module = pkg.modules_collection[path]
            others = []
            for member in [module[name] for name in module.exports]:
                home = homes.setdefault(member.canonical_path, member.path)
                if home != member.path:
                    member.public = False
                    others.append(f"[`{member.name}`][{home}]")
                elif member.is_class:
                    _complete(member.final_target if member.is_alias else member)
            if others:
                module.docstring.value += f"\n\nIt also exports {', '.join(others)}."

    def on_object(self, *, obj: griffe.Object, **_: Any) -> None:
        if obj.docstring:  # Markdown would take `>>>` for a quotation.
            obj.docstring.value = EXAMPLE.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)
        if isinstance(obj, griffe.Attribute) and not _says_much(obj):
            obj.value = None


def _says_much(attribute: griffe.Attribute) -> bool:
    """Whether its value is of use to a reader."""
    value = str(attribute.value)
    if attribute.labels == {"instance-attribute"} or value.startswith(("field(", "_")):
        return False
    return len(value) <= LONGEST or str(attribute.annotation) == "TypeAlias"


def _complete(cls: griffe.Class) -> None:
    """Leave it its public members, its private bases' too, and the `__init__` from attrs."""
    for base in cls.mro():
        if base.name.startswith("_"):
            for name in base.members.keys() - cls.members.keys():
                cls.set_member(name, griffe.Alias(name, base.members[name]))
    cls.bases = [base for base in cls.bases if not str(base).startswith("_")]
    for name in cls.members.keys() - {"__init__", "__call__"}:
        if name.startswith("_"):
            cls.del_member(name)
    real = resolve_name(cls.path)
    if str(inspect.signature(real.__init__)) == "(self, *values, **named)":
        cls.members.pop("__init__", None)  # It is there only to refuse arguments.
    if attrs.has(real) and attrs.fields(real) and "__init__" not in cls.members:
        parameters = [_parameter(cls, each) for each in inspect.signature(real).parameters.values()]
        init = griffe.Function("__init__", parameters=griffe.Parameters(*parameters))
        cls.set_member("__init__", init)


def _parameter(cls: griffe.Class, parameter: inspect.Parameter) -> griffe.Parameter:
    default = None
    if parameter.default is not parameter.empty:
        is_plain = type(parameter.default) in (bool, int, float, str, tuple, type(None))
        default = repr(parameter.default) if is_plain else "..."
    return griffe.Parameter(
        parameter.name,
        annotation=getattr(cls.all_members.get(parameter.name), "annotation", None),
        kind=griffe.ParameterKind[parameter.kind.name.lower()],
        default=default,
    )
