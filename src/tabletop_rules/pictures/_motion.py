"""Where the pieces of the default picture come from, as the latest reports say."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from ..core import Event, Moved, Piece, Played, Report, Where, evolve
from ..pieces.art import BACK, at
from ..text._boards import CELL, COLUMN, Board
from ..text._defaults import Defaults
from ..text._values import fields
from . import _boards
from ._blocks import Point
from ._places import piece_id
from ._tokens import Size, die_token, token

#: No more of a feed is read.
_LATEST = 40
#: No more pieces of one move are seen on their way.
_MOST_FLYING = 4


class Recent:
    """The end of a feed: from the last move that a seat made."""

    def __init__(self, feed: Sequence[Report]) -> None:
        #: With their numbers in the feed.
        self.moves: list[tuple[int, Moved]] = []
        self.played: Played | None = None
        for number in range(len(feed) - 1, max(0, len(feed) - _LATEST) - 1, -1):
            report = feed[number]
            if isinstance(report, Moved):
                self.moves.append((number, report))
            elif isinstance(report, Played) and isinstance(report.seat, int):
                self.played = report
                break


def in_motion(
    pieces: list[Piece],
    spots: Mapping[Where, Point],
    boards: Mapping[Board, tuple[Point, float]],
    recent: Recent,
    words: Defaults,
) -> list[Piece]:
    """All the pieces. Those that have gone out of sight end under whatever holds them now."""
    origins = _on_a_board(pieces, boards, recent.played, words)
    flying: dict[str, Piece] = {}
    if recent.moves:
        ids = {piece.id for piece in pieces}
        for number, move in recent.moves:
            source = _spot(move.source, spots, words)
            target = _spot(move.target, spots, words)
            if source and move.target:
                origins = dict.fromkeys(_arrivals(move, ids, words), source) | origins
            if source and target and _is_covered(move, spots, words):
                gone = _gone(number, move, source, target, ids, words)
                flying = {piece.id: piece for piece in gone if piece.id not in ids} | flying
    if origins:
        pieces = [evolve(p, origin=origins[p.id]) if p.id in origins else p for p in pieces]
    return [*flying.values(), *pieces]


def _spot(where: Where | None, spots: Mapping[Where, Point], words: Defaults) -> Point | None:
    """A seat's pile that is not drawn is at its panel."""
    if where is None or where in spots or isinstance(where, str):
        return spots.get(where or "")
    field = words.outline.fields.get(where[0])
    return spots.get(("", where[1])) if field and field.is_by_seat else None


def _is_covered(move: Moved, spots: Mapping[Where, Point], words: Defaults) -> bool:
    """Whether the target is a panel or a stack, under which a piece can end."""
    target = move.target
    if isinstance(target, str):
        return target in words.outline.secret
    return target is not None and (target not in spots or move.pieces.unseen > 0)


def _arrivals(move: Moved, ids: set[str], words: Defaults) -> Iterator[str]:
    """Of equal pieces, the last are the new ones."""
    assert move.target
    for piece in {*move.pieces}:
        copies = [piece_id(words.outline, move.target, piece)]
        while (id := piece_id(words.outline, move.target, piece, len(copies))) in ids:
            copies.append(id)
        yield from copies[-move.pieces.count(piece) :]


def _gone(
    number: int, move: Moved, source: Point, target: Point, ids: set[str], words: Defaults
) -> Iterator[Piece]:
    """An unseen piece's id is that of its report, which says nothing of what it is."""
    assert move.source
    assert move.target
    are_dice = words.outline.are_dice(move.source)
    # One that the viewer recalls is drawn where it has gone.
    seen = [p for p in move.pieces if piece_id(words.outline, move.target, p) not in ids]
    for copy, piece in enumerate(seen[:_MOST_FLYING]):
        art = words.said(lambda n: token(piece, Size.SMALL, n, are_dice, None)).art  # noqa: B023
        is_unique = words.outline.is_unique(piece)
        id = piece_id(words.outline, move.source, piece) if is_unique else f"gone-{number}-{copy}"
        yield Piece(id, art, *target, origin=source)
    if move.pieces.unseen:
        art = die_token(None, Size.SMALL).art if are_dice else at(0, 0, BACK, 0.36)
        yield Piece(f"gone-{number}", art, *target, origin=source)


def _on_a_board(
    pieces: Sequence[Piece],
    boards: Mapping[Board, tuple[Point, float]],
    played: Played | None,
    words: Defaults,
) -> dict[str, Point]:
    """The origin of the piece that has moved, if any."""
    grid = words.outline.grid
    if not (grid and grid in boards and played and played.event):
        return {}
    start, beginnings = _way(grid, played.event)
    if beginnings and (moved := [piece for piece in pieces if piece.id.startswith(beginnings)]):
        (x, y), width = boards[grid]
        right, down = _boards.middle_of(grid, start, _boards.square(grid, width))
        return {moved[0].id: (x + right, y + down)}
    return {}


@lru_cache(maxsize=1024)
def _way(grid: Board, event: Event) -> tuple[int, tuple[str, ...]]:
    """The cell from which a move's piece comes, and what its id can begin with now.

    It goes from the move's first cell to the last, or falls down its column.
    """
    cells = [value for _, value, kind in fields(event) if CELL in kind.marks]
    columns = [value for _, value, kind in fields(event) if COLUMN in kind.marks]
    if len(cells) > 1:
        start = cells[0]
        ends = cells[-1:]
    elif columns:
        start = columns[0] - grid.columns
        ends = [*range(columns[0], grid.rows * grid.columns, grid.columns)]
    else:
        return 0, ()
    return start, tuple(f"{_boards.cell_id(grid, cell)}-" for cell in ends)
