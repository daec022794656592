"""The `simulate` command."""

from collections.abc import Sequence

import click
from rich.box import SIMPLE_HEAD
from rich.table import Table

from .. import bots
from ..bots._simulate import MAX_EVENTS
from ..catalog import Extra, create
from ..core._values import fields_to_data
from . import _options


@click.command()
@_options.game
@click.option("--games", type=_options.COUNT, default=1000, help="How many games to play.")
@click.option("--bots", "named", metavar="A,B,...", help="One bot for all seats, or one for each.")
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
    players = [bot.strip() for bot in named.split(",")] if named else []
    if seats is None and len(players) > 1:
        seats = len(players)
    game = create(name, seats, variants, extra=extra, options=options)
    with _options.progress_bar() as bar:
        task = bar.add_task("Playing", total=games)
        results = bots.simulate(
            game,
            players,
            games,
            seed=seed,
            max_events=max_events,
            workers=workers,
            progress=lambda done: bar.update(task, completed=done),
        )
    (_print_json if as_json else _print_tables)(results)


def _print_json(results: bots.Results) -> None:
    _options.print_json(
        {
            "games": results.games,
            "unfinished": results.unfinished,
            "reasons": results.reasons,
            "seats": [
                {**fields_to_data(seat), "share": results.share(seat.wins)}
                for seat in results.seats
            ],
            "reason_shares": {reason: results.share(n) for reason, n in results.reasons.items()},
            "lengths": _lengths(results),
        }
    )


def _print_tables(results: bots.Results) -> None:
    share = "Share (95% interval)"
    wins = Table("Seat", "Bot", "Wins", share, box=SIMPLE_HEAD)
    for number, seat in enumerate(results.seats):
        wins.add_row(str(number), seat.bot, str(seat.wins), str(results.share(seat.wins)))
    endings = Table("Ending", "Games", share, box=SIMPLE_HEAD)
    for reason, count in [*results.reasons.items(), ("unfinished", results.unfinished)]:
        endings.add_row(reason, str(count), str(results.share(count)))
    console = _options.console()
    console.print(f"{results.games:,} games", wins, endings)
    if lengths := _lengths(results):
        console.print(
            "Events in a finished game: {min} to {max}, mean {mean:.1f}.".format(**lengths)
        )


def _lengths(results: bots.Results) -> dict[str, float] | None:
    lengths = results.lengths
    if not lengths:
        return None
    mean = sum(length * games for length, games in lengths.items()) / sum(lengths.values())
    return {"min": min(lengths), "mean": mean, "max": max(lengths)}
