"""The `replay` command."""

from pathlib import Path

import click

from .. import text
from ..catalog import Extra
from ..core._internal import language_of
from . import _files, _options


@click.command()
@click.argument("file", type=_options.READ)
@click.option("--seat", type=int, help="Show what this seat sees, not a spectator.")
@_options.as_json
@click.option("--feed", is_flag=True, help="Add the reports to the JSON.")
@_options.language
@_options.extra
def replay(
    file: Path, seat: int | None, as_json: bool, feed: bool, language: str | None, extra: Extra
) -> None:
    """Check a record against the rules, and narrate it."""
    match = _files.load(file, extra, auto_chance=False)
    view = match.view(seat)
    code = _options.chosen_language(language, match.game) or "en"
    if as_json:
        reports = {"feed": match.feed(seat)} if feed else {}
        _options.print_json({"view": view, "outcome": match.outcome, **reports})
        return
    for report in match.feed(seat):
        if line := text.describe(match, report, viewer=seat, language=code):
            print(line)
    if not match.outcome:
        _ = language_of(match.game, code).gettext
        print(_("The record stops here, before the end of the game."))
    print(f"\n{text.describe(match, view, language=code)}")
