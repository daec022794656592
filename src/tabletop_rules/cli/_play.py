"""The `play` command."""

import math
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from .. import catalog, text
from ..bots._playing import MAX_EVENTS
from ..core import SomeGame, listed
from ..core._errors import UsageError
from ..live import Ending
from . import _files, _options, _terminal
from ._asides import HELP, NO, RULES, YES, says
from ._party import Party, seats_for
from ._sitting import Sitting
from ._terminal import Terminal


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
@_options.force
@click.option("--resume", type=_options.READ, help="Go on with a saved game.")
@click.option(
    "--max-events",
    type=_options.COUNT,
    default=MAX_EVENTS,
    help="Stop after this many bots' moves in a row.",
)
@_options.seats
@_options.variants
@_options.options
@_options.seed
@_options.language
@_options.extra
def play(
    name: str | None,
    people: Sequence[int],
    names: Sequence[str],
    named: str | None,
    watch: bool,
    pace: float,
    save: Path | None,
    force: bool,
    resume: Path | None,
    max_events: int,
    seats: int | None,
    variants: Sequence[str],
    options: _options.Options,
    seed: int | None,
    language: str | None,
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
        _options.check_same_game(match.game, name, seats, variants, options, extra)
        party = Party.resumed(match, None if watch else people, named, seed)
    elif name is None:
        raise UsageError(f"name a game: {listed(list(catalog.games(extra=extra)), 'or')}")
    else:
        offered = catalog.create(name, None, variants, extra=extra, options=options)
        if seats is None:
            seats = _usual_seats(offered, people, names)
        game = catalog.create(name, seats, variants, extra=extra, options=options)
        people = () if watch else seats_for(game, people, len(names) or 1)
        party = Party.new(game, people, names, named, seed)
    local = _options.local_language(party.match.game) if sys.stdout.isatty() else "en"
    party.code = _options.chosen_language(language, party.match.game) or local
    if not force:
        _files.confirm_replacing(save, resume, party.language)
    _play_matches(party, pace, save, max_events)


def _usual_seats(game: SomeGame, people: Sequence[int], names: Sequence[str]) -> int | None:
    """Those of the game's usual table, if it has one, or more if the people need them."""
    if not game.usual_table or game.usual_table[0] not in game.seat_range:
        return None
    return max(game.usual_table[0], len(names), *[seat + 1 for seat in people])


def _play_matches(party: Party, pace: float, save: Path | None, max_events: int) -> None:
    """One match, and at a keyboard as many more as the people want. Each has its own file."""
    path = save

    def keep() -> None:
        if path:
            _files.save(path, party.match.dumps())

    _ = party.language.gettext
    stopped = _("You left the game.")
    with _terminal.display(pace, party.language) as display, suppress(EOFError, KeyboardInterrupt):
        terminal = None  # Set if there are people to ask.
        if isinstance(display, Terminal) and _options.at_a_terminal() and party.people:
            terminal = display
        while True:
            display.begin(party.title())
            if terminal:
                _wait_until_ready(terminal, party)
            elif party.people and _is_new(party):
                display.teach(_lesson(party))
            party.begin(display.now)
            Sitting(party, display, party.rows() if terminal else {}, keep).play(max_events)
            if party.room.ending is Ending.RECORD_FULL:
                stopped = party.screen(None).room_status
                break
            if not party.match.outcome:
                stopped = _(
                    "Stopped, unfinished: the bots played {count:,} moves in a row.",
                    count=max_events,
                )
                break
            if not (terminal and _wants_more(terminal, party)):
                break
            party.play_again()
            path = _files.unused_beside(save) if save else None
    if party.number > 1 and not party.match.entries:
        path = save = None  # Nothing of this one is worth a file.
    keep()
    view = text.describe(party.match, party.match.view(), language=party.code)
    display.close(view, _last_words(party, stopped, path, save))


def _last_words(party: Party, stopped: str, path: Path | None, asked_for: Path | None) -> str:
    """How the last match ended or why it `stopped`, where it is saved, and the score."""
    _ = party.language.gettext
    match = party.match
    ending = stopped
    if match.outcome:
        you = party.people[0] if len(party.people) == 1 else None
        ending = text.describe(match, match.feed()[-1], viewer=you, language=party.code)
    file = text.printable(str(path))
    if path and not match.outcome:
        option = f"--resume {file}"
        ending += " " + _("To go on, use {option}", option=option)
    elif path != asked_for:
        ending += " " + _("This game is saved as {file}", file=file)
    if party.number > 1:
        ending += f"\n{party.score()}"
    return ending


def _is_new(party: Party) -> bool:
    """Whether these people have yet to see a move."""
    return party.number == 1 and not any(isinstance(e.by, int) for e in party.match.entries)


def _lesson(party: Party) -> str:
    return text.how_to_play(party.match.game, language=party.code)


def _wait_until_ready(terminal: Terminal, party: Party) -> None:
    """A new game is explained, as far as the window has room: all of it, or else its goal."""
    welcome = party.welcome()
    lesson = _lesson(party)
    offers = [lesson, lesson.partition("\n\n")[0]] if _is_new(party) else []
    above = next((offer for offer in offers if terminal.fits(offer, welcome)), "")
    while says(terminal.confirm(welcome, above), party.language, HELP, RULES):
        terminal.teach(lesson)


def _wants_more(terminal: Terminal, party: Party) -> bool:
    question = party.language.gettext("Press Enter to play again, or type quit.")
    while True:
        answer = terminal.answer(f"{party.score()}\n{question}")
        if not answer or says(answer, party.language, YES):
            return True
        if says(answer, party.language, NO):
            return False
