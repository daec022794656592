"""What the cat and the mice can do. Hats count from 0, left to right."""

from enum import StrEnum

from attrs import frozen

from ... import core


class Item(StrEnum):
    """What lies under a hat."""

    LARGE_CHEESE = "large_cheese"
    SMALL_CHEESE = "small_cheese"
    CHOCOLATE = "chocolate"
    BACON = "bacon"
    BLACK_CAT = "black_cat"


FOODS = tuple(item for item in Item if item is not Item.BLACK_CAT)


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

    secret_choice = False
    hat: int


@frozen
class Lift(Event):
    """The cat lifts the hats, and cheese changes hands."""
