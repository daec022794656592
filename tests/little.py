"""Small games, made on the spot from a table and some rows."""

from enum import StrEnum

from attrs import frozen

from tabletop_rules import core
from tabletop_rules.core import Chart, Outcome, Phase, SimpleGame, chance, everyone, nobody

DEALING = Phase("dealing", chance, "R")
FIRST = Phase("first", lambda rules, table: (0,), "R")
SECOND = Phase("second", lambda rules, table: (1,), "R")
SEALED = Phase("sealed", everyone, "R", sealed=True)
ENGINE = Phase("engine", core.engine, "R")
OVER = Phase("over", nobody, "R")


class Gem(StrEnum):
    RUBY = "ruby"
    JADE = "jade"
    OPAL = "opal"
    ONYX = "onyx"


@frozen
class Deal(core.Event):
    gem: Gem


@frozen
class Give(core.Event):
    to: core.SeatNumber
    gem: Gem


@frozen
class Go(core.Event):
    secret = secret_choice = False


def little(table, *rows, seats=3, **members):
    class Little(SimpleGame[type(table)]):
        name = "little"
        seat_range = range(seats, seats + 1)
        chart = Chart(*rows, rulebook={"R": "The rule."})

        def make_table(self):
            return table

        def make_outcome(self, table):
            return Outcome((), "done")

    return type("Little", (Little,), members)()


def its_target(rules, table, seat, give):
    return "hand", give.to
