"""Removing a person, or what is old, within the caller's transaction."""

import json
import shlex
from collections.abc import Collection, Sequence
from contextlib import suppress

from attrs import frozen

from ..live import Ending, Player, RoomStage, _seating
from ..live._room_state import RoomState
from ..live._stages import ROOM_STAGES
from . import _matches
from ._columns import as_json, dump, load
from ._errors import Damaged
from ._front_ends import own_data_of
from ._store import MatchRow, RoomRow, Transaction

_NEUTRAL = "Former player"


@frozen
class Removed:
    """The `rooms`, and how many `matches`, were removed or had a user removed from them.

    `remaining` has a sentence for each thing that could not be removed, with what to do about it.
    """

    rooms: tuple[str, ...]
    matches: int
    remaining: tuple[str, ...] = ()


def prune(store: Transaction, before: float) -> Removed:
    gone = []
    remaining = []
    count = 0
    old = (
        "SELECT number FROM tabletop_rooms WHERE at <= ? "
        "UNION SELECT room FROM tabletop_matches WHERE at <= ?"
    )
    for number in sorted(store.column(old, before, before)):
        if not (row := store.lock_room_if_free(number)):
            if busy := store.read_room(number):
                remaining.append(
                    f"What is old in the room '{busy.name}', which is locked. Try again."
                )
            continue
        if row.at <= before:
            gone.append(row.name)
            count += len(store.matches_of(number))
            store.remove_room(number)
            continue
        with suppress(Damaged):
            latest = load(row.state, RoomState).token
            for match in store.matches_of(number):
                if match.at <= before and match.token != latest:
                    count += 1
                    store.run("DELETE FROM tabletop_entries WHERE token = ?", match.token)
                    store.run("DELETE FROM tabletop_matches WHERE token = ?", match.token)
                    own = "room = ? AND token = ?"
                    store.run(f"DELETE FROM tabletop_names WHERE {own}", number, match.token)
                    store.touch(number)
    return Removed(tuple(gone), count, tuple(remaining))


def forget(store: Transaction, user: str) -> Removed:
    # A room keeps the users whom it has barred, or still has letters for, with no other trace.
    concerned = (
        "SELECT room FROM tabletop_names WHERE person = ? "
        "UNION SELECT room FROM tabletop_members WHERE person = ? "
        "UNION SELECT number FROM tabletop_rooms "
        "WHERE replace(replace(state || chat, ?, ''), ?, '') <> state || chat"
    )
    spellings = json.dumps(user), as_json(user)  # Earlier releases escaped all but ASCII.
    found = []
    remaining = []
    count = 0
    for number in sorted(store.column(concerned, user, user, *spellings)):
        if not (row := store.lock_room(number)):
            continue
        own = "person = ? AND room = ?"
        had = store.rows(f"SELECT token, name FROM tabletop_names WHERE {own}", user, number)
        is_member = store.is_member(number, user)
        if not (had or is_member or _has_user(row, user)):
            continue
        count += sum(_from_match(store, match, user, had) for match in store.matches_of(number))
        _from_room(store, row, user, [name for _, name in had])
        store.run(f"DELETE FROM tabletop_names WHERE {own}", user, number)
        store.run(f"DELETE FROM tabletop_members WHERE {own}", user, number)
        found.append(row.name)
        for name in sorted({name for _, name in had}):
            if _with_only_a_name(store, row, name):
                command = shlex.join(["tabletop-rules", "rooms", "forget-name", row.name, name])
                remaining.append(
                    f"The name '{name}' in matches that release 0.1.0 stored with no users, "
                    f"where it may be another's. If it is theirs, run: {command}"
                )
    return Removed(tuple(found), count, tuple(remaining))


def forget_name(store: Transaction, row: RoomRow, name: str) -> Removed:
    found = _with_only_a_name(store, row, name)
    for match in found:
        _matches.rename(store, match.token, _neutral({name}, _matches.players_in(match.head)))
    if found:
        store.touch(row.number)
    return Removed((row.name,) if found else (), len(found))


