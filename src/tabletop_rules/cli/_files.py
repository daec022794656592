"""Records on disk."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TextIO

import click

from .. import records
from ..catalog import Extra
from ..core import SomeGame
from ..core._errors import RecordError
from ..match import Match
from ..records._json import MAX_BYTES
from ..text import printable
from ..text._language import ENGLISH, Translator
from ._asides import YES, says
from ._options import at_a_terminal


def load(path: Path, extra: Extra, *, auto_chance: bool) -> Match[SomeGame]:
    with _contents(path) as data:
        return Match.loads(data, extra=extra, auto_chance=auto_chance)


def read(path: Path, extra: Extra) -> records.Record:
    """Its events need not be legal."""
    with _contents(path) as data:
        return records.read(data, extra=extra)


@contextmanager
def _contents(path: Path) -> Iterator[bytes]:
    if str(path) == "-" and not sys.stdin:
        raise click.ClickException("standard input is closed")
    with click.open_file(path, "rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        yield data
    except RecordError as error:
        raise RecordError(f"{path}: {error}") from None


def check_folder(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """Refuse a file that cannot be saved now, rather than after the work."""
    if not path:
        return None
    try:
        path.stat()
    except FileNotFoundError:
        pass
    except OSError as error:
        raise click.BadParameter(printable(f"'{path}' cannot be used: {error.strerror}")) from None
    folder = Path(os.path.realpath(path)).parent
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise click.BadParameter(f"there is no folder '{path.parent}' that can be written to")
    if path.exists() and not path.is_file():
        raise click.BadParameter(f"'{path}' is not an ordinary file")
    return path


def confirm_replacing(
    path: Path | None, resumed: Path | None = None, language: Translator = ENGLISH
) -> None:
    """Stop unless the person agrees to lose a file. The record that is being resumed only grows."""
    if not (path and path.exists() and path.stat().st_size):
        return
    if resumed and resumed.exists() and resumed.samefile(path):
        return
    _ = language.gettext
    file = printable(str(path))
    if not at_a_terminal():
        raise click.ClickException(_("{file} exists. To replace it, add --force", file=file))
    answer = click.prompt(_("{file} exists. Replace it? [y/N]", file=file), "", show_default=False)
    if not says(answer, language, YES):
        raise click.ClickException(_("{file} is left as it was", file=file))


def unused_beside(path: Path) -> Path:
    """For `game.json`, the first of `game-2.json`, `game-3.json` and so on that is free."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(each for each in numbered if not os.path.lexists(each))


def save(path: Path, text: str, *, private: bool = False) -> None:
    with replacing(path, private=private) as file:
        file.write(text)


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[TextIO]:
    """A file that replaces that one in one step, so that it is never half written.

    A new one that is `private` can be read by its owner alone.
    """
    path = Path(os.path.realpath(path))
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        with draft.open("w", encoding="utf-8", newline="") as file:
            if path.exists():
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise click.ClickException(f"cannot save to {path}: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)
