"""Blame the Cat! in words. A viewer hears cards by their whole names."""

from collections.abc import Sequence
from functools import lru_cache

from ... import core
from ...core import Event, Language, Report, Scene, Words
from ...pieces import Card, Suit
from ...pieces.card_names import in_a_row, short, spoken, suit_name
from . import _typing
from ._reports import Accused, Dealt, Drew, Ended, Gave, Passed, RoleCast, Took, Traded, View
from ._rules import Accuse, Draw, Give, Outcome, Take, Trade
from ._why import why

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

    def seat(self, seat: int, scene: Scene[View]) -> str:
        return scene.gettext("North goes first. The deal will decide who is the Cat.")

    def secrets(self, scene: Scene[View]) -> str:
        return scene.gettext("My hand")

    def view(self, scene: Scene[View]) -> str:
        view = scene.view
        seats = zip(scene.players, view.roles, view.hand_sizes, view.blame, strict=False)
        lines = [_standing(*each, scene.language) for each in seats]
        played = in_a_row(view.played, scene.language)
        lines.append(scene.gettext("Pile: {pile}. Played: {cards}.", pile=view.pile, cards=played))
        if view.hand is not None:
            lines.append(
                scene.gettext("Your hand: {cards}.", cards=in_a_row(view.hand, scene.language))
            )
        return "\n".join(lines)

    def report(self, report: Report, scene: Scene[View]) -> str | None:
        return _report(report, scene)

    def why(self, feed: Sequence[Report], scene: Scene[View]) -> str | None:
        return why(feed[-1], scene)

    def outcome(self, outcome: core.Outcome, scene: Scene[View]) -> str | None:
        return _outcome(outcome, scene) if isinstance(outcome, Outcome) else None

    def command(self, event: Event, scene: Scene[View]) -> Sequence[str] | None:
        return _typing.command(event, scene)

    def deed(self, event: Event, scene: Scene[View]) -> str | None:
        return _deed(event, scene)

    def parse(self, line: str, scene: Scene[View], legal: Sequence[Event]) -> Sequence[Event]:
        return _typing.parse(line, scene, legal)

    def hint(self, scene: Scene[View], legal: Sequence[Event]) -> Sequence[str]:
        return _typing.hint(scene, legal)


@lru_cache(maxsize=4096)  # Every screen has the same, and a move changes two at most.
def _standing(who: str, suit: Suit, cards: int, blame: int, language: Language) -> str:
    role = suit_name(suit, language)
    if suit is Suit.HEARTS:
        role = language.gettext("the Cat, {suit}", suit=role)
    return language.ngettext(
        "{who} ({role}): {count} card, blame {blame}",
        "{who} ({role}): {count} cards, blame {blame}",
        cards,
        who=who,
        role=role,
        blame=blame,
    )


def _deed(event: Event, scene: Scene[View]) -> str | None:
    who = scene.players
    match event:
        case Draw():
            return scene.gettext("Draw a card")
        case Take(target):
            return scene.gettext("Take a card from {whom}", whom=who[target])
        case Trade(target, card):
            named = spoken(card, scene.language)
            return scene.gettext("Trade {card} with {whom}", card=named, whom=who[target])
        case Give(target, card):
            named = spoken(card, scene.language)
            return scene.gettext("Give {card} to {whom}", card=named, whom=who[target])
        case Accuse(cards) if cards[0].suit in scene.view.roles:
            target = scene.view.roles.index(cards[0].suit)
            suit = suit_name(cards[0].suit, scene.language)
            if target == scene.view.seat:
                return scene.gettext("Careful: {suit} is your suit! Blame yourself", suit=suit)
            return scene.gettext("Blame {whom}, who owns {suit}", whom=who[target], suit=suit)
    return None


def _report(report: Report, scene: Scene[View]) -> str | None:
    if isinstance(report, Drew | Gave | Took | Traded | Accused | Passed):
        said = _by_the_viewer(report, scene) or _to_the_viewer(report, scene)
        said = said or _by_another(report, scene)
        meows = scene.view.roles[report.seat] is Suit.HEARTS  # BTC-16
        return f"{said} {scene.gettext('Meow!')}" if meows else said
    match report:
        case RoleCast(seat, suit):
            return _role(seat, suit, scene)
        case Dealt(_, None):
            return ""
        case Dealt(seat, card) if seat == scene.viewer:
            return scene.gettext("You are dealt {card}.", card=_card(card, scene))
        case Dealt(seat, card):
            who = scene.players[seat]
            return scene.gettext("{who} is dealt {card}.", who=who, card=_card(card, scene))
        case Ended(Outcome() as verdict, hidden):
            names = {"card": _card(hidden, scene), "name": short(hidden, scene.language)}
            said = scene.gettext("The hidden card is {card}.", **names)
            return f"{said} {_outcome(verdict, scene)}"
    return None


def _outcome(outcome: Outcome, scene: Scene[View]) -> str:
    culprit = _culprit(outcome.culprit, scene)
    if outcome.guilty is None:
        nobody = scene.gettext("Nobody was found guilty, so nobody wins.")
        return f"{culprit} {nobody}"
    if outcome.guilty == outcome.culprit:
        solved = scene.gettext("The verdict was right, and everyone wins.")
        return f"{culprit} {solved}"
    mistake = scene.gettext("You were found guilty instead.")
    if outcome.guilty != scene.viewer:
        guilty = scene.players[outcome.guilty]
        mistake = scene.gettext("{guilty} was found guilty instead.", guilty=guilty)
    return " ".join([culprit, mistake, _winners(outcome, scene), _honours(outcome, scene)]).strip()


