"""The `simulate` command."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from .. import bots
from ..bots._playing import MAX_EVENTS
from ..catalog import Extra, create
from . import _files, _findings, _options


@click.command()
@_options.game
@click.option("--games", type=_options.COUNT, default=1000, help="How many games to play.")
@click.option("--bots", "named", metavar="A,B,...", help="One bot for all seats, or one for each.")
@click.option("--vs-bots", metavar="A,B,...", help="Compare with these bots.")
@click.option(
    "--vs-variant",
    "vs_variants",
    multiple=True,
    metavar="NAME[=N]",
    help="Compare with these variants in place of the others, or with 'none'. Repeatable.",
)
@click.option(
    "--csv",
    type=_options.WRITE,
    metavar="FILE",
    callback=_files.check_folder,
    help="Write a row for each game.",
)
@_options.force
@click.option(
    "--save",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    metavar="FOLDER",
    help="Write each game's record into a new or empty folder.",
)
@click.option("--workers", type=_options.COUNT, help="Processes to use; one a core by default.")
@click.option(
    "--max-events", type=_options.COUNT, default=MAX_EVENTS, help="A longer game is unfinished."
)
@_options.seats
@_options.variants
@_options.options
@_options.seed
@_options.as_json
@_options.extra
def simulate(
    name: str,
    games: int,
    named: str | None,
    vs_bots: str | None,
    vs_variants: Sequence[str],
    csv: Path | None,
    force: bool,
    save: Path | None,
    workers: int | None,
    max_events: int,
    seats: int | None,
    variants: Sequence[str],
    options: _options.Options,
    seed: int | None,
    as_json: bool,
    extra: Extra,
) -> None:
    """Have bots play many games, and count wins and endings."""
    players = _names(named)
    others = _names(vs_bots or named)
    if seats is None and max(len(players), len(others)) > 1:
        seats = max(len(players), len(others))
    game = second = create(name, seats, variants, extra=extra, options=options)
    if vs_variants:
        instead = [each for each in vs_variants if each != "none"]
        second = create(name, game.seats, instead, extra=extra, options=options)
    compares = bool(vs_bots or vs_variants)
    if compares and (csv or save):
        raise click.UsageError("--csv and --save take one simulation; run each with one --seed")
    if not force:
        _files.confirm_replacing(csv)
    keep = _saver(save, games) if save else None
    with _options.progress_bar() as bar, _files.replacing(csv) if csv else nullcontext() as file:
        task = bar.add_task("Playing", total=games)
        shared: dict[str, Any] = {"seed": seed, "max_events": max_events, "workers": workers}
        shared["progress"] = lambda done: bar.update(task, completed=done)
        if compares:
            both = bots.compare(
                game, players, games, second_game=second, second_bots=others, **shared
            )
        else:
            if file:
                file.write("\ufeff")  # Without it, Excel does not take the text for UTF-8.
            results = bots.simulate(game, players, games, csv=file, save=keep, **shared)
    if compares:
        _findings.print_comparison(game, second, both, as_json=as_json)
    else:
        _findings.print_results(game, results, as_json=as_json)


def _names(typed: str | None) -> list[str]:
    return [bot.strip() for bot in typed.split(",")] if typed else []


def _saver(folder: Path, games: int) -> Callable[[bots.GameRow], None]:
    if folder.exists() and any(folder.iterdir()):
        raise click.BadParameter(f"'{folder}' is not empty", param_hint="--save")
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise click.BadParameter(f"{folder}: {error.strerror}", param_hint="--save") from None

    def save(row: bots.GameRow) -> None:
        _files.save(folder / f"game-{row.number:0{len(str(games - 1))}}.json", row.record or "")

    return save
