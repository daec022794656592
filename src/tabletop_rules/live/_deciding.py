"""Within one decision: whom it waits for, and who is played for, when and how."""

import logging
from collections.abc import Mapping, Sequence
from math import inf
from random import Random
from typing import Any, NamedTuple

from .. import Match, bots, to_data
from ..bots._roster import readied
from ..core import AnyGame, Event, chance
from ._notices import Away, Late, Notice, Warned
from ._question import OwnBots, Question, bot_named
from ._sheet import Decision, Held, Sheet, earliest, seconds

_log = logging.getLogger("tabletop_rules")

#: The part of a deadline that has gone when the warning comes.
_WARNING = 0.75


class StandIn(NamedTuple):
    """A seat that is played for `at` that time: with that `event`, or else by its bot."""

    at: float
    seat: int
    event: Event | None


class Deciding:
    def __init__(self, match: Match[AnyGame], sheet: Sheet, own_bots: OwnBots) -> None:
        self._match = match
        self._sheet = sheet
        self.own_bots = own_bots
        #: The people who may act, and have a choice.
        self.awaited: tuple[int, ...] = ()
        for name in dict.fromkeys(place.bot for place in sheet.places):
            self.bot(name)

    @property
    def racing(self) -> bool:
        match = self._match
        return bool(match.game.chart.phases[match.state.phase].race)

    @property
    def held(self) -> Mapping[int, Held]:
        decision = self._sheet.decision
        return decision.held if decision else {}

    @property
    def has_a_line(self) -> bool:
        """Whether some move has been made, by a person or a bot, and only waits out the `lag`."""
        decision = self._sheet.decision
        passed = self._sheet.now - decision.opened if decision else 0
        return bool(
            decision and (decision.held or min(decision.delays.values(), default=inf) < passed)
        )

    def bot(self, name: str | None) -> Any:
        return bot_named(self._match.game, self.own_bots, name)

    def plan(self) -> None:
        """Sort the seats to act into people to wait for, and others to play for after a delay."""
        match = self._match
        acting = [seat for seat in match.to_act if isinstance(seat, int)]
        self._drop_what_cannot_be_held()
        held = self.held
        people = [seat for seat in acting if self._sheet.places[seat].present and seat not in held]
        self.awaited = tuple([seat for seat in people if self._has_a_choice(seat)])
        self.set_delays()

    def hold(self, seat: int, event: Event, key: str | None, took: float) -> None:
        """Put a person's move in line, by their own time as far as the `lag` allows."""
        sheet = self._sheet
        decision = sheet.decision
        assert decision
        arrived = sheet.now - decision.opened
        data: Any = to_data(event)
        decision.held[seat] = Held(data, key)
        decision.delays[seat] = min(arrived, max(took, arrived - sheet.lag))
        self.plan()

    def set_delays(self) -> None:
        sheet = self._sheet
        decision = sheet.decision
        if not decision:
            return
        acting = [seat for seat in self._match.to_act if isinstance(seat, int)]
        others = [seat for seat in acting if seat not in self.awaited]
        if not others:
            decision.delays = {}
            return
        delays = {seat: delay for seat, delay in decision.delays.items() if seat in others}
        new = [seat for seat in others if seat not in delays]
        if self.racing:
            # Where delivery is slow, so are people's moves.
            handicap = sheet.pace if sheet.self_paced else 0
            arrivals = self._arrivals([seat for seat in new if not sheet.places[seat].present])
            delays |= {seat: handicap + delay / sheet.speed for seat, delay in arrivals.items()}
        delays |= {seat: sheet.pace / sheet.speed for seat in new if seat not in delays}
        decision.delays = dict(sorted(delays.items(), key=lambda pair: pair[1]))

    def late_at(self) -> float | None:
        decision = self._sheet.decision
        if not decision or decision.deadline is None or not self.awaited:
            return None
        return decision.opened + decision.deadline

    def warning_at(self) -> float | None:
        decision = self._sheet.decision
        if not decision or decision.deadline is None or not self.awaited or decision.warned:
            return None
        return decision.opened + _WARNING * decision.deadline

    def stand_in_at(self) -> float | None:
        return earliest(self._delayed_until(), self.late_at())

    def warn(self, decision: Decision) -> list[Notice]:
        decision.warned = True
        left = (self.late_at() or 0) - self._sheet.now
        return [Warned(self.awaited, left)] if left > 0 else []

    def stand_in(self) -> StandIn | None:
        """Who is played for first, if that is due."""
        match = self._match
        decision = self._sheet.decision
        at = self.stand_in_at()
        if not decision or at is None or at > self._sheet.now:
            return None
        if at == self._delayed_until():
            seat = next(iter(decision.delays))
            if seat in decision.held:
                return StandIn(at, seat, self._held_event(seat))
            is_forced = self._sheet.places[seat].present
            return StandIn(at, seat, match.game.forced(match.state, seat) if is_forced else None)
        seat = next(iter(self._arrivals(self.awaited) if self.racing else self.awaited))
        default = match.game.chart.phases[match.state.phase].default
        return StandIn(at, seat, default if default in match.legal(seat) else None)

    def question(self, seat: int) -> Question:
        match = self._match
        level = self._sheet.places[seat].bot
        bot, view, feed = readied(self.bot(level), match, seat)
        rng = self._generator("choice")
        return Question(seat, match.prompt, level, bot, view, feed, match.legal(seat), rng)

    def at_random(self, seat: int) -> Event:
        event: Event = self._generator("choice").choice(self._match.legal(seat))
        return event

    def play_for(self, stand_in: StandIn, event: Event) -> list[Notice]:
        seat = stand_in.seat
        if seat in self.held:
            self._match.play(seat, event, key=self._let_go(seat).key)
            return []
        is_late = seat in self.awaited
        self._match.play(seat, event)
        if not is_late:
            return []
        place = self._sheet.places[seat]
        # Silence that is a move counts against a person only if nothing else could show that
        # they have gone, or once something has.
        if stand_in.event is None or place.misses or _all_have_defaults(self._match.game):
            place.misses += 1
        self.plan()
        return [Late(seat, by_default=stand_in.event is not None) if place.present else Away(seat)]

    def _delayed_until(self) -> float | None:
        decision = self._sheet.decision
        if not decision or not decision.delays:
            return None
        # While a person has yet to be heard from, their move may be on its way.
        lag = self._sheet.lag if self.awaited and self.racing else 0
        return decision.opened + min(decision.delays.values()) + lag

    def _held_event(self, seat: int) -> Event:
        event: Event = self._match.game.event_from_data(self.held[seat].event)
        return event

    def _has_a_choice(self, seat: int) -> bool:
        match = self._match
        return len(match.legal(seat)) != 1 or not match.game.forced(match.state, seat)

    def _drop_what_cannot_be_held(self) -> None:
        """A quicker move may have ruled one out, and its person then chooses again."""
        for seat in list(self.held):
            if self._held_event(seat) not in self._match.legal(seat):
                self._let_go(seat)

    def _let_go(self, seat: int) -> Held:
        decision = self._sheet.decision
        assert decision
        decision.delays.pop(seat, None)
        return decision.held.pop(seat)

    def _arrivals(self, seats: Sequence[int]) -> dict[int, float]:
        """The seconds that those seats' bots take in a race, quickest first."""
        if not seats:
            return {}
        rng = self._generator("delays")
        delays = {seat: self._delay(seat, rng) for seat in seats}
        lots = {seat: rng.random() for seat in seats}  # For a dead heat.
        return {seat: delays[seat] for seat in sorted(seats, key=lambda s: (delays[s], lots[s]))}

    def _delay(self, seat: int, rng: Random) -> float:
        try:
            return seconds(
                "delay", bots.delay(self.bot(self._sheet.places[seat].bot), rng), least=0
            )
        except Exception:
            _log.exception(
                "The delay of the bot in seat %d failed, so it takes the usual one.", seat
            )
            return bots.delay(bots.random, rng)

    def _generator(self, purpose: str) -> Random:
        """It comes from what is saved, so a restart changes nothing."""
        seed = self._sheet.seed
        if seed is None:
            return Random(f"{purpose}:{self._match.rng().getrandbits(128)}")
        return Random(f"{purpose}:{seed}:{len(self._match._entries)}")


def _all_have_defaults(game: AnyGame) -> bool:
    phases = [phase for phase in game.chart.phases.values() if not (phase.final or phase.automatic)]
    return all(phase.default or phase.who is chance for phase in phases)
