"""Blame the Cat! as a picture: the viewer at the front, and the others across the table."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

from ...core import (
    Artist,
    Event,
    Language,
    Picture,
    Piece,
    Report,
    Scene,
    Touch,
    evolve,
    lettering,
    name_tags,
)
from ...pieces import Card, Suit
from ...pieces.art import (
    BACK,
    CARD_SIZE,
    CREAM,
    GOLD,
    INK,
    NO_CARD,
    TURN,
    WINNER,
    at,
    box,
    face,
    fan,
    pip,
    small_face,
)
from ...pieces.card_names import full_name, rank_name, suit_name
from . import _art
from ._reports import Accused, Drew, Ended, Gave, Passed, Took, Traded, View, cards_in
from ._rules import DECK, SEATS, Accuse, Draw, Give, Take, Trade

_WIDTH = 720
_PILE = (60, 386)
_HIDDEN = (660, 386)
_SMALLER = 0.8
_MEOW = 520, 820, 960, 860, 640, 460
#: The first row of the hand, the step to the next, and how many cards a row takes.
_HAND = 764
_NEXT_ROW = 112
_IN_A_ROW = 7

_Point = tuple[float, float]


class _Layout(NamedTuple):
    """A seat's panel, and where things are from its middle."""

    size: _Point
    name: _Point
    portrait: _Point
    backs: _Point
    tokens: float

    @property
    def for_name(self) -> float:
        return min(300, self.size[0] - 12)

    def token(self, slot: int) -> _Point:
        return 42 * (slot - 1), self.tokens


_ACROSS = _Layout((228, 216), name=(0, -82), portrait=(-56, -10), backs=(52, -8), tokens=78)
_IN_FRONT = _Layout((704, 104), name=(0, -22), portrait=(-290, 0), backs=(250, 0), tokens=24)


class BlameTheCatArtist(Artist[View]):
    def picture(
        self, scene: Scene[View], feed: Sequence[Report], legal: Sequence[Event]
    ) -> Picture:
        drawing = _Drawing(scene, feed)
        ties = {event: touches for event in legal if (touches := _touches(event))}
        hint = "\n".join(_hints(scene, legal))
        sound = _MEOW if drawing.meows else ()
        pieces = drawing.pieces()
        return Picture(
            _WIDTH, drawing.height, pieces, ties=ties, hint=hint, seconds=0.8, sound=sound
        )

    def emblem(self, seat: int | None) -> str | None:
        if seat is not None:
            return None  # A seat gets its role from the cards.
        fan = at(-24, 6, BACK, 0.42, -16) + at(24, 6, _art.HIDDEN, 0.42, 16)
        return fan + at(0, 10, _art.PORTRAITS[Suit.HEARTS], 0.72)


def _touches(event: Event) -> Sequence[Touch]:
    match event:
        case Draw():
            return ["pile"]
        case Take(target):
            return [f"seat-{target}"]
        case Trade(target, card) | Give(target, card):
            return [(f"card-{card}", f"seat-{target}")]
        case Accuse(cards):
            return [f"card-{card}" for card in cards]
    return ()


def _hints(scene: Scene[View], legal: Sequence[Event]) -> Iterator[str]:
    kinds = set(map(type, legal))
    if Draw in kinds:
        yield scene.gettext("Draw: tap the pile.")
    if Take in kinds:
        yield scene.gettext("Take: tap a player.")
    if Trade in kinds:
        yield scene.gettext("Trade: tap a card, then a player.")
    if Give in kinds:
        yield scene.gettext("Give: tap a card, then a player.")
    if accusation := next((event for event in legal if isinstance(event, Accuse)), None):
        count = len(accusation.cards)
        yield scene.gettext("Accuse: tap {count} cards of that player's suit.", count=count)


