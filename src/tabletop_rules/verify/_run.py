"""One match of `check_game`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random

from ..core import CHANCE, AnyGame, ChartError, Event
from ..core._frozen.values import Seat
from ..core._game.telling import parts_of
from ..core._step.taking import Part
from ..match import Match
from . import _encoded, _flows, _hooks, _leaks, _pieces, _properties
from ._reach import Reach
from ._walk import Tastes, shrunk

#: The dear checks look at each row this often, and then ever more seldom.
_EARLY = 16
#: For each viewer.
_TWINS = 4
#: While a failure is shrunk, which must not be lost by luck.
_MORE_TWINS = 6


class Run:
    """One match, checked as it is played. Each check takes a match, so that it can be shrunk."""

    def __init__(self, game: AnyGame, seed: int, strays: Sequence[Event], reach: Reach) -> None:
        self.match = Match(game, seed=seed, auto_chance=False)
        self.error: Exception | None = None
        self._rng = Random(seed)
        self._reach = reach
        self._twins = _TWINS
        self._strays = strays
        self._met = list(strays)
        self._checking: Callable[[Match[AnyGame]], None] | None = None
        self._told: dict[int | None, int] = {}

    def check(self, length: int, *, suspect: str | None) -> None:
        """The check that is the `suspect`, by its name, is made at every step."""
        match = self.match
        for variant in match.game.variants:
            for slip in _hooks.misspelt(type(variant)):
                raise _properties.Broken(slip)
        _pieces.check_kinds(match.game)
        rng = self._rng
        tastes = Tastes(match.game, rng)
        seen = set[object]()
        for position in range(length + 1):
            parts = _last_parts(match)
            self._reach.note(parts)
            checks = [self._pieces, self._state, self._legal]
            checks += [_encoded.check_events, _encoded.check_length]
            last = match.entries_since(max(0, position - 1))
            news = {match.state.phase, *[type(entry.event) for entry in last]}
            rarest = min((self._reach.rows[str(row)] for *_, row, _ in parts), default=1)
            share = _EARLY / rarest
            dear = [self._secrets, self._reports, self._values, self._symmetry]
            if suspect is not None:
                checks += [check for check in (*dear, self._flows) if check.__name__ == suspect]
            elif rng.random() < (share if news - seen else min(0.15, share / 2)):
                checks += dear
            if suspect is None and (not match.to_act or rng.random() < share):
                checks.append(self._flows)
            if position == length or not match.to_act or rng.random() < 0.02:
                checks.append(_properties.check_record)
            seen |= news
            for check in checks:
                self._checking = check
                check(match)
            self._checking = None
            if position == length or not match.to_act:
                break
            with _naming_the_event(match):
                match.play(*tastes.move(match.state))
        if suspect is None:
            self._play_the_longest()

    @property
    def suspect(self) -> str:
        """The name of the check that has failed."""
        return self._checking.__name__ if self._checking else ""

    def shrink(self, error: Exception) -> None:
        self.error = error
        self._twins = _MORE_TWINS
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

    def _pieces(self, match: Match[AnyGame]) -> None:
        for part in _last_parts(match):
            _pieces.check_pieces(match.game, part)

    def _flows(self, match: Match[AnyGame]) -> None:
        for taking in _flows.takings(_last_parts(match)):
            movers = _seats([seat for seat, _ in taking.moves[:1]])
            for viewer in dict.fromkeys([None, *movers, self._rng.randrange(match.game.seats)]):
                try:
                    _flows.check_flows(match.game, taking, viewer, self._twins, self._rng)
                    _flows.check_sealed(match.game, taking, viewer, self._twins, self._rng)
                except _properties.Broken:
                    # If a report names a piece, that says more.
                    (step,) = match.steps(len(match.entries) - 1)
                    _leaks.check_reports(match.game, step, viewer, self._rng)
                    raise

    def _legal(self, match: Match[AnyGame]) -> None:
        # Events that were legal elsewhere are the likeliest to be accepted by mistake.
        self._met += [self._rng.choice(match.legal(seat)) for seat in match.to_act]
        with _naming_the_event(match):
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


@contextmanager
def _naming_the_event(match: Match[AnyGame]) -> Iterator[None]:
    """An event that raises is in no record, so the problem has to name it."""
    try:
        yield
    except _properties.Broken:
        raise
    except Exception:
        for seat in match.to_act:
            for event in match.legal(seat):
                _try(match, seat, event)
        raise


def _try(match: Match[AnyGame], seat: Seat, event: Event) -> None:
    parts: list[Part] = []
    try:
        match.game._runner.apply(match.state, seat, event, parts)
    except Exception as error:
        for part in parts:  # An earlier effect may have left what this one trips over.
            _pieces.check_pieces(match.game, part)
        who = "chance" if seat is CHANCE else f"seat {seat}"
        raise _properties.Broken(f"When {who} plays {event}: {problem_of(error)}") from error


def problem_of(error: BaseException | None) -> str:
    if isinstance(error, _properties.Broken | ChartError):
        return str(error).rstrip(".")
    return f"The game raises {error!r}"


def _last_parts(match: Match[AnyGame]) -> list[Part]:
    steps = match.steps(max(0, len(match.entries) - 1))
    return [part for step in steps for part in parts_of(match.game, step)]


def _seats(acting: Sequence[Seat]) -> list[int]:
    return [seat for seat in acting if isinstance(seat, int)]
