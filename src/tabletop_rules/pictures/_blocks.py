"""Laying pieces out: in blocks, and those in rows."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from attrs import Factory, frozen

from ..core import Piece, Where, evolve

Point = tuple[float, float]
GAP = 12


@frozen(eq=False)
class Block:
    """Pieces around (0, 0). Most of a table is as it was a move ago, so blocks are cached."""

    width: float
    height: float
    pieces: Sequence[Piece] = ()
    #: The middle of each place that it shows.
    spots: Mapping[Where, Point] = Factory(dict)


@lru_cache(maxsize=8192)
def moved(block: Block, x: float, y: float) -> Block:
    pieces = [evolve(each, x=round(each.x + x), y=round(each.y + y)) for each in block.pieces]
    spots = {where: (across + x, down + y) for where, (across, down) in block.spots.items()}
    return Block(block.width, block.height, pieces, spots)


def joined(width: float, height: float, blocks: Iterable[Block]) -> Block:
    pieces: list[Piece] = []
    spots: dict[Where, Point] = {}
    for block in blocks:
        pieces += block.pieces
        spots |= block.spots
    return Block(width, height, pieces, spots)


@lru_cache(maxsize=4096)
def in_a_row(blocks: tuple[Block, ...], gap: float = GAP) -> Block:
    width = sum(block.width + gap for block in blocks) - gap
    placed = []
    left = -width / 2
    for block in blocks:
        placed.append(moved(block, left + block.width / 2, 0))
        left += block.width + gap
    return joined(width, max(block.height for block in blocks), placed)


@lru_cache(maxsize=4096)
def in_a_column(blocks: tuple[Block, ...], gap: float = GAP) -> Block:
    blocks = tuple(block for block in blocks if block.height)
    if not blocks:
        return NOTHING
    height = sum(block.height + gap for block in blocks) - gap
    placed = []
    top = -height / 2
    for block in blocks:
        placed.append(moved(block, 0, top + block.height / 2))
        top += block.height + gap
    return joined(max(block.width for block in blocks), height, placed)


@lru_cache(maxsize=4096)
def flowing(blocks: tuple[Block, ...], width: float, gap: float = GAP) -> Block:
    """In as many rows as they need, as words are."""
    rows: list[list[Block]] = []
    used = width
    for block in blocks:
        if used + gap + block.width > width + 0.5:
            rows.append([])
            used = -gap
        rows[-1].append(block)
        used += gap + block.width
    return in_a_column(tuple(in_a_row(tuple(row), gap) for row in rows), gap)


NOTHING = Block(0, 0)
