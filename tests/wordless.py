"""Variants of Black Cat, and a game, that bring as little as they can."""

from attrs import frozen

from tabletop_rules import core
from tabletop_rules.core import Report, Variant, Words, on
from tabletop_rules.machines.black_cat import MEMORISING, BlackCat, Cover, Event


@frozen
class Nap(Event):
    pass


@frozen
class Naps:
    naps: int = 0


@frozen
class Napping(Variant):
    name = "napping"
    game = BlackCat

    def rechart(self, chart):
        chart.add(on(MEMORISING, Nap).to(MEMORISING))

    def make_view(self, rules, table, seat):
        return Naps()


@frozen
class Glimpse(Report):
    fleeting = True


@frozen
class Glimpsing(Variant):
    """Seat 1 alone gets a fleeting report."""

    name = "glimpsing"
    game = BlackCat
    report_types = (Glimpse,)

    def make_reports(self, rules, step, viewer, reports):
        return [*reports, Glimpse()] if viewer == 1 and step.event == Cover() else reports


class Padding(Words):
    def view(self, scene):
        return "x" * Padded.size


@frozen
class Padded(Variant):
    name = "padded"
    game = BlackCat
    words = Padding()
    size = 0


@frozen
class Stop(core.Event):
    secret = secret_choice = False


@frozen
class Score(core.Event):
    secret = secret_choice = False


@frozen
class Turns(core.Table):
    turns: int = 0


@frozen
class Grid(core.View):
    grid: tuple[str, ...]


class GridWords(Words):
    def view(self, scene):
        return "\n".join(scene.view.grid)


def _turn(rules, table, seat, event):
    return core.evolve(table, turns=table.turns + 1)


PLAYING = core.Phase("playing", lambda rules, table: (table.turns % 2,), "G-1")
OVER = core.Phase("over", core.nobody, "G-1")


class Grids(core.Game[core.Rules, Turns, core.Event, Grid, core.Outcome]):
    """Each seat has a secret grid from the start, and the moves are named like commands."""

    name = "grids"
    seat_range = range(2, 3)
    words = GridWords()
    chart = core.Chart(
        on(PLAYING, Stop).do(_turn).to(OVER, when=lambda rules, table: table.turns > 3).to(PLAYING),
        on(PLAYING, Score).do(_turn).to(PLAYING),
        rulebook={"G-1": "Take turns."},
    )

    def make_table(self):
        return Turns()

    def make_view(self, state, seat):
        own = "..." if seat is None else f".{seat}."
        return Grid(("...", own, own, "..."))

    def make_outcome(self, table):
        return core.Outcome((0,), "stopped")
