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
        return first_table(self.rules)

    def make_view(self, state: State[Table], seat: int | None) -> View:
        return view_of(self.rules, state, seat)

    def make_outcome(self, table: Table) -> Outcome:
        return outcome_of(table)

    def make_roles(self, table: Table) -> Sequence[str]:
        return ["cat", *["mouse"] * (self.seats - 1)]

    @public_reports
    def make_reports(self, step: Step[Table], viewer: int | None) -> Iterable[Report]:
        return reports_of(self.rules, step)

    def make_sample(self, view: View, feed: Sequence[Report], rng: Random) -> Table:
        return sample(self.rules, view, feed, rng)

    def make_canonical(self, state: State[Table]) -> State[Table]:
        return canonical(state)

    def make_encoding(self) -> Encoding[View]:
        return encoding(self.rules)
