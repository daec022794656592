"""Games that are broken on purpose."""

from attrs import evolve, frozen

from tabletop_rules.core import Variant, guard, meets
from tabletop_rules.machines.black_cat import ASKING, LIFTING, SEARCHING, Ask, BlackCat, Lift, Run
from tabletop_rules.machines.blame_the_cat import BlameTheCat


def variant(name, rechart):
    members = {"name": name, "game": BlackCat, "rechart": staticmethod(rechart)}
    return frozen(type("Broken", (Variant,), members))


def cheese_from_nowhere(rules, table, seat, event):
    return evolve(table, cheese=(table.cheese[0] + 1, *table.cheese[1:]))


def all_on_top(rules, table, seat, event):
    return evolve(table, runs=tuple(evolve(place, on_top=True) for place in table.runs))


NOT_IN_ROUND_TWO = guard("BC-7", "No.")(lambda rules, table, seat, ask: table.rounds_played != 1)


def ask_for_anything(chart):
    row = chart.row(ASKING, Ask)
    chart.replace(row.among(meets(*row.guards)(lambda r, table, seat: [*map(Ask, table.row)])))


def list_one_hat(chart):
    chart.replace(chart.row(SEARCHING, Run).among(lambda rules, table, seat: [Run(0)]))


def undo_the_round(rules, table, seat, event):
    return evolve(table, rounds_played=0, cheese=(34, 3, 3))


Cheese = variant("cheese", lambda chart: chart.add_effect(LIFTING, Lift, cheese_from_nowhere))
Crowded = variant("crowded", lambda chart: chart.add_effect(SEARCHING, Run, all_on_top))
DeadEnd = variant("dead-end", lambda chart: chart.add_guard(ASKING, Ask, NOT_IN_ROUND_TWO))
Refusing = variant("refusing", ask_for_anything)
Unlisted = variant("unlisted", list_one_hat)
Endless = variant("endless", lambda chart: chart.add_effect(LIFTING, Lift, undo_the_round))
Raising = variant("raising", lambda chart: chart.add_effect(ASKING, Ask, lambda *_: 1 / 0))


class OpenRow(BlackCat):
    name = "open-row"

    def make_view(self, state, seat):
        return evolve(super().make_view(state, seat), row=state.table.row)


class OpenCard(BlameTheCat):
    name = "open-card"

    def make_view(self, state, seat):
        return evolve(super().make_view(state, seat), hidden=next(iter(state.table.hidden), None))


class FalseSymmetry(BlackCat):
    name = "false-symmetry"

    def make_canonical(self, state):
        return evolve(state, table=evolve(state.table, rounds_played=0, asked=None))
