"""Blame the Cat! as a picture: the viewer at the front, and the others across the table."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

from ...core import Artist, Event, Picture, Piece, Report, Scene, lettering
from ...core._internal import Touch
from . import _art
from ._art import CARD_SIZE, CREAM, GOLD, at, box
from ._card_names import full_name, rank_name, suit_name
from ._cards import Card, Suit
from ._events import Accuse, Draw, Give, Take, Trade
from ._reports import Accused, Drew, Ended, Gave, Passed, Took, Traded
from ._state import SEATS
from ._views import View

_WIDTH = 720
_PILE, _HIDDEN = (84, 356), (636, 356)
_ACROSS, _IN_FRONT = (228, 216), (704, 104)
#: The first row of the hand, the step to the next, and how many cards a row takes.
_HAND, _NEXT_ROW, _IN_A_ROW = 724, 92, 10
_MOST_BACKS = 9


class BlameTheCatArtist(Artist[View]):
    def picture(
        self, scene: Scene[View], feed: Sequence[Report], legal: Sequence[Event]
    ) -> Picture:
        drawing = _Drawing(scene, feed)
        ties = {event: touches for event in legal if (touches := _touches(event))}
        hint = "\n".join(_hints(scene, legal))
        return Picture(_WIDTH, drawing.height, drawing.pieces(), ties=ties, hint=hint, seconds=0.8)

    def emblem(self, seat: int | None) -> str | None:
        if seat is not None:
            return None  # A seat gets its role from the cards.
        fan = at(-24, 6, _art.BACK, 0.42, -16) + at(24, 6, _art.HIDDEN, 0.42, 16)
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
        yield scene.gettext("Accuse: tap {count} cards of one suit.", count=len(accusation.cards))


class _Drawing:
    def __init__(self, scene: Scene[View], feed: Sequence[Report]) -> None:
        self.scene, self.view = scene, scene.view
        self.end = feed[-1] if feed and isinstance(feed[-1], Ended) else None
        #: The latest move, and its number in the feed.
        self.number = len(feed) - (self.end is not None)
        self.move = feed[self.number - 1] if self.number else None
        self.front = self.view.seat or 0
        rows = -(-len(self.view.hand or ()) // _IN_A_ROW)
        self.height = 632 if self.view.hand is None else _HAND + 86 + _NEXT_ROW * max(0, rows - 1)

    def pieces(self) -> list[Piece]:
        return [
            Piece("felt", _art.felt(self.height), 0, 0),
            *self._middle(),
            *[piece for seat in range(SEATS) for piece in self._seat(seat)],
            *self._played(),
            *self._hand(),
            *self._moved(),
            *self._meow(),
        ]

    def _place(self, seat: int) -> tuple[float, float]:
        """Play goes clockwise."""
        after = (seat - self.front) % SEATS
        return (_WIDTH / 2 + 238 * (after - 2), 124) if after else (_WIDTH / 2, 570)

    def _middle(self) -> Iterator[Piece]:
        scene, view = self.scene, self.view
        art = at(-4, 4, _art.BACK) + _art.BACK if view.pile else _art.NO_CARD
        art += lettering(str(view.pile), 0, 104, size=30, colour=CREAM)
        label = scene.ngettext("The pile: {count} card", "The pile: {count} cards", view.pile)
        yield Piece("pile", art, *_PILE, label=label, size=CARD_SIZE)
        if view.hidden:
            art = box(124, 166, GOLD) + _art.face(view.hidden, rank_name(view.hidden, scene))
            label = scene.gettext("The hidden card: {card}", card=full_name(view.hidden, scene))
            yield Piece("turned-over", art, *_HIDDEN, label=label, origin=(_HIDDEN[0], 240))
        else:
            yield Piece("hidden", _art.HIDDEN, *_HIDDEN, label=scene.gettext("The hidden card"))

    def _seat(self, seat: int) -> Iterator[Piece]:
        scene, view, (x, y) = self.scene, self.view, self._place(seat)
        in_front, has_role = seat == self.front, seat < len(view.roles)
        size = _IN_FRONT if in_front else _ACROSS
        name, role, backs, tokens = (0, -22), (-290, 0), (250, 0), (-42, 24)
        if not in_front:
            name, role, backs, tokens = (0, -82), (-56, -10), (52, -8), (-42, 78)
        has_turn = seat == view.turn and not self.end
        art = box(*size, CREAM, f'stroke="{GOLD}" stroke-width="9"' if has_turn else "")
        art += lettering(scene.players[seat], *name, size=28, width=300 if in_front else 216)
        if has_role:
            art += at(*role, _portrait(view.roles[seat]))
        if view.hand is None or not in_front:
            art += at(*backs, _backs(view.hand_sizes[seat]))
        slots = [(tokens[0] + 42 * slot, tokens[1]) for slot in range(scene.rules.guilty_at)]
        art += "".join(at(*slot, _art.NO_TOKEN) for slot in slots)
        label = scene.ngettext(
            "{who} ({role}): {count} card, blame {blame}",
            "{who} ({role}): {count} cards, blame {blame}",
            view.hand_sizes[seat],
            who=scene.players[seat],
            role=suit_name(view.roles[seat], scene) if has_role else "?",
            blame=view.blame[seat],
        )
        yield Piece(f"seat-{seat}", art, x, y, label=label, size=size)
        for slot, (across, down) in enumerate(slots[: view.blame[seat]]):
            spot = x + across, y + down
            yield Piece(f"token-{seat}-{slot}", _art.TOKEN, *spot, origin=(_WIDTH / 2, _PILE[1]))
        if has_turn:
            yield Piece("turn", _art.TURN, x, y - size[1] / 2)
        if self.end and seat in self.end.outcome.winners:
            yield Piece(f"winner-{seat}", _art.WINNER, x + size[0] / 2 - 26, y + size[1] / 2 - 28)

    def _played(self) -> Iterator[Piece]:
        """A row for each suit."""
        origin = self._place(self.move.seat) if isinstance(self.move, Accused) else None
        by_suit = groupby(sorted(self.view.played, key=lambda c: c.order), lambda c: c.suit)
        for suit, cards in by_suit:
            y = 284 + 60 * list(Suit).index(suit)
            for column, card in enumerate(cards):
                art = _art.small_face(card, rank_name(card, self.scene))
                label = self.scene.gettext("Played: {card}", card=full_name(card, self.scene))
                yield Piece(f"card-{card}", art, 180 + 42 * column, y, label=label, origin=origin)

    def _hand(self) -> Iterator[Piece]:
        hand, origin = self.view.hand or (), self._source()
        for number, card in enumerate(hand):
            row, column = divmod(number, _IN_A_ROW)
            count = min(_IN_A_ROW, len(hand))
            x = _WIDTH / 2 + (column - (count - 1) / 2) * min(112, 594 / max(1, count - 1))
            yield self._card(card, x, _HAND + _NEXT_ROW * row, origin)

    def _card(self, card: Card, x: float, y: float, origin: tuple[float, float]) -> Piece:
        art, label = _art.face(card, rank_name(card, self.scene)), full_name(card, self.scene)
        return Piece(f"card-{card}", art, x, y, label=label, size=CARD_SIZE, origin=origin)

    def _source(self) -> tuple[float, float]:
        """Where a card that is new in the hand comes from."""
        if isinstance(move := self.move, Gave | Took | Traded):
            return self._place(move.target if move.seat == self.view.seat else move.seat)
        return _PILE

    def _moved(self) -> Iterator[Piece]:
        """The cards that the latest move took to other hands, face up if the viewer saw them."""
        moves: list[tuple[Card | None, tuple[float, float], int]] = []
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
                art = _art.small_face(card, rank_name(card, self.scene))
                yield Piece(f"card-{card}", art, x, y, origin=origin)
            else:
                art = at(0, 0, _art.BACK, 0.39)
                yield Piece(f"moved-{self.number}-{seat}", art, x, y, origin=origin)

    def _meow(self) -> Iterator[Piece]:
        """BTC-16."""
        move = self.move
        if not isinstance(move, Drew | Gave | Took | Traded | Accused | Passed):
            return
        if self.view.roles[move.seat] is Suit.HEARTS:
            x, y = self._place(move.seat)
            across = move.seat != self.front
            x, y = (x - 20, y + 128) if across else (x - 150, y + 22)
            art = _art.speech(self.scene.gettext("Meow!"), below=across)
            yield Piece(f"meow-{self.number}", art, x, y)


@cache
def _portrait(suit: Suit) -> str:
    badge = f'<circle r="20" fill="#fff" stroke="{_art.INK}" stroke-width="2"/>'
    return at(0, 0, _art.PORTRAITS[suit], 0.92) + at(-32, 30, badge + at(0, 0, _art.pip(suit), 1.4))


@cache
def _backs(count: int) -> str:
    """A fan of so many cards, and their number."""
    drawn = min(count, _MOST_BACKS)
    offsets = [card - (drawn - 1) / 2 for card in range(drawn)]
    fan = "".join(at(5 * each, 0, _art.BACK, 0.46, 6 * each) for each in offsets)
    badge = f'<circle cy="26" r="20" fill="#fff" stroke="{_art.INK}" stroke-width="2"/>'
    return fan + badge + lettering(str(count), 0, 26, size=26)
