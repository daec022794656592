"""Black Cat, put together."""

from collections.abc import Iterable, Sequence
from random import Random

from ...core import Encoding, Game, Outcome, Report, State, Step
from ...core._internal import public_reports
from ._artist import BlackCatArtist
from ._bots import BOTS
from ._chart import CHART
from ._encoding import encoding
from ._events import Event
from ._invariants import INVARIANTS
from ._reports import REPORT_TYPES, reports_of
from ._state import Rules, Table
from ._symmetry import canonical
from ._views import View, sample, view_of
from ._words import PLAYERS, BlackCatWords


class BlackCat(Game[Rules, Table, Event, View, Outcome]):
    """A shell and memory game: Schwarzer Kater, by Steffen Mühlhäuser (Steffen-Spiele, 2008)."""

    name = "black-cat"
    title = "Black Cat"
    seat_range = range(3, 10)  # BC-1
    usual_table = (4, 1)
    one_screen = True
    default_players = PLAYERS
    reasons = ("most-cheese", "all-eaten")
    chart = CHART
    invariants = INVARIANTS
    report_types = REPORT_TYPES
    words = BlackCatWords()
    artist = BlackCatArtist()
    bots = BOTS

    def make_table(self) -> Table:
        mice = (self.rules.starting_cheese,) * (self.seats - 1)  # BC-2
        return Table(cheese=(self.rules.total_cheese - sum(mice), *mice))

    def make_view(self, state: State[Table], seat: int | None) -> View:
        return view_of(self.rules, state, seat)

    def make_outcome(self, table: Table) -> Outcome:
        return Outcome(table.leaders(), "most-cheese" if table.mice() else "all-eaten")  # BC-16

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
