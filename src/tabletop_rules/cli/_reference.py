"""The commands that look things up: `games`, `rules`, `diagram` and `schema`."""

import textwrap
from collections.abc import Sequence

import attrs
import click

from .. import bots, catalog, records
from ..core._data import choose, fold
from ..core._errors import RecordError, UsageError
from . import _options


def _summary(cls: type) -> str:
    return " ".join((cls.__doc__ or "").split("\n\n")[0].split())


def _entry(term: str, text: str, indent: int) -> str:
    first = f"{term}  ".ljust(indent)
    lines = textwrap.TextWrapper(79, first, " " * indent, break_on_hyphens=False)
    return lines.fill(text) or term


@click.command()
@_options.as_json
@_options.extra
def games(as_json: bool, extra: catalog.Extra) -> None:
    """List the games, with their variants and bots."""
    listing = []
    for name, game in catalog.games(extra=extra).items():
        low, high = game.seat_range[0], game.seat_range[-1]
        lines = [f"{name}: {game.title}, {low}{f' to {high}' * (high > low)} seats"]
        lines.append(_entry("", _summary(game), 2))
        variants = []
        for variant in catalog.variants(game, extra=extra).values():
            fields = [field.name for field in attrs.fields(variant)]
            variants.append({"name": variant.name, "parameters": fields})
            typed = f"{variant.name}={','.join(fields).upper()}".rstrip("=")
            lines.append(_entry(f"  {typed}", _summary(variant), 22))
        lines.append(f"  Bots: {', '.join(bots.names(game))}\n")
        about = {"name": name, "title": game.title, "seats": game.seat_range}
        listing.append({**about, "variants": variants, "bots": bots.names(game)})
        if not as_json:
            print("\n".join(lines))
    if as_json:
        _options.print_json(listing)


@click.command()
@_options.game
@click.argument("rule", metavar="[ID]", required=False)
@_options.as_json
@_options.extra
def rules(name: str, rule: str | None, as_json: bool, extra: catalog.Extra) -> None:
    """Print a game's rules and its variants', or one rule."""
    rulebook = catalog.rulebook(catalog.find_game(name, extra), extra=extra)
    if rule is not None:
        try:
            rule = choose(rule, {fold(known): known for known in rulebook}, "rule")
        except RecordError as error:
            raise UsageError(str(error)) from None
        rulebook = {rule: rulebook[rule]}
    if as_json:
        _options.print_json(rulebook)
    else:
        print("\n".join(_entry(rule, text, 8) for rule, text in rulebook.items()))


@click.command()
@_options.game
@_options.seats
@_options.variants
@_options.extra
def diagram(name: str, seats: int | None, variants: Sequence[str], extra: catalog.Extra) -> None:
    """Print a game's chart as a Mermaid diagram."""
    print(catalog.create(name, seats, variants, extra=extra).diagram())


@click.command()
@_options.game
@_options.seats
@_options.variants
@_options.extra
def schema(name: str, seats: int | None, variants: Sequence[str], extra: catalog.Extra) -> None:
    """Print the JSON Schema of records, events, views and reports."""
    _options.print_json(records.schema(catalog.create(name, seats, variants, extra=extra)))
