"""One simulated game, as a row of a table."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from attrs import field, frozen

#: A spreadsheet takes a cell that begins so for a formula.
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "\n")


@frozen
class GameRow:
    """How one game went. `Match(game, seed=row.seed)` has the same chance.

    An unfinished game has no `reason`, winners or payoffs. `roles` are by seat, if the game has
    any. `record` is there if it was asked for. `replies` has the seat of each `Model`, the number
    of its replies, and that of the illegal ones.
    """

    number: int
    seed: str
    reason: str | None
    events: int
    winners: tuple[int, ...]
    payoffs: tuple[float, ...]
    roles: tuple[str, ...]
    tags: tuple[str, ...] = ()
    record: str | None = field(default=None, repr=False)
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
