"""Games of many kinds that say nothing of how they look or sound, to try the defaults on."""

from enum import Enum, IntEnum
from typing import Annotated, Literal

from attrs import frozen

from tabletop_rules import core
from tabletop_rules.core import (
    BySeat,
    Chart,
    Hidden,
    Outcome,
    Phase,
    Pile,
    Private,
    Public,
    SeatNumber,
    auto,
    evolve,
    guard,
    move,
    on,
)
from tabletop_rules.pieces import Card, Cell, Grid

RULES = {"R-1": "Play by the rules."}
CHANCE = Phase("chance", core.chance, "R-1")
TURN = Phase("turn", lambda rules, table: (table.turn,), "R-1")
ENGINE = Phase("engine", core.engine, "R-1")
OVER = Phase("over", core.nobody, "R-1")


def put(values, at, value):
    return (*values[:at], value, *values[at + 1 :])


def next_turn(rules, table, *_):
    return evolve(table, turn=(table.turn + 1) % rules.seats)


def best(scores, reason="most-points"):
    return Outcome(tuple(s for s, own in enumerate(scores) if own == max(scores)), reason)


class Open(core.Event):
    secret = secret_choice = False


# An auction, with sealed bids, pieces of a class, and options of every kind.


class Goods(Enum):
    SILK, SPICE, IVORY_CHESSMEN = range(3)


@frozen
class Lot:
    goods: Goods
    worth: Annotated[int, range(1, 4)]

    def __str__(self):
        return f"{self.goods.name.lower().replace('_', ' ')} {self.worth}"


@frozen
class Offer(core.Event):
    lot: Lot


@frozen
class Tender(Open):
    coins: Annotated[int, range(21)]


@frozen
class MarketRules(core.Rules):
    purse: Annotated[int, range(5, 21)] = 12
    losers_pay: bool = False
    ties: Literal["first", "last"] = "first"
    bonus: int = 0


@frozen
class Market(core.Table):
    bought: Public[BySeat[Pile[Lot]]]
    coins: Public[BySeat[int]]
    tender: Public[BySeat[int]]
    ship: Hidden[Pile[Lot]] = Pile(Lot(goods, worth) for goods in Goods for worth in (1, 2, 3))
    for_sale: Public[Pile[Lot]] = Pile()


def sell(rules, table):
    seats = range(rules.seats)[:: 1 if rules.ties == "first" else -1]
    buyer = max(seats, key=table.tender.__getitem__)
    pays = [own if rules.losers_pay or s == buyer else 0 for s, own in enumerate(table.tender)]
    coins = tuple(own - paid for own, paid in zip(table.coins, pays, strict=True))
    return evolve(move(table, "for_sale", ("bought", buyer)), coins=coins)


TENDERING = Phase("tendering", core.everyone, "R-1", sealed=True)


class Bazaar(core.SimpleGame[Market, MarketRules]):
    name = "bazaar"
    seat_range = range(2, 7)
    chart = Chart(
        on(CHANCE, Offer).moving("ship", to="for_sale").to(TENDERING),
        on(TENDERING, Tender)
        .given(guard("R-1", "Too dear.")(lambda r, t, seat, e: e.coins <= t.coins[seat]))
        .do(lambda rules, table, seat, e: evolve(table, tender=put(table.tender, seat, e.coins)))
        .to(ENGINE),
        auto(ENGINE, sell).to(CHANCE, when=lambda rules, table: bool(table.ship)).to(OVER),
        rulebook=RULES,
    )

    def make_table(self):
        return Market(*[(each,) * self.seats for each in (Pile(), self.rules.purse, 0)])

    def make_outcome(self, table):
        return best([sum(lot.worth for lot in lots) for lots in table.bought])


# A race on a grid, whose pieces bring their own pictures.


class Animal(Enum):
    FROG, TOAD = "frog", "toad"

    @property
    def art(self):
        return f'<circle r="40" fill="{"#4a4" if self is Animal.FROG else "#a73"}"/>'


