"""What an operator reads of rooms and their matches."""

from contextlib import suppress

from attrs import evolve, frozen

from ..catalog import Extra
from ..core import Outcome
from ..live import PastMatch, RoomStage
from ..live._room_state import RoomState
from ..live._stages import IN_USE
from ..text._spelling import look
from . import _matches
from ._columns import load
from ._errors import Damaged, Unplayable
from ._front_ends import own_data_of
from ._store import MatchRow, Transaction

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
    found = (
        "SELECT DISTINCT r.name, n.name, n.person "
        "FROM tabletop_names n JOIN tabletop_rooms r ON r.number = n.room"
    )
    rows = store.rows(found) if room is None else store.rows(f"{found} WHERE n.room = ?", room)
    return sorted(KnownUser(*row) for row in rows if look(name) in look(row[1]))


def rooms(store: Transaction) -> list[RoomSummary]:
    played = dict(store.rows("SELECT room, count(*) FROM tabletop_matches GROUP BY room"))
    summaries = []
    for row in store.all_rooms():
        game = None
        stage = None
        people = 0
        with suppress(Damaged):
            state = load(row.state, RoomState)
            game = state.game or None
            stage = state.stage
            people = len(state.members())
        matches = played.get(row.number, 0)
        summaries.append(RoomSummary(row.name, game, stage, row.front_end, people, matches, row.at))
    return summaries


def health(store: Transaction, now: float) -> Health:
    in_use = "number IN (SELECT room FROM tabletop_members WHERE active)"
    live = 0
    overdue = []
    undelivered = []
    stuck = []
    for row in store.all_rooms(f"due IS NOT NULL OR {in_use}"):
        kind = own_data_of(row.front_end)
        try:
            state = load(row.state, RoomState)
            waiting_since = load(row.chat, kind).waiting_since if kind else None
        except Damaged:
            stuck.append(row.name)
            continue
        if state.stage in IN_USE:
            live += 1
        if state.stuck:
            stuck.append(row.name)
        elif row.due is not None and row.due < now - _LATE:
            overdue.append(row.name)
        if waiting_since is not None and waiting_since < now - _UNDELIVERED:
            undelivered.append(row.name)
    return Health(live, tuple(overdue), tuple(undelivered), tuple(stuck))


def finished(
    store: Transaction, extra: Extra, room: int | None, since: float | None
) -> list[PastMatch]:
    asked = {"room = ?": room, "ended >= ?": since}
    given = {condition: value for condition, value in asked.items() if value is not None}
    past = []
    for match in store.all_matches(" AND ".join(["TRUE", *given]), *given.values()):
        row = store.read_room(match.room)
        if row and (match.ended is not None or match.token != _matches.token_in_play(row.state)):
            with suppress(Damaged):
                past.append(_past_match(store, extra, match, row.name))
    return past


def _past_match(store: Transaction, extra: Extra, match: MatchRow, room: str) -> PastMatch:
    past = _matches.past_match(match, room)
    if match.ended is None:  # Its outcome was never noted.
        with suppress(Unplayable):
            whole = _matches.replay(store, match.token, extra).outcome
            return evolve(past, outcome=Outcome(whole.winners, whole.reason) if whole else None)
    return past
