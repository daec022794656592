"""Write what is derived from the code: rulebook pages, diagrams, templates and the vectors.

Run it after a change. `tests/test_generated.py` fails if a file differs from what this gives.
"""

import re
import sys
from collections.abc import Callable, Iterator
from itertools import takewhile
from pathlib import Path
from types import ModuleType

import catalogs
import vectors

from tabletop_rules import Match, catalog, create, pictures
from tabletop_rules.live._stages import REFEREE_STAGES, ROOM_STAGES

ROOT = Path(__file__).parents[1]
#: A generated part of a page, such as `<!-- diagram black-cat play-off -->...<!-- end -->`.
PART = re.compile(
    r"(<!-- (rules|guards|diagram|stages|file|climb)\b(.*?) -->\n).*?(<!-- end -->)", re.DOTALL
)


def rules(name: str) -> str:
    rulebook = catalog.rulebook(type(create(name)))
    rows = [f"| {rule} | {text} |" for rule, text in rulebook.items()]
    return "\n".join(["| Id | Rule |", "| --- | --- |", *rows])


def guards(name: str) -> str:
    lines = ["| Phase | Event | Guards, in order |", "| --- | --- | --- |"]
    for row in create(name).chart.rows:
        if named := ", ".join(f"`{guard.name}` ({guard.rule})" for guard in row.guards):
            lines.append(f"| `{row.phase.name.upper()}` | `{row.event.__name__}` | {named} |")
    return "\n".join(lines)


def diagram(name: str, *variants: str) -> str:
    return f"```mermaid\n{create(name, variants=variants).diagram()}\n```"


def stages(name: str) -> str:
    machines = {"referee": REFEREE_STAGES, "room": ROOM_STAGES}
    return f"```mermaid\n{machines[name].diagram()}\n```"


def file(path: str) -> str:
    return f"```python\n# {Path(path).name}\n{(ROOT / path).read_text('utf-8')}```"


TEMPLATES = ROOT / "src" / "tabletop_rules" / "cli" / "templates"


def climb() -> str:
    """The tutorial's card game, from its blocks."""
    page = (ROOT / "docs" / "write-a-game.md").read_text("utf-8")
    blocks = re.findall(r"^```python\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)
    first = next(at for at, block in enumerate(blocks) if block.startswith("# climb.py"))
    rest = takewhile(lambda block: not block.startswith("# "), blocks[first + 1 :])
    return "\n\n".join([blocks[first], *rest])


def climbs_test() -> str:
    page = (ROOT / "docs" / "write-a-game.md").read_text("utf-8")
    return page[page.index("# test_climb.py") :].partition("```")[0]


def as_a_template(code: str) -> str:
    """For `new`, with no first line, and with slots for the names."""
    slots = {
        "Climb": "$Game",
        '"climb"': '"$name"',
        "from climb": "from $module",
        "_climb_": "_it_",
    }
    for name, slot in slots.items():
        code = code.replace(name, slot)
    return code.partition("\n")[2]


def climb_picture() -> str:
    module = sys.modules["_climb"] = ModuleType("_climb")
    exec(climb(), vars(module))
    match = Match(module.Climb(4), players=["Anna", "Ben", "Cleo", "Dev"], seed=4)
    for seat in [0, 1, 2, 3]:
        match.play(seat, match.legal(seat)[0])
    return pictures.svg(match, 0)


def fill(part: re.Match[str]) -> str:
    makers: dict[str, Callable[..., str]] = {
        "climb": lambda: f"```python\n{climb()}```",
        "diagram": diagram,
        "file": file,
        "guards": guards,
        "rules": rules,
        "stages": stages,
    }
    return f"{part[1]}\n{makers[part[2]](*part[3].split())}\n\n{part[4]}"


def generated() -> Iterator[tuple[Path, str]]:
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        yield path, PART.sub(fill, path.read_text("utf-8"))
    yield ROOT / "docs" / "climb.svg", climb_picture()
    yield TEMPLATES / "game.py.txt", as_a_template(climb())
    yield TEMPLATES / "test.py.txt", as_a_template(climbs_test())
    for path in sorted(ROOT.glob("conformance/*/*.json")):
        yield path, vectors.refreshed(path.read_text("utf-8"))


if __name__ == "__main__":
    for path, text in generated():
        path.write_text(text, "utf-8", newline="\n")
    for path, data in catalogs.files():
        path.write_bytes(data)
