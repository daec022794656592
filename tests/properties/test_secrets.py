"""Two games that differ only in cards that a seat has not seen are the same game to it."""

from itertools import product

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st
from support import blame_the_cats, steps

from tabletop_rules import CHANCE, Match, text
from tabletop_rules.machines.blame_the_cat import (
    Accuse,
    BlameTheCat,
    Card,
    Draw,
    Give,
    Pass,
    SetAside,
    Take,
    Trade,
)
from tabletop_rules.verify.testing import matches

DECK = [card for card in Card if card[0] != "A"]
LINES = ["", "draw", "accuse hearts", "blame East", "give a club to North", "trade 2H with South"]


def unseen_by(seat, match):
    """From the states themselves, so that a leak in a view cannot excuse itself."""
    seen = set(match.state.table.hidden) if match.outcome else set()
    for _, _, state in steps(match):
        seen |= {*state.table.played, *(() if seat is None else state.table.hands[seat])}
    return [card for card in DECK if card not in seen]


def replayed(match, swap):
    """The same match with cards swapped, or `None` if that breaks a rule."""
    twin = Match(match.game, seed=1, auto_chance=False)
    for entry in match.entries:
        event = entry.event
        if hasattr(event, "card"):
            event = evolve(event, card=swap.get(event.card, event.card))
        if twin.game.check(twin.state, entry.by, event):
            return None
        twin.play(entry.by, event)
    return twin


def all_that_reaches(seat, match, cards):
    snapshot = match.snapshot(seat, since=0)
    told = [text.describe(match, thing) for thing in [snapshot.view, *snapshot.feed[-3:]]]
    if seat is None:
        return snapshot, told
    attempts = [Draw(), Pass(), *map(Take, range(4)), Accuse(cards[:2]), Accuse(cards[:3])]
    attempts += [kind(*pair) for kind in (Trade, Give) for pair in product(range(4), cards)]
    refusals = [str(match.game.check(match.state, seat, event)) for event in attempts]
    for line in LINES:
        try:
            told.append(text.parse(match, seat, line))
        except ValueError as error:
            told.append(str(error))
    return snapshot, told, refusals


@pytest.mark.slow
def test_a_seat_or_spectator_cannot_tell_two_games_apart_by_unseen_cards():
    differed = set()

    @given(
        matches(blame_the_cats(), max_events=120), st.sampled_from([0, 1, 2, 3, None]), st.data()
    )
    def run(match, seat, data):
        unseen, one = unseen_by(seat, match), replayed(match, {})
        # The set-up and a pass depend on suits, so try swaps across suits first, then within them.
        aside = {entry.event.card for entry in match.entries if isinstance(entry.event, SetAside)}
        for group in (lambda c: c in aside and c.suit, lambda c: c.suit):
            swap = {}
            for key in dict.fromkeys(map(group, unseen)):
                cards = [card for card in unseen if group(card) == key]
                swap |= zip(cards, data.draw(st.randoms()).sample(cards, len(cards)), strict=True)
            if two := replayed(match, swap):
                break
        cards = tuple(data.draw(st.lists(st.sampled_from(DECK), min_size=3, max_size=3)))
        a, b = (Match(match.game, seed=1, auto_chance=False) for _ in range(2))
        for first, second in zip(one.entries, two.entries, strict=True):
            a.play(first.by, first.event)
            b.play(second.by, second.event)
            assert all_that_reaches(seat, a, cards) == all_that_reaches(seat, b, cards)
        x, y = a.state.table, b.state.table
        differed.update(["hands"] * (x.hands != y.hands), ["pile"] * (x.pile != y.pile))
        differed.update(["culprit"] * bool(x.hidden and x.hidden[0].suit != y.hidden[0].suit))

    run()
    assert differed == {"hands", "pile", "culprit"}


def test_chance_is_no_viewer():
    match = Match(BlameTheCat())
    for look in (match.view, match.feed, match.snapshot):
        with pytest.raises(ValueError, match="The seats are 0 to 3, not CHANCE"):
            look(CHANCE)
