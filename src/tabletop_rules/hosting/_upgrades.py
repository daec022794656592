"""Making the tables, or bringing an earlier schema up to date, within the caller's transaction.

A step works on plain SQL and plain data, so that it stays right when the classes change.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import sqlalchemy as sa

from . import _tables
from ._errors import StorageError
from ._tables import SCHEMA_VERSION

NO_ROOMS = "The database has no rooms in it: no host has used it."


def prepare(connection: sa.Connection, now: float, *, create: bool) -> None:
    """Leave the database at this release's schema. Without `create`, it must have one already."""
    if connection.dialect.name == "postgresql":
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding != "UTF8":
            raise StorageError(
                f"The database's encoding is {encoding}, which cannot hold every name. "
                "Create one with ENCODING 'UTF8' (UTF-8)."
            )
    if _version(connection) == SCHEMA_VERSION:
        return
    if connection.dialect.name == "postgresql":  # Processes that start together take turns.
        connection.exec_driver_sql("SET LOCAL lock_timeout = '10min'")
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(hashtext('tabletop_schema'))")
    version = _version(connection)
    if version is None and not create:
        raise StorageError(NO_ROOMS)
    if version is None:
        _tables.metadata.create_all(connection)
        connection.execute(_tables.schema.insert(), {"version": SCHEMA_VERSION})
    elif version in (1, 2):
        if version == 1:
            _from_1(connection, now)
        _from_2(connection, now)
    elif version != SCHEMA_VERSION:
        raise StorageError(
            f"The database has schema version {version}, and this release knows version "
            f"{SCHEMA_VERSION}. Upgrade tabletop-rules to open a newer one."
        )


def _version(connection: sa.Connection) -> object:
    if not sa.inspect(connection).has_table(_tables.schema.name):
        return None
    version = connection.execute(sa.select(_tables.schema.c.version)).scalar()
    if version is None:
        raise StorageError("The database is damaged: it has lost its schema version.")
    return version


_TABLES_FROM_1 = """
ALTER TABLE tabletop_rooms ADD COLUMN front_end TEXT NOT NULL DEFAULT 'chat';
ALTER TABLE tabletop_rooms ADD COLUMN chat TEXT NOT NULL DEFAULT '{}';
ALTER TABLE tabletop_rooms ADD COLUMN version BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tabletop_rooms ADD COLUMN at DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE tabletop_members ADD COLUMN active BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE tabletop_members ADD COLUMN at DOUBLE PRECISION NOT NULL DEFAULT 0;
DROP INDEX ix_tabletop_members_person;
CREATE INDEX ix_tabletop_members_latest ON tabletop_members (person, active, at);
ALTER TABLE tabletop_matches ADD COLUMN at DOUBLE PRECISION NOT NULL DEFAULT 0;
ALTER TABLE tabletop_matches ADD COLUMN started DOUBLE PRECISION;
ALTER TABLE tabletop_matches ADD COLUMN ended DOUBLE PRECISION;
ALTER TABLE tabletop_matches ADD COLUMN players TEXT;
ALTER TABLE tabletop_matches ADD COLUMN outcome TEXT;
CREATE TABLE tabletop_names
    (person TEXT NOT NULL, room BIGINT NOT NULL, token TEXT NOT NULL, name TEXT NOT NULL);
CREATE INDEX ix_tabletop_names_person ON tabletop_names (person);
CREATE INDEX ix_tabletop_names_room ON tabletop_names (room);
UPDATE tabletop_rooms SET at = COALESCE(
    (SELECT MAX(at) FROM tabletop_messages WHERE room = tabletop_rooms.number), :now);
UPDATE tabletop_members SET at = COALESCE((SELECT at FROM tabletop_rooms WHERE number = room), 0);
UPDATE tabletop_matches SET at = COALESCE(
    (SELECT at FROM tabletop_rooms WHERE tabletop_rooms.number = room), :now);
UPDATE tabletop_rooms SET due = :now WHERE due > :now;
UPDATE tabletop_schema SET version = 2
"""


def _run(connection: sa.Connection, statement: str, **values: object) -> Any:
    return connection.execute(sa.text(statement), values)


