"""Blame the Cat!, put together."""

from collections.abc import Iterable, Sequence
from random import Random

from ...core import CHANCE, Encoding, Game, Pile, Report, State, Step, evolve
from ...pieces import Card
from ._artist import BlameTheCatArtist
from ._bots import BOTS
from ._encoding import encoding
from ._invariants import INVARIANTS
from ._reports import REPORT_TYPES, Ended, View, reports_of, view_of
from ._rules import CHART, SEATS, Event, Outcome, Rules, SetAside, Table, verdict
from ._sample import sample
from ._symmetry import canonical
from ._words import PLAYERS, BlameTheCatWords


class BlameTheCat(Game[Rules, Table, Event, View, Outcome]):
    """A card game with secret hands, by the hosts of Nice Games Jam and Monica Fan."""

    name = "blame-the-cat"
    title = "Blame the Cat!"
    seat_range = range(SEATS, SEATS + 1)
    default_players = PLAYERS
    bot_levels = ("random", "detective", "easy", "sensible", "hard")
    reasons = ("solved", "cat-got-away", "cat-framed", "human-framed")
    chart = CHART
    invariants = INVARIANTS
    report_types = REPORT_TYPES
    words = BlameTheCatWords()
    artist = BlameTheCatArtist()
    bots = BOTS

    def make_view(self, state: State[Table], seat: int | None) -> View:
        """What the seat sees: its own hand, the others' sizes, and all that lies face up."""
        return view_of(state, seat)

    def make_outcome(self, table: Table) -> Outcome:
        """The verdict, with who was found guilty and who did it (BTC-15)."""
        return verdict(self.rules, table)

    def make_roles(self, table: Table) -> Sequence[str]:
        """`"cat"` or `"human"` for each seat, once all have their aces."""
        if len(table.roles) < SEATS:
            return ()
        return ["cat" if table.is_cat(seat) else "human" for seat in range(SEATS)]

    def make_reports(self, step: Step[Table], viewer: int | None) -> Iterable[Report]:
        """The reports of a step, with `None` for each card that the viewer does not see."""
        return reports_of(self.rules, step, viewer)

    def make_ended(self, table: Table, outcome: Outcome) -> Ended:
        """The last report, which shows the hidden card (BTC-14)."""
        return Ended(outcome, table.hidden[0])

    def make_sample(self, view: View, feed: Sequence[Report], rng: Random) -> Table:
        """A table with the unseen cards dealt at random, so as to fit the view and the feed."""
        start = self.initial()

        def spares(pile: Pile[Card], aside: Pile[Card]) -> list[Card]:
            state = State(start.phase, evolve(start.table, pile=pile, aside=aside))
            return [e.card for e in self.legal(state, CHANCE) if isinstance(e, SetAside)]

        return sample(self.rules, view, feed, spares, rng)

    def make_canonical(self, state: State[Table]) -> State[Table]:
        """One state for all that differ only by ranks, human suits or seat numbers."""
        return canonical(state)

    def make_encoding(self) -> Encoding[View]:
        """The game as numbers. An observation has every card that the seat has ever seen."""
        return encoding(self.rules)
