"""A hook whose name is misspelt is never called. This finds the likely ones."""

from collections.abc import Iterator
from difflib import get_close_matches
from inspect import getmembers_static, isfunction

from ..core import AnyGame, Game, Variant


def misspelt(game: AnyGame) -> Iterator[str]:
    """A warning for each method of a game or its variants whose name is nearly a hook's."""
    yield from _near_misses(type(game), Game)
    for variant in game.variants:
        yield from _near_misses(type(variant), Variant)


def _near_misses(cls: type, base: type) -> Iterator[str]:
    hooks = [name for name in dir(base) if name.startswith(("make_", "amend", "rechart"))]
    for name, _ in getmembers_static(cls, isfunction):
        if name.startswith("_") or hasattr(base, name):
            continue
        for hook in get_close_matches(name, hooks, n=1, cutoff=0.8):
            # If the class has the hook as well, the other method is a helper.
            if getattr(cls, hook) is getattr(base, hook):
                yield f"{cls.__name__}.{name} is no hook. Should it be {hook}?"
