"""A shuffle in which some places cannot take some pieces."""

from collections.abc import Container, Sequence
from random import Random

#: The exchanges that are tried for each piece, to even out what the mending has favoured.
_STIRS = 6


def shuffled_within(
    barred: Sequence[Container[object]], deck: Sequence[object], rng: Random
) -> list[object]:
    """The deck in an order that puts no piece where it is `barred`, if there is such an order."""
    pieces = rng.sample(deck, len(deck))
    if not any(barred):
        return pieces
    barred = [*barred, *[()] * (len(pieces) - len(barred))]
    places = range(len(pieces))
    for at in places:
        if pieces[at] in barred[at]:
            _mend(pieces, barred, at)
    count = _STIRS * len(pieces)
    for one, other in zip(rng.choices(places, k=count), rng.choices(places, k=count), strict=True):
        if pieces[one] not in barred[other] and pieces[other] not in barred[one]:
            pieces[one], pieces[other] = pieces[other], pieces[one]
    return pieces


def _mend(pieces: list[object], barred: Sequence[Container[object]], wrong: int) -> None:
    """Pass pieces round the shortest ring of places in which each can take that of the next."""
    takers = {wrong: wrong}
    reached = [wrong]
    for taker in reached:
        for giver, piece in enumerate(pieces):
            if giver in takers or piece in barred[taker]:
                continue
            takers[giver] = taker
            reached.append(giver)
            if pieces[wrong] not in barred[giver] or piece in barred[giver]:
                passed = pieces[wrong]
                while giver != wrong:
                    pieces[giver], passed = passed, pieces[giver]
                    giver = takers[giver]
                pieces[wrong] = passed
                return
