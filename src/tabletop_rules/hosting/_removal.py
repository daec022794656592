"""Removing a person, or what is old, within the caller's transaction."""

import json
import shlex
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from attrs import frozen

from . import _matches, _results, _seating
from ._chat.state import Chat
from ._errors import Damaged
from ._settings import CHAT
from ._stages import STAGES, Ending, RoomStage
from ._state import Player, State, dump, load
from ._store import RoomRow, Transaction
from ._tables import entries, matches, members, names, rooms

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
    idle = sa.select(rooms.c.number).where(rooms.c.at <= before)
    played = sa.select(matches.c.room).where(matches.c.at <= before)
    for number in sorted({*store.run(idle).scalars(), *store.run(played).scalars()}):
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
            latest = load(row.state, State).token
            for match in store.matches_of(number):
                if match.at <= before and match.token != latest:
                    count += 1
                    store.run(entries.delete().where(entries.c.token == match.token))
                    store.run(matches.delete().where(matches.c.token == match.token))
                    own = names.c.room == number, names.c.token == match.token
                    store.run(names.delete().where(*own))
    return Removed(tuple(gone), count, tuple(remaining))


def forget(store: Transaction, user: str) -> Removed:
    named = sa.select(names.c.room).where(names.c.person == user)
    seated = sa.select(members.c.room).where(members.c.person == user)
    # A room keeps the users whom it has barred, or still has letters for, with no other trace.
    quoted = json.dumps(user)
    mentions = [
        column.contains(quoted, autoescape=True) for column in (rooms.c.state, rooms.c.chat)
    ]
    mentioned = sa.select(rooms.c.number).where(sa.or_(*mentions))
    found = []
    remaining = []
    count = 0
    for number in sorted(store.run(sa.union(named, seated, mentioned)).scalars()):
        if not (row := store.lock_room(number)):
            continue
        own = names.c.person == user, names.c.room == number
        had = [(each.token, each.name) for each in store.run(sa.select(names).where(*own))]
        is_member = store.is_member(number, user)
        if not (had or is_member or _has_user(row, user)):
            continue
        count += sum(_from_match(store, match, user, had) for match in store.matches_of(number))
        _from_room(store, row, user, [name for _, name in had])
        store.run(names.delete().where(*own))
        store.run(members.delete().where(members.c.person == user, members.c.room == number))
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
    return Removed((row.name,) if found else (), len(found))


def _with_only_a_name(store: Transaction, row: RoomRow, name: str) -> list[Any]:
    """A room's past matches in which someone of that name sat, and no user is known."""
    in_play = _matches.token_in_play(row.state)
    old = [m for m in store.matches_of(row.number) if m.started is None and not m.players]
    return [m for m in old if m.token != in_play and name in _matches.players_in(m.head)]


def _has_user(row: RoomRow, user: str) -> bool:
    try:
        state = load(row.state, State)
        outbox = load(row.chat, Chat).outbox
    except Damaged:
        return True
    asking = [each.user for each in state.asking]
    return user in [
        *state.barred,
        *asking,
        *outbox.users,
        *[letter.user for letter in outbox.offered],
    ]


def _from_match(store: Transaction, match: Any, user: str, had: Sequence[tuple[str, str]]) -> bool:
    """Rename the user's seat, if they had one. Says whether they did."""
    seated = _matches.players_in(match.head)
    players = []
    with suppress(Damaged):
        players = _results.players_of(match)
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


def _still_theirs(store: Transaction, match: Any, user: str, own: set[str]) -> set[str]:
    """Those of a user's names that nobody else has in the match that is being played."""
    row = store.read_room(match.room)
    with suppress(Damaged):
        if row and (state := load(row.state, State)).token == match.token:
            return {player.name for player in state.players if player.user == user}
    return own


def _from_room(store: Transaction, row: RoomRow, user: str, had: Collection[str]) -> None:
    try:
        state = load(row.state, State)
    except Damaged:
        state = State()
        store.set_members(row.number, {}, row.at)
    try:
        chat = load(row.chat, Chat)
    except Damaged:
        chat = Chat.abreast_of(state)
    others = [player.name for player in state.players if player.user != user]
    renamed = {name: _NEUTRAL for name in had if name not in others}
    state.barred = [other for other in state.barred if other != user]
    state.handovers = [each for each in state.handovers if each.user != user]
    state.displaced = [e for e in state.displaced if e.user != user and e.name not in had]
    state.asking = []  # They have the names of holders, and the ids of those who have agreed.
    seat = state.seat_of(user)
    if seat is not None and state.stage is RoomStage.LOBBY:
        del state.players[seat]
        if not state.members():
            STAGES.fire("end", state)
            state.ending = Ending.ABANDONED
            state.due = None
    elif seat is not None:
        name = state.players[seat].name
        renamed |= _neutral({name}, [player.name for player in state.players])
        state.players[seat] = Player(renamed[name], left=True)
    chat.forget(user, renamed)
    columns = {"state": dump(state), "chat": dump(chat) if row.front_end == CHAT else row.chat}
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