def _culprit(seat: int, scene: Scene[View]) -> str:
    suit = suit_name(scene.view.roles[seat], scene.language).capitalize()
    if seat == scene.viewer:
        return scene.gettext("{suit} is your suit, so you did it.", suit=suit)
    return scene.gettext(
        "{suit} is {who}'s suit, so {who} did it.", suit=suit, who=scene.players[seat]
    )


def _winners(outcome: Outcome, scene: Scene[View]) -> str:
    others = scene.names([seat for seat in outcome.winners if seat != scene.viewer])
    if scene.viewer in outcome.winners:
        return scene.gettext("You win, with {who}.", who=others)
    return scene.gettext("{who} win.", who=others)


def _honours(outcome: Outcome, scene: Scene[View]) -> str:
    if outcome.reason == "cat-got-away":
        return scene.gettext("The Cat got away with it, and takes the honours.")
    if outcome.reason == "cat-framed" and scene.viewer in outcome.honours:
        return scene.gettext("You three framed the Cat, and take the honours.")
    if outcome.reason == "cat-framed":
        return scene.gettext("They framed the Cat, and take the honours.")
    return ""


def _role(seat: int, suit: Suit, scene: Scene[View]) -> str:
    who = scene.players[seat]
    name = suit_name(suit, scene.language)
    if seat == scene.viewer and suit is Suit.HEARTS:
        return scene.gettext("You own {suit}, and are the Cat.", suit=name)
    if seat == scene.viewer:
        return scene.gettext("You own {suit}.", suit=name)
    if suit is Suit.HEARTS:
        return scene.gettext("{who} owns {suit}, and is the Cat.", who=who, suit=name)
    return scene.gettext("{who} owns {suit}.", who=who, suit=name)


def _is_brief(scene: Scene[View]) -> bool:
    """What a whole chat reads names the cards as they are typed."""
    return scene.viewer is None and scene.language.is_typed


def _card(card: Card | None, scene: Scene[View]) -> str:
    if card is None:
        return scene.gettext("a card")
    return short(card, scene.language) if _is_brief(scene) else spoken(card, scene.language)


def _evidence(report: Accused, scene: Scene[View]) -> str:
    if _is_brief(scene):
        return in_a_row(report.cards, scene.language)
    return scene.listed([spoken(card, scene.language) for card in report.cards])


def _by_the_viewer(
    report: Drew | Gave | Took | Traded | Accused | Passed, scene: Scene[View]
) -> str:
    if report.seat != scene.viewer:
        return ""
    who = scene.players
    match report:
        case Drew(_, card):
            return scene.gettext("You draw {card}.", card=_card(card, scene))
        case Gave(_, target, card):
            return scene.gettext(
                "You give {card} to {whom}.", card=_card(card, scene), whom=who[target]
            )
        case Took(_, target, card):
            return scene.gettext(
                "You take {card} from {whom}.", card=_card(card, scene), whom=who[target]
            )
        case Traded(_, target, gave, took):
            cards = {"gave": _card(gave, scene), "took": _card(took, scene)}
            return scene.gettext(
                "You trade {gave} for {took} with {whom}.", whom=who[target], **cards
            )
        case Accused(seat, target) if target == seat:
            return scene.gettext("You blame yourself with {cards}.", cards=_evidence(report, scene))
        case Accused(_, target):
            cards_shown = _evidence(report, scene)
            return scene.gettext(
                "You blame {whom} with {cards}.", whom=who[target], cards=cards_shown
            )
    return scene.gettext("You have nothing to play, and must pass.")


def _to_the_viewer(report: Report, scene: Scene[View]) -> str:
    if not (isinstance(report, Gave | Took | Traded | Accused) and report.target == scene.viewer):
        return ""
    who = scene.players[report.seat]
    match report:
        case Gave(_, _, card):
            return scene.gettext("{who} gives you {card}.", who=who, card=_card(card, scene))
        case Took(_, _, card):
            return scene.gettext("{who} takes {card} from you.", who=who, card=_card(card, scene))
        case Traded(_, _, gave, took):
            cards = {"gave": _card(gave, scene), "took": _card(took, scene)}
            return scene.gettext(
                "{who} trades with you: you get {gave} for {took}.", who=who, **cards
            )
    return scene.gettext("{who} blames you with {cards}.", who=who, cards=_evidence(report, scene))


def _by_another(report: Drew | Gave | Took | Traded | Accused | Passed, scene: Scene[View]) -> str:
    who = scene.players[report.seat]
    if isinstance(report, Passed):
        return scene.gettext("{who} has nothing to play, and must pass.", who=who)
    if isinstance(report, Drew):
        return scene.gettext("{who} draws {card}.", who=who, card=_card(report.card, scene))
    names = {"who": who, "whom": scene.players[report.target]}
    match report:
        case Gave(_, _, card):
            return scene.gettext("{who} gives {card} to {whom}.", card=_card(card, scene), **names)
        case Took(_, _, card):
            return scene.gettext(
                "{who} takes {card} from {whom}.", card=_card(card, scene), **names
            )
        case Traded(_, _, None):
            return scene.gettext("{who} trades a card with {whom}.", **names)
        case Traded(_, _, gave, took):
            cards = {"gave": _card(gave, scene), "took": _card(took, scene)}
            return scene.gettext("{who} trades {gave} for {took} with {whom}.", **names, **cards)
    evidence = _evidence(report, scene)
    if report.target == report.seat:
        return scene.gettext("{who} blames themselves with {cards}.", who=who, cards=evidence)
    return scene.gettext("{who} blames {whom} with {cards}.", cards=evidence, **names)
