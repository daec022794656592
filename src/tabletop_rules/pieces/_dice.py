"""The common die."""

from enum import IntEnum


class Die(IntEnum):
    """A die that shows 1 to 6: `Die(4)`. It counts as that number, and is drawn with pips."""

    ONE, TWO, THREE, FOUR, FIVE, SIX = range(1, 7)

    def __repr__(self) -> str:
        return f"Die({self.value})"
