"""What a simulation found."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import sqrt

from attrs import define, field, frozen

from ._rows import GameRow

_Z = 1.96


@frozen
class Share:
    """A proportion, with its 95% confidence interval (Wilson's) from `low` to `high`."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%} to {self.high:.1%})"


@frozen
class SeatResult:
    """How one seat did in a simulation."""

    #: The name of its bot.
    bot: str
    #: The games that it won, alone or with others.
    wins: int
    #: Its mean payoff in the finished games, or `None` if there were none.
    payoff: float | None = field(default=None, kw_only=True)
    #: If its bot is a `Model`, the number of replies that it gave in all the games.
    replies: int = field(default=0, kw_only=True)
    #: How many of those replies named no clear, legal move.
    illegal: int = field(default=0, kw_only=True)


@frozen
class RoleResult:
    """How the seats that had one role, such as the cat, did in a simulation."""

    #: How often a seat had the role. Two in one game count twice.
    seats: int
    #: How many of those seats won.
    wins: int
    #: `wins` as a proportion of `seats`.
    share: Share
    #: Their mean payoff in the finished games, or `None` if there were none.
    payoff: float | None


@frozen
class Results:
    """What `simulate` found."""

    #: The number of games played, finished or not.
    games: int
    #: Those that were stopped at `max_events`. They add to no wins, reasons, lengths or tags.
    unfinished: int
    #: The number of games that ended for each reason.
    reasons: Mapping[str, int]
    #: How each seat did.
    seats: tuple[SeatResult, ...]
    #: The number of finished games of each length, in events.
    lengths: Mapping[int, int]
    #: The number of games that were given each tag.
    tags: Mapping[str, int]
    #: How each role did, if the game has roles.
    roles: Mapping[str, RoleResult] = field(factory=dict, kw_only=True)
    #: Pass it to `simulate` to play the same games again.
    seed: str = field(default="", kw_only=True)

    def share(self, count: int) -> Share:
        """A count as a proportion of all the games, unfinished ones included."""
        return _wilson(count / self.games, self.games)


def _wilson(value: float, count: float) -> Share:
    spread = _Z**2 / count
    middle = (value + spread / 2) / (1 + spread)
    reach = sqrt(spread * value * (1 - value) + spread**2 / 4) / (1 + spread)
    return Share(value, max(0.0, middle - reach), min(1.0, middle + reach))


@define
class Mean:
    count: int = 0
    total: float = 0
    squares: float = 0

    def add(self, number: float) -> None:
        self.count += 1
        self.total += number
        self.squares += number * number

    @property
    def value(self) -> float | None:
        return self.total / self.count if self.count else None

    @property
    def variance(self) -> float:
        return max(0.0, self.squares / self.count - (self.total / self.count) ** 2)

    def interval(self) -> tuple[float, float]:
        mean = self.total / self.count
        reach = _Z * sqrt(self.variance / max(1, self.count - 1))
        return mean - reach, mean + reach


def role_shares(row: GameRow) -> dict[str, float]:
    """For each role, the share of its seats that won."""
    won = [row.roles[seat] for seat in row.winners] if row.roles else []
    return {role: won.count(role) / row.roles.count(role) for role in row.roles}


class Tally:
    """Rows, added up in their order, so that the number of workers makes no difference."""

    def __init__(self) -> None:
        self._games = 0
        self._reasons = Counter[str]()
        self._tags = Counter[str]()
        self._lengths = Counter[int]()
        self._replies = Counter[int]()
        self._illegal = Counter[int]()
        #: By role, the seats that have had it.
        self._seats = Counter[str]()
        #: These two are by seat, and by role.
        self._wins = Counter[int | str]()
        self._payoffs: dict[int | str, Mean] = defaultdict(Mean)
        self._shares: dict[str, Mean] = defaultdict(Mean)

    def add(self, row: GameRow) -> None:
        self._games += 1
        if row.reason is not None:
            self._reasons[row.reason] += 1
            self._lengths[row.events] += 1
        for tag in row.tags:
            self._tags[tag] += 1
        for seat, replies, illegal in row.replies:
            self._replies[seat] += replies
            self._illegal[seat] += illegal
        for seat in row.winners:
            self._wins[seat] += 1
        for seat, payoff in enumerate(row.payoffs):
            self._payoffs[seat].add(payoff)
        for role, payoff in zip(row.roles, row.payoffs, strict=False):
            self._payoffs[role].add(payoff)
        for seat, role in enumerate(row.roles):
            self._seats[role] += 1
            if seat in row.winners:
                self._wins[role] += 1
        for role, share in role_shares(row).items():
            self._shares[role].add(share)

    def results(self, bots: Sequence[str], seed: str) -> Results:
        return Results(
            games=self._games,
            unfinished=self._games - self._reasons.total(),
            reasons=dict(sorted(self._reasons.items())),
            seats=tuple(
                SeatResult(
                    bot,
                    self._wins[seat],
                    payoff=self._payoffs[seat].value,
                    replies=self._replies[seat],
                    illegal=self._illegal[seat],
                )
                for seat, bot in enumerate(bots)
            ),
            lengths=dict(sorted(self._lengths.items())),
            tags=dict(sorted(self._tags.items())),
            roles={role: self._role(role) for role in sorted(self._seats)},
            seed=seed,
        )

    def _role(self, role: str) -> RoleResult:
        """Seats of one game do not win independently, so their spread says what they count as."""
        seats = self._seats[role]
        wins = self._wins[role]
        shares = self._shares[role]
        value = wins / seats
        count = float(shares.count)
        if shares.variance > 1e-12:
            count *= value * (1 - value) / shares.variance
        return RoleResult(seats, wins, _wilson(value, count), self._payoffs[role].value)
