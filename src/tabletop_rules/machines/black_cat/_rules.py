"""The rules of Black Cat: the text, and then the table, the events and each step of a round.

A ruling settles a point on which the published rules are unclear, or leave a choice. Their other
choices are the variants. Hats count from 0, left to right.

Everyone is told of every event but for the order of the row, which `sees_row` rules. `_reports.py`
has the form of that. A winner's payoff is the engine's usual 1.
"""

from collections.abc import Callable, Iterable
from enum import IntEnum, StrEnum
from itertools import permutations
from typing import Annotated, TypeVar

from attrs import frozen

from ... import core
from ...core import Chart, Fixed, Outcome, Public, SeenBy, State, Where, evolve, guard, on, one_of

X = TypeVar("X")

RULEBOOK = {
    "BC-1": (
        "Seat 0 is the cat. The other 2 to 8 seats are mice. The cat lays out, covers, moves, "
        "asks and lifts; mice only run. Each step happens in the order below."
    ),
    "BC-2": (
        "There are 40 bits of cheese. Each mouse starts with 3; the rest are the cat's supply. "
        "Cheese only changes hands."
    ),
    "BC-3": (
        "The cat lays out the five items in a row, each once, in any order: large_cheese, "
        "small_cheese, chocolate, bacon, black_cat."
    ),
    "BC-4": (
        "A round opens with the row in sight. The cat then covers every item with a hat. Ruling: "
        "the cat's view keeps the row, since the text advises the cat to know it."
    ),
    "BC-5": (
        "The cat moves two hats, one after the other. A move takes a hat and its item out of the "
        "row and puts it back at another place, between two hats or at either end. It is not a "
        "swap. Everyone sees each move. Ruling: a move must change the order."
    ),
    "BC-6": (
        "No hat is moved twice in one round. Ruling: the text counts hats, not moves. Two moves "
        "may still cancel out."
    ),
    "BC-7": "The cat asks for one item in the row, never the black cat.",
    "BC-8": (
        "Each mouse still in the game runs to one hat, once, at any time after the question. "
        "Everyone sees where it went. Ruling: a mouse cannot abstain or change its mind, since "
        "the hats are lifted only when all mice are placed."
    ),
    "BC-9": (
        "The first mouse at a hat sits on it. Later ones sit in front of it. The order of the run "
        "events is the order of arrival."
    ),
    "BC-10": (
        "The cat lifts the hats: first the wrong foods that have mice, then the black cat if it "
        "has mice, then the right hat if it has mice, and last the other hats, left to right "
        "within each group. Ruling: the text gives this order as advice; we always follow it."
    ),
    "BC-11": (
        "A mouse at a wrong food pays the cat 1 bit. A mouse at the black cat pays 2. Rulings: "
        "sitting on a wrong hat costs the same as sitting in front of it; a mouse that owes more "
        "than it has pays what it has."
    ),
    "BC-12": (
        "The mouse on the right hat gets as many bits as the round's number, 1 to 4. Each mouse "
        'in front of it gets 1. Ruling: the text says both "after" and "in" the second round; its '
        "figures start in round 2, and they stand."
    ),
    "BC-13": (
        "Ruling: the supply can run short with five or more mice, and the text does not say what "
        "then. The cat collects first, as the lifting order implies. It then gives 1 bit to each "
        "right mouse in order of arrival, and last the rest of the first mouse's prize, each as "
        "far as the supply goes. Nothing is owed later."
    ),
    "BC-14": (
        "A mouse with no cheese after a round is eaten and runs no more. Ruling: the text lets "
        "the cat eat it; here it always does."
    ),
    "BC-15": "The row as the moves left it opens the next round.",
    "BC-16": (
        "After round 4 the mice with the most cheese win (most-cheese). Rulings: a tie is a "
        "shared win; a last surviving mouse plays on; when all mice are eaten the match ends at "
        "once and nobody wins (all-eaten); each winner's payoff is 1, and every other seat's 0."
    ),
}


# The table.

CAT = 0  # BC-1
SEATS = range(3, 10)


