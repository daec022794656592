"""What a game may bring besides its rules: words, bots and an encoding."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Generic, Protocol, TypeVar, runtime_checkable

from attrs import frozen

from ._scene import Scene
from ._values import E, Event, Outcome, Report, V, View

V_contra = TypeVar("V_contra", bound=View, contravariant=True)
F = TypeVar("F", bound=Callable[..., object])


class Bot(Protocol[V_contra]):
    """A player. Any function of this shape is one. It never gets the state."""

    def __call__(
        self, view: V_contra, feed: Sequence[Report], legal: Sequence[E], rng: Random, /
    ) -> E:
        """Choose one of `legal`, from a seat's view and feed and the bot's own generator."""


def reads(*, view: bool = True, feed: bool = True) -> Callable[[F], F]:
    """Mark a bot of ours that can be given `None` for its view, or no feed, which saves time."""

    def mark(bot: F) -> F:
        vars(bot)["_reads"] = view, feed
        return bot

    return mark


def public_reports(make_reports: F) -> F:
    """Mark a `make_reports` of ours that tells every viewer the same, so that once will do."""
    vars(make_reports)["_is_public"] = True
    return make_reports


@runtime_checkable
class Timed(Protocol):
    """A bot with a speed of its own, which decides races."""

    def delay(self, rng: Random, /) -> float:
        """The seconds that the bot takes over its next decision."""


@frozen(kw_only=True)
class Encoding(Generic[V]):
    """A game as numbers, for learning frameworks.

    An action is an index into `events`, or into `chance_events` for chance. `observe(view, feed)`
    gives a fixed count of numbers from 0 to 1. `max_moves` bounds the seats' events in one game;
    a game that can go on for ever is cut off there.
    """

    events: tuple[Event, ...]
    chance_events: tuple[Event, ...] = ()
    observe: Callable[[V, Sequence[Report]], Sequence[float]]
    max_moves: int


def one_hot(value: object, among: Iterable[object]) -> list[float]:
    """For an observation: a 1 at the place of `value`, and a 0 at every other."""
    return [float(value == other) for other in among]


@frozen
class Frame:
    """A picture in plain text, for a fixed-width font, and how long it is shown."""

    picture: str
    seconds: float


class Words(Generic[V]):
    """A game's or a variant's words. Override what you have words for.

    Variants are asked before their game. What nobody answers gets plain default words.
    """

    def how_to_play(self, scene: Scene[V]) -> str | None:
        """A few plain paragraphs, the first with the goal. A variant's follow the game's."""
        return None

    def secrets(self, scene: Scene[V]) -> str | None:
        """A label for the button that shows a seat what only it sees, such as "My hand"."""
        return None

    def view(self, scene: Scene[V]) -> str | None:
        """Describe the view. A variant's lines follow the game's. Leave out what is fleeting."""
        return None

    def report(self, report: Report, scene: Scene[V]) -> str | None:
        """Tell a report. An empty string passes over it."""
        return None

    def outcome(self, outcome: Outcome, scene: Scene[V]) -> str | None:
        """Tell how the game ended."""
        return None

    def command(self, event: Event, scene: Scene[V]) -> Sequence[str] | None:
        """What to type for an event, in parts. Buttons offer many choices a part at a time."""
        return None

    def parse(self, line: str, scene: Scene[V], legal: Sequence[Event]) -> Sequence[Event]:
        """The event that a line, in lower case, means. Give several if any of them will do.

        It need not be legal: the rules then explain. Raise `Ambiguous` to ask a question back.
        """
        return ()

    def hint(self, scene: Scene[V], legal: Sequence[Event]) -> Sequence[str]:
        """Examples of what the seat can type now, for the events that these words cover."""
        return ()

    def frames(self, feed: Sequence[Report], scene: Scene[V]) -> Sequence[Frame]:
        """Pictures that act out the last report of the feed. The last stays until the next."""
        return ()
