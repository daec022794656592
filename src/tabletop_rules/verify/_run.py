"""One match of `check_game`."""

from collections.abc import Callable, Sequence
from random import Random

from ..core import CHANCE, AnyGame, Event
from ..core._frozen.values import Seat
from ..match import Match
from . import _encoded, _leaks, _properties
from ._walk import shrunk, walk


class Run:
    """One match, checked as it is played. Each check takes a match, so that it can be shrunk."""

    def __init__(self, game: AnyGame, seed: int, strays: Sequence[Event]) -> None:
        self.match = Match(game, seed=seed, auto_chance=False)
        self.error: Exception | None = None
        self._rng = Random(seed)
        self._strays = strays
        self._met = list(strays)
        self._checking: Callable[[Match[AnyGame]], None] | None = None
        self._told: dict[int | None, int] = {}

    def check(self, length: int, *, every_step: bool) -> None:
        match = self.match
        rng = self._rng
        steps = walk(match, rng)
        seen = set[object]()
        for position in range(length + 1):
            checks = [self._state, self._legal, _encoded.check_events, _encoded.check_length]
            last = match.entries_since(max(0, position - 1))
            news = {match.state.phase, *[type(entry.event) for entry in last]}
            if every_step or news - seen or rng.random() < 0.15:
                checks += [self._secrets, self._reports, self._values, self._symmetry]
            if position == length or not match.to_act or rng.random() < 0.02:
                checks.append(_properties.check_record)
            seen |= news
            for check in checks:
                self._checking = check
                check(match)
            self._checking = None
            if position == length or next(steps, None) is None:
                break
        if not every_step:
            self._play_the_longest()

    def shrink(self, error: Exception) -> None:
        self.error = error
        check = self._checking

        def fails(match: Match[AnyGame]) -> bool:
            try:
                for _ in range(3):  # Some checks are random.
                    self._told = {}
                    assert check
                    check(match)
            except Exception as other:
                if type(other) is type(error):
                    self.error = other
                    return True
            return False

        if check:
            self.match = shrunk(self.match, fails)

    def _play_the_longest(self) -> None:
        """A few matches may all be short, and so say nothing of the encoding's bound."""
        game = self.match.game
        found = _encoded.encoded(game)
        moves = (_encoded.longest(game) or ()) if found else ()
        if found and sum(seat is not CHANCE for seat, _ in moves) > found.encoding.max_moves:
            self.match = self.match.fork(0, seed=0)
            for seat, event in moves:
                _encoded.check_length(self.match)
                self.match.play(seat, event)

    def _state(self, match: Match[AnyGame]) -> None:
        _properties.check_state(match.game, match.state)

    def _legal(self, match: Match[AnyGame]) -> None:
        # Events that were legal elsewhere are the likeliest to be accepted by mistake.
        self._met += [self._rng.choice(match.legal(seat)) for seat in match.to_act]
        _properties.check_legal(match.game, match.state, self._others())

    def _secrets(self, match: Match[AnyGame]) -> None:
        for seat in self._viewers(match):
            _properties.check_secrets(match, seat, self._others(), self._rng)
            _properties.check_picture(match, seat, self._rng)
        _leaks.check_open_choices(match.game, match.state, self._rng)

    def _reports(self, match: Match[AnyGame]) -> None:
        for step in match.steps(max(0, len(match.entries) - 1)):
            for seat in dict.fromkeys([None, *self._viewers(match), *_seats([step.seat])]):
                _leaks.check_reports(match.game, step, seat, self._rng)

    def _values(self, match: Match[AnyGame]) -> None:
        for seat in self._viewers(match):
            reports = match.feed(seat, self._told.get(seat, 0))
            self._told[seat] = self._told.get(seat, 0) + len(reports)
            _properties.check_values(match, seat, reports)
            if seat is not None:
                _encoded.check_observation(match, seat)

    def _symmetry(self, match: Match[AnyGame]) -> None:
        _properties.check_symmetry(match.game, match.state)

    def _others(self) -> list[Event]:
        return [*self._rng.sample(self._strays, 2), *self._rng.sample(self._met, 4)]

    def _viewers(self, match: Match[AnyGame]) -> list[int | None]:
        anyone = self._rng.choice([None, *range(match.game.seats)])
        return list(dict.fromkeys([*_seats(match.to_act[:1]), anyone]))


def _seats(acting: Sequence[Seat]) -> list[int]:
    return [seat for seat in acting if isinstance(seat, int)]