class _Drawing:
    def __init__(self, scene: Scene[View], feed: Sequence[Report]) -> None:
        self.scene = scene
        self.view = scene.view
        self.language = scene.language
        self.end = feed[-1] if feed and isinstance(feed[-1], Ended) else None
        #: The latest move, and its number in the feed.
        self.number = len(feed) - 1 if self.end else len(feed)
        self.move = feed[self.number - 1] if self.number else None
        self.front = self.view.seat or 0
        rows = ceil(len(self.view.hand or ()) / _IN_A_ROW)
        self.seen = frozenset(cards_in(*feed))
        #: BTC-16.
        self.meows = (
            isinstance(self.move, Drew | Gave | Took | Traded | Accused | Passed)
            and self.view.roles[self.move.seat] is Suit.HEARTS
        )
        self.height = 684 if self.view.hand is None else _HAND + 82 + _NEXT_ROW * max(0, rows - 1)

    def pieces(self) -> list[Piece]:
        return [
            _felt(self.height),
            *_middle(self.view.pile, self.view.hidden, self.language),
            *self._memory(),
            *[piece for seat in range(SEATS) for piece in self._seat(seat)],
            *self._cards(),
            *self._moved(),
            *self._meow(),
        ]

    def _place(self, seat: int) -> _Point:
        """Play goes clockwise."""
        after = (seat - self.front) % SEATS
        return (_WIDTH / 2 + 238 * (after - 2), 124) if after else (_WIDTH / 2, 622)

    def _memory(self) -> Iterator[Piece]:
        """A place for every card, filled once the viewer has seen it. The hidden one is a gap."""
        yield _gaps(self.language)
        for suit in Suit:
            seen = tuple([card for card in _of_suit(suit) if card in self.seen])
            yield _seen(suit, seen, self.language)

    def _seat(self, seat: int) -> Iterator[Piece]:
        scene = self.scene
        view = self.view
        x, y = self._place(seat)
        in_front = seat == self.front
        has_turn = seat == view.turn and not self.end
        layout = _IN_FRONT if in_front else _ACROSS
        role = view.roles[seat] if seat < len(view.roles) else None
        holding = view.hand_sizes[seat], view.blame[seat], scene.rules.guilty_at
        marks = seat == view.seat, has_turn
        size = layout.size
        yield _seat(seat, (x, y), layout, scene.players, role, *holding, *marks, self.language)
        yield from _tokens(seat, view.blame[seat], layout, x, y)
        if has_turn:
            yield Piece("turn", TURN, x, y - size[1] / 2)
        if self.end and seat in self.end.outcome.winners:
            yield Piece(f"winner-{seat}", WINNER, x + size[0] / 2 - 26, y + size[1] / 2 - 28)

    def _cards(self) -> list[Piece]:
        """The played cards and the hand. Those of the latest move come from where they were."""
        view = self.view
        new = [f"card-{card}" for card in cards_in(self.move)] if self.move else ()
        pieces = *_played(view.played, self.language), *_hand(view.hand or (), self.language)
        return [evolve(p, origin=self._source()) if p.id in new else p for p in pieces]

    def _source(self) -> _Point:
        move = self.move
        if isinstance(move, Gave | Took | Traded) and move.seat == self.view.seat:
            return self._place(move.target)
        return self._place(move.seat) if isinstance(move, Gave | Took | Traded | Accused) else _PILE

    def _moved(self) -> Iterator[Piece]:
        """The cards that the latest move took to other hands, face up if the viewer saw them."""
        moves: list[tuple[Card | None, _Point, int]] = []
        match self.move:
            case Drew(seat, card):
                moves = [(card, _PILE, seat)]
            case Gave(seat, target, card):
                moves = [(card, self._place(seat), target)]
            case Took(seat, target, card):
                moves = [(card, self._place(target), seat)]
            case Traded(seat, target, gave, took):
                moves = [(gave, self._place(seat), target), (took, self._place(target), seat)]
        for card, origin, seat in moves:
            if seat == self.view.seat:
                continue
            x, y = self._place(seat)
            x, y = (x + 172, y) if seat == self.front else (x + 88, y + 92)
            if card:
                art = small_face(card, self.language)
                yield Piece(f"card-{card}", art, x, y, origin=origin)
            else:
                art = at(0, 0, BACK, 0.39)
                yield Piece(f"moved-{self.number}-{seat}", art, x, y, origin=origin)

    def _meow(self) -> Iterator[Piece]:
        """It has a strip of its own, where no card lies."""
        if self.meows:
            cat = self.view.roles.index(Suit.HEARTS)
            x, y = self._place(cat)
            across = cat != self.front
            x, y = (x - 20, y + 130) if across else (x - 150, y + 22)
            art = _art.speech(self.scene.gettext("Meow!"), below=across)
            yield Piece(f"meow-{self.number}", art, x, y)


# Most of a table is as it was a move ago, so these are cached.


@cache
def _felt(height: float) -> Piece:
    return Piece("felt", _art.felt(height), 0, 0)


@lru_cache(maxsize=1024)
def _middle(pile: int, hidden: Card | None, language: Language) -> Sequence[Piece]:
    size = _SMALLER * CARD_SIZE[0] + 8, _SMALLER * CARD_SIZE[1] + 8
    art = at(0, 0, at(-4, 4, BACK) + BACK if pile else NO_CARD, _SMALLER)
    art += lettering(str(pile), 0, 90, size=30, colour=CREAM)
    label = language.ngettext("The pile: {count} card", "The pile: {count} cards", pile)
    stack = Piece("pile", art, *_PILE, label=label, size=size)
    if not hidden:
        art = at(0, 0, _art.HIDDEN, _SMALLER)
        return stack, Piece("hidden", art, *_HIDDEN, label=language.gettext("The hidden card"))
    art = at(0, 0, box(120, 162, GOLD) + face(hidden, language), _SMALLER)
    label = language.gettext("The hidden card: {card}", card=full_name(hidden, language))
    return stack, Piece("turned-over", art, *_HIDDEN, label=label, origin=(_HIDDEN[0], 240))


