"""What a simulation found, as JSON or as tables."""

from rich.box import SIMPLE_HEAD
from rich.table import Column, Table

from ..bots import Comparison, Difference, Results, Share
from ..core import AnyGame
from ..core._frozen.values import fields_to_data
from ..text import printable
from . import _options

_BAR = 12
_SHARE = "Share (95% interval)"


def print_results(game: AnyGame, results: Results, *, as_json: bool) -> None:
    if as_json:
        _options.print_json(_data(game, results))
        return
    console = _options.console()

    def drawn(share: Share) -> list[str]:
        filled = round(_BAR * share.value)
        full, empty = "#." if console.options.ascii_only else "█░"
        return [str(share), full * filled + empty * (_BAR - filled)]

    seats = _table("Seat", "Bot", "Wins", "Payoff", _SHARE, "")
    for number, seat in enumerate(results.seats):
        about = str(number), printable(seat.bot), str(seat.wins), _mean(seat.payoff)
        seats.add_row(*about, *drawn(results.share(seat.wins)))
    roles = _table("Role", "Seats", "Wins", "Payoff", _SHARE, "")
    for name, role in results.roles.items():
        about = printable(name), str(role.seats), str(role.wins), _mean(role.payoff)
        roles.add_row(*about, *drawn(role.share))
    endings = _table("Ending", "Games", _SHARE, "")
    for reason, count in [*results.reasons.items(), ("unfinished", results.unfinished)]:
        endings.add_row(printable(reason), str(count), *drawn(results.share(count)))
    tables = [table for table in (seats, roles, endings) if table.rows]
    console.print(f"{results.games:,} games, with --seed {results.seed}", *tables)
    if lengths := _lengths(results):
        console.print(
            "Events in a finished game: {min} to {max}, mean {mean:.1f}.".format(**lengths)
        )


def print_comparison(first: AnyGame, second: AnyGame, both: Comparison, *, as_json: bool) -> None:
    if as_json:
        other = {"second": _data(second, both.second)}
        found = {"shares": both.shares, "means": both.means}
        _options.print_json({**_data(first, both.first), **other, "differences": found})
        return
    table = _table("", "First", "Second", "Difference (95% interval)", "")
    for differences, form in ((both.shares, ".1%"), (both.means, ".2f")):
        for name, each in differences.items():
            table.add_row(printable(name), *_cells(each, form))
    console = _options.console()
    console.print(f"{both.first.games:,} pairs of games, with --seed {both.first.seed}")
    for name, game, results in (("First", first, both.first), ("Second", second, both.second)):
        variants = ", ".join(map(repr, game.variants)) or "no variants"
        console.print(printable(f"{name}: {variants}; {', '.join(s.bot for s in results.seats)}"))
    console.print(table, "* The interval leaves out 0. One in twenty does so by luck.")


def _cells(each: Difference, form: str) -> list[str]:
    change = f"{each.value:+{form}} ({each.low:+{form}} to {each.high:+{form}})"
    mark = "" if each.low <= 0 <= each.high else "*"
    return [f"{each.first:{form}}", f"{each.second:{form}}", change, mark]


def _table(*headings: str) -> Table:
    columns = [Column(heading, overflow="fold", no_wrap="95%" in heading) for heading in headings]
    return Table(*columns, box=SIMPLE_HEAD, pad_edge=False, collapse_padding=True)


def _mean(payoff: float | None) -> str:
    return "-" if payoff is None else f"{payoff:.2f}"


def _data(game: AnyGame, results: Results) -> dict[str, object]:
    return {
        "games": results.games,
        "unfinished": results.unfinished,
        "reasons": results.reasons,
        "seats": [
            {**fields_to_data(seat), "share": results.share(seat.wins)} for seat in results.seats
        ],
        "reason_shares": {reason: results.share(n) for reason, n in results.reasons.items()},
        "lengths": _lengths(results),
        "game": game.name,
        "variants": [{"name": each.name, **fields_to_data(each)} for each in game.variants],
        "options": game.options,
        "seed": int(results.seed),
        "roles": results.roles,
    }


def _lengths(results: Results) -> dict[str, float] | None:
    lengths = results.lengths
    if not lengths:
        return None
    mean = sum(length * games for length, games in lengths.items()) / sum(lengths.values())
    return {"min": min(lengths), "mean": mean, "max": max(lengths)}
