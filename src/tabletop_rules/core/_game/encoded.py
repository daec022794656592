"""A game's encoding: the derived one, and what its variants add to any."""

from typing import Any

from .._chart.rows import Auto, chance
from .._derived.encoding import (
    Box,
    Encoding,
    ExtrasObserver,
    MemoryObserver,
    TableObserver,
    box_of,
    can_list,
    lacking,
    with_rows,
)
from .._frozen.evolve import evolve
from .._frozen.kinds import returned_class
from .._frozen.pile import Pile
from .._frozen.values import Event, V

#: An observation has so many of the latest moves, or two for each seat.
_MOVES = 8


def derived(game: Any) -> Encoding[Any]:
    box = _box(game)
    pieces = {name: box.get(kind, Pile()) for name, kind in game._secrets.pile_kinds.items()}
    table = TableObserver(list(game.chart.phases), game.seats, game.initial().table, pieces)
    observe = table if game._assembly.hides_no_state else _with_memory(game, table)
    by_hand = set(map(type, _variants_actions(game)))
    rows = [r for r in game.chart.rows if r.event not in by_hand or can_list(r, game.rules, box)]
    empty = Encoding[Any](events=(), observe=observe, max_moves=game.max_moves)
    return with_rows(empty, rows, game.rules, box)


def with_variants(game: Any, encoding: Encoding[V]) -> Encoding[V]:
    """Their hooks come first, and then the events that are still lacking, if they can be listed."""
    events = dict.fromkeys([*encoding.events, *_variants_actions(game)])
    encoding = evolve(encoding, events=tuple(events))
    if shown := _variants_views(game):
        encoding = evolve(encoding, observe=ExtrasObserver(encoding.observe, game.seats, shown))
    for variant in game.variants:
        encoding = variant.make_encoding(game.rules, encoding)
    box = _box(game)
    own = set(map(str, type(game).chart.rows))
    added = [row for row in lacking(encoding, game.chart.rows) if str(row) not in own]
    return with_rows(encoding, [r for r in added if can_list(r, game.rules, box)], game.rules, box)


def _with_memory(game: Any, observe: TableObserver) -> MemoryObserver:
    secrets = game._secrets
    rows = [row for row in game.chart.rows if row.phase.who is not chance and not row.bar]
    public = [row.event for row in rows if not (row.event.secret or row.event is Auto)]
    moves = min(game.max_moves, max(_MOVES, 2 * game.seats))
    secret = [name for name in secrets.secret if name in secrets.piles]
    return MemoryObserver(observe, game.recall, secret, list(dict.fromkeys(public)), moves)


def _box(game: Any) -> Box:
    return box_of(game._secrets, game.initial().table)


def _variants_actions(game: Any) -> list[Event]:
    return [event for variant in game.variants for event in variant.make_actions(game.rules)]


def _variants_views(game: Any) -> dict[type, object]:
    """The class of what each variant adds to a view, with its first value if it has one."""
    shown: dict[type, object] = {}
    for variant in game.variants:
        first = variant.make_view(game.rules, game.initial().table, 0)
        if kind := returned_class(variant.make_view) if first is None else type(first):
            shown[kind] = first
    return shown
