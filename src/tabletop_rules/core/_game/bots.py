"""What a bot is."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Protocol, TypeVar, runtime_checkable

from .._frozen.values import E, Report, View

V_contra = TypeVar("V_contra", bound=View, contravariant=True)
F = TypeVar("F", bound=Callable[..., object])

_ALL = True, True


class Bot(Protocol[V_contra]):
    """A computer player: any function `bot(view, feed, legal, rng)` that returns an event.

    It gets only what its seat may know, and never the state.
    """

    def __call__(
        self, view: V_contra, feed: Sequence[Report], legal: Sequence[E], rng: Random, /
    ) -> E:
        """Choose one of `legal`, from a seat's view and feed and the bot's own generator."""


def reads(*, view: bool = True, feed: bool = True) -> Callable[[F], F]:
    """A decorator for a bot that needs no view or no feed, as in `@reads(feed=False)`.

    To save time, the bot may then get `None` for its view, or `()` for its feed.
    """

    def mark(bot: F) -> F:
        vars(bot)["_reads"] = view, feed
        return bot

    return mark


@runtime_checkable
class Timed(Protocol):
    """A bot with a speed of its own, which decides races."""

    def delay(self, rng: Random, /) -> float:
        """The seconds that the bot takes over its next decision."""


def needs(bot: object) -> tuple[bool, bool]:
    """Whether a bot reads its view, and its feed."""
    # A wrapper copies the mark along with its function's name, but may read more.
    return _ALL if hasattr(bot, "__wrapped__") else getattr(bot, "_reads", _ALL)
