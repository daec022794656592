"""Guessing the moves that a viewer did not see, so that every card shows where it did."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from ...core import UsageError
from ...pieces import Card
from ._rules import SEATS
from ._trail import Link

Hands = tuple[tuple[int, ...], ...]

#: Guesses at one link before it is made to fit. Exact routing is NP-hard, so there is a bound.
_PATIENCE = 300
_TINY = 1e-12


class Guesser:
    """Follows a trail's links with tokens, and backs up when one does not fit."""

    def __init__(self, links: Sequence[Link]) -> None:
        self._links = links
        # Each seen card is steered by how likely it is, from each hand, to show where it next does.
        self._odds: dict[int, dict[int, list[float]]] = {}
        for end, link in enumerate(links):
            if link.kind == "show" and link.other > 0:
                there = [float(seat == link.seat) for seat in range(SEATS)]
                self._odds[link.other] = _odds_back(links, link.other, end, there)
        self._odds_unshown = _odds_back(links, 0, len(links), [1.0] * SEATS)

    def guess(self, rng: Random) -> list[Hands]:
        """The tokens in each hand at the start, and after each link."""
        history: list[Hands] = [((),) * SEATS]
        furthest = 0
        tries = 0
        while (at := len(history) - 1) < len(self._links):
            if at > furthest:
                furthest = at
                tries = 0
            if hands := self._follow(at, history[-1], rng, force=tries >= _PATIENCE):
                history.append(hands)
            elif tries >= _PATIENCE:
                raise UsageError("No line of play gives that feed.")
            else:
                tries += 1
                del history[max(1, at - rng.randrange(4 * tries)) :]
        return history

    def passes_fit(self, history: Sequence[Hands], cards: dict[int, Card], evidence: int) -> bool:
        """Whether no seat that passed could have accused. `cards` are the tokens still held."""
        if all(link.kind != "pass" for link in self._links):
            return True
        cards = dict(cards)
        passed = []
        for link, before, after in zip(self._links, history, history[1:], strict=False):
            if link.card:
                (token,) = set(sum(before, ())) - set(sum(after, ()))
                cards[token] = link.card
            elif link.kind == "pass":
                passed.append(before[link.seat])
        held = [Counter(cards[token].suit for token in hand) for hand in passed]
        return all(count < evidence for suits in held for count in suits.values())

    def _follow(self, at: int, before: Hands, rng: Random, force: bool) -> Hands | None:
        """The hands after one link, or `None` if it does not fit them."""
        link = self._links[at]
        hands = list(before)

        def move(token: int, giver: int, taker: int | None) -> None:
            hands[giver] = tuple([held for held in hands[giver] if held != token])
            if taker is not None:
                hands[taker] += (token,)

        if link.kind == "enter":
            hands[link.seat] += (at,)
        elif link.kind == "show":
            for holder in [link.seat, *range(SEATS)] if force else [link.seat]:
                if fitting := [t for t in before[holder] if self._links[t].other == link.other]:
                    move(rng.choice(fitting), holder, None)
                    if holder != link.seat:
                        move(rng.choice(before[link.seat]), link.seat, holder)
                    break
            else:
                return None
        for giver, taker in link.moves():
            weights = [self._urge(token, at, giver, taker) for token in before[giver]]
            move(rng.choices(before[giver], weights)[0], giver, taker)
        return tuple(hands)

    def _urge(self, token: int, at: int, giver: int, taker: int) -> float:
        batch = self._links[token].other
        if batch <= 0:
            return 1
        odds = self._odds.get(batch, self._odds_unshown)[at]
        return (odds[taker] + _TINY) / (odds[giver] + _TINY)


def _odds_back(
    links: Sequence[Link], start: int, end: int, odds: list[float]
) -> dict[int, list[float]]:
    """After each link, how likely a card is from each hand to come to `odds` at the `end`."""
    after = {}
    for at in reversed(range(start, end)):
        link = links[at]
        after[at] = odds
        odds = list(odds)
        if link.kind == "show":
            odds[link.seat] *= 1 - 1 / link.sizes[link.seat]
        for giver, taker in link.moves():
            odds[giver] += (after[at][taker] - odds[giver]) / link.sizes[giver]
        if 0 < (most := max(odds)) < 0.01:
            odds = [each / most for each in odds]
    return after
