"""The `tabletop-rules` command."""

import io
import os
import sys
from contextlib import suppress
from typing import Any

import click

from ..core._errors import TabletopError, UsageError
from ..text import printable
from . import _options
from ._check import check
from ._explore import explore
from ._mcp import mcp
from ._new import new
from ._play import play
from ._reference import diagram, games, rules, schema
from ._replay import replay
from ._rooms import rooms
from ._serve import serve
from ._simulate import simulate
from ._vectors import vectors
from ._workbench import workbench

__all__ = ["main"]


class _Commands(click.Group):
    """Turns our errors into a message and an exit status."""

    def main(self, *arguments: Any, **options: Any) -> Any:
        if not sys.stderr:
            sys.stderr = io.StringIO()
        if not sys.stdout:
            sys.exit("Error: standard output is closed")
        try:
            return super().main(*arguments, **options)
        except OSError as error:  # From --help or --version, or from telling of another error.
            with suppress(OSError):
                click.ClickException(printable(str(error))).show()
            sys.exit(1)
        finally:
            _drop_what_cannot_be_written()

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except UsageError as error:
            raise click.UsageError(printable(str(error))) from None
        except BrokenPipeError:
            raise  # click leaves quietly.
        except (TabletopError, OSError) as error:
            raise click.ClickException(printable(str(error))) from None
        except KeyboardInterrupt:
            print("Stopped.", file=sys.stderr)
            raise SystemExit(130) from None


def _drop_what_cannot_be_written() -> None:
    """Python would try again as it exits, and complain at length."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@click.group(
    cls=_Commands,
    commands=[
        games,
        rules,
        diagram,
        schema,
        play,
        serve,
        mcp,
        replay,
        new,
        check,
        workbench,
        simulate,
        explore,
        vectors,
        rooms,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(package_name="tabletop-rules")
@_options.language
def main(language: str | None) -> None:
    """Tabletop games as state machines. Try: tabletop-rules play black-cat"""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
