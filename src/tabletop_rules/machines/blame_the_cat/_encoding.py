"""Blame the Cat! as numbers."""

from collections.abc import Sequence
from functools import partial

from ...core import Encoding, Report, one_hot
from ._candidates import all_accusations
from ._cards import ACES, DECK, Suit
from ._chart import CHART
from ._events import BlindPick, Cast, Deal, Draw, Give, Hide, Pass, SetAside, Take, TopCard, Trade
from ._reports import cards_in
from ._state import SEATS, Rules
from ._views import View


def encoding(rules: Rules) -> Encoding[View]:
    seats = range(SEATS)
    return Encoding(
        events=(
            Draw(),
            Pass(),
            *[Take(seat) for seat in seats],
            *[Trade(seat, card) for seat in seats for card in DECK],
            *[Give(seat, card) for seat in seats for card in DECK],
            *all_accusations(DECK, rules.human_evidence),
            *all_accusations(DECK, rules.cat_evidence),
        ),
        chance_events=(
            *map(Cast, ACES),
            *[kind(card) for kind in (SetAside, Hide, Deal, TopCard, BlindPick) for card in DECK],
        ),
        observe=partial(_observe, rules),
        max_moves=1000,
    )


def _observe(rules: Rules, view: View, feed: Sequence[Report]) -> list[float]:
    seen = {card for report in feed for card in cards_in(report)}
    numbers = [
        float(card in cards) for cards in (view.hand or (), view.played, seen) for card in DECK
    ]
    numbers += one_hot(view.phase, CHART.phases)
    numbers += one_hot(view.seat, range(SEATS)) + one_hot(view.turn, range(SEATS))
    for seat in range(SEATS):
        numbers += one_hot(view.roles[seat] if seat < len(view.roles) else None, Suit)
        numbers += [view.hand_sizes[seat] / len(DECK), view.blame[seat] / rules.guilty_at]
    return [*numbers, view.pile / len(DECK)]
