"""The `explore` command."""

import json
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

import click

from .. import verify
from ..catalog import Extra, create
from ..core._frozen.values import fields_to_data
from ..match import Match
from . import _files, _options


@click.command()
@_options.game
@click.option("--limit", type=_options.COUNT, default=4_000_000, help="Stop at this many states.")
@click.option("--symmetry", is_flag=True, help="Merge states with the same canonical form.")
@click.option("--from", "start", type=_options.READ, help="Start where this record stops.")
@click.option(
    "--save",
    type=_options.WRITE,
    callback=_files.check_folder,
    help="Write the first violation's record here.",
)
@_options.force
@_options.seats
@_options.variants
@_options.options
@_options.as_json
@_options.extra
def explore(
    name: str,
    limit: int,
    symmetry: bool,
    start: Path | None,
    save: Path | None,
    force: bool,
    seats: int | None,
    variants: Sequence[str],
    options: _options.Options,
    as_json: bool,
    extra: Extra,
) -> None:
    """Visit every reachable state, and check the game in each."""
    if start:
        match = _files.load(start, extra, auto_chance=False)
        _options.check_same_game(match.game, name, seats, variants, options, extra)
    else:
        match = Match(
            create(name, seats, variants, extra=extra, options=options), auto_chance=False
        )
    if not force:
        _files.confirm_replacing(save)
    with _options.progress_bar() as bar:
        task = bar.add_task("Exploring", total=None)

        def progress(visited: int, found: int) -> None:
            bar.update(task, description=f"{visited:,} of {found:,} states found so far")

        with warnings.catch_warnings():
            warnings.showwarning = _warn
            found = verify.explore(match, limit=limit, symmetry=symmetry, progress=progress)
    if save and found.violations:
        _files.save(save, found.violations[0].record)
    if as_json:
        told = [{"problem": v.problem, "record": json.loads(v.record)} for v in found.violations]
        _options.print_json({**fields_to_data(found), "violations": told})
    else:
        _print(found, limit, symmetry)
    if found.violations:
        raise SystemExit(1)


def _warn(message: object, *details: object, **more: object) -> None:
    print(f"Warning: {message}", file=sys.stderr)


def _print(found: verify.Exploration, limit: int, symmetry: bool) -> None:
    if symmetry and not found.symmetry:
        print("This game and its variants have no canonical form, so none was used.")
    states = f"{found.states:,} states"
    if found.symmetry:
        states += ", up to symmetry"
    if found.complete:
        print(f"Complete: visited all {states}.")
    elif found.states == limit:
        print(f"NOT complete: stopped at the limit, {states}.")
        print("Raise --limit, or start from a late position with --from.")
    else:
        print(f"NOT complete: found {states}, and went no further than a violation.")
    print(f"Branches taken: {len(found.taken)} of {len(found.taken + found.untaken)}.")
    for branch in found.untaken:
        print(f"  Never taken: {branch}")
    for violation in found.violations:
        print(f"\nViolation: {violation.problem}. A shortest record:\n{violation.record}")
    if not found.violations:
        print("No violations.")