class Item(StrEnum):
    """What lies under a hat."""

    LARGE_CHEESE = "large_cheese"
    SMALL_CHEESE = "small_cheese"
    CHOCOLATE = "chocolate"
    BACON = "bacon"
    BLACK_CAT = "black_cat"


FOODS = tuple(item for item in Item if item is not Item.BLACK_CAT)


class Find(IntEnum):
    """What a hat hides, in the order that the cat lifts them (BC-10)."""

    WRONG_FOOD = 0
    BLACK_CAT = 1
    RIGHT = 2


@frozen
class Place:
    """Where a mouse sits: on top of a hat, or in front of it."""

    seat: int
    hat: int
    on_top: bool


def sees_row(state: "State[Table]", seat: int | None) -> bool:
    """BC-4: the cat always does. Others do until it is covered, and once the match is over."""
    return seat == CAT or state.phase in ("laying_out", "memorising", "over")


@frozen
class Table(core.Table):
    """Everything on the table. What a round is done with is cleared, so equal positions match."""

    cheese: Public[tuple[int, ...]]
    row: Annotated[tuple[Item, ...], SeenBy(sees_row)] = ()
    rounds_played: Public[int] = 0
    moves_left: Public[int] = 0
    #: The places of the hats that have been moved, while there are moves left.
    moved: Public[frozenset[int]] = frozenset()
    asked: Public[Item | None] = None
    #: The mice that have yet to run.
    waiting: Public[tuple[int, ...]] = ()
    runs: Public[tuple[Place, ...]] = ()

    def find(self, hat: int) -> Find:
        """What a mouse at that hat finds."""
        item = self.row[hat]
        if item is self.asked:
            return Find.RIGHT
        return Find.WRONG_FOOD if item in FOODS else Find.BLACK_CAT

    def mice(self) -> tuple[int, ...]:
        """The mice that have not been eaten (BC-14)."""
        return tuple([seat for seat, bits in enumerate(self.cheese) if bits and seat != CAT])

    def leaders(self) -> tuple[int, ...]:
        """The mice with the most cheese (BC-16)."""
        most = max(self.cheese[1:])
        return tuple([seat for seat in self.mice() if self.cheese[seat] == most])


# The numbers, and the two rules that a variant may wrap.


def every_mouse(rules: "Rules", table: Table) -> tuple[int, ...]:
    """BC-8: each mouse still in the game runs."""
    return table.mice()


def standard_payout(rules: "Rules", table: Table) -> tuple[int, ...]:
    """BC-11 to BC-13: the cat collects, and then pays as far as its supply goes."""
    cheese = list(table.cheese)
    right = []
    for place in table.runs:
        match table.find(place.hat):
            case Find.WRONG_FOOD:  # BC-11
                pay(cheese, place.seat, CAT, rules.food_fine)
            case Find.BLACK_CAT:
                pay(cheese, place.seat, CAT, rules.cat_fine)
            case Find.RIGHT:
                right.append(place.seat)
    for seat in right:  # BC-12, in the order of BC-13.
        pay(cheese, CAT, seat, 1)
    if right:  # The first to arrive is on the hat. Its prize is the round's number; it has had 1.
        prize = table.rounds_played + 1
        pay(cheese, CAT, right[0], prize - 1)
    return tuple(cheese)


def pay(cheese: list[int], payer: int, payee: int, due: int) -> None:
    """Nobody pays more than they have."""
    bits = due if due < cheese[payer] else cheese[payer]
    cheese[payer] -= bits
    cheese[payee] += bits


@frozen
class Rules(core.Rules):
    """The numbers of Black Cat. `runners` says who runs, and `payout` the cheese after a lift."""

    total_cheese: Fixed[int] = 40  # BC-2
    starting_cheese: Fixed[int] = 3
    hats: Fixed[int] = 5  # BC-3
    moves: Fixed[int] = 2  # BC-5
    rounds: Fixed[int] = 4  # BC-16
    food_fine: Fixed[int] = 1  # BC-11
    cat_fine: Fixed[int] = 2
    runners: Callable[["Rules", Table], tuple[int, ...]] = every_mouse
    payout: Callable[["Rules", Table], tuple[int, ...]] = standard_payout


