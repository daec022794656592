"""The derived `sample`: follow the feed with blank pieces, and label each when it is seen.

Unseen moves take blanks or labelled pieces at random. At the end, the blanks get the pieces that
have not turned up. So a piece stays where it was seen to go until an unseen move could take it.
No token becomes a piece that its place `Lacked` while it lay there.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import inf
from random import Random
from typing import Any

from attrs import define

from .._errors import Unsupported
from .._frozen.kinds import Kind
from .._frozen.pile import Pile, Where
from .._frozen.values import Report, T, Table
from .._places.moving import with_pile
from .._places.secrets import Secrets
from .dealing import shuffled_within
from .lacking import Lacked
from .reports import Moved, Shown

#: A place, or for each kind of piece, off the table.
_Spot = Where | Kind
_BLANK = object()


@define(eq=False)
class _Token:
    #: Where it lay at first, which says what it can be; and since when it is known to be `piece`.
    origin: _Spot
    piece: object
    known: int
    #: Each spot that it has been in, with the time of its arrival.
    trail: list[tuple[_Spot, int]]
    index: int = 0
    barred: frozenset[object] = frozenset()

    def met(self, other: "_Token") -> bool:
        """Whether both lay in one place since they were last seen, so that each could be either."""
        since = max(self.known, other.known)
        return any(
            spot == same and max(since, start, other_start) < min(end, other_end)
            for spot, start, end in self._stays()
            for same, other_start, other_end in other._stays()
        )

    def _stays(self) -> Iterable[tuple[_Spot, int, float]]:
        ends = [*(time for _, time in self.trail[1:]), inf]
        return [(spot, start, end) for (spot, start), end in zip(self.trail, ends, strict=True)]


def sample(
    secrets: Secrets, first: Table, seen: T, feed: Sequence[Report], seats: int, rng: Random
) -> T:
    """A table that fits one that was `seen`. Raises `Unsupported` if it cannot know the pieces."""
    places = secrets.places(seen)
    if not any(pile.unseen for pile in places.values()):
        return seen
    world = _World(secrets, first, rng)
    for report in feed:
        if isinstance(report, Moved):
            world.move(report)
        elif isinstance(report, Shown) and report.place in places:
            world.show(report.place, report.pieces)
        elif isinstance(report, Lacked):
            world.bar(report.place, frozenset(report.pieces))
    world.fit(places)
    world.deal(seats)
    for where, pile in places.items():
        if pile.unseen:
            seen = with_pile(seen, where, Pile(world.pieces_at(where)))
    return seen


class _World:
    def __init__(self, secrets: Secrets, first: Table, rng: Random) -> None:
        self._secrets = secrets
        self._rng = rng
        self._now = 0
        self._at: dict[_Spot, list[_Token]] = defaultdict(list)
        self._labelled: dict[object, list[_Token]] = defaultdict(list)
        #: For each first place, its pieces that have not been seen yet.
        self._unseen: dict[_Spot, Counter[object]] = defaultdict(Counter)
        self._in_flight: list[tuple[_Token, _Spot]] = []
        self._has_bars = False
        self._boxed: set[Kind] = set()
        for where, pile in secrets.places(first).items():
            self._unseen[where].update(pile)
            for _ in pile:
                self._boxed.add(secrets.piece_kind(where))
                self._put(_Token(where, _BLANK, 0, []), where)

    def move(self, report: Moved) -> None:
        kind = self._secrets.piece_kind(report.source or report.target or "")
        source = report.source or kind
        target = report.target or kind
        if not report.together or len(self._at[source]) < len(report.pieces):
            self._land()
        tokens = [self._take(self._find(source, piece)) for piece in report.pieces]
        tokens += [self._take(self._any(source)) for _ in range(report.pieces.unseen)]
        if target in self._boxed or not isinstance(target, Kind):
            self._in_flight += [(token, target) for token in tokens]

    def show(self, where: Where, pieces: Iterable[object]) -> None:
        self._land()
        for token in [self._take(self._find(where, piece)) for piece in pieces]:
            self._put(token, where)

    def bar(self, where: Where, pieces: frozenset[object]) -> None:
        """If luck has taken one of them there, it changes roles with another that it has met."""
        self._land()
        for own in [token for token in self._at[where] if token.piece in pieces]:
            elsewhere = [t for spot, tokens in self._at.items() if spot != where for t in tokens]
            others = [t for t in elsewhere if t.piece not in pieces and own.met(t)]
            if others:
                self._exchange(own, self._rng.choice(others))
        for token in self._at[where]:
            token.barred |= pieces
        self._has_bars = True

    def fit(self, places: Mapping[Where, Pile[Any]]) -> None:
        """Make up for what a game's own reports have not told, and label all that is in sight."""
        self._land()
        for where, pile in places.items():
            while len(self._at[where]) > len(pile):
                self._put(self._take(self._any(where)), self._secrets.piece_kind(where))
        for where, pile in places.items():
            while len(self._at[where]) < len(pile):
                self._put(self._take(self._any(self._secrets.piece_kind(where))), where)
        for where, pile in places.items():
            self.show(where, pile)

    def deal(self, seats: int) -> None:
        """Give the blanks on the table the pieces that have not turned up."""
        blanks: dict[_Spot, list[_Token]] = defaultdict(list)
        for spot, tokens in self._at.items():
            for token in () if isinstance(spot, Kind) else tokens:
                if token.piece is _BLANK:
                    blanks[token.origin].append(token)
        for origin, tokens in blanks.items():
            if isinstance(origin, Kind):  # They came from nowhere, as a die's roll does.
                if not (values := origin.values(seats)):
                    raise Unsupported("The type of an unseen new piece does not list its values.")
                pieces = self._rng.choices(values, k=len(tokens))
            else:
                deck = list(self._unseen[origin].elements())
                pieces = shuffled_within([token.barred for token in tokens], deck, self._rng)
            for token, piece in zip(tokens, pieces, strict=False):
                token.piece = piece

    def pieces_at(self, where: Where) -> list[object]:
        return [token.piece for token in self._at[where]]

    def _any(self, spot: _Spot) -> _Token:
        if not self._at[spot]:
            kind = spot if isinstance(spot, Kind) else self._secrets.piece_kind(spot)
            self._put(_Token(kind, _BLANK, self._now, []), spot)
        return self._rng.choice(self._at[spot])

    def _find(self, spot: _Spot, piece: object) -> _Token:
        """A token there that is the piece. If luck took that elsewhere, the two change roles."""
        here = self._at[spot]
        known = (t for t in self._labelled[piece] if t.index >= 0 and t.trail[-1][0] == spot)
        token = next(known, None) or self._likeliest(here, piece)
        token = token or self._exchanged(spot, piece)
        if token.piece is _BLANK:
            self._unseen[token.origin][piece] -= 1
            self._labelled[piece].append(token)
        token.piece = piece
        token.known = self._now
        token.trail = token.trail[-1:]
        return token

    def _likeliest(self, tokens: Sequence[_Token], piece: object) -> _Token | None:
        """Of those that can be the piece, the most barred, so that freer ones are left for later.

        It is one that is barred from the piece itself only if all are.
        """
        able = (token for token in tokens if self._can_be(token, piece))
        if not self._has_bars:
            return next(able, None)
        return max(able, key=lambda t: (piece not in t.barred, len(t.barred)), default=None)

    def _can_be(self, token: _Token, piece: object) -> bool:
        if token.piece is not _BLANK:
            return token.piece == piece
        return isinstance(token.origin, Kind) or self._unseen[token.origin][piece] > 0

    def _exchanged(self, spot: _Spot, piece: object) -> _Token:
        here = self._rng.sample(self._at[spot], len(self._at[spot]))
        others = [t for tokens in self._at.values() for t in tokens if self._can_be(t, piece)]
        others.sort(key=lambda token: token.known)
        pairs = [(own, other) for own in here for other in others]
        pair = next((each for each in pairs if each[0].met(each[1])), None)
        if not pair and (isinstance(spot, Kind) or not pairs):
            new = _Token(Kind(object), _BLANK, self._now, [])
            self._put(new, spot)
            return new
        # With no such pair, it took several exchanges. Those longest out of sight stand for them.
        own, other = pair or (min(here, key=lambda token: token.known), others[0])
        self._exchange(own, other)
        return other

    def _exchange(self, one: _Token, other: _Token) -> None:
        one.trail, other.trail = other.trail, one.trail
        one.index, other.index = other.index, one.index
        one.barred, other.barred = other.barred, one.barred
        for token in one, other:
            self._at[token.trail[-1][0]][token.index] = token

    def _take(self, token: _Token) -> _Token:
        tokens = self._at[token.trail[-1][0]]
        tokens[token.index] = last = tokens[-1]
        last.index = token.index
        token.index = -1
        tokens.pop()
        return token

    def _put(self, token: _Token, spot: _Spot) -> None:
        token.index = len(self._at[spot])
        token.trail.append((spot, self._now))
        self._at[spot].append(token)

    def _land(self) -> None:
        self._now += 1
        for token, target in self._in_flight:
            self._put(token, target)
        self._in_flight = []
