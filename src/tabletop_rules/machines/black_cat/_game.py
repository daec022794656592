"""Black Cat, put together."""

from collections.abc import Iterable, Sequence
from random import Random

from ...core import Encoding, Game, Outcome, Report, State, Step, public_reports
from ._artist import BlackCatArtist
from ._bots import BOTS
from ._encoding import encoding
from ._invariants import INVARIANTS
from ._reports import REPORT_TYPES, View, reports_of, view_of
from ._rules import CAT, CHART, SEATS, Event, Rules, Table, first_table, outcome_of
from ._sample import sample
from ._symmetry import canonical
from ._words import PLAYERS, BlackCatWords


class BlackCat(Game[Rules, Table, Event, View, Outcome]):
    """A shell and memory game: Schwarzer Kater, by Steffen Mühlhäuser (Steffen-Spiele, 2008)."""

    name = "black-cat"
    title = "Black Cat"
    seat_range = SEATS
    usual_table = (4, 1)
    one_screen = True
    default_players = PLAYERS
    unscored_seats = (CAT,)
    bot_levels = ("random", "easy", "sensible", "search", "hard")
    reasons = ("most-cheese", "all-eaten")
    chart = CHART
    invariants = INVARIANTS
    report_types = REPORT_TYPES
    words = BlackCatWords()
    artist = BlackCatArtist()
    bots = BOTS

    def make_table(self) -> Table:
        """The cheese shared out, and no row yet (BC-2)."""
        return first_table(self.rules)

    def make_view(self, state: State[Table], seat: int | None) -> View:
        """What the seat sees. Only the cat sees the row while it is covered (BC-4)."""
        return view_of(self.rules, state, seat)

    def make_outcome(self, table: Table) -> Outcome:
        """The mice with the most cheese win, unless all have been eaten (BC-16)."""
        return outcome_of(table)

    def make_roles(self, table: Table) -> Sequence[str]:
        """`"cat"` for seat 0, and `"mouse"` for the others."""
        return ["cat", *["mouse"] * (self.seats - 1)]

    @public_reports
    def make_reports(self, step: Step[Table], viewer: int | None) -> Iterable[Report]:
        """The reports of a step, which are the same for every viewer."""
        return reports_of(self.rules, step)

    def make_sample(self, view: View, feed: Sequence[Report], rng: Random) -> Table:
        """A table whose row follows the hats' moves in the feed, or is a guess without them."""
        return sample(self.rules, view, feed, rng)

    def make_canonical(self, state: State[Table]) -> State[Table]:
        """One state for all that differ only by which food, mouse or place is which."""
        return canonical(state)

    def make_encoding(self) -> Encoding[View]:
        """The game as numbers. An observation has the row as the round opened, and each move."""
        return encoding(self.rules)
