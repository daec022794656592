"""The `new` command."""

import keyword
import re
from importlib import metadata, util
from pathlib import Path
from string import Template

import click

from .. import catalog

_TEMPLATES = Path(__file__).parent / "templates"
_NEXT = """Wrote $name/$module.py, its test, pyproject.toml and .gitignore. Next:

  cd $name
  tabletop-rules workbench $module.py
  tabletop-rules check $module.py
  tabletop-rules serve --load $module.py --host 0.0.0.0"""


@click.command()
@click.argument("typed", metavar="NAME")
def new(typed: str) -> None:
    """Write a small working game in a new folder, for you to make your own."""
    words = re.split(r"[-_\s]+", typed.strip().removesuffix(".py").strip("-_/ ").lower())
    name = "-".join(words)
    module = "_".join(words)
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", module):
        raise click.UsageError(
            "NAME has up to 40 letters from a to z, digits and hyphens, and a letter first"
        )
    folder = Path(name)
    if folder.is_symlink() or (
        folder.exists() and not (folder.is_dir() and not any(folder.iterdir()))
    ):
        raise click.ClickException(f"'{name}' exists, and is left as it is. Choose another name")
    spec = None if keyword.iskeyword(module) else util.find_spec(module)
    if keyword.iskeyword(module) or (spec and spec.origin) or name in catalog.games():
        raise click.UsageError(
            f"'{name}' names a game, a module or a word of Python's. Try '{name}-game'"
        )
    templates = {
        f"{module}.py": "game.py.txt",
        f"test_{module}.py": "test.py.txt",
        "pyproject.toml": "pyproject.toml.txt",
        ".gitignore": "gitignore.txt",
    }
    texts = {file: (_TEMPLATES / own).read_text("utf-8") for file, own in templates.items()}
    title = "".join(map(str.capitalize, words))
    is_taken = keyword.iskeyword(title) or re.search(rf"\b{title}\b", " ".join(texts.values()))
    values = {
        "name": name,
        "module": module,
        "Game": f"{title}Game" if is_taken else title,
        "version": metadata.version("tabletop-rules"),
    }
    folder.mkdir(exist_ok=True)
    for file, text in texts.items():
        with (folder / file).open("x", encoding="utf-8") as written:
            written.write(Template(text).substitute(values))
    print(Template(_NEXT).substitute(values))
