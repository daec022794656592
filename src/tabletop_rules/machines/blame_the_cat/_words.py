"""Blame the Cat! in words."""

from collections.abc import Sequence

from ... import core
from ...core import Event, Report, Scene, Words
from . import _telling, _typing
from ._card_names import in_a_row, suit_name
from ._cards import Suit
from ._outcome import Outcome
from ._views import View

PLAYERS = ("North", "East", "South", "West")


class BlameTheCatWords(Words[View]):
    def how_to_play(self, scene: Scene[View]) -> str:
        rules = scene.rules
        paragraphs = [
            scene.gettext(
                "One of you made a mess! Each player owns a suit, and a hidden card names the "
                "culprit: whoever owns its suit. Three blame tokens convict a player. Convict the "
                "culprit and everyone wins. Convict anyone else, and all win but them."
            ),
            scene.gettext(
                "Whoever owns hearts is the Cat, and the others are humans. Hands are secret. The "
                "more cards of a suit you see, the less likely it is that the hidden card is one."
            ),
            scene.gettext(
                "On your turn, do one thing. A human draws a card, or trades one for a blind pick "
                "from another human. The Cat takes a card from a human, or gives one. Or accuse: "
                "play {human} cards of one suit, or {cat} if you are the Cat, and that suit's "
                "owner gets a token.",
                human=rules.human_evidence,
                cat=rules.cat_evidence,
            ),
        ]
        return "\n\n".join(paragraphs)

    def secrets(self, scene: Scene[View]) -> str:
        return scene.gettext("My hand")

    def view(self, scene: Scene[View]) -> str:
        view = scene.view
        lines = []
        for seat, suit in enumerate(view.roles):
            role = suit_name(suit, scene)
            if suit is Suit.HEARTS:
                role = scene.gettext("the Cat, {suit}", suit=role)
            lines.append(
                scene.ngettext(
                    "{who} ({role}): {count} card, blame {blame}",
                    "{who} ({role}): {count} cards, blame {blame}",
                    view.hand_sizes[seat],
                    who=scene.players[seat],
                    role=role,
                    blame=view.blame[seat],
                )
            )
        played = in_a_row(view.played, scene)
        lines.append(scene.gettext("Pile: {pile}. Played: {cards}.", pile=view.pile, cards=played))
        if view.hand is not None:
            lines.append(scene.gettext("Your hand: {cards}.", cards=in_a_row(view.hand, scene)))
        return "\n".join(lines)

    def report(self, report: Report, scene: Scene[View]) -> str | None:
        return _telling.report(report, scene)

    def outcome(self, outcome: core.Outcome, scene: Scene[View]) -> str | None:
        return _telling.outcome(outcome, scene) if isinstance(outcome, Outcome) else None

    def command(self, event: Event, scene: Scene[View]) -> Sequence[str] | None:
        return _typing.command(event, scene)

    def parse(self, line: str, scene: Scene[View], legal: Sequence[Event]) -> Sequence[Event]:
        return _typing.parse(line, scene, legal)

    def hint(self, scene: Scene[View], legal: Sequence[Event]) -> Sequence[str]:
        return _typing.hint(scene, legal)
