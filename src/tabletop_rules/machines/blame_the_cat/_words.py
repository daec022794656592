"""Blame the Cat! in English."""

import re
from collections.abc import Sequence

from ... import core
from ...core import Ambiguous, Event, Report, Scene, Words, listed
from ._cards import DECK, Card, Suit
from ._events import Accuse, Draw, Give, Pass, Take, Trade
from ._outcome import Outcome
from ._reports import Accused, Dealt, Drew, Ended, Gave, Passed, RoleCast, Took, Traded
from ._views import View

PLAYERS = ("North", "East", "South", "West")

_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0e\ufe0f")
_CARD = re.compile(
    r"(10|[2-9jqka]) ?(?:of )?(c(?:lubs?)?|d(?:iamonds?)?|h(?:earts?)?|s(?:pades?)?)"
)
_MEOW = re.compile(r"[ ,.!]*\bm+[ei]+a*o+w+\b[,.!]*")


def _cards(cards: Sequence[Card]) -> str:
    return " ".join(cards) or "none"


def _suit(typed: str) -> Suit | None:
    word = re.sub("^(?:an?|the|my) ", "", typed.translate(_SIGNS))
    return next((suit for suit in Suit if word in (suit, suit[:-1], suit[0])), None)


def _named(typed: str) -> list[Card]:
    """The cards that `typed` names, or none if it has other words too."""
    typed = typed.translate(_SIGNS)
    if not re.fullmatch(r"(?:[ ,]|\bthe\b|\band\b|\bmy\b)*", _CARD.sub(" ", typed)):
        return []
    return [Card((rank + suit[0]).upper()) for rank, suit in _CARD.findall(typed)]


def _one_card(typed: str, view: View) -> Sequence[Card]:
    """The card named, or any held of the suit named. If none is held, the rules will say so."""
    if suit := _suit(typed):
        of_suit = [card for card in DECK if card.suit is suit]
        return [card for card in of_suit if card in (view.hand or ())] or of_suit[:1]
    cards = _named(typed)
    if len(cards) > 1:
        raise Ambiguous(f"Which one: {listed(cards, 'or')}?")
    return cards


def _seat(typed: str, scene: Scene[View]) -> int | None:
    """The seat that a name, a suit or "the cat" stands for. A whole name comes first."""
    roles = scene.view.roles
    suit = Suit.HEARTS if typed in ("cat", "the cat") else _suit(typed) if typed[2:] else None
    if suit and suit in roles and typed not in map(str.casefold, scene.players):
        return roles.index(suit)
    return scene.view.seat if typed == "myself" else scene.seat_named(typed)


def _accusations(typed: str, scene: Scene[View], legal: Sequence[Event]) -> Sequence[Event]:
    is_name = typed in map(str.casefold, scene.players)
    if not is_name and (cards := _named(typed)):
        return [Accuse(tuple(cards))]
    suit = None if is_name else _suit(typed)
    if not suit:
        seat = _seat(typed, scene)
        if seat is None or seat >= len(scene.view.roles):
            return ()
        suit = scene.view.roles[seat]
    held = Accuse(tuple(card for card in scene.view.hand or () if card.suit is suit))
    return [e for e in legal if isinstance(e, Accuse) and e.cards[0].suit is suit] or [held]


def _parse(line: str, scene: Scene[View], legal: Sequence[Event]) -> Sequence[Event]:
    if re.fullmatch("draw(?: a card)?|pass", line):
        return [Pass() if line == "pass" else Draw()]
    if found := re.fullmatch("take (?:a card )?(?:from )?(.+)", line):
        target = _seat(found[1], scene)
        return () if target is None else [Take(target)]
    if found := re.fullmatch("(trade|give) (.+?) (?:with|to) (.+)", line):
        kind, target = Trade if found[1] == "trade" else Give, _seat(found[3], scene)
        return () if target is None else [kind(target, c) for c in _one_card(found[2], scene.view)]
    if found := re.fullmatch("(?:accuse|blame) (.+)", line):
        return _accusations(found[1], scene, legal)
    return ()