def first_table(rules: Rules) -> Table:
    """BC-2."""
    mice = (rules.starting_cheese,) * (rules.seats - 1)
    return Table(cheese=(rules.total_cheese - sum(mice), *mice))


# The events.


@frozen
class Event(core.Event):
    """Any event of Black Cat. A variant's events derive from it too."""


@frozen
class LayOut(Event):
    """The cat lays out the items, left to right."""

    row: tuple[Item, ...]


@frozen
class Cover(Event):
    """The cat covers every item with a hat."""


@frozen
class Move(Event):
    """The cat moves a hat. `to` is its place once the move is done."""

    hat: int
    to: int


@frozen
class Ask(Event):
    """The cat asks where an item is."""

    item: Item


@frozen
class Run(Event):
    """A mouse runs to a hat."""

    secret_choice = False  # Every mouse has the same choices, so they can be offered in public.
    hat: int


@frozen
class Lift(Event):
    """The cat lifts the hats, and cheese changes hands."""


# BC-3 and BC-4: laying out, and covering.


@guard("BC-3", "Each item is laid out only once.")
def each_item_once(rules: Rules, table: Table, seat: int, lay_out: LayOut) -> bool:
    return len(set(lay_out.row)) == len(lay_out.row)


@one_of("BC-3", "Lay out all {rules.hats} items.", "row")
def row_is_full(rules: Rules, table: Table, seat: int) -> Iterable[tuple[Item, ...]]:
    """Every order of the items."""
    return permutations(Item, rules.hats)


def lay_out(rules: Rules, table: Table, seat: int, event: LayOut) -> Table:
    return evolve(table, row=event.row)


def cover(rules: Rules, table: Table, seat: int, event: Cover) -> Table:
    return evolve(table, moves_left=rules.moves)


# BC-5 and BC-6: moving the hats.


@one_of("BC-5", "Move one of the {rules.hats} hats to one of the {rules.hats} places.", "hat", "to")
def stays_in_row(rules: Rules, table: Table, seat: int) -> range:
    return range(rules.hats)


@guard("BC-5", "A hat must move to another place.")
def changes_place(rules: Rules, table: Table, seat: int, move: Move) -> bool:
    return move.hat != move.to


@guard("BC-6", "That hat has been moved this round. Move another.")
def not_yet_moved(rules: Rules, table: Table, seat: int, move: Move) -> bool:
    return move.hat not in table.moved


def move_hat(rules: Rules, table: Table, seat: int, move: Move) -> Table:
    left = table.moves_left - 1
    moved = moved_after(table.moved, rules.hats, move.hat, move.to) if left else frozenset()
    return evolve(table, row=shifted(table.row, move.hat, move.to), moves_left=left, moved=moved)


def shifted(row: Iterable[X], hat: int, to: int) -> tuple[X, ...]:
    """Take one out of the row, and put it back at another place."""
    after = list(row)
    after.insert(to, after.pop(hat))
    return tuple(after)


def moved_after(moved: frozenset[int], hats: int, hat: int, to: int) -> frozenset[int]:
    """BC-6: the places of the moved hats, after one more move, which may shift the others."""
    old_places = shifted(range(hats), hat, to)
    return frozenset(map(old_places.index, (*moved, hat)))


def moves_done(rules: Rules, table: Table) -> bool:
    return not table.moves_left


# BC-7: asking.


@guard("BC-7", "The cat never asks about itself. Ask for a food.")
def asks_for_food(rules: Rules, table: Table, seat: int, ask: Ask) -> bool:
    return ask.item in FOODS


@guard("BC-7", "That item is not in the row. Ask for one that is.")
def item_in_row(rules: Rules, table: Table, seat: int, ask: Ask) -> bool:
    return ask.item in table.row


def ask(rules: Rules, table: Table, seat: int, event: Ask) -> Table:
    return evolve(table, asked=event.item, waiting=rules.runners(rules, table))


# BC-8 and BC-9: the race.


@one_of("BC-8", "Run to one of the {rules.hats} hats.", "hat")
def hat_exists(rules: Rules, table: Table, seat: int) -> range:
    return range(rules.hats)


