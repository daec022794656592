"""The `replay` command."""

from pathlib import Path

import click

from .. import pictures, text
from ..catalog import Extra
from ..text._language import language_of
from . import _files, _options


@click.command()
@click.argument("file", type=_options.READ)
@click.option("--seat", type=int, help="Show what this seat sees, not a spectator.")
@_options.as_json
@click.option("--feed", is_flag=True, help="Add the reports to the JSON.")
@click.option(
    "--html",
    type=_options.WRITE,
    metavar="OUT",
    callback=_files.check_folder,
    help="Write a page that steps through it, and needs no server.",
)
@_options.force
@_options.language
@_options.extra
def replay(
    file: Path,
    seat: int | None,
    as_json: bool,
    feed: bool,
    html: Path | None,
    force: bool,
    language: str | None,
    extra: Extra,
) -> None:
    """Check a record against the rules, and narrate it."""
    if html and (as_json or feed):
        raise click.UsageError("--html cannot be used with --json or --feed")
    if html and html.exists() and file.exists() and html.samefile(file):
        raise click.UsageError("--html would replace the record; give another file")
    match = _files.load(file, extra, auto_chance=False)
    view = match.view(seat)
    code = _options.chosen_language(language, match.game) or "en"
    if html:
        if not force:
            _files.confirm_replacing(html, language=language_of(match.game, code))
        _files.save(html, pictures.replay(match, seat, language=code))
        return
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
