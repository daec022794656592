"""Whether the pieces of the first table are all still there, and no more."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import attrs

from ..core import AnyGame, ChartError, Pile, Table
from ..core._frozen.kinds import leaves
from ..core._places.moving import name_of
from ..core._step.taking import Part
from ._properties import Broken

#: A piece can lie in a field that is no pile, as a top card or a man on a board does. No more than
#: so many such fields are taken to change in one effect.
_MOST_HOLDERS = 3


def check_kinds(game: AnyGame) -> None:
    """Pieces are followed by their type, so a pile that names none would seem to swallow them."""
    for name, kind in game._secrets.kinds.items():
        if Pile in (kind.type, kind.item.type if kind.origin is tuple else None):
            raise Broken(
                f"The table's '{name}' is a bare Pile. Say what it holds, as in Pile[Card]"
            )


def check_pieces(game: AnyGame, part: Part) -> None:
    before, _, _, after, row, _ = part
    try:
        game._secrets.check_by_seat(after.table)
    except ChartError as error:
        raise Broken(f"After the row '{row}': {str(error).rstrip('.')}") from None
    followed = _followed(game)
    old = _piled(game, before.table, followed)
    new = _piled(game, after.table, followed)
    change: Counter[object] = Counter()
    for name in old:
        change.update(new[name])
        change.subtract(old[name])
    for name in row.used_up:
        change.update((old.get(name, Counter()) - new.get(name, Counter())) & -change)
    for name in row.made:
        change.subtract((new.get(name, Counter()) - old.get(name, Counter())) & +change)
    if not any(change.values()) or _lie_elsewhere(game, before.table, after.table, change):
        return
    if lost := -change:
        piece = next(iter(lost))
        name = next(name for name in old if old[name][piece] > new[name][piece])
        raise Broken(
            f"The row '{row}' loses the piece {piece!r} from '{name}'. Move it somewhere, or if "
            f'it is meant to leave the game, add .uses_up("{name}") to the row'
        )
    piece = next(iter(+change))
    name = next(name for name in old if old[name][piece] < new[name][piece])
    raise Broken(
        f"The row '{row}' makes the piece {piece!r} in '{name}' from nothing. Move it from "
        f'somewhere, or if it is meant to be new, add .makes("{name}") to the row'
    )


def _followed(game: AnyGame) -> list[str]:
    """The fields with kinds of piece that the first table has. Dice come and go as they roll."""
    secrets = game._secrets
    first = secrets.places(game.initial().table)
    kinds = {secrets.piece_kind(where) for where, pile in first.items() if pile}
    return [name for name, kind in secrets.pile_kinds.items() if kind in kinds]


def _piled(game: AnyGame, table: Table, fields: list[str]) -> dict[str, Counter[object]]:
    counts: dict[str, Counter[object]] = {name: Counter() for name in fields}
    for where, pile in game._secrets.places(table).items():
        if name_of(where) in counts:
            counts[name_of(where)].update(pile)
    return counts


def _lie_elsewhere(game: AnyGame, before: Table, after: Table, change: Counter[object]) -> bool:
    holders = list(_other_changes(game, before, after))
    for count in range(1, _MOST_HOLDERS + 1):
        for some in combinations(holders, count):
            total = Counter(change)
            for each in some:
                total.update(each)
            if not any(total.values()):
                return True
    return False


def _other_changes(game: AnyGame, before: Table, after: Table) -> Iterator[Counter[object]]:
    """For each field that is no pile, how many more of each piece it has."""
    first = _piled(game, game.initial().table, _followed(game)).values()
    pieces = {(type(piece), piece) for counts in first for piece in counts}

    def held(value: Any) -> Counter[object]:
        return Counter(leaf for leaf in leaves(value) if (type(leaf), leaf) in pieces)

    for name in attrs.fields_dict(type(before)):
        if name not in game._secrets.piles:
            change = held(getattr(after, name))
            change.subtract(held(getattr(before, name)))
            if any(change.values()):
                yield change
