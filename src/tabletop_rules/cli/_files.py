"""Records on disk."""

import os
import secrets
import shutil
from pathlib import Path

import click

from ..catalog import Extra
from ..core import SomeGame
from ..core._errors import RecordError
from ..match import Match
from ..records._json import MAX_BYTES


def load(path: Path, extra: Extra, *, auto_chance: bool) -> Match[SomeGame]:
    with click.open_file(path, "rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        return Match.loads(data, extra=extra, auto_chance=auto_chance)
    except RecordError as error:
        raise RecordError(f"{path}: {error}") from None


def check_folder(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Refuse a file that cannot be saved now, rather than after the work."""
    if path and not (path.resolve().parent.is_dir() and os.access(path.resolve().parent, os.W_OK)):
        raise click.BadParameter(f"there is no folder '{path.parent}' that can be written to")
    if path and path.exists() and not path.is_file():
        raise click.BadParameter(f"'{path}' is not an ordinary file")
    return path


def save(path: Path, record: str) -> None:
    """Replace the file in one step, so that it is never half written."""
    path = path.resolve()
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(record.encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise click.ClickException(f"cannot save to {path}: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)
