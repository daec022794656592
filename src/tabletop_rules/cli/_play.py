"""The `play` command."""

import math
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random

import click
from attrs import evolve

from .. import catalog, records, text
from ..bots._simulate import MAX_EVENTS, seat_bots
from ..core import SomeGame, listed
from ..core._errors import RecordError, UsageError
from ..core._values import Data
from ..match import Match
from . import _files, _options, _screens
from ._sitting import Sitting

#: Where in a record's `meta` the people's seats and the bots are kept.
_META = "tabletop-rules play"


@click.command()
@click.argument("name", metavar="GAME", required=False)
@click.option(
    "--seat", "people", type=int, multiple=True, help="A person's seat, from 0. Repeatable."
)
@click.option(
    "--name", "names", multiple=True, help="A person's name. Repeat it to share the keyboard."
)
@click.option(
    "--bots", "named", metavar="NAME", help="The bots, as `games` lists them, or A,B,... by seat."
)
@click.option("--watch", is_flag=True, help="Put a bot in every seat.")
@click.option(
    "--pace",
    type=click.FloatRange(0.001, 100),
    default=1.0,
    help="Scale every pause; 2 is twice as slow.",
)
@click.option(
    "--save",
    type=_options.WRITE,
    callback=_files.check_folder,
    help="Save the record here after each event.",
)
@click.option("--resume", type=_options.READ, help="Go on with a saved game.")
@click.option(
    "--max-events",
    type=_options.COUNT,
    default=MAX_EVENTS,
    help="Stop after this many bots' moves in a row.",
)
@_options.seats
@_options.variants
@_options.seed
@_options.extra
def play(
    name: str | None,
    people: Sequence[int],
    names: Sequence[str],
    named: str | None,
    watch: bool,
    pace: float,
    save: Path | None,
    resume: Path | None,
    max_events: int,
    seats: int | None,
    variants: Sequence[str],
    seed: int | None,
    extra: catalog.Extra,
) -> None:
    """Play at the terminal, with bots in the other seats.

    In black-cat, --seat 0 makes you the cat, and --bots is easy, sensible or hard.
    """
    if math.isnan(pace):
        raise UsageError("--pace takes a number")
    if watch and (people or names):
        raise UsageError("--watch seats no people, so it takes no --seat or --name")
    if resume:
        if names:
            raise UsageError("a resumed game keeps its names, so it takes no --name")
        match = _files.load(resume, extra, auto_chance=True)
        _options.check_same_game(match.game, name, seats, variants, extra)
        saved_people, saved_bots = _saved_seating(match)
        reseated = not watch and (people or named)
        people = () if watch else _people(match.game, people or saved_people, 1)
        named = named or saved_bots
        if reseated:
            record = evolve(
                records.read(match.dumps(), extra=extra),
                meta={**match.meta, **_seating(people, named)},
            )
            match = Match.loads(records.write(record), extra=extra)
    elif name is None:
        raise UsageError(f"name a game: {listed(list(catalog.games(extra=extra)), 'or')}")
    else:
        if seats is None and (usual := catalog.find_game(name, extra).usual_table):
            seats = max(usual[0], len(names), *[seat + 1 for seat in people])
        game = catalog.create(name, seats, variants, extra=extra)
        people = () if watch else _people(game, people, len(names) or 1)
        match = _new_match(game, people, names, named, seed)

    players = seat_bots(match.game, named.split(",") if named else [])
    seated = {seat: bot for seat, (_, bot) in enumerate(players) if seat not in people}
    you = listed([text.names(match)[seat] for seat in people])
    title = f"{match.game.title}{f'  -  you are {you}' * bool(people)}"

    def keep() -> None:
        if save:
            _files.save(save, match.dumps())

    stopped = "You left the game."
    with _screens.screen(title, pace) as screen, suppress(EOFError, KeyboardInterrupt):
        Sitting(match, seated, screen, Random(seed), keep).play(max_events)
        stopped = f"Stopped, unfinished: the bots played {max_events:,} moves in a row."
    keep()
    ending = text.describe(match, match.feed()[-1]) if match.outcome else stopped
    if save and not match.outcome:
        ending += f" To go on, use --resume {text.printable(str(save))}"
    screen.close(text.describe(match, match.view()), ending)


def _people(game: SomeGame, chosen: Sequence[int], count: int) -> list[int]:
    """The people's seats: those chosen, and then the next from the game's usual one."""
    if len(set(chosen)) < len(chosen) or not set(chosen) <= set(range(game.seats)):
        raise UsageError(f"the seats are 0 to {game.seats - 1}, and each takes one person")
    if count > game.seats:
        raise UsageError(f"there are {count} people, but {game.seats} seats")
    first = game.usual_table[1] if game.usual_table else 0
    seats = dict.fromkeys([*chosen, *range(first, game.seats), *range(first)])
    return list(seats)[: max(count, len(chosen))]


def _new_match(
    game: SomeGame, people: Sequence[int], names: Sequence[str], named: str | None, seed: int | None
) -> Match[SomeGame]:
    players = [f"{name} 2" if name in names else name for name in Match(game).players]
    for seat, name in zip(people, names, strict=False):
        players[seat] = name
    try:
        return Match(game, players, seed=seed, meta=_seating(people, named))
    except RecordError as error:
        raise UsageError(str(error)) from None


def _seating(people: Sequence[int], named: str | None) -> dict[str, Data]:
    return {_META: {"people": people, "bots": named}}


def _saved_seating(match: Match[SomeGame]) -> tuple[list[int], str | None]:
    match match.meta.get(_META):
        case {"people": list(people), "bots": str() | None as named}:
            return [seat for seat in range(match.game.seats) if seat in people], named
    return [], None
