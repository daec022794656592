"""The `mcp` command."""

import click

from .. import catalog
from . import _options


@click.command()
@_options.examples
@_options.extra
def mcp(examples: bool, extra: catalog.Extra) -> None:
    """Let an assistant play against bots, as an MCP server on standard input and output."""
    from ..adapters._mcp import server

    server([*extra, *_options.example_games(extra)] if examples else extra).run("stdio")
