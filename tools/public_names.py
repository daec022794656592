"""A contract for `lint-imports`: some folders use no more of the library than any author can."""

import ast
from collections.abc import Iterator
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path
from typing import Any

from importlinter import Contract, ContractCheck, fields, output

_LIBRARY = "tabletop_rules"


class PublicNames(Contract):
    folders = fields.ListField(subfield=fields.StringField())

    def check(self, graph: object, verbose: bool, **more: object) -> ContractCheck:
        folders: Any = self.folders
        paths = [path for folder in folders for path in sorted(Path(folder).rglob("*.py"))]
        found = [f"{path}: {name}" for path in paths for name in private_names(path)]
        return ContractCheck(kept=not found, metadata={"found": found})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for line in check.metadata["found"]:
            output.print_error(line)


def private_names(path: Path) -> Iterator[str]:
    """What a file imports that no package of the library lists, and its private attributes."""
    package = ".".join(path.parent.parts[1:])
    tree = ast.parse(path.read_text("utf-8"))
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    attributes = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
    own |= {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
    for attribute in attributes:
        if _is_private(attribute.attr) and attribute.attr not in own:
            yield ast.unparse(attribute)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names if _is_ours_and_private(each.name))
        elif isinstance(node, ast.ImportFrom) and node.level != 1:  # That is its own package.
            module = resolve_name("." * node.level + (node.module or ""), package)
            if module.partition(".")[0] == _LIBRARY:
                names = [each.name for each in node.names if not _is_public(module, each.name)]
                yield from (f"{module}.{name}" for name in names)


def _is_public(module: str, name: str) -> bool:
    if _is_ours_and_private(f"{module}.{name}"):
        return False
    imported = import_module(module)
    is_a_module = any(Path(imported.__file__ or "").parent.glob(f"{name}*"))
    return name in imported.__all__ or is_a_module


def _is_ours_and_private(module: str) -> bool:
    return module.startswith(f"{_LIBRARY}.") and "._" in module


def _is_private(name: str) -> bool:
    return name.startswith("_") and not name.endswith("__")
