"""Plant faults in our games and variants, one at a time, and list those that the vectors miss.

    python tools/mutants.py [--random N] [--gaps FILE]

A mutant that passes the folder's vectors is tried on N random ones. If one catches it, the folder
has a gap. One that none catches is listed, to be read: it may change nothing.
"""

import argparse
import ast
import copy
import importlib.machinery
import json
import multiprocessing
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "src" / "tabletop_rules"
_RULES = "game reports rules"
#: These are no part of what a port must agree on.
_BESIDE = {"make_sample", "sample", "make_roles", "make_encoding", "make_canonical", "__repr__"}
_BESIDE |= {"this_round", "shell_game", "cards_in"}
_SWAPS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE, ast.NotEq], ast.LtE: [ast.Lt], ast.Gt: [ast.GtE, ast.NotEq],
    ast.GtE: [ast.Gt, ast.Eq], ast.Eq: [ast.NotEq, ast.GtE, ast.LtE], ast.NotEq: [ast.Eq, ast.Lt],
    ast.In: [ast.NotIn], ast.NotIn: [ast.In], ast.Is: [ast.IsNot], ast.IsNot: [ast.Is],
    ast.Add: [ast.Sub], ast.Sub: [ast.Add],
}  # fmt: skip


class Mutant(NamedTuple):
    game: str
    path: Path
    line: int
    change: str
    source: str


def mutants() -> Iterator[Mutant]:
    for game in ("black_cat", "blame_the_cat"):
        paths = [SOURCE / "machines" / game / f"_{name}.py" for name in _RULES.split()]
        for path in filter(Path.exists, [*paths, SOURCE / "variants" / f"{game}.py"]):
            tree = ast.parse(path.read_text("utf-8"))
            for parent, name, at, node in list(_places(tree)):
                for other in _others(node):
                    change = f"{ast.unparse(node)[:70]} -> {ast.unparse(other)[:70]}"
                    _put(parent, name, at, other)
                    source = ast.unparse(tree)
                    _put(parent, name, at, node)
                    yield Mutant(game.replace("_", "-"), path, node.lineno, change, source)


def _put(parent: ast.AST, name: str, at: int | None, node: ast.AST) -> None:
    if at is None:
        setattr(parent, name, node)
    else:
        getattr(parent, name)[at] = node


def _places(parent: ast.AST) -> Iterator[tuple[ast.AST, str, int | None, Any]]:
    for name, value in ast.iter_fields(parent):
        if name in ("annotation", "returns", "decorator_list", "bases"):
            continue
        for at, node in enumerate(value) if isinstance(value, list) else [(None, value)]:
            called = str(getattr(node, "name", ""))
            if isinstance(node, ast.AST) and called not in _BESIDE and not called.endswith("Words"):
                yield parent, name, at, node
                yield from _places(node)


def _others(node: Any) -> Iterator[Any]:
    """What an author or a porter might have written instead."""

    def changed(**fields: object) -> ast.AST:
        other = copy.copy(node)
        vars(other).update(fields)
        return other  # type: ignore[no-any-return]

    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                for kind in _SWAPS.get(type(op), ()):
                    yield changed(ops=[*ops[:at], kind(), *ops[at + 1 :]])
            yield ast.Constant(True)
        case ast.BinOp(op=op) | ast.AugAssign(op=op):
            yield from (changed(op=kind()) for kind in _SWAPS.get(type(op), ()))
        case ast.BoolOp(values=values):
            yield from (changed(values=values[:at] + values[at + 1 :]) for at in range(len(values)))
        case ast.UnaryOp(ast.Not(), operand):
            yield operand
        case ast.IfExp(body=body, orelse=orelse):
            yield from (body, orelse)
        case ast.If() if "TYPE_CHECKING" not in ast.unparse(node.test):
            yield from (changed(test=ast.Constant(value)) for value in (True, False))
        case ast.For(iter=items):
            yield changed(iter=ast.parse(f"list({ast.unparse(items)})[::-1]", mode="eval").body)
        case ast.GeneratorExp() | ast.ListComp():
            yield ast.parse(f"list({ast.unparse(node)})[::-1]", mode="eval").body
        case ast.Expr(ast.Call() | ast.Yield() | ast.YieldFrom()):
            yield ast.Pass()
        case ast.Call(ast.Name("sorted" | "Pile" | "min" | "max"), args):
            yield from args
        case ast.Call(ast.Name("evolve"), keywords=given):
            yield from (changed(keywords=given[:at] + given[at + 1 :]) for at in range(len(given)))
        case ast.Call(ast.Attribute(attr="given"), args):
            yield from (changed(args=args[:at] + args[at + 1 :]) for at in range(len(args)))
            for at in range(len(args) - 1):
                yield changed(args=[*args[:at], args[at + 1], args[at], *args[at + 2 :]])


