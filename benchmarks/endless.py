"""A way to play that makes a game of Blame the Cat! last for ever."""

from random import Random

from tabletop_rules import Match
from tabletop_rules.core import Event, SomeGame
from tabletop_rules.machines.blame_the_cat import Accuse, Give, Take, View


def stall(match: Match[SomeGame], rng: Random) -> Event:
    """Nobody accuses. The Cat hoards up to 30 cards, which gives it hundreds of choices."""
    view, legal = match.view(), match.legal(match.to_act[0])
    if not isinstance(view, View):
        return rng.choice(legal)
    sizes = view.hand_sizes
    takes = [e for e in legal if isinstance(e, Take) and sizes[e.target] > 1]
    if takes and sizes[view.turn] < 30:
        return rng.choice(takes)
    gifts = [e for e in legal if isinstance(e, Give)]
    return rng.choice(gifts or [e for e in legal if not isinstance(e, Accuse)])