def _action(report: Report, who: Sequence[str]) -> tuple[int, str] | None:
    """Who played, and what they did."""
    match report:
        case Drew(seat, card):
            return seat, f"draws {card or 'a card'}"
        case Gave(seat, target, card):
            return seat, f"gives {card or 'a card'} to {who[target]}"
        case Took(seat, target, card):
            return seat, f"takes {card or 'a card'} from {who[target]}"
        case Traded(seat, target, gave, took):
            cards = f"{gave} for {took}" if gave else "a card"
            return seat, f"trades {cards} with {who[target]}"
        case Accused(seat, target, cards):
            whom = "themselves" if target == seat else who[target]
            return seat, f"blames {whom} with {_cards(cards)}"
        case Passed(seat):
            return seat, "has nothing to play, and must pass"
    return None


class BlameTheCatWords(Words[View]):
    def view(self, scene: Scene[View]) -> str:
        view = scene.view
        lines = [
            f"{name} ({'the Cat, ' * (suit is Suit.HEARTS)}{suit}): "
            f"{size} card{'s' * (size != 1)}, blame {blame}"
            for name, suit, size, blame in zip(
                scene.players, view.roles, view.hand_sizes, view.blame, strict=False
            )
        ]
        lines.append(f"Pile: {view.pile}. Played: {_cards(view.played)}.")
        if view.hand is not None:
            lines.append(f"Your hand: {_cards(view.hand)}.")
        return "\n".join(lines)

    def report(self, report: Report, scene: Scene[View]) -> str | None:
        who = scene.players
        if action := _action(report, who):
            seat, did = action
            meow = scene.view.roles[seat] is Suit.HEARTS  # BTC-16
            return f"{who[seat]} {did}.{' Meow!' * meow}"
        match report:
            case RoleCast(seat, suit):
                return f"{who[seat]} owns {suit}{', and is the Cat' * (suit is Suit.HEARTS)}."
            case Dealt(seat, card):
                return f"{who[seat]} is dealt {card}." if card else ""
            case Ended(outcome, hidden):
                return f"The hidden card is {hidden}. {self.outcome(outcome, scene)}"
        return None

    def outcome(self, outcome: core.Outcome, scene: Scene[View]) -> str | None:
        if not isinstance(outcome, Outcome):
            return None
        culprit = scene.players[outcome.culprit]
        if outcome.guilty is None:
            return f"{culprit} did it, but nobody was found guilty. Nobody wins."
        if outcome.guilty == outcome.culprit:
            return f"{culprit} is found guilty, and did it. You were right: everyone wins."
        said = f"{scene.players[outcome.guilty]} is found guilty, but {culprit} did it. "
        said += f"{scene.names(outcome.winners)} win."
        honours = {
            "cat-got-away": " The Cat got away with it, and takes the honours.",
            "cat-framed": " They framed the Cat, and take the honours.",
        }
        return said + honours.get(outcome.reason, " Nobody takes the honours.")

    def command(self, event: Event, scene: Scene[View]) -> Sequence[str] | None:
        match event:
            case Trade(target, card):
                return ["trade", card, f"with {scene.players[target]}"]
            case Give(target, card):
                return ["give", card, f"to {scene.players[target]}"]
            case Take(target):
                return ["take", f"from {scene.players[target]}"]
            case Accuse(cards):
                return ["accuse", *cards]
        return None

    def parse(self, line: str, scene: Scene[View], legal: Sequence[Event]) -> Sequence[Event]:
        # The line is tried as it stands first, since a name may end in a stop or hold a meow.
        less = [f"{line[: meow.start()]} {line[meow.end() :]}" for meow in _MEOW.finditer(line)]
        readings = [" ".join(each.split()).strip(" ,.!") for each in [*less, _MEOW.sub(" ", line)]]
        return next(filter(None, (_parse(each, scene, legal) for each in [line, *readings])), ())

    def hint(self, scene: Scene[View], legal: Sequence[Event]) -> Sequence[str]:
        hints: dict[object, str] = {}
        for event in legal:
            if isinstance(event, Accuse):
                hints[event.cards[0].suit] = "accuse " + event.cards[0].suit
            elif type(event) not in hints and isinstance(event, Draw | Pass | Take | Trade | Give):
                hints[type(event)] = " ".join(self.command(event, scene) or [event.type])
        return [f"'{hint}'" for hint in hints.values()]
