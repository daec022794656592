"""What can be typed in Blame the Cat!, and what a line means."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from ...core import Ambiguous, Event, Language, Scene
from ...pieces import Card, Suit
from ...pieces.card_names import read_cards, read_suit, short, suit_name
from ._reports import View
from ._rules import DECK, Accuse, Draw, Give, Pass, Take, Trade


def accusation(cards: Sequence[Card], language: Language) -> Sequence[str]:
    """What to type to play those cards."""
    return (language.pgettext("a move", "accuse"), *[short(card, language) for card in cards])


def command(event: Event, scene: Scene[View]) -> Sequence[str] | None:
    return _command(event, scene.players, scene.language)


@lru_cache(maxsize=8192)  # A seat has much the same choices at each turn.
def _command(event: Event, who: Sequence[str], language: Language) -> Sequence[str] | None:
    match event:
        case Accuse(cards):
            return accusation(cards, language)
        case Draw():
            return [language.pgettext("a move", "draw")]
        case Pass():
            return [language.pgettext("a move", "pass")]
        case Trade(target, card):
            partner = language.gettext("with {who}", who=who[target])
            return [language.pgettext("a move", "trade"), short(card, language), partner]
        case Give(target, card):
            receiver = language.gettext("to {who}", who=who[target])
            return [language.pgettext("a move", "give"), short(card, language), receiver]
        case Take(target):
            return [
                language.pgettext("a move", "take"),
                language.gettext("from {who}", who=who[target]),
            ]
    return None


def hint(scene: Scene[View], legal: Sequence[Event]) -> Sequence[str]:
    hints: dict[object, str] = {}
    for event in legal:
        if isinstance(event, Accuse):
            if (suit := event.cards[0].suit) not in hints:
                hints[suit] = (
                    f"{accusation((), scene.language)[0]} {suit_name(suit, scene.language)}"
                )
        elif type(event) not in hints and (parts := command(event, scene)):
            hints[type(event)] = " ".join(parts)
    return [f"'{hint}'" for hint in hints.values()]


def parse(line: str, scene: Scene[View], legal: Sequence[Event]) -> Sequence[Event]:
    for each in _ever_quieter(line, scene.language):
        if meant := next(filter(None, _meanings(each, scene, legal)), ()):
            return meant
    return ()


def _ever_quieter(line: str, language: Language) -> Iterator[str]:
    """The line as it stands, since a name may hold a meow, and then with meows left out."""
    yield line
    meow = _meow(language)
    less = [f"{line[: found.start()]} {line[found.end() :]}" for found in meow.finditer(line)]
    quieter = [" ".join(each.split()) for each in [*less[:3], meow.sub(" ", line)]]
    yield from dict.fromkeys(each for each in quieter if each != line)


@lru_cache(maxsize=64)
def _meow(language: Language) -> re.Pattern[str]:
    own = re.escape(language.gettext("Meow!").casefold().strip("!¡. "))
    return re.compile(rf"[ ,.!]*\b(?:m+[ei]+a*o+w+|{own}+)\b[,.!]*")


def _meanings(line: str, scene: Scene[View], legal: Sequence[Event]) -> Iterator[Sequence[Event]]:
    if scene.means(line, "draw [a card]"):
        yield [Draw()]
    if scene.means(line, "pass"):
        yield [Pass()]
    for found in scene.readings(line, "take [a card] [from] {who}"):
        if (target := _seat(found["who"], scene)) is not None:
            yield [Take(target)]
    for found in scene.readings(line, "(trade|swap) {card} (with|to) {who}"):
        yield [Trade(*pair) for pair in _handed_over(found["card"], found["who"], scene)]
    for found in scene.readings(line, "give {card} (to|with) {who}|give {who} {card}"):
        yield [Give(*pair) for pair in _handed_over(found["card"], found["who"], scene)]
    for found in scene.readings(line, "(accuse|blame) {whom}"):
        yield _accusations(found["whom"], scene, legal)


def _handed_over(what: str, whom: str, scene: Scene[View]) -> list[tuple[int, Card]]:
    """The card named, or any held of the suit named. If none is held, the rules will say so."""
    suit = read_suit(what, scene.language)
    of_suit = [card for card in DECK if card.suit is suit] if suit else []
    cards = of_suit or read_cards(what, scene.language)
    if not cards or (target := _seat(whom, scene)) is None:
        return []
    if suit:
        cards = [card for card in cards if card in (scene.view.hand or ())] or cards[:1]
    elif len(cards) > 1:
        choices = scene.listed([short(card, scene.language) for card in cards], "or")
        raise Ambiguous(scene.gettext("Which one: {choices}?", choices=choices), about=what)
    return [(target, card) for card in cards]


def _seat(typed: str, scene: Scene[View]) -> int | None:
    """The seat that a name, a suit or "the cat" stands for. A whole name comes first."""
    if (seat := scene.seat_named(typed, whole=True)) is not None:
        return seat
    suit = None
    if scene.means(typed, "[the] cat"):
        suit = Suit.HEARTS
    elif not (typed.isascii() and len(typed) < 3):  # That is the start of a name.
        suit = read_suit(typed, scene.language)
    if suit and suit in scene.view.roles:
        return scene.view.roles.index(suit)
    return scene.view.seat if scene.means(typed, "myself|me") else scene.seat_named(typed)


def _accusations(typed: str, scene: Scene[View], legal: Sequence[Event]) -> Sequence[Event]:
    is_name = typed in map(str.casefold, scene.players)
    if not is_name and (cards := read_cards(typed, scene.language)):
        return [Accuse(tuple(cards))]
    suit = None if is_name else read_suit(typed, scene.language)
    if not (is_name or suit):
        suits = set(scene.read_list(typed, partial(read_suit, language=scene.language)))
        if len(suits) > 1:
            choices = scene.listed(
                [suit_name(each, scene.language) for each in sorted(suits)], "or"
            )
            raise Ambiguous(scene.gettext("Which one: {choices}?", choices=choices), about=typed)
    if not suit:
        seat = _seat(typed, scene)
        if seat is None or seat >= len(scene.view.roles):
            return ()
        suit = scene.view.roles[seat]
    held = Accuse(tuple(card for card in scene.view.hand or () if card.suit is suit))
    return [e for e in legal if isinstance(e, Accuse) and e.cards[0].suit is suit] or [held]
