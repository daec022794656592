"""The options that several commands share, and what they stand for."""

import json
import os
import sys
import traceback
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from .. import catalog, text
from ..core import AnyGame, SomeGame
from ..core._errors import UsageError
from ..core._frozen.values import to_data
from ..text._language import known, nearest

Options = Mapping[str, object]


def _import(
    context: click.Context, option: click.Parameter, paths: Sequence[Path]
) -> catalog.Extra:
    return imported(paths)


def imported(paths: Sequence[Path]) -> catalog.Extra:
    """The games and variants in Python files. They are imported, so that workers can be too."""
    classes = []
    for path in map(Path.resolve, paths):
        sys.path.insert(0, str(path.parent))
        try:
            module = import_module(path.stem)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [f", line {frame.lineno}," for frame in frames if frame.filename == str(path)]
            if isinstance(error, SyntaxError) and error.filename == str(path):
                lines.append(f", line {error.lineno},")
            place = path.name + "".join(lines[-1:])
            raise click.BadParameter(f"{place} cannot be imported: {error!r}") from None
        if Path(module.__file__ or "").resolve() != path:
            raise click.BadParameter(f"another module is named '{path.stem}'; rename the file")
        classes += catalog.classes_in(module)
    return classes


_EXAMPLES = (
    "tic_tac_toe", "connect_four", "liars_dice", "hearts", "cheat", "goofspiel", "kuhn_poker",
    "leduc_poker",
)  # fmt: skip


def example_games(loaded: catalog.Extra) -> catalog.Extra:
    """A wheel has its own copy of them. One whose file or name has been loaded is left out."""
    folder = Path(__file__).parent / "examples"
    if not folder.is_dir():
        folder = Path(__file__).parents[3] / "examples"
    taken = {cls.name.replace("-", "_") for cls in loaded} | {cls.__module__ for cls in loaded}
    return imported([folder / f"{name}.py" for name in _EXAMPLES if name not in taken])


def _named(context: click.Context, option: click.Parameter, typed: Sequence[str]) -> Options:
    if not all("=" in each for each in typed):
        raise click.BadParameter("give a name and a value, as in cards=3")
    pairs = [each.partition("=") for each in typed]
    return {name.strip().replace("-", "_"): catalog.typed_value(value) for name, _, value in pairs}


COUNT = click.IntRange(min=1)
READ = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
WRITE = click.Path(dir_okay=False, writable=True, path_type=Path)

game = click.argument("name", metavar="GAME")
file = click.argument(
    "file", metavar="FILE.py", type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
seats = click.option("--seats", type=int, help="The number of seats.")
seed = click.option("--seed", type=int, help="Repeat the same games.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
force = click.option("--force", is_flag=True, help="Replace a file that exists, without asking.")
variants = click.option(
    "--variant", "variants", multiple=True, metavar="NAME[=N]", help="Add a variant. Repeatable."
)
options = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_named,
    help="Set one of the game's options. Repeatable.",
)
extra = click.option(
    "--load",
    "extra",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    callback=_import,
    help="Run a Python file, and use its games and variants.",
)

examples = click.option("--examples", is_flag=True, help="Offer the example games too.")
database = click.option(
    "--database",
    "url",
    metavar="URL",
    default="sqlite:///tabletop-rules.db",
    envvar="TABLETOP_DATABASE",
    show_envvar=True,
    help="The database of rooms.",
)
language = click.option("--language", metavar="CODE", help="The language, such as de.")


def chosen_language(code: str | None, game: AnyGame | type[AnyGame] | None) -> str | None:
    """The language of this command's option, or else of the one before the command."""
    code = click.get_current_context().find_root().params.get("language") if code is None else code
    return None if code is None else known(code, text.languages(game))


def local_language(game: AnyGame) -> str:
    """The first of the locale's languages that we have, in the order that gettext takes them."""
    names = ("LC_ALL", "LC_MESSAGES", "LANG")
    locale = next((os.environ[name] for name in names if os.environ.get(name)), "")
    wanted = [] if locale in ("C", "POSIX") else os.environ.get("LANGUAGE", "").split(":")
    offered = text.languages(game)
    return next(filter(None, (nearest(code, offered) for code in [*wanted, locale])), "en")


def check_same_game(
    game: SomeGame,
    name: str | None,
    seats: int | None,
    variants: Sequence[str],
    options: Options,
    extra: catalog.Extra,
) -> None:
    """Refuse options that contradict the game of a record."""
    name = game.name if name is None else name
    asked = catalog.create(name, None, variants, extra=extra, options=options)
    same = asked.name == game.name and asked.variants in ((), game.variants)
    same = same and all(asked.options[key] == game.options[key] for key in options)
    if not same or seats not in (None, game.seats):
        raise UsageError(f"the record is of {game!r}, which the options contradict")


def print_json(value: object) -> None:
    print(json.dumps(to_data(value), indent=2))


def at_a_terminal() -> bool:
    """Whether a person can be asked: input and output are a terminal, and this job has it."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    if sys.platform != "win32":
        with suppress(OSError):  # The terminal is not one with jobs.
            return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    return True


def console() -> Console:
    """A console that takes all text as it is, never as markup."""
    return Console(markup=False, emoji=False, highlight=False)


def progress_bar() -> Progress:
    """A bar on standard error, if that is a terminal."""
    quiet = not sys.stderr.isatty()
    return Progress(console=Console(stderr=True, quiet=quiet), transient=True, disable=quiet)
