"""What a simulation found."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt

from attrs import Factory, define, frozen

_Z = 1.96


@frozen
class Share:
    """A proportion, with the ends of its 95% Wilson interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%} to {self.high:.1%})"


@frozen
class SeatResult:
    """A seat's bot, and the number of games that it won, alone or with others."""

    bot: str
    wins: int


@frozen
class Results:
    """Counts over `games` games. An unfinished one is in none of the others.

    `reasons` counts the endings, `lengths` the games of each length in events, and `tags` the
    games that were given each tag.
    """

    games: int
    unfinished: int
    reasons: Mapping[str, int]
    seats: tuple[SeatResult, ...]
    lengths: Mapping[int, int]
    tags: Mapping[str, int]

    def share(self, count: int) -> Share:
        """A count as a proportion of all the games, unfinished ones included."""
        value, spread = count / self.games, _Z**2 / self.games
        middle = (value + spread / 2) / (1 + spread)
        reach = sqrt(spread * value * (1 - value) + spread**2 / 4) / (1 + spread)
        return Share(value, max(0.0, middle - reach), min(1.0, middle + reach))


@define
class Tally:
    """Counts that add up in any order, so the number of workers makes no difference."""

    reasons: Counter[str] = Factory(Counter)
    wins: Counter[int] = Factory(Counter)
    lengths: Counter[int] = Factory(Counter)
    tags: Counter[str] = Factory(Counter)

    def add(self, other: "Tally") -> None:
        self.reasons += other.reasons
        self.wins += other.wins
        self.lengths += other.lengths
        self.tags += other.tags

    def results(self, games: int, bots: Sequence[str]) -> Results:
        return Results(
            games=games,
            unfinished=games - self.reasons.total(),
            reasons=dict(sorted(self.reasons.items())),
            seats=tuple(SeatResult(bot, self.wins[seat]) for seat, bot in enumerate(bots)),
            lengths=dict(sorted(self.lengths.items())),
            tags=dict(sorted(self.tags.items())),
        )
