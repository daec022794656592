"""One simulated game, as a row of a table."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from attrs import field, frozen

#: A spreadsheet takes a cell that begins so for a formula.
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n")


@frozen
class GameRow:
    """How one simulated game went."""

    #: Its place in the simulation, from 0.
    number: int
    #: `Match(game, seed=row.seed)` gets the same deals and rolls.
    seed: str
    #: Why it ended. An unfinished game has `None`, and no winners or payoffs.
    reason: str | None
    #: Its length, with chance's events.
    events: int
    #: The seats that won.
    winners: tuple[int, ...]
    #: By seat.
    payoffs: tuple[float, ...]
    #: By seat, if the game has roles.
    roles: tuple[str, ...]
    #: What the `tags` function said of it.
    tags: tuple[str, ...] = ()
    #: Its record as JSON, if records were asked for.
    record: str | None = field(default=None, repr=False)
    #: For each `Model`: its seat, its number of replies, and how many of them were illegal.
    replies: tuple[tuple[int, int, int], ...] = field(default=(), kw_only=True)


def written(rows: Iterable[GameRow], bots: Sequence[str], file: TextIO) -> Iterator[GameRow]:
    """The rows, each once it has been written as CSV."""
    seats = range(len(bots))
    writer = csv.writer(file)
    by_seat = [f"{name}_{seat}" for seat in seats for name in ("bot", "role", "won", "payoff")]
    writer.writerow(["number", "seed", "finished", "reason", "events", *by_seat, "tags"])
    for row in rows:
        is_over = row.reason is not None
        cells: list[object] = [row.number, row.seed, int(is_over), _text(row.reason), row.events]
        for seat in seats:
            role = row.roles[seat] if row.roles else None
            cells += [_text(bots[seat]), _text(role), int(seat in row.winners)]
            cells.append(row.payoffs[seat] if is_over else None)
        writer.writerow([*cells, _text(";".join(row.tags))])
        yield row


def _text(text: str | None) -> str | None:
    return f"'{text}" if text and text.lstrip(" ").startswith(_FORMULA) else text
