"""The `check` command."""

import os
import shlex
import traceback
import warnings
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from .. import Unsupported, verify
from ..core import AnyGame, Game
from ..core._chart.guards import function_name
from ..live._options import of_variant
from ..text import printable
from ..text._language import ENGLISH
from . import _files, _options

#: A game with no more states than this is explored.
_SMALL = 30_000


@click.command()
@_options.file
@click.option("--matches", type=_options.COUNT, default=50, help="How many to play of each game.")
def check(file: Path, matches: int) -> None:
    """Look for faults and leaks in a file's games and variants."""
    try:
        classes = [cls for cls in _options.imported([file]) if cls.__module__ == file.stem]
    except click.BadParameter as error:
        raise click.ClickException(printable(error.message)) from None
    if not classes:
        raise click.UsageError(f"{file.name} has no game or variant with a name")
    # Hypothesis would leave a folder of its own among the author's files.
    scratch = click.get_current_context().with_resource(TemporaryDirectory())
    os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", scratch)
    import_module("..verify.testing", __package__)  # It names the extra, if that is missing.
    has_a_fault = False
    for cls in classes:
        print(f"{cls.name}:", flush=True)
        try:
            if not _is_sound(list(_set_ups(cls)), matches, file):
                has_a_fault = True
        except Exception as error:
            has_a_fault = True
            _say(f"Fault: it cannot be set up. {error}{_line(error, file)}")
    if has_a_fault:
        raise SystemExit(1)


def _set_ups(cls: Any) -> Iterator[AnyGame]:
    """A game at each number of seats. A variant is given the values that a lobby would offer."""
    variants = []
    if not issubclass(cls, Game):
        variants = [cls(**{each.name: each.value for each in of_variant(cls, None, ENGLISH)})]
        cls = cls.game
    for seats in cls(None, variants).seat_range:
        game = cls(seats, variants)
        game.initial()
        yield game


def _is_sound(games: Sequence[AnyGame], matches: int, file: Path) -> bool:
    from hypothesis.strategies import sampled_from

    from ..verify import testing

    with warnings.catch_warnings(record=True) as doubts, _options.progress_bar() as bar:
        warnings.simplefilter("always", UserWarning)
        task = bar.add_task("Playing", total=matches)
        fault: testing.Fault | verify.Violation | None = None
        explored = None
        try:
            every = sampled_from(games)
            testing.check_game(every, examples=matches, progress=lambda: bar.advance(task))
        except testing.Fault as found:
            fault = found
        else:
            bar.update(task, description="Exploring", total=None)
            explored = verify.explore(games[0], limit=_SMALL)
            fault = next(iter(explored.violations), None)
    for doubt in doubts:
        _say(f"Warning: {doubt.message}")
    if fault:
        _tell_of(fault.problem + _line(getattr(fault, "__cause__", None), file), fault.record, file)
        return False
    seats = games[0].seats if len(games) == 1 else f"{games[0].seats} to {games[-1].seats}"
    but = ", but see the warnings" if doubts else ""
    _say(f"No fault in {matches} matches, for {seats} seats{but}.")
    if explored and explored.complete:
        _say(
            f"For {games[0].seats}, all {explored.states:,} states are sound, and can reach an end."
        )
    try:
        games[0].encoding()
    except Unsupported as lack:
        _say(f"It has no encoding, which only learning agents need. {lack}")
    _print_given_away(games[0])
    return True


def _tell_of(problem: str, record: str, file: Path) -> None:
    path = Path(f"{file.stem}-fault.json")
    if path.exists() and path.read_bytes() != record.encode():
        path = _files.unused_beside(path)
    _say(f"Fault: {problem}")
    _files.save(path, record)
    command = "tabletop-rules", "workbench", str(file), "--record", str(path)
    _say(f"To see it: {shlex.join(command)}")


def _print_given_away(game: AnyGame) -> None:
    rows = [row for row in game.chart.rows if row.revealed or row.showing]
    if rows:
        _say("Beside the pieces that move or lie in sight, these rows give away on purpose:")
    counted = {name for name in game._secrets.secret if name in game._secrets.piles}
    width = max((len(str(row)) for row in rows), default=0)
    for row in rows:
        name = function_name(row.showing, "showing")
        shown = [f"what {name}() shows"] if row.showing else []
        revealed = [f"the count of {each}" if each in counted else each for each in row.revealed]
        _say(f"  {row!s:{width}}  {', '.join([*revealed, *shown])}")


def _line(error: BaseException | None, file: Path) -> str:
    while error and error.__cause__:
        error = error.__cause__
    frames = traceback.extract_tb(error.__traceback__) if error else []
    own = [frame for frame in frames if Path(frame.filename) == file.resolve()]
    return f" ({file.name}, line {own[-1].lineno})" if own else ""


def _say(line: str) -> None:
    print(f"  {printable(line)}", flush=True)