# The table's `waiting` decides who may run. These two say why a seat may not.


@guard("BC-14", "You have been eaten, and run no more.")
def not_eaten(rules: Rules, table: Table, seat: int, event: core.Event) -> bool:
    return not isinstance(event, Run) or seat == CAT or seat in table.mice()


@guard("BC-8", "You have already run this round.")
def not_placed(rules: Rules, table: Table, seat: int, event: core.Event) -> bool:
    return not isinstance(event, Run) or all(place.seat != seat for place in table.runs)


def run(rules: Rules, table: Table, seat: int, event: Run) -> Table:
    waiting = list(table.waiting)
    waiting.remove(seat)
    return evolve(table, waiting=tuple(waiting), runs=arrive(table.runs, seat, event.hat))


def arrive(runs: tuple[Place, ...], seat: int, hat: int) -> tuple[Place, ...]:
    """The places after one more mouse arrives. The first at a hat sits on it (BC-9)."""
    for place in runs:
        if place.hat == hat:
            return (*runs, Place(seat, hat, False))
    return (*runs, Place(seat, hat, True))


def all_placed(rules: Rules, table: Table) -> bool:
    return not table.waiting


# BC-10 to BC-16: lifting the hats, and the end. BC-11 to BC-13 are `standard_payout`, above, and
# BC-14 is `Table.mice`.


def lifting_order(table: Table) -> list[int]:
    """BC-10: the hats with mice, by what they hide, and then the others. It orders the reports."""
    chosen = sorted({place.hat for place in table.runs}, key=lambda hat: (table.find(hat), hat))
    return chosen + [hat for hat in range(len(table.row)) if hat not in chosen]


def the_row(
    rules: Rules, table: Table, seat: int, lift: Lift, viewer: int | None
) -> dict[Where, tuple[Item, ...]]:
    """BC-10: everyone sees every item."""
    return {"row": table.row}


def settle(rules: Rules, table: Table, seat: int, event: Lift) -> Table:
    """The row stays as it is, to open the next round (BC-15)."""
    cheese = rules.payout(rules, table)
    return evolve(table, cheese=cheese, rounds_played=table.rounds_played + 1, asked=None, runs=())


def match_decided(rules: Rules, table: Table) -> bool:
    """BC-16."""
    return table.rounds_played >= rules.rounds or not table.mice()


def outcome_of(table: Table) -> Outcome:
    """BC-16."""
    return Outcome(table.leaders(), "most-cheese" if table.mice() else "all-eaten")


# BC-1: who acts, and in which order.


def the_cat(rules: Rules, table: Table) -> tuple[int, ...]:
    return (CAT,)


def waiting_mice(rules: Rules, table: Table) -> tuple[int, ...]:
    return table.waiting


Phase = core.Phase[Rules, Table]
LAYING_OUT = Phase("laying_out", the_cat, "BC-1")
MEMORISING = Phase("memorising", the_cat, "BC-1")
MOVING = Phase("moving", the_cat, "BC-1")
ASKING = Phase("asking", the_cat, "BC-1")
SEARCHING = Phase("searching", waiting_mice, "BC-1", race=True, why_not=(not_eaten, not_placed))
LIFTING = Phase("lifting", the_cat, "BC-1")
OVER = Phase("over", core.nobody, "BC-16")

CHART = Chart(
    on(LAYING_OUT, LayOut).given(each_item_once, row_is_full).do(lay_out).to(MEMORISING),
    on(MEMORISING, Cover).do(cover).to(MOVING),
    on(MOVING, Move).given(stays_in_row, changes_place, not_yet_moved).do(move_hat)
        .to(ASKING, when=moves_done).to(MOVING),
    on(ASKING, Ask).given(asks_for_food, item_in_row).do(ask).to(SEARCHING),
    on(SEARCHING, Run).given(hat_exists).do(run).to(LIFTING, when=all_placed).to(SEARCHING),
    on(LIFTING, Lift).shows(the_row).do(settle).to(OVER, when=match_decided).to(MEMORISING),
    rulebook=RULEBOOK,
)  # fmt: skip