def _from_1(connection: sa.Connection, now: float) -> None:
    run = partial(_run, connection)
    for statement in _TABLES_FROM_1.split(";"):
        run(statement, now=now)
    with_refs = set(run("SELECT room FROM tabletop_messages WHERE ref IS NOT NULL").scalars())
    for number, text in run("SELECT number, state FROM tabletop_rooms").all():
        try:
            state, chat = _room_from_1(json.loads(text))
            if number in with_refs:
                chat["outbox"]["has_refs"] = True
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            continue  # It was damaged, and stays as it was.
        run(
            "UPDATE tabletop_rooms SET state = :state, chat = :chat WHERE number = :number",
            state=json.dumps(state),
            chat=json.dumps(chat),
            number=number,
        )
        token = state.get("token", "")
        players = state.get("players", [])
        if state.get("stage") == "finished":
            statement = "UPDATE tabletop_matches SET players = :players WHERE token = :token"
            run(statement, players=json.dumps(players), token=token)
        for player in filter(lambda player: player.get("user"), players):
            who = {"person": player["user"], "room": number}
            statement = "INSERT INTO tabletop_names VALUES (:person, :room, :token, :name)"
            run(statement, **who, token=token, name=player.get("name", ""))
            if state.get("stage") in ("lobby", "playing") and not player.get("left"):
                statement = "UPDATE tabletop_members SET active = TRUE"
                run(f"{statement} WHERE room = :room AND person = :person", **who)


def _room_from_1(room: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Schema 2 keeps chat's part aside, and a game's clocks in a saved referee.

    The open decision's time starts afresh, as it does after any outage.
    """
    stage = room.get("stage")
    opened = room.pop("opened", None)
    wait = room.pop("wait", None)
    outbox = room.pop("outbox", {})
    outbox.pop("settled", None)
    places = []
    unreachable = []
    for seat, player in enumerate(room.get("players", [])):
        misses = player.pop("misses", 0)
        places.append({"person": "user" in player and not player.get("left"), "misses": misses})
        player["away"] = misses >= 3
        if player.pop("unreachable", False):
            unreachable.append(seat)
    if stage == "lobby":
        room["due"] = opened + wait
    if stage == "playing":
        progress = {"steps": room.get("length", 0)}
        sheet = {"places": places, "progress": progress, "pace": 0, "now": 0, "self_paced": True}
        room["referee"] = json.dumps({"format": 1, **sheet})
    present = [seat for seat, place in enumerate(places) if place["person"] and place["misses"] < 3]
    return room, {
        "outbox": outbox,
        "token": room.get("token", ""),
        "stage": stage or "closed",
        "told": room.get("length", 0),
        "present": present,
        "showing": stage == "playing",
        "unreachable": unreachable,
    }


_TABLES_FROM_2 = """
CREATE TABLE tabletop_spells (front_end TEXT NOT NULL, games TEXT NOT NULL,
    began DOUBLE PRECISION NOT NULL, ended DOUBLE PRECISION NOT NULL);
CREATE INDEX ix_tabletop_spells_ended ON tabletop_spells (ended);
ALTER TABLE tabletop_rooms ADD COLUMN lease DOUBLE PRECISION;
UPDATE tabletop_rooms SET due = :now WHERE due > :now;
UPDATE tabletop_schema SET version = 3
"""


def _from_2(connection: sa.Connection, now: float) -> None:
    run = partial(_run, connection)
    for statement in _TABLES_FROM_2.split(";"):
        run(statement, now=now)
    for number, state, chat in run("SELECT number, state, chat FROM tabletop_rooms").all():
        run(
            "UPDATE tabletop_rooms SET state = :state, chat = :chat WHERE number = :number",
            state=_changed(state, _state_from_2),
            chat=_changed(chat, _chat_from_2),
            number=number,
        )


def _changed(text: str, change: Callable[[Any], object]) -> str:
    try:
        return json.dumps(change(json.loads(text)), separators=(",", ":"))
    except (ValueError, TypeError, AttributeError, RecursionError):
        return text  # It was damaged, and stays as it was.


def _state_from_2(old: dict[str, Any]) -> object:
    """Schema 2 stored when to try a room again, up to an hour on, and its referee as text."""
    state = {key: value for key, value in old.items() if key not in ("retry", "renewed", "referee")}
    if "retry" in old:
        state["stuck"] = True
    with suppress(ValueError):  # With none, the room can be read and says that it cannot go on.
        state["referee"] = dict(json.loads(old.get("referee", "")))
    return state


def _chat_from_2(old: dict[str, Any]) -> object:
    """Schema 2 had copies of the match's length and of who was present."""
    return {key: value for key, value in old.items() if key not in ("told", "present")}
