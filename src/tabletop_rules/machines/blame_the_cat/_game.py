"""Blame the Cat!, put together."""

from collections.abc import Iterable, Sequence
from random import Random

from ...core import CHANCE, Encoding, Game, Report, State, Step, evolve
from ._artist import BlameTheCatArtist
from ._bots import BOTS
from ._cards import Card, Cards
from ._chart import CHART
from ._encoding import encoding
from ._events import Event, SetAside
from ._invariants import INVARIANTS
from ._outcome import Outcome, verdict
from ._reports import REPORT_TYPES, Ended, reports_of
from ._sample import sample
from ._state import SEATS, Rules, Table
from ._symmetry import canonical
from ._views import View, view_of
from ._words import PLAYERS, BlameTheCatWords


class BlameTheCat(Game[Rules, Table, Event, View, Outcome]):
    """A card game with secret hands, by the hosts of Nice Games Jam and Monica Fan."""

    name = "blame-the-cat"
    title = "Blame the Cat!"
    seat_range = range(SEATS, SEATS + 1)
    default_players = PLAYERS
    reasons = ("solved", "cat-got-away", "cat-framed", "human-framed")
    chart = CHART
    invariants = INVARIANTS
    report_types = REPORT_TYPES
    words = BlameTheCatWords()
    artist = BlameTheCatArtist()
    bots = BOTS

    def make_table(self) -> Table:
        return Table()

    def make_view(self, state: State[Table], seat: int | None) -> View:
        return view_of(state, seat)

    def make_outcome(self, table: Table) -> Outcome:
        return verdict(self.rules, table)

    def make_roles(self, table: Table) -> Sequence[str]:
        if len(table.roles) < SEATS:
            return ()
        return ["cat" if table.is_cat(seat) else "human" for seat in range(SEATS)]

    def make_reports(self, step: Step[Table], viewer: int | None) -> Iterable[Report]:
        return reports_of(self.rules, step, viewer)

    def make_ended(self, table: Table, outcome: Outcome) -> Ended:
        assert table.hidden is not None
        return Ended(outcome, table.hidden)

    def make_sample(self, view: View, feed: Sequence[Report], rng: Random) -> Table:
        start = self.initial()

        def spares(pile: Cards, aside: Cards) -> list[Card]:
            state = State(start.phase, evolve(start.table, pile=pile, aside=aside))
            return [e.card for e in self.legal(state, CHANCE) if isinstance(e, SetAside)]

        return sample(self.rules, view, feed, spares, rng)

    def make_canonical(self, state: State[Table]) -> State[Table]:
        return canonical(state)

    def make_encoding(self) -> Encoding[View]:
        return encoding(self.rules)
