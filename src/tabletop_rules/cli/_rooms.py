"""The `rooms` commands, for whoever runs a host."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import attrs
import click
from rich.cells import cell_len

from ..text import printable
from . import _files, _options

if TYPE_CHECKING:
    from ..hosting import Operator, Removed

#: An id may begin with a minus sign, as that of every Telegram group does.
_ANY_ID = {"ignore_unknown_options": True}
_dry_run = click.option("--dry-run", is_flag=True, help="Say what would go, and change nothing.")


@contextmanager
def _operator(url: str) -> Iterator["Operator"]:
    from ..hosting import Operator  # It needs an extra, and is slow to import.

    operator = Operator(url)
    try:
        yield operator
    finally:
        operator.close()


@click.group()
def rooms() -> None:
    """Look after a host's database of rooms."""


@rooms.command("list")
@_options.database
@_options.as_json
def list_rooms(url: str, as_json: bool) -> None:
    """List the rooms."""
    with _operator(url) as operator:
        found = operator.rooms()
    if as_json:
        _options.print_json([attrs.asdict(room) for room in found])
        return
    rows = [["Room", "Game", "Stage", "People", "Matches", "Changed (UTC)"]]
    for room in found:
        changed = time.strftime("%Y-%m-%d %H:%M", time.gmtime(room.changed))
        cells = room.room, room.game or "-", room.stage or "damaged", room.people, room.matches
        rows.append([*[printable(str(cell)) for cell in cells], changed])
    _print_table(rows)


@rooms.command()
@click.option("--name", default="", help="Only those whose name holds this.")
@click.option("--room", help="Only those of this room. A table's is the end of its link.")
@_options.database
@_options.as_json
def users(name: str, room: str | None, url: str, as_json: bool) -> None:
    """Look up users' ids, as `forget` takes them."""
    with _operator(url) as operator:
        found = operator.users(name=name, room=room)
    if as_json:
        _options.print_json([attrs.asdict(each) for each in found])
        return
    rows = [[printable(cell) for cell in (each.user, each.name, each.room)] for each in found]
    _print_table([["User", "Name", "Room"], *rows])


@rooms.command()
@_options.database
@_options.as_json
def health(url: str, as_json: bool) -> None:
    """Check the database, and that a host is serving it. The status is 1 if not."""
    with _operator(url) as operator:
        found = operator.health()
    if as_json:
        _options.print_json({"ok": found.ok, **attrs.asdict(found)})
    else:
        print(f"{'OK' if found.ok else 'Not OK'}: {_counted(found.live, 'room', 'rooms')} in use.")
        faults = {
            "Waiting for a host to tick": found.overdue,
            "Messages are not getting through": found.undelivered,
            "Damaged, or the game is not installed": found.stuck,
        }
        for fault, names in faults.items():
            if names:
                print(f"{fault}: {_some(names)}")
    if not found.ok:
        raise SystemExit(1)


@rooms.command(context_settings=_ANY_ID)
@click.argument("room")
@click.option(
    "--to",
    "folder",
    type=click.Path(exists=True, file_okay=False, writable=True, path_type=Path),
    default=".",
    help="The folder for the files.",
)
@_options.database
def export(room: str, folder: Path, url: str) -> None:
    """Write a file for each of a room's records, which hold every secret. None is replaced."""
    with _operator(url) as operator:
        records = operator.export(room)
    stem = re.sub(r"[^A-Za-z0-9-]+", "_", room)
    for number, record in enumerate(records, start=1):
        path = folder / f"room-{stem}-match-{number}.json"
        if not (path.is_file() and path.read_bytes() == record.encode()):
            path = _files.unused_beside(path) if path.exists() or path.is_symlink() else path
            _files.save(path, record, private=True)
        print(printable(str(path)))
    if not records:
        print("That room has had no match.")


@rooms.command(context_settings=_ANY_ID)
@click.argument("room")
@_options.database
def stop(room: str, url: str) -> None:
    """Stop a room's game, or close its lobby."""
    with _operator(url) as operator:
        print("Stopped." if operator.stop(room) else "That room has no game to stop.")


@rooms.command(context_settings=_ANY_ID)
@click.argument("user")
@_dry_run
@_options.database
def forget(user: str, dry_run: bool, url: str) -> None:
    """Remove a user's id and name everywhere. Their matches still replay."""
    with _operator(url) as operator:
        removed = operator.forget(user, dry_run=dry_run)
    if not removed.rooms:
        raise click.ClickException(
            printable(
                f"no room has the user '{user}'. To look up an id, run: rooms users --name NAME"
            )
        )
    _tell(removed, "the user from ", dry_run=dry_run)


@rooms.command("forget-name", context_settings=_ANY_ID)
@click.argument("room")
@click.argument("name")
@_dry_run
@_options.database
def forget_name(room: str, name: str, dry_run: bool, url: str) -> None:
    """Remove a name from a room's matches that release 0.1.0 stored, which have no users."""
    with _operator(url) as operator:
        removed = operator.forget_name(room, name, dry_run=dry_run)
    if not removed.rooms:
        raise click.ClickException(printable(f"no such match of that room has the name '{name}'"))
    _tell(removed, "the name from ", dry_run=dry_run)


@rooms.command()
@click.option("--days", type=click.FloatRange(min=0), required=True, metavar="N", help="How long.")
@_dry_run
@_options.database
def prune(days: float, dry_run: bool, url: str) -> None:
    """Remove the rooms and matches that have been idle for that long."""
    with _operator(url) as operator:
        removed = operator.prune(days, dry_run=dry_run)
    _tell(removed, "", dry_run=dry_run)


@rooms.command()
@_options.database
def scrub(url: str) -> None:
    """Wipe what has been removed from SQLite's files, if `forget` or `prune` could not."""
    with _operator(url) as operator:
        operator.scrub()
    print("Nothing that was removed is left in SQLite's files.")


@rooms.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@_options.database
def backup(file: Path, url: str) -> None:
    """Copy a SQLite database whole, while it is in use. For PostgreSQL, use pg_dump."""
    with _operator(url) as operator:
        operator.backup(file)
    print(f"Backed up to {printable(str(file))}")


def _tell(removed: "Removed", what: str, *, dry_run: bool) -> None:
    """Say what went and what did not. If anything did not, the status is 1."""
    verb = "Would remove" if dry_run else "Removed"
    matches = _counted(removed.matches, "match", "matches")
    told = f"{verb} {what}{matches} and {_counted(len(removed.rooms), 'room', 'rooms')}"
    print(f"{told}:" if removed.rooms else f"{told}.")
    for room in removed.rooms:
        print(f"  {printable(room)}")
    for sentence in removed.remaining:
        print(f"Not removed: {printable(sentence)}")
    if removed.remaining:
        raise SystemExit(1)


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        padded = [c + " " * (width - cell_len(c)) for c, width in zip(row, widths, strict=True)]
        print("  ".join(padded).rstrip())


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def _some(names: Sequence[str]) -> str:
    shown = printable(", ".join(names[:10]))
    return f"{shown} and {len(names) - 10:,} more" if len(names) > 10 else shown
