"""What is on a terminal's screen, made to fit its window."""

from collections.abc import Sequence
from itertools import groupby, zip_longest

from attrs import frozen
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from ..text._language import Translator


@frozen(kw_only=True)
class Page:
    title: str = ""
    picture: str = ""
    #: The width of the widest picture so far, so that all are narrowed alike.
    widest: int = 0
    caption: str = ""
    log: Sequence[str] = ()
    status: str = ""
    hint: str = ""


def lay_out(page: Page, console: Console, language: Translator) -> list[Text]:
    """A line for each row of the window but the last. A small one loses the least needed first."""
    width = console.width - 1
    rows = console.height - 1

    def wrapped(text: str, style: str = "") -> list[Text]:
        return list(Text(text, style).wrap(console, width, overflow="fold")) if text else []

    title = wrapped(page.title, "bold")
    caption = wrapped(page.caption, "bold yellow")
    log = wrapped("\n".join(page.log[-rows:]))
    bottom = wrapped(page.status, "green") + wrapped(page.hint, "cyan")
    words = len(caption) + len(log[-1:]) + len(bottom)
    picture = narrowed(page.picture, width, page.widest)
    if picture is not None and len(picture) + words > rows:
        picture = "\n".join(picture).strip("\n").splitlines()
    if picture is None or (picture and len(picture) + words > rows):
        top = wrapped(
            language.gettext("The window is too small for the picture. Make it larger."), "bold red"
        )
    else:
        top = [Text(line) for line in picture]

    if len(title) + len(top) + words <= rows:
        top = title + top
    top += caption
    if len(top) + len(log[-1:]) + len(bottom) + 2 <= rows:
        top += [] if caption else [Text()]
        bottom.insert(0, Text())
    room = max(0, rows - len(top) - len(bottom))
    log = [Text()] * room + log
    return [*top, *log[len(log) - room :], *bottom][-rows:]


def narrowed(picture: str, width: int, widest: int) -> list[str] | None:
    """A picture's lines with its pieces moved closer together, or `None` if they cannot fit."""
    lines = picture.split("\n") if picture else []
    if max(widest, *map(cell_len, lines), 0) <= width:
        return lines
    columns = list(zip_longest(*map(_cells, lines), fillvalue=" "))
    inked = [any(cell != " " for cell in column) for column in columns]
    pieces = [list(run) for ink, run in groupby(range(len(columns)), inked.__getitem__) if ink]

    # Each goes to its place to scale, and then makes room for the one before and the one after.
    scale = width / max(widest, len(columns))
    lefts = []
    free = 0
    for piece in pieces:
        lefts.append(max(free, round((piece[0] + len(piece) / 2) * scale - len(piece) / 2)))
        free = lefts[-1] + len(piece) + 1
    fitted = [(" ",) * len(lines)] * width
    limit = width
    for piece, wanted in zip(reversed(pieces), reversed(lefts), strict=True):
        left = min(wanted, limit - len(piece))
        if left < 0:
            return None
        fitted[left : left + len(piece)] = [columns[at] for at in piece]
        limit = left - 1
    return ["".join(line).rstrip() for line in zip(*fitted, strict=True)]


def _cells(line: str) -> list[str]:
    """What is in each column. A wide character is followed by an empty string."""
    cells: list[str] = []
    for character in line:
        if cell_len(character) or not cells:
            cells += [character, ""] if cell_len(character) > 1 else [character]
        else:
            cells[-1] += character
    return cells
