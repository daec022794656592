"""What an operator reads of rooms and their matches."""

from collections import Counter
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from attrs import evolve, frozen

from ..core import Outcome
from ..text._spelling import look
from . import _matches, _results, _tables
from ._chat.state import Chat
from ._errors import Damaged, Unplayable
from ._matches import Matches
from ._results import PastMatch
from ._stages import IN_USE, RoomStage
from ._state import State, load
from ._store import Transaction

#: Work that is this many seconds late, or a message that has waited for this many, is a fault.
_LATE, _UNDELIVERED = 60, 300


@frozen
class RoomSummary:
    """One room. `stage` is `None` if it cannot be read, and `changed` is its last change's time."""

    room: str
    game: str | None
    stage: RoomStage | None
    front_end: str
    people: int
    matches: int
    changed: float


@frozen
class Health:
    """How many rooms are `live`, and the names of those at fault.

    No host has ticked one that is `overdue` for a minute. One that is `undelivered` has had a
    message waiting for five. One that is `stuck` cannot be read, or its host lacks its game.
    """

    live: int
    overdue: tuple[str, ...]
    undelivered: tuple[str, ...]
    stuck: tuple[str, ...]

    @property
    def ok(self) -> bool:
        """Whether a host is serving every room. A fault of single rooms does not count."""
        return not self.overdue


@frozen(order=True)
class KnownUser:
    """A user's id, and a name under which they have sat in a room."""

    room: str
    name: str
    user: str


def users(store: Transaction, name: str, room: int | None) -> list[KnownUser]:
    names = _tables.names
    owner = _tables.rooms
    found = sa.select(owner.c.name, names.c.name, names.c.person).distinct()
    found = found.join(owner, owner.c.number == names.c.room)
    if room is not None:
        found = found.where(names.c.room == room)
    known = [KnownUser(*row) for row in store.run(found)]
    return sorted(each for each in known if look(name) in look(each.name))


def rooms(store: Transaction) -> list[RoomSummary]:
    table = _tables.rooms
    room = _tables.matches.c.room
    played = Counter(store.run(sa.select(room)).scalars())
    columns = table.c.number, table.c.name, table.c.state, table.c.front_end, table.c.at
    summaries = []
    for row in store.run(sa.select(*columns).order_by(table.c.number)):
        game = None
        stage = None
        people = 0
        with suppress(Damaged):
            state = load(row.state, State)
            game = state.game or None
            stage = state.stage
            people = len(state.members())
        matches = played[row.number]
        summaries.append(RoomSummary(row.name, game, stage, row.front_end, people, matches, row.at))
    return summaries


def health(store: Transaction, now: float) -> Health:
    table = _tables.rooms
    members = _tables.members
    in_use = table.c.number.in_(sa.select(members.c.room).where(members.c.active))
    live = 0
    overdue = []
    undelivered = []
    stuck = []
    for row in store.run(sa.select(table).where(table.c.due.is_not(None) | in_use)):
        try:
            state = load(row.state, State)
            chat = load(row.chat, Chat)
        except Damaged:
            stuck.append(row.name)
            continue
        if state.stage in IN_USE:
            live += 1
        if state.stuck:
            stuck.append(row.name)
        elif row.due is not None and row.due < now - _LATE:
            overdue.append(row.name)
        if any(letter.first_offered < now - _UNDELIVERED for letter in chat.outbox.offered):
            undelivered.append(row.name)
    return Health(live, tuple(overdue), tuple(undelivered), tuple(stuck))


def finished(
    store: Transaction, matches: Matches, room: int | None, since: float | None
) -> list[PastMatch]:
    table = _tables.matches
    owner = _tables.rooms
    found = sa.select(table, owner.c.name, owner.c.state)
    found = found.join(owner, owner.c.number == table.c.room)
    if room is not None:
        found = found.where(table.c.room == room)
    if since is not None:
        found = found.where(table.c.ended >= since)
    rows = store.run(found.order_by(table.c.number)).all()
    past = []
    for row in rows:
        if row.ended is not None or row.token != _matches.token_in_play(row.state):
            with suppress(Damaged):
                past.append(_past_match(store, matches, row))
    return past


def _past_match(store: Transaction, matches: Matches, row: Any) -> PastMatch:
    past = _results.past_match(row, row.name)
    if row.ended is None:  # Its outcome was never noted.
        with suppress(Unplayable):
            whole = matches.replay(store, row.token).outcome
            return evolve(past, outcome=Outcome(whole.winners, whole.reason) if whole else None)
    return past
