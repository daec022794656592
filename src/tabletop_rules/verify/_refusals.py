"""The events that a row could take, and which of its guards refuses each."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any

from ..core import AnyGame, Event, State
from ..core._chart.choices import sources_of
from ..core._chart.guards import AnyGuard, listing
from ..core._chart.rows import AnyRow
from ..core._frozen.values import Seat
from ..core._step.events import events_of
from ..core._step.sealing import without_choices

_MOST = 400


def judged(
    game: AnyGame, state: State[Any], seat: Seat, row: AnyRow[Any, Any]
) -> Iterator[tuple[Event, AnyGuard | None]]:
    """Each that its types or lists offer, up to a limit, with the first guard that it fails."""
    table = without_choices(state).table
    actor: Any = seat
    for event in _candidates(game, table, seat, row):
        failed = (guard for guard in row.guards if not guard.test(game.rules, table, actor, event))
        yield event, next(failed, None)


def obstacles(
    game: AnyGame, state: State[Any], seat: Seat, row: AnyRow[Any, Any]
) -> list[AnyGuard]:
    """The guards that leave a seat no event of that row, in order. The last is the hardest."""
    refusing = [guard for _, guard in judged(game, state, seat, row)]
    if None in refusing:
        return []
    if refusing:
        return [guard for guard in row.guards if guard in refusing]
    table = without_choices(state).table
    actor: Any = seat
    lists = [(guard, listed) for guard in row.guards if (listed := listing(guard))]
    empty = [guard for guard, listed in lists if not [*listed.values(game.rules, table, actor)]]
    return empty[:1] or [g for g in row.guards if row.move and g.test == row.move.is_there]


def _candidates(game: AnyGame, table: Any, seat: Any, row: AnyRow[Any, Any]) -> Sequence[Event]:
    if row.candidates:
        return list(islice(row.candidates(game.rules, table, seat), _MOST))
    fields = sources_of(row).fields
    values = [list(islice(each(game.rules, table, seat), _MOST)) for each in fields.values()]
    mixes = islice(product(*values), _MOST)
    return [e for mix in mixes for e in events_of(row.event, list(fields), [[v] for v in mix])]
