"""The tables that could lie behind what a seat has seen."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random

from ...core import Pile, Report, evolve
from ...pieces import Card
from ._guess import Guesser
from ._reports import Accused, Dealt, RoleCast, View
from ._rules import DECK, HIDING, SETTING_ASIDE, Rules, Table
from ._trail import Trail

_TRIES = 200

#: Which of some cards may be set aside next, after some others. A variant may change that.
Spares = Callable[[Pile[Card], Pile[Card]], Sequence[Card]]


def sample(rules: Rules, view: View, feed: Sequence[Report], spares: Spares, rng: Random) -> Table:
    trail, guesser = _read(view, tuple(feed))
    for _ in range(_TRIES):
        batches: dict[int, list[Card]] = {0: [], trail.pile: []}
        for card in rng.sample(list(trail.batches), len(trail.batches)):
            if card is not view.hidden:
                batches.setdefault(trail.batches[card], []).append(card)
        aside = Pile[Card]()
        for _ in range(min(rules.set_aside, len(DECK) - view.pile)):
            spare = rng.choice(spares(Pile(batches[0]), aside))
            aside += [spare]
            batches[0].remove(spare)
        early = view.phase in (SETTING_ASIDE.name, HIDING.name)
        hidden = None if early else view.hidden or batches[0].pop()
        history = guesser.guess(rng)
        cards = {t: batches[trail.links[t].other].pop() for hand in history[-1] for t in hand}
        if guesser.passes_fit(history, cards, rules.human_evidence):
            break

    hands = tuple(Pile(cards[token] for token in hand) for hand in history[-1])
    pick = view.pick
    if pick and pick.trade and not pick.card:
        pick = evolve(pick, card=rng.choice(hands[view.turn]))
    return Table(
        pile=Pile(batches[trail.pile]),
        aside=aside,
        hidden=Pile([hidden] if hidden else []),
        roles=view.roles,
        hands=hands,
        played=Pile(view.played),
        blame=view.blame,
        turn=view.turn,
        pick=pick,
    )


@lru_cache(maxsize=8)  # A search samples one position many times over.
def _read(view: View, feed: tuple[Report, ...]) -> tuple[Trail, Guesser]:
    trail = Trail(feed)
    face_up = tuple(card for card in DECK if card not in trail.batches)
    told = face_up, tuple(trail.sizes), trail.last_seen_with(view.seat)
    whole = feed and isinstance(feed[0], RoleCast)
    if not (whole and told == (view.played, view.hand_sizes, view.hand or ())):
        trail = Trail(_as_a_feed(view))
    return trail, Guesser(trail.links)


def _as_a_feed(view: View) -> list[Report]:
    """Reports that tell just what a view does, for a caller who has no whole feed."""
    feed: list[Report] = [*[Dealt(0, card) for card in view.played], Accused(0, 0, view.played)]
    for seat, size in enumerate(view.hand_sizes):
        hand = view.hand if seat == view.seat and view.hand else [None] * size
        feed += [Dealt(seat, card) for card in hand]
    return feed