def _with_only_a_name(store: Transaction, row: RoomRow, name: str) -> list[MatchRow]:
    """A room's past matches in which someone of that name sat, and no user is known."""
    in_play = _matches.token_in_play(row.state)
    old = [m for m in store.matches_of(row.number) if m.started is None and not m.players]
    return [m for m in old if m.token != in_play and name in _matches.players_in(m.head)]


def _has_user(row: RoomRow, user: str) -> bool:
    kind = own_data_of(row.front_end)
    try:
        state = load(row.state, RoomState)
        if kind and load(row.chat, kind).has_user(user):
            return True
    except Damaged:
        return True
    asking = [each.user for each in state.asking]
    others = [state.host, state.watcher, *state.connected]
    return user in [*others, *state.barred, *asking, *[each.user for each in state.news]]


def _from_match(
    store: Transaction, match: MatchRow, user: str, had: Sequence[tuple[str, str]]
) -> bool:
    """Rename the user's seat, if they had one. Says whether they did."""
    seated = _matches.players_in(match.head)
    players = []
    with suppress(Damaged):
        players = _matches.players_of(match)
    own = {name for token, name in had if token == match.token}
    if players:  # Another may have had the name after them.
        own = {player.name for player in players if player.user == user}
    else:
        own = _still_theirs(store, match, user, own)
    renamed = _neutral(own & set(seated), seated)
    if not renamed:
        return False
    _matches.rename(store, match.token, renamed)
    if players:
        anonymous = [Player(renamed[p.name], left=p.left) if p.user == user else p for p in players]
        store.save_match(match.token, players=dump(anonymous))
    return True


def _still_theirs(store: Transaction, match: MatchRow, user: str, own: set[str]) -> set[str]:
    """Those of a user's names that nobody else has in the match that is being played."""
    row = store.read_room(match.room)
    with suppress(Damaged):
        if row and (state := load(row.state, RoomState)).token == match.token:
            return {player.name for player in state.players if player.user == user}
    return own


def _from_room(store: Transaction, row: RoomRow, user: str, had: Collection[str]) -> None:
    try:
        state = load(row.state, RoomState)
    except Damaged:
        state = RoomState()
        store.set_members(row.number, {}, row.at)
    own = None
    if kind := own_data_of(row.front_end):
        try:
            own = load(row.chat, kind)
        except Damaged:
            own = kind.abreast_of(state)
    others = [player.name for player in state.players if player.user != user]
    renamed = {name: _NEUTRAL for name in had if name not in others}
    state.barred = [other for other in state.barred if other != user]
    state.handovers = [each for each in state.handovers if each.user != user]
    state.displaced = [e for e in state.displaced if e.user != user and e.name not in had]
    state.asking = []  # They have the names of holders, and the ids of those who have agreed.
    state.news = []
    state.connected = [other for other in state.connected if other != user]
    state.host = None if state.host == user else state.host
    state.watcher = None if state.watcher == user else state.watcher
    seat = state.seat_of(user)
    if seat is not None and state.stage in (RoomStage.LOBBY, RoomStage.CLOSED):
        del state.players[seat]
        if state.stage is RoomStage.LOBBY and not (state.members() or state.watcher):
            ROOM_STAGES.fire("end", state)
            state.ending = Ending.ABANDONED
            state.due = None
    elif seat is not None:
        name = state.players[seat].name
        renamed |= _neutral({name}, [player.name for player in state.players])
        state.players[seat] = Player(renamed[name], left=True)
    if own:
        own.forget(user, renamed)
    columns = {"state": dump(state), "chat": dump(own) if own else row.chat}
    due = None if row.due is None else min(row.due, row.at)  # Its front end must look again.
    store.save_room(row.number, **columns, due=due, version=row.version + 1)


def _neutral(own: Collection[str], seated: Sequence[str]) -> dict[str, str]:
    """For each name, a neutral one that is free at that table."""
    players = [Player(name) for name in seated]
    renamed = {}
    for name in sorted(own):
        renamed[name] = _seating.free_name(_NEUTRAL, players)
        players.append(Player(renamed[name]))
    return renamed