@lru_cache(maxsize=1024)
def _tokens(seat: int, count: int, layout: _Layout, x: float, y: float) -> Sequence[Piece]:
    middle = _WIDTH / 2, _PILE[1]
    return [
        Piece(f"token-{seat}-{slot}", _art.TOKEN, x + across, y + down, origin=middle)
        for slot, (across, down) in enumerate(map(layout.token, range(count)))
    ]


@lru_cache(maxsize=8192)
def _seat(
    seat: int,
    place: _Point,
    layout: _Layout,
    names: tuple[str, ...],
    role: Suit | None,
    cards: int,
    blame: int,
    slots: int,
    is_own: bool,
    has_turn: bool,
    language: Language,
) -> Piece:
    name = names[seat]
    tag = name_tags(names, size=28, width=layout.for_name)[seat]
    art = _panel(layout, tag, role, None if is_own else cards, slots, has_turn)
    label = language.ngettext(
        "{who} ({role}): {count} card, blame {blame}",
        "{who} ({role}): {count} cards, blame {blame}",
        cards,
        who=name,
        role=suit_name(role, language) if role else "?",
        blame=blame,
    )
    return Piece(f"seat-{seat}", art, *place, label=label, size=layout.size)


@lru_cache(maxsize=4096)
def _panel(
    layout: _Layout, name: str, role: Suit | None, backs: int | None, slots: int, has_turn: bool
) -> str:
    art = box(*layout.size, CREAM, f'stroke="{GOLD}" stroke-width="9"' if has_turn else "")
    art += lettering(name, *layout.name, size=28, width=layout.for_name)
    if role:
        art += at(*layout.portrait, _portrait(role))
    if backs is not None:
        art += at(*layout.backs, fan(backs))
    return art + "".join(at(*layout.token(slot), _art.NO_TOKEN) for slot in range(slots))


@cache
def _of_suit(suit: Suit) -> Sequence[Card]:
    return [card for card in DECK if card.suit is suit]


def _spot(card: Card) -> _Point:
    """A row for each suit."""
    column = _of_suit(card.suit).index(card)
    return _WIDTH / 2 + 41.5 * (column - 5.5), 312 + 59 * list(Suit).index(card.suit)


@lru_cache(maxsize=64)
def _gaps(language: Language) -> Piece:
    caption = language.gettext("The hidden card is one of the green ones.")
    art = lettering(caption, _WIDTH / 2, 537, size=22, width=690, colour=CREAM)
    for card in DECK:
        gap = box(36, 52, "#4d9772") + f'<g opacity=".7">{at(0, 13, pip(card.suit), 0.8)}</g>'
        gap += lettering(rank_name(card, language), 0, -12, size=22, colour="#123d2a")
        art += at(*_spot(card), gap)
    return Piece("gaps", art, 0, 0)


@lru_cache(maxsize=4096)
def _seen(suit: Suit, seen: tuple[Card, ...], language: Language) -> Piece:
    faces = "".join(at(*_spot(card), _pale(card, language)) for card in seen)
    label = language.gettext(
        "Seen of {suit}: {cards}",
        suit=suit_name(suit, language),
        cards=language.listed([full_name(card, language) for card in seen])
        or language.gettext("none"),
    )
    return Piece(f"seen-{suit}", faces, 0, 0, label=label)


def _pale(card: Card, language: Language) -> str:
    return small_face(card, language) + box(40, 56, INK, 'opacity=".1"')


@lru_cache(maxsize=1024)
def _played(played: tuple[Card, ...], language: Language) -> Sequence[Piece]:
    """They lie in their places among those that have been seen, with a mark."""
    pieces = []
    for card in played:
        art = small_face(card, language) + box(40, 56, "none", f'stroke="{GOLD}" stroke-width="4"')
        label = language.gettext("Played: {card}", card=full_name(card, language))
        pieces.append(Piece(f"card-{card}", art, *_spot(card), label=label))
    return pieces


@lru_cache(maxsize=2048)
def _hand(hand: tuple[Card, ...], language: Language) -> Sequence[Piece]:
    """In even rows, so that each card shows its whole width."""
    pieces = []
    in_a_row = ceil(len(hand) / (ceil(len(hand) / _IN_A_ROW) or 1))
    for number, card in enumerate(hand):
        row, column = divmod(number, in_a_row)
        count = min(in_a_row, len(hand) - row * in_a_row)
        x = _WIDTH / 2 + (column - (count - 1) / 2) * min(114, 708 / in_a_row)
        art = face(card, language)
        label = full_name(card, language)
        y = _HAND + _NEXT_ROW * row
        pieces.append(Piece(f"card-{card}", art, x, y, label=label, size=CARD_SIZE, loose=True))
    return pieces


@cache
def _portrait(suit: Suit) -> str:
    badge = f'<circle r="20" fill="#fff" stroke="{INK}" stroke-width="2"/>'
    return at(0, 0, _art.PORTRAITS[suit], 0.92) + at(-32, 30, badge + at(0, 0, pip(suit), 1.4))
