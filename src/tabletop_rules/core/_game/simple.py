"""The short way to name a game's types."""

from typing import Generic

from typing_extensions import TypeVar

from .._derived.view import Seen
from .._frozen.values import Event, Outcome, Rules, T
from .game import Game

R = TypeVar("R", bound=Rules, default=Rules)


class SimpleGame(Game[R, T, Event, Seen[T], Outcome], Generic[T, R]):
    """Short for a `Game` with the usual events, view and outcome.

    Name its table, as in `SimpleGame[Table]`, or its rules too: `SimpleGame[Table, Rules]`.
    """
