"""Black Cat as numbers."""

from collections.abc import Sequence
from functools import partial

from ...core import Encoding, Report, one_hot
from ._candidates import all_moves, all_questions, all_rows, all_runs
from ._chart import CHART
from ._events import FOODS, Cover, Item, Lift
from ._reports import shell_game
from ._state import Rules
from ._views import View


def encoding(rules: Rules) -> Encoding[View]:
    hats = rules.hats
    rows = [event for event in all_rows(hats) if Item.BLACK_CAT in event.row]
    return Encoding(
        events=(*rows, Cover(), *all_moves(hats), *all_questions(FOODS), *all_runs(hats), Lift()),
        observe=partial(_observe, rules),
        # Room for a round more, and for each mouse to act twice, since variants may add those.
        max_moves=1 + (rules.rounds + 1) * (3 + rules.moves + 2 * (rules.seats - 1)),
    )


def _observe(rules: Rules, view: View, feed: Sequence[Report]) -> list[float]:
    """The row as the round opened and each move since: following them is left to the learner."""
    row, moves = shell_game(feed)
    places = {place.seat: place for place in view.runs}
    hats = range(rules.hats)

    numbers = []
    for item in row or [None] * rules.hats:
        numbers += one_hot(item, Item)
    for move in [*moves, *[(None, None)] * (rules.moves - len(moves))]:
        numbers += one_hot(move[0], hats) + one_hot(move[1], hats)
    numbers += one_hot(view.asked, Item)
    numbers += one_hot(view.phase, CHART.phases)
    numbers += one_hot(view.round, range(1, rules.rounds + 2))
    numbers += one_hot(view.seat, range(rules.seats))
    for seat, bits in enumerate(view.cheese):
        place = places.get(seat)
        numbers += one_hot(place and place.hat, hats)
        numbers += [float(bool(place and place.on_top)), bits / rules.total_cheese]
    return numbers
