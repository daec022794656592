"""Why each thing happens in Blame the Cat!, with the numbers that are in force."""

from ...core import Report, Scene
from ...pieces.card_names import suit_name
from ._reports import Accused, Drew, Ended, Gave, Passed, Reshuffled, Took, Traded, View


def why(report: Report, scene: Scene[View]) -> str | None:
    match report:
        case Drew():
            return scene.gettext("A card that has been seen cannot be the hidden one.")
        case Traded():
            return scene.gettext(
                "Humans may trade: one card is chosen, and the other picked blind. Only those two "
                "see them."
            )
        case Took():
            return scene.gettext("The card is picked blind. Only those two see it.")
        case Gave():
            return scene.gettext(
                "The Cat may give a human any of its cards. Only those two see it."
            )
        case Accused(_, target, cards):
            return scene.gettext(
                "{count} cards of one suit give its owner a token, and {who} owns {suit}. That "
                "makes {blame} of the {guilty} that convict.",
                count=len(cards),
                who=scene.players[target],
                suit=suit_name(cards[0].suit, scene.language),
                blame=scene.view.blame[target] + 1,
                guilty=scene.rules.guilty_at,
            )
        case Ended():
            return scene.gettext("Whoever owns the hidden card's suit is the culprit.")
        case Passed():
            return scene.gettext("Only a player who can do nothing else may pass.")
        case Reshuffled():
            return ""
    return None
