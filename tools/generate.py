"""Write what is derived from the code: rulebook pages, diagrams, the API page and the vectors.

Run it after a change. `tests/test_generated.py` fails if a file differs from what this gives.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

import catalogs
import reference
import vectors

from tabletop_rules import catalog, create
from tabletop_rules.live._stages import REFEREE_STAGES, ROOM_STAGES

ROOT = Path(__file__).parents[1]
#: A generated part of a page, such as `<!-- diagram black-cat play-off -->...<!-- end -->`.
PART = re.compile(
    r"(<!-- (rules|diagram|api|stages|file)\b(.*?) -->\n).*?(<!-- end -->)", re.DOTALL
)


def rules(name: str) -> str:
    rulebook = catalog.rulebook(type(create(name)))
    rows = [f"| {rule} | {text} |" for rule, text in rulebook.items()]
    return "\n".join(["| Id | Rule |", "| --- | --- |", *rows])


def diagram(name: str, *variants: str) -> str:
    return f"```mermaid\n{create(name, variants=variants).diagram()}\n```"


def stages(name: str) -> str:
    machines = {"referee": REFEREE_STAGES, "room": ROOM_STAGES}
    return f"```mermaid\n{machines[name].diagram()}\n```"


def file(path: str) -> str:
    return f"```python\n# {Path(path).name}\n{(ROOT / path).read_text('utf-8')}```"


def fill(part: re.Match[str]) -> str:
    makers: dict[str, Callable[..., str]] = {
        "api": reference.page,
        "diagram": diagram,
        "file": file,
        "rules": rules,
        "stages": stages,
    }
    return f"{part[1]}{makers[part[2]](*part[3].split())}\n{part[4]}"


def generated() -> Iterator[tuple[Path, str]]:
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        yield path, PART.sub(fill, path.read_text("utf-8"))
    for path in sorted(ROOT.glob("conformance/*/*.json")):
        yield path, vectors.refreshed(path.read_text("utf-8"))


if __name__ == "__main__":
    for path, text in generated():
        path.write_text(text, "utf-8", newline="\n")
    for path, data in catalogs.files():
        path.write_bytes(data)
