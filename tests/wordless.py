"""Variants of Black Cat that bring as little as they can."""

from attrs import frozen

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