@frozen
class Hop(Open):
    start: Annotated[Cell, range(20)]
    to: Annotated[Cell, range(20)]


@frozen
class Pond(core.Table):
    pond: Public[Grid[Animal]] = Grid([Animal.TOAD] * 4 + [None] * 12 + [Animal.FROG] * 4, 4)
    turn: Public[SeatNumber] = 0


def hops(rules, table, seat):
    pond, own = table.pond, list(Animal)[seat]
    ways = [(at, pond.step(at, 2 * seat - 1, side)) for at in range(20) for side in (-1, 0, 1)]
    return [Hop(a, b) for a, b in ways if pond[a] is own and b is not None and pond[b] is not own]


def hop(rules, table, seat, event):
    pond = table.pond.put(event.to, table.pond[event.start]).put(event.start, None)
    return next_turn(rules, evolve(table, pond=pond))


def is_across(rules, table):
    rows = table.pond.rows
    return Animal.FROG in rows[0] or Animal.TOAD in rows[-1] or len({*table.pond}) < 3


class Leapfrog(core.SimpleGame[Pond]):
    name = "leapfrog"
    seat_range = range(2, 3)
    chart = Chart(
        on(TURN, Hop)
        .among(hops)
        .given(guard("R-1", "Hop forwards.")(lambda r, t, seat, e: e in hops(r, t, seat)))
        .do(hop)
        .to(OVER, when=is_across)
        .to(TURN),
        rulebook=RULES,
    )

    def make_outcome(self, table):
        return Outcome((1 - table.turn,), "got-across")


# Nine seats and 52 cards.


@frozen
class Deal(core.Event):
    card: Card


@frozen
class Shed(core.Event):
    secret = False
    card: Card


@frozen
class Heap(core.Table):
    hand: Private[Pile[Card]]
    points: Public[BySeat[int]]
    deck: Hidden[Pile[Card]] = Pile(Card)
    played: Public[Pile[Card]] = Pile()
    turn: Public[SeatNumber] = 0


def shed(rules, table, seat, event):
    points = put(table.points, seat, table.points[seat] + event.card.order % 3)
    return next_turn(rules, evolve(table, points=points))


class Shedding(core.SimpleGame[Heap]):
    name = "shedding"
    seat_range = range(1, 10)
    chart = Chart(
        on(CHANCE, Deal)
        .moving("deck", to="hand")
        .to(CHANCE, when=lambda r, t: bool(t.deck))
        .to(TURN),
        on(TURN, Shed)
        .moving("hand", to="played")
        .do(shed)
        .to(TURN, when=lambda rules, table: any(table.hand))
        .to(OVER),
        rulebook=RULES,
    )

    def make_table(self):
        return Heap((Pile(),) * self.seats, (0,) * self.seats)

    def make_outcome(self, table):
        return best(table.points)


# Deduction, with peeks, targets and guesses.


class Suspect(IntEnum):
    BUTLER, GARDENER, HOUSEKEEPER, COLONEL, WIDOW, VICAR = range(1, 7)


@frozen
class Meet(core.Event):
    card: Suspect


@frozen
class Question(core.Event):
    secret = False
    card: Suspect
    target: SeatNumber
    guess: Suspect | None


@frozen
class Manor(core.Table):
    hand: Private[Pile[Suspect]]
    discards: Public[BySeat[Pile[Suspect]]]
    exposed: Public[BySeat[bool]]
    clues: Public[BySeat[int]]
    deck: Hidden[Pile[Suspect]] = Pile(3 * list(Suspect))
    turn: Public[int] = 0


@guard("R-1", "Question another, with a guess unless the card is odd.")
def is_sound(rules, table, seat, event):
    return event.target != seat and (event.guess is None) == (event.card % 2 == 1)


def peek(rules, table, seat, event, viewer):
    sees = event.guess is None and viewer == seat
    return {("hand", event.target): table.hand[event.target]} if sees else {}


