"""How a game puts itself into words."""

from collections.abc import Sequence
from typing import Generic

from attrs import frozen

from .._frozen.values import Event, Outcome, Report, V
from .scene import Scene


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

    def seat(self, seat: int, scene: Scene[V]) -> str | None:
        """What it means to have that seat, for a lobby, if the seats differ."""
        return None

    def secrets(self, scene: Scene[V]) -> str | None:
        """A label for the button that shows a seat what only it sees, such as "My hand"."""
        return None

    def view(self, scene: Scene[V]) -> str | None:
        """Describe the view. A variant's lines follow the game's. Leave out what is fleeting."""
        return None

    def report(self, report: Report, scene: Scene[V]) -> str | None:
        """The sentence that tells a report. Return an empty string to say nothing of it."""
        return None

    def why(self, feed: Sequence[Report], scene: Scene[V]) -> str | None:
        """Why the last report of the feed came about, for a replay. An empty string says nothing.

        The view is the one from before its step. The default is the rules that the step cites.
        """
        return None

    def outcome(self, outcome: Outcome, scene: Scene[V]) -> str | None:
        """Tell how the game ended."""
        return None

    def command(self, event: Event, scene: Scene[V]) -> Sequence[str] | None:
        """What a player types for an event, in parts, such as `["give", "2S", "to Bo"]`.

        Where there are many events to choose from, buttons offer them one part at a time.
        """
        return None

    def deed(self, event: Event, scene: Scene[V]) -> str | None:
        """What an event will do, for the button that confirms it. The default is its command."""
        return None

    def parse(self, line: str, scene: Scene[V], legal: Sequence[Event]) -> Sequence[Event]:
        """The events that a typed line means, or none if it is not understood.

        The line is in lower case. Give several events if any of them will do. They need not be
        legal: the rules then explain. Raise `Ambiguous` to ask a question back.
        """
        return ()

    def hint(self, scene: Scene[V], legal: Sequence[Event]) -> Sequence[str]:
        """Examples of what the seat can type now, for the events that these words cover."""
        return ()

    def frames(self, feed: Sequence[Report], scene: Scene[V]) -> Sequence[Frame]:
        """Pictures in plain text that act out the feed's last report, one after another.

        The last picture stays until a later report brings another.
        """
        return ()