def first_failure(mutant: Mutant, vectors: Sequence[Any]) -> int | None:
    """The number of the first vector that the mutant fails. It needs a process of its own."""
    get_code = importlib.machinery.SourceFileLoader.get_code

    def planted(loader: Any, name: str) -> CodeType | None:
        is_it = Path(loader.path) == mutant.path
        return compile(mutant.source, loader.path, "exec") if is_it else get_code(loader, name)

    importlib.machinery.SourceFileLoader.get_code = planted  # type: ignore[assignment, method-assign]
    signal.signal(signal.SIGALRM, lambda *_: sys.exit())
    from vectors import holds

    for number, vector in enumerate(vectors):
        signal.alarm(5)
        with suppress(Exception, SystemExit):
            if holds(vector):
                continue
        return number
    return None


_vectors: dict[str, list[Any]] = {}


def _try(mutant: Mutant) -> int | None:
    vectors = _vectors[mutant.game]
    is_variants = mutant.path.parent.name == "variants"
    order = sorted(
        range(len(vectors)), key=lambda at: is_variants and not vectors[at]["record"]["variants"]
    )
    order.sort(key=lambda at: "random" in vectors[at])
    found = first_failure(mutant, [vectors[at] for at in order])
    return None if found is None else order[found]


def _random(game: str, count: int) -> list[Any]:
    command = [
        sys.executable,
        "-m",
        "tabletop_rules",
        "vectors",
        game,
        f"--count={count}",
        "--seed=1",
    ]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    return [{**json.loads(line), "random": True} for line in sorted(lines, key=len)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--random", type=int, default=300, metavar="N")
    parser.add_argument("--gaps", type=Path, help="Write the random vectors that fill gaps here.")
    arguments = parser.parse_args()
    for game in ("black-cat", "blame-the-cat"):
        files = sorted((ROOT / "conformance" / game).glob("*.json"))
        _vectors[game] = [v for path in files for v in json.loads(path.read_bytes())["vectors"]]
        _vectors[game] += _random(game, arguments.random)
    import cattrs  # noqa: F401  (These are imported once, but no game is.)

    import tabletop_rules.verify  # noqa: F401

    planted, gaps, missed = list(mutants()), [], 0
    with multiprocessing.get_context("fork").Pool(maxtasksperchild=1) as pool:
        for mutant, number in zip(planted, pool.imap(_try, planted), strict=True):
            vector = None if number is None else _vectors[mutant.game][number]
            if not vector or "random" in vector:
                where = f"{mutant.path.relative_to(SOURCE)}:{mutant.line}"
                print("GAP" if vector else "Same?", where, mutant.change, flush=True)
                if vector:
                    gaps.append(vector)
                else:
                    missed += 1
    print(f"{len(planted)} mutants: {len(gaps)} show a gap, and {missed} fail no vector at all.")
    if arguments.gaps:
        arguments.gaps.write_text(json.dumps({"vectors": gaps}))
    sys.exit(bool(gaps))


if __name__ == "__main__":
    main()
