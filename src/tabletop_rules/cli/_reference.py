"""The commands that look things up: `games`, `rules`, `diagram` and `schema`."""

import textwrap
from collections.abc import Sequence

import attrs
import click

from .. import bots, catalog, records, text
from ..core._errors import UsageError
from ..core._errors import brief as quoted
from ..core._game.setup import option_defaults
from ..text._language import language_of
from ..text._spelling import rule_named
from . import _options


def _summary(cls: type) -> str:
    return " ".join((cls.__doc__ or "").split("\n\n")[0].split())


def _entry(term: str, said: str, indent: int) -> str:
    first = f"{term}  ".ljust(indent)
    lines = textwrap.TextWrapper(79, first, " " * indent, break_on_hyphens=False)
    return lines.fill(said) or term


@click.command()
@_options.as_json
@_options.extra
def games(as_json: bool, extra: catalog.Extra) -> None:
    """List the games, with their variants and bots."""
    listing = []
    for name, game in catalog.games(extra=extra).items():
        low = game.seat_range[0]
        high = game.seat_range[-1]
        seats = f"{low} to {high}" if low < high else str(low)
        lines = [f"{name}: {game.title}, {seats} seats"]
        lines.append(_entry("", _summary(game), 2))
        variants = []
        for variant in catalog.variants(game, extra=extra).values():
            fields = [field.name for field in attrs.fields(variant)]
            variants.append({"name": variant.name, "parameters": fields})
            typed = f"{variant.name}={','.join(fields).upper()}".rstrip("=")
            lines.append(_entry(f"  {typed}", _summary(variant), 22))
        options = option_defaults(game)
        if options:
            lines.append(f"  Options: {', '.join(f'{k}={v}' for k, v in options.items())}")
        lines.append(f"  Bots: {', '.join(bots.names(game))}\n")
        about: dict[str, object] = {"name": name, "title": game.title, "seats": game.seat_range}
        if options:
            about["options"] = options
        listing.append({**about, "variants": variants, "bots": bots.names(game)})
        if not as_json:
            print("\n".join(lines))
    if as_json:
        _options.print_json(listing)


@click.command()
@_options.game
@click.argument("rule", metavar="[ID]", required=False)
@click.option("--brief", is_flag=True, help="Say how to play, in a few plain words.")
@_options.variants
@_options.as_json
@_options.language
@_options.extra
def rules(
    name: str,
    rule: str | None,
    brief: bool,
    variants: Sequence[str],
    as_json: bool,
    language: str | None,
    extra: catalog.Extra,
) -> None:
    """Print a game's rules and its variants', one rule, or how to play."""
    game = catalog.create(name, None, variants, extra=extra)
    code = _options.chosen_language(language, game) or "en"
    if brief and rule is not None:
        raise UsageError("--brief is about the whole game, so it takes no ID")
    if brief:
        _print_how_to_play(text.how_to_play(game, language=code), as_json=as_json)
        return
    translated = language_of(game, code).name
    rulebook = {id: translated(r) for id, r in catalog.rulebook(type(game), extra=extra).items()}
    if rule is not None:
        if not (id := rule_named(rule, rulebook)):
            raise UsageError(
                f"{quoted(rule)} is not a known rule; use one of {', '.join(rulebook)}"
            )
        rulebook = {id: rulebook[id]}
    if as_json:
        _options.print_json(rulebook)
    else:
        print("\n".join(_entry(id, said, 8) for id, said in rulebook.items()))


def _print_how_to_play(said: str, *, as_json: bool) -> None:
    if as_json:
        _options.print_json({"brief": said})
    else:
        print("\n\n".join(textwrap.fill(paragraph, 79) for paragraph in said.split("\n\n")))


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
