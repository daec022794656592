"""A row of keys for each person, so that several can race at one keyboard."""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len, set_cell_size

from ..core import Event
from ..text._language import Translator

_NAME_WIDTH = 12


def key_rows(language: Translator) -> list[str]:
    """From the top, as on the keyboards of those who speak that language."""
    rows = language.pgettext("the rows of a keyboard", "1234567890 qwertyuiop asdfghjkl zxcvbnm")
    return rows.split()


class RaceKeys:
    """The keys of one race. Each column is one event, for whoever may play it."""

    def __init__(self, rows: Mapping[int, str], columns: Mapping[Event, str]) -> None:
        self._labels = list(columns.values())
        self._rows = {seat: row for seat, row in rows.items() if len(row) >= len(columns)}
        self._moves = {
            key: (seat, event)
            for seat, row in self._rows.items()
            for key, event in zip(row, columns, strict=False)
        }
        for key, other in ("zy", "yz"):  # English and German keyboards have these two swapped.
            if key in self._moves:
                self._moves.setdefault(other, self._moves[key])

    @property
    def seats(self) -> Sequence[int]:
        """Those whose rows have a key for every event."""
        return list(self._rows)

    def move(self, key: str) -> tuple[int, Event] | None:
        return self._moves.get(key.casefold())

    def legend(self, names: Sequence[str], legal: Mapping[int, Sequence[Event]], width: int) -> str:
        """A table of the keys that still count, or a line for each person if that is too wide."""
        keys = {
            seat: [
                key.upper() if self._moves[key][1] in legal.get(seat, ()) else " "
                for key in row[: len(self._labels)]
            ]
            for seat, row in self._rows.items()
        }
        side = min(_NAME_WIDTH, max(cell_len(names[seat]) for seat in keys))
        lines = ["  ".join([" " * side, *self._labels])]
        if cell_len(lines[0]) <= width:
            for seat, row in keys.items():
                cells = [
                    key.center(cell_len(label))
                    for key, label in zip(row, self._labels, strict=True)
                ]
                lines.append("  ".join([set_cell_size(names[seat], side), *cells]).rstrip())
            return "\n".join(lines)
        lines = []
        for seat, row in keys.items():
            pairs = [
                f"{key} {label}" for key, label in zip(row, self._labels, strict=True) if key != " "
            ]
            lines.append(f"{names[seat]}: {', '.join(pairs)}")
        return "\n".join(lines)