def question(rules, table, seat, event):
    if event.guess in table.hand[event.target]:
        clues = put(table.clues, seat, table.clues[seat] + 1)
        table = evolve(table, clues=clues, exposed=put(table.exposed, event.target, True))
    return next_turn(rules, table)


def all_met(rules, table):
    return all(len(hand) == 2 for hand in table.hand)


class Whodunit(core.SimpleGame[Manor]):
    name = "whodunit"
    seat_range = range(2, 7)
    chart = Chart(
        on(CHANCE, Meet).moving("deck", to="hand").to(TURN, when=all_met).to(CHANCE),
        on(TURN, Question)
        .moving("hand", to="discards", piece="card")
        .given(is_sound)
        .shows(peek)
        .reveals("exposed", "clues")
        .do(question)
        .to(CHANCE, when=lambda rules, table: bool(table.deck))
        .to(OVER),
        rulebook=RULES,
    )

    def make_table(self):
        return Manor(*[(each,) * self.seats for each in (Pile(), Pile(), False, 0)])

    def make_outcome(self, table):
        return best(table.clues, "most clues")


# Dice that are plain numbers.


@frozen
class Roll(Open):
    face: Annotated[int, range(1, 7)]


@frozen
class Keep(Open):
    dice: Annotated[Pile[int], range(1, 6)]


@frozen
class Bank(Open):
    pass


@frozen
class Tray(core.Table):
    score: Public[BySeat[int]]
    dice: Public[Pile[int]] = Pile()
    kept: Public[Pile[int]] = Pile()
    rounds_left: Public[int] = 4
    turn: Public[SeatNumber] = 0


def bank(rules, table, seat, event):
    score = put(table.score, seat, table.score[seat] + sum(table.kept + table.dice))
    return next_turn(rules, Tray(score, rounds_left=table.rounds_left - 1, turn=seat))


class Keepers(core.SimpleGame[Tray]):
    name = "keepers"
    seat_range = range(2, 5)
    chart = Chart(
        on(CHANCE, Roll)
        .do(lambda rules, table, seat, roll: evolve(table, dice=table.dice + [roll.face]))  # noqa: RUF005
        .to(TURN, when=lambda rules, table: len(table.dice + table.kept) == 5)
        .to(CHANCE),
        on(TURN, Keep)
        .moving("dice", to="kept")
        .do(lambda rules, table, seat, keep: evolve(table, dice=Pile()))
        .to(TURN, when=lambda rules, table: len(table.kept) == 5)
        .to(CHANCE),
        on(TURN, Bank).do(bank).to(CHANCE, when=lambda r, t: t.rounds_left > 0).to(OVER),
        rulebook=RULES,
    )

    def make_table(self):
        return Tray((0,) * self.seats)

    def make_outcome(self, table):
        return best(table.score, "highest score")


# A board of plain tuples, whose moves count from 1.


@frozen
class Drop(Open):
    column: Annotated[int, range(1, 8)]


@frozen
class Rack(core.Table):
    board: Public[tuple[tuple[int, ...], ...]] = ((0,) * 7,) * 6
    turn: Public[int] = 0


def drop(rules, table, seat, event):
    row = max(row for row in range(6) if not table.board[row][event.column - 1])
    board = put(table.board, row, put(table.board[row], event.column - 1, seat + 1))
    return next_turn(rules, evolve(table, board=board))


class Stacking(core.SimpleGame[Rack]):
    name = "stacking"
    seat_range = range(2, 3)
    chart = Chart(
        on(TURN, Drop).do(drop).to(OVER, when=lambda rules, t: any(t.board[0])).to(TURN),
        rulebook=RULES,
    )

    def make_outcome(self, table):
        return Outcome((1 - table.turn,), "line")


GAMES = [Bazaar(3), Leapfrog(), Shedding(9), Whodunit(4), Keepers(), Stacking()]
