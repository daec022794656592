"""The `workbench` command."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from .. import MissingExtra, to_data
from ..core._game.setup import variant_data
from ..text import printable
from . import _files, _options
from ._serve import listen


@click.command()
@_options.file
@click.option("--record", type=_options.READ, help="Open this record, such as one from check.")
@click.option("--game", "name", metavar="NAME", help="Which of the file's games to begin with.")
@click.option("--port", type=click.IntRange(0, 65535), default=8001, help="0 takes a free one.")
@_options.seats
@_options.variants
@_options.options
def workbench(
    file: Path,
    record: Path | None,
    name: str | None,
    port: int,
    seats: int | None,
    variants: Sequence[str],
    options: _options.Options,
) -> None:
    """Play every seat of your own game, with its secrets and its chart in sight."""
    try:
        import uvicorn
    except ImportError as error:
        raise MissingExtra.named("web") from error
    from ..web._bench.app import bench_app
    from ..web._bench.bench import Bench, Played, Setup
    from ..web._bench.source import Source

    if record and (name or seats or variants or options):
        raise click.UsageError(
            "A record has its own set-up. Leave out --game, --seats, --variant and --option."
        )
    source = Source(file)
    setup = Setup(name, seats, variants, options)
    line: list[Played] = []
    note = None
    if record:
        try:
            classes = source.load()
        except Exception as error:
            found = source.problem(error)
            raise click.ClickException(
                f"{found['file']}, line {found['line']}: {found['text']}"
            ) from None
        saved = _files.read(record, classes)
        game = saved.game
        note = saved.note
        setup = Setup(game.name, game.seats, [*map(variant_data, game.variants)], game.options)
        line = [Played(entry.by, to_data(entry.event)) for entry in saved.entries]
    with listen("127.0.0.1", port) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        bench = Bench(source, setup, line)
        if bench.notice:
            print(f"Warning: {printable(bench.notice)}", file=sys.stderr)
        bench.notice = bench.notice or note or ""
        app = bench_app(bench, address)
        print(f"Open {address} in a browser. It follows each save of {file.name}. Ctrl-C stops it.")
        sys.stdout.flush()
        config = uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=1)
        uvicorn.Server(config).run(sockets=[listener])
