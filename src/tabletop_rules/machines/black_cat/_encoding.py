"""Black Cat as numbers."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import permutations

from ...core import Encoding, Report, one_hot
from ._reports import View, shell_game
from ._rules import CHART, FOODS, Ask, Cover, Item, LayOut, Lift, Move, Rules, Run


def encoding(rules: Rules) -> Encoding[View]:
    hats = range(rules.hats)
    return Encoding(
        events=(
            *[LayOut(row) for row in permutations(Item, rules.hats) if Item.BLACK_CAT in row],
            Cover(),
            *[Move(hat, to) for hat, to in permutations(hats, 2)],
            *map(Ask, FOODS),
            *map(Run, hats),
            Lift(),
        ),
        observe=partial(_observe, rules),
        # Room for a round more, and for each mouse to act twice, since variants may add those.
        max_moves=1 + (rules.rounds + 1) * (3 + rules.moves + 2 * (rules.seats - 1)),
    )


def _observe(rules: Rules, view: View, feed: Sequence[Report]) -> list[float]:
    """The row as the round opened and each move since: following them is left to the learner."""
    row, moves = shell_game(feed)
    numbers = [
        *_row(row or (None,) * rules.hats),
        *_moves(tuple(moves), rules.moves, rules.hats),
        *_stage(view.asked, view.phase, view.round, rules.rounds),
        *_one_of(view.seat, rules.seats),
    ]
    places = {place.seat: place for place in view.runs}
    for seat, bits in enumerate(view.cheese):
        place = places.get(seat)
        numbers += _one_of(place.hat if place else None, rules.hats)
        numbers += 1.0 if place and place.on_top else 0.0, bits / rules.total_cheese
    return numbers


# Each of these parts has few values, so it is made once.


@cache
def _one_of(number: int | None, count: int) -> Sequence[float]:
    return one_hot(number, range(count))


@cache
def _row(row: tuple[Item | None, ...]) -> Sequence[float]:
    return [number for item in row for number in one_hot(item, Item)]


@cache
def _moves(moves: tuple[tuple[int, int], ...], count: int, hats: int) -> Sequence[float]:
    places = [place for move in moves for place in move] + [None] * 2 * (count - len(moves))
    return [number for place in places for number in _one_of(place, hats)]


@cache
def _stage(asked: Item | None, phase: str, round: int, rounds: int) -> Sequence[float]:
    return (
        one_hot(asked, Item) + one_hot(phase, CHART.phases) + one_hot(round - 1, range(rounds + 1))
    )
